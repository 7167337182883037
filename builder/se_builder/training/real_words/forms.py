"""Forms that casual text has made common, and that editors put right: `everytime`, `splitted`."""

import re
from collections.abc import Iterator

from se_lint.english import ADVERBS, CONTRACTIONS, DETERMINERS, PREPOSITIONS
from se_lint.spelling.formation import is_overregular
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import TRUSTED, Lexicon, Ngrams

LEAST_USES = 100
# Edited text has the right form this many times as often, and casual text has the wrong one so.
LEAST_RATIO, LEAST_CASUAL_RATIO = 4, 3
# A word that code uses is a name, and so is one that starts as handlers and converters do: `onstart`.
MOST_CODE_PACKAGES = 1
_FUNCTION_WORDS = (DETERMINERS | PREPOSITIONS | ADVERBS | {"a"}) - {"on", "to"}
# These verbs are their own past: split, set, cast.
_UNCHANGED_PAST = re.compile(r"(.*(?:[aeiu]t|st))t?ed")


def right_forms(thesaurus: Thesaurus) -> Iterator[tuple[str, str]]:
    lexicon, count = thesaurus.view(Lexicon), thesaurus.view(Ngrams).count
    totals = lexicon.totals
    # The speller takes 's for a possessive, and so never suggests these.
    for contraction in CONTRACTIONS:
        word = contraction.replace("'", "")
        if contraction.endswith("'s") and not lexicon.is_english(word):
            yield word, contraction
    for word, entry in lexicon:
        if entry.software < LEAST_USES or 0 < entry.dictionary <= 70 or not entry.flags & TRUSTED:
            continue
        casual_ratio = entry.software / totals.software * totals.reference / (entry.reference + 1)
        past = _UNCHANGED_PAST.fullmatch(word)
        if past and is_overregular(word, lexicon) and 0 < lexicon.entry(past[1]).dictionary <= 20:
            yield word, past[1]
        elif casual_ratio >= LEAST_CASUAL_RATIO and entry.code_packages <= MOST_CODE_PACKAGES:
            for left, right in ((word[:cut], word[cut:]) for cut in range(1, len(word) - 2)):
                is_phrase = left in _FUNCTION_WORDS and 0 < lexicon.entry(right).dictionary <= 10
                if is_phrase and count(f"{left} {right}") >= LEAST_RATIO * entry.software:
                    yield word, f"{left} {right}"
