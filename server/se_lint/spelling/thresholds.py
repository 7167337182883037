"""Where the speller draws its lines. docs/accuracy.md says how they were chosen."""

from se_lint.spelling.surroundings import Place

# The chance of a slip at which a word is reported.
REPORT_CHANCE = {Place.UNKNOWN: 0.4, Place.PROSE: 0.4, Place.DEFINITION: 0.5, Place.MENTION: 0.9}
REPORT_REAL_WORD_CHANCE = 0.7

# An automatic fix needs this chance of a slip, and this share of it for the first suggestion.
FIX_CHANCE = 0.85
FIX_SHARE = 0.95

# In log odds. Below this at the first look, no context makes a word worth reporting.
FIRST_LOOK = -3.5
