"""What a project's own use of a word adds to the evidence. All weights are in log odds."""

from collections.abc import Iterator
from math import log, log1p

from se_lint.spelling.surroundings import Place
from se_lint.spelling.vocabulary import Usage, Vocabulary
from se_lint.thesaurus.lexicon import OFFENSIVE, TRUSTED, Entry, Lexicon

PER_CONTEXT = 1.5
IN_CODE = 2.0
FOR_A_USED_CORRECTION = 0.4
# A project's name competes as if the corpus had it this often for each use here.
USES_PER_PROJECT_USE = 300


def vouching(usage: Usage, place: Place) -> float:
    """How much less likely a slip the word is. Copies of one phrase or name count once."""
    in_code = usage.code_files > 0 and place is not Place.DEFINITION
    return IN_CODE * in_code + PER_CONTEXT * log(max(1, usage.contexts - in_code))


def preference(vocabulary: Vocabulary, correction: str) -> float:
    usage = vocabulary.usage(correction)
    return FOR_A_USED_CORRECTION * log1p(usage.prose_files + usage.code_files)


def own_names(word: str, vocabulary: Vocabulary, lexicon: Lexicon) -> Iterator[tuple[str, Entry]]:
    """The project's names that the word may be a slip for, with entries to match their standing here."""
    usage = vocabulary.usage(word)
    if usage.code_files:
        return
    for name in vocabulary.near(word):
        theirs = vocabulary.usage(name)
        entry = lexicon.entry(name)
        # A neighbour that the corpus explains as a slip is one more typo, not a name.
        if (
            theirs.contexts >= 2 * usage.contexts - 1
            and entry.explained < 110
            and not entry.flags & OFFENSIVE
        ):
            uses = USES_PER_PROJECT_USE * min(30, theirs.contexts + theirs.code_files)
            yield (
                name,
                entry._replace(
                    software=max(entry.software, uses),
                    reference=max(entry.reference, uses // 4),
                    packages=max(entry.packages, 20),
                    flags=entry.flags | TRUSTED,
                ),
            )
