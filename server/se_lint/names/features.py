"""The evidence that the tagger weighs. Training and tagging both get it from here."""

from collections.abc import Sequence

from se_lint.names.profiles import Form
from se_lint.names.words import Word

# The few classes of word that shape a phrase. All other kinds are "n", for noun.
CLASSES = {
    "preposition": "b",
    "conjunction": "b",
    "adverb": "b",
    "determiner": "t",
    "number": "d",
    "auxiliary": "v",
    "verb": "v",
    "past": "p",
}
PLURAL_KINDS = ("plural", "unlisted-s", "third-person")
LONGEST_PATTERN = 6
VERB = Form.VERB.value


def group_of(context: str) -> str:
    """Attributes, parameters and declarations are all variables, and read much alike."""
    return "F" if context == "function" else "C" if context == "class" else "V"


def slots(length: int, context: str) -> list[str]:
    """For each word: its position (only, first, second, middle or last), and the group of its context."""
    positions = "o" if length == 1 else ("fs" + "m" * length)[: length - 1] + "l"
    group = group_of(context)
    return [position + group for position in positions[:length]]


def features(slot: str, fact: str) -> tuple[str, ...]:
    """A fact has three weights: anywhere, in this position, and in this position of such a name."""
    return fact, f"{slot[0]} {fact}", f"{slot} {fact}"


def own_facts(word: Word) -> tuple[str, ...]:
    profile, size = word.profile, len(word.lower)
    return (
        "*",
        f"w={word.lower}",
        f"k={word.kind}",
        f"v={word.verb}",
        f"end={word.lower[-2:]}",
        f"len={min(size, 6)}{word.shape}",
        f"plural={word.kind in PLURAL_KINDS}",
        f"forms={profile.forms}",
        f"ev={profile.english_verb}",
        f"tv={profile.text_verb}",
        f"lf={profile.leads_functions}",
        f"if={profile.inside_functions}",
        f"bv={profile.beside_verbs}",
        f"first={profile.first}",
        f"last={profile.last}",
        f"pk={profile.packages // 3}{profile.forms > 0:d}",
        f"pn={profile.prefixed_names // 2}",
        f"ps={profile.prefix_share // 3}{profile.forms > 0:d}{min(size, 4)}",
    )


def neighbour_facts(word: Word, side: str) -> tuple[str, ...]:
    """What a word says about the word on whose left (<) or right (>) it stands."""
    return (
        f"{side}w={word.lower}",
        f"{side}k={word.kind}",
        f"{side}v={word.verb}",
        f"{side}last={word.profile.last}",
    )


def joint_facts(words: Sequence[Word], context: str) -> list[list[str]]:
    """For each word, the evidence that takes several words to see."""
    kinds = ["^", *[word.kind for word in words], "$"]
    pattern = "".join([CLASSES.get(word.kind, "n") for word in words])
    classes = f"^{pattern}$$"
    style = " ".join([word.shape for word in (*words[:2], words[-1])])
    verbs = [4 if word.kind == "auxiliary" else word.verb for word in words]
    later = [0] * len(words)
    for index in range(len(words) - 1, 0, -1):
        later[index - 1] = max(later[index], verbs[index])
    size = min(len(words), 5)
    earlier = 0
    rows = []
    for index, (lower, _, kind, verb, _) in enumerate(words):
        left, right = kinds[index], kinds[index + 2]
        row = [
            f"{context} {kind}",
            f"{left} [{kind}]",
            f"[{kind}] {right}",
            f"c {classes[index : index + 4]}",
            f"verbs {earlier} {verbs[index]} {later[index]}",
            f"{kind} verbs {earlier > 2} {later[index] > 2}",
            f"{kind} of {size} {style}",
            f"{kind} opens {kinds[1]}",
        ]
        if not index:
            # "cache" opens cacheResult as a verb, but cache_insert as a noun.
            may_be_verb = words[0].profile.forms & VERB > 0
            row.append(f"{may_be_verb} {verb} before {later[0] > 2} {classes[2]} {style}")
        if len(words) <= LONGEST_PATTERN:
            row.append(f"{index} of {pattern}")
        if verb > 1 or pattern[index] != "n":
            row += f"[{lower}] {classes[index + 2]}", f"{classes[index]} [{lower}]"
        elif len(lower) < 3:
            row.append(f"[{lower}] {style}")
        rows.append(row)
        earlier = max(earlier, verbs[index])
    return rows
