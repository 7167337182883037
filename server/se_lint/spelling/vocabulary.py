"""The words that a project itself uses."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple, Protocol

from se_lint.spelling.neighbours import close_words
from se_lint.spelling.screen import Screen
from se_lint.text.document import Document
from se_lint.text.words import blank_between_words
from se_lint.thesaurus.stack import Thesaurus
from se_lint.thesaurus.written import WrittenForms

# What one file adds to a vocabulary: the words of its prose, the unusual words of its code, and the
# contexts of its unusual words. Each is a set in one string, cheap to cache and to send between processes.
FileWords = tuple[str, ...]

SHORTEST_NAME = 6
_HYPHEN = re.compile(r"-(?<=[A-Za-z]-)(?=[A-Za-z])")


class Usage(NamedTuple):
    # Files that have the lower-case word, or hyphenated pair, in prose, comments or strings.
    prose_files: int
    # For an unusual word: files that have it in code, and the different phrases and names that hold it.
    # A pasted typo keeps its one context; a word of the project's own gets many.
    code_files: int
    contexts: int


class Vocabulary(Protocol):
    """All that rules can ask about a project. The same answers give the same findings."""

    def usage(self, word: str) -> Usage: ...

    def near(self, word: str) -> tuple[str, ...]:
        """The project's own names that lie one slip from the word."""


def _hyphenated_pairs(document: Document) -> Iterable[str]:
    blanked = document.blanked + " "
    for hyphen in _HYPHEN.finditer(document.prose):
        at = hyphen.start()
        yield document.prose[blanked.rfind(" ", 0, at) + 1 : blanked.find(" ", at + 1)]


def code_of(document: Document) -> str:
    text, spans = document.text, document.prose_spans
    starts = [0, *[span[1] for span in spans]]
    ends = [*[span[0] for span in spans], len(text)]
    return " ".join(map(text.__getitem__, map(slice, starts, ends)))


def collect_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    """`path` is relative to the project's root; its folder and file names count as names."""
    screen = thesaurus.view(Screen)
    names = set(blank_between_words(f"{code_of(document)} {path}").split())
    # Terms in their exact case, such as Json, so that the project's own spelling of them can pass.
    code = set(thesaurus.view(WrittenForms).among(names))
    contexts: set[str] = set()
    for name, parts in screen.unusual(names).items():
        code.update(parts)
        contexts.update([f"{part}:{name.lower()}" for part in parts])

    words = document.words
    unusual = screen.unusual(document.distinct_words)
    for position in document.positions(unusual):
        word = words[position]
        for part in unusual[word]:
            # Only the word before, as the one after may lie in the next paragraph.
            before = words[position - 1] if document.continues(position) else ""
            contexts.add(f"{part}:{word.lower()}" if len(part) < len(word) else f"{part}:{before.lower()}")

    prose = set(" ".join(chain(document.distinct_words, _hyphenated_pairs(document))).lower().split())
    return " ".join(sorted(prose)), " ".join(sorted(code)), " ".join(sorted(contexts))


def merge_words(parts: Iterable[FileWords]) -> FileWords:
    """The words of a file, from those of its paragraphs."""
    merged = tuple(" ".join(sorted(set(" ".join(column).split()))) for column in zip(*parts, strict=True))
    return merged or ("", "", "")


def _search_keys(word: str) -> tuple[str, ...]:
    # One slip cannot touch both.
    return (f"^{word[:2]}", f"{word[-3:]}$") if len(word) >= SHORTEST_NAME and word.islower() else ()


class ProjectVocabulary:
    def __init__(self) -> None:
        self._prose: Counter[str] = Counter()
        self._code: Counter[str] = Counter()
        self._context_files: Counter[str] = Counter()
        self._contexts: Counter[str] = Counter()
        self._names: dict[str, list[str]] = {}

    def add(self, words: FileWords) -> None:
        prose, code, contexts = map(str.split, words)
        for name in code:
            if name not in self._code:
                for key in _search_keys(name):
                    self._names.setdefault(key, []).append(name)
        known = self._context_files
        self._contexts.update([context.partition(":")[0] for context in contexts if context not in known])
        self._prose.update(prose)
        self._code.update(code)
        known.update(contexts)

    def remove(self, words: FileWords) -> None:
        prose, code, contexts = map(str.split, words)
        _take_away(self._prose, prose)
        for name in _take_away(self._code, code):
            for key in _search_keys(name):
                self._names[key].remove(name)
        gone = _take_away(self._context_files, contexts)
        _take_away(self._contexts, [context.partition(":")[0] for context in gone])

    def usage(self, word: str) -> Usage:
        return Usage(self._prose.get(word, 0), self._code.get(word, 0), self._contexts.get(word, 0))

    def near(self, word: str) -> tuple[str, ...]:
        pool = [*chain.from_iterable(self._names.get(key, ()) for key in _search_keys(word))]
        return tuple(sorted({name for name, distance, _ in close_words(word, pool, 1) if distance}))


def _take_away(counts: Counter[str], keys: Iterable[str]) -> list[str]:
    """Lower each key's count, and return those that are now gone."""
    gone = []
    for key in keys:
        counts[key] -= 1
        if counts[key] <= 0:
            del counts[key]
            gone.append(key)
    return gone
