"""Fits the weights that rank the splits of a run of letters."""

import json
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from se_lint.names.runs import Runs, places
from se_lint.names.words import shape_of

PENALTY = 0.5
SMALLEST_WEIGHT = 0.1


def splitter_sections(labelled: Sequence[Sequence[str]], runs: Runs) -> dict[str, bytes]:
    """`labelled` holds the words of each run, as written."""
    columns: dict[str, int] = {}
    cells: list[tuple[int, int, float]] = []
    # Each run has a row for leaving it whole, which is empty, and then a row for each candidate.
    starts, right_rows, rows = [], [], 0
    for words in labelled:
        written, right = "".join(words), tuple(word.lower() for word in words)
        run = written.lower()
        candidates = [(run,), *runs.candidates(run)]
        if runs.is_plain_word(run) or right not in candidates:
            continue
        for row, pieces in enumerate(candidates[1:], rows + 1):
            each = map(runs.piece_features, pieces, places(pieces))
            for name, value in chain(runs.features(run, shape_of(written), pieces), *each):
                cells.append((row, columns.setdefault(name, len(columns)), value))
        starts.append(rows)
        right_rows.append(rows + candidates.index(right))
        rows += len(candidates)
    at_rows, at_columns, values = zip(*cells, strict=True)
    matrix = sparse.csr_array((values, (at_rows, at_columns)), shape=(rows, len(columns)), dtype=float)
    sizes = np.diff([*starts, rows])

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = matrix @ weights
        partitions = np.logaddexp.reduceat(scores, starts)
        error = np.exp(scores - np.repeat(partitions, sizes))
        error[right_rows] -= 1
        loss = partitions.sum() - scores[right_rows].sum() + PENALTY / 2 * weights @ weights
        return float(loss), matrix.T @ error + PENALTY * weights

    fitted = optimize.minimize(loss_and_gradient, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    kept = {
        name: round(float(w), 2) for name, w in zip(columns, fitted, strict=True) if abs(w) >= SMALLEST_WEIGHT
    }
    return {"splitter.weights": json.dumps(kept, sort_keys=True, separators=(",", ":")).encode()}
