"""How often a phrase and a word stand near each other. Writers spell a name out, then abbreviate it."""

from collections.abc import Sequence

import numpy as np

from se_builder.grams import END, Array, Grams

WINDOW = 50


def meetings(grams: Grams, pairs: Sequence[tuple[int, int]]) -> Array:
    """For each distinct phrase and a word, by gram id: the documents that have the word near the phrase."""
    phrases, words = np.array(pairs, np.int32).reshape(-1, 2).T
    pair_of = np.full(len(grams), -1, np.int32)
    pair_of[phrases] = np.arange(len(phrases))
    counts = np.zeros(len(phrases), np.int64)
    for path in grams.streams:
        stream = np.load(path)
        document = np.cumsum(stream == END, dtype=np.int32)
        for found in grams.locate(stream):
            starts = np.flatnonzero(pair_of[found] >= 0)
            pair = pair_of[found[starts]]
            around = np.clip(starts[:, None] + np.arange(-WINDOW, WINDOW), 0, len(stream) - 1)
            use, offset = np.nonzero(stream[around] == words[pair, None])
            use = use[document[around[use, offset]] == document[starts[use]]]
            met = np.unique(np.column_stack([pair[use], document[starts[use]]]), axis=0)
            np.add.at(counts, met[:, 0], 1)
    return counts
