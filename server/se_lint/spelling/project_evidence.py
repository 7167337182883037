"""What a project's own use of a word adds to the evidence. All weights are in log odds."""

from collections.abc import Iterator
from math import log, log1p

from se_lint.spelling.formation import stems
from se_lint.spelling.surroundings import Place
from se_lint.spelling.vocabulary import SHORTEST_NAME, Vocabulary
from se_lint.thesaurus.lexicon import MISSPELLED, OFFENSIVE, TRUSTED, Entry, Lexicon

PER_CONTEXT = 2.2
IN_CODE = 4.0
# A team that misspells a word as everyone does has not coined a term.
SHARE_FOR_A_KNOWN_SLIP = 0.2
USES_OF_A_KNOWN_SLIP = 6
FOR_A_USED_CORRECTION = 0.4
MOST_FOR_A_USED_TERM = 1.5
# A project's name competes as if the corpus had it this often for each use here.
USES_PER_PROJECT_USE = 300


def vouching(word: str, place: Place, vocabulary: Vocabulary, lexicon: Lexicon) -> float:
    """How much less likely a slip the word is. Copies of one phrase or name count once."""

    def by_use_of(form: str, may_be_code: bool) -> float:
        entry = lexicon.entry(form)
        if entry.is_notorious:
            return 0.0
        usage = vocabulary.usage(form)
        in_code = may_be_code and usage.code_files > 0
        weight = IN_CODE * in_code + PER_CONTEXT * log(max(1, usage.contexts - in_code))
        is_known_slip = entry.flags & MISSPELLED and entry.weight >= USES_OF_A_KNOWN_SLIP
        return weight * (SHARE_FOR_A_KNOWN_SLIP if is_known_slip else 1)

    # Prose inflects the project's names: "two qnames", "once unparked".
    names = (stem for stem in stems(word) if len(stem) > 3 and not lexicon.is_trusted(stem))
    own = by_use_of(word, place is not Place.DEFINITION)
    return max([own, *(by_use_of(name, True) - PER_CONTEXT for name in names)])


def preference(vocabulary: Vocabulary, correction: str) -> float:
    usage = vocabulary.usage(correction)
    return FOR_A_USED_CORRECTION * log1p(usage.prose_files + usage.code_files)


def suspicion(word: str, correction: str, vocabulary: Vocabulary, lexicon: Lexicon) -> float:
    """An unheard-of word is likelier a slip if it is close to a term that the project writes about."""
    if lexicon.entry(word).weight > 2 or lexicon.is_english(correction):
        return 0.0
    return min(MOST_FOR_A_USED_TERM, 2 * preference(vocabulary, correction))


def own_names(word: str, vocabulary: Vocabulary, lexicon: Lexicon) -> Iterator[tuple[str, Entry]]:
    """The project's names that the word may be a slip for, with entries to match their standing here."""
    if len(word) < SHORTEST_NAME or (ours := vocabulary.usage(word)).code_files:
        return
    for name in vocabulary.near(word):
        # A letter more or less at either end makes another name: "socketp", "nbytes".
        if word in (name[1:], name[:-1]) or name in (word[1:], word[:-1]):
            continue
        theirs, entry = vocabulary.usage(name), lexicon.entry(name)
        # A neighbour that the corpus explains as a slip is one more typo, not a name.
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
