"""The index of a project's words: plain data, from which a check takes all that it knows of the project."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, filterfalse, repeat
from operator import sub
from typing import Any, NamedTuple

from se_lint.spelling.candidates import close_words
from se_lint.spelling.suspects import Prefilter
from se_lint.text.document import Document
from se_lint.text.tokens import distinct_words
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.written import WrittenForms

# What one file adds to a vocabulary: the words of its prose, the unusual words of its code, and the
# contexts of its unusual words. Each is a set in one string, cheap to cache and to send between processes.
FileWords = tuple[str, ...]
NO_WORDS: FileWords = ("", "", "")

SHORTEST_NAME = 6
_HYPHEN = re.compile(r"-(?<=[A-Za-z]-)(?=[A-Za-z])")


class Usage(NamedTuple):
    # Files that have the lower-case word, or hyphenated pair, in prose, comments or strings.
    prose_files: int
    # For an unusual word: files that have it in code, and the different phrases and names that hold it.
    # A pasted typo keeps its one context; a word of the project's own gets many.
    code_files: int
    contexts: int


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


def _prose_contexts(document: Document, screen: Prefilter) -> Iterator[str]:
    words = document.words
    whole_words = {}
    for token, parts in screen.unusual(document.distinct_words).items():
        if len(parts[0]) == len(token):
            whole_words[token] = parts[0]
        else:
            yield from [f"{part}:{token.lower()}" for part in parts]
    for position in document.positions(whole_words):
        # Only the word before, as the one after may lie in the next paragraph.
        before = words[position - 1] if document.continues(position) else ""
        yield f"{whole_words[words[position]]}:{before.lower()}"


def collect_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    """`path` is relative to the project's root; its folder and file names count as names."""
    screen = thesaurus.view(Prefilter)
    names = screen.notable(distinct_words(f"{code_of(document)} {path}"))
    # Terms in their exact case, such as Json, so that the project's own spelling of them can pass.
    code = {*thesaurus.view(WrittenForms).among(names), *chain.from_iterable(names.values())}
    contexts = {f"{part}:{name.lower()}" for name, parts in names.items() for part in parts}
    prose: set[str] = set()
    for piece in document.pieces():
        contexts.update(_prose_contexts(piece, screen))
        prose.update(" ".join(chain(piece.distinct_words, _hyphenated_pairs(piece))).lower().split())
    return " ".join(prose), " ".join(code), " ".join(contexts)


def merge_words(parts: Iterable[FileWords]) -> FileWords:
    """The words of a file, from those of its paragraphs."""
    merged = tuple(" ".join(sorted(set(" ".join(column).split()))) for column in zip(*parts, strict=True))
    return merged or NO_WORDS


def _search_keys(word: str) -> tuple[str, ...]:
    # One edit cannot touch both.
    return (f"^{word[:2]}", f"{word[-3:]}$") if len(word) >= SHORTEST_NAME and word.islower() else ()


class _Contexts:
    """Each word's contexts, as text with a copy for each file. Few words are ever asked about."""

    def __init__(self) -> None:
        self._texts: dict[str, bytearray] = defaultdict(bytearray)
        self._counts: dict[str, int] = {}

    def add(self, contexts: Iterable[str]) -> None:
        for word, _, context in map(str.partition, contexts, repeat(":")):
            self._texts[word] += f":{context} ".encode()
        self._counts.clear()

    def remove(self, contexts: Iterable[str]) -> None:
        gone: dict[str, Counter[bytes]] = defaultdict(Counter)
        for word, _, context in map(str.partition, contexts, repeat(":")):
            gone[word][f":{context}".encode()] += 1
        for word, copies in gone.items():
            if left := Counter(bytes(self._texts.pop(word)).split()) - copies:
                self._texts[word] += b" ".join([*left.elements(), b""])
        self._counts.clear()

    def count(self, word: str) -> int:
        if word not in self._texts:
            return 0
        if word not in self._counts:
            self._counts[word] = len(set(bytes(self._texts[word]).split()))
        return self._counts[word]


class ProjectIndex:
    """The words of some files, counted. It is all in memory, and reads nothing."""

    def __init__(self, files: Iterable[FileWords] = ()) -> None:
        self._prose: Counter[str] = Counter()
        self._code: Counter[str] = Counter()
        self._contexts = _Contexts()
        self._names: dict[str, list[str]] = {}
        for words in files:
            self.add(words)

    def add(self, words: FileWords) -> None:
        self._add(*map(str.split, words))

    def replace(self, old: FileWords, new: FileWords) -> bool:
        """Counts a file's new words in place of its old ones, if any. True if they differ."""
        before, after = ([set(column.split()) for column in words or NO_WORDS] for words in (old, new))
        self._remove(*map(sub, before, after))
        self._add(*map(sub, after, before))
        return before != after

    def _add(self, prose: Iterable[str], code: Collection[str], contexts: Iterable[str]) -> None:
        for name in set(filterfalse(self._code.__contains__, code)):
            for key in _search_keys(name):
                self._names.setdefault(key, []).append(name)
        self._prose.update(prose)
        self._code.update(code)
        self._contexts.add(contexts)

    def _remove(self, prose: Iterable[str], code: Iterable[str], contexts: Iterable[str]) -> None:
        _take_away(self._prose, prose)
        for name in _take_away(self._code, code):
            for key in _search_keys(name):
                self._names[key].remove(name)
        self._contexts.remove(contexts)

    def usage(self, word: str) -> Usage:
        return Usage(self._prose.get(word, 0), self._code.get(word, 0), self._contexts.count(word))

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


# By the name of a method of the index, and the word that it was asked about. They are plain values.
Answers = dict[tuple[str, str], Any]


class ProjectEvidence:
    """All that a check can learn of a project. It keeps the answers, as findings stand while they do."""

    def __init__(self, index: ProjectIndex) -> None:
        self._index = index
        self.answers: Answers = {}

    def _ask(self, question: str, word: str) -> Any:
        if (answer := self.answers.get((question, word))) is None:
            answer = self.answers[question, word] = tuple(getattr(self._index, question)(word))
        return answer

    def confirms(self, answers: Answers) -> bool:
        """Whether it gives the answers that an earlier check got."""
        return all(self._ask(*asked) == answer for asked, answer in answers.items())

    def afresh(self) -> "ProjectEvidence":
        """The same evidence, with no answers kept yet."""
        return ProjectEvidence(self._index)

    def usage(self, word: str) -> Usage:
        return Usage._make(self._ask("usage", word))

    def near(self, word: str) -> tuple[str, ...]:
        """The project's own names that lie one edit from the word."""
        return tuple(self._ask("near", word))
