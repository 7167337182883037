"""The tokens of a large project's files, counted in arrays. `ProjectIndex` counts other files on top."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import chain, compress, count, filterfalse, pairwise
from typing import Any, NamedTuple

import numpy as np

from se_lint.spelling.shards import Shard
from se_lint.spelling.suspects import Prefilter
from se_lint.spelling.token_cuts import UNKNOWN_LENGTH
from se_lint.spelling.tokens import Counts, WordRole
from se_lint.spelling.vocabulary import Lists, Stored, Vocabulary, merged_tokens
from se_lint.text.document import Found, IndexedTokens
from se_lint.text.raw_tokens import LINE_END
from se_lint.text.token_arrays import Flags, sorted_distinct

MANY_WORDS = 20

# For each function that sifts tokens: whether each may be of interest to it, and what it has found.
_Sifted = dict[object, tuple[Flags, dict[str, Any]]]


@cache
def _about(length: int) -> Flags:
    lengths = np.arange(UNKNOWN_LENGTH + 1)
    is_close: Flags = (abs(lengths - length) <= 1) & (lengths > 0) | (lengths == UNKNOWN_LENGTH)
    return is_close


class _FileTokens(NamedTuple):
    vocabulary: Vocabulary
    numbers: Stored
    sifted: _Sifted

    def all(self) -> set[str]:
        return set(self.vocabulary.strings(self.numbers))

    def with_any(self, words: frozenset[str]) -> list[str]:
        if words not in self.sifted:
            # Letters of other scripts join a word for the index, and may part it for the caller.
            self.sifted[words] = self.vocabulary.with_any(words) | self.vocabulary.is_rare, {}
        return self.vocabulary.strings(self.numbers[self.sifted[words][0].take(self.numbers)])

    def sift(self, find: Callable[[set[str]], dict[str, Found]]) -> dict[str, Found]:
        if find not in self.sifted:
            self.sifted[find] = np.ones(self.vocabulary.size, np.bool_), {}
        may_matter, found = self.sifted[find]
        numbers = self.numbers[may_matter.take(self.numbers)]
        tokens = self.vocabulary.strings(numbers)
        if new := {*filterfalse(found.__contains__, tokens)}:
            found |= find(new)
            may_matter[numbers] = [*map(found.__contains__, tokens)]
        return {token: found[token] for token in filter(found.__contains__, tokens)}


class TokenTable:
    """Files can be taken out, and not put in. Each shard comes with the prefilter of its files."""

    def __init__(self, shards: Sequence[Shard], prefilters: Sequence[Prefilter]) -> None:
        is_document = dict(chain.from_iterable(shard.files for shard in shards))
        self.files = dict(zip(is_document, count()))
        self._is_document = np.fromiter(is_document.values(), np.bool_)
        tokens, renumberings = merged_tokens(shards)
        self.vocabulary = Vocabulary(tokens)
        self._unusual = {it: it.unusual_among(self.vocabulary.words) for it in set(prefilters)}
        self._sifted: _Sifted = {}
        self._judged_words: dict[Prefilter, dict[int, Collection[str]]] = defaultdict(dict)
        self._count_holdings(shards, renumberings)
        self._count_contexts(shards, renumberings, prefilters)
        self._sum_up()

    def _count_holdings(self, shards: Sequence[Shard], renumberings: list[Stored]) -> None:
        by_file: dict[str, list[Stored]] = {path: [] for path in self.files}
        for shard, numbers in zip(shards, renumberings, strict=True):
            tokens, bounds = numbers.take(shard.held), pairwise(shard.held_starts.tolist())
            for (path, _), (start, end) in zip(shard.files, bounds, strict=True):
                by_file[path].append(tokens[start:end])
        lists = [it[0] if len(it) == 1 else sorted_distinct(np.concatenate(it)) for it in by_file.values()]
        held = Lists(np.cumsum([0, *map(len, lists)]), np.concatenate([np.zeros(0, np.int32), *lists]))
        size = self.vocabulary.size
        # For each token, its `Counts`.
        self._held, self._counts = held, np.ones((size, 4), np.int32)
        self._counts[:, 0] = np.bincount(held.values[held.spread(self._is_document)], minlength=size)
        self._counts[:, 1] = np.bincount(held.values, minlength=size) - self._counts[:, 0]

    def _count_contexts(
        self, shards: Sequence[Shard], renumberings: list[Stored], prefilters: Sequence[Prefilter]
    ) -> None:
        size, users, contexts = self.vocabulary.size, [np.zeros(0, np.int32)], [np.zeros(0, np.intp)]
        is_unusual = {it: self.vocabulary.with_any(words) for it, words in self._unusual.items()}
        for shard, numbers, prefilter in zip(shards, renumberings, prefilters, strict=True):
            files = np.array([self.files[path] for path, _ in shard.files], np.int32)
            tokens = np.concatenate([numbers, [size]], dtype=np.intp)
            file, token, previous = shard.contexts(is_unusual[prefilter].take(numbers))
            users.append(files.take(file))
            contexts.append(tokens.take(token) << 32 | tokens.take(previous))
        # The file of each use of an unusual token, and its context: the token, and the one before it.
        self._context_files, self._contexts = np.concatenate(users), np.concatenate(contexts)
        self._counts[:, 2] = np.bincount(sorted_distinct(self._contexts) >> 32, minlength=size)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_sifted": {}, "_unusual": {}, "_judged_words": defaultdict(dict)}

    def remove(self, paths: Iterable[str]) -> None:
        is_kept, counts = np.ones(len(self._is_document), np.bool_), self._counts
        for file in map(self.files.pop, paths):
            counts[self._held.at(file), 0 if self._is_document[file] else 1] -= 1
            is_kept[file] = False
        counts[:, 3] = (counts[:, 0] | counts[:, 1]) > 0
        kept = is_kept.take(self._context_files)
        self._context_files, self._contexts = self._context_files[kept], self._contexts[kept]
        vars(self).pop("_distinct_contexts", None)
        counts[:, 2] = np.bincount(self._distinct_contexts >> 32, minlength=len(counts))
        self._sum_up()

    def size(self) -> int:
        return int(self._counts[:, 3].sum())

    def _sum_up(self) -> None:
        holders, words = self.vocabulary.holders, len(self.vocabulary.words)
        keys = holders.spread(np.arange(words) * len(WordRole)) + self.vocabulary.roles
        sums = np.empty((words * len(WordRole), 4), np.int32)
        for column, counts in enumerate(self._counts.T):
            sums[:, column] = np.bincount(keys, counts.take(holders.values), len(sums))
        # For each word and role, the `Counts` of its tokens together.
        self._sums = sums.reshape(words, len(WordRole), 4)
        self._holder_counts = self._sums[:, :, 3].sum(axis=1, dtype=np.int32)
        self._source_lengths = self.vocabulary.lengths * (self._counts[:, 1] > 0)

    def count_holders(self, word: str) -> int:
        number = self.vocabulary.words.get(word)
        return 0 if number is None else int(self._holder_counts.item(number))

    def counts_by_role(self, word: str) -> list[Counts]:
        number = self.vocabulary.words.get(word)
        return [] if number is None else self._sums[number].tolist()

    def _counted(self, numbers: Iterable[int]) -> list[tuple[str, Counts]]:
        token, counts = self.vocabulary.token, self._counts
        return [(token(it), counts[it].tolist()) for it in numbers]

    def holders_of_name(self, name: str) -> list[tuple[str, Counts]]:
        """And a few other tokens."""
        return self._counted(self.vocabulary.with_name(name))

    def hyphenated_holders(self, word: str) -> list[tuple[str, Counts]]:
        numbers = self.vocabulary.with_word(word)
        return self._counted(compress(numbers.data, ["-" in it for it in self.vocabulary.strings(numbers)]))

    def in_sources(self, word: str, length: int) -> list[str]:
        """The tokens of source files that have the word, but for most that are not about so long."""
        numbers = self.vocabulary.with_word(word)
        is_close = _about(min(length, UNKNOWN_LENGTH)).take(self._source_lengths.take(numbers))
        return [*map(self.vocabulary.token, numbers[is_close].tolist())]

    def has(self, token: str) -> bool:
        number = self.vocabulary.numbers.get(token)
        return number is not None and bool(self._counts.item(number, 3))

    @cached_property
    def _distinct_contexts(self) -> Any:
        return sorted_distinct(self._contexts)

    def tokens_before(self, token: str) -> set[str]:
        vocabulary, contexts = self.vocabulary, self._distinct_contexts
        if (number := vocabulary.numbers.get(token)) is None:
            return set()
        start, end = contexts.searchsorted([number << 32, number + 1 << 32])
        previous = (contexts[start:end] & 0xFFFFFFFF).tolist()
        return {vocabulary.token(it) if it < vocabulary.size else LINE_END for it in previous}

    def tokens_of(self, path: str) -> IndexedTokens:
        return _FileTokens(self.vocabulary, self._held.at(self.files[path]), self._sifted)

    def _in_files(self, paths: Iterable[str]) -> Any:
        """For each value of `_held`."""
        is_chosen = np.zeros(len(self._is_document), np.bool_)
        is_chosen[[self.files[path] for path in paths]] = True
        return self._held.spread(is_chosen)

    def unusual_words(self, paths: Iterable[str], prefilter: Prefilter) -> list[str]:
        is_held = np.zeros(self.vocabulary.size, np.bool_)
        is_held[self._held.values[self._in_files(paths)]] = True
        return [*filter(set(self._unusual[prefilter]).__contains__, self.vocabulary.words_of(is_held))]

    def is_judged(self, word: str, prefilter: Prefilter) -> bool:
        """Whether any token makes a suspect of an unusual word."""
        known = self._judged_words[prefilter]
        for number in self.vocabulary.with_word(word).data:
            if (words := known.get(number)) is None:
                words = prefilter.judged_words(self.vocabulary.token(number))
                # A hash, or a long token, is asked about for each of its many words.
                if not words or len(words) > MANY_WORDS:
                    known[number] = frozenset(words) if words else ()
            if word in words:
                return True
        return False

    def uses(self, words: Iterable[str], paths: Collection[str]) -> dict[str, dict[str, tuple[str, ...]]]:
        """For each of the files: its tokens that have any of the words, each with those words."""
        held: dict[int, tuple[str, ...]] = defaultdict(tuple)
        for word in words:
            for token in self.vocabulary.with_word(word).tolist():
                held[token] += (word,)
        is_sought = np.zeros(self.vocabulary.size, np.bool_)
        is_sought[[*held]] = True
        places = (is_sought.take(self._held.values) & self._in_files(paths)).nonzero()[0]
        found: dict[int, dict[str, tuple[str, ...]]] = {self.files[path]: {} for path in paths}
        files, tokens = self._held.keys_of(places).tolist(), self._held.values[places].tolist()
        for file, token in zip(files, tokens, strict=True):
            found[file][self.vocabulary.token(token)] = held[token]
        return dict(zip(paths, found.values(), strict=True))
