"""Cuts prose into words with a few passes in C, never a Python loop over each word."""

import re
from enum import Enum
from itertools import accumulate, compress, count
from operator import add

_WORD_BYTES = bytes(byte if chr(byte).isalnum() or byte in b"_'" else ord(" ") for byte in range(256))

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
        padded = b" %b " % encoded.replace(b"''", b"  ")
        encoded = padded.replace(b" '", b"  ").replace(b"' ", b"  ")[1:-1]
    return encoded.decode("latin-1")


def word_starts(blanked: str) -> list[int]:
    """The offset of each word of `blanked.split()`."""
    lengths = list(map(len, blanked.split(" ")))
    return list(compress(map(add, accumulate(lengths, initial=0), count()), lengths))
