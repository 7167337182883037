"""Reports another spelling of a term: "node js", or "front-end" in a project that writes "frontend"."""

import re
from collections.abc import Iterator

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import Kind
from se_lint.thesaurus.concept import HAS_VARIANTS, Concept, FormKind, fold, kind_bits
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.respelling import (
    PreferredTerms,
    in_place_of,
    is_misspelled_name,
    is_name,
    looks_like_code,
)

RULE = "variant"
_SPELLINGS = (FormKind.TERM, FormKind.VARIANT)


def check(document: Document, context: Context) -> Iterator[Finding]:
    settings, text = context.settings, document.text
    concepts = None if settings.only_preferred else context.thesaurus.view(Concepts)
    preferences = PreferredTerms(settings.preferred, concepts)
    verdicts: dict[str, tuple[str, str]] = {}
    for span_start, span_end, kind in document.prose_spans:
        if kind is Kind.STRING:
            continue
        for start, end, _ in preferences.mentions(text, span_start, span_end):
            written = text[start:end]
            if written not in verdicts:
                verdicts[written] = _judge(written, preferences, concepts, context)
            better, reason = verdicts[written]
            if better != written and is_plain_word(text, start, end):
                message = f"`{written}` should be `{better}`, {reason}"
                chosen = preferences.wanted_for(written) is not None
                yield Finding(
                    start, end, written, RULE, (better,), kind, 1 if chosen else 0.7, chosen, message
                )


def _judge(
    written: str, preferences: PreferredTerms, concepts: Concepts | None, context: Context
) -> tuple[str, str]:
    """The spelling to use, which may be the written one, and why."""
    if wanted := preferences.wanted_for(written):
        return wanted, "which this project prefers"
    senses = concepts.senses(written) if concepts and _may_vary(key_of(written), concepts) else ()
    if not senses or senses[0].form.kind not in _SPELLINGS:
        return written, ""
    concept = senses[0].concept
    if is_name(concept.term):
        if is_misspelled_name(context.thesaurus, written, concept):
            return in_place_of(written, preferences.term_of(concept)), "as the name is written"
        return written, ""
    better = _project_spelling(written, concept, context)
    # "The command line" and "a command-line tool" are both right, and inner capitals mark code.
    if fold(better) == fold(written) or looks_like_code(written + better) or re.search("[a-z][A-Z]", written):
        return written, ""
    return in_place_of(written, better), "as elsewhere in this project"


def _may_vary(key: str, concepts: Concepts) -> bool:
    """A quick test, which spares decoding the concept of every common word."""
    return bool(concepts.bits(key) & (kind_bits(FormKind.VARIANT) | HAS_VARIANTS)) or " " in key


def _project_spelling(written: str, concept: Concept, context: Context) -> str:
    """The spelling that most of the project's files have. On a tie, the one that developers use most."""
    spellings = [text.lower() for text in concept.texts(*_SPELLINGS)]
    if len({fold(spelling) for spelling in spellings}) == 1:
        return written.lower()
    # A hyphen and a space share a key, so the thesaurus may list only one of the two.
    choices = [spelling.replace(" ", "-") for spelling in spellings]
    files = {choice: context.project.usage(choice).prose_files for choice in choices}
    best = max(files, key=files.__getitem__)
    return best if files[best] else written.lower()
