"""The tokens of a large project's files, counted in arrays. `ProjectIndex` counts other files on top."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress, count, filterfalse, pairwise, repeat
from operator import contains
from typing import Any, NamedTuple

import numpy as np

from se_lint.spelling.shards import Lists, Shard, Stored, WordUses
from se_lint.spelling.tokens import Holder, by_bucket
from se_lint.text.document import Found, IndexedTokens
from se_lint.text.raw_tokens import LINE_END
from se_lint.text.token_arrays import (
    Flags,
    Groups,
    Joined,
    changes,
    sorted_distinct,
)

# The arrays for more would not fit the processor's cache.
TOKENS_CUT_AT_ONCE = 12_000

# For each function that sifts tokens: whether each may be of interest to it, and what it has found.
_Sifted = dict[object, tuple[Flags, dict[str, Any]]]


class _FileTokens(NamedTuple):
    vocabulary: list[str]
    numbers: Stored
    sifted: _Sifted

    def all(self) -> set[str]:
        return set(map(self.vocabulary.__getitem__, self.numbers.tolist()))

    def sift(self, find: Callable[[set[str]], dict[str, Found]]) -> dict[str, Found]:
        if find not in self.sifted:
            self.sifted[find] = np.ones(len(self.vocabulary), np.bool_), {}
        may_matter, found = self.sifted[find]
        numbers = self.numbers[may_matter.take(self.numbers)]
        tokens = [*map(self.vocabulary.__getitem__, numbers.tolist())]
        if new := {*filterfalse(found.__contains__, tokens)}:
            found |= find(new)
            may_matter[numbers] = [*map(found.__contains__, tokens)]
        return {token: found[token] for token in filter(found.__contains__, tokens)}


def _merged_vocabulary(shards: Sequence[Shard]) -> tuple[list[str], list[Stored]]:
    """With the numbers that each shard's tokens have in it."""
    groups = Groups.of(np.concatenate([np.zeros(0, np.uint64), *(shard.hashes for shard in shards)]))
    is_new = np.zeros(len(groups.order), np.bool_)
    is_new[firsts := groups.firsts()] = True
    numbers = (is_new.cumsum(dtype=np.int32) - 1).take(firsts).take(groups.numbers())
    bounds = [*pairwise(accumulate([len(shard.hashes) for shard in shards], initial=0))]
    tokens: list[str] = []
    for shard, (start, end) in zip(shards, bounds, strict=True):
        tokens += Joined.of(shard.vocabulary).take(is_new[start:end]).strings()
    return tokens, [numbers[start:end] for start, end in bounds]


def _holders_of_words(tokens: list[str]) -> tuple[dict[str, int], Lists]:
    """Word number n has two lists: at 2n the tokens in which it may stand alone, and then the others."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    pairs = [np.zeros(0, np.intp)]
    for first in range(0, len(tokens), TOKENS_CUT_AT_ONCE):
        some = " ".join(tokens[first : first + TOKENS_CUT_AT_ONCE]).encode(errors="surrogatepass")
        words, word, token, is_part = WordUses.of(Joined.of(some))
        uses = np.sort(word << 33 | token << 1 | is_part)
        # Of a word's uses in one token, one that may stand alone comes first.
        uses = uses[changes(uses >> 1)]
        keys = np.fromiter(map(numbers.__getitem__, words), np.intp).take(uses >> 33) * 2 + (uses & 1)
        pairs.append(keys << 32 | first + (uses >> 1 & 0xFFFFFFFF))
    return dict(numbers), Lists.of(np.concatenate(pairs), 2 * len(numbers))


class TokenTable:
    """Files can be taken out, and not put in."""

    def __init__(self, shards: Sequence[Shard]) -> None:
        is_document = dict(chain.from_iterable(shard.files for shard in shards))
        self.files = dict(zip(is_document, count()))
        self._is_document = np.fromiter(is_document.values(), np.bool_)
        self._tokens, renumberings = _merged_vocabulary(shards)
        self._words, self._holders = _holders_of_words(self._tokens)
        self._unusual = set(chain.from_iterable(shard.unusual_words for shard in shards))
        self._sifted: _Sifted = {}
        self._count_holdings(shards, renumberings)
        self._count_contexts(shards, renumberings)

    def _count_holdings(self, shards: Sequence[Shard], renumberings: list[Stored]) -> None:
        by_file: dict[str, list[Stored]] = {path: [] for path in self.files}
        for shard, numbers in zip(shards, renumberings, strict=True):
            tokens, bounds = numbers.take(shard.holdings.values), pairwise(shard.holdings.starts.tolist())
            for (path, _), (start, end) in zip(shard.files, bounds, strict=True):
                by_file[path].append(tokens[start:end])
        lists = [it[0] if len(it) == 1 else sorted_distinct(np.concatenate(it)) for it in by_file.values()]
        self._held = held = Lists.joined(lists)
        # For each token, the numbers of a `Holder`.
        self._counts = np.ones((len(self._tokens), 4), np.int32)
        for column, is_counted in enumerate((self._is_document, ~self._is_document)):
            self._counts[:, column] = np.bincount(
                held.values[held.spread(is_counted)], minlength=len(self._tokens)
            )

    def _count_contexts(self, shards: Sequence[Shard], renumberings: list[Stored]) -> None:
        size, rows = len(self._tokens), [np.zeros((2, 0), np.intp)]
        for shard, numbers in zip(shards, renumberings, strict=True):
            files = np.array([self.files[path] for path, _ in shard.files]) << 32
            tokens = np.concatenate([numbers, [size]], dtype=np.intp)
            file, token, previous = shard.contexts
            rows.append(np.array([files.take(file), tokens.take(token) << 32 | tokens.take(previous)]))
        file, context = np.concatenate(rows, axis=1)
        distinct = sorted_distinct(context)
        # A context's number is its place among the tokens that stand before each token.
        self._previous = Lists.of(distinct, size)
        self._contexts = Lists.of(file | distinct.searchsorted(context), len(self.files))
        self._files_with_context = np.bincount(self._contexts.values, minlength=len(distinct))
        self._counts[:, 2] = np.diff(self._previous.starts)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sifted": {}}

    def remove(self, path: str) -> None:
        file, counts = self.files.pop(path), self._counts
        held, contexts = self._held.at(file), self._contexts.at(file)
        counts[held, 0 if self._is_document[file] else 1] -= 1
        counts[held, 3] = counts[held, :2].any(axis=1)
        self._files_with_context[contexts] -= 1
        gone = contexts[self._files_with_context[contexts] == 0]
        np.subtract.at(counts[:, 2], self._previous.starts.searchsorted(gone, side="right") - 1, 1)
        vars(self).pop("_sums", None)

    def size(self) -> int:
        return int(self._counts[:, 3].sum())

    @cached_property
    def _sums(self) -> Stored:
        """The counts of each list of holders."""
        holders, starts = self._holders.values, self._holders.starts
        columns = (np.pad(column.take(holders).cumsum(), (1, 0)).take(starts) for column in self._counts.T)
        return np.stack([np.diff(totals).astype(np.int32) for totals in columns], axis=1)

    @cached_property
    def buckets(self) -> dict[str, list[str]]:
        """They keep the words of files that were taken out."""
        return by_bucket(self._words)

    def count_holders(self, word: str) -> int:
        at = self._words.get(word)
        return 0 if at is None else self._sums.item(2 * at, 3) + self._sums.item(2 * at + 1, 3)

    def holders(self, word: str, sum_parts: bool = False, holding: str = "") -> list[Holder]:
        """With `sum_parts`, one nameless holder stands for all that have it only within longer names."""
        if (at := self._words.get(word)) is None:
            return []
        tokens, counts = self._tokens, self._counts.data
        numbers: Iterable[int] = self._holders.at(2 * at, 2 - sum_parts).data
        if holding:
            numbers = compress(numbers, map(contains, map(tokens.__getitem__, numbers), repeat(holding)))
        found = [
            (tokens[it], counts[it, 0], counts[it, 1], counts[it, 2], 1) for it in numbers if counts[it, 3]
        ]
        if sum_parts:
            documents, sources, contexts, number = self._sums[2 * at + 1].tolist()
            found.append(("", documents, sources, contexts, number))
        return found

    def in_sources(self, word: str) -> Iterator[str]:
        """The tokens of source files that have the word."""
        numbers = self._holders.at(2 * self._words[word], 2) if word in self._words else np.zeros(0, np.int32)
        return map(self._tokens.__getitem__, numbers[self._counts[numbers, 1] > 0].data)

    def tokens_with(self, word: str) -> Iterator[str]:
        """First those in which it may stand alone. Files that were taken out keep theirs."""
        return map(self._tokens.__getitem__, self._holders.at(2 * self._words[word], 2).data)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return dict(zip(self._tokens, count()))

    def has(self, token: str) -> bool:
        return token in self._numbers and bool(self._counts.item(self._numbers[token], 3))

    def tokens_before(self, token: str) -> set[str]:
        if (number := self._numbers.get(token)) is None:
            return set()
        start, end = self._previous.starts[number : number + 2]
        previous = self._previous.values[start:end][self._files_with_context[start:end] > 0]
        return {self._tokens[it] if it < len(self._tokens) else LINE_END for it in previous.tolist()}

    def tokens_of(self, path: str) -> IndexedTokens:
        return _FileTokens(self._tokens, self._held.at(self.files[path]), self._sifted)

    def _in_files(self, paths: Iterable[str]) -> Flags:
        """For each value of `_held`."""
        is_chosen = np.zeros(len(self._is_document), np.bool_)
        is_chosen[[self.files[path] for path in paths]] = True
        return self._held.spread(is_chosen)

    def unusual_words(self, paths: Iterable[str]) -> list[str]:
        is_held = np.zeros(len(self._tokens), np.bool_)
        is_held[self._held.values[self._in_files(paths)]] = True
        places = (is_held & (self._counts[:, 2] > 0)).take(self._holders.values).nonzero()[0]
        numbers = sorted_distinct((self._holders.starts.searchsorted(places, side="right") - 1) // 2)
        return [*filter(self._unusual.__contains__, map([*self._words].__getitem__, numbers.tolist()))]

    def uses(self, words: Iterable[str], paths: Collection[str]) -> dict[str, dict[str, tuple[str, ...]]]:
        """For each of the files: its tokens that have any of the words, each with those words."""
        held: dict[int, tuple[str, ...]] = defaultdict(tuple)
        for word in words:
            for token in self._holders.at(2 * self._words[word], 2).tolist():
                held[token] += (word,)
        is_sought = np.zeros(len(self._tokens), np.bool_)
        is_sought[[*held]] = True
        places = (is_sought.take(self._held.values) & self._in_files(paths)).nonzero()[0]
        files = self._held.starts.searchsorted(places, side="right") - 1
        found: dict[int, dict[str, tuple[str, ...]]] = {self.files[path]: {} for path in paths}
        for file, token in zip(files.tolist(), self._held.values[places].tolist(), strict=True):
            found[file][self._tokens[token]] = held[token]
        return dict(zip(paths, found.values(), strict=True))
