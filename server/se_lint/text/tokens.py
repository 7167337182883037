"""Cuts text into terms, for the thesaurus, and into words, for the speller.

Words take a few passes in C, never a Python loop over each.
"""

import re
import sys
from collections.abc import Iterator
from enum import Enum
from itertools import accumulate

from se_lint.text.raw_tokens import stretches

# Keeps c++, c#, .net, node.js, front-end, I/O and pandas.DataFrame.apply() whole.
TOKEN = re.compile(
    r"""
    (?<![\w/])[A-Za-z][/&][A-Za-z](?![\w/+\#-]|\.\w)
  | (?:(?<![\w.)\]])\.(?=[^\W\d]))?
    \w[\w\u0300-\u036f]*+
    (?>(?:[-.'’]|::|\+\+|\(\)\.)\w[\w\u0300-\u036f]*+)*+
    (?:\+\+ | \(\) | \#(?:(?!\w)|(?<=\b[CcFf]\#)) | \+(?<=[A-Za-z]{2}\+)(?!\w))?
    """,
    re.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)


_WORD_BYTES = bytes(byte if chr(byte).isalnum() or byte in b"_'" else ord(" ") for byte in range(256))
_INNER_APOSTROPHE = re.compile(rb"'(?<=[^ ']')(?=[^ '])")
_KEEP_MARKED_APOSTROPHES = bytes.maketrans(b"'\0", b" '")
_WORD_OR_SPACE = bytes(byte if byte == ord(" ") else ord("x") for byte in range(256))

PAUSE_MARKS = re.compile(r"""[.,;:!?()\[\]{}"“”|=<>—–]""")
BREAK_MARKS = re.compile(r"[\0`]|(?:\r\n?+|\n)[^\w\r\n]*+[\r\n]")


class Gap(Enum):
    """What lies between two words."""

    SPACE = 0
    PAUSE = 1
    # Code, the end of a span or a blank line: the words say nothing about each other.
    BREAK = 2


def gap_kind(gap: str) -> Gap:
    if gap == " ":
        return Gap.SPACE
    return Gap.BREAK if BREAK_MARKS.search(gap) else Gap.PAUSE if PAUSE_MARKS.search(gap) else Gap.SPACE


def blank_between_words(text: str) -> str:
    """The text at the same length, with a space for all but letters, digits, _ and inner apostrophes.

    Letters beyond Latin-1 become spaces too; `noise` rejects the fragments that they leave.
    """
    encoded = text.replace("’", "'").encode("latin-1", "replace").translate(_WORD_BYTES)
    if b"'" in encoded:
        encoded = _INNER_APOSTROPHE.sub(b"\0", encoded).translate(_KEEP_MARKED_APOSTROPHES)
    return encoded.decode("latin-1")


def is_whole_word(text: str, start: int, end: int, low: int = 0, high: int = sys.maxsize) -> bool:
    """Whether a word neither goes on to the left nor to the right, within text[low:high]."""
    low = max(low, start - 2)
    near = blank_between_words(text[low : min(high, end + 2)])
    return not (near[: start - low][-1:] + near[end - low :][:1]).strip()


def distinct_words(text: str) -> set[str]:
    """A stretch at a time, since a list of all the words would take many times the text's room."""
    words: set[str] = set()
    for start, end in stretches(text, 0, len(text)):
        words.update(blank_between_words(text[start:end]).split())
    return words


def word_starts(blanked: str) -> list[int]:
    """The offset of each word of `blanked.split()`."""
    # Each line then ends just before a word, but for the last.
    lines = f" {blanked}".encode("latin-1").translate(_WORD_OR_SPACE).replace(b" x", b"\nx").splitlines(True)
    return list(accumulate(map(len, lines), initial=-1))[1:-1]


def starts_of(sought: str, text: str, start: int = 0, end: int | None = None) -> Iterator[int]:
    while (start := text.find(sought, start, end)) >= 0:
        yield start
        start += len(sought)
