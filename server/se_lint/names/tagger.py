"""Tags the words of a name with a linear-chain conditional random field.

Training takes its features from here. The finer tags are those of Olney, Hill, Thurber and Lemma.
"""

import json
import struct
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from se_lint.names.model import Profiles, Word, WordForm, describe, is_adjective
from se_lint.thesaurus.file import Container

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
VERB = WordForm.VERB.value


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


TAGS = ("N", "NPL", "NM", "V", "VM", "P", "DT", "CJ", "D", "PRE")
# Weights are whole numbers, in hundredths of a natural log unit.
SCALE = 100
WEIGHT_ROW = struct.Struct(f"<{len(TAGS)}h")

# A feature's ten weights lie side by side in one integer, so one addition serves every tag.
LANES = struct.Struct(f"<{len(TAGS)}I")
ZERO = 1 << 24
ALL_ZERO = int.from_bytes(LANES.pack(*[ZERO] * len(TAGS)), "little")

# Tags this far behind a word's best are not worth following.
BEAM = 5 * SCALE
CACHE_SIZE = 1 << 16


class Tagger:
    def __init__(self, model: Container, profiles: Profiles) -> None:
        self._profiles = profiles
        self._features = model.trie("tagger.features")
        self._rows = model.section("tagger.weights")
        # By group of contexts, then by tag, then by the tag before.
        self._transitions: dict[str, list[list[int]]] = json.loads(bytes(model.section("tagger.transitions")))
        cached = lru_cache(CACHE_SIZE)
        self.word = cached(self._word)
        self._own_facts = cached(lambda text: own_facts(self.word(text)))
        self._weights = cached(self._load_weights)
        self._own = cached(self._sum_own)
        self._neighbour = cached(self._sum_neighbour)
        self._weigher = cache(self._make_weigher)

    def _word(self, text: str) -> Word:
        return describe(text, self._profiles.of(text.lower()))

    def _load_weights(self, feature: str) -> int:
        index = self._features.get(feature) if feature.isascii() else None
        if index is None:
            return 0
        row = WEIGHT_ROW.unpack_from(self._rows, index * WEIGHT_ROW.size)
        return int.from_bytes(LANES.pack(*[weight + ZERO for weight in row]), "little") - ALL_ZERO

    def _make_weigher(self, slot: str) -> Callable[[str], int]:
        return lru_cache(CACHE_SIZE // 4)(lambda fact: sum(map(self._weights, features(slot, fact))))

    def _sum_own(self, text: str, slot: str) -> int:
        return sum(map(self._weigher(slot), self._own_facts(text)), ALL_ZERO)

    def _sum_neighbour(self, text: str, side: str, slot: str) -> int:
        return sum(map(self._weigher(slot), neighbour_facts(self.word(text), side)))

    def _scores(self, words: Sequence[str], context: str) -> list[tuple[int, ...]]:
        scores = []
        last = len(words) - 1
        joint = joint_facts(list(map(self.word, words)), context)
        for index, slot in enumerate(slots(len(words), context)):
            total = sum(map(self._weigher(slot), joint[index]), self._own(words[index], slot))
            if index:
                total += self._neighbour(words[index - 1], "<", slot)
            if index < last:
                total += self._neighbour(words[index + 1], ">", slot)
            scores.append(LANES.unpack(total.to_bytes(LANES.size, "little")))
        return scores

    def tag(self, words: Sequence[str], context: str) -> list[str]:
        if not words:
            return []
        transitions = self._transitions[group_of(context)]
        # Viterbi. A path is its score, its last tag, and the path before that.
        paths: list[Trail] = []
        for scores in self._scores(words, context):
            floor = max(scores) - BEAM
            if not paths:
                paths = [(score, tag, None) for tag, score in enumerate(scores) if score > floor]
                continue
            extended: list[Trail] = []
            for tag, score in enumerate(scores):
                if score > floor:
                    arrivals = transitions[tag]
                    best, origin = 0, None
                    for path in paths:
                        if (total := path[0] + arrivals[path[1]]) > best:
                            best, origin = total, path
                    extended.append((best + score, tag, origin))
            paths = extended
        tags = []
        step: Trail | None = max(paths)
        while step:
            tags.append(TAGS[step[1]])
            step = step[2]
        return tags[::-1]


Trail = tuple[int, int, "Trail | None"]


PRONOUNS = {
    "it",
    "me",
    "you",
    "them",
    "us",
    "we",
    "my",
    "your",
    "our",
    "its",
    "their",
    "his",
    "her",
    "itself",
}
PARTICLES = {"up", "down", "out", "off", "back", "away", "over", "through"}
RENAMED = {"NPL": "NP", "PRE": "UN"}


def refine(words: Sequence[Word], tags: Sequence[str]) -> list[str]:
    return [_refine(word, tag, before) for word, tag, before in zip(words, tags, ["", *tags], strict=False)]


def _refine(word: Word, tag: str, tag_before: str) -> str:
    forms = WordForm(word.profile.forms)
    if word.lower in PRONOUNS and (tag == "DT" or tag_before in ("V", "P")):
        return "PN"
    if word.lower in PARTICLES and tag in ("P", "VM") and tag_before == "V":
        return "VPR"
    if tag in ("V", "NM") and word.kind == "past":
        return "PP"
    if tag == "V":
        if word.kind == "gerund" or WordForm.THIRD_PERSON in forms:
            return "V3"
        return "PP" if WordForm.PAST in forms and WordForm.VERB not in forms else "V"
    if tag == "N" and tag_before == "V" and is_adjective(word.profile) and WordForm.NOUN not in forms:
        return "ADJ"
    if tag == "NM":
        if is_adjective(word.profile) or word.kind in ("determiner", "preposition"):
            return "ADJ"
        if word.kind == "gerund" and WordForm.NOUN not in forms:
            return "V3"
        return "NP" if word.kind == "plural" else "N"
    return RENAMED.get(tag, tag)
