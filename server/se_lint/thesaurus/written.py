"""How words are written: GitHub, PostgreSQL, macOS."""

from collections.abc import Iterable, Mapping
from functools import cached_property

import marisa_trie

from se_lint.thesaurus.file import Thesaurus

FORMS = "written.forms"
CHECKED = "written.checked"
ACCEPTED = "written.accepted"


def written_sections(forms: Iterable[str], checks: Mapping[str, Iterable[str]]) -> dict[str, bytes]:
    """`checks` has the lower-case words whose case can be wrong, each with the spellings that are right.

    A right spelling may include the next word, as "git commit" does.
    """
    return {
        FORMS: marisa_trie.Trie(sorted(f"{form.lower()}\t{form}" for form in forms)).tobytes(),
        CHECKED: " ".join(sorted(checks)).encode(),
        ACCEPTED: marisa_trie.Trie(sorted(text for texts in checks.values() for text in texts)).tobytes(),
    }


class WrittenForms:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._layers = [layer for layer in thesaurus.layers if FORMS in layer]

    @cached_property
    def _forms(self) -> list[marisa_trie.Trie]:
        return [layer.trie(FORMS) for layer in self._layers]

    @cached_property
    def _accepted(self) -> list[marisa_trie.Trie]:
        return [layer.trie(ACCEPTED) for layer in self._layers]

    @cached_property
    def _checked(self) -> frozenset[str]:
        """The lower-case words whose case is settled enough to be wrong."""
        words = b" ".join(layer.section(CHECKED) for layer in self._layers)
        return frozenset(words.decode(errors="replace").split())

    def among(self, words: Iterable[str]) -> list[str]:
        """Those of the words, in any case, whose case can be wrong."""
        checked = self._checked
        return [word for word in words if word.lower() in checked]

    def written_form(self, word: str) -> str:
        """A lower-case word as people write it. Ordinary and unknown words come back unchanged."""
        prefix = word.encode(errors="replace").decode() + "\t"
        for trie in self._forms:
            for entry in trie.iterkeys(prefix):
                form = str(entry[len(prefix) :])
                if form.lower() == word:
                    return form
        return word

    def accepts(self, spelling: str) -> bool:
        """Whether a checked word is right as spelled, alone or with the word after it."""
        return any(spelling in trie for trie in self._accepted)
