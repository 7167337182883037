"""Explains the term, abbreviation or name under the pointer."""

import re

from se_lint.lsp.terms import Term, expansions_of, forms_of, term_at
from se_lint.names.hover import describe_name
from se_lint.text.document import Document
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.stack import Thesaurus

LONGEST_NAME = 200
MOST_OTHER_SENSES = 5


def explain(document: Document, offset: int, thesaurus: Thesaurus) -> tuple[int, int, str] | None:
    """The start and end of what is explained, and the explanation in Markdown."""
    text = document.text
    if (term := term_at(document, offset, thesaurus)) and (lines := _about(term, text, thesaurus)):
        return term.start, term.end, "\n\n".join(lines)
    nearby = re.compile(r"\w+").finditer(text, max(offset - LONGEST_NAME, 0), offset + LONGEST_NAME)
    for name in nearby:
        if name.start() <= offset <= name.end() and len(name[0]) < LONGEST_NAME:
            reading = describe_name(thesaurus, text, *name.span())
            return (*name.span(), reading) if reading else None
    return None


def _about(term: Term, text: str, thesaurus: Thesaurus) -> list[str]:
    """Nothing for an everyday word, of which there is nothing to tell."""
    written, meant = text[term.start : term.end], term.meant
    others = [concept.term for concept in term.others]
    is_everyday = meant.term.islower() and term.form_kind in (FormKind.TERM, FormKind.INFLECTION)
    if is_everyday and not (others or meant.texts(FormKind.ABBREVIATION, FormKind.ALIAS)):
        return []
    meaning = meant.term
    if meaning.isupper():
        # An acronym such as JSON is a term of its own, but its meaning is its full name.
        meaning = next(iter(expansions_of(term, text, thesaurus)), meaning)
    title = f"**{escape(meaning)}**"
    if (term.form_kind is FormKind.ABBREVIATION or meaning != meant.term) and fold(written) != fold(meaning):
        title = f"{escape(written)}: {title}"
    lists = {"Other senses": [other for other in others if other != meaning][:MOST_OTHER_SENSES]} | forms_of(
        meant
    )
    return [title, *(f"{label}: {escape(', '.join(texts))}" for label, texts in lists.items() if texts)]


def escape(text: str) -> str:
    """A team's thesaurus may hold any text, which must not turn into links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>&~$]|:(?=//)|(?<=www)\.|@", r"\\\g<0>", " ".join(text.split()))


def as_plain_text(markdown: str) -> str:
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", markdown).replace("\n\n", "\n")
