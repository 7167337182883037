"""Cuts many tokens into words and names at once. `tokens.py` has the rules, and takes the rare cases."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.tokens import WordRole, bare
from se_lint.text.raw_tokens import AFTER_CODE, BEFORE_CODE
from se_lint.text.token_arrays import (
    MIX,
    PADDING,
    Flags,
    Hashes,
    Joined,
    Numbers,
    changes,
    first_bytes,
    flags_by_byte,
    hashes_of,
    runs,
)

# The arrays for more would not fit the processor's cache.
TOKENS_CUT_AT_ONCE = 20_000
UNKNOWN_LENGTH = 255
_IS_NO_MARK = bytes(bool(bare(chr(byte)).strip(" ")) for byte in range(256))
# The first and last character of each range that parts words and has no case: marks, and East Asian scripts.
_CASELESS = "\u2000\u2018\u201a\u206f\u2190\u23ff\u2500\u2bff\u3000\u9fff\uac00\ud7ff\uff00\uff20"
_CASELESS_BOUNDS = np.array(
    [int.from_bytes(it.encode()) + at % 2 for at, it in enumerate(_CASELESS)], np.uint64
)


def _name_keys(data: bytes, starts: Numbers, ends: Numbers) -> Hashes:
    lengths = ends - starts
    heads, tails = (first_bytes(data, at, lengths) for at in (starts, np.maximum(starts, ends - 8)))
    keys: Hashes = ((heads * MIX >> 32) + tails + lengths.view(np.uint64)) * MIX >> 32
    return keys


def name_key(name: str) -> int:
    """One of `_name_keys`: a hash of the name's ends and length, in 32 bits."""
    data, mix, last = name.encode(errors="surrogatepass"), int(MIX), (1 << 64) - 1
    head, tail = int.from_bytes(data[:8], "little"), int.from_bytes(data[-8:], "little")
    return ((((head * mix & last) >> 32) + tail + len(data)) * mix & last) >> 32


class CutTokens(NamedTuple):
    """What `roles_in` and `names_in` give, but for the rare tokens."""

    # For each use of a word: its hash, where it starts and ends, and its token times four plus its role.
    hashes: Hashes
    starts: NDArray[np.uint32]
    ends: NDArray[np.uint32]
    holders: NDArray[np.int32]
    # For each use of a name: its `name_key` times 2**32, plus its token.
    names: Hashes
    # For each token. Its length is that of `bare`.
    is_rare: Flags
    lengths: NDArray[np.uint8]

    @classmethod
    def of(cls, tokens: Joined) -> "CutTokens":
        firsts = range(0, len(tokens.starts), TOKENS_CUT_AT_ONCE)
        types = np.uint64, np.uint32, np.uint32, np.int32, np.uint64, np.bool_, np.uint8
        cuts = (np.zeros(0, it) for it in types), *(_Cutter(tokens, first).cut() for first in firsts)
        return cls._make(map(np.concatenate, zip(*cuts, strict=True)))


class _Cutter:
    """Takes the tokens from `first` on, and classes each of their bytes."""

    def __init__(self, tokens: Joined, first: int) -> None:
        starts, ends = (it[first : first + TOKENS_CUT_AT_ONCE] for it in tokens[1:])
        self.first, self.offset = first, starts.item(0) - len(PADDING)
        self.text = PADDING + tokens.data[starts[0] : ends[-1]] + PADDING
        self.starts, self.ends = starts - self.offset, ends - self.offset
        self.data = data = np.frombuffer(self.text, np.uint8)
        widths = np.diff(self.starts, prepend=0, append=len(data))
        self.owner = np.arange(-1, len(starts), dtype=np.int32).repeat(widths)
        self.lower, self.upper = data - ord("a") < 26, data - ord("A") < 26
        self.letter = self.lower | self.upper
        self.in_name = self.letter | (data - ord("0") < 10) | (data == ord("_"))

    def cut(self) -> CutTokens:
        is_rare = self._are_rare()
        starts, ends = self._words(is_rare)
        holders = self.owner.take(starts) + self.first << 2 | self._roles(starts, ends)
        places = (starts + self.offset).astype(np.uint32), (ends + self.offset).astype(np.uint32)
        names, lengths = self._names_and_lengths()
        return CutTokens(
            hashes_of(self.text.lower(), starts, ends), *places, holders, names, is_rare, lengths
        )

    def _have(self, flags: Flags) -> Flags:
        """For each token, whether any of its bytes has the flag."""
        found = np.zeros(len(self.starts), np.bool_)
        found[self.owner.take(flags.nonzero()[0])] = True
        return found

    def _are_rare(self) -> Flags:
        """Plural acronyms, contractions and accented words."""
        data, lower, upper, letter = self.data, self.lower, self.upper, self.letter
        is_odd = upper[:-2] & upper[1:-1] & (data[2:] == ord("s"))
        is_odd |= letter[:-2] & (data[1:-1] == ord("'")) & lower[2:]
        leads = (data > 0xBF).nonzero()[0]
        characters = first_bytes(self.text, leads, np.intp(3)).byteswap() >> 40
        is_odd[leads] = _CASELESS_BOUNDS.searchsorted(characters, "right") % 2 == 0
        return self._have(is_odd) & self._have(letter)

    def _words(self, is_rare: Flags) -> tuple[Numbers, Numbers]:
        lower, upper, letter = self.lower, self.upper, self.letter
        goes_on = letter[:-2] & letter[1:-1] & ~(upper[1:-1] & (lower[:-2] | lower[2:]))
        starts, ends = (letter[1:-1] & ~goes_on).nonzero()[0] + 1, (letter[:-2] & ~goes_on).nonzero()[0] + 1
        usual = (~is_rare).take(self.owner.take(starts)).nonzero()[0]
        return starts.take(usual), ends.take(usual)

    def _roles(self, starts: Numbers, ends: Numbers) -> NDArray[np.uint8]:
        opener, closer = self.data.take(self.starts), self.data.take(self.ends - 1)
        by_token = np.where(self._have(self.upper), WordRole.PROSE, WordRole.LOWER_CASE_PROSE).astype(
            np.uint8
        )
        by_token[(opener == ord(BEFORE_CODE)) | (opener == ord("-")) | (closer == ord(AFTER_CODE))] = (
            WordRole.CODE
        )
        is_part = self.in_name.take(starts - 1) | self.in_name.take(ends)
        return np.where(is_part, np.uint8(WordRole.CODE), by_token.take(self.owner.take(starts)))

    def _names_and_lengths(self) -> tuple[Hashes, NDArray[np.uint8]]:
        """Without its marks, a token with a hyphen inside is a name too."""
        piece_starts, piece_ends = runs(flags_by_byte(self.text, _IS_NO_MARK))
        is_first = changes(self.owner.take(piece_starts))
        is_last = np.roll(is_first, -1)
        bare_starts, bare_ends, is_joined = piece_starts[is_first], piece_ends[is_last], ~is_last[is_first]
        starts, ends = runs(self.in_name)
        starts, ends = np.append(starts, bare_starts[is_joined]), np.append(ends, bare_ends[is_joined])
        names = _name_keys(self.text, starts, ends) << 32 | (self.owner.take(starts) + self.first).astype(
            np.uint64
        )
        lengths = np.minimum(bare_ends - bare_starts, UNKNOWN_LENGTH).astype(np.uint8)
        lengths[self._have(self.data > 127)] = UNKNOWN_LENGTH
        return names, lengths
