"""Counts pairs and triples of words, a part of the vocabulary at a time so that memory stays small."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from se_builder.speller.streams import PAUSE_TOKEN, Stream
from se_lint.thesaurus.lexicon import STEPS_PER_DOUBLING
from se_lint.thesaurus.ngrams import PAUSE, ngram_hash

BITS = 18
WORDS_PER_PART = 25_000_000
# What the file has room for, at three bytes each.
MOST_PAIRS, MOST_TRIPLES = 1_750_000, 1_300_000

Counted = tuple[NDArray[np.int64], NDArray[np.int64]]


def _renumber(path: Path, numbers: Mapping[str, int]) -> NDArray[np.int32]:
    stream = Stream.load(path)
    table = np.array([numbers.get(token.lower(), 0) for token in stream.tokens], np.int32)
    words: NDArray[np.int32] = table[stream.numbers]
    repeats_pause = np.zeros(len(words), bool)
    repeats_pause[1:] = (words[1:] == 1) & (words[:-1] == 1)
    return words[~repeats_pause]


def _keys(words: NDArray[np.int32], size: int) -> NDArray[np.int64]:
    columns = [words[at : max(0, len(words) - size + 1) + at] for at in range(size)]
    wanted = np.minimum.reduce(columns) > 0
    keys = np.zeros(int(wanted.sum()), np.int64)
    for column in columns:
        keys = keys << BITS | column[wanted]
    return keys


def _count(files: Sequence[Path], size: int, most: int) -> Counted:
    parts = 1 + sum(file.stat().st_size // 4 for file in files) // WORDS_PER_PART
    found = []
    with TemporaryDirectory(dir=files[0].parent) as folder:
        for file in files:
            keys = _keys(np.load(file), size)
            owners = (keys + (keys >> BITS)) % parts
            for part in range(parts):
                with Path(folder, str(part)).open("ab") as out:
                    keys[owners == part].tofile(out)
        for part in range(parts):
            keys, counts = np.unique(np.fromfile(Path(folder, str(part)), np.int64), return_counts=True)
            found.append((keys[counts > 1], counts[counts > 1]))
    keys, counts = map(np.concatenate, zip(*found, strict=True))
    if len(counts) <= most:
        return keys, counts
    kept = counts > np.partition(counts, -most)[-most]
    return keys[kept], counts[kept]


class NgramCounts:
    def __init__(self, streams: Sequence[Path], weights: Mapping[str, int]) -> None:
        """A stream that is named twice counts twice."""
        commonest = sorted(weights, key=lambda word: (-weights[word], word))[: (1 << BITS) - 2]
        self._words = ["", PAUSE, *commonest]
        numbers = {word: number for number, word in enumerate(self._words)} | {PAUSE_TOKEN: 1}
        files = [path.with_suffix(".renumbered.npy") for path in streams]
        for path, file in dict(zip(streams, files, strict=True)).items():
            np.save(file, _renumber(path, numbers))
        self._counted = {2: _count(files, 2, MOST_PAIRS), 3: _count(files, 3, MOST_TRIPLES)}
        for file in set(files):
            file.unlink()

    def items(self, size: int) -> Iterator[tuple[str, int]]:
        keys, counts = self._counted[size]
        words = np.array(self._words, object)
        columns = [words[keys >> (BITS * place) & (1 << BITS) - 1] for place in reversed(range(size))]
        return zip(map(" ".join, zip(*columns, strict=True)), counts.tolist(), strict=True)

    def sections(self) -> dict[str, bytes]:
        hashes = np.fromiter((ngram_hash(text) for size in (2, 3) for text, _ in self.items(size)), np.uint32)
        counts = np.concatenate([self._counted[size][1] for size in (2, 3)])
        # Where two hashes collide, the commoner n-gram comes first and is the one found.
        order = np.lexsort((-counts, hashes))
        hashes = hashes[order]
        steps = np.minimum(255, np.round(np.log2(counts[order] + 1) * STEPS_PER_DOUBLING))
        return {
            "speller.ngram-buckets": np.searchsorted(hashes >> 16, np.arange(65537)).astype("<u4").tobytes(),
            "speller.ngram-hashes": (hashes & 0xFFFF).astype("<u2").tobytes(),
            "speller.ngram-counts": steps.astype(np.uint8).tobytes(),
        }
