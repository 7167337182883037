"""The model of wrong real words, read from its file: what is typed for what, and where each word fits."""

import json
import os
import re
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from operator import mul
from typing import Literal

import marisa_trie

from se_lint.english import inflections
from se_lint.spelling.real_words.windows import SIDE, Window, token_classes
from se_lint.spelling.trees import MODEL_FOLDER
from se_lint.thesaurus.file import Container

MODEL_PATH = os.path.join(MODEL_FOLDER, "real-words.model")

HIDDEN = 64
OFFSETS = (*range(-SIDE, 0), *range(1, SIDE + 1))
# Logarithms are stored as whole numbers, in steps of this size.
LOG_STEP = 1 / 256
# The second of a pair, if the first word is suspect whatever follows.
ANY_WORD = "<any>"


class Change(IntEnum):
    """What a correction does to the typed word."""

    OTHER = 0
    APOSTROPHE = 1
    ADD_S = 2
    DROP_S = 3
    ADD_ED = 4
    DROP_ED = 5
    SWAP_S_ED = 6
    ING = 7
    LY = 8


def change_of(typed: str, meant: str) -> Change:
    if typed.replace("'", "") == meant.replace("'", ""):
        return Change.APOSTROPHE
    short, long = sorted((typed, meant), key=len)
    if long == short + "ly":
        return Change.LY
    if long.endswith("ing") and not short.endswith("ing") and long[:3] == short[:3]:
        return Change.ING
    if long in inflections(short):
        if long[-1] == "s":
            return Change.ADD_S if long == meant else Change.DROP_S
        return Change.ADD_ED if long == meant else Change.DROP_ED
    is_swap = {typed[-1], meant[-1]} == {"s", "d"} and long[:-2] in (short[:-2], short[:-1])
    return Change.SWAP_S_ED if is_swap else Change.OTHER


class Repair(IntEnum):
    """What may be wrong with a pair of words. Each is a bit."""

    FIRST = 1
    SECOND = 2
    JOIN = 4
    DOUBLED = 8


_FIRST_PART = re.compile(r"[`_]*([A-Z]+(?![a-z])|[A-Z]+(?=s\b)|[A-Za-z][a-z]*|\d+)")


def sound_key(token: str) -> str:
    """What decides a token's article: its first part, marked if it has to be spelled out, and ended by $."""
    if not (found := _FIRST_PART.match(token)):
        return ""
    part = found[1]
    if part.isupper() or part.isdigit():
        return f"{part}$"
    return f"{'~' * set('aeiouy').isdisjoint(part.lower())}{part.lower()}$"


def word_sections(words: Sequence[str]) -> dict[str, bytes]:
    """A trie opens at once, where a dictionary of them all would take a twentieth of a small run."""
    keys = marisa_trie.Trie(sorted(words))
    order = array("H", map(keys.key_id, words))
    numbers = array("H", sorted(range(len(words)), key=order.__getitem__))
    return {"words.keys": keys.tobytes(), "words.numbers": numbers.tobytes(), "words.order": order.tobytes()}


def _sparse_table(file: Container, name: str, value_type: Literal["B", "h"]) -> tuple[Sequence[int], ...]:
    """Where each word's row starts, and then for each entry, its other word and its value."""
    starts, words, values = (file.section(f"{name}.{part}") for part in ("starts", "words", "values"))
    return starts.cast("I"), words.cast("H"), values.cast(value_type)


class UsageModel:
    def __init__(self, file: Container) -> None:
        self.file = file
        self._keys = file.trie("words.keys")
        self._numbers, self._key_numbers = (
            file.section(f"words.{it}").cast("H") for it in ("numbers", "order")
        )
        self.right_forms: dict[str, str] = json.loads(bytes(file.section("right-forms")))
        self._sounds, self._shares = file.trie("articles.keys"), file.section("articles.shares")
        self._inputs = [file.section(f"network.inputs{offset:+}").cast("b") for offset in OFFSETS]
        self._outputs = file.section("network.outputs").cast("b")
        self._biases = file.section("network.biases").cast("h")
        self.pairs, self._confusions = (
            _sparse_table(file, "pairs", "B"),
            _sparse_table(file, "confusions", "h"),
        )
        self.meant_by = cache(self._meant_by)

    def _number(self, word: str, default: int = 0) -> int:
        key = self._keys.get(word) if word.isascii() else None
        return default if key is None else self._numbers[key]

    def word(self, number: int) -> str:
        return str(self._keys.restore_key(self._key_numbers[number]))

    @property
    def words(self) -> list[str]:
        return [*map(self._keys.restore_key, self._key_numbers)]

    def _meant_by(self, typed: str) -> list[tuple[str, float]]:
        """Each word that this one is typed for, with the log of how often."""
        starts, meant, rates = self._confusions
        row = range(*starts[number : number + 2]) if (number := self._number(typed)) else ()
        return [(self.word(meant[at]), rates[at] * LOG_STEP) for at in row]

    def repairs(self, first: str, second: str) -> int:
        """The `Repair` bits of a pair; 0 unless it is suspect."""
        starts, seconds, repairs = self.pairs
        number = self._number(first)
        start, end = starts[number], starts[number + 1]
        if start == end:
            return 0
        sought = self._number(second)
        at = bisect_left(seconds, sought, start, end - 1)
        # ANY_WORD is the last word, and so ends its row.
        always = repairs[end - 1] if seconds[end - 1] == len(self._numbers) - 1 else 0
        return always | repairs[at] if seconds[at] == sought else always

    def article_share(self, article: str, token: str) -> float:
        """How often writers put this article before the token, rather than the other."""
        known = self._sounds.prefixes(sound_key(token))
        return self._shares_before(known[-1])[article == "an"] if known else 0.5

    def least_article_shares(self, start: str) -> list[float]:
        """Of `a` and `an`, before any token that starts with these lower-case letters. One is a vowel."""
        known = [*self._sounds.prefixes(start)[-1:], *self._sounds.keys(start)]
        return [*map(min, zip((0.5, 0.5), *map(self._shares_before, known), strict=True))]

    def _shares_before(self, key: str) -> tuple[float, float]:
        share_of_an = self._shares[self._sounds[key]] / 255
        return 1 - share_of_an, share_of_an

    def _row(self, table: memoryview, token: str) -> memoryview:
        start = self._number(token.lower(), len(table)) * HIDDEN
        if start >= len(table):
            start = next(self._number(name) for name in token_classes(token) if name in self._keys) * HIDDEN
        return table[start : start + HIDDEN]

    def context(self, window: Window) -> list[int]:
        """The network's hidden layer."""
        rows = map(self._row, self._inputs, window.left + window.right)
        return [unit if unit > 0 else 0 for unit in map(sum, zip(*rows, strict=True))]

    def fit(self, word: str, context: list[int]) -> float:
        """The difference between two words' fits is the log of their odds in this context."""
        total = sum(map(mul, self._row(self._outputs, word), context)) * self.file.metadata["step"]
        return float(total + self._biases[self._number(word)] * LOG_STEP)
