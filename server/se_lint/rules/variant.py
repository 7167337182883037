"""Reports another spelling of a term: "node js", or "front-end" in a project that writes "frontend"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.rules.term_case import is_exact_name
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import Kind
from se_lint.thesaurus.concept import HAS_VARIANTS, Concept, FormKind, fold, kind_bits
from se_lint.thesaurus.concepts import Concepts, key_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.respelling import PreferredTerms, Respeller, in_place_of
from se_lint.thesaurus.written import is_name, looks_like_code

RULE = "variant"
_SPELLINGS = (FormKind.TERM, FormKind.VARIANT)
_MAY_VARY = kind_bits(FormKind.VARIANT, FormKind.ALIAS, FormKind.ABBREVIATION) | HAS_VARIANTS


class Advice(NamedTuple):
    better: str
    reason: str
    # The project's own decision, which `--fix` carries out.
    is_chosen: bool = False


def _glossaries(thesaurus: Thesaurus) -> Concepts:
    return Concepts.of_files(layer for layer in thesaurus.layers if layer.is_glossary)


def check(document: Document, context: Context) -> Iterator[Finding]:
    settings, text = context.settings, document.text
    concepts = context.thesaurus.view(_glossaries if settings.only_preferred else Concepts)
    is_one_name = context.thesaurus.view(Respeller).is_one_name

    @cache
    def judge(written: str) -> Advice | None:
        return _judge(written, preferences, context)

    preferences = PreferredTerms(settings.preferred, concepts, lambda it: judge(it) or is_one_name(it))
    for span_start, span_end, kind in document.prose_spans:
        if kind is Kind.STRING:
            continue
        for start, end, _ in preferences.mentions(text, span_start, span_end):
            written = text[start:end]
            advice = judge(written)
            if not advice or advice.better == written or not is_plain_word(text, start, end):
                continue
            if advice.is_chosen or not is_exact_name(text, start, end, context):
                better, reason, chosen = advice
                message = f"`{written}` should be `{better}`, {reason}"
                yield Finding(
                    start, end, written, RULE, (better,), kind, 1 if chosen else 0.7, chosen, message
                )


def _judge(written: str, preferences: PreferredTerms, context: Context) -> Advice | None:
    if wanted := preferences.wanted_for(written):
        return Advice(wanted, "which this project prefers", True)
    concepts = context.thesaurus.view(Concepts)
    if written.isalnum() and not concepts.bits(key_of(written)) & _MAY_VARY:
        # This spares decoding the concept of every common word.
        return None
    if respelling := context.thesaurus.view(Respeller).judge(written):
        if respelling.is_chosen:
            return Advice(respelling.right, "as the glossary has it", True)
        return Advice(preferences.wanted_for(respelling.right) or respelling.right, "as the name is written")
    senses = () if context.settings.only_preferred else concepts.listed_senses(written)
    if not senses or senses[0].form.kind not in _SPELLINGS or is_name(senses[0].concept.term):
        return None
    if concepts.files[senses[0].layer].is_glossary:
        return None
    better = _project_spelling(written, senses[0].concept, context)
    # "The command line" and "a command-line tool" are both right, and inner capitals mark code.
    if fold(better) == fold(written) or looks_like_code(written + better) or re.search("[a-z][A-Z]", written):
        return None
    return Advice(in_place_of(written, better), "as elsewhere in this project")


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
