"""Finds the spans of a large text after a small edit, by extracting only a window around the edit."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

from se_lint.text.document import Document
from se_lint.text.extract import extract
from se_lint.text.spans import SAFE_TO_REWRITE, Span, clipped

# The window reaches three margins to each side. A wider one is tried if it started within a construct.
MARGINS = (500, 800, 1300, 2100, 3400, 5500)
_LINK_DEFINITION = re.compile(r"\n {0,3}\[[^\[\]\n]++\]: *+\S++")
_WORDS = re.compile(r"[\w ,.]*")
_AFTER_A_WORD = re.compile(r"(?:(?<=[a-z]{2})|(?<=[a-z] )|(?<=[a-z] [a-z]))(?=[a-z\s]|\Z)")
_START, _END = itemgetter(0), itemgetter(1)


class TextChange(NamedTuple):
    """Two texts agree before `start`, and from `old_end` and `new_end` on."""

    start: int
    old_end: int
    new_end: int

    @classmethod
    def between(cls, old: str, new: str) -> "TextChange":
        most = min(len(old), len(new))
        head = _agreed(most, lambda low, high: new.startswith(old[low:high], low))
        tail = _agreed(
            most - head, lambda low, high: new.endswith(old[-high : len(old) - low], 0, len(new) - low)
        )
        return cls(head, len(old) - tail, len(new) - tail)

    @property
    def shift(self) -> int:
        return self.new_end - self.old_end


def _agreed(most: int, agrees: Callable[[int, int], bool]) -> int:
    """How far two texts agree, by halving. Each stretch is compared once, and in C."""
    low = 0
    while low < most:
        middle = min(low + 8192, (low + most + 1) // 2)
        low, most = (middle, most) if agrees(low, middle) else (low, middle - 1)
    return low


def span_at(spans: list[Span], offset: int) -> Span | None:
    """The span that has characters on both sides of the offset."""
    following = bisect_right(spans, offset, key=_END)
    return spans[following] if following < len(spans) and spans[following][0] < offset else None


def spans_within(spans: list[Span], start: int, end: int) -> list[Span]:
    """The spans, cut down to a stretch of their text and counted from its start."""
    return _moved(clipped(spans, start, end), -start)


def _moved(spans: list[Span], shift: int) -> list[Span]:
    return [(start + shift, end + shift, kind) for start, end, kind in spans]


class Respanned(NamedTuple):
    spans: list[Span]
    # Outside this stretch of the new text, they are the old spans.
    left: int
    right: int


def spans_near(old: Document, text: str, change: TextChange, least_margin: int = 0) -> Respanned | None:
    """The edited text's spans around the edit, or None if the edit's effect is not seen to end close by.

    An edit can also act at a distance, by closing a construct that was opened far away, so the caller
    must confirm the result by a full extraction when there is time.
    """
    # Markdown reads [words] as a link if any line of the file defines it.
    definitions = "".join(_LINK_DEFINITION.findall(text)) if old.file_type in ("markdown", "mdx") else ""
    for margin in MARGINS[bisect_left(MARGINS, least_margin) :]:
        # Spans may change between `left` and `right`. For one margin beyond, they must not have.
        left, right = change.start - margin, change.new_end + margin
        start = _window_start(old, left - margin)
        end = text.find("\n", right + 2 * margin) + 1 or len(text)
        if 2 * (end - start) > len(text):
            break
        window = text[start:end] + (definitions and f"\n{definitions}")
        fresh = _moved(spans_within(extract(window, old.file_type), 0, end - start), start)
        if (left < 0 or _agree(old.spans, fresh, left - margin, left + 1, 0)) and (
            right > len(text) or _agree(old.spans, fresh, right - 1, right + margin, change.shift)
        ):
            return Respanned(fresh, left, right)
    return None


class Reparser:
    """Typing goes on in one place, so it remembers which window that place needs, or that none serves."""

    def __init__(self) -> None:
        self._place = 0
        self._margin: int | None = 0

    def __call__(self, old: Document, text: str, change: TextChange) -> Respanned | None:
        """The likely spans of the edited text, in the cheapest way that serves. None if none does."""
        if not change.start <= self._place <= change.old_end:
            self._margin = 0
        self._place = change.new_end
        span = span_at(old.spans, change.start - 1)
        in_sentence = span and span[2] in SAFE_TO_REWRITE and change.old_end <= span[1]
        is_plain = self._margin is None or (in_sentence and _AFTER_A_WORD.match(old.text, change.start))
        if is_plain and (found := _stretch(old, text, change)):
            return found
        near = spans_near(old, text, change, self._margin or 0)
        self._margin = change.start - near.left if near else None
        if near:
            return near._replace(spans=_spliced(old.spans, *near, change.shift))
        return _stretch(old, text, change)


def _stretch(old: Document, text: str, change: TextChange) -> Respanned | None:
    """Takes it that mere words leave the spans as they are."""
    start, old_end, new_end = change
    if not _WORDS.fullmatch(old.text[start:old_end] + text[start:new_end]):
        return None
    first = bisect_left(old.spans, start, key=_END)
    later = old.spans[first:]
    if not later or later[0][0] > old_end:
        return Respanned(old.spans[:first] + _moved(later, change.shift), start, new_end)
    low, high, kind = later[0]
    if low > start or high < old_end or high + change.shift == low:
        return None
    spans = [*old.spans[:first], (low, high + change.shift, kind), *_moved(later[1:], change.shift)]
    return Respanned(spans, start, new_end)


def _window_start(old: Document, latest: int) -> int:
    """The start of a line, if possible outside any span, as a comment is not known by its middle."""
    start = old.text.rfind("\n", 0, max(latest, 0)) + 1
    while (span := span_at(old.spans, start)) and latest - span[0] < MARGINS[-1]:
        start = old.text.rfind("\n", 0, span[0]) + 1
    return start


def _agree(old: list[Span], fresh: list[Span], start: int, end: int, shift: int) -> bool:
    found = spans_within(fresh, start, end)
    return bool(found) and found == spans_within(old, start - shift, end - shift)


def _spliced(old: list[Span], fresh: list[Span], left: int, right: int, shift: int) -> list[Span]:
    middle = fresh[bisect_right(fresh, left, key=_END) : bisect_left(fresh, right, key=_START)]
    # A span that reaches out of the window keeps its old far end.
    if crossing := span_at(old, left):
        middle[0] = (crossing[0], middle[0][1], middle[0][2])
    if crossing := span_at(old, right - shift):
        middle[-1] = (middle[-1][0], crossing[1] + shift, middle[-1][2])
    later = _moved(old[bisect_left(old, right - shift, key=_START) :], shift)
    return old[: bisect_right(old, left, key=_END)] + middle + later
