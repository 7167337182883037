"""Counts which letter follows which two in sound words."""

from collections.abc import Iterable

import numpy as np

from se_lint.spelling.letters import LETTERS, STEPS, letter_triples


def letter_table(words: Iterable[str]) -> bytes:
    places = np.fromiter((place for word in words for place in letter_triples(word)), np.int32)
    counts = np.bincount(places, minlength=LETTERS**3).reshape(-1, LETTERS) + 0.2
    surprise = -np.log(counts / counts.sum(axis=1, keepdims=True))
    return bytes(np.minimum(255, np.round(surprise * STEPS)).astype(np.uint8).tobytes())
