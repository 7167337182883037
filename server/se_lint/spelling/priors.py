"""What makes an unknown word likelier to be right: the project's own use of it, and names around it.

All weights are in log odds.
"""

import re
from collections.abc import Iterator
from math import log, log1p

from se_lint.english import unsuffixed
from se_lint.spelling.index import SHORTEST_NAME, ProjectEvidence
from se_lint.spelling.suspects import Place, Shape, WordContext
from se_lint.text.foreign import ENGLISH_WORDS
from se_lint.thesaurus.lexicon import MISSPELLED, OFFENSIVE, TRUSTED, Entry, Lexicon

PER_CONTEXT = 2.2
IN_CODE = 4.0
# A team that misspells a word as everyone does has not coined a term.
SHARE_FOR_A_KNOWN_TYPO = 0.2
USES_OF_A_KNOWN_TYPO = 6
FOR_A_USED_CORRECTION = 0.4
MOST_FOR_A_USED_TERM = 1.5
# A project's name competes as if the corpus had it this often for each use here.
USES_PER_PROJECT_USE = 300


def project_prior(word: str, place: Place, project: ProjectEvidence, lexicon: Lexicon) -> float:
    """How much less likely a typo the word is. Copies of one phrase or name count once."""

    def by_use_of(form: str, may_be_code: bool) -> float:
        entry = lexicon.entry(form)
        if entry.is_notorious:
            return 0.0
        usage = project.usage(form)
        in_code = may_be_code and usage.code_files > 0
        weight = IN_CODE * in_code + PER_CONTEXT * log(max(1, usage.contexts - in_code))
        is_known_typo = entry.flags & MISSPELLED and entry.weight >= USES_OF_A_KNOWN_TYPO
        return weight * (SHARE_FOR_A_KNOWN_TYPO if is_known_typo else 1)

    # Prose inflects the project's names: "two qnames", "once unparked".
    names = (stem for stem in unsuffixed(word) if len(stem) > 3 and not lexicon.is_trusted(stem))
    own = by_use_of(word, place is not Place.DEFINITION)
    return max([own, *(by_use_of(name, True) - PER_CONTEXT for name in names)])


def preference(project: ProjectEvidence, correction: str) -> float:
    usage = project.usage(correction)
    return FOR_A_USED_CORRECTION * log1p(usage.prose_files + usage.code_files)


def suspicion(word: str, correction: str, project: ProjectEvidence, lexicon: Lexicon) -> float:
    """An unheard-of word is likelier a typo if it is close to a term that the project writes about."""
    if lexicon.entry(word).weight > 2 or lexicon.is_english(correction):
        return 0.0
    return min(MOST_FOR_A_USED_TERM, 2 * preference(project, correction))


def own_names(word: str, project: ProjectEvidence, lexicon: Lexicon) -> Iterator[tuple[str, Entry]]:
    """The project's names that the word may be a typo for, with entries to match their standing here."""
    if len(word) < SHORTEST_NAME or (ours := project.usage(word)).code_files:
        return
    for name in project.near(word):
        # A letter more or less at either end makes another name: "socketp", "nbytes".
        if word in (name[1:], name[:-1]) or name in (word[1:], word[:-1]):
            continue
        theirs, entry = project.usage(name), lexicon.entry(name)
        # A neighbour that the corpus explains as a typo is one more typo, not a name.
        is_sound = entry.explained < 110 and not entry.flags & (OFFENSIVE | MISSPELLED)
        if is_sound and theirs.contexts >= 2 * ours.contexts - 1:
            uses = USES_PER_PROJECT_USE * min(30, theirs.contexts + theirs.code_files)
            raised = entry._replace(
                software=max(entry.software, uses),
                reference=max(entry.reference, uses // 4),
                packages=max(entry.packages, 20),
                flags=entry.flags | TRUSTED,
            )
            yield name, raised


FAMILIAR_WEIGHT = 150
LIST_REACH = 150
# A longer name seldom happens to lie one typo from a word.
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


def stands_as_a_person(around: WordContext, lexicon: Lexicon) -> bool:
    if around.place is not Place.PROSE or around.shape is not Shape.CAPITALIZED:
        return False
    return around.before.lower() in _BEFORE_A_NAME or any(
        other in _PARTICLES or is_person(other, lexicon) for other in (around.before, around.after)
    )


def doubt_for_a_name(word: str, around: WordContext, meant: Entry, lexicon: Lexicon) -> float:
    """How much less likely a typo the word is for having capitals that its place does not ask for."""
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


def rare_words_near(around: WordContext, lexicon: Lexicon) -> list[str]:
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
