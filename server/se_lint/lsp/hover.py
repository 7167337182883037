"""Explains the term, abbreviation or name under the pointer."""

import re

from se_lint.lsp.terms import forms_of, term_at
from se_lint.names.hover import describe_name
from se_lint.text.document import Document
from se_lint.thesaurus.concept import Concept, FormKind, fold
from se_lint.thesaurus.stack import Thesaurus

LONGEST_NAME = 200
MOST_OTHER_SENSES = 5


def explain(document: Document, offset: int, thesaurus: Thesaurus) -> tuple[int, int, str] | None:
    """The start and end of what is explained, and the explanation in Markdown."""
    text = document.text
    if term := term_at(document, offset, thesaurus):
        lines = _about(text[term.start : term.end], term.meant, term.form_kind, term.others)
        if lines:
            return term.start, term.end, "\n\n".join(lines)
    nearby = re.compile(r"\w+").finditer(text, max(offset - LONGEST_NAME, 0), offset + LONGEST_NAME)
    for name in nearby:
        if name.start() <= offset <= name.end() and len(name[0]) < LONGEST_NAME:
            reading = describe_name(thesaurus, text, *name.span())
            return (*name.span(), reading) if reading else None
    return None


def _about(written: str, meant: Concept, kind: FormKind, others: list[Concept]) -> list[str]:
    """Nothing for an everyday word, of which there is nothing to tell."""
    forms = forms_of(meant)
    is_everyday = meant.term.islower() and kind in (FormKind.TERM, FormKind.INFLECTION)
    if is_everyday and not (others or meant.texts(FormKind.ABBREVIATION, FormKind.ALIAS)):
        return []
    title = f"**{escape(meant.term)}**"
    if kind is FormKind.ABBREVIATION and fold(written) != fold(meant.term):
        title = f"{escape(written)}: {title}"
    senses = {"Other senses": [concept.term for concept in others[:MOST_OTHER_SENSES]]} if others else {}
    return [title, *(f"{label}: {escape(', '.join(texts))}" for label, texts in (senses | forms).items())]


def escape(text: str) -> str:
    """A team's thesaurus may hold any text, which must not turn into links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>&~$]|:(?=//)|(?<=www)\.|@", r"\\\g<0>", " ".join(text.split()))


def as_plain_text(markdown: str) -> str:
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", markdown).replace("\n\n", "\n")
