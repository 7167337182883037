"""What every reader is made of: tables of patterns, and the cutting of markup out of text.

Readers see text that starts and ends with "\\n" and has no other kind of line end.

Three habits keep the patterns quick and right:
- Each starts with a literal character, so that the regex engine skips to candidates in a tight loop.
- One that looks for a closer gives up at its own opener, or else takes all that it has read. This keeps
  the time linear on unclosed constructs.
- Repeated groups are written `(?>...)*+`. Python before 3.11.5 mismatches `(?:...)*+`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cached_property
from typing import Generic, TypeVar

from se_lint.text.spans import Injection, Kind, Region

Action = TypeVar("Action")
Reader = Callable[[str], list[Region]]


class Pattern:
    """A regex that is compiled on first use, since a small run needs few of them."""

    def __init__(self, source: str) -> None:
        self.source = source

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.source)


class Scanner(Pattern, Generic[Action]):
    """Many patterns as one regex. `actions[match.lastgroup]` belongs to the one that matched.

    The patterns in `lines` are tried after a line's indent, and their match starts at the "\\n" before it.
    `only` is a look-ahead that spares most lines all of them.
    """

    def __init__(
        self, anywhere: Mapping[str, Action], lines: Mapping[str, Action] | None = None, only: str = ""
    ) -> None:
        rules = [*(lines or {}).items(), *anywhere.items()]
        self.actions: dict[str | None, Action] = {f"_{n}": action for n, (_, action) in enumerate(rules)}
        branches = [f"{pattern}(?P<_{n}>)" for n, (pattern, _) in enumerate(rules)]
        if lines:
            branches[: len(lines)] = [rf"\n[ \t]*+{only}(?:{'|'.join(branches[: len(lines)])})"]
        super().__init__("|".join(branches))


class Hole(Enum):
    """What a piece of markup does to the letters that touch it."""

    GAP = "parts words, as <br> does"
    STYLE = "shows nothing, as <b> does, so the letters on its two sides are one word"
    PIECE = "shows something, as &eacute; does, so the letters next to it are no whole word"


# Decides on a match: returns where the hole ends, or None if it is text after all. May add spans inside it.
Handler = Callable[[re.Match[str], list[Region]], int | None]
Markup = Scanner[Hole | Handler]
Rows = dict[str, Hole | Handler]

GAP, STYLE, PIECE = Hole

has_letter = re.compile(r"[^\W\d_]").search
# With the rest of a path or a dotted name, which would no longer look like one.
_word_end = re.compile(r"[\w'’]*+(?>[/.=]\w[\w-]*+)*+").match


def carve(markup: Markup, text: str, kind: Kind, start: int = 0, end: int | None = None) -> list[Region]:
    """The spans that remain of text[start:end] when the markup is cut out."""
    if end is None:
        end = len(text)
    spans: list[Region] = []
    inner: list[Region] = []
    search, actions = markup.regex.search, markup.actions
    position = start
    while match := search(text, position, end):
        action = actions[match.lastgroup]
        cut, position = match.span()
        if action is PIECE or (action is STYLE and splits_word(text, cut, position)):
            cut, position = word_start(text, cut, start), word_end(text, position, end)
        elif callable(action):
            resume = action(match, inner)
            if resume is None:
                continue
            position = min(resume, end)
        if cut > start and has_letter(text, start, cut):
            spans.append((start, cut, kind))
        if inner:
            spans += inner
            inner.clear()
        start = position
    if has_letter(text, start, end):
        spans.append((start, end, kind))
    return spans


def matching(source: str) -> Handler:
    """A handler for a hole whose pattern is too long to compile before a text needs it."""
    pattern = Pattern(source)

    def handler(match: re.Match[str], spans: list[Region]) -> int | None:
        found = pattern.regex.match(match.string, match.start())
        return found.end() if found else None

    return handler


def match_end(pattern: Pattern, text: str, position: int) -> int:
    """Where the pattern's match at `position` ends; `position` itself if there is none."""
    match = pattern.regex.match(text, position)
    return match.end() if match else position


def splits_word(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start].isalnum() and text[end : end + 1].isalnum()


def word_start(text: str, position: int, limit: int) -> int:
    while position > limit and (text[position - 1].isalnum() or text[position - 1] == "_"):
        position -= 1
    return position


def word_end(text: str, position: int, limit: int) -> int:
    match = _word_end(text, position, limit)
    return match.end() if match else position


def embedded(reader: Reader, text: str, start: int, end: int) -> list[Region]:
    """The spans of text[start:end], read as a file of its own."""
    shift = start - 1
    spans = [(low + shift, high + shift, kind) for low, high, kind in reader(f"\n{text[start:end]}\n")]
    if spans:
        spans[0] = (max(spans[0][0], start), *spans[0][1:])
        spans[-1] = (spans[-1][0], min(spans[-1][1], end), spans[-1][2])
    return spans


def overlap(spans: Iterable[Region], allowed: Iterable[Region]) -> list[Region]:
    """The parts of `spans` that lie within `allowed`. An injection is kept whole or not at all."""
    kept: list[Region] = []
    limits = iter(allowed)
    low = high = 0
    for start, end, kind in spans:
        if isinstance(kind, Injection):
            while start >= high and (limit := next(limits, None)):
                low, high, _ = limit
            if low < end and start < high:
                kept.append((start, end, kind))
            continue
        while end > high:
            if start < high:
                kept.append((max(start, low), high, kind))
            limit = next(limits, None)
            if limit is None:
                return kept
            low, high, _ = limit
        if end > low:
            kept.append((start if start > low else low, end, kind))
    return kept


def previous_character(text: str, position: int) -> str:
    """The last character before `position` that is not white space."""
    while position > 0:
        if found := text[max(position - 40, 0) : position].rstrip():
            return found[-1]
        position -= 40
    return ""


def line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


_line_start = re.compile(r"\n([ \t]*+)[^\n]").finditer
_indent = re.compile(r"[ \t]*").match


def indent_at(text: str, position: int) -> int:
    """The indent of the line that starts at `position`."""
    match = _indent(text, position)
    return len(match[0].expandtabs()) if match else 0


def block_end(text: str, position: int, indent: int) -> int:
    """The "\\n" before the next line that is neither blank nor indented by more than `indent`."""
    for line in _line_start(text, position):
        if len(line[1].expandtabs()) <= indent:
            return line.start()
    return len(text)


def either(words: str) -> str:
    """A pattern for any of the space-separated words."""
    return f"(?:{'|'.join(words.split())})"


def keyword(word: str) -> str:
    """A pattern for a whole word that still starts with a literal."""
    return rf"{word}(?<![\w.$@%]{word})\b"
