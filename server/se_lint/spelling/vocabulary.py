"""A large project's distinct tokens, and the words in them, in arrays."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, compress, count, pairwise, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.shards import Shard
from se_lint.spelling.token_cuts import CutTokens, name_key
from se_lint.spelling.tokens import SHORTEST_NEIGHBOUR, buckets_of, names_in, roles_in
from se_lint.text.token_arrays import Flags, Groups, Joined, Numbers, changes, first_bytes, sorted_distinct

# Half the room of `Numbers`, for what is kept.
Stored = NDArray[np.int32]


class Lists(NamedTuple):
    """A list of distinct numbers for each key from 0 on."""

    starts: Numbers
    values: Stored

    @classmethod
    def of(cls, pairs: Numbers, keys: int) -> "Lists":
        """The pairs are sorted and distinct. Each is a key times 2**32, plus a value."""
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


def _numbered_words(tokens: Joined, cut: CutTokens) -> tuple[dict[str, int], Numbers]:
    """With each use, as its word times 2**34, plus its holder."""
    groups = Groups.of(cut.hashes)
    places = (it.take(groups.firsts()).astype(np.intp) for it in (cut.starts, cut.ends))
    words = Joined(tokens.data, *places).take(slice(None)).data.lower().decode().split()
    uses = groups.numbers()
    uses <<= 34
    uses |= cut.holders
    return dict(zip(words, count())), uses


class Vocabulary:
    """Tokens and words go by their numbers. A token becomes a string only when it is asked for."""

    def __init__(self, tokens: Joined) -> None:
        self.tokens, self.size = tokens, len(tokens.starts)
        cut = CutTokens.of(tokens)
        self.is_rare, self.lengths = cut.is_rare, cut.lengths
        self.words, uses = _numbered_words(tokens, cut)
        rare_uses, rare_names = self._cut_rare_tokens()
        self._names = sorted_distinct(np.append(cut.names, np.array(rare_names, np.uint64)))
        del cut
        uses = np.append(uses, np.array(rare_uses, np.intp))
        uses.sort()
        # Of a word's uses in one token, one that stands alone comes first.
        uses = uses[changes(uses >> 2)]
        # The tokens that have each word, and its role in each.
        self.holders, self.roles = Lists.of(uses >> 2, len(self.words)), (uses & 3).astype(np.uint8)
        self._by_ends = self._sorted_by_ends()

    def _cut_rare_tokens(self) -> tuple[list[int], list[int]]:
        """The uses of their words, which it adds to `words`, and their names."""
        rare, words, uses, names = self.is_rare.nonzero()[0], self.words, [], []
        for number, token in zip(rare.tolist(), self.strings(rare), strict=True):
            for word, role in roles_in(token).items():
                uses.append(words.setdefault(word, len(words)) << 34 | number << 2 | role)
            for name in names_in(token):
                names.append(name_key(name) << 32 | number)
        return uses, names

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
        names, key = self._names.data, name_key(name) << 32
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
