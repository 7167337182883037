"""A large project's distinct tokens, and the words in them, in arrays."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, compress, count, pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.shards import Shard
from se_lint.spelling.tokens import SHORTEST_NEIGHBOUR, WordRole, bare, buckets_of, names_in, roles_in
from se_lint.text.raw_tokens import AFTER_CODE, BEFORE_CODE
from se_lint.text.token_arrays import (
    MIX,
    PADDING,
    Flags,
    Groups,
    Hashes,
    Joined,
    Numbers,
    changes,
    first_bytes,
    flags_by_byte,
    hashes_of,
    runs,
    sorted_distinct,
)

# Half the room of `Numbers`, for what is kept.
Stored = NDArray[np.int32]
Offsets = NDArray[np.uint32]

# The arrays for more would not fit the processor's cache.
TOKENS_CUT_AT_ONCE = 20_000
UNKNOWN_LENGTH = 255
_IS_NO_MARK = bytes(bool(bare(chr(byte)).strip(" ")) for byte in range(256))


class Lists(NamedTuple):
    """A list of distinct numbers for each key from 0 on."""

    starts: Numbers
    values: Stored

    @classmethod
    def of(cls, pairs: Numbers, keys: int) -> "Lists":
        """A pair is a key times 2**32, plus a value."""
        return cls.of_sorted(sorted_distinct(pairs), keys)

    @classmethod
    def of_sorted(cls, pairs: Numbers, keys: int) -> "Lists":
        sizes = np.bincount((pairs >> 32) + 1, minlength=keys + 1)
        return cls(sizes.cumsum(), pairs.astype(np.int32))

    def at(self, key: int) -> Stored:
        return self.values[self.starts.item(key) : self.starts.item(key + 1)]

    def keys_of(self, places: Numbers) -> Numbers:
        return self.starts.searchsorted(places, side="right") - 1

    def spread(self, by_key: NDArray[Any]) -> NDArray[Any]:
        """For each value, what its key has."""
        return by_key.repeat(np.diff(self.starts))


def merged_tokens(shards: Sequence[Shard]) -> tuple[Joined, list[Stored]]:
    """With the numbers that each shard's tokens have among them."""
    groups = Groups.of(np.concatenate([np.zeros(0, np.uint64), *(shard.hashes for shard in shards)]))
    is_new = np.zeros(len(groups.order), np.bool_)
    is_new[firsts := groups.firsts()] = True
    numbers = (is_new.cumsum(dtype=np.int32) - 1).take(firsts).take(groups.numbers())
    bounds = [slice(*it) for it in pairwise(accumulate([len(shard.hashes) for shard in shards], initial=0))]
    new = (Joined.of(shard.vocabulary).only(is_new[it]) for shard, it in zip(shards, bounds, strict=True))
    return Joined.of(b"".join(new)), [numbers[it] for it in bounds]


def _name_keys(data: bytes, starts: Numbers, ends: Numbers) -> Hashes:
    lengths = ends - starts
    heads, tails = (first_bytes(data, at, lengths) for at in (starts, np.maximum(starts, ends - 8)))
    keys: Hashes = ((heads * MIX >> 32) + tails + lengths.view(np.uint64)) * MIX >> 32
    return keys


def _name_key(name: str) -> int:
    """One of `_name_keys`: a hash of the name's ends and length, in 32 bits."""
    data, mix, last = name.encode(errors="surrogatepass"), int(MIX), (1 << 64) - 1
    head, tail = int.from_bytes(data[:8], "little"), int.from_bytes(data[-8:], "little")
    return ((((head * mix & last) >> 32) + tail + len(data)) * mix & last) >> 32


def _parts_words(characters: NDArray[np.integer]) -> Flags:
    """Whether each, in three bytes of UTF-8, is a mark or is of an East Asian script, and so has no case."""
    ranges = (
        "\u2000\u2018",
        "\u201a\u206f",
        "\u2190\u23ff",
        "\u2500\u2bff",
        "\u3000\u9fff",
        "\uac00\ud7ff",
        "\uff00\uff20",
    )
    bounds = [int.from_bytes(it.encode()) + at for ends in ranges for at, it in enumerate(ends)]
    is_inside: Flags = np.array(bounds, np.uint64).searchsorted(characters, "right") % 2 == 1
    return is_inside


class _Cut(NamedTuple):
    """What `roles_in` and `names_in` give for some tokens, but for the rare ones."""

    # For each use of a word: its hash, where it starts and ends, and its token times four plus its role.
    hashes: Hashes
    starts: Offsets
    ends: Offsets
    holders: Stored
    # For each use of a name: its `_name_key` and its token.
    names: Hashes
    # For each token. Its length is that of `bare`.
    is_rare: Flags
    lengths: NDArray[np.uint8]

    @classmethod
    def of(cls, tokens: Joined, first: int) -> "_Cut":
        starts, ends = (it[first : first + TOKENS_CUT_AT_ONCE] for it in tokens[1:])
        offset = starts.item(0) - len(PADDING)
        data = np.frombuffer(padded := PADDING + tokens.data[starts[0] : ends[-1]] + PADDING, np.uint8)
        starts, ends = starts - offset, ends - offset
        owner = np.arange(-1, len(starts), dtype=np.int32).repeat(
            np.diff(starts, prepend=0, append=len(data))
        )

        def has(flags: Flags) -> Flags:
            found = np.zeros(len(starts), np.bool_)
            found[owner.take(flags.nonzero()[0])] = True
            return found

        lower, upper = data - ord("a") < 26, data - ord("A") < 26
        letter = lower | upper
        # Plural acronyms, contractions and accented words are rare enough for the whole rule.
        plural = upper[:-2] & upper[1:-1] & (data[2:] == ord("s"))
        contraction = letter[:-2] & (data[1:-1] == ord("'")) & lower[2:]
        leads = (data > 0xBF).nonzero()[0]
        is_odd = np.zeros(len(data) - 2, np.bool_)
        is_odd[leads] = ~_parts_words(first_bytes(padded, leads, np.intp(3)).byteswap() >> 40)
        is_rare = has(plural | contraction | is_odd) & has(letter)

        goes_on = letter[:-2] & letter[1:-1] & ~(upper[1:-1] & (lower[:-2] | lower[2:]))
        lows, highs = (letter[1:-1] & ~goes_on).nonzero()[0] + 1, (letter[:-2] & ~goes_on).nonzero()[0] + 1
        usual = (~is_rare).take(owner.take(lows)).nonzero()[0]
        lows, highs = lows.take(usual), highs.take(usual)
        holders = owner.take(lows)

        opener, is_called = data.take(starts), data.take(ends - 1) == ord(AFTER_CODE)
        is_member = opener == ord(BEFORE_CODE)
        roles = np.where(has(upper), WordRole.PROSE, WordRole.LOWER_CASE_PROSE).astype(np.uint8)
        roles[is_member | is_called | (opener == ord("-"))] = WordRole.CODE
        in_name = letter | (data - ord("0") < 10) | (data == ord("_"))
        roles = np.where(
            in_name.take(lows - 1) | in_name.take(highs), np.uint8(WordRole.CODE), roles.take(holders)
        )

        # Without its marks, a token with a hyphen inside is a name too.
        pieces = runs(flags_by_byte(padded, _IS_NO_MARK))
        is_first = changes(owner.take(pieces[0]))
        firsts, beyonds = pieces[0][is_first], pieces[1][np.roll(is_first, -1)]
        is_joined = ~np.roll(is_first, -1)[is_first]
        places = [
            np.append(*it) for it in zip(runs(in_name), (firsts[is_joined], beyonds[is_joined]), strict=True)
        ]
        names = _name_keys(padded, *places) << 32 | (owner.take(places[0]) + first).astype(np.uint64)
        lengths = np.where(has(data > 127), UNKNOWN_LENGTH, np.minimum(beyonds - firsts, UNKNOWN_LENGTH))
        bounds = (lows + offset).astype(np.uint32), (highs + offset).astype(np.uint32)
        uses = hashes_of(padded.lower(), lows, highs), *bounds, holders + first << 2 | roles
        return cls(*uses, names, is_rare, lengths.astype(np.uint8))


class Vocabulary:
    """Tokens and words go by their numbers. A token becomes a string only when it is asked for."""

    def __init__(self, tokens: Joined) -> None:
        self.tokens, self.size = tokens, len(tokens.starts)
        cuts = [_Cut.of(tokens, first) for first in range(0, self.size, TOKENS_CUT_AT_ONCE)]
        empty = _Cut._make(
            np.zeros(0, it)
            for it in (np.uint64, np.uint32, np.uint32, np.int32, np.uint64, np.bool_, np.uint8)
        )
        cut = _Cut._make(map(np.concatenate, zip(empty, *cuts, strict=True)))
        del cuts

        groups = Groups.of(cut.hashes)
        bounds = (it.take(groups.firsts()).astype(np.intp) for it in (cut.starts, cut.ends))
        spelled = Joined(tokens.data, *bounds).take(slice(None)).data
        self.words = words = dict(zip(spelled.lower().decode().split(), count()))
        uses = groups.numbers()
        del groups
        uses <<= 34
        uses |= cut.holders
        self.is_rare, self.lengths = cut.is_rare, cut.lengths
        rare = cut.is_rare.nonzero()[0]
        others, names = [], []
        for number, token in zip(rare.tolist(), self.strings(rare), strict=True):
            for name in names_in(token):
                names.append(_name_key(name) << 32 | number)
            for word, role in roles_in(token).items():
                others.append(words.setdefault(word, len(words)) << 34 | number << 2 | role)
        self._names = sorted_distinct(np.append(cut.names, np.array(names, np.uint64)))
        del cut
        uses = np.append(uses, np.array(others, np.intp))
        uses.sort()
        # Of a word's uses in one token, one that stands alone comes first.
        uses = uses[changes(uses >> 2)]
        # The tokens that have each word, and its role in each.
        self.holders, self.roles = Lists.of_sorted(uses >> 2, len(words)), (uses & 3).astype(np.uint8)
        self._by_ends = self._sorted_by_ends()

    def token(self, number: int) -> str:
        data, starts, ends = self.tokens
        return data[starts.item(number) : ends.item(number)].decode(errors="surrogatepass")

    def strings(self, numbers: NDArray[np.integer]) -> list[str]:
        return self.tokens.take(numbers).strings() if len(numbers) > 20 else [*map(self.token, numbers.data)]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.tokens.strings(), count()))

    def with_word(self, word: str) -> Stored:
        number = self.words.get(word)
        return self.holders.values[:0] if number is None else self.holders.at(number)

    def with_any(self, words: Iterable[str]) -> Flags:
        """For each token."""
        is_chosen, found = np.zeros(len(self.words), np.bool_), np.zeros(self.size, np.bool_)
        is_chosen[[self.words[it] for it in words if it in self.words]] = True
        found[self.holders.values[self.holders.spread(is_chosen)]] = True
        return found

    def words_of(self, is_chosen: Flags) -> Iterable[str]:
        """Those of some tokens."""
        is_held = np.logical_or.reduceat(is_chosen.take(self.holders.values), self.holders.starts[:-1])
        return compress(self.words, is_held.tolist())

    def with_name(self, name: str) -> list[int]:
        """The tokens that have it among their `names_in` or are it when bare, and a few others."""
        names, key = self._names.data, _name_key(name) << 32
        return [it - key for it in takewhile((key + (1 << 32)).__gt__, names[bisect_left(names, key) :])]

    def _sorted_by_ends(self) -> list[tuple[Numbers, list[str]]]:
        """The words in the order of their first two characters, and of their last three; then of length."""
        words = [word for word in self.words if len(word) >= SHORTEST_NEIGHBOUR - 1 and word.isalpha()]
        data, starts, ends = Joined.of(" ".join(words).encode("ascii", "replace"))
        letters = [first_bytes(data, at, np.intp(size)) for at, size in ((starts, 2), (ends - 3, 3))]
        keys = [it.view(np.intp) << 32 | ends - starts for it in letters]
        listed = np.array(words, np.object_)
        return [(it.take(order), listed.take(order).tolist()) for it in keys for order in [it.argsort()]]

    def bucket(self, letters: str, shortest: int, longest: int) -> list[str]:
        """The words of these lengths that have the letters among their `buckets_of`."""
        keys, words = self._by_ends[len(letters) - 2]
        key = int.from_bytes(letters.encode("ascii", "replace"), "little") << 32
        found = words[bisect_left(keys.data, key + shortest) : bisect_right(keys.data, key + longest)]
        return found if letters.isascii() else [word for word in found if letters in buckets_of(word)]
