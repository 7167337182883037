"""Decides whether a real word is the wrong one, from the two words on each side of it."""

from collections.abc import Iterator
from functools import lru_cache
from math import log, log1p
from typing import Any, NamedTuple

from se_lint.spelling.confusions import Confusions, inflections
from se_lint.spelling.evidence import Witness
from se_lint.spelling.surroundings import neighbour, shape_of
from se_lint.spelling.trees import Forest, chance, load_model
from se_lint.text.document import Document
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.ngrams import PAUSE, Ngrams
from se_lint.thesaurus.stack import Thesaurus

# In log units. A reading that improves on the text by less is never judged.
LEAST_GAIN = 2.0


class Window(NamedTuple):
    """Five words as written. A neighbour may be PAUSE, or "" where there is none."""

    far_before: str
    before: str
    word: str
    after: str
    far_after: str


def window_at(document: Document, position: int) -> Window:
    def outwards(step: int) -> Iterator[str]:
        yield (near := neighbour(document, position, step))
        yield "" if near in ("", PAUSE) else neighbour(document, position + step, step)

    before, far_before = outwards(-1)
    return Window(far_before, before, document.words[position], *outwards(1))


class Reading(NamedTuple):
    """How well one word fits a window: log counts of its pairs and triples, and their lift over chance."""

    uses: float
    pair_before: float
    pair_after: float
    fit_before: float
    fit_after: float
    triple_before: float
    triple_around: float
    triple_after: float
    triples: float
    fit: float


class Setting(NamedTuple):
    rate: float
    odds: float
    ending: int
    length: int
    dictionary: int
    explained: int
    code_packages: int
    capitalized: int
    shape: int
    shape_before: int
    shape_after: int
    uses_before: float
    uses_after: float
    far_pair_before: float
    far_pair_after: float


FEATURES = (
    *(f"{role}_{name}" for role in ("typed", "meant", "gain") for name in Reading._fields),
    *Setting._fields,
)


def _ending(typed: str, meant: str) -> int:
    if "'" in typed + meant:
        return 7
    for sign, short, long in ((1, typed, meant), (-1, meant, typed)):
        if long in inflections(short):
            return sign * (1 + "sdg".index(long[-1]))
    return 5 if typed[:-1] == meant[:-1] and {typed[-1], meant[-1]} == {"s", "d"} else 9


class RealWordSpeller:
    def __init__(self, thesaurus: Thesaurus, model: dict[str, Any] | None = None) -> None:
        self._judge = Forest((model or load_model("real-words"))["judge"])
        self._lexicon = thesaurus.view(Lexicon)
        self._count = thesaurus.view(Ngrams).count
        self._witness = thesaurus.view(Witness)
        self._confusions = thesaurus.view(Confusions)
        self.probability = lru_cache(maxsize=1 << 11)(self._probability)

    def _fit(self, before: str, word: str, after: str) -> tuple[float, float, float]:
        witness = self._witness
        return log1p(witness.uses(word)), witness.fit(before, word), witness.fit(word, after)

    def _reading(self, window: Window, word: str, fits: tuple[float, float, float]) -> Reading:
        count = self._count
        far_before, before, _, after, far_after = window
        uses, fit_before, fit_after = fits
        pairs = count(f"{before} {word}"), count(f"{word} {after}")
        triples = (
            log1p(pairs[0] and count(f"{far_before} {before} {word}")),
            log1p(min(pairs) and count(f"{before} {word} {after}")),
            log1p(pairs[1] and count(f"{word} {after} {far_after}")),
        )
        return Reading(
            uses, log1p(pairs[0]), log1p(pairs[1]), fit_before, fit_after, *triples, sum(triples), sum(fits)
        )

    def features(self, written: Window, meant: str) -> tuple[float, ...] | None:
        """None if the other reading is plainly no better."""
        window = Window(*map(str.lower, written))
        far_before, before, typed, after, far_after = window
        typed_fits, meant_fits = self._fit(before, typed, after), self._fit(before, meant, after)
        gain = sum(meant_fits) - sum(typed_fits)
        if gain < LEAST_GAIN:
            return None
        ours, theirs = self._reading(window, typed, typed_fits), self._reading(window, meant, meant_fits)
        entry = self._lexicon.entry(typed)
        rate = log(self._confusions.rate(meant, typed))
        setting = Setting(
            rate,
            rate + gain,
            _ending(typed, meant),
            len(typed),
            entry.dictionary or 100,
            entry.explained,
            entry.code_packages,
            entry.capitalized,
            shape_of(written.word),
            -2 if before == PAUSE else shape_of(written.before),
            -2 if after == PAUSE else shape_of(written.after),
            log1p(self._witness.uses(before)),
            log1p(self._witness.uses(after)),
            self._witness.fit(far_before, before),
            self._witness.fit(after, far_after),
        )
        return (*ours, *theirs, *(new - old for new, old in zip(theirs, ours, strict=True)), *setting)

    def _probability(self, window: Window, meant: str) -> float:
        features = self.features(window, meant)
        return chance(self._judge(features)) if features else 0.0
