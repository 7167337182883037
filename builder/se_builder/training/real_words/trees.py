"""Fits the trees that judge a reading, to real corrections and made-up errors against all else."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from se_builder.training.boosting import predict, train_trees
from se_builder.training.real_words.confusions import Rates
from se_builder.training.real_words.projects import Passage, ProjectText
from se_lint.spelling.real_words.findings import RealWordChecker, kind_of_running_text
from se_lint.spelling.real_words.judge import FEATURES, calibration_terms
from se_lint.spelling.real_words.model import Repair
from se_lint.spelling.real_words.windows import Window
from se_lint.spelling.trees import Tree
from se_lint.text.document import Document
from se_lint.text.spans import span_holding

# Errors are made up this many times as often as writers make them, but for the commonest.
BOOST, MOST_MADE_UP_SHARE = 60, 0.08
MADE_UP_WEIGHT = 0.2
TREES, LEAVES = 160, 16
DOUBTFUL_ODDS = 0.0
PENALTY = 1.0
DIRECTIONS = {
    name: -1 if name.startswith("typed") else 1
    for name in FEATURES
    if name.startswith(("typed", "meant", "gain", "odds", "rate", "network")) and not name.endswith("uses")
}
_WORD = re.compile(r"(?<=\s)[A-Za-z][a-z']*(?=[\s.,])")


class Reading(NamedTuple):
    repo: str
    passage: Passage
    start: int
    window: Window
    meant: str
    features: tuple[float, ...]
    weight: float = 1.0

    @property
    def is_corrected(self) -> bool:
        return self.passage.corrections.get(self.start, "").lower().replace("’", "'") == self.meant

    @property
    def place(self) -> tuple[str, ...]:
        line = self.passage.line + self.passage.text.count("\n", 0, self.start)
        return self.repo, self.passage.path, str(line), self.window.word.lower(), self.meant


def _readings(repo: str, passages: list[Passage], checker: RealWordChecker) -> Iterator[Reading]:
    starts = np.cumsum([0, *(len(passage.text) + 2 for passage in passages)])
    text = "\n\n".join(passage.text for passage in passages)
    seen: set[Window] = set()
    for repair, at, window in checker.suspects(text, 0, len(text)):
        number = int(starts.searchsorted(at, "right")) - 1
        passage, start = passages[number], at - int(starts[number])
        if repair is Repair.FIRST and (start in passage.corrections or window not in seen):
            seen.add(window)
            readings = list(checker.judge.readings(window))
            document = Document(passage.text, "text", passage.spans)
            document.is_foreign = False
            if readings and kind_of_running_text(document, start, start + len(window.word)):
                yield from (Reading(repo, passage, start, window, *reading) for reading in readings)


def real_readings(project: ProjectText, checker: RealWordChecker) -> list[Reading]:
    return list(_readings(project.repo, project.passages, checker))


def _with_errors(
    passage: Passage, typing: dict[str, list[tuple[str, float]]], random: Random
) -> Iterator[Passage]:
    """For each error, the lines around it."""
    text = passage.text
    for word in _WORD.finditer(text):
        if options := typing.get(word[0].lower()):
            draw = random.random()
            if draw < options[-1][1]:
                typed = next(typed for typed, bound in options if draw < bound)
                first = max(0, word.start() - 120)
                left, right = text[first : word.start()], text[word.end() : word.end() + 120]
                changed = left + (typed.capitalize() if word[0][0].isupper() else typed) + right
                if span := span_holding(passage.spans, word.start()):
                    spans = [(0, len(changed), span[2])]
                    yield passage._replace(text=changed, spans=spans, corrections={len(left): word[0]})


def made_up_readings(
    repo: str, passages: Iterable[Passage], rates: Rates, checker: RealWordChecker
) -> list[Reading]:
    typing: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for (meant, typed), rate in rates.items():
        so_far = typing[meant][-1][1] if typing[meant] else 0
        typing[meant].append((typed, so_far + min(rate * BOOST, MOST_MADE_UP_SHARE)))
    random = Random(repo)
    changed = [it for passage in passages for it in _with_errors(passage, typing, random)]
    readings = (it for it in _readings(repo, changed, checker) if it.is_corrected)
    shares = ((it, BOOST * rates[it.meant, it.window.word.lower()]) for it in readings)
    return [it._replace(weight=MADE_UP_WEIGHT * max(1, share / MOST_MADE_UP_SHARE)) for it, share in shares]


def _table(readings: list[Reading]) -> NDArray[np.float32]:
    return np.array([it.features for it in readings], np.float32).reshape(-1, len(FEATURES))


def fit_trees(readings: list[Reading]) -> list[Tree]:
    table, weights = _table(readings), np.array([it.weight for it in readings])
    is_error = np.array([it.is_corrected for it in readings])

    def fit(rows: NDArray[np.bool_], trees: int) -> list[Tree]:
        columns = (table[rows], is_error[rows], weights[rows])
        return train_trees(*columns, features=FEATURES, directions=DIRECTIONS, trees=trees, leaves=LEAVES)

    # Most errors were never corrected. What first trees doubt is not shown to the second as right.
    first = fit(np.ones(len(table), bool), TREES // 2)
    return fit(is_error | (predict(first, table) < DOUBTFUL_ODDS), TREES)


def calibrate(
    trees: list[Tree], readings: list[Reading], labels: Mapping[tuple[str, ...], bool]
) -> dict[str, float]:
    """Weights for `calibration_terms`, by logistic regression on the labelled readings.

    The trees are too shy of the commonest errors, as so many of those stand uncorrected in their examples.
    """
    labelled = [it for it in readings if it.place in labels and not it.is_corrected]
    scores = predict(trees, _table(labelled))
    rows = [
        calibration_terms(it.window, it.meant, it.features, score)
        for it, score in zip(labelled, scores, strict=True)
    ]
    names = sorted({"trees"}.union(*rows))
    terms = np.array([[row.get(name, 0) for name in names] for row in rows]).reshape(-1, len(names))
    is_error = np.array([labels[it.place] for it in labelled])
    # With few labels, the trees' output is taken as it is.
    prior = np.array([float(name == "trees") for name in names])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds, shift = terms @ weights, weights - prior
        value = (np.logaddexp(0, odds) - is_error * odds).sum() + PENALTY * shift @ shift / 2
        return value, terms.T @ (expit(odds) - is_error) + PENALTY * shift

    weights = minimize(loss, prior, method="L-BFGS-B", jac=True).x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}
