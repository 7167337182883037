"""The raw tokens of much text at once, as arrays: no Python object is made for a token that repeats.

This takes a tenth of the time of `raw_tokens`, and only pays for NumPy's import in a large project.
"""

from functools import cache
from typing import NamedTuple, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from se_lint.text.raw_tokens import AFTER_CODE, BEFORE_CODE, NUMBER_CHARACTERS, TOKEN_BYTES, raw_tokens

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]
Hashes = NDArray[np.uint64]
Integer = TypeVar("Integer", bound=np.integer)

# Odd, so that multiplying loses nothing, and carries each bit into the top ones.
MIX = np.uint64(0x9E3779B97F4A7C15)
# So that eight bytes can be read from any offset, and two before it.
PADDING = b" " * 8
LONGEST_HASHED_IN_ARRAYS = 64
_FIRST_BYTES = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_IN_TOKEN = bytes(byte in TOKEN_BYTES for byte in range(256))
_IN_NO_NUMBER = bytes(byte in TOKEN_BYTES and chr(byte) not in NUMBER_CHARACTERS for byte in range(256))


def runs(flags: Flags) -> tuple[Numbers, Numbers]:
    """The starts and ends of the runs of true values. The first and the last value are false."""
    edges = (flags[1:] != flags[:-1]).nonzero()[0]
    return edges[::2] + 1, edges[1::2] + 1


def flags_by_byte(data: bytes, table: bytes) -> Flags:
    return np.frombuffer(data.translate(table), np.bool_)


def first_bytes(data: bytes, starts: Numbers, lengths: Numbers | np.intp) -> Hashes:
    """Up to eight from each start, as one number."""
    eights = np.ndarray(len(data) - 7, "<u8", data, 0, (1,))[starts]
    eights &= _FIRST_BYTES.take(lengths, mode="clip")
    return eights


def hashes_of(data: bytes, starts: Numbers, ends: Numbers) -> Hashes:
    lengths = ends - starts
    hashes = first_bytes(data, starts, lengths) * MIX
    longer = (lengths > 8).nonzero()[0]
    for done in range(8, LONGEST_HASHED_IN_ARRAYS, 8):
        left, so_far = lengths[longer] - done, hashes[longer]
        hashes[longer] = (so_far ^ so_far >> 29 ^ first_bytes(data, starts[longer] + done, left)) * MIX
        if not len(longer := longer[left > 8]):
            return hashes
    bounds = zip(starts[longer].tolist(), ends[longer].tolist(), strict=True)
    hashes[longer] += np.array([crc32(data[start:end]) for start, end in bounds], np.uint64) * MIX
    return hashes


def changes(values: NDArray[np.integer]) -> Flags:
    """Whether each value differs from the one before it."""
    differs = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def sorted_distinct(values: NDArray[Integer]) -> NDArray[Integer]:
    values = np.sort(values)
    return values[changes(values)]


class Groups(NamedTuple):
    """Equal values, numbered."""

    # The positions of the values, group after group and each group in order, and where a group starts.
    order: Numbers
    is_first: Flags

    @classmethod
    def of(cls, hashes: Hashes) -> "Groups":
        # Sorting with each position in place of its hash's last bits takes a fraction of `argsort`'s time.
        last_bits = np.uint64((1 << len(hashes).bit_length()) - 1)
        keys = hashes & ~last_bits
        keys |= np.arange(len(hashes), dtype=np.uint64)
        keys.sort()
        keys &= last_bits
        order = keys.view(np.intp)
        ordered = hashes.take(order)
        if (ordered[1:] < ordered[:-1]).any():
            ordered = hashes.take(order := hashes.argsort(kind="stable"))
        return cls(order, changes(ordered))

    def firsts(self) -> Numbers:
        return self.order[self.is_first]

    def numbers(self) -> Numbers:
        """For each position, its group's."""
        numbers = np.empty_like(self.order)
        sizes = np.diff(self.is_first.nonzero()[0], append=len(numbers))
        numbers[self.order] = np.arange(len(sizes)).repeat(sizes)
        return numbers


class Joined(NamedTuple):
    """Strings in UTF-8, between spaces."""

    data: bytes
    starts: Numbers
    ends: Numbers

    @classmethod
    def of(cls, text: bytes) -> "Joined":
        data = PADDING + text + PADDING
        return cls(data, *runs(np.frombuffer(data, np.uint8) != ord(" ")))

    def take(self, chosen: NDArray[np.integer] | slice) -> "Joined":
        starts = self.starts[chosen]
        widths = self.ends[chosen] - starts + 1
        beyond = widths.cumsum()
        offsets = (starts + widths - beyond).repeat(widths)
        offsets += np.arange(len(offsets))
        taken = np.frombuffer(self.data, np.uint8).take(offsets)
        taken[beyond - 1] = ord(" ")
        beyond += len(PADDING)
        return Joined(PADDING + taken.tobytes() + PADDING, beyond - widths, beyond - 1)

    def only(self, is_kept: Flags) -> bytes:
        """Some of the strings, each with the spaces after it. Only for what `of` or `take` gave."""
        widths = np.diff(self.starts, append=len(self.data))
        return np.frombuffer(self.data, np.uint8)[len(self.data) - widths.sum() :][
            is_kept.repeat(widths)
        ].tobytes()

    def strings(self) -> list[str]:
        """Only for what `of` or `take` gave."""
        return self.data.decode(errors="surrogatepass").split()


@cache
def _marking_pairs() -> tuple[Flags, Flags]:
    """Whether two bytes before a token, and two after it, mark it as touching code. `raw_tokens` decides."""
    samples = [bytes([byte]) for byte in b",x .$@`([="]
    kinds = np.array(
        [1 if byte in TOKEN_BYTES else max(0, b"".join(samples).find(byte)) for byte in range(256)]
    )
    before = [
        [raw_tokens(first + second + b"x")[-1][0] == BEFORE_CODE for first in samples] for second in samples
    ]
    after = [
        [raw_tokens(b"x" + first + second)[0][-1] == AFTER_CODE for first in samples] for second in samples
    ]
    return np.array(before)[kinds][:, kinds].ravel(), np.array(after)[kinds][:, kinds].ravel()


class NumberedTokens(NamedTuple):
    """What `raw_tokens` gives, but for the ends of lines."""

    # The distinct tokens, each with spaces after it.
    vocabulary: bytes
    hashes: Hashes
    # For each token of the text: its number in the vocabulary, and its offset.
    numbers: Numbers
    offsets: Numbers

    @classmethod
    def of(cls, text: bytes) -> "NumberedTokens":
        data = b"".join([PADDING, text, b"\n", PADDING])
        letters, pairs = np.frombuffer(data, np.uint8), np.ndarray(len(data) - 1, "<u2", data, 0, (1,))
        starts, ends = runs(flags_by_byte(data, _IN_TOKEN))
        marks_before, marks_after = _marking_pairs()
        before = marks_before.take(pairs[starts - 2]) & (letters.take(starts) != ord("'"))
        after = marks_after.take(pairs[ends])
        hashes = hashes_of(data, starts, ends)
        hashes ^= hashes >> 29
        hashes += before.view(np.uint8) + 2 * after.view(np.uint8)
        hashes *= MIX
        groups = Groups.of(hashes)
        firsts = groups.firsts()
        before, after = before[firsts], after[firsts]
        found = Joined(data, starts[firsts] - before, ends[firsts] + after).take(slice(None))
        marked = np.frombuffer(found.data, np.uint8).copy()
        marked[found.starts[before]], marked[found.ends[after] - 1] = ord(BEFORE_CODE), ord(AFTER_CODE)
        # Numbers are dropped last, when each is there only once.
        is_word = np.logical_or.reduceat(flags_by_byte(found.data, _IN_NO_NUMBER), found.starts)
        numbers = groups.numbers()
        kept = is_word.take(numbers).nonzero()[0]
        return cls(
            found._replace(data=marked.tobytes()).only(is_word),
            hashes.take(firsts[is_word]),
            (is_word.cumsum() - 1).take(numbers.take(kept)),
            starts.take(kept) - len(PADDING),
        )
