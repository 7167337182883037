"""The terms that a project prefers, laid over what the thesaurus would choose."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from se_lint.thesaurus.concept import Concept, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.mentions import Mention, scan


class Preferences:
    def __init__(self, preferred: Mapping[str, str], concepts: Concepts | None) -> None:
        """Without `concepts`, only the project's own forms are found."""
        self._concepts = concepts
        self._terms = {fold(term): term for term in preferred.values()}
        self._wanted = {fold(form): term for form, term in preferred.items()}
        keys = self._keys = self._terms.keys() | self._wanted.keys()
        self._openings = {key[:at] for key in keys for at, letter in enumerate(key) if letter == " "}
        self._probe = concepts.probe if concepts and not preferred else lru_cache(100_000)(self._probe_both)

    def mentions(self, text: str, start: int, end: int) -> Iterator[Mention]:
        return scan(self._probe, text, start, end)

    def _probe_both(self, words: str) -> tuple[str, bool]:
        key = fold(words)
        known, goes_on = self._concepts.probe(words) if self._concepts else ("", False)
        return key if key in self._keys else known, goes_on or key in self._openings

    def wanted_for(self, written: str) -> str | None:
        """What the project wants in place of the form, perhaps itself. None if it has no say."""
        key = fold(written)
        term = self._wanted.get(key)
        if term is None:
            return written if key in self._terms else None
        return in_place_of(written, term)

    def term_of(self, concept: Concept) -> str:
        return self._wanted.get(fold(concept.term), concept.term)


def in_place_of(written: str, term: str) -> str:
    """The term, with the capitals that the written form has for its place in a sentence or a heading."""
    if written == written.lower():
        return term
    if term != term.lower():
        # "Invalid UTF8" opens a sentence with an ordinary word.
        opening = term.partition(" ")[0]
        keeps_capital = opening.islower() and written.startswith(f"{opening.title()} ")
        return term[0].upper() + term[1:] if keeps_capital else term
    if written.isupper():
        return term.upper() if len(written) > len(term) / 2 + 1 else term
    if " " in written and written.istitle():
        return " ".join(word[:1].upper() + word[1:] for word in term.split())
    return term[:1].upper() + term[1:] if written[0].isupper() else term
