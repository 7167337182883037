"""Recognizes the company that a right but unknown word keeps: people's names, and other languages."""

import re

from se_lint.spelling.surroundings import Place, Shape, Surroundings
from se_lint.text.foreign import ENGLISH_WORDS
from se_lint.thesaurus.lexicon import MISSPELLED, Entry, Lexicon

FAMILIAR_WEIGHT = 150
LIST_REACH = 150
# A longer name seldom happens to lie one slip from a word.
LONGEST_CHANCE_LIKENESS = 8
# In log odds. The training text has too few lists of people for the model to learn how often they mislead.
FOR_A_PERSON, FOR_A_CAPITAL = 2.5, 1.7
_BEFORE_A_NAME = frozenset(("thanks", "by", "mr", "dr"))
_PARTICLES = frozenset(("van", "von", "den", "der", "de", "Le"))


def is_person(written: str, lexicon: Lexicon) -> bool:
    """Whether it may be a person's name: it usually has a capital, and is no well-known product."""
    if not written.istitle() or (entry := lexicon.entry(written.lower())).flags & MISSPELLED:
        return False
    is_name = entry.capitalized >= 60 or entry.weight < (5 if lexicon.is_english(written.lower()) else 60)
    return is_name and entry.software < 20 * (entry.general + 10)


def stands_as_a_person(around: Surroundings, lexicon: Lexicon) -> bool:
    if around.place is not Place.PROSE or around.shape is not Shape.CAPITALIZED:
        return False
    return around.before.lower() in _BEFORE_A_NAME or any(
        other in _PARTICLES or is_person(other, lexicon) for other in (around.before, around.after)
    )


def doubt_for_a_name(word: str, around: Surroundings, meant: Entry, lexicon: Lexicon) -> float:
    """How much less likely a slip the word is for having capitals that its place does not ask for."""
    if around.place is not Place.PROSE or around.shape is Shape.LOWER:
        return 0.0
    if around.shape is Shape.UPPER:
        has_a_reason = around.before.isupper() or around.after.isupper()
    else:
        has_a_reason = not around.before.isalpha() and around.after.islower()
    has_no_reason = meant.capitalized < 30 and not has_a_reason and len(word) <= LONGEST_CHANCE_LIKENESS
    return FOR_A_PERSON * stands_as_a_person(around, lexicon) + FOR_A_CAPITAL * has_no_reason


def is_in_a_list_of_people(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Credits give each name its own line or item, so this looks past the word's passage."""
    around = f"{text[max(0, start - LIST_REACH) : start]} {text[end : end + LIST_REACH]}"
    words = set(re.findall(r"[^\W\d_]{2,}", around))
    return sum(is_person(word, lexicon) for word in words) >= max(4, 0.4 * len(words))


def strangers_near(around: Surroundings, lexicon: Lexicon) -> list[str]:
    """The rare words and the names close by, in lower case, unless they stand in plain English."""
    words = {word.lower(): word for word in around.passage if len(word) > 1 and word.isalpha()}
    if around.place is not Place.PROSE or len(words.keys() & ENGLISH_WORDS) > 1:
        return []
    return [
        word
        for word, entry in zip(words, map(lexicon.entry, words), strict=True)
        if (entry.weight < FAMILIAR_WEIGHT and not 0 < entry.dictionary <= 35)
        or is_person(words[word], lexicon)
    ]
