"""Stretches of a file that people wrote for people."""

from bisect import bisect_left, bisect_right
from enum import Enum, StrEnum
from operator import itemgetter
from typing import NamedTuple


class Kind(StrEnum):
    PROSE = "prose"
    COMMENT = "comment"
    DOC_COMMENT = "doc-comment"
    STRING = "string"
    NAME = "name"
    # The secondary kinds: typos stand there too, but among much that is not English.
    INLINE_CODE = "inline-code"
    # A block of code or output in a document or a comment, less its comments.
    EXAMPLE = "example"
    # A comment in an example of no known language, or in commented-out code.
    EXAMPLE_COMMENT = "example-comment"
    COMMENTED_CODE = "commented-code"
    # The name that an entry of a doc comment describes.
    PARAMETER = "parameter"
    # The target of a link within the project.
    LINK = "link"
    # A string of one word, or the text in a diagram.
    LABEL = "label"
    # Letters that touch inline code.
    FRAGMENT = "fragment"
    # No span has this kind: it is all that lies between them, such as the uses of names.
    CODE = "code"
    # Nor this one: the name of the file, or of a folder that holds it.
    PATH = "path"


# Rewriting a string or a name could change what a program does.
SAFE_TO_REWRITE = frozenset({Kind.PROSE, Kind.COMMENT, Kind.DOC_COMMENT})
RUNNING_TEXT = SAFE_TO_REWRITE | {Kind.STRING}
# Each with the kind whose setting turns it on and off.
SECONDARY_KINDS = {
    Kind.INLINE_CODE: Kind.PROSE,
    Kind.EXAMPLE: Kind.PROSE,
    Kind.EXAMPLE_COMMENT: Kind.COMMENT,
    Kind.COMMENTED_CODE: Kind.COMMENT,
    Kind.PARAMETER: Kind.DOC_COMMENT,
    Kind.LINK: Kind.PROSE,
    Kind.LABEL: Kind.STRING,
    Kind.FRAGMENT: Kind.PROSE,
    Kind.CODE: Kind.NAME,
    Kind.PATH: Kind.NAME,
}

# Start, end (code points of the original text) and kind. A plain tuple, as large trees have millions.
Span = tuple[int, int, Kind]


def span_holding(spans: list[Span], offset: int) -> Span | None:
    """Of sorted spans, the one that has the character at the offset."""
    following = bisect_right(spans, offset, key=itemgetter(1))
    return spans[following] if following < len(spans) and spans[following][0] <= offset else None


def clipped(spans: list[Span], start: int, end: int) -> list[Span]:
    """What lies within a stretch, of sorted spans."""
    inside = spans[bisect_right(spans, start, key=itemgetter(1)) : bisect_left(spans, end, key=itemgetter(0))]
    return [(max(low, start), min(high, end), kind) for low, high, kind in inside]


class Embedding(Enum):
    """What text in another language is to the file that holds it."""

    SOURCE = "a part like any other, as a script is of a page"
    EXAMPLE = "shown to the reader"
    SETTINGS = "values under keys that a tool has named, as front matter is"
    DOCUMENTATION = "a doc comment, as POD is in Perl"
    OUTPUT = "printed by the program around it, and perhaps cut off in the middle of a tag"


class Injection(NamedTuple):
    """Marks text in another language. `extract` reads it, so that no reader needs to know another."""

    # A file type, or the label of a code block.
    language: str
    embedding: Embedding = Embedding.SOURCE


# What a reader finds.
Region = tuple[int, int, Kind | Injection]
