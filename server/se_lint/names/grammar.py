"""The grammar of names: whether a function's says what it does, and which word fits a place in one."""

import math
from collections.abc import Sequence
from functools import lru_cache

from se_lint.english import AUXILIARIES
from se_lint.names.model import (
    CLOSED_CLASSES,
    EVEN,
    LEANING_STEP,
    NATS_PER_LEVEL,
    Profiles,
    Word,
    WordForm,
    describe,
    shipped_model,
)
from se_lint.names.parts import context_at, parts
from se_lint.names.reader import LONGEST_NAME, NameReader
from se_lint.thesaurus.file import Thesaurus

# Words that mark a kind of function which is customarily not named by a verb.
CUSTOMARY_FIRST = frozenset("default main maybe mock new post pre pytest test".split())  # noqa: SIM905
CUSTOMARY_LAST = frozenset(
    "callback cb final fn func function handler hook impl listener main new test".split()  # noqa: SIM905
)
ALWAYS = 9


class Grammar:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._reader = thesaurus.view(NameReader)
        self._conventions = self._reader.model.trie("conventions")
        self.names_only_a_thing = lru_cache(1 << 14)(self._names_only_a_thing)

    def _names_only_a_thing(self, text: str) -> bool:
        """True for a plain noun phrase that is no convention. A name in doubt passes."""
        if not text.isascii() or len(text) > LONGEST_NAME:
            return False
        name = self._reader.read(text, "function")
        words = list(map(self._reader.tagger.word, name.words))
        if not words or "".join(name.words).lower() in self._conventions:
            return False
        if words[0].lower in CUSTOMARY_FIRST or words[-1].lower in CUSTOMARY_LAST:
            return False
        # toString, onClick, valueOf and utf8ToLatin1 say what they do with a preposition.
        if any(word.lower in CLOSED_CLASSES or word.lower == "2" for word in words):
            return False
        spelled_out = list(map(self._reader.tagger.word, name.expansions))
        if _may_open_as_verb(words[0]) or any(map(_is_verb, words + spelled_out)):
            return False
        # A last word that English lacks may stand for a verb, and a participle reports an event or a state.
        if not words[-1].profile.forms or words[-1].kind in ("past", "gerund"):
            return False
        return set(name.tags) <= {"N", "NPL", "NM", "PRE", "D"}


def _is_verb(word: Word) -> bool:
    """Whether it reads as a verb wherever it stands, as in buffer_flush."""
    profile, forms = word.profile, WordForm(word.profile.forms)
    if word.verb >= 3 or profile.english_verb == ALWAYS or forms == WordForm.VERB:
        return True
    if not forms:
        return word.lower.endswith(("ize", "ise", "ify", "ate"))
    return 0 < profile.beside_verbs <= 2 or (WordForm.THIRD_PERSON in forms and word.verb == 2)


def _may_open_as_verb(word: Word) -> bool:
    """As "list" does in list_users and "mask" in maskNumbers, though both are mostly nouns."""
    profile = word.profile
    if not profile.forms:
        # An abbreviation, as in eval_model, or a coinage, as in unprotectData.
        return profile.leads_functions >= EVEN or word.lower.startswith(("un", "re", "de"))
    if not profile.forms & WordForm.VERB:
        return profile.leads_functions > EVEN and word.verb > 0
    return (
        word.verb > 0
        or profile.leads_functions >= EVEN
        or (profile.text_verb > 1 and profile.english_verb > 2)
    )


# Grammar settles close calls. It must not overturn a spelling that is far likelier.
WORST_FIT = 0.02
# Log-odds for each step of `Word.verb`, where a function's name needs a verb.
VERB_STEP = 0.7
# Log-odds that a predicate, as "valid" or "closed", ends a question such as isValid.
PREDICATE = 1.5
PAIR_WEIGHT = 0.8
# The share of a word's pair evidence that its mere frequency explains.
FREQUENCY_SHARE = 0.5


def _profiles(_: Thesaurus) -> Profiles:
    return Profiles(shipped_model())


def grammatical_fit(
    thesaurus: Thesaurus, text: str, name: tuple[int, int], part: tuple[int, int], candidates: Sequence[str]
) -> list[float]:
    """For each candidate to replace a part of a name in the text, a factor in (0, 1]. The best fit gets 1."""
    profiles = thesaurus.view(_profiles)
    context = context_at(text, *name)
    before = [word.lower() for word in parts(text[name[0] : part[0]])]
    after = [word.lower() for word in parts(text[part[1] : name[1]])]
    scores = [
        _log_fit(profiles, before, describe(candidate, profiles.of(candidate.lower())), after, context)
        for candidate in candidates
    ]
    return [max(WORST_FIT, math.exp(score - max(scores))) for score in scores]


def _log_fit(profiles: Profiles, before: list[str], word: Word, after: list[str], context: str) -> float:
    score = 0.0
    if context == "function" and not before:
        score += VERB_STEP * (4 if word.kind == "auxiliary" else word.verb)
    if bool(before) != bool(after):
        # The share of the word's uses that stand at this end of a name.
        leaning = (word.profile.first if after else word.profile.last) or EVEN - 1
        score -= math.log1p(math.exp(-LEANING_STEP * (leaning - EVEN)))
    if before and before[-1] in AUXILIARIES and not after and word.kind in ("adjective", "past", "gerund"):
        score += PREDICATE
    for left, right in [
        *((other, word.lower) for other in before[-1:]),
        *((word.lower, other) for other in after[:1]),
    ]:
        if together := profiles.pair(left, right):
            score += PAIR_WEIGHT * NATS_PER_LEVEL * (together + 6 - FREQUENCY_SHARE * word.profile.packages)
    return score
