"""Reads a stream line by line, as its bytes arrive."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from io import BufferedIOBase
from typing import cast

import webencodings

from se_lint.errors import SeLintError
from se_lint.project.files import MAX_FILE_BYTES
from se_lint.rules.lines import split_lines


def standard_input() -> BufferedIOBase:
    if sys.stdin is None:
        raise SeLintError("standard input is closed")
    return cast(BufferedIOBase, sys.stdin.buffer)


def read_lines(stream: BufferedIOBase, name: str) -> Iterator[str]:
    """Lines of UTF-8 or UTF-16 with their ends, and without a BOM."""
    blocks = iter(partial(stream.read1, 1 << 16), b"")
    rest: list[str] = []
    length = 0
    try:
        for text in webencodings.iter_decode(blocks, webencodings.UTF8, "surrogateescape")[0]:
            *whole, last = text.split("\n")
            for line in whole:
                yield "".join([*rest, line, "\n"])
                rest, length = [], 0
            rest.append(last)
            length += len(last)
            if length > MAX_FILE_BYTES:
                raise SeLintError(f"{name}: a line is longer than the limit of {MAX_FILE_BYTES >> 20} MB")
    except UnicodeError:
        raise SeLintError(f"{name}: it starts as UTF-16 but is not valid UTF-16") from None
    if length:
        yield "".join(rest)


def queries(arguments: Sequence[str]) -> Iterator[str]:
    """The arguments or, with none, the lines of standard input."""
    if arguments:
        return iter(arguments)
    lines = read_lines(standard_input(), "standard input")
    return (query.strip() for line in lines for query in split_lines(line))
