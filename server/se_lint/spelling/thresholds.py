"""Where the speller draws its lines. docs/accuracy.md says how they were chosen."""

from se_lint.spelling.surroundings import Place

# The chance of a slip at which a word is reported.
REPORT_CHANCE = {Place.UNKNOWN: 0.35, Place.PROSE: 0.35, Place.DEFINITION: 0.6, Place.MENTION: 0.9}
# Calling a real word wrong needs more: by its neighbours alone, and as a rare word close to a common one.
REPORT_REAL_WORD_CHANCE = 0.8
REPORT_LISTED_WORD_CHANCE = 0.65

# An automatic fix needs this chance of a slip, and this share of it for the first suggestion.
FIX_CHANCE = 0.85
FIX_SHARE = 0.95

# In log odds. Below this at the first look, no context makes a word worth reporting.
FIRST_LOOK = -3.5

# In log odds. People's names are too rare in the training text for the model to learn how often they mislead.
FOR_A_PERSON = 5.0


def report_chance(place: Place, is_listed: bool) -> float:
    return max(REPORT_CHANCE[place], REPORT_LISTED_WORD_CHANCE * is_listed)
