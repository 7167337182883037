"""How names are written: GitHub, Node.js, macOS. Whatever writes a name takes it from `written_form`."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

import marisa_trie

from se_lint.english import squash
from se_lint.thesaurus.concept import OFFICIAL, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

FORMS = "written.forms"
CHECKED = "written.checked"
ACCEPTED = "written.accepted"


def written_sections(
    forms: Iterable[str], checks: Mapping[str, Iterable[str]], official: Iterable[str] = ()
) -> dict[str, bytes]:
    """`checks` has the lower-case words whose case can be wrong, each with the spellings that are right.

    A right spelling may include the next word, as "git commit" does. `official` has the names that a
    table of names or a glossary vouches for, as they are written.
    """
    return {
        FORMS: marisa_trie.Trie(sorted(f"{form.lower()}\t{form}" for form in forms)).tobytes(),
        CHECKED: " ".join(sorted(checks)).encode(),
        ACCEPTED: marisa_trie.Trie(sorted(text for texts in checks.values() for text in texts)).tobytes(),
        OFFICIAL: marisa_trie.Trie(sorted(official)).tobytes(),
    }


def is_name(term: str) -> bool:
    return term != term.lower()


def looks_like_code(written: str) -> bool:
    return "_" in written or "::" in written or "()" in written


def _storable(text: str) -> str:
    """Stray bytes of a file arrive as surrogates, which a trie refuses."""
    return text.encode(errors="replace").decode()


class WrittenForms:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._layers = [layer for layer in thesaurus.layers if FORMS in layer]
        self._written_form = lru_cache(maxsize=thesaurus.remembered // 6)(self._decide)

    @cached_property
    def _forms(self) -> list[marisa_trie.Trie]:
        return [layer.trie(FORMS) for layer in self._layers]

    @cached_property
    def _accepted(self) -> list[marisa_trie.Trie]:
        return [layer.trie(ACCEPTED) for layer in self._layers]

    @cached_property
    def _checked(self) -> list[frozenset[str]]:
        """For each layer, the lower-case words whose case is settled enough to be wrong."""
        sections = (bytes(layer.section(CHECKED)) for layer in self._layers)
        return [frozenset(words.decode(errors="replace").split()) for words in sections]

    def written_form(self, text: str) -> str:
        """The name that a word or phrase spells, as it is written: Node.js for `nodejs` and `Node JS`.

        Another name keeps its own letters (Postgres, JS). Ordinary and unknown words come back in lower
        case. Asking about the answer gives the same answer.
        """
        return self._written_form(text.lower())

    def _decide(self, text: str) -> str:
        concepts = self._thesaurus.view(Concepts)
        sense = next(iter(concepts.listed_senses(text)), None)
        if sense is None or (" " not in text and self._thesaurus.view(Lexicon).is_english(text)):
            return self.cased(text)
        concept, form, layer = sense
        term = concept.term
        if term.lower() == text:
            return term
        if form.kind in (FormKind.TERM, FormKind.VARIANT):
            is_named = is_name(term) or self.is_official(term) or concepts.files[layer].is_glossary
            # Code is spelled exactly, so prose is never respelled to match it, nor the reverse.
            if is_named and not looks_like_code(text + term):
                return self.written_form(term)
        elif form.kind is not FormKind.MISSPELLING and not self.is_official(self.cased(text)):
            # Of an alias's spellings, the official one stands for the others: VS Code for `vscode`.
            twins = (it.text for it in concept.forms if squash(fold(it.text)) == squash(fold(text)))
            for twin in (self.cased(it.lower()) for it in twins):
                if self.is_official(twin) and twin.lower() != term.lower():
                    return self._own_or(twin, text)
        return self.cased(text)

    def _own_or(self, twin: str, text: str) -> str:
        """The twin, unless its letters are first of all another concept's."""
        lookup = self._thesaurus.view(Concepts).lookup
        return twin if lookup(twin) == lookup(text) else self.cased(text)

    def cased(self, word: str) -> str:
        """The capitals that writers give to just these lower-case letters, as mined."""
        prefix = _storable(word) + "\t"
        for trie in self._forms:
            for entry in trie.iterkeys(prefix):
                form = str(entry[len(prefix) :])
                if form.lower() == word:
                    return form
        return word

    def is_official(self, name: str) -> bool:
        """Whether a table of names or a glossary has exactly this spelling."""
        return any(_storable(name) in file.official for file in self._thesaurus.view(Concepts).files)

    def among(self, words: Iterable[str]) -> list[str]:
        """Those of the words, in any case, whose case can be wrong."""
        checked = self.checked_words
        return [word for word in words if word.lower() in checked]

    @cached_property
    def checked_words(self) -> frozenset[str]:
        return self._checked[0] if len(self._checked) == 1 else frozenset().union(*self._checked)

    def accepts(self, word: str) -> bool:
        """Whether a word is right as spelled. The topmost layer that checks it decides."""
        for checked, accepted in zip(self._checked, self._accepted, strict=True):
            if word.lower() in checked:
                return _storable(word) in accepted or word == self.written_form(word)
        return True

    def is_command(self, word: str, following: str) -> bool:
        """Whether the word is right in lower case before this other one: "git commit"."""
        return any(_storable(f"{word} {following}") in trie for trie in self._accepted)
