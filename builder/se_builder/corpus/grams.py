"""A corpus's words and frequent runs of words ("grams"), which share one range of ids."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Markers in a stream of ids: punctuation, and the end of a document. BREAK also stands for "none".
BREAK, END = 0, 1
MARKERS = ["<break>", "<end>"]
LONGEST = 4


def pair_keys(prefixes: Array, last_words: Array) -> Array:
    """A run of words is known by the id of all but its last word, and that word's."""
    keys: Array = prefixes.astype(np.int64) << 32 | last_words
    return keys


def positions_in(table: Array, keys: Array) -> Array:
    """Where each key stands in a sorted table, or -1."""
    found = np.full(len(keys), -1, np.int32)
    if len(table):
        # Searching in order stays in the processor's cache, which more than pays for the sort.
        order = np.argsort(keys)
        keys = keys[order]
        at = np.minimum(np.searchsorted(table, keys), len(table) - 1)
        found[order] = np.where(table[at] == keys, at, -1)
    return found


class GramIndex:
    """Finds the ids of runs of words. The run with the nth key has the id `word_count + n`."""

    def __init__(self, keys: Array, word_count: int) -> None:
        self.keys = keys
        self.word_count = word_count

    def extend(self, prefixes: Array, last_words: Array) -> Array:
        at = positions_in(self.keys, pair_keys(prefixes, last_words))
        return np.where(at >= 0, at + self.word_count, BREAK).astype(np.int32)

    def locate(self, stream: Array, longest: int = LONGEST) -> list[Array]:
        """For each length from 1, the id of the gram that starts at each position, or 0."""
        levels = [np.where(stream > END, stream, BREAK)]
        for length in range(2, longest + 1):
            starts = overlapping_starts(levels[-1])
            ids = np.zeros(len(stream), np.int32)
            ids[starts] = self.extend(levels[-1][starts], stream[starts + length - 1])
            levels.append(ids)
        return levels


def overlapping_starts(ids: Array) -> Array:
    """A run can only be frequent if the two runs that are one word shorter both are."""
    return np.flatnonzero((ids[:-1] > END) & (ids[1:] > END))


class Grams(GramIndex):
    """What the counting step left in a folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        keys = np.asarray(np.load(folder / "keys.npy", mmap_mode="r"))
        self.counts: Array = np.asarray(np.load(folder / "counts.npy", mmap_mode="r"))
        self.documents: Array = np.asarray(np.load(folder / "documents.npy", mmap_mode="r"))
        super().__init__(keys, len(self.counts) - len(keys))

    def __len__(self) -> int:
        return len(self.counts)

    @cached_property
    def total(self) -> int:
        return int(self.counts[: self.word_count].sum())

    @cached_property
    def streams(self) -> list[Path]:
        return sorted(self._folder.glob("stream-*.npy"))

    @cached_property
    def words(self) -> list[str]:
        return (self._folder / "words.txt").read_bytes().decode().split("\n")

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def level_starts(self) -> list[int]:
        """The ids of grams of n words run from `level_starts[n - 1]` to `level_starts[n]`."""
        starts = [0, self.word_count]
        while len(starts) <= LONGEST:
            starts.append(self.word_count + int(np.searchsorted(self.keys, starts[-1] << 32)))
        return starts

    @cached_property
    def lengths(self) -> Array:
        return np.repeat(np.arange(1, LONGEST + 1, dtype=np.int8), np.diff(self.level_starts))

    @cached_property
    def parts(self) -> Array:
        """Each gram's word ids, padded with 0."""
        parts = np.zeros((len(self), LONGEST), np.int32)
        parts[: self.word_count, 0] = np.arange(self.word_count)
        for last in range(1, LONGEST):
            start, end = self.level_starts[last : last + 2]
            keys = self.keys[start - self.word_count : end - self.word_count]
            parts[start:end] = parts[keys >> 32]
            parts[start:end, last] = keys & 0xFFFFFFFF
        return parts

    @cached_property
    def last_words(self) -> Array:
        return np.concatenate([np.arange(self.word_count), self.keys & 0xFFFFFFFF]).astype(np.int32)

    def find(self, text: str) -> int | None:
        """The id of lower-case words parted by single spaces."""
        found, *rest = (self.word_ids.get(word, BREAK) for word in text.split(" "))
        for word in rest:
            key = found << 32 | word
            at = int(self.keys.searchsorted(key))
            if at == len(self.keys) or self.keys[at] != key:
                return None
            found = self.word_count + at
        return found if found > END else None

    def count(self, text: str) -> int:
        found = self.find(text)
        return 0 if found is None else int(self.counts[found])

    def text(self, gram: int) -> str:
        return self.texts([gram])[0]

    def texts(self, grams: Iterable[int]) -> list[str]:
        words = self.words
        rows = self.parts[np.fromiter(grams, np.int64)].tolist()
        return [" ".join([words[word] for word in row if word]) for row in rows]
