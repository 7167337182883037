"""Finds wrong real words, doubled words and words split apart, from the words on each side."""

import json
from collections.abc import Collection, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import compress, count, pairwise
from math import exp, log, log1p
from typing import Any, NamedTuple

from se_lint.english import inflections
from se_lint.spelling.error_model import ErrorModel
from se_lint.spelling.features import FeatureExtractor
from se_lint.spelling.speller import REPORT_REAL_WORD_CHANCE
from se_lint.spelling.suspects import Shape, in_shape, neighbour, passage, shape_of
from se_lint.spelling.trees import Forest, chance, load_model
from se_lint.spelling.typos import Correction
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon, Ngrams

# The error model learns from non-words, so it cannot see these.
WRONG_ENDING_RATE = 4e-4
WRONG_APOSTROPHE_RATE = 3e-3
SHORT_WORD_RATE = 5e-5

LOOKUPS_WORTH_A_SET = 100_000

# Grammar never doubles the first kind. The second may end one phrase and start the next: "log in in time".
NEVER_DOUBLED = frozenset(
    ("the", "an", "and", "of", "be", "are", "was", "from", "with", "will", "should", "would", "must", "when")
)
SELDOM_DOUBLED = frozenset(
    ("a", "to", "in", "is", "for", "on", "or", "by", "as", "if", "we", "can", "not", "has")
)


class PairRepair(StrEnum):
    """Which word of a suspect pair was meant otherwise."""

    FIRST = "<"
    SECOND = ">"
    JOIN = "+"
    DOUBLED = "="


def usual_rate(meant: str, typed: str, rates: ErrorModel) -> float:
    if meant.replace("'", "") == typed.replace("'", ""):
        return WRONG_APOSTROPHE_RATE
    if meant in inflections(typed) or typed in inflections(meant):
        return WRONG_ENDING_RATE
    return max(exp(rates.log_chance(meant, typed)), SHORT_WORD_RATE * (len(meant) <= 5))


class Confusions:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._rates = thesaurus.view(ErrorModel.of)
        self._measured = json.loads(bytes(thesaurus.layers[-1].section("speller.confusions")))

    def rate(self, meant: str, typed: str) -> float:
        """How often a writer who means one real word types the other."""
        return self._measured.get(f"{meant}>{typed}") or usual_rate(meant, typed, self._rates)


class SuspectPairs:
    def __init__(self, thesaurus: Thesaurus) -> None:
        default = thesaurus.layers[-1]
        self._pairs: Collection[str] = default.trie("speller.suspect-pairs")
        self._readings = default.trie("speller.suspect-readings")
        self._lookups = 0
        self.readings = lru_cache(maxsize=1 << 12)(lambda pair: tuple(self._read(pair)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def for_lookups(self, number: int) -> Collection[str]:
        """The pairs. Their trie opens at once, but a set is quicker to search, so a long run makes one."""
        if self._lookups <= LOOKUPS_WORTH_A_SET < self._lookups + number:
            self._pairs = set(self._pairs)
        self._lookups += number
        return self._pairs

    def _read(self, pair: str) -> Iterator[tuple[PairRepair, str]]:
        """What may have been meant: where the pair changes, and to which word."""
        first, _, second = pair.partition(" ")
        if first == second and (first in NEVER_DOUBLED or first in SELDOM_DOUBLED):
            yield PairRepair.DOUBLED, first
        for key in self._readings.keys(f"{pair}\t"):
            yield PairRepair(key[len(pair) + 1]), key[len(pair) + 2 :]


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


class WindowFit(NamedTuple):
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


class WindowFeatures(NamedTuple):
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
    *(f"{role}_{name}" for role in ("typed", "meant", "gain") for name in WindowFit._fields),
    *WindowFeatures._fields,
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
        self._features = thesaurus.view(FeatureExtractor)
        self._confusions = thesaurus.view(Confusions)
        self.probability = lru_cache(maxsize=1 << 11)(self._probability)

    def _fit(self, before: str, word: str, after: str) -> tuple[float, float, float]:
        features = self._features
        return log1p(features.uses(word)), features.fit(before, word), features.fit(word, after)

    def _reading(self, window: Window, word: str, fits: tuple[float, float, float]) -> WindowFit:
        count = self._count
        far_before, before, _, after, far_after = window
        uses, fit_before, fit_after = fits
        pairs = count(f"{before} {word}"), count(f"{word} {after}")
        triples = (
            log1p(pairs[0] and count(f"{far_before} {before} {word}")),
            log1p(min(pairs) and count(f"{before} {word} {after}")),
            log1p(pairs[1] and count(f"{word} {after} {far_after}")),
        )
        return WindowFit(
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
        setting = WindowFeatures(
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
            log1p(self._features.uses(before)),
            log1p(self._features.uses(after)),
            self._features.fit(far_before, before),
            self._features.fit(after, far_after),
        )
        return (*ours, *theirs, *(new - old for new, old in zip(theirs, ours, strict=True)), *setting)

    def _probability(self, window: Window, meant: str) -> float:
        features = self.features(window, meant)
        return chance(self._judge(features)) if features else 0.0


class PairSuspect(NamedTuple):
    # Of the word that may be wrong, or of the first of two that may be one.
    position: int
    change: PairRepair
    meant: str


def pair_suspects(document: Document, suspect_pairs: SuspectPairs) -> Iterator[PairSuspect]:
    lower = document.blanked.lower().split()
    hits = map(suspect_pairs.for_lookups(len(lower)).__contains__, map(" ".join, pairwise(lower)))
    for first in compress(count(), hits):
        if document.continues(first + 1):
            for change, meant in suspect_pairs.readings(f"{lower[first]} {lower[first + 1]}"):
                yield PairSuspect(first + (change is PairRepair.SECOND), change, meant)


def is_ordinary(document: Document, position: int) -> bool:
    """Whether the word and its neighbours are running English, the only text that word counts describe."""
    words, starts = document.words, document.word_starts
    shape = shape_of(words[position])
    if shape is not Shape.LOWER and (shape is not Shape.CAPITALIZED or document.continues(position)):
        return False
    near = [position - 1] * document.continues(position) + [position + 1] * document.continues(position + 1)
    return all(
        standing(document.prose, starts[at], starts[at] + len(words[at])) in allowed
        for at, allowed in [
            (position, {Standing.FREE}),
            *((at, {Standing.FREE, Standing.HYPHENATED}) for at in near),
        ]
    ) and not is_foreign_passage(passage(document, position), document.is_foreign)


# These two are rules, not models, so their confidence is fixed.
SURE, LIKELY = 0.99, 0.8
LEAST_USES_OF_JOINED_CONTEXT = 10
ENDING_SHARE = 0.03


def _both_words(document: Document, first: int, suggestion: str, confidence: float) -> Iterator[Correction]:
    """One finding over two words, if nothing but spaces or a line end parts them."""
    gap = document.gap_before(first + 1)
    if gap.isspace() and len(gap.strip("\r\n")) <= (80 if gap != gap.strip("\r\n") else 1):
        start, kind = document.locate(document.word_starts[first])
        end = start + len(document.words[first] + gap + document.words[first + 1])
        # Across lines, a fix would join them.
        yield Correction(start, end, kind, (suggestion,), confidence, confidence == SURE and gap == " ")


def _doubled(document: Document, first: int, ngrams: Ngrams) -> Iterator[Correction]:
    word = document.words[first]
    before, after = neighbour(document, first, -1), neighbour(document, first + 1, 1)
    # `a a a` is sample data, and `of of.` talks about the word.
    if after in ("", PAUSE, word) or before == word or len(after) == 1:
        return
    if word.lower() in NEVER_DOUBLED:
        # In `And and Or`, the first is a name.
        yield from _both_words(document, first, word, SURE if word.islower() or after.islower() else LIKELY)
    # `log in` often ends a clause, so a second `in` may start the next phrase.
    elif ngrams.count(f"{before} {word} {PAUSE}".lower()) <= ENDING_SHARE * ngrams.count(
        f"{before} {word}".lower()
    ):
        yield from _both_words(document, first, word, LIKELY)


def _split_apart(document: Document, first: int, thesaurus: Thesaurus) -> Iterator[Correction]:
    left, right = document.words[first : first + 2]
    before, after = neighbour(document, first, -1).lower(), neighbour(document, first + 1, 1).lower()
    joined = (left + right).lower()
    count, fit = thesaurus.view(Ngrams).count, thesaurus.view(FeatureExtractor).fit
    is_attested = min(count(f"{before} {joined}"), count(f"{joined} {after}")) >= LEAST_USES_OF_JOINED_CONTEXT
    gain = fit(before, joined) + fit(joined, after) - fit(before, left.lower()) - fit(right, after)
    if is_attested and gain > 0:
        yield from _both_words(document, first, left + right, LIKELY)


def find_real_word_errors(document: Document, thesaurus: Thesaurus) -> Iterator[Correction]:
    readings: dict[int, dict[str, float]] = {}
    for position, change, meant in pair_suspects(document, thesaurus.view(SuspectPairs)):
        if change in (PairRepair.FIRST, PairRepair.SECOND):
            window = window_at(document, position)
            # After inline code, the word that decides it is out of sight.
            if window.word.islower() and not window.before:
                continue
            probability = thesaurus.view(RealWordSpeller).probability(window, meant)
            if probability >= REPORT_REAL_WORD_CHANCE and is_ordinary(document, position):
                readings.setdefault(position, {})[meant] = probability
        else:
            if change is PairRepair.DOUBLED:
                found = [*_doubled(document, position, thesaurus.view(Ngrams))]
            else:
                found = [*_split_apart(document, position, thesaurus)]
            if found and is_ordinary(document, position) and is_ordinary(document, position + 1):
                yield from found

    best = {position: max(options.values()) for position, options in readings.items()}
    for position, options in readings.items():
        # Changing either word of a bad pair mends it, so only the likelier change is reported.
        if best.get(position - 1, 0) < best[position] >= best.get(position + 1, 0):
            word = document.words[position]
            start, kind = document.locate(document.word_starts[position])
            ranked = sorted(options, key=lambda meant: (-options[meant], meant))
            suggestions = tuple(in_shape(meant, shape_of(word)) for meant in ranked)
            yield Correction(start, start + len(word), kind, suggestions, best[position], False)
