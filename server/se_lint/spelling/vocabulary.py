"""The words that a project itself uses."""

from collections import Counter
from typing import NamedTuple, Protocol

from se_lint.text.document import Document
from se_lint.text.tokens import tokenize
from se_lint.thesaurus.stack import Thesaurus

# What one file adds to a vocabulary. Plain strings, so it is cheap to cache and to send between processes.
FileWords = tuple[str, ...]


class Usage(NamedTuple):
    # Files that have the lower-case word, or hyphenated compound, in prose, comments or strings.
    prose_files: int
    # For an unusual word: files that have it in code, and the different neighbours that it has in prose.
    code_files: int
    contexts: int


class Vocabulary(Protocol):
    """All that rules can ask about a project. The same answers give the same findings."""

    def usage(self, word: str) -> Usage: ...

    def near(self, word: str) -> tuple[str, ...]:
        """The project's own names that lie one slip from the word."""


def collect_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    """`path` is relative to the project's root; its folder and file names count as names."""
    return (" ".join(sorted(set(tokenize(document.text.lower())))),)


class ProjectVocabulary:
    def __init__(self) -> None:
        self._prose: Counter[str] = Counter()

    def add(self, words: FileWords) -> None:
        self._prose.update(words[0].split())

    def remove(self, words: FileWords) -> None:
        self._prose.subtract(words[0].split())

    def usage(self, word: str) -> Usage:
        return Usage(self._prose[word], 0, 0)

    def near(self, word: str) -> tuple[str, ...]:
        return ()
