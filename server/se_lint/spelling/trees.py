"""The trained models, and the few lines that run boosted trees without a machine-learning library."""

import json
import os
from collections.abc import Sequence
from functools import cache
from math import exp
from typing import Any

MODEL_FOLDER = os.path.join(os.path.dirname(__file__), "models")

# A leaf's value, or [feature, threshold, tree for values up to it, tree for values above].
Tree = Any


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
    return total


def chance(odds: float) -> float:
    return 1 / (1 + exp(-max(odds, -50.0)))
