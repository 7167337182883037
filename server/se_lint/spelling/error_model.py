"""The error model: how likely a writer who means one word is to type another, and how odd a string is."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import marisa_trie

from se_lint.thesaurus.file import Thesaurus

# Log rates. A second edit in a word is likelier than the first, as the writer is already unsure or hurried.
SECOND_EDIT_BONUS = 4.0
RAREST_EDIT = -16.0
DISTANT = -30.0
# Two edits that are one edit: a repeated syllable dropped or added, and two letters swapped across a third.
LOST_ECHO, ADDED_ECHO, WIDE_SWAP = -7.5, -10.0, -11.0
# So is `ys` for `ies`.
PLAIN_PLURAL = -4.5
# A rate is stored in one byte, as its negative in tenths.
RATE_STEPS = 10


class EditOperation(NamedTuple):
    """`meant` was typed as `typed` between two letters; ^ and $ are the word's ends."""

    left: str
    meant: str
    typed: str
    right: str

    def keys(self) -> tuple[str, str, str, str]:
        """The edit with both its neighbours, with each one, and with none."""
        left, meant, typed, right = self
        change = f"{meant}>{typed}"
        return f"{left}|{change}|{right}", f"{left}|{change}|", f"|{change}|{right}", f"|{change}|"


def shared_start(one: str, other: str) -> int:
    at, most = 0, min(len(one), len(other))
    while at < most and one[at] == other[at]:
        at += 1
    return at


# How many letters an edit removes and adds, by how much longer it makes the word.
_SIZES = {0: ((1, 1), (2, 2)), -1: ((1, 0),), 1: ((0, 1),)}


def _can_explain(meant: str, typed: str, removed: int, added: int) -> bool:
    """Whether an edit of this size can explain how two texts start."""
    return removed <= len(meant) and added <= len(typed) and (removed < 2 or meant[1::-1] == typed[:2])


def only_edit(meant: str, typed: str, left: str = "^") -> EditOperation | None:
    """The one edit that makes the difference, if one does. `left` stands before both words."""
    if not (sizes := _SIZES.get(len(typed) - len(meant))):
        return None
    if at := shared_start(meant, typed):
        left, meant, typed = meant[at - 1], meant[at:], typed[at:]
    for removed, added in sizes:
        if meant[removed:] == typed[added:] and _can_explain(meant, typed, removed, added):
            return EditOperation(left, meant[:removed], typed[:added], meant[removed : removed + 1] or "$")
    return None


def _two_edits(meant: str, typed: str) -> Iterator[tuple[EditOperation, EditOperation]]:
    at = shared_start(meant, typed)
    left, meant, typed = meant[at - 1] if at else "^", meant[at:], typed[at:]
    for removed, added in ((1, 1), (1, 0), (0, 1), (2, 2)):
        if _can_explain(meant, typed, removed, added) and (
            second := only_edit(meant[removed:], typed[added:], typed[added - 1] if added else left)
        ):
            yield (
                EditOperation(left, meant[:removed], typed[:added], meant[removed : removed + 1] or "$"),
                second,
            )


def _wide_edit_rate(meant: str, typed: str) -> float:
    if typed.endswith("ys") and meant == typed[:-2] + "ies":
        return PLAIN_PLURAL
    at = shared_start(meant, typed)
    if len(meant) == len(typed):
        is_swap = meant[at : at + 3] == typed[at : at + 3][::-1] and meant[at + 3 :] == typed[at + 3 :]
        return WIDE_SWAP if is_swap else DISTANT
    short, long = sorted((meant, typed), key=len)
    if len(long) == len(short) + 2 and long[at + 2 :] == short[at:] and at > 1:
        # `repositotory` repeats both letters; `compability` loses a syllable that ends like the one before.
        if long[at - 2 : at] == long[at : at + 2]:
            return LOST_ECHO if short is typed else ADDED_ECHO
        if short is typed and long[at - 1] == long[at + 1]:
            return ADDED_ECHO
    return DISTANT


def error_model_sections(rates: Mapping[str, float]) -> dict[str, bytes]:
    keys = marisa_trie.Trie(sorted(rates))
    ordered = (rates[keys.restore_key(number)] for number in range(len(keys)))
    return {
        "speller.slips": keys.tobytes(),
        "speller.slip-rates": bytes(min(255, max(0, round(-rate * RATE_STEPS))) for rate in ordered),
    }


class ErrorModel:
    def __init__(self, rate_of: Callable[[str], float | None]) -> None:
        self._rate_of = lru_cache(maxsize=1 << 13)(rate_of)
        self.rate = lru_cache(maxsize=1 << 13)(self._rate)

    @classmethod
    def of(cls, thesaurus: Thesaurus) -> "ErrorModel":
        default = thesaurus.layers[-1]
        keys, steps = default.trie("speller.slips"), default.section("speller.slip-rates")
        return cls(lambda key: None if (number := keys.get(key)) is None else -steps[number] / RATE_STEPS)

    def _rate(self, edit: EditOperation) -> float:
        both, left, right, bare = map(self._rate_of, edit.keys())
        usual = bare or RAREST_EDIT
        return both or (left or usual) + (right or usual) - usual

    def log_chance(self, meant: str, typed: str) -> float:
        """The log of P(typed | meant), by the likeliest one or two edits."""
        if not (meant + typed).isascii():
            return DISTANT
        if edit := only_edit(meant, typed):
            return self.rate(edit)
        best = _wide_edit_rate(meant, typed)
        for first, second in _two_edits(meant, typed):
            best = max(best, self.rate(first) + self.rate(second) + SECOND_EDIT_BONUS)
        return best


# Each triple of letters has one byte: the negative log of its third letter's chance, in tenths.
LETTERS = 27
STEPS = 10

_SOUNDS = re.compile(r"(ph)|(c(?=[eiy])|z|sc(?=[ei]))|(ck|c|q)|(x)|([aeiouy'h])")


def letter_triples(word: str) -> Iterator[int]:
    """Each triple's place in the table. Zero stands for the word's ends, and for an apostrophe."""
    place = 0
    for letter in (*word.encode(), 0):
        place = (place * LETTERS + (letter - 96 if 96 < letter < 123 else 0)) % LETTERS**3
        yield place


def skeleton(word: str) -> str:
    """The consonants as they sound, which a writer who spells by ear gets right."""
    sounds = _SOUNDS.sub(lambda match: ("f", "s", "k", "ks", "")[(match.lastindex or 0) - 1], word)
    return "".join(sound for sound, last in zip(sounds, f" {sounds}", strict=False) if sound != last)


class LetterModel:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._table = thesaurus.layers[-1].section("speller.letters")

    def oddness(self, word: str) -> list[int]:
        """How surprising each letter is after the two before it."""
        return [self._table[place] for place in letter_triples(word)]
