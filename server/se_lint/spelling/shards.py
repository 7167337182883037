"""Reads the tokens of a few files into arrays. Workers make these shards, and a `TokenTable` merges them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_lint.spelling.tokens import IndexedText
from se_lint.text.raw_tokens import STRETCH_CHARACTERS
from se_lint.text.token_arrays import Flags, Hashes, NumberedTokens, Numbers, sorted_distinct

# Numbers in the smallest type that holds them, as they are kept and sent to other processes.
Compact = NDArray[np.unsignedinteger[Any]]
# Plain values, for the cache.
PackedShard = tuple[Any, ...]


class Shard(NamedTuple):
    """The tokens of a few files, or of a part of one, numbered within it."""

    # Each file's path, and whether it is a document.
    files: list[tuple[str, bool]]
    vocabulary: bytes
    hashes: Hashes
    # The distinct tokens of each file, and where each file's start among them.
    held: Compact
    held_starts: Numbers
    # The text: each token's number times two, plus one if it opens a line. And where each file starts.
    text: Compact
    text_starts: Numbers

    def packed(self) -> PackedShard:
        arrays: tuple[NDArray[Any], ...] = self[2:]
        return self.files, self.vocabulary, *((it.tobytes(), it.dtype.str) for it in arrays)

    @classmethod
    def unpacked(cls, packed: PackedShard) -> "Shard":
        return cls._make([*packed[:2], *(np.frombuffer(*it) for it in packed[2:])])

    def contexts(self, is_wanted: Flags) -> tuple[Numbers, Numbers, Numbers]:
        """For each use of a wanted token: its file, itself, and the token before it in its line, or -1."""
        at = is_wanted.repeat(2).take(self.text).nonzero()[0]
        uses, previous = self.text.take(at).astype(np.intp), self.text.take(at - 1).astype(np.intp)
        files = self.text_starts.searchsorted(at, side="right") - 1
        return files, uses >> 1, np.where(uses & 1, -1, previous >> 1)


def _shard(pieces: list[tuple[str, bool, bytes]]) -> Shard:
    """Each piece starts with the end of a line."""
    text = b"".join([piece for *_, piece in pieces])
    vocabulary, hashes, numbers, offsets = NumberedTokens.of(text)
    size, starts = len(hashes), offsets.searchsorted(np.cumsum([0, *(len(piece) for *_, piece in pieces)]))
    firsts = np.arange(len(starts), dtype=np.uint32) * np.uint32(size)
    held = sorted_distinct(firsts[:-1].repeat(np.diff(starts)) + numbers.astype(np.uint32))
    held_starts = held.searchsorted(firsts)
    held -= firsts[:-1].repeat(np.diff(held_starts))

    data, opens_line = np.frombuffer(text, np.uint8), np.zeros(len(numbers) + 1, np.bool_)
    opens_line[offsets.searchsorted(((data == ord("\n")) | (data == ord("\r"))).nonzero()[0])] = True
    compact = np.min_scalar_type(2 * size)
    return Shard(
        [piece[:2] for piece in pieces],
        vocabulary,
        hashes,
        held.astype(compact),
        held_starts,
        (numbers.astype(compact) << 1) + opens_line[:-1],
        starts,
    )


def shards_of(texts: Iterable[tuple[str, IndexedText]]) -> Iterator[Shard]:
    """`texts` has each file's path. A shard is small enough for the processor's cache."""
    pieces: list[tuple[str, bool, bytes]] = []
    size = 0
    for path, text in texts:
        for piece in text.pieces:
            pieces.append((path, text.is_document, piece))
            size += len(piece) + 50
            if size > 3 * STRETCH_CHARACTERS:
                yield _shard(pieces)
                pieces, size = [], 0
    if pieces:
        yield _shard(pieces)
