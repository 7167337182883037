"""Fits the tagger's conditional random field and the splitter's weights to labelled names."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from se_lint.errors import SeLintError
from se_lint.names.model import Profiles, describe, shape_of
from se_lint.names.splitter import Runs, places
from se_lint.names.tagger import (
    SCALE,
    TAGS,
    features,
    group_of,
    joint_facts,
    neighbour_facts,
    own_facts,
    slots,
)

DATA = Path(__file__).with_name("data")
# The published sets whose licence, CC BY 4.0, lets a shipped model learn from them.
TRAINING_SETS = ("pos_ensemble.tsv", "pos_grammar_patterns.tsv")


class TaggedName(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    context: str
    is_published: bool = False

    @property
    def key(self) -> str:
        """Two names with one key count as the same when training and measuring are kept apart."""
        return "".join(self.words).lower()


def read_rows(path: Path, *columns: str) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if missing := [column for column in columns if column not in (reader.fieldnames or ())]:
            raise SeLintError(f"{path}: no column named {missing[0]}")
        return list(reader)


def read_tagged(path: Path) -> list[TaggedName]:
    names = []
    for line, row in enumerate(read_rows(path, "words", "tags", "context"), 2):
        name = TaggedName(tuple(row["words"].split()), tuple(row["tags"].split()), row["context"])
        if not name.words or len(name.words) != len(name.tags) or not set(name.tags) <= set(TAGS):
            raise SeLintError(f"{path}:{line}: each word needs one of the tags {', '.join(TAGS)}")
        names.append(name)
    return names


def _published(name: TaggedName) -> TaggedName:
    # These sets call "next" and "last" modifiers. The same lab's later sets, which we follow, do not.
    tags = [
        "DT" if tag == "NM" and word.lower() in ("next", "last") else tag
        for word, tag in zip(name.words, name.tags, strict=True)
    ]
    return name._replace(tags=tuple(tags), is_published=True)


def training_names(gold: Path) -> list[TaggedName]:
    """The published names and the model-labelled ones."""
    paths = [gold / name for name in TRAINING_SETS if (gold / name).exists()]
    published = dict.fromkeys(_published(name) for path in paths for name in read_tagged(path))
    return [*published, *read_tagged(DATA / "tagged_names.tsv")]


def labelled_runs() -> list[list[str]]:
    """Runs of letters from real names, each as the words that it holds."""
    return [line.split() for line in (DATA / "runs.txt").read_text().splitlines()]


Floats = NDArray[np.float64]
GROUPS = "FCV"
PENALTY = 3.0
ITERATIONS = 60
PUBLISHED_WEIGHT = 3.0
MODEL_LABELLED = "!"
# A feature needs this many examples, and a weight this large, to be worth its bytes.
FEWEST_EXAMPLES = 3
SMALLEST_WEIGHT = 0.06
# What is learned of nouns holds in part for plural nouns, which are rarer, and the other way round.
SHARING = np.eye(len(TAGS))
SHARING[:2, :2] = [[0.9, 0.5], [0.5, 0.9]]


def _features(name: TaggedName, profiles: Profiles) -> list[list[str]]:
    words = [describe(word, profiles.of(word.lower())) for word in name.words]
    rows = []
    for index, (slot, joint) in enumerate(
        zip(slots(len(words), name.context), joint_facts(words, name.context), strict=True)
    ):
        facts = [*joint, *own_facts(words[index])]
        if index:
            facts += neighbour_facts(words[index - 1], "<")
        if index + 1 < len(words):
            facts += neighbour_facts(words[index + 1], ">")
        if not name.is_published:
            # These soak up what the model's labels do otherwise than the published ones, and are not shipped.
            facts += MODEL_LABELLED, f"{MODEL_LABELLED}{words[index].kind}"
        rows.append([feature for fact in facts for feature in features(slot, fact)])
    return rows


def _forward_backward(scores: Floats, transitions: Floats, weights: Floats) -> tuple[float, Floats, Floats]:
    """For names of one length: the log partition, and the expected counts of tags and of transitions."""
    potentials, steps = np.exp(scores), np.exp(transitions)
    length = scores.shape[1]
    forward, backward = potentials.copy(), np.ones_like(potentials)
    for index in range(1, length):
        forward[:, index] *= forward[:, index - 1] @ steps.T
    partition = forward[:, -1].sum(axis=1)
    backward *= (weights / partition)[:, None, None]
    pairs = np.zeros_like(steps)
    for index in range(length - 1, 0, -1):
        ahead = potentials[:, index] * backward[:, index]
        backward[:, index - 1] = ahead @ steps
        pairs += ahead.T @ forward[:, index - 1]
    return float(weights @ np.log(partition)), forward * backward, pairs * steps


def tagger_sections(names: Sequence[TaggedName], profiles: Profiles) -> dict[str, bytes]:
    rows = [row for name in names for row in _features(name, profiles)]
    counts = Counter(feature for row in rows for feature in row)
    common = [feature for feature, count in counts.items() if count >= FEWEST_EXAMPLES]
    columns = {feature: column for column, feature in enumerate(common)}
    kept = [[columns[feature] for feature in row if feature in columns] for row in rows]
    indices = np.concatenate(kept)
    matrix = sparse.csr_array((np.ones(len(indices)), indices, np.cumsum([0, *map(len, kept)])))
    weights, transitions = _fit(matrix, names)

    is_strong = np.abs(weights).max(axis=1) >= SMALLEST_WEIGHT
    useful = [row for row, feature in enumerate(common) if is_strong[row] and MODEL_LABELLED not in feature]
    trie = marisa_trie.Trie(common[row] for row in useful)
    useful.sort(key=lambda row: trie[common[row]])
    tables = dict(zip(GROUPS, np.rint(transitions * SCALE).astype(int).tolist(), strict=True))
    return {
        # So that a measurement can tell which names the model has seen.
        "tagger.names": marisa_trie.Trie(sorted(name.key for name in names)).tobytes(),
        "tagger.features": trie.tobytes(),
        "tagger.weights": np.rint(weights[useful] * SCALE).astype("<i2").tobytes(),
        "tagger.transitions": json.dumps(tables).encode(),
    }


def _fit(matrix: sparse.csr_array, names: Sequence[TaggedName]) -> tuple[Floats, Floats]:
    size = len(TAGS)
    seen_tags = np.zeros((matrix.shape[0], size))
    seen_pairs = np.zeros((len(GROUPS), size, size))
    batches: dict[tuple[int, int], list[tuple[range, float]]] = defaultdict(list)
    start = 0
    for name in names:
        tags = [TAGS.index(tag) for tag in name.tags]
        group = GROUPS.index(group_of(name.context))
        weight = PUBLISHED_WEIGHT if name.is_published else 1.0
        tokens = range(start, start + len(tags))
        seen_tags[tokens, tags] = weight
        np.add.at(seen_pairs[group], (tags[1:], tags[:-1]), weight)
        batches[group, len(tags)].append((tokens, weight))
        start = tokens.stop
    arrays = [
        (group, np.array([tokens for tokens, _ in batch]), np.array([weight for _, weight in batch]))
        for (group, _), batch in batches.items()
    ]
    # Scaling each feature by its frequency lets the optimizer converge in far fewer steps.
    scale = (1 / np.sqrt(PENALTY + 0.03 * matrix.sum(axis=0)))[:, None]
    pair_scale = 0.2

    def unpack(flat: Floats) -> tuple[Floats, Floats]:
        pairs = flat[: seen_pairs.size].reshape(seen_pairs.shape)
        return flat[seen_pairs.size :].reshape(-1, size) * scale, pairs * pair_scale

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        weights, pair_weights = unpack(flat)
        transitions = SHARING @ pair_weights @ SHARING
        scores = matrix @ weights @ SHARING
        scores -= scores.max(axis=1, keepdims=True)
        loss = PENALTY / 2 * (np.vdot(weights, weights) + np.vdot(pair_weights, pair_weights))
        loss -= np.vdot(scores, seen_tags) + np.vdot(transitions, seen_pairs)
        tag_error, pair_error = -seen_tags, -seen_pairs
        for group, tokens, name_weights in arrays:
            partition, tags, pairs = _forward_backward(scores[tokens], transitions[group], name_weights)
            loss += partition
            tag_error[tokens] += tags
            pair_error[group] += pairs
        gradient = (matrix.T @ (tag_error @ SHARING) + PENALTY * weights) * scale
        pair_error = SHARING @ pair_error @ SHARING + PENALTY * pair_weights
        return float(loss), np.concatenate([pair_error.ravel() * pair_scale, gradient.ravel()])

    origin = np.zeros(seen_pairs.size + matrix.shape[1] * size)
    options = {"maxiter": ITERATIONS, "maxcor": 5}
    fitted = optimize.minimize(loss_and_gradient, origin, jac=True, method="L-BFGS-B", options=options)
    weights, pair_weights = unpack(fitted.x)
    return weights @ SHARING, SHARING @ pair_weights @ SHARING


SPLIT_PENALTY = 0.5
SMALLEST_SPLIT_WEIGHT = 0.1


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
        loss = partitions.sum() - scores[right_rows].sum() + SPLIT_PENALTY / 2 * weights @ weights
        return float(loss), matrix.T @ error + SPLIT_PENALTY * weights

    fitted = optimize.minimize(loss_and_gradient, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    kept = {
        name: round(float(w), 2)
        for name, w in zip(columns, fitted, strict=True)
        if abs(w) >= SMALLEST_SPLIT_WEIGHT
    }
    return {"splitter.weights": json.dumps(kept, sort_keys=True, separators=(",", ":")).encode()}
