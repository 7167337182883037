"""What can be told of one word of a name, before its neighbours are looked at."""

from typing import NamedTuple

from se_lint.names.profiles import EVEN, Form, Profile

PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below beneath beside between
    beyond by despite down during except for from in inside into near of off on onto out outside over per
    since through throughout till to toward towards under until up upon versus via vs with within
    without""".split()  # noqa: SIM905
)
DETERMINERS = frozenset(
    """all an another any both each either enough every few fewer her his its last least less many more most
    much my neither next no none our several some such that the their these this those what whatever which
    whose your""".split()  # noqa: SIM905
)
CONJUNCTIONS = frozenset("and or nor but if unless whether because while although than".split())  # noqa: SIM905
ADVERBS = frozenset(
    """again already also always anyway ever here how just later never not now often once only soon still
    then there too twice very when why yet""".split()  # noqa: SIM905
)
AUXILIARIES = frozenset(
    """am are be been being can cannot could did do does had has have is may might must shall should was were
    will would dont""".split()  # noqa: SIM905  # se-lint: ignore dont -- as names write it
)
CLOSED_CLASSES = {
    word: kind
    for kind, words in [
        ("preposition", PREPOSITIONS),
        ("determiner", DETERMINERS),
        ("conjunction", CONJUNCTIONS),
        ("adverb", ADVERBS),
        ("auxiliary", AUXILIARIES),
    ]
    for word in words
}


class Word(NamedTuple):
    lower: str
    shape: str
    # A first guess at the part of speech, from the word alone.
    kind: str
    # From 0 (never a verb) to 4 (nearly always one).
    verb: int
    profile: Profile


def shape_of(text: str) -> str:
    return "A" if text.isupper() else "Aa" if text[:1].isupper() else "a"


def describe(text: str, profile: Profile) -> Word:
    lower = text.lower()
    verb = _verb_strength(profile)
    return Word(lower, shape_of(text), _kind(lower, profile, verb), verb, profile)


def _verb_strength(profile: Profile) -> int:
    votes = [*[profile.leads_functions] * 5, *[profile.text_verb] * 3, *[profile.inside_functions] * 2]
    votes = [vote for vote in votes if vote] or [profile.english_verb or EVEN]
    lean = sum(votes) / len(votes)
    if not profile.forms & (Form.VERB.value | Form.THIRD_PERSON.value) and profile.text_verb < EVEN:
        lean -= 0.8
    return (lean > 3.6) + (lean > 4.35) + (lean > 5.3) + (lean > 6.3)


def _kind(word: str, profile: Profile, verb: int) -> str:
    if word in CLOSED_CLASSES:
        return CLOSED_CLASSES[word]
    if word.isdigit():
        return "number"
    if not word.isalpha():
        return "numbered" if word[:1].isalpha() else "measure"
    if len(word) == 1:
        return "letter"
    forms = profile.forms
    if verb >= 3 and (not forms or forms & Form.VERB.value):
        return "verb"
    if not forms:
        if word.endswith("ed") and len(word) > 4:
            return "past"
        if word.endswith("ing") and len(word) > 5:
            return "gerund"
        if word.endswith("s") and len(word) > 2 and word[-2] not in "su":
            return "unlisted-s"
        return "unlisted" if profile.packages > 8 else "rare"
    if (
        forms & Form.PAST.value
        and not forms & Form.VERB.value
        and (word.endswith("ed") or profile.english_verb >= EVEN)
    ):
        return "past"
    if forms & Form.GERUND.value:
        return "gerund"
    if forms & Form.THIRD_PERSON.value and (not forms & Form.PLURAL.value or verb >= 3):
        return "third-person"
    if forms & Form.PLURAL.value:
        return "plural"
    if forms & Form.ADVERB.value and (forms == Form.ADVERB.value or word.endswith("ly")):
        return "adverb"
    if is_adjective(profile):
        return "adjective"
    return "noun-verb" if verb == 2 else "short" if len(word) == 2 else "noun"


def is_adjective(profile: Profile) -> bool:
    if not profile.forms & Form.ADJECTIVE.value:
        return False
    return not profile.forms & (Form.NOUN.value | Form.VERB.value) or profile.english_adjective >= EVEN
