"""The evidence that the tagger weighs. Training and tagging both get it from here."""

from collections.abc import Sequence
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
    """am are be been being can cannot could did do does dont had has have is may might must shall should was
    were will would""".split()  # noqa: SIM905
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
PLURAL_KINDS = ("plural", "unlisted-s", "third-person")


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


def slots(length: int, context: str) -> list[str]:
    """For each word: its position (only, first, second, middle or last), and whether it is in a function."""
    positions = "o" if length == 1 else ("fs" + "m" * length)[: length - 1] + "l"
    group = "F" if context == "function" else "C" if context == "class" else "V"
    return [position + group for position in positions[:length]]


def own_features(word: Word, slot: str) -> list[str]:
    profile = word.profile
    facts = (
        "*",
        f"w={word.lower}",
        f"k={word.kind}",
        f"v={word.verb}",
        f"end={word.lower[-2:]}",
        f"len={min(len(word.lower), 6)}{word.shape}",
        f"forms={profile.forms}",
        f"ev={profile.english_verb}",
        f"tv={profile.text_verb}",
        f"lf={profile.leads_functions}",
        f"if={profile.inside_functions}",
        f"first={profile.first}",
        f"last={profile.last}",
        f"pk={profile.packages // 3}{profile.forms > 0:d}",
        f"pn={profile.prefixed_names // 2}",
    )
    position = slot[0]
    return [
        *facts,
        f"end3={word.lower[-3:]}",
        f"plural={word.kind in PLURAL_KINDS}",
        *[position + " " + fact for fact in facts],
        *[slot + " " + fact for fact in facts],
    ]


def neighbour_features(word: Word, side: str, slot: str) -> list[str]:
    """What a word says about the word in `slot`, on whose left (<) or right (>) it stands."""
    facts = (f"{side}w={word.lower}", f"{side}k={word.kind}", f"{side}v={word.verb}")
    return [*facts, f"{side}last={word.profile.last}", *[slot + " " + fact for fact in facts]]


def joint_features(words: Sequence[Word], places: Sequence[str], context: str) -> list[tuple[str, ...]]:
    """For each word, the evidence that takes several words to see."""
    kinds = ["^", *[word.kind for word in words], "$", "$"]
    shapes = ["^", *[word.shape for word in words], "$"]
    verbs = [4 if word.kind == "auxiliary" else word.verb for word in words]
    later = [0] * len(words)
    for index in range(len(words) - 1, 0, -1):
        later[index - 1] = max(later[index], verbs[index])
    size = min(len(words), 5)
    earlier = 0
    features = []
    for index, word in enumerate(words):
        slot = places[index]
        left, kind, right, beyond = kinds[index : index + 4]
        features.append(
            (
                f"{context} {slot} {kind}",
                f"{left} [{kind}] {right}",
                f"{slot} {left} [{kind}]",
                f"{slot} [{kind}] {right}",
                f"[{kind}] {right} {beyond}",
                f"[{word.lower}] {right}",
                f"{left} [{word.lower}]",
                f"{slot} verbs {earlier} {verbs[index]} {later[index]}",
                f"{slot} {kind} verbs {earlier > 2:d} {later[index] > 2:d}",
                f"{slot} {kind} of {size} {shapes[index]} {shapes[index + 2]}",
                f"{slot} {kind} opens {kinds[1]}",
                f"{slot} {kind} ends {kinds[-3]}",
                f"{left} [{word.lower}] {right}",
                f"{slot} [{word.lower}] {right}",
                f"{slot} {kind} {word.verb} {right} {size}",
            )
        )
        earlier = max(earlier, verbs[index])
    return features
