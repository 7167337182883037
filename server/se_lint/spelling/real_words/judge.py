"""Weighs a real word against those that it is typed for, by the tokens around it."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p
from typing import NamedTuple

from se_lint.spelling.features import FeatureExtractor
from se_lint.spelling.real_words.model import UsageModel, change_of
from se_lint.spelling.real_words.scan import PAUSE_MARKS
from se_lint.spelling.real_words.windows import BREAK, Window
from se_lint.spelling.trees import Forest, chance
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon, Ngrams

# A reading whose log odds by the network and the error rate are lower is not judged.
LEAST_ODDS = -3.0
# Counts are scaled to a corpus with this many, so that the trees outlast a new thesaurus.
USES_OF_THE = 6e6


def as_counted(token: str) -> str:
    """As the n-gram counts have it."""
    return PAUSE if token in PAUSE_MARKS else token.lower() if token.replace("'", "").isalpha() else ""


def _shape(token: str) -> int:
    if token.replace("'", "").isalpha():
        return 0 if token.islower() else 1 if token[1:].islower() else 2
    return 4 if token == BREAK else 5 if token in PAUSE_MARKS else 3 if len(token) > 1 else 6


class WindowFit(NamedTuple):
    """How well one word fits a window: log counts of its pairs and triples, and their lift over chance."""

    uses: float
    pair_before: float
    pair_after: float
    lift_before: float
    lift_after: float
    triple_before: float
    triple_around: float
    triple_after: float
    triples: float
    lift: float


class WindowFeatures(NamedTuple):
    # The log odds of the meant word by the network, the log of the error's rate, and their sum.
    network: float
    rate: float
    odds: float
    change: int
    length: int
    dictionary: int
    code_packages: int
    capitalized: int
    shape: int
    shape_before: int
    shape_after: int
    shape_far_before: int
    shape_far_after: int
    plain_neighbours: int
    starts_line: bool
    ends_line: bool
    uses_before: float
    uses_after: float
    far_pair_before: float
    far_pair_after: float


FEATURES = (
    *(f"{role}_{name}" for role in ("typed", "meant", "gain") for name in WindowFit._fields),
    *WindowFeatures._fields,
)


# The features that made-up errors mislead the trees about, each with its usual value and spread.
_CALIBRATED = {
    "network": (0, 4),
    "rate": (-7, 3),
    "typed_uses": (9, 3),
    "typed_triples": (0, 4),
    "meant_triples": (0, 6),
    "shape": (0, 1),
}


def calibration_terms(
    window: Window, meant: str, features: Sequence[float], score: float
) -> dict[str, float]:
    """The log odds of an error are a weighted sum of these."""
    typed = window.word.lower()
    return {
        "trees": score,
        "any": 1,
        change_of(typed, meant).name: 1,
        f"{typed}>{meant}": 1,
        "ends_clause": window.after == BREAK or window.after in PAUSE_MARKS,
        **{
            name: (features[FEATURES.index(name)] - usual) / step
            for name, (usual, step) in _CALIBRATED.items()
        },
    }


class RealWordJudge:
    def __init__(self, model: UsageModel, thesaurus: Thesaurus) -> None:
        self._model = model
        self._calibration = model.file.metadata["calibration"]
        self._lexicon = thesaurus.view(Lexicon)
        self._count = thesaurus.view(Ngrams).count
        self._counts = thesaurus.view(FeatureExtractor)
        self._scale = USES_OF_THE / self._counts.uses("the")

    @cached_property
    def _forest(self) -> Forest:
        return Forest(json.loads(bytes(self._model.file.section("trees"))))

    def _log(self, count: float) -> float:
        return log1p(count * self._scale)

    def _fit(self, far_before: str, before: str, word: str, after: str, far_after: str) -> WindowFit:
        count, counts = self._count, self._counts
        pairs = count(f"{before} {word}"), count(f"{word} {after}")
        uses, lifts = self._log(counts.uses(word)), (counts.fit(before, word), counts.fit(word, after))
        triples = (
            self._log(pairs[0] and count(f"{far_before} {before} {word}")),
            self._log(min(pairs) and count(f"{before} {word} {after}")),
            self._log(pairs[1] and count(f"{word} {after} {far_after}")),
        )
        return WindowFit._make(
            (uses, *map(self._log, pairs), *lifts, *triples, sum(triples), uses + sum(lifts))
        )

    def readings(self, window: Window) -> Iterator[tuple[str, tuple[float, ...]]]:
        """Each word that may have been meant, with its FEATURES."""
        typed, model = window.word.lower(), self._model
        if not model.meant_by(typed):
            return
        context = model.context(window)
        own = model.fit(typed, context)
        for meant, rate in model.meant_by(typed):
            gain = model.fit(meant, context) - own
            if gain + rate >= LEAST_ODDS:
                yield meant, self._features(window, meant, gain, rate)

    def _features(self, window: Window, meant: str, gain: float, rate: float) -> tuple[float, ...]:
        typed, counts = window.word.lower(), self._counts
        _, far_before, before, after, far_after, _ = map(as_counted, window.left + window.right)
        ours, theirs = (self._fit(far_before, before, word, after, far_after) for word in (typed, meant))
        shapes = list(map(_shape, window.left + window.right))
        entry = self._lexicon.entry(typed)
        setting = WindowFeatures(
            gain,
            rate,
            gain + rate,
            change_of(typed, meant),
            len(typed),
            entry.dictionary or 100,
            entry.code_packages,
            entry.capitalized,
            _shape(window.word),
            shapes[2],
            shapes[3],
            shapes[1],
            shapes[4],
            shapes.count(0),
            window.starts_line,
            window.ends_line,
            self._log(counts.uses(before)),
            self._log(counts.uses(after)),
            counts.fit(far_before, before),
            counts.fit(after, far_after),
        )
        return (*ours, *theirs, *(new - old for new, old in zip(theirs, ours, strict=True)), *setting)

    def chances(self, window: Window) -> dict[str, float]:
        """For each word that may have been meant, the chance that it was."""
        chances = {}
        for meant, features in self.readings(window):
            terms = calibration_terms(window, meant, features, self._forest(features))
            chances[meant] = chance(sum(self._calibration.get(name, 0) * it for name, it in terms.items()))
        return chances
