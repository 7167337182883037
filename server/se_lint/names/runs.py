"""Finds the words in a run of letters that case does not divide: `httpserver`, MAXBUFSIZE."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from se_lint.names.profiles import Profiles, level
from se_lint.thesaurus.lexicon import Lexicon

Pieces = tuple[str, ...]

CANDIDATES = 8
LONGEST_WORD = 24
LONGEST_UNKNOWN = 10
# The largest of SCOWL's lists that holds only everyday words.
EVERYDAY = 40


class Evidence(NamedTuple):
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

    def _evidence(self, word: str) -> Evidence:
        profile, entry = self._profiles.of(word), self._lexicon.entry(word)
        return Evidence(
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


def _listed(evidence: Evidence) -> str:
    size = evidence.dictionary
    return (
        "unlisted" if not size else "everyday" if size <= EVERYDAY else "listed" if size <= 60 else "obscure"
    )
