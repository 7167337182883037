"""The trained models, and the few lines that run boosted trees without a machine-learning library."""

import json
import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import accumulate
from math import exp
from operator import and_, getitem
from typing import Any

MODEL_FOLDER = os.path.join(os.path.dirname(__file__), "models")

# A leaf's value, or [feature, threshold, tree for values up to it, tree for values above].
Tree = Any
# Leaves have three decimals.
LEAF_STEPS = 1000
WALKS_WORTH_TABLES = 60


@cache
def load_model(name: str) -> dict[str, Any]:
    with open(os.path.join(MODEL_FOLDER, f"{name}.json"), "rb") as file:
        model: dict[str, Any] = json.load(file)
    return model


def log_odds(trees: Sequence[Tree], features: Sequence[float]) -> float:
    total = 0.0
    for node in trees:
        while node.__class__ is list:
            node = node[2] if features[node[0]] <= node[1] else node[3]
        total += node
    return round(total * LEAF_STEPS) / LEAF_STEPS


def tabulate(trees: Sequence[Tree]) -> Callable[[Sequence[float]], float]:
    """`log_odds` for all the trees at once, on one long integer with a bit for each leaf.

    A feature above a node's threshold rules out the leaves on the node's left, and a tree's first leaf
    that is left standing is the one reached (Lucchese and others, QuickScorer, 2015).
    """
    leaves: list[int] = []
    ruled_out: dict[int, dict[float, int]] = defaultdict(lambda: defaultdict(int))

    def number_leaves(node: Tree) -> int:
        first = len(leaves)
        if node.__class__ is list:
            number_leaves(node[2])
            ruled_out[node[0]][node[1]] |= (1 << number_leaves(node[3])) - (1 << first)
        else:
            leaves.append(round(node * LEAF_STEPS))
        return first

    firsts = sum(1 << number_leaves(tree) for tree in trees)
    every_leaf, least = (1 << len(leaves)) - 1, min(leaves)
    tests = [ruled_out[feature] for feature in range(max(ruled_out, default=0) + 1)]
    thresholds = [sorted(test) for test in tests]
    masks = [list(accumulate([every_leaf, *(~test[at] for at in sorted(test))], and_)) for test in tests]
    # For each binary digit, the leaves whose value has it.
    digits = [
        int("".join(["01"[leaf - least >> place & 1] for leaf in reversed(leaves)]), 2)
        for place in range((max(leaves) - least).bit_length())
    ]

    def run(features: Sequence[float]) -> float:
        standing: int = reduce(and_, map(getitem, masks, map(bisect_left, thresholds, features)))
        reached = standing ^ (standing & standing - firsts)
        total = sum([(reached & digit).bit_count() << place for place, digit in enumerate(digits)])
        return (total + least * len(trees)) / LEAF_STEPS

    return run


class Forest:
    """Gives `log_odds`. Tables take a few milliseconds to make, so only a long run makes them."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._trees = trees
        self._walks = 0
        self._tables: Callable[[Sequence[float]], float] | None = None

    def __call__(self, features: Sequence[float]) -> float:
        if self._tables:
            return self._tables(features)
        self._walks += 1
        if self._walks > WALKS_WORTH_TABLES:
            self._tables = tabulate(self._trees)
        return log_odds(self._trees, features)


def chance(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50.0)))
