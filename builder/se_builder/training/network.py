"""Trains a network with one hidden layer, and exports it as the whole numbers that the checker runs."""

from collections.abc import Container, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from se_lint.spelling.network import INPUT_STEPS, MOST_STEPS, WEIGHT_STEPS

Floats = NDArray[np.float32]

HIDDEN = 96
PASSES, BATCH, LEAST_STEPS = 30, 1024, 500
RATE, DECAY, DROPOUT = 3e-3, 3.5e-4, 0.25
# Less, or what is seldom seen would count for too little.
LINEAR_DECAY = 5e-6
# A flag that is seldom set would otherwise be many deviations large.
LEAST_DEVIATION = 0.3


def _inputs(model: dict[str, Any], rows: Floats) -> Floats:
    limit = MOST_STEPS / INPUT_STEPS
    numbers = (
        np.clip(
            ((np.log1p(rows[:, column]) if is_count else rows[:, column]) - mean) / deviation, -limit, limit
        )
        for column, is_count, mean, deviation, *_ in model["numbers"]
    )
    flags = (rows[:, column] == value for column, values, *_ in model["classes"] for value in values)
    return np.column_stack([*numbers, *flags]).astype(np.float32, copy=False)


def _encoding(rows: Floats, features: Sequence[str], classes: Container[str], counts: Container[str]) -> Any:
    model: dict[str, list[list[Any]]] = {"numbers": [], "classes": []}
    for column, name in enumerate(features):
        if name in classes:
            model["classes"].append([column, np.unique(rows[:, column]).astype(int).tolist()])
        else:
            values = np.log1p(rows[:, column]) if name in counts else rows[:, column]
            spread = float(values.mean(dtype=float)), max(LEAST_DEVIATION, float(values.std(dtype=float)))
            model["numbers"].append([column, name in counts, *(round(it, 3) for it in spread)])
    return model


def _descend(inputs: Floats, labels: Floats, weights: NDArray[np.float64]) -> list[Floats]:
    """By Adam. It returns the hidden layer and its biases, the outputs, a linear term, and the offset."""
    random, size = np.random.default_rng(0), inputs.shape[1]
    starts = (
        random.normal(0, size**-0.5, (size, HIDDEN)),
        np.zeros(HIDDEN),
        random.normal(0, 0.3 * HIDDEN**-0.5, HIDDEN),
        np.zeros(size),
        np.zeros(1),
    )
    hidden, biases, outputs, linear, offset = parts = [it.astype(np.float32) for it in starts]
    momenta, variances = ([np.zeros_like(it) for it in parts] for _ in range(2))
    # Half of a row's weight is how often it is drawn, and half is how much it then counts.
    roots = np.sqrt(weights)
    factors = (roots / np.average(roots, weights=roots) / BATCH).astype(np.float32)
    steps = max(LEAST_STEPS, PASSES * len(inputs) // BATCH)
    for step, batch in enumerate(random.choice(len(inputs), (steps, BATCH), p=roots / roots.sum()), 1):
        seen = inputs[batch]
        units = seen @ hidden + biases
        gates = (units > 0) * (random.random(units.shape, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
        units *= gates
        errors = (expit(units @ outputs + seen @ linear + offset) - labels[batch]) * factors[batch]
        back = np.outer(errors, outputs) * gates
        slopes = (
            seen.T @ back + DECAY * hidden,
            back.sum(0),
            errors @ units + DECAY * outputs,
            errors @ seen + LINEAR_DECAY * linear,
            errors.sum(keepdims=True),
        )
        for part, momentum, variance, slope in zip(parts, momenta, variances, slopes, strict=True):
            momentum += 0.1 * (slope - momentum)
            variance += max(0.003, 1 / step) * (slope**2 - variance)
            part -= RATE * min(1, 1.5 * (1 - step / steps)) * momentum / (np.sqrt(variance) + 1e-6)
            # Arithmetic on what has decayed to almost nothing is very slow.
            part[np.abs(part) < 1e-12] = 0
    return parts


def train_network(
    rows: Floats,
    labels: NDArray[np.bool_],
    weights: NDArray[np.float64],
    *,
    features: Sequence[str],
    classes: Container[str],
    counts: Container[str],
) -> dict[str, Any]:
    """`classes` names the features whose values have no order, and `counts` those taken by their log."""
    model: dict[str, Any] = _encoding(rows, features, classes, counts)
    hidden, biases, outputs, linear, offset = _descend(
        _inputs(model, rows), labels.astype(np.float32), weights
    )
    # A unit and its opposite pass the linear term on unchanged.
    steps = iter(np.rint(np.column_stack([hidden, linear, -linear]) * WEIGHT_STEPS).astype(int).tolist())
    for number in model["numbers"]:
        number.append(next(steps))
    for feature in model["classes"]:
        feature.append([next(steps) for _ in feature[1]])
    return model | {
        "biases": [*np.rint(biases * WEIGHT_STEPS).astype(int).tolist(), 0, 0],
        "outputs": [*(round(it, 3) for it in outputs.tolist()), 1, -1],
        "offset": round(float(offset[0]), 3),
    }


def run_network(model: dict[str, Any], rows: Floats) -> NDArray[np.float64]:
    """The log odds of many rows at once."""
    steps = [*(it[-1] for it in model["numbers"]), *(row for it in model["classes"] for row in it[-1])]
    units = (_inputs(model, rows) @ np.array(steps, np.float32) + model["biases"]) / WEIGHT_STEPS
    return np.asarray(np.maximum(units, 0) @ model["outputs"] + model["offset"])
