"""Where the speller draws its lines. docs/accuracy.md says how they were chosen."""

from se_lint.spelling.surroundings import Place
from se_lint.text.spans import Kind
from se_lint.thesaurus.lexicon import PROPER, Entry

# The chance of a slip at which a word is reported.
REPORT_CHANCE = {Place.UNKNOWN: 0.22, Place.PROSE: 0.22, Place.DEFINITION: 0.6, Place.MENTION: 0.9}
# Comments and strings are full of short names that nothing vouches for.
REPORT_CHANCE_IN_CODE = 0.4
# Calling a real word wrong needs more: by its neighbours alone, and as a rare word close to a common one.
REPORT_REAL_WORD_CHANCE = 0.87
REPORT_LISTED_WORD_CHANCE = 0.65

# An automatic fix needs this chance of a slip, and this share of it for the first suggestion.
FIX_CHANCE = 0.9
FIX_SHARE = 0.98
# Below this, a word with a capital or among names may yet be a name.
SURE_CHANCE = 0.97

# In log odds. Below this at the first look, no context makes a word worth reporting.
FIRST_LOOK = -3.5
# Above this at the first look, a word is a slip whatever stands around it.
PLAIN_SLIP = 2.0
# Taken off for a regular coinage, which the training text has too few of.
FOR_A_COINAGE = 2.0
# Added for a frequent slip. The builder has already cleared the frequent terms that look like one.
FOR_A_NOTORIOUS_SLIP = 1.5


def report_chance(place: Place, kind: Kind, entry: Entry) -> float:
    is_listed = 0 < entry.dictionary <= 70 and not entry.flags & PROPER
    in_code = kind is not Kind.PROSE
    return max(REPORT_CHANCE[place], REPORT_LISTED_WORD_CHANCE * is_listed, REPORT_CHANCE_IN_CODE * in_code)
