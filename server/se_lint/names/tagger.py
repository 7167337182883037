"""Tags the words of a name with a linear-chain conditional random field."""

import json
import struct
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from se_lint.names.features import features, group_of, joint_facts, neighbour_facts, own_facts, slots
from se_lint.names.profiles import Profiles
from se_lint.names.words import Word, describe
from se_lint.thesaurus.container import Container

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
