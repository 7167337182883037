"""Cuts a document into blocks on which the rules give the same findings as on the whole.

Rules that do not ask for the whole file look no farther than a word's line and its passage,
which ends after a few words, at a blank line, and at the end of its span.
"""

import re
from bisect import bisect_left
from typing import NamedTuple

from se_lint.lsp.reparse import span_at
from se_lint.spelling.surroundings import PASSAGE_REACH
from se_lint.text.document import Document
from se_lint.text.words import Gap, blank_between_words, gap_kind

BLOCK_CHARACTERS = 3000
CONTEXT_CHARACTERS = 300
_LAST_GAP = re.compile(r"\W*\Z")


class Cut(NamedTuple):
    at: int
    # Within a paragraph, the blocks on both sides must also see this stretch.
    context_start: int
    context_end: int

    def moved(self, shift: int) -> "Cut":
        return Cut(self.at + shift, self.context_start + shift, self.context_end + shift)


def cut_after(document: Document, at: int, hints: list[int]) -> Cut:
    """The end of the block that starts at `at`. Cutting at a hint, where possible, keeps old blocks valid."""
    following = bisect_left(hints, at + BLOCK_CHARACTERS // 2)
    is_near = following < len(hints) and hints[following] < at + 2 * BLOCK_CHARACTERS
    return _next_cut(document, hints[following] if is_near else at + BLOCK_CHARACTERS)


def _next_cut(document: Document, at: int) -> Cut:
    text = document.text
    while at := text.find("\n", at - 1) + 1:
        # The vocabulary pairs a word with the one before it, unless punctuation parts them.
        gap = _LAST_GAP.search(text, max(at - 8, 0), at)
        kind = gap_kind(gap[0]) if gap and span_at(document.spans, at) else Gap.BREAK
        if kind is Gap.BREAK:
            return Cut(at, at, at)
        if kind is Gap.PAUSE:
            start = text.rfind("\n", 0, max(at - CONTEXT_CHARACTERS, 0)) + 1
            end = text.find("\n", at + CONTEXT_CHARACTERS) + 1 or len(text)
            if _holds_a_passage(text[start:at]) and _holds_a_passage(text[at:end]):
                return Cut(at, start, end)
        at += 1
    return Cut(len(text), len(text), len(text))


def _holds_a_passage(text: str) -> bool:
    return len(blank_between_words(text).split()) >= 2 * PASSAGE_REACH
