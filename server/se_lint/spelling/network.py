"""Runs the judge's network, which has one hidden layer, without a machine-learning library."""

import sys
from array import array
from collections.abc import Mapping, Sequence
from math import log1p
from operator import mul
from typing import Any

# Inputs and weights are whole numbers: so many steps to a standard deviation, and to a weight of 1.
INPUT_STEPS, WEIGHT_STEPS = 32, 512
# An input counts as no farther than this from its mean, so that no odd one can decide alone.
MOST_STEPS = 4 * INPUT_STEPS

_MIDDLE = 1 << 31


def _packed(weights: Sequence[int]) -> int:
    """One long integer with 32 bits for each hidden unit, so that one sum serves them all."""
    return int.from_bytes(array("I", [_MIDDLE + weight for weight in weights]), sys.byteorder)


class Network:
    """`numbers` has for each numeric feature its column, whether it is a count, its mean, its deviation and
    its weights. `classes` has for each other feature its column, its values, and the weights of each.
    """

    def __init__(self, model: Mapping[str, Any]) -> None:
        self._outputs, self._offset = model["outputs"], model["offset"]
        zero = _packed([0] * len(self._outputs))
        self._biases = _packed([INPUT_STEPS * bias for bias in model["biases"]])
        self._scales = [
            (column, is_count, mean, INPUT_STEPS / deviation)
            for column, is_count, mean, deviation, _ in model["numbers"]
        ]
        self._weights = [_packed(number[-1]) - zero for number in model["numbers"]]
        self._classes = [
            (column, dict(zip(values, [INPUT_STEPS * (_packed(row) - zero) for row in rows], strict=True)))
            for column, values, rows in model["classes"]
        ]

    def __call__(self, features: Sequence[float]) -> float:
        """The log odds."""
        steps = [
            round(((log1p(features[column]) if is_count else features[column]) - mean) * scale)
            for column, is_count, mean, scale in self._scales
        ]
        inputs = [MOST_STEPS if it > MOST_STEPS else -MOST_STEPS if it < -MOST_STEPS else it for it in steps]
        total: int = sum(map(mul, inputs, self._weights), self._biases)
        total += sum([rows.get(features[column], 0) for column, rows in self._classes])
        units = array("I", total.to_bytes(4 * len(self._outputs), sys.byteorder))
        odds = sum(
            [(it - _MIDDLE) * out for it, out in zip(units, self._outputs, strict=True) if it > _MIDDLE]
        )
        return float(odds / (INPUT_STEPS * WEIGHT_STEPS) + self._offset)
