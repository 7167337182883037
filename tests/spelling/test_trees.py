import random

import pytest

from se_lint.spelling.trees import load_model, log_odds, tabulate


def splits(node):
    return [node[:2], *splits(node[2]), *splits(node[3])] if isinstance(node, list) else []


@pytest.mark.parametrize("part", ["usage", "word", "judge", "references"])
def test_tables_give_exactly_what_walking_the_trees_does(part):
    trees = load_model("words")[part]["trees"]
    tests = [split for tree in trees for split in splits(tree)]
    run, rng = tabulate(trees), random.Random(0)
    for _ in range(50):
        rng.shuffle(tests)
        values = {feature: threshold + rng.choice([-1, 0, 0, 1e-9, 1]) for feature, threshold in tests}
        features = [values.get(feature, 0) for feature in range(max(values) + 1)]
        assert run(features) == log_odds(trees, features)
