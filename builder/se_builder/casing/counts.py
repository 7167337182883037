"""Counts the ways in which a shard writes each word and phrase, where letter case says something."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_builder.corpus.counting import number_tokens
from se_lint.text.tokens import TOKEN

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]

END_OF_DOCUMENT = "\x01"
END_OF_LINE = "\x02"
INLINE_CODE = re.compile(r"`[^`\t\n]*`")
WORD_IN_PUNCTUATION = re.compile(
    rf"""(?P<opening>[("“]*) (?P<word>{TOKEN.pattern}) (?P<closing>[)"”.,;:?!]*)""", re.VERBOSE
)
# A writer counts as careful who capitalizes this share of the other well-known names in the document.
CAREFUL_SHARE = 0.9
# Title Case leaves short words in lower case.
SHORTEST_CAPITALIZED_IN_TITLES = 4
HASH_BASE = 1_000_003


class Habits(NamedTuple):
    """What a first, rough count shows about frequent words, in lower case."""

    # Mostly written with a capital. How a document writes them shows whether its writer takes care.
    names: frozenset[str] = frozenset()
    # Seldom written with a capital. A line that capitalizes them is a title.
    plain: frozenset[str] = frozenset()


class CaseCounts(NamedTuple):
    """Documents that have each spelling in mid-sentence, outside code and titles."""

    everyone: Counter[str]
    # The same for careful writers; a word counts only outside a longer name.
    careful: Counter[str]
    # A name, as careful writers have it, and the word after it: "git commit", "Git repository".
    pairs: Counter[str]

    @classmethod
    def total(cls, tallies: Iterable["CaseCounts"]) -> "CaseCounts":
        total = cls(Counter(), Counter(), Counter())
        for tally in tallies:
            for whole, part in zip(total, tally, strict=True):
                whole.update(part)
        return total


def count_plainly(shard: Path, most_characters: int) -> Counter[str]:
    """Mid-sentence spellings in an even sample of the shard's documents."""
    documents = shard.read_text(encoding="utf-8").split("\n")
    text = _Text(documents[:: 1 + shard.stat().st_size // most_characters])
    return text.spellings(np.flatnonzero(text.mid_sentence), 1)


def count_carefully(documents: Sequence[str], habits: Habits, phrases: "PhraseFinder") -> CaseCounts:
    text = _Text(documents)
    is_name = text.having(habits.names)
    is_plain = text.having(habits.plain)
    telling = text.mid_sentence & ~text.in_title(is_plain)
    careful = telling & text.by_careful_writer(is_name & telling)
    capital = text.capitalized & (text.mid_sentence | ~is_plain)
    in_longer_name = (text.joined & np.roll(capital, 1)) | np.roll(text.joined & capital, -1)
    tally = CaseCounts(
        text.spellings(np.flatnonzero(telling), 1),
        text.spellings(np.flatnonzero(careful & ~in_longer_name), 1),
        text.spellings(np.flatnonzero(careful & is_name & np.roll(text.joined, -1)), 2),
    )
    for length, starts in phrases.find(text):
        tally.everyone.update(text.spellings(starts[telling[starts]], length))
        tally.careful.update(text.spellings(starts[careful[starts]], length))
    return tally


class _Text:
    """Documents as arrays, with one place for each run of characters between spaces."""

    def __init__(self, documents: Sequence[str]) -> None:
        text = INLINE_CODE.sub("`", f" {END_OF_DOCUMENT} ".join(["", *documents, ""]))
        distinct, runs = number_tokens(text.replace("\t", f" {END_OF_LINE} ").split())
        matches = [WORD_IN_PUNCTUATION.fullmatch(run) for run in distinct]
        opening, words, closing = zip(*(m.groups() if m else ("", "", ".") for m in matches), strict=True)

        def by_run(values: Iterable[object]) -> Flags:
            return np.fromiter(map(bool, values), np.bool_)[runs]

        self.spelling_list, self.spelling = _numbered(words, runs)
        self.lower_list, self.lower = _numbered([word.lower() for word in self.spelling_list], self.spelling)
        self.is_word = by_run(words)
        self.capitalized = by_run(word != word.lower() for word in words)
        self.long = by_run(len(word) >= SHORTEST_CAPITALIZED_IN_TITLES for word in words)
        # No punctuation parts the word from the one before.
        self.joined = self.is_word & ~by_run(opening) & ~np.roll(by_run(closing), 1)
        ends_sentence = by_run(marks.strip(",;)") for marks in closing)
        self.mid_sentence = self.is_word & ~np.roll(ends_sentence, 1) & ~by_run(m.strip("(") for m in opening)
        ends_document = by_run(run == END_OF_DOCUMENT for run in distinct)
        self.document = np.cumsum(ends_document)
        self.line = np.cumsum(ends_document | by_run(run == END_OF_LINE for run in distinct))

    def having(self, words: Collection[str]) -> Flags:
        return np.fromiter((word in words for word in self.lower_list), np.bool_)[self.lower]

    def in_title(self, plain: Flags) -> Flags:
        raised = np.bincount(self.line, plain & self.capitalized & self.mid_sentence)
        left = np.bincount(self.line, self.long & ~self.capitalized)
        return np.asarray((raised >= left)[self.line])

    def by_careful_writer(self, names: Flags) -> Flags:
        """A word's own uses are left out of the judgement, or it would vouch for itself."""
        word_in_document = np.unique(self.document * len(self.lower_list) + self.lower, return_inverse=True)[
            1
        ]

        def others(flags: Flags) -> NDArray[np.float64]:
            everywhere = np.bincount(self.document, flags)[self.document]
            return np.asarray(everywhere - np.bincount(word_in_document, flags)[word_in_document])

        return others(names & self.capitalized) >= np.maximum(1, CAREFUL_SHARE * others(names))

    def spellings(self, starts: Numbers, length: int) -> Counter[str]:
        """How many documents have each spelling of the `length` words at these places."""
        hashes = _hashes(self.spelling, starts, length)
        once = np.unique(hashes * HASH_BASE + self.document[starts], return_index=True)[1]
        _, first, documents = np.unique(hashes[once], return_index=True, return_counts=True)
        rows = self.spelling[starts[once[first], None] + np.arange(length)].tolist()
        texts = (" ".join(map(self.spelling_list.__getitem__, row)) for row in rows)
        return Counter(dict(zip(texts, documents.tolist(), strict=True)))


class PhraseFinder:
    """Lower-case phrases to look for."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._numbers: dict[str, int] = {}
        rows: defaultdict[int, list[int]] = defaultdict(list)
        for words in map(str.split, phrases):
            if len(words) > 1:
                rows[len(words)] += [self._numbers.setdefault(w, len(self._numbers) + 1) for w in words]
        self._hashes = {
            length: np.unique(_hashes(np.array(flat), np.arange(0, len(flat), length), length))
            for length, flat in rows.items()
        }

    def find(self, text: _Text) -> Iterable[tuple[int, Numbers]]:
        """For each number of words, the places where a phrase starts."""
        words = np.fromiter((self._numbers.get(word, 0) for word in text.lower_list), np.int64)[text.lower]
        starts = np.flatnonzero(words)
        for length in range(2, max(self._hashes, default=0) + 1):
            last = starts + length - 1
            starts = starts[text.joined[last] & (words[last] > 0)]
            if length in self._hashes:
                known, found = self._hashes[length], _hashes(words, starts, length)
                yield length, starts[known[np.searchsorted(known, found) % len(known)] == found]


def _numbered(texts: Sequence[str], places: Numbers) -> tuple[list[str], Numbers]:
    """The distinct texts, and for each place the position of its text among them."""
    distinct, renumbered = number_tokens(texts)
    return distinct, renumbered.astype(np.int64)[places]


def _hashes(numbers: Numbers, starts: Numbers, length: int) -> Numbers:
    hashes = numbers[starts]
    for offset in range(1, length):
        hashes = hashes * HASH_BASE + numbers[starts + offset]
    return hashes
