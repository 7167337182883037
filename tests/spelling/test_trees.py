import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_builder.training.network import run_network
from se_lint.spelling.network import Network
from se_lint.spelling.speller import _lists
from se_lint.spelling.trees import load_model, log_odds, tabulate


def splits(node):
    return [node[:2], *splits(node[2]), *splits(node[3])] if isinstance(node, list) else []


@pytest.mark.parametrize("part", ["usage", "word", "references"])
def test_tables_give_exactly_what_walking_the_trees_does(part):
    trees = load_model("words")[part]["trees"]
    tests = [split for tree in trees for split in splits(tree)]
    run, rng = tabulate(trees), random.Random(0)
    for _ in range(50):
        rng.shuffle(tests)
        values = {feature: threshold + rng.choice([-1, 0, 0, 1e-9, 1]) for feature, threshold in tests}
        features = [values.get(feature, 0) for feature in range(max(values) + 1)]
        assert run(features) == log_odds(trees, features)


def test_the_checker_runs_the_network_as_training_does():
    model = load_model("words")["judge"]
    rng = np.random.default_rng(0)
    rows = np.zeros((200, len(model["features"])), np.float32)
    for column, is_count, mean, deviation, _ in model["numbers"]:
        values = rng.normal(mean, 2 * deviation, len(rows))
        rows[:, column] = np.expm1(abs(values)) if is_count else values
    for column, values, _ in model["classes"]:
        rows[:, column] = rng.choice([*values, 99], len(rows))
    expected = run_network(model, rows)
    assert expected.std() > 1
    assert [*map(Network(model), rows.tolist())] == pytest.approx(expected, abs=0.15)


@settings(derandomize=True, database=None)
@given(st.sets(st.text("ab'", min_size=1, max_size=3)), st.text("ab'", min_size=1, max_size=3))
def test_a_word_is_found_among_those_that_training_saw(words, word):
    assert _lists(word, f" {' '.join(sorted(words))} ") == (word in words)
