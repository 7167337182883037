"""Finds the few words that a rule must look at in much text, by hashing all its words at once.

A sieve only spares a rule work: it lets through every word in which the rule could find a fault.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.text.raw_tokens import without_blobs
from se_lint.text.token_arrays import MIX, PADDING, Flags, Hashes, Numbers, first_bytes, runs
from se_lint.text.tokens import blank_between_words

# A part is read this much further, for what follows its last word.
OVERLAP = 200
# To lower case, or to a space. An apostrophe stays, as only its neighbours tell whether it is in a word.
_FOLDING = bytes(ord(it if it == "'" else blank_between_words(it).lower()) for it in map(chr, range(256)))


class SkimmedWords(NamedTuple):
    """Those that `blank_between_words` leaves."""

    # The text in Latin-1, after PADDING.
    characters: NDArray[np.uint8]
    starts: Numbers
    ends: Numbers
    # Of each word's start and length, whatever its case.
    hashes: Hashes

    @classmethod
    def of(cls, texts: Iterable[str]) -> "SkimmedWords":
        """With a line end after each text."""
        encoded = [text.replace("’", "'").encode("latin-1", "replace") for text in texts]
        data = b"".join([PADDING, b"\n".join(encoded), PADDING])
        folded, characters = data.translate(_FOLDING), np.frombuffer(data, np.uint8)
        in_word = np.frombuffer(folded, np.uint8) > ord("'")
        quotes = (characters == ord("'")).nonzero()[0]
        in_word[quotes] = in_word.take(quotes - 1) & in_word.take(quotes + 1)
        starts, ends = runs(in_word)
        lengths = ends - starts
        hashes = first_bytes(folded, starts, lengths)
        hashes += lengths.view(np.uint64) << np.uint64(59)
        hashes ^= hashes >> np.uint64(29)
        hashes *= MIX
        return cls(characters, starts, ends, hashes)


class HashSet:
    """A set of hashes, which is asked about many at once."""

    def __init__(self, hashes: Hashes) -> None:
        # The first table stays in the processor's cache, and the second, of other bits, is seldom asked.
        self._bits = len(hashes).bit_length() + 3
        self._tables = np.zeros((2, 1 << self._bits), np.bool_)
        for number, table in enumerate(self._tables):
            table[self._slots(hashes, number)] = True
        self._hashes = np.sort(np.append(hashes, np.zeros(1, np.uint64)))

    def _slots(self, hashes: Hashes, table: int) -> Numbers:
        return ((hashes << np.uint64(self._bits) if table else hashes) >> np.uint64(64 - self._bits)).view(
            np.intp
        )

    def among(self, hashes: Hashes) -> Numbers:
        """The positions of those that it has."""
        likely = self._tables[0].take(self._slots(hashes, 0)).nonzero()[0]
        likely = likely.compress(self._tables[1].take(self._slots(hashes.take(likely), 1)))
        sought = hashes.take(likely)
        found: Numbers = likely[self._hashes.take(self._hashes.searchsorted(sought), mode="clip") == sought]
        return found


def bytes_where(test: Callable[[str], object]) -> Flags:
    return np.array([bool(test(chr(byte))) for byte in range(256)])


# Gives the positions of the words that pass, in order.
Sieve = Callable[[SkimmedWords], Numbers]


class Skim:
    """Of a few texts together, as a call to NumPy costs more than a small file's words do."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._firsts = [*accumulate([len(text) + 1 for text in texts], initial=len(PADDING))]
        self._sifted: dict[Sieve, tuple[list[tuple[int, int]], list[int]]] = {}

    @cached_property
    def _words(self) -> SkimmedWords:
        return SkimmedWords.of(map(without_blobs, self.texts))

    def sift(self, sieve: Sieve, number: int) -> list[tuple[int, int]]:
        if sieve not in self._sifted:
            words, firsts = self._words, np.array(self._firsts)
            starts, ends = words.starts.take(passed := sieve(words)), words.ends.take(passed)
            bounds = starts.searchsorted(firsts)
            shifts = firsts[:-1].repeat(np.diff(bounds))
            places = zip((starts - shifts).tolist(), (ends - shifts).tolist(), strict=True)
            self._sifted[sieve] = [*places], bounds.tolist()
        found, cuts = self._sifted[sieve]
        return found[cuts[number] : cuts[number + 1]]


class SkimmedText(NamedTuple):
    """One of a skim's texts, and where it starts in its document."""

    skim: Skim
    number: int = 0
    offset: int = 0

    def words(self, sieve: Sieve) -> list[tuple[int, int]]:
        """The start and end of each that passes."""
        places, offset = self.skim.sift(sieve, self.number), self.offset
        return [(start + offset, end + offset) for start, end in places] if offset else places

    def part(self, start: int, end: int) -> "SkimmedText":
        return SkimmedText(Skim([self.skim.texts[self.number][start : end + OVERLAP]]), 0, start)
