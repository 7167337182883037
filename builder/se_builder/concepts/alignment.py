"""How well a short form spells out a full name: "xss" and "cross site scripting", "cfg" and "config"."""

import math
import re
from collections.abc import Container, Sequence

from se_lint.english import LINKING_WORDS

STAND_INS = {
    "first": "1", "to": "2", "two": "2", "second": "2", "three": "3", "third": "3", "for": "4", "cross": "x",
    "you": "u",
}  # fmt: skip
VOWELS = frozenset("aeiou")

# The cost of taking a letter that is no word's initial, or of passing over a word.
NEXT_LETTER = 0.3
COMPOUND_INITIAL = 0.15
INNER_CONSONANT = 0.7
INNER_VOWEL = 1.2
SKIPPED_LINK = 0.1
SKIPPED_WORD = 1.5

NUMERONYM = re.compile(r"([a-z])([1-9]\d?)([a-z])")
REPEATED_INITIAL = re.compile(r"([a-z])([2-4])")
NOT_SPOKEN = re.compile(r"[^a-z0-9+#]")
WORD_GAP = re.compile(r"[ /-]+")


def letters_of(text: str) -> str:
    return NOT_SPOKEN.sub("", text)


def words_of(name: str) -> list[str]:
    return [letters for word in WORD_GAP.split(name) if (letters := letters_of(word))]


def is_numeronym(short: str, name: str) -> bool:
    """Whether `short` is the first letter of `name`, the number of letters between, and its last: i18n."""
    match = NUMERONYM.fullmatch(short)
    return match is not None and (name[0], str(len(name) - 2), name[-1]) == match.groups() and name.isalpha()


def initials_of(word: str) -> str:
    """The letters that may stand for a word's start."""
    return word[0] + ("x" if word.startswith(("ex", "trans")) else STAND_INS.get(word, ""))


def alignment_cost(short: str, name: str, known_words: Container[str] = ()) -> float:
    """0 for plain initials, more for each liberty taken, infinite if `short` cannot be read from `name`.

    `known_words` finds the parts of compounds, so that "js" has the initials of "javascript".
    """
    letters, words = letters_of(short), words_of(name)
    if len(letters) < 2 or not words or len(letters) >= sum(map(len, words)):
        return math.inf
    if is_numeronym(short, name):
        return 0.0
    cost = _cheapest(letters, words, known_words)
    # "w3c" is "wwwc".
    spelled_out = REPEATED_INITIAL.sub(lambda match: match[1] * int(match[2]), letters)
    if spelled_out != letters and len(spelled_out) == len(words):
        cost = min(cost, _cheapest(spelled_out, words, known_words))
    return cost


def _cheapest(letters: str, words: Sequence[str], known_words: Container[str]) -> float:
    # The cheapest way to have used so many letters on the words so far.
    reached = {0: 0.0}
    for position, word in enumerate(words):
        is_inner = 0 < position < len(words) - 1
        skip = SKIPPED_LINK if word in LINKING_WORDS else SKIPPED_WORD
        following: dict[int, float] = {}
        if is_inner and not word.isdigit():
            following = {used: cost + skip for used, cost in reached.items()}
        for used, cost in reached.items():
            for taken, extra in _readings(letters[used:], word, known_words).items():
                following[used + taken] = min(following.get(used + taken, math.inf), cost + extra)
        reached = following
        if not reached:
            break
    return reached.get(len(letters), math.inf)


def _readings(letters: str, word: str, known_words: Container[str]) -> dict[int, float]:
    """For each number of leading `letters` that one word can supply, the cost."""
    if not letters or letters[0] not in initials_of(word):
        return {}
    if word.isdigit():
        return {len(word): 0.0} if letters.startswith(word) else {}
    readings = {1: 0.0}
    ends = {0: 0.0}
    for taken, letter in enumerate(letters[1:], start=2):
        ends = {
            at: min(cost + _letter_cost(word, end, at, known_words) for end, cost in ends.items() if end < at)
            for at in range(min(ends) + 1, len(word))
            if word[at] == letter
        }
        if not ends:
            break
        readings[taken] = min(ends.values())
    return readings


def _letter_cost(word: str, previous: int, at: int, known_words: Container[str]) -> float:
    if word[at:] in known_words and word[:at] in known_words:
        return COMPOUND_INITIAL
    if at == previous + 1:
        return NEXT_LETTER
    return INNER_VOWEL if word[at] in VOWELS else INNER_CONSONANT
