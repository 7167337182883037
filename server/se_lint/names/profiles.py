"""What the model knows of each word: its possible tags, and how text and code use it."""

import struct
from enum import IntFlag
from typing import NamedTuple

from se_lint.thesaurus.container import Container


class Form(IntFlag):
    """What a word can be, according to WordNet."""

    NOUN = 1
    PLURAL = 2
    VERB = 4
    THIRD_PERSON = 8
    PAST = 16
    GERUND = 32
    ADJECTIVE = 64
    ADVERB = 128


# A leaning runs from 1 (never) to 9 (always) in equal steps of log-odds. 0 means too little evidence.
EVEN = 5
LEANING_STEP = 0.65
NATS_PER_LEVEL = 0.35


class Profile(NamedTuple):
    forms: int = 0
    # Leanings in English, by WordNet's sense counts.
    english_verb: int = 0
    english_adjective: int = 0
    # In software text: after "I", "we" or "can", as against after "the" or "a".
    text_verb: int = 0
    # Among the names that it begins: functions, as against all others.
    leads_functions: int = 0
    # Among the names of several words that hold it: as the first word, and as the last.
    first: int = 0
    last: int = 0
    # Among the names that have it after their first word: functions, as against all others.
    inside_functions: int = 0
    # Among the functions that hold it: those whose verb is plainly another word, as "get" is.
    beside_verbs: int = 0
    # Logarithms, as `level` gives them: the most names in a thousand that it begins in any one package,
    # the packages that use it in names, and the names that it begins in each of them.
    prefix_share: int = 0
    packages: int = 0
    prefixed_names: int = 0


ROW = struct.Struct(f"{len(Profile._fields)}B")
UNKNOWN = Profile()


def level(count: int) -> int:
    """A count on a scale of half octaves: 0, 1, 3, 4, 5, 5, 6..."""
    return (count * count).bit_length()


class Profiles:
    def __init__(self, model: Container) -> None:
        self.words = model.trie("words")
        self._rows = model.section("words.profiles")
        self._pairs = model.trie("pairs")
        self._pair_levels = model.section("pairs.packages")

    def of(self, word: str) -> Profile:
        """The profile of a lower-case word."""
        index = self.words.get(word) if word.isascii() else None
        return UNKNOWN if index is None else Profile._make(ROW.unpack_from(self._rows, index * ROW.size))

    def pair(self, left: str, right: str) -> int:
        """The level of the number of packages whose names have the two words side by side."""
        pair = f"{left} {right}"
        index = self._pairs.get(pair) if pair.isascii() else None
        return 0 if index is None else self._pair_levels[index]
