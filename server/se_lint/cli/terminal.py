"""Messages, colour, progress, and input that is read as it arrives."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from io import BufferedIOBase
from typing import TextIO, cast

import webencodings

from se_lint.errors import SeLintError
from se_lint.storage import MAX_FILE_BYTES
from se_lint.text.lines import split_lines

PROGRESS_AFTER_SECONDS = 1.0
PROGRESS_EVERY_SECONDS = 0.1
STYLES = {"bold": "1", "dim": "2", "error": "1;31", "warning": "1;33", "information": "1;34", "good": "32"}


def printable(text: str) -> str:
    """The text at the same length, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else " " if c.isspace() else "\ufffd" for c in text)


def width(text: str) -> int:
    """The cells that the text takes in a terminal."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(
        0 if category(c) in ("Mn", "Me", "Cf") else 2 if east_asian_width(c) in "WF" else 1 for c in text
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Painter:
    def __init__(self, stream: TextIO, when: str) -> None:
        forced = bool(os.environ.get("FORCE_COLOR"))
        by_itself = not os.environ.get("NO_COLOR") and (forced or _is_terminal(stream))
        self._enabled = when == "always" or (when == "auto" and by_itself)

    def __call__(self, style: str, text: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self._enabled else text


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def say(message: str) -> None:
    """Writes one line to standard error, with paths relative to the current folder."""
    try:
        here = os.getcwd()
    except OSError:
        here = os.sep
    if here != os.path.dirname(here):
        message = f" {message}".replace(f" {here}{os.sep}", " ")[1:]
    print(printable(message), file=sys.stderr)


class ProgressLine:
    """Shown only on a terminal, and only once a run has taken a while."""

    def __init__(self, wanted: bool) -> None:
        is_visible = wanted and _is_terminal(sys.stderr)
        self._due = time.monotonic() + PROGRESS_AFTER_SECONDS if is_visible else float("inf")
        self._shown = False

    def __call__(self, label: str, share: float) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + PROGRESS_EVERY_SECONDS
            self._shown = True
            print(f"\r{label} files: {share:.0%}\x1b[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            self._shown = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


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
