"""`se-build train-speller`: fits the speller's models to labelled examples."""

import argparse
import json
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp
from tqdm import tqdm

from se_builder.training.speller_examples import (
    Examples,
    WindowExample,
    WordExample,
    edited_package,
    fixed_typos,
    frequent_words,
)
from se_lint.errors import SeLintError
from se_lint.spelling import real_words
from se_lint.spelling.features import FEATURES, FeatureExtractor, PairFeatures, RankFeatures, WordFeatures
from se_lint.spelling.real_words import RealWordSpeller
from se_lint.spelling.speller import Speller
from se_lint.spelling.suspects import ALONE
from se_lint.spelling.trees import Forest, Tree, chance
from se_lint.thesaurus.file import Thesaurus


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
        # Random thresholds generalize better from so few real typos.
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


SURELY_A_TYPO, PERHAPS_A_TYPO = 0.15, 0.06
FOUND_WEIGHT = 0.5
FREQUENT_TERM_WEIGHT = 0.3
DOUBTFUL_WINDOW = 0.45
# In log odds. A word that its package uses this much is its own, whatever it looks like.
WELL_VOUCHED = 4.0
# Less than all of it, so that a package's own words also teach the model what names look like.
VOUCHING_IN_TRAINING = 0.5
# One example in so many is also shown without its context, so that a word can be judged alone.
ALONE_EVERY = 6

WORD_DIRECTIONS = {
    **dict.fromkeys(("general", "packages", "code_packages", "reference", "stem", "base", "compound"), -1),
    **dict.fromkeys(("short_compound", "surprise", "typed_pairs", "distance", "meant_is_stem"), -1),
    **dict.fromkeys(("edited_share", "family", "beside_person", "code_compound"), -1),
    **dict.fromkeys(("added_oddness", "same_sound", "over_coinage", "overregular", "edited_gain"), 1),
    **dict.fromkeys(("meant_weight", "meant_packages", "slip_rate", "expected", "score", "dictionary"), 1),
    **dict.fromkeys(("software_ratio", "reference_ratio", "code_ratio", "passage_english"), 1),
    **dict.fromkeys(("meant_fit", "meant_fit_before", "meant_fit_after"), 1),
}
WINDOW_DIRECTIONS = {
    name: -1 if name.startswith("typed") else 1
    for name in real_words.FEATURES
    if name.startswith(("typed", "meant", "gain", "odds", "rate")) and not name.endswith("uses")
}


def train_ranker(examples: Sequence[WordExample], thesaurus: Thesaurus) -> list[float]:
    """The weights under which the right correction is likeliest among its rivals."""
    size = len(RankFeatures._fields)
    speller = Speller(thesaurus, {"ranker": [0.0] * size})
    lists, weights = [], []
    for example in examples:
        ranked = speller.rank(example.word, example.around) if example.right else []
        if len(ranked) > 1 and any(it.candidate.text == example.right for it in ranked):
            lists.append(
                [it.evidence for it in sorted(ranked, key=lambda it: it.candidate.text != example.right)]
            )
            weights.append(example.weight)
    table = np.zeros((len(lists), max(map(len, lists)), size))
    absent = np.full(table.shape[:2], -np.inf)
    for row, options in enumerate(lists):
        table[row, : len(options)] = options
        absent[row, : len(options)] = 0

    def loss(ranker: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = table @ ranker + absent
        shares = scores - logsumexp(scores, axis=1, keepdims=True)
        slope = np.einsum("n,nk,nkf->f", weights, np.exp(shares), table) - weights @ table[:, 0]
        return -(weights @ shares[:, 0]) + ranker @ ranker, slope + 2 * ranker

    return [
        round(weight, 3) for weight in minimize(loss, np.zeros(size), jac=True, method="L-BFGS-B").x.tolist()
    ]


def train_word_model(examples: Sequence[WordExample], thesaurus: Thesaurus) -> dict[str, Any]:
    ranker = train_ranker(examples, thesaurus)
    speller, witness = Speller(thesaurus, {"ranker": ranker}), thesaurus.view(FeatureExtractor)
    judged, first_looks = [], []
    for number, example in enumerate(sorted(examples, key=lambda example: example.word)):
        word, facts = (
            example.word,
            (bool(example.right), example.weight, -VOUCHING_IN_TRAINING * example.vouched),
        )
        for around in (example.around, ALONE)[: 1 + (number % ALONE_EVERY == 0)]:
            if ranked := speller.rank(word, around):
                judged.append((speller.features(word, around, ranked), *facts))
        if candidates := speller.candidates(word):
            first_looks.append((witness.word(word) + witness.pair(word, candidates[0]), *facts))

    def fit(table: list[Any], features: Sequence[str], trees: int, leaves: int) -> Any:
        rows, labels, weights, offsets = zip(*table, strict=True)
        return train_trees(
            rows,
            labels,
            weights,
            offsets=offsets,
            features=features,
            directions=WORD_DIRECTIONS,
            trees=trees,
            leaves=leaves,
        )

    return {
        "ranker": ranker,
        "first_look": fit(first_looks, (*WordFeatures._fields, *PairFeatures._fields), 40, 12),
        "judge": fit(judged, FEATURES, 250, 20),
    }


def relabel(
    examples: Sequence[WordExample], right_words: Container[str], thesaurus: Thesaurus
) -> list[WordExample]:
    """Edited packages have real typos too, and counting them as right would cap every probability.

    A first model scores their words. Those that it doubts are typos, unless a review found them right.
    The second round finds the common misspellings, which the first had learned to accept.
    """
    examples = relabelled = sorted(examples, key=lambda example: example.word)
    for _ in range(2):
        judge = Speller(thesaurus, train_word_model(relabelled, thesaurus)).judge
        relabelled = []
        for example in examples:
            if not example.right and example.word not in right_words and example.vouched < WELL_VOUCHED:
                verdict = judge(example.word, example.around)
                if verdict.probability >= SURELY_A_TYPO:
                    example = example._replace(right=verdict.suggestions[0], weight=FOUND_WEIGHT)
                elif verdict.probability >= PERHAPS_A_TYPO:
                    continue
            relabelled.append(example)
    return relabelled


def label_frequent_words(
    examples: Sequence[WordExample], right_words: Container[str], thesaurus: Thesaurus
) -> Iterator[WordExample]:
    """By a model that has not seen them: those that it doubts are typos, unless a review found them right."""
    judge = Speller(thesaurus, train_word_model(examples, thesaurus)).judge
    for example in frequent_words(examples, thesaurus):
        verdict = judge(example.word)
        if verdict.probability >= SURELY_A_TYPO and example.word not in right_words:
            yield example._replace(right=verdict.suggestions[0])
        else:
            yield example._replace(weight=FREQUENT_TERM_WEIGHT)


def train_real_word_model(examples: Sequence[WindowExample], thesaurus: Thesaurus) -> dict[str, Any]:
    speller = RealWordSpeller(thesaurus, {"judge": []})
    table = [
        (features, example.is_typo, example.weight)
        for example in examples
        if (features := speller.features(example.window, example.meant))
    ]

    def fit(table: list[Any]) -> list[Tree]:
        rows, labels, weights = zip(*table, strict=True)
        names = real_words.FEATURES
        return train_trees(
            rows, labels, weights, features=names, directions=WINDOW_DIRECTIONS, trees=120, leaves=20
        )

    # Edited text has `more then` too. What a first model doubts is not shown to the second as right.
    first = Forest(fit(table))
    return {"judge": fit([row for row in table if row[1] or chance(first(row[0])) < DOUBTFUL_WINDOW])}


def gather_examples(typos: Path, edited: Path, right_words: Path, thesaurus: Thesaurus) -> Examples:
    examples = fixed_typos(typos, thesaurus)
    for package in tqdm(sorted(edited.iterdir()), "reading packages", disable=None):
        words, windows = edited_package(package, thesaurus)
        examples.words.extend(words)
        examples.windows.extend(windows)
    reviewed = set(right_words.read_text(encoding="utf-8").split())
    words = relabel(examples.words, reviewed, thesaurus)
    return examples._replace(words=[*words, *label_frequent_words(words, reviewed, thesaurus)])


def train(examples: Examples, thesaurus: Thesaurus, out: Path) -> None:
    models = {
        "words": train_word_model(examples.words, thesaurus),
        "real-words": train_real_word_model(examples.windows, thesaurus),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, model in models.items():
        (out / f"{name}.json").write_text(json.dumps(model, separators=(",", ":")) + "\n")


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="se-build train-speller", description="Train the speller's models.")
    parser.add_argument("--typos", type=Path, required=True, help="JSON Lines of typos that people fixed")
    parser.add_argument(
        "--edited",
        type=Path,
        required=True,
        help="a folder of packages that the thesaurus was not built from",
    )
    parser.add_argument("--right-words", type=Path, required=True, help="words that only look like typos")
    parser.add_argument("--out", type=Path, required=True, help="the folder to write the models in")
    args = parser.parse_args(argv)
    if not (args.typos.is_file() and args.right_words.is_file() and args.edited.is_dir()):
        raise SeLintError("--typos and --right-words must name files, and --edited a folder")
    thesaurus = Thesaurus()
    train(gather_examples(args.typos, args.edited, args.right_words, thesaurus), thesaurus, args.out)
    return 0
