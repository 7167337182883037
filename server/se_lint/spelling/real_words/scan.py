"""Finds the suspect pairs of words in raw text, which a whole project passes through."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from se_lint.spelling.real_words.model import Repair, UsageModel
from se_lint.thesaurus.lexicon import PAUSE

PAUSE_MARKS = ".,:;!?)"
# What may stand between two words of a sentence: emphasis, quotes, brackets and comment leaders.
_GAP_MARKS = bytes(range(32)) + b'/*#"[]('
_PAUSES = PAUSE_MARKS.encode() + bytes(byte for byte in range(128, 256) if not chr(byte).isalnum())
_BLANKING = bytes.maketrans(_PAUSES + _GAP_MARKS, b"\1" * len(_PAUSES) + b" " * len(_GAP_MARKS))
# A word, and then a pause or the next token.
_PAIR = re.compile(r" ([A-Za-z][a-z']*+)(?=\x01+ | +([^ \x01]*))")
ARTICLES = ("a", "an")
# An article is in doubt if writers choose it less often than this.
LEAST_ARTICLE_SHARE = 0.2
PAIRS_REMEMBERED = 1 << 13


def blanked(text: str) -> str:
    """At the same length, but for a space at either end. Each pause mark becomes byte 1."""
    return f" {text} ".replace("’", "'").encode("latin-1", "replace").translate(_BLANKING).decode("latin-1")


def scan_tokens(text: str) -> list[str]:
    return blanked(text).replace("\1", f" {PAUSE} ").split()


class SuspectPair(NamedTuple):
    repairs: int
    start: int
    word: str
    # Where the next token starts.
    next_start: int


class PairScan:
    def __init__(self, model: UsageModel, remembered: int = PAIRS_REMEMBERED) -> None:
        self._model = model
        self._repairs = lru_cache(maxsize=min(remembered, PAIRS_REMEMBERED))(self._repairs_of)

    def _repairs_of(self, words: tuple[str, ...]) -> int:
        word, following = words[0].lower(), words[1]
        repairs = self._model.repairs(word, following)
        if word in ARTICLES and self._model.article_share(word, following) < LEAST_ARTICLE_SHARE:
            repairs |= Repair.FIRST
        return repairs

    def pairs(self, text: str, starts: Iterable[int] | None = None) -> Iterator[SuspectPair]:
        """Only from `starts`, if given. A blank line or a quote may yet prove to part the two words."""
        plain = blanked(text)
        tried = _PAIR.finditer(plain) if starts is None else map(_PAIR.match, repeat(plain), starts)
        for found in filter(None, tried):
            if repairs := self._repairs(found.groups(PAUSE)):
                yield SuspectPair(repairs, found.start(), found[1], found.start(2) - 1)
