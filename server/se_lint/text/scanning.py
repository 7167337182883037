"""What every reader is made of: tables of patterns, and the cutting of markup out of text.

Readers see text that starts and ends with "\\n" and has no other kind of line end.

Three habits keep the patterns quick and right:
- Each starts with a literal character, so that the regex engine skips to candidates in a tight loop.
- One that looks for a closer gives up at its own opener, or else takes all that it has read. This keeps
  the time linear on unclosed constructs.
- Repeated groups are written `(?>...)*+`. Python before 3.11.5 mismatches `(?:...)*+`.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cached_property
from operator import itemgetter
from typing import Any, Generic, NamedTuple, TypeVar

from se_lint.text.spans import Injection, Kind, Region

Action = TypeVar("Action")
Placed = TypeVar("Placed", bound=tuple[Any, ...])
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


class Inset(NamedTuple):
    """A hole with text of another kind in it, which is the last group of its pattern."""

    kind: Kind
    hole: Hole = Hole.GAP


# Decides on a match: returns where the hole ends, or None if it is text after all. May add spans inside it.
Handler = Callable[[re.Match[str], list[Region]], int | None]
Markup = Scanner[Hole | Inset | Handler]
Rows = dict[str, Hole | Inset | Handler]

GAP, STYLE, PIECE = Hole
CODE = Inset(Kind.INLINE_CODE, PIECE)
SHORTEST_FRAGMENT = 4
START, _END = itemgetter(0), itemgetter(1)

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
        elif isinstance(action, Inset):
            low, high = last_group(match)
            if high - low > 2:
                inner.append((low, high, action.kind))
            if action.hole is PIECE:
                cut, position = word_start(text, cut, start), word_end(text, position, end)
                if position - match.end() >= SHORTEST_FRAGMENT:
                    inner.append((match.end(), position, Kind.FRAGMENT))
                if match.start() - cut >= SHORTEST_FRAGMENT:
                    inner.insert(0, (cut, match.start(), Kind.FRAGMENT))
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


def last_group(match: re.Match[str]) -> tuple[int, int]:
    """The span of the last group in the scanner's pattern that matched."""
    return match.span((match.lastindex or 1) - 1)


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
    # Where the text has the last line end itself, a whole file is copied once and not twice.
    lines = "\n" + text[start : end + 1] if text.startswith("\n", end) else f"\n{text[start:end]}\n"
    return moved_back(reader(lines), start, end)


def moved_back(spans: list[Region], start: int, end: int) -> list[Region]:
    """From a stretch that was read between two line ends, to the text that it came from."""
    shift = start - 1
    # In place, as a large table has millions.
    for index, (low, high, kind) in enumerate(spans):
        spans[index] = (low + shift, high + shift, kind)
    if spans:
        spans[0] = (max(spans[0][0], start), *spans[0][1:])
        spans[-1] = (spans[-1][0], min(spans[-1][1], end), spans[-1][2])
        if spans[0][0] >= spans[0][1] or spans[-1][0] >= spans[-1][1]:
            return [span for span in spans if span[0] < span[1]]
    return spans


def overlap(spans: Iterable[Region], allowed: list[Region]) -> list[Region]:
    """The parts of `spans` that lie within `allowed`, where prose takes the kind of what allows it.

    An injection is kept whole or not at all.
    """
    kept: list[Region] = []
    first, count, prose = 0, len(allowed), Kind.PROSE
    for span in spans:
        start, end, kind = span
        while first < count and allowed[first][1] <= start:
            first += 1
        index = first
        while index < count and allowed[index][0] < end:
            low, high, within = allowed[index]
            if (low <= start and end <= high and within is prose) or isinstance(kind, Injection):
                kept.append(span)
                break
            kept.append((max(start, low), min(end, high), within if kind is prose else kind))
            index += 1
    return kept


def overlapping(stretches: Iterable[Placed], low: int, high: int) -> list[Placed]:
    """Of tuples that lead with a start and an end, in any order."""
    return [it for it in stretches if it[0] < high and low < it[1]]


def merged(spans: list[Region], more: Iterable[Region]) -> list[Region]:
    """`spans`, with those of `more` that overlap none of them. Both are sorted, and so is the result."""
    added: list[Region] = []
    index, count = 0, len(spans)
    for span in more:
        index = bisect_right(spans, span[0], index, key=_END)
        if (index == count or span[1] <= spans[index][0]) and (not added or added[-1][1] <= span[0]):
            added.append(span)
    return sorted(spans + added, key=START) if added else spans


def filled(text: str, start: int, end: int, spans: Iterable[Region], kind: Kind) -> list[Region]:
    """`spans`, and as `kind` whatever else of text[start:end] has letters."""
    whole: list[Region] = []
    for span in spans:
        if has_letter(text, start, span[0]):
            whole.append((start, span[0], kind))
        whole.append(span)
        start = span[1]
    return [*whole, (start, end, kind)] if has_letter(text, start, end) else whole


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
