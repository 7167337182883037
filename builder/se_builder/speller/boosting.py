"""Trains boosted trees, and exports them as the nested lists that the checker runs."""

from collections.abc import Mapping, Sequence
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import ArrayLike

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
    offsets: ArrayLike | None = None,
) -> list[Tree]:
    """`directions` names the features that may only raise (1) or only lower (-1) the odds."""
    settings = {
        "objective": "binary",
        "num_leaves": leaves,
        "learning_rate": min(0.4, 26 / trees),
        # Random thresholds generalize better from so few real slips.
        "extra_trees": True,
        "min_data_in_leaf": 25,
        "lambda_l2": 3.0,
        "feature_fraction": 0.6,
        "max_bin": 127,
        "monotone_constraints": [directions.get(name, 0) for name in features],
        "use_missing": False,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    data = lightgbm.Dataset(
        np.asarray(rows, np.float32),
        np.asarray(labels, np.float32),
        weight=np.asarray(weights),
        init_score=None if offsets is None else np.asarray(offsets),
    )
    booster = lightgbm.train(settings, data, trees)
    return [_export(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
