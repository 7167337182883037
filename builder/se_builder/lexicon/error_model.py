"""Learns the error model from the corpus's own typos, and which letters follow which in sound words."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from math import log

import numpy as np

from se_lint.spelling.error_model import LETTERS, STEPS, EditOperation, letter_triples, only_edit

SHORTEST_MEANT = 6
LEAST_USES_OF_MEANT = 300
LEAST_RATIO = 8
# One notorious misspelling should not speak for every word with the same letters.
MOST_USES_OF_A_TYPO = 60
LEAST_EVIDENCE = 3


def _deletions(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _observed(
    uses: Mapping[str, int], meant: list[str], listed: Container[str]
) -> Iterator[tuple[EditOperation, int]]:
    index: dict[str, list[str]] = {}
    for word in meant:
        for key in _deletions(word):
            index.setdefault(key, []).append(word)
    for typed, count in uses.items():
        if len(typed) < SHORTEST_MEANT - 1 or typed in listed:
            continue
        near = {word for key in _deletions(typed) for word in index.get(key, ())}
        for word in sorted(near, key=lambda word: (-uses[word], word)):
            if uses[word] >= LEAST_RATIO * count and (typo := only_edit(word, typed)):
                yield typo, min(count, MOST_USES_OF_A_TYPO)
                break


def _chances_to_err(uses: Mapping[str, int], meant: list[str]) -> Counter[str]:
    """How often each place was typed, keyed like a typo that types nothing."""
    places: Counter[EditOperation] = Counter()
    for word in meant:
        padded = f"^{word}$"
        for size in range(3):
            for at in range(1, len(padded) - size):
                places[EditOperation(padded[at - 1], padded[at : at + size], "", padded[at + size])] += uses[
                    word
                ]
    chances: Counter[str] = Counter()
    for place, count in places.items():
        for key in place.keys():  # noqa: SIM118
            chances[key] += count
    return chances


def learn_error_model(uses: Mapping[str, int], listed: Container[str]) -> dict[str, float]:
    meant = [
        w for w, n in uses.items() if n >= LEAST_USES_OF_MEANT and len(w) >= SHORTEST_MEANT and w in listed
    ]
    chances = _chances_to_err(uses, meant)
    seen: Counter[str] = Counter()
    typos = set()
    for typo, count in _observed(uses, meant, listed):
        typos.add(typo)
        seen.update(dict.fromkeys(typo.keys(), count))

    rates: dict[str, float] = {}
    letters = "abcdefghijklmnopqrstuvwxyz'"
    changes = sorted({(typo.meant, typo.typed) for typo in typos})
    # Also where a typo is common elsewhere and was never seen, so that its rate there is low.
    unseen = [
        EditOperation(a, *change, b)
        for change in changes
        for a, b in zip("^" + letters, letters + "$", strict=True)
    ]
    for typo in [*sorted(typos), *unseen]:
        both, left, right, bare = zip(typo.keys(), typo._replace(typed="").keys(), strict=True)
        usual = seen[bare[0]] / chances[bare[1]]
        rates[bare[0]] = round(log(usual), 1)
        for key, place in (left, right, both):
            if max(seen[key], 0 if key == both[0] else chances[place] * usual / 2) >= LEAST_EVIDENCE:
                rates[key] = round(log((seen[key] + 1) / (chances[place] + 1 / usual)), 1)
    return rates


def letter_table(words: Iterable[str]) -> bytes:
    places = np.fromiter((place for word in words for place in letter_triples(word)), np.int32)
    counts = np.bincount(places, minlength=LETTERS**3).reshape(-1, LETTERS) + 0.2
    surprise = -np.log(counts / counts.sum(axis=1, keepdims=True))
    return bytes(np.minimum(255, np.round(surprise * STEPS)).astype(np.uint8).tobytes())
