"""Finds the known words that are spelled almost like a given one.

One slip leaves the start or the end of a word whole, and two nearly always do. So two tries, of words
and of reversed words, each led by the word's length, narrow the search to a few hundred comparisons.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import marisa_trie

from se_lint.thesaurus.stack import Thesaurus

SECTIONS = ("speller.starts", "speller.ends")
LONGEST_WORD = 30
SHORT_WORD = 5


def slips_allowed(word: str) -> int:
    return 1 if len(word) <= SHORT_WORD else 2 if len(word) < 10 else 3


def close_words(word: str, others: Sequence[str], slips: int) -> list[tuple[str, int, int]]:
    """Each of the others within so many slips, with its distance and its position."""
    return _search()(word, others, score_cutoff=slips) if others else []


@cache
def _search() -> Callable[..., list[Any]]:
    # The import takes a tenth of a small run.
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    return partial(extract, scorer=OSA.distance, limit=None)


def _length_key(length: int) -> str:
    return chr(ord("0") + length)


def neighbour_tries(words: Iterable[str]) -> list[marisa_trie.Trie]:
    ordered = sorted(words)
    return [marisa_trie.Trie(_length_key(len(word)) + word[::step] for word in ordered) for step in (1, -1)]


class Neighbours:
    def __init__(self, layers: Sequence[Sequence[marisa_trie.Trie]]) -> None:
        self._layers = layers
        self._bucket = lru_cache(maxsize=1 << 14)(self._read_bucket)

    @classmethod
    def of(cls, thesaurus: Thesaurus) -> "Neighbours":
        layers = [layer for layer in thesaurus.layers if SECTIONS[0] in layer]
        return cls([[layer.trie(name) for name in SECTIONS] for layer in layers])

    def _read_bucket(self, side: int, key: str) -> str:
        """The words in one string, which takes a seventh of a list's room."""
        words = " ".join([found[1:] for tries in self._layers for found in tries[side].keys(key)])
        return words[::-1] if side else words

    def near(self, word: str, slips: int) -> dict[str, int]:
        """The other words within so many slips, with their distances."""
        start, end = (1, 1) if len(word) <= SHORT_WORD else (2, 3)
        if slips == 1 and 3 < len(word) <= SHORT_WORD:
            # One slip cannot touch both, if a letter lies between them.
            start, end = 2, len(word) - 3
        reach = min(slips, 2)
        buckets: list[str] = []
        first, last = word[:start], word[::-1][:end]
        for length in map(_length_key, range(max(1, len(word) - reach), len(word) + reach + 1)):
            buckets += self._bucket(0, length + first), self._bucket(1, length + last)
        pool = " ".join(buckets).split()
        return {other: distance for other, distance, _ in close_words(word, pool, slips) if distance}
