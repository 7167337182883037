"""The shipped model, and what it knows of each word before its neighbours are looked at."""

import os
import struct
from enum import IntFlag
from functools import cache
from typing import NamedTuple

from se_lint.english import ADVERBS, AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from se_lint.thesaurus.file import Container

MODEL_PATH = os.path.join(os.path.dirname(__file__), "names.model")


@cache
def shipped_model() -> Container:
    return Container(MODEL_PATH)


class WordForm(IntFlag):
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


class WordProfile(NamedTuple):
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


ROW = struct.Struct(f"{len(WordProfile._fields)}B")
UNKNOWN = WordProfile()


def level(count: int) -> int:
    """A count on a scale of half octaves: 0, 1, 3, 4, 5, 5, 6..."""
    return (count * count).bit_length()


class Profiles:
    def __init__(self, model: Container) -> None:
        self.words = model.trie("words")
        self._rows = model.section("words.profiles")
        self._pairs = model.trie("pairs")
        self._pair_levels = model.section("pairs.packages")

    def of(self, word: str) -> WordProfile:
        """The profile of a lower-case word."""
        index = self.words.get(word) if word.isascii() else None
        return UNKNOWN if index is None else WordProfile._make(ROW.unpack_from(self._rows, index * ROW.size))

    def pair(self, left: str, right: str) -> int:
        """The level of the number of packages whose names have the two words side by side."""
        pair = f"{left} {right}"
        index = self._pairs.get(pair) if pair.isascii() else None
        return 0 if index is None else self._pair_levels[index]


CLOSED_CLASSES = {
    word: kind
    for kind, words in [
        ("preposition", PREPOSITIONS),
        ("determiner", DETERMINERS),
        ("conjunction", CONJUNCTIONS),
        ("adverb", ADVERBS),
        ("auxiliary", AUXILIARIES),
    ]
    for word in words
}


class Word(NamedTuple):
    lower: str
    shape: str
    # A first guess at the part of speech, from the word alone.
    kind: str
    # From 0 (never a verb) to 4 (nearly always one).
    verb: int
    profile: WordProfile


def shape_of(text: str) -> str:
    return "A" if text.isupper() else "Aa" if text[:1].isupper() else "a"


def describe(text: str, profile: WordProfile) -> Word:
    lower = text.lower()
    verb = _verb_strength(profile)
    return Word(lower, shape_of(text), _kind(lower, profile, verb), verb, profile)


def _verb_strength(profile: WordProfile) -> int:
    votes = [*[profile.leads_functions] * 5, *[profile.text_verb] * 3, *[profile.inside_functions] * 2]
    votes = [vote for vote in votes if vote] or [profile.english_verb or EVEN]
    lean = sum(votes) / len(votes)
    if not profile.forms & (WordForm.VERB.value | WordForm.THIRD_PERSON.value) and profile.text_verb < EVEN:
        lean -= 0.8
    return (lean > 3.6) + (lean > 4.35) + (lean > 5.3) + (lean > 6.3)


def _kind(word: str, profile: WordProfile, verb: int) -> str:
    if word in CLOSED_CLASSES:
        return CLOSED_CLASSES[word]
    if word.isdigit():
        return "number"
    if not word.isalpha():
        return "numbered" if word[:1].isalpha() else "measure"
    if len(word) == 1:
        return "letter"
    forms = profile.forms
    if verb >= 3 and (not forms or forms & WordForm.VERB.value):
        return "verb"
    if not forms:
        if word.endswith("ed") and len(word) > 4:
            return "past"
        if word.endswith("ing") and len(word) > 5:
            return "gerund"
        if word.endswith("s") and len(word) > 2 and word[-2] not in "su":
            return "unlisted-s"
        return "unlisted" if profile.packages > 8 else "rare"
    if (
        forms & WordForm.PAST.value
        and not forms & WordForm.VERB.value
        and (word.endswith("ed") or profile.english_verb >= EVEN)
    ):
        return "past"
    if forms & WordForm.GERUND.value:
        return "gerund"
    if forms & WordForm.THIRD_PERSON.value and (not forms & WordForm.PLURAL.value or verb >= 3):
        return "third-person"
    if forms & WordForm.PLURAL.value:
        return "plural"
    if forms & WordForm.ADVERB.value and (forms == WordForm.ADVERB.value or word.endswith("ly")):
        return "adverb"
    if is_adjective(profile):
        return "adjective"
    return "noun-verb" if verb == 2 else "short" if len(word) == 2 else "noun"


def is_adjective(profile: WordProfile) -> bool:
    if not profile.forms & WordForm.ADJECTIVE.value:
        return False
    return (
        not profile.forms & (WordForm.NOUN.value | WordForm.VERB.value) or profile.english_adjective >= EVEN
    )
