"""How well a word fits the grammatical place of one part of a name."""

import math
from collections.abc import Sequence

from se_lint.names.contexts import context_at
from se_lint.names.model import shipped_model
from se_lint.names.parts import parts
from se_lint.names.profiles import EVEN, LEANING_STEP, NATS_PER_LEVEL, Profiles
from se_lint.names.words import AUXILIARIES, Word, describe
from se_lint.thesaurus.stack import Thesaurus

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
