"""Reads the tokens of a few files into arrays. Workers make these shards, and a `TokenTable` merges them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import compress, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.tokens import IndexedText, index_words
from se_lint.text.raw_tokens import STRETCH_CHARACTERS
from se_lint.text.token_arrays import (
    Flags,
    Groups,
    Hashes,
    Joined,
    NumberedTokens,
    Numbers,
    hashes_of,
    sorted_distinct,
)

# Half the room of `Numbers`, for what is kept or sent to another process.
Stored = NDArray[np.int32]
# Plain values, for the cache.
PackedShard = tuple[Any, ...]


class Lists(NamedTuple):
    """A list of distinct numbers for each key from 0 on."""

    starts: Numbers
    values: Stored

    @classmethod
    def of(cls, pairs: Numbers, keys: int) -> "Lists":
        """A pair is a key times 2**32, plus a value."""
        pairs = sorted_distinct(pairs)
        return cls(pairs.searchsorted(np.arange(keys + 1) << 32), pairs.astype(np.int32))

    @classmethod
    def joined(cls, lists: list[Stored]) -> "Lists":
        return cls(np.cumsum([0, *map(len, lists)]), np.concatenate([np.zeros(0, np.int32), *lists]))

    def at(self, key: int, keys: int = 1) -> Stored:
        return self.values[self.starts[key] : self.starts[key + keys]]

    def spread(self, by_key: Flags) -> Flags:
        """For each value, what its key has."""
        return by_key.repeat(np.diff(self.starts))


class WordUses(NamedTuple):
    """What `index_words` gives for each token of a vocabulary."""

    # Each word with its number, in that order.
    words: dict[str, int]
    # For each use: the word, the token, and whether it is for certain only a part of a longer name.
    word: Numbers
    token: Numbers
    is_part: Flags

    @classmethod
    def of(cls, vocabulary: Joined) -> "WordUses":
        data = np.frombuffer(vocabulary.data, np.uint8)
        lower, upper = data - ord("a") < 26, data - ord("A") < 26
        letter = lower | upper
        # Plural acronyms, contractions and other scripts are rare enough for the whole rule.
        plural = upper[:-2] & upper[1:-1] & (data[2:] == ord("s"))
        contraction = letter[:-2] & (data[1:-1] == ord("'")) & lower[2:]
        owner = np.arange(-1, len(vocabulary.starts), dtype=np.int32).repeat(
            np.diff(vocabulary.starts, prepend=0, append=len(data))
        )
        is_rare = np.zeros(len(vocabulary.starts), np.bool_)
        is_rare[owner[1:-1][plural | contraction | (data[1:-1] > 127)]] = True

        goes_on = letter[:-2] & letter[1:-1] & ~(upper[1:-1] & (lower[:-2] | lower[2:]))
        starts, ends = (letter[1:-1] & ~goes_on).nonzero()[0] + 1, (letter[:-2] & ~goes_on).nonzero()[0] + 1
        is_usual = ~is_rare.take(owner.take(starts))
        starts, ends = starts[is_usual], ends[is_usual]
        in_name = letter | (data - ord("0") < 10) | (data == ord("_"))
        parts = Joined(vocabulary.data.lower(), starts, ends)
        groups = Groups.of(hashes_of(*parts))
        words = dict(zip(parts.take(groups.firsts()).strings(), count()))

        rare = zip(is_rare.nonzero()[0].tolist(), vocabulary.take(is_rare).strings(), strict=True)
        others = [(words.setdefault(it, len(words)), at) for at, token in rare for it in index_words(token)]
        word, token = np.array(others, np.intp).reshape(-1, 2).T
        return cls(
            words,
            np.append(groups.numbers(), word),
            np.append(owner.take(starts), token),
            np.append(in_name.take(starts - 1) | in_name.take(ends), np.zeros(len(word), np.bool_)),
        )


class Shard(NamedTuple):
    """The tokens of a few files, or of a part of one, numbered within it."""

    # Each file's path, and whether it is a document.
    files: list[tuple[str, bool]]
    vocabulary: bytes
    hashes: Hashes
    # The tokens of each file.
    holdings: Lists
    # In rows: each file, an unusual token, and the token before that, or -1 at the start of a line.
    contexts: Stored
    unusual_words: list[str]

    def packed(self) -> PackedShard:
        arrays: tuple[NDArray[Any], ...] = (self.hashes, *self.holdings, self.contexts)
        return self.files, self.vocabulary, " ".join(self.unusual_words), *(it.tobytes() for it in arrays)

    @classmethod
    def unpacked(cls, packed: PackedShard) -> "Shard":
        files, vocabulary, unusual, hashes, starts, tokens, contexts = packed
        holdings = Lists(np.frombuffer(starts, np.intp), np.frombuffer(tokens, np.int32))
        rows = np.frombuffer(contexts, np.int32).reshape(3, -1)
        return cls(files, vocabulary, np.frombuffer(hashes, np.uint64), holdings, rows, unusual.split())


def _shard(pieces: list[tuple[str, bool, bytes]], is_unusual: Callable[[str], bool]) -> Shard:
    text = b"".join([piece for *_, piece in pieces])
    vocabulary, hashes, numbers, offsets = NumberedTokens.of(text)
    ends = np.cumsum([len(piece) for *_, piece in pieces])
    files = np.arange(len(pieces)).repeat(np.diff(offsets.searchsorted(ends), prepend=0))
    size = len(vocabulary.starts)
    holdings = sorted_distinct((files * size + numbers).astype(np.uint32))

    uses = WordUses.of(vocabulary)
    unusual = np.zeros(size, np.bool_)
    verdicts = [*map(is_unusual, uses.words)]
    unusual[uses.token[np.frombuffer(bytes(verdicts), np.bool_).take(uses.word)]] = True
    at = unusual.take(numbers).nonzero()[0]
    data = np.frombuffer(text, np.uint8)
    line_ends = ((data == ord("\n")) | (data == ord("\r"))).nonzero()[0]
    follows = (line_ends.searchsorted(offsets[at]) == line_ends.searchsorted(offsets[at - 1])) & (at > 0)
    contexts = [files[at], numbers[at], np.where(follows, numbers[at - 1], -1)]
    return Shard(
        [piece[:2] for piece in pieces],
        vocabulary.data,
        hashes,
        Lists(
            holdings.searchsorted(np.arange(len(pieces) + 1) * size),
            (holdings % max(size, 1)).astype(np.int32),
        ),
        np.array(contexts, np.int32),
        [*compress(uses.words, verdicts)],
    )


def shards_of(texts: Iterable[tuple[str, IndexedText]], is_unusual: Callable[[str], bool]) -> Iterator[Shard]:
    """`texts` has each file's path. A shard is small enough for the processor's cache."""
    pieces: list[tuple[str, bool, bytes]] = []
    size = 0
    for path, text in texts:
        for piece in text.pieces:
            pieces.append((path, text.is_document, piece))
            size += len(piece) + 50
            if size > 2 * STRETCH_CHARACTERS:
                yield _shard(pieces, is_unusual)
                pieces, size = [], 0
    if pieces:
        yield _shard(pieces, is_unusual)
