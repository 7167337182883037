"""How much a string of letters looks and sounds like a word."""

import re
from collections.abc import Iterator

from se_lint.thesaurus.stack import Thesaurus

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
