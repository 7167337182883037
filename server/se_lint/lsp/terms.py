"""What the thesaurus knows about the prose at a position, for hovers and completion."""

import re
from typing import NamedTuple

from se_lint.engine.reparse import spans_within
from se_lint.english import squash
from se_lint.findings import Finding
from se_lint.names.reader import describe_name
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE, SECONDARY_KINDS, Kind
from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concept import Concept, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import (
    ORDINARY_LIST_SIZE,
    VOWELS,
    Mention,
    choose_expansion,
    choose_sense,
    context_of,
    is_ordinary,
    mention_at,
)

MOST_FORMS = 6
# Rarer forms of a term, and rarer senses of an abbreviation, are not shown.
FORM_SHARE = 0.005
SENSE_SHARE = 0.02
FORM_LABELS = {
    FormKind.ABBREVIATION: "Abbreviations",
    FormKind.ALIAS: "Also called",
    FormKind.VARIANT: "Also written",
    FormKind.INFLECTION: "Inflections",
    FormKind.MISSPELLING: "Misspellings",
}


class Term(NamedTuple):
    start: int
    end: int
    span_kind: Kind
    # What it means here, and what kind of form of that it is.
    meant: Concept
    form_kind: FormKind


def kind_at(document: Document, start: int, end: int) -> Kind | None:
    """The kind of the span that holds the whole stretch; None in code or markup."""
    spans = spans_within(document.spans, start, end)
    is_held = spans and spans[0][:2] == (0, end - start) and spans[0][2] not in SECONDARY_KINDS
    return spans[0][2] if is_held else None


def term_at(document: Document, offset: int, thesaurus: Thesaurus) -> Term | None:
    mention = mention_at(thesaurus, document.text, offset)
    term = _term_of(mention, document, thesaurus) if mention else None
    if term and term.form_kind in (FormKind.TERM, FormKind.INFLECTION):
        # A phrase such as "k8s cluster" must not hide its abbreviation.
        for word in TOKEN.finditer(document.text, term.start, term.end):
            if word.start() <= offset <= word.end() and len(word[0]) < term.end - term.start:
                part = _term_of(Mention(*word.span(), fold(word[0])), document, thesaurus)
                return part if part and expansions_of(part, document.text, thesaurus) else term
    return term


def _term_of(mention: Mention, document: Document, thesaurus: Thesaurus) -> Term | None:
    start, end, _ = mention
    span_kind = kind_at(document, start, end)
    if span_kind is None or span_kind is Kind.NAME:
        return None
    written, context = document.text[start:end], context_of(document.text, start, end)
    sense = choose_sense(thesaurus, written, context)
    if sense is None:
        return None
    return Term(start, end, span_kind, sense.concept, sense.form.kind)


def expansions_of(term: Term, text: str, thesaurus: Thesaurus) -> list[str]:
    """The full names that the term may stand for, if any, the one meant here first."""
    written = text[term.start : term.end]
    meant = choose_expansion(thesaurus, written, context_of(text, term.start, term.end))
    concepts = [meant, *thesaurus.view(Concepts).expansions(written)] if meant else []
    return list(dict.fromkeys(concept.term for concept in concepts))


def forms_of(concept: Concept) -> dict[str, list[str]]:
    """The commonest forms of each kind, under a label for people. A rare one is often a mining error."""
    least = FORM_SHARE * concept.uses
    usual = {form.text for form in concept.forms if form.uses >= least or form.kind is FormKind.MISSPELLING}
    forms = {label: [*filter(usual.__contains__, concept.texts(kind))] for kind, label in FORM_LABELS.items()}
    return {label: texts[:MOST_FORMS] for label, texts in forms.items() if texts}


LONGEST_NAME = 200
MOST_OTHER_SENSES = 5
# Nobody needs to be told that OK is "okay".
FEWEST_LETTERS_SAVED = 4


class Explanation(NamedTuple):
    start: int
    end: int
    markdown: str


def explain_term(
    document: Document, offset: int, thesaurus: Thesaurus, findings: list[Finding]
) -> Explanation | None:
    """Only an abbreviation or an unusual form is worth a hover, and only in prose or a comment."""
    text, term = document.text, term_at(document, offset, thesaurus)
    if not term or term.span_kind not in SAFE_TO_REWRITE or not is_plain_word(text, term.start, term.end):
        return None
    written = text[term.start : term.end]
    if written[1:].islower() and is_ordinary(thesaurus, written) and not VOWELS.isdisjoint(written.lower()):
        return None
    if full_names := expansions_of(term, text, thesaurus):
        if len(full_names[0]) - len(written) < FEWEST_LETTERS_SAVED:
            return None
        lines = [f"{escape(written)}: **{escape(full_names[0])}**"]
        if others := _usual_senses(written, full_names[1:], thesaurus):
            lines.append(f"Other senses: {escape(', '.join(others))}")
        return Explanation(term.start, term.end, "\n\n".join(lines))
    # A listed misspelling may be right here, and only the check can tell.
    if term.form_kind is FormKind.MISSPELLING and not any(it.start <= offset <= it.end for it in findings):
        return None
    if relation := _relation(written, term):
        return Explanation(
            term.start, term.end, f"{escape(written)}: {relation} **{escape(term.meant.term)}**"
        )
    return None


def _usual_senses(abbreviation: str, full_names: list[str], thesaurus: Thesaurus) -> list[str]:
    uses = {sense.concept.term: sense.form.uses for sense in thesaurus.view(Concepts).senses(abbreviation)}
    least = SENSE_SHARE * sum(uses.values())
    return [name for name in full_names if uses.get(name, least) >= least][:MOST_OTHER_SENSES]


def _relation(written: str, term: Term) -> str | None:
    usual = term.meant.term
    if term.form_kind is FormKind.MISSPELLING:
        return "a misspelling of"
    if usual.islower() or term.form_kind in (FormKind.TERM, FormKind.INFLECTION):
        return None
    if term.form_kind is FormKind.VARIANT:
        return "usually written"
    # That "Apache Spark" is Spark is no news.
    is_evident = set(usual.split()) <= set(written.split()) or squash(fold(usual)) == squash(fold(written))
    return None if is_evident else "another name for"


def explain_name(document: Document, offset: int, thesaurus: Thesaurus) -> Explanation | None:
    text = document.text
    for name in re.compile(r"\w+").finditer(text, max(offset - LONGEST_NAME, 0), offset + LONGEST_NAME):
        if name.start() <= offset <= name.end() and len(name[0]) < LONGEST_NAME:
            # In a sentence, "it" is a word and no iterator.
            if (
                name[0].isalpha()
                and name[0][1:].islower()
                and kind_at(document, *name.span()) in SAFE_TO_REWRITE
            ):
                return None
            reading = describe_name(thesaurus, text, *name.span())
            return Explanation(*name.span(), reading) if reading else None
    return None


def escape(text: str) -> str:
    """A team's thesaurus may hold any text, which must not turn into links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>&~$]|:(?=//)|(?<=www)\.|@", r"\\\g<0>", " ".join(text.split()))


def as_plain_text(markdown: str) -> str:
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", markdown).replace("\n\n", "\n")


SHORTEST_PREFIX = 3
LONGEST_PREFIX = 40
CANDIDATES = 20
MOST_ITEMS = 5
_PREFIX = re.compile(r"(?<![\w'’])[^\W\d_][^\W_]*\Z")


def complete(document: Document, offset: int, thesaurus: Thesaurus) -> tuple[int, list[str]]:
    """Where the typed prefix starts, and the terms that could replace it."""
    text = document.text
    prefix = _PREFIX.search(text, max(offset - LONGEST_PREFIX, 0), offset)
    if not prefix or len(prefix[0]) < SHORTEST_PREFIX or text[offset : offset + 1].isalnum():
        return offset, []
    start, typed = prefix.start(), prefix[0]
    if kind_at(document, start, offset) not in SAFE_TO_REWRITE or not is_plain_word(text, start, offset):
        return offset, []
    candidates = thesaurus.view(Concepts).complete(typed, CANDIDATES)
    names = [term for term in candidates if not term.islower() and " " not in term]
    if not names or typed in names:
        return offset, []
    # A list that opens within an ordinary word, or after one, turns the next Enter into an unwanted term.
    rival = _weight_of_ordinary_word(typed.lower(), names, thesaurus)
    entry = thesaurus.view(Lexicon).entry
    return start, [name for name in names if entry(name.lower()).weight > rival][:MOST_ITEMS]


def _weight_of_ordinary_word(prefix: str, names: list[str], thesaurus: Thesaurus) -> int:
    """Of the commonest that starts with the prefix. Python is meant as a name, until it is typed in full."""
    meant_as_names = {name.lower() for name in names} - {prefix}
    return max(
        (
            entry.weight
            for word, entry in thesaurus.view(Lexicon).starting_with(prefix)
            if 0 < entry.dictionary <= ORDINARY_LIST_SIZE and word not in meant_as_names
        ),
        default=-1,
    )
