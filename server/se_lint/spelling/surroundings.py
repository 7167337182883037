"""How a word stands in its text."""

from bisect import bisect_left
from enum import IntEnum
from typing import NamedTuple

from se_lint.text.document import Document
from se_lint.text.noise import Standing
from se_lint.text.words import BREAK_MARKS, Gap, gap_kind
from se_lint.thesaurus.ngrams import PAUSE

PASSAGE_REACH = 8


class Place(IntEnum):
    UNKNOWN = -1
    PROSE = 0
    # Part of a name where it is defined, or of a name that prose mentions.
    DEFINITION = 1
    MENTION = 2


class Shape(IntEnum):
    UNKNOWN = -1
    LOWER = 0
    CAPITALIZED = 1
    UPPER = 2
    MIXED = 3


def shape_of(written: str) -> Shape:
    if written.islower():
        return Shape.LOWER
    if written[1:].islower():
        return Shape.CAPITALIZED
    return Shape.UPPER if written.isupper() else Shape.MIXED if written else Shape.UNKNOWN


class Surroundings(NamedTuple):
    place: Place = Place.UNKNOWN
    shape: Shape = Shape.UNKNOWN
    standing: Standing = Standing.FREE
    # The neighbours as written: a word, PAUSE, or "" if there is none.
    before: str = ""
    after: str = ""
    # The other words close by in its paragraph, or the other parts of its name.
    passage: tuple[str, ...] = ()


ALONE = Surroundings()


def neighbour(document: Document, position: int, step: int) -> str:
    """The word next to this one, to the left for a step of -1."""
    gap = gap_kind(document.gap_before(position + (step > 0)))
    return document.words[position + step] if gap is Gap.SPACE else PAUSE if gap is Gap.PAUSE else ""


def passage(document: Document, position: int) -> tuple[str, ...]:
    """The words on both sides, up to a blank line or the end of the span."""
    words, starts = document.words, document.word_starts
    first, last = max(0, position - PASSAGE_REACH), min(len(words) - 1, position + PASSAGE_REACH)
    for mark in BREAK_MARKS.finditer(document.prose, starts[first], starts[last]):
        following = bisect_left(starts, mark.start(), first, last)
        if following > position:
            last = following - 1
            break
        first = following
    return (*words[first:position], *words[position + 1 : last + 1])
