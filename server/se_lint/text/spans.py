"""Stretches of a file that people wrote for people."""

from enum import StrEnum


class Kind(StrEnum):
    PROSE = "prose"
    COMMENT = "comment"
    DOC_COMMENT = "doc-comment"
    STRING = "string"
    NAME = "name"


# Rewriting a string or a name could change what a program does.
SAFE_TO_REWRITE = frozenset({Kind.PROSE, Kind.COMMENT, Kind.DOC_COMMENT})

# Start, end (code points of the original text) and kind. A plain tuple, as large trees have millions.
Span = tuple[int, int, Kind]
