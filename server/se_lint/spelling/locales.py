"""US and British spellings of the same word."""

from functools import lru_cache

from se_lint.spelling.neighbours import Neighbours
from se_lint.thesaurus.lexicon import AMERICAN, BRITISH, Lexicon
from se_lint.thesaurus.stack import Thesaurus

# For each locale, the flag of its own spellings and of the other's.
LOCALES = {"en-US": (AMERICAN, BRITISH), "en-GB": (BRITISH, AMERICAN)}
# British on the left. Applied in turn, they give both spellings of a word the same key.
_DIFFERENCES = (
    "our>or is>iz ys>yz tre>ter bre>ber tered>terd ll>l enc>ens ogue>og ae>e oe>e mme>m grey>gray sce>ske "
    "oul>ol ageing>aging dgem>dgm artef>artif tring>tering metriz>meteriz"
)
_REPLACEMENTS = [difference.split(">") for difference in _DIFFERENCES.split()]


def locale_key(word: str) -> str:
    for british, american in _REPLACEMENTS:
        word = word.replace(british, american)
    return word


class Locales:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._entry = thesaurus.view(Lexicon).entry
        self._neighbours = thesaurus.view(Neighbours.of)
        self.local_spelling = lru_cache(maxsize=1 << 16)(self._local_spelling)

    def _local_spelling(self, word: str, locale: str) -> str:
        """The lower-case word as the locale spells it."""
        if locale not in LOCALES or not self._entry(word).flags & LOCALES[locale][1]:
            return word
        twins = [
            other
            for other in self._neighbours.near(word, 2)
            if locale_key(other) == locale_key(word) and (entry := self._entry(other)).dictionary
            if not entry.flags & LOCALES[locale][1]
        ]
        return max(twins, key=lambda twin: (self._entry(twin).weight, twin), default=word)
