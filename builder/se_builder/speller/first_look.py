"""Takes the speller's first look at each known word in advance, which saves the checker most of its work."""

from collections.abc import Sequence
from pathlib import Path

from se_lint.spelling.speller import Speller
from se_lint.spelling.thresholds import FIRST_LOOK
from se_lint.thesaurus.lexicon import CLEARED, MISSPELLED, TRUSTED, Entry, Lexicon
from se_lint.thesaurus.stack import Thesaurus

# In log odds.
SURELY_MISSPELLED = 1.0


def is_often_met(entry: Entry) -> bool:
    return not entry.flags & TRUSTED and (entry.packages + entry.code_packages > 0 or entry.weight >= 6)


def first_look_flags(words: Sequence[str], draft: Path) -> list[int]:
    thesaurus = Thesaurus(default=draft)
    speller, lexicon = thesaurus.view(Speller), thesaurus.view(Lexicon)
    return [
        CLEARED * (odds <= FIRST_LOOK) | MISSPELLED * (odds >= SURELY_MISSPELLED and not lexicon.is_english(word))
        for word, odds in zip(words, map(speller.odds_alone, words), strict=True)
    ]
