"""Splits a name into words: by case, separators and digits first, and then by word counts."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from se_lint.names.parts import part_spans
from se_lint.names.runs import Pieces, Runs, places
from se_lint.names.words import shape_of
from se_lint.thesaurus.container import Container

# A longer run of letters is data, such as a key or a DNA sequence.
LONGEST_RUN = 60
MOST_PARTS_IN_TERM = 3
# How much likelier "RT leaf" must be than "R Tleaf", in nats, to overrule the usual reading of capitals.
OVERRULE = 4.0
# The log-odds that a split needs. Who marks some words by case or separators has likely marked them all.
MARGINS = {"a": 0.0, "A": 0.0, "Aa": 1.0, "marked a": 0.5, "marked A": 2.5, "marked Aa": 1.5}


class Splitter:
    def __init__(self, model: Container, runs: Runs) -> None:
        self._runs = runs
        self._weights: dict[str, float] = json.loads(bytes(model.section("splitter.weights")))
        # Terms that case or digits would cut apart: utf8, IPv6, NaN.
        self._terms = frozenset(str(model.section("splitter.terms"), "utf-8").split())
        self._split_run = lru_cache(1 << 16)(self._split_run_uncached)
        self._piece_score = lru_cache(1 << 16)(lambda *piece: self._score(runs.piece_features(*piece)))

    def split(self, name: str) -> list[str]:
        if len(already_split := name.split()) > 1:
            return already_split
        stretches = _stretches(name)
        is_marked = sum(map(len, stretches)) > 1
        return [word for stretch in stretches for word in self._split_stretch(stretch, is_marked)]

    def _split_stretch(self, parts: list[str], is_marked: bool) -> list[str]:
        words: list[str] = []
        for index, part in enumerate(parts):
            if index + 1 < len(parts) and part.isupper() and parts[index + 1].istitle():
                part, parts[index + 1] = self._place_capital(part, parts[index + 1])
            pieces = self._split_run(part, is_marked)
            words += [part] if len(pieces) > 1 and self._is_in_term(parts, index, part) else pieces
        return self._join_terms(words) if len(words) > 1 else words

    def _is_in_term(self, parts: list[str], index: int, part: str) -> bool:
        joined = [
            *(before + part for before in parts[:index][-1:]),
            part + "".join(parts[index + 1 : index + 2]),
        ]
        return not self._terms.isdisjoint(map(str.lower, joined))

    def _place_capital(self, capitals: str, word: str) -> tuple[str, str]:
        """The last capital of a row begins the next word in `XMLHttp`, but not in GPSstate."""
        if len(word) < 3 or self._runs.is_plain_word(word.lower()):
            return capitals, word
        moved = capitals + word[0], word[1:]
        usual, other = (sum(map(self._cost, pair)) for pair in [(capitals, word), moved])
        return moved if other + OVERRULE < usual else (capitals, word)

    def _cost(self, part: str) -> float:
        return sum(self._runs.cost(word.lower()) for word in self._split_run(part, True))

    def _join_terms(self, words: list[str]) -> list[str]:
        joined = []
        index = 0
        while index < len(words):
            size = 1
            # Only short words make up terms, and skipping the rest saves most of the work.
            if index + 1 < len(words) and len(words[index + 1]) < 5:
                for more in range(2, MOST_PARTS_IN_TERM + 1):
                    if "".join(words[index : index + more]).lower() in self._terms:
                        size = more
            joined.append("".join(words[index : index + size]))
            index += size
        return joined

    def _score(self, features: Iterable[tuple[str, float]]) -> float:
        weights = self._weights
        return sum([weights[name] * value for name, value in features if name in weights])

    def _split_run_uncached(self, part: str, is_marked: bool) -> Pieces:
        run = part.lower()
        if not (part.isascii() and part.isalpha()) or len(run) > LONGEST_RUN or self._runs.is_plain_word(run):
            return (part,)
        shape = shape_of(part)
        best: Pieces = (run,)
        best_score = MARGINS["marked " * is_marked + shape]
        for pieces in self._runs.candidates(run):
            score = self._score(self._runs.features(run, shape, pieces))
            score += sum(map(self._piece_score, pieces, places(pieces)))
            if score > best_score:
                best, best_score = pieces, score
        ends = accumulate(map(len, best))
        return tuple(part[end - len(piece) : end] for piece, end in zip(best, ends, strict=True))


def _stretches(name: str) -> list[list[str]]:
    """The parts, grouped where no separator stands between them."""
    stretches: list[list[str]] = []
    previous_end = -1
    for start, end in part_spans(name):
        if start != previous_end:
            stretches.append([])
        stretches[-1].append(name[start:end])
        previous_end = end
    return stretches
