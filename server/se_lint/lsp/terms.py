"""What the thesaurus knows about the prose at a position."""

from typing import NamedTuple

from se_lint.lsp.reparse import spans_within
from se_lint.text.document import Document
from se_lint.text.spans import Kind
from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concept import Concept, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.mentions import Mention, mention_at
from se_lint.thesaurus.senses import choose_expansion, choose_sense, context_of
from se_lint.thesaurus.stack import Thesaurus

MOST_FORMS = 6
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
    # What it means here, what kind of form of that it is, and what else it can mean.
    meant: Concept
    form_kind: FormKind
    others: list[Concept]


def kind_at(document: Document, start: int, end: int) -> Kind | None:
    """The kind of the span that holds the whole stretch; None in code or markup."""
    spans = spans_within(document.spans, start, end)
    return spans[0][2] if spans and spans[0][:2] == (0, end - start) else None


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
    start, end, key = mention
    span_kind = kind_at(document, start, end)
    if span_kind is None or span_kind is Kind.NAME:
        return None
    written, context = document.text[start:end], context_of(document.text, start, end)
    sense = choose_sense(thesaurus, written, context)
    if sense is None:
        return None
    concepts = thesaurus.view(Concepts)
    readings = [each.concept for each in concepts.senses(key)] + concepts.expansions(key)
    others = {concept.term: concept for concept in readings if concept.term != sense.concept.term}
    return Term(start, end, span_kind, sense.concept, sense.form.kind, list(others.values()))


def expansions_of(term: Term, text: str, thesaurus: Thesaurus) -> list[str]:
    """The full names that the term may stand for, if any, the one meant here first."""
    written = text[term.start : term.end]
    meant = choose_expansion(thesaurus, written, context_of(text, term.start, term.end))
    concepts = [meant, *thesaurus.view(Concepts).expansions(written)] if meant else []
    return list(dict.fromkeys(concept.term for concept in concepts))


def forms_of(concept: Concept) -> dict[str, list[str]]:
    """The commonest forms of each kind, under a label for people."""
    forms = {label: concept.texts(kind)[:MOST_FORMS] for kind, label in FORM_LABELS.items()}
    return {label: texts for label, texts in forms.items() if texts}
