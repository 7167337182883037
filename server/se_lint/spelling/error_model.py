"""The error model: how likely a writer who means one word is to type another, and how odd a string is."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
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

# The fields of an `EditOperation` in a plain tuple, which is quicker to make.
_Edit = tuple[str, str, str, str]


def _keys(edit: _Edit) -> tuple[str, str, str, str]:
    left, meant, typed, right = edit
    bare = f"|{meant}>{typed}|"
    return left + bare + right, left + bare, bare + right, bare


class EditOperation(NamedTuple):
    """`meant` was typed as `typed` between two letters; ^ and $ are the word's ends."""

    left: str
    meant: str
    typed: str
    right: str

    def keys(self) -> tuple[str, str, str, str]:
        """The edit with both its neighbours, with each one, and with none."""
        return _keys(self)


def shared_start(one: str, other: str) -> int:
    at = 0
    for letter in one[: len(other)]:
        if letter != other[at]:
            break
        at += 1
    return at


def _only_edit(meant: str, typed: str, left: str) -> _Edit | None:
    growth = len(typed) - len(meant)
    if not -1 <= growth <= 1 or meant == typed:
        return None
    at = shared_start(meant, typed)
    # Where the edit ends in each word.
    end, typed_end = at + (growth < 1), at + (growth > -1)
    if not growth and meant[at : at + 2] == typed[at : at + 2][::-1]:
        end = typed_end = at + 2
    if meant[end:] != typed[typed_end:]:
        return None
    return meant[at - 1] if at else left, meant[at:end], typed[at:typed_end], meant[end : end + 1] or "$"


def only_edit(meant: str, typed: str) -> EditOperation | None:
    """The one edit that makes the difference, if one does."""
    edit = _only_edit(meant, typed, "^")
    return EditOperation(*edit) if edit else None


def _two_edits(meant: str, typed: str, at: int) -> Iterator[tuple[_Edit, _Edit]]:
    """The words first differ at `at`."""
    left, meant, typed = meant[at - 1] if at else "^", meant[at:], typed[at:]
    is_swap = len(meant) > 1 and meant[1::-1] == typed[:2]
    for removed, added in ((1, 1), (1, 0), (0, 1), (2, 2))[: 3 + is_swap]:
        if (
            removed <= len(meant)
            and added <= len(typed)
            and (second := _only_edit(meant[removed:], typed[added:], typed[added - 1] if added else left))
        ):
            yield (left, meant[:removed], typed[:added], meant[removed : removed + 1] or "$"), second


def _wide_edit_rate(meant: str, typed: str, at: int) -> float:
    if typed.endswith("ys") and meant == typed[:-2] + "ies":
        return PLAIN_PLURAL
    if len(meant) == len(typed):
        is_swap = meant[at : at + 3] == typed[at : at + 3][::-1] and meant[at + 3 :] == typed[at + 3 :]
        return WIDE_SWAP if is_swap else DISTANT
    short, long = (meant, typed) if len(meant) < len(typed) else (typed, meant)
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
        self._rate_of = lru_cache(maxsize=1 << 14)(rate_of)
        self.rate = lru_cache(maxsize=1 << 14)(self._rate)

    @classmethod
    def of(cls, thesaurus: Thesaurus) -> "ErrorModel":
        default = thesaurus.layers[-1]
        keys, steps = default.trie("speller.slips"), default.section("speller.slip-rates")
        return cls(lambda key: None if (number := keys.get(key)) is None else -steps[number] / RATE_STEPS)

    def _rate(self, edit: _Edit) -> float:
        both, left, right, bare = map(self._rate_of, _keys(edit))
        usual = bare or RAREST_EDIT
        return both or (left or usual) + (right or usual) - usual

    def log_chance(self, meant: str, typed: str) -> float:
        """The log of P(typed | meant), by the likeliest one or two edits."""
        if not (meant + typed).isascii():
            return DISTANT
        if edit := _only_edit(meant, typed, "^"):
            return self.rate(edit)
        at = shared_start(meant, typed)
        best = _wide_edit_rate(meant, typed, at)
        for first, second in _two_edits(meant, typed, at):
            best = max(best, self.rate(first) + self.rate(second) + SECOND_EDIT_BONUS)
        return best


# Each triple of letters has one byte: the negative log of its third letter's chance, in tenths.
LETTERS = 27
STEPS = 10

_PLACES = bytes(letter - 96 if 96 < letter < 123 else 0 for letter in range(256))

_SOFT_C = re.compile("s?c(?=[ei])|c(?=y)")
_SOUNDS = str.maketrans({"z": "s", "c": "k", "q": "k", "x": "ks", **dict.fromkeys("aeiouy'h")})


def letter_triples(word: str) -> list[int]:
    """Each triple's place in the table. Zero stands for the word's ends, and for an apostrophe."""
    place, size = 0, LETTERS**3
    return [place := (place * LETTERS + letter) % size for letter in f"{word}$".encode().translate(_PLACES)]


@lru_cache(maxsize=1 << 8)
def skeleton(word: str) -> str:
    """The consonants as they sound, which a writer who spells by ear gets right."""
    sounds = (_SOFT_C.sub("s", word) if "c" in word else word).replace("ph", "f").translate(_SOUNDS)
    return "".join([sound for sound, _ in groupby(sounds)]).lstrip()


class LetterModel:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._table = bytes(thesaurus.layers[-1].section("speller.letters"))
        self.oddness = lru_cache(maxsize=1 << 8)(self._oddness)

    def _oddness(self, word: str) -> bytes:
        """How surprising each letter is after the two before it."""
        return bytes(map(self._table.__getitem__, letter_triples(word)))
