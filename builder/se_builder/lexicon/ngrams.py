"""Counts pairs and triples of words."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from se_builder.corpus.counting import Frequent, count_runs
from se_builder.corpus.grams import BREAK, END, MARKERS, Array
from se_builder.lexicon.words import PAUSE_TOKEN, WordStream
from se_builder.runtime.build import Build
from se_lint.thesaurus.lexicon import PAUSE, STEPS_PER_DOUBLING, ngram_hash

MOST_WORDS = 262_142
PAUSE_ID = END + 1
# What the file has room for, at three bytes each.
MOST_PAIRS, MOST_TRIPLES = 1_750_000, 1_300_000


def _renumber(path: Path, numbers: Mapping[str, int]) -> NDArray[np.int32]:
    stream = WordStream.load(path)
    table = np.array([numbers.get(token.lower(), BREAK) for token in stream.tokens], np.int32)
    words: NDArray[np.int32] = table[stream.numbers]
    repeats_pause = np.zeros(len(words), bool)
    repeats_pause[1:] = (words[1:] == PAUSE_ID) & (words[:-1] == PAUSE_ID)
    return words[~repeats_pause]


def _commonest(rows: Array, most: int) -> Array:
    return rows if len(rows) <= most else rows[rows[:, 1] > np.partition(rows[:, 1], -most)[-most]]


class NgramCounts:
    def __init__(self, build: Build, streams: Sequence[Path], weights: Mapping[str, int]) -> None:
        """A stream that is named twice counts twice."""
        commonest = sorted(weights, key=lambda word: (-weights[word], word))[:MOST_WORDS]
        self._words = [*MARKERS, PAUSE, *commonest]
        numbers = {word: number for number, word in enumerate(self._words)} | {PAUSE_TOKEN: PAUSE_ID}
        with TemporaryDirectory(prefix=".", dir=build.work) as folder:
            files = {path: Path(folder, f"stream-{number}.npy") for number, path in enumerate(streams)}
            for path, file in files.items():
                np.save(file, _renumber(path, numbers))
            renumbered = [files[path] for path in streams]
            rows = count_runs(build, renumbered, Path(folder), 3, len(self._words), Frequent(uses=2))
        pairs, triples = np.split(rows, [np.searchsorted(rows[:, 0], len(self._words) << 32)])
        self._pair_keys = pairs[:, 0].copy()
        self._counted = {2: _commonest(pairs, MOST_PAIRS), 3: _commonest(triples, MOST_TRIPLES)}

    def items(self, size: int) -> Iterator[tuple[str, int]]:
        keys, counts, _ = self._counted[size].T
        last = [keys & 0xFFFFFFFF] if size == 3 else []
        pairs = self._pair_keys[(keys >> 32) - len(self._words)] if last else keys
        words = np.array(self._words, object)
        columns = [words[ids] for ids in (pairs >> 32, pairs & 0xFFFFFFFF, *last)]
        return zip(map(" ".join, zip(*columns, strict=True)), counts.tolist(), strict=True)

    def sections(self) -> dict[str, bytes]:
        hashes = np.fromiter((ngram_hash(text) for size in (2, 3) for text, _ in self.items(size)), np.uint32)
        counts = np.concatenate([self._counted[size][:, 1] for size in (2, 3)])
        # Where two hashes collide, the commoner n-gram comes first and is the one found.
        order = np.lexsort((-counts, hashes))
        hashes = hashes[order]
        steps = np.minimum(255, np.round(np.log2(counts[order] + 1) * STEPS_PER_DOUBLING))
        return {
            "speller.ngram-buckets": np.searchsorted(hashes >> 16, np.arange(65537)).astype("<u4").tobytes(),
            "speller.ngram-hashes": (hashes & 0xFFFF).astype("<u2").tobytes(),
            "speller.ngram-counts": steps.astype(np.uint8).tobytes(),
        }
