"""Hashes all the tokens of a text at once, to spare a long run nearly all its look-ups of pairs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.real_words.model import ANY_WORD, UsageModel
from se_lint.thesaurus.lexicon import PAUSE

Hashes = NDArray[np.uint64]
# Odd, so that multiplying loses nothing, and carries each bit into the top ones.
_MIX, _MIX_FIRST = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
# The first bytes of a token of each length, less the bit that tells a capital.
_HEADS = np.array([((1 << 8 * length) - 1) & ~0x20 for length in range(9)], np.uint64)
_PAIR_BITS, _WORD_BITS = 21, 18


def _tokens(text: bytes) -> tuple[NDArray[np.intp], NDArray[np.bool_], Hashes]:
    """For each token: the offset before it, whether a pause ends it, and a hash of its ends and length."""
    padded = text + bytes(8)
    letters = np.frombuffer(padded, np.uint8)
    is_inside = letters > ord(" ")
    edges = (is_inside[1:] != is_inside[:-1]).nonzero()[0]
    before, last = edges[::2], edges[1::2]
    lengths = last - before
    hashes = np.ndarray(len(text), "<u8", padded, 1, (1,))[before] & _HEADS.take(lengths, mode="clip")
    hashes *= _MIX
    hashes += (lengths << 8 | letters.take(last) | 0x20).astype(np.uint64)
    hashes *= _MIX
    return before, letters[1:].take(last) == 1, hashes


def _hashes(words: Sequence[str]) -> Hashes:
    return _tokens(f" {' '.join(words)}".encode())[2]


def _slots(hashes: Hashes, bits: int) -> NDArray[np.int64]:
    return (hashes >> np.uint64(64 - bits)).view(np.int64)


def _filter(hashes: Hashes, bits: int) -> NDArray[np.bool_]:
    table = np.zeros(1 << bits, np.bool_)
    table[_slots(hashes, bits)] = True
    return table


class PairSieve:
    """Lets through every suspect pair, each use of `also`, and few others."""

    def __init__(self, model: UsageModel, also: Sequence[str]) -> None:
        # The word for a blank line is no token.
        words = [word if word > " " else "=" for word in model.words]
        hashes = _hashes(words)
        starts, seconds, _ = map(np.asarray, model.pairs)
        firsts = np.repeat(hashes, np.diff(starts))
        always = np.append(firsts[seconds == words.index(ANY_WORD)], _hashes(also))
        self._pause = hashes[words.index(PAUSE)]
        self._pairs = np.sort(firsts * _MIX_FIRST + hashes[seconds])
        self._pair_filter, self._word_filter = _filter(self._pairs, _PAIR_BITS), _filter(always, _WORD_BITS)

    def spaces_before_pairs(self, blanked: bytes) -> list[int]:
        before, is_paused, hashes = _tokens(blanked)
        pairs = hashes * _MIX_FIRST + np.where(is_paused, self._pause, np.append(hashes[1:], self._pause))
        is_kept = self._word_filter.take(_slots(hashes, _WORD_BITS))
        likely = self._pair_filter.take(_slots(pairs, _PAIR_BITS)).nonzero()[0]
        sought = pairs[likely]
        is_kept[likely[self._pairs.take(self._pairs.searchsorted(sought), mode="clip") == sought]] = True
        offsets: list[int] = before[is_kept].tolist()
        return offsets
