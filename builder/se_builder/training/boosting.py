"""Trains boosted trees, and exports them as the nested lists that the checker runs."""

from collections.abc import Mapping, Sequence
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import ArrayLike, NDArray

from se_lint.spelling.trees import Tree


def _export(node: dict[str, Any]) -> Tree:
    if "leaf_value" in node:
        return round(node["leaf_value"], 3)
    threshold = float(f"{node['threshold']:.4g}")
    return [node["split_feature"], threshold, _export(node["left_child"]), _export(node["right_child"])]


def train_trees(
    rows: ArrayLike,
    labels: ArrayLike,
    weights: ArrayLike,
    *,
    features: Sequence[str],
    directions: Mapping[str, int],
    trees: int,
    leaves: int,
    is_scarce: bool = True,
) -> list[Tree]:
    """`directions` names the features that may only raise (1) or only lower (-1) the odds.

    Where true examples are scarce, thresholds are drawn at random, which generalizes better.
    """
    settings = {
        "objective": "binary",
        "num_leaves": leaves,
        "learning_rate": min(0.4, (26 if is_scarce else 20) / trees),
        "extra_trees": is_scarce,
        "min_data_in_leaf": 25,
        "lambda_l2": 3.0,
        "feature_fraction": 0.6 if is_scarce else 0.4,
        "max_bin": 127,
        "monotone_constraints": [directions.get(name, 0) for name in features],
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(
        np.asarray(rows, np.float32), np.asarray(labels, np.float32), weight=np.asarray(weights)
    )
    booster = lightgbm.train(settings, data, trees)
    return [_export(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]


def predict(trees: Sequence[Tree], rows: NDArray[np.float32]) -> NDArray[np.float64]:
    """The log odds of many rows at once."""
    odds = np.zeros(len(rows))
    everything = np.arange(len(rows))
    pending = [(tree, everything) for tree in trees]
    while pending:
        node, chosen = pending.pop()
        if isinstance(node, list):
            is_left = rows[chosen, node[0]] <= node[1]
            pending += (node[2], chosen[is_left]), (node[3], chosen[~is_left])
        else:
            odds[chosen] += node
    return odds
