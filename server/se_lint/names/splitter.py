"""Splits a name into words: by case, separators and digits, and then by word counts (`httpserver`)."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from se_lint.names.model import Profiles, level, shape_of
from se_lint.names.parts import part_spans
from se_lint.thesaurus.file import Container
from se_lint.thesaurus.lexicon import Lexicon

Pieces = tuple[str, ...]

CANDIDATES = 8
LONGEST_WORD = 24
LONGEST_UNKNOWN = 10
# The largest of SCOWL's lists that holds only everyday words.
EVERYDAY = 40


class PieceFeatures(NamedTuple):
    """Levels, as `level` gives them, and the size of the smallest English word list that has the word."""

    packages: int
    software: int
    prose_packages: int
    dictionary: int
    is_in_wordnet: bool


class Runs:
    """Proposes splits by the frequency of their words, and describes each for a learned ranking."""

    def __init__(self, profiles: Profiles, lexicon: Lexicon) -> None:
        self._profiles = profiles
        self._lexicon = lexicon
        cached = lru_cache(1 << 16)
        self.evidence = cached(self._evidence)
        self.cost = cached(self._cost)

    def _evidence(self, word: str) -> PieceFeatures:
        profile, entry = self._profiles.of(word), self._lexicon.entry(word)
        return PieceFeatures(
            profile.packages,
            level(entry.software),
            level(entry.packages),
            entry.dictionary,
            profile.forms > 0,
        )

    def _cost(self, word: str) -> float:
        """Roughly, minus the logarithm of the word's frequency."""
        packages, software, _, dictionary, _ = self.evidence(word)
        if not packages and software < 6 and not 0 < dictionary <= 60:
            return 12 + 1.2 * len(word)
        return 14 - 0.3 * packages - 0.1 * software + (2 if len(word) < 3 else 0)

    def is_plain_word(self, run: str) -> bool:
        evidence = self.evidence(run)
        return len(run) < 3 or (0 < evidence.dictionary <= EVERYDAY and evidence.is_in_wordnet)

    def _words_from(self, run: str, start: int) -> set[str]:
        words = {run[start], *self._profiles.words.prefixes(run[start : start + LONGEST_WORD])}
        # An unknown word may stand at either end.
        if start == 0:
            words.update(run[:end] for end in range(2, min(len(run), LONGEST_UNKNOWN)))
        elif len(run) - start <= LONGEST_UNKNOWN:
            words.add(run[start:])
        return words - {run}

    def candidates(self, run: str) -> list[Pieces]:
        """The likeliest ways to cut a lower-case run into two words or more."""
        paths: list[list[tuple[float, Pieces]]] = [[(0.0, ())], *[[] for _ in run]]
        for start in range(len(run)):
            best = sorted(paths[start])[:4]
            for word in self._words_from(run, start):
                cost = self.cost(word)
                paths[start + len(word)] += [(total + cost, (*pieces, word)) for total, pieces in best]
        ranked = sorted(paths[-1])[:CANDIDATES]
        return [pieces for cost, pieces in ranked if cost < ranked[0][0] + 9]

    def features(self, run: str, shape: str, pieces: Pieces) -> Iterator[tuple[str, float]]:
        """The evidence for these pieces together, as against leaving the run whole."""
        whole = self.evidence(run)
        pairs = [self._profiles.pair(*pieces[index : index + 2]) for index in range(len(pieces) - 1)]
        shortest = min(min(map(len, pieces)), 4)
        listed = _listed(whole)
        saving = self.cost(run) - sum(map(self.cost, pieces))
        yield from (
            (f"shape {shape}", 1),
            (f"shape {shape} {listed}", 1),
            (f"length {min(len(run), 10)}", 1),
            (f"pieces {min(len(pieces), 4)}", 1),
            (f"whole {listed} {whole.is_in_wordnet}", 1),
            (f"whole {listed} shortest {shortest}", 1),
            (f"whole packages {shortest}", whole.packages / 8),
            (f"whole software {shortest}", whole.software / 12),
            (f"whole prose {shape}", whole.prose_packages / 8),
            (f"whole prose level {whole.prose_packages // 3}", 1),
            (f"shortest {shortest} paired {min(pairs) > 0}", 1),
            ("pair against whole", (min(pairs) - whole.packages) / 8),
            ("saving", max(-2, min(2, saving / 8))),
        )
        for pair in pairs:
            yield f"pair {min(pair // 3, 4)}", 1

    def piece_features(self, piece: str, place: str) -> Iterator[tuple[str, float]]:
        """The evidence for one piece in one of the `places`, whatever the run."""
        evidence = self.evidence(piece)
        size = min(len(piece), 5)
        yield f"{place} {size}", 1
        yield f"{size} {_listed(evidence)}", 1
        yield f"{size} packages {evidence.packages // 3}", 1
        yield f"{size} packages", evidence.packages / 8
        yield f"{size} software", evidence.software / 12
        yield f"{place} ={piece}", 1
        if place != "middle":
            profile = self._profiles.of(piece)
            yield f"{place} leaning {getattr(profile, place) // 2} {size > 2}", 1


def places(pieces: Pieces) -> list[str]:
    return ["first", *["middle"] * (len(pieces) - 2), "last"]


def _listed(evidence: PieceFeatures) -> str:
    size = evidence.dictionary
    return (
        "unlisted" if not size else "everyday" if size <= EVERYDAY else "listed" if size <= 60 else "obscure"
    )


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
