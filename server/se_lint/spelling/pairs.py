"""Finds the pairs of neighbouring words that may hold a slip."""

from collections.abc import Iterator
from itertools import compress, count, pairwise
from typing import NamedTuple

from se_lint.spelling.confusions import Change, SuspectPairs
from se_lint.spelling.surroundings import Shape, passage, shape_of
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing


class PairSuspect(NamedTuple):
    # Of the word that may be wrong, or of the first of two that may be one.
    position: int
    change: Change
    meant: str


def pair_suspects(document: Document, suspect_pairs: SuspectPairs) -> Iterator[PairSuspect]:
    lower = document.blanked.lower().split()
    hits = map(suspect_pairs.for_lookups(len(lower)).__contains__, map(" ".join, pairwise(lower)))
    for first in compress(count(), hits):
        if document.continues(first + 1):
            for change, meant in suspect_pairs.readings(f"{lower[first]} {lower[first + 1]}"):
                yield PairSuspect(first + (change is Change.SECOND), change, meant)


def is_ordinary(document: Document, position: int) -> bool:
    """Whether the word and its neighbours are running English, the only text that word counts describe."""
    words, starts = document.words, document.word_starts
    shape = shape_of(words[position])
    if shape is not Shape.LOWER and (shape is not Shape.CAPITALIZED or document.continues(position)):
        return False
    near = [position - 1] * document.continues(position) + [position + 1] * document.continues(position + 1)
    return all(
        standing(document.prose, starts[at], starts[at] + len(words[at])) in allowed
        for at, allowed in [
            (position, {Standing.FREE}),
            *((at, {Standing.FREE, Standing.HYPHENATED}) for at in near),
        ]
    ) and not is_foreign_passage(passage(document, position), document.is_foreign)
