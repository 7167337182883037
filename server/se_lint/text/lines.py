"""Converts between offsets and lines."""

import re
import sys
from bisect import bisect_right
from itertools import accumulate, count
from operator import add

from se_lint.text.raw_tokens import STRETCH_CHARACTERS


def split_lines(text: str) -> list[str]:
    """Lines with their ends. As in editors, and unlike str.splitlines, only LF, CRLF and CR end one."""
    return re.findall(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+", text)


class LineIndex:
    """Lines and columns count from 0, and columns are in code points."""

    def __init__(self, text: str, end: int = sys.maxsize) -> None:
        """The lines that start after `end` count as one with the line before them."""
        self.text = text
        if "\r" in text:
            text = text.replace("\r\n", " \n").replace("\r", "\n")
        # The lengths of the lines above, plus one for each of their ends.
        self.starts = [0]
        # A stretch at a time, as a list of all the lines would take more room than the text.
        for start in range(0, min(len(text), end), STRETCH_CHARACTERS):
            lengths = map(len, text[start : min(start + STRETCH_CHARACTERS, end)].split("\n")[:-1])
            self.starts += map(add, accumulate(lengths), count(start + 1))

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def span(self, line: int) -> tuple[int, int]:
        """The offsets at which the line starts and ends, its line end left out."""
        if line + 1 >= len(self.starts):
            end = len(self.text)
            return self.starts[line] if line < len(self.starts) else end, end
        start, following = self.starts[line : line + 2]
        return start, following - (2 if self.text.endswith("\r\n", start, following) else 1)

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        start, end = self.span(line)
        return min(start + column, end)
