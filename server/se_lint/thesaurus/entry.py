"""The answer to a look-up, as `se-thesaurus lookup --json` and the language server give it."""

from typing import TypedDict

from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.stack import Thesaurus


class Entry(TypedDict):
    query: str
    term: str | None
    expansions: list[str]
    synonyms: list[str]
    abbreviations: list[str]
    misspellings: list[str]


def entry_for(thesaurus: Thesaurus, query: str) -> Entry:
    concepts = thesaurus.view(Concepts)
    concept = concepts.lookup(query)
    if concept is None:
        return Entry(query=query, term=None, expansions=[], synonyms=[], abbreviations=[], misspellings=[])
    return Entry(
        query=query,
        term=concept.term,
        expansions=[expansion.term for expansion in concepts.expansions(query)],
        synonyms=concept.texts(FormKind.VARIANT, FormKind.ALIAS, FormKind.INFLECTION),
        abbreviations=concept.texts(FormKind.ABBREVIATION),
        misspellings=concept.texts(FormKind.MISSPELLING),
    )
