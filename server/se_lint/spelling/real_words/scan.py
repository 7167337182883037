"""Finds the suspect pairs of words in raw text, which a whole project passes through."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from se_lint.spelling.real_words.model import Repair, UsageModel
from se_lint.thesaurus.lexicon import PAUSE

PAUSE_MARKS = ".,:;!?)"
# What may stand between two words of a sentence: emphasis, quotes, brackets and comment leaders.
_GAP_MARKS = bytes(range(32)) + b'/*#"[]('
_BLANKING = bytes.maketrans(
    PAUSE_MARKS.encode() + _GAP_MARKS, b"\1" * len(PAUSE_MARKS) + b" " * len(_GAP_MARKS)
)
# A word, and then a pause or the next token.
_PAIR = re.compile(r" ([A-Za-z][a-z']*+)(?=\x01+ | +([^ \x01]*))")
ARTICLES = ("a", "an")
# An article is in doubt if writers choose it less often than this.
LEAST_ARTICLE_SHARE = 0.2
# By now, trying every pair has cost about as much as loading NumPy does.
CHARACTERS_WORTH_A_SIEVE = 600_000
PAIRS_REMEMBERED = 1 << 14


def _blanked(text: str) -> bytes:
    """At the same length, but for a space at either end. Each pause mark becomes byte 1."""
    return f" {text} ".replace("’", "'").encode("ascii", "replace").translate(_BLANKING)


def scan_tokens(text: str) -> list[str]:
    return _blanked(text).decode().replace("\1", f" {PAUSE} ").split()


class SuspectPair(NamedTuple):
    repairs: int
    start: int
    word: str
    # Where the next token starts.
    next_start: int


class PairScan:
    def __init__(self, model: UsageModel, remembered: int = PAIRS_REMEMBERED) -> None:
        """Whoever remembers little wants a small process, as the server does, and so gets no NumPy."""
        self._model = model
        self._may_sieve = remembered >= PAIRS_REMEMBERED
        self._scanned = 0
        self._sieve: Callable[[bytes], list[int]] | None = None
        self._repairs = lru_cache(maxsize=min(remembered, PAIRS_REMEMBERED))(self._repairs_of)

    def _candidates(self, text: str) -> Iterable[re.Match[str]]:
        blanked = _blanked(text)
        self._scanned += len(text) * (10 if "numpy" in sys.modules else 1)
        if not self._sieve and self._may_sieve and self._scanned > CHARACTERS_WORTH_A_SIEVE:
            from se_lint.spelling.real_words.sieve import PairSieve

            self._sieve = PairSieve(self._model, ARTICLES).spaces_before_pairs
        if not self._sieve:
            return _PAIR.finditer(blanked.decode())
        return filter(None, map(_PAIR.match, repeat(blanked.decode()), self._sieve(blanked)))

    def _repairs_of(self, words: tuple[str, ...]) -> int:
        word, following = words[0].lower(), words[1]
        repairs = self._model.repairs(word, following)
        if word in ARTICLES and self._model.article_share(word, following) < LEAST_ARTICLE_SHARE:
            repairs |= Repair.FIRST
        return repairs

    def pairs(self, text: str) -> Iterator[SuspectPair]:
        """The two words may yet prove to be apart, with a blank line or a quote between them."""
        for found in self._candidates(text):
            if repairs := self._repairs(found.groups(PAUSE)):
                yield SuspectPair(repairs, found.start(), found[1], found.start(2) - 1)
