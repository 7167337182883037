"""Learns the error model from the corpus's own slips: rare non-words one edit from a long, common word."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from math import log

from se_lint.spelling.slips import Slip, only_slip

SHORTEST_MEANT = 6
LEAST_USES_OF_MEANT = 300
LEAST_RATIO = 8
# One notorious misspelling should not speak for every word with the same letters.
MOST_USES_OF_A_SLIP = 60
LEAST_EVIDENCE = 3


def _deletions(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _observed(
    uses: Mapping[str, int], meant: list[str], listed: Container[str]
) -> Iterator[tuple[Slip, int]]:
    index: dict[str, list[str]] = {}
    for word in meant:
        for key in _deletions(word):
            index.setdefault(key, []).append(word)
    for typed, count in uses.items():
        if len(typed) < SHORTEST_MEANT - 1 or typed in listed:
            continue
        near = {word for key in _deletions(typed) for word in index.get(key, ())}
        for word in sorted(near, key=lambda word: (-uses[word], word)):
            if uses[word] >= LEAST_RATIO * count and (slip := only_slip(word, typed)):
                yield slip, min(count, MOST_USES_OF_A_SLIP)
                break


def _chances_to_slip(uses: Mapping[str, int], meant: list[str]) -> Counter[str]:
    """How often each place was typed, keyed like a slip that types nothing."""
    places: Counter[Slip] = Counter()
    for word in meant:
        padded = f"^{word}$"
        for size in range(3):
            for at in range(1, len(padded) - size):
                places[Slip(padded[at - 1], padded[at : at + size], "", padded[at + size])] += uses[word]
    chances: Counter[str] = Counter()
    for place, count in places.items():
        for key in place.keys():  # noqa: SIM118
            chances[key] += count
    return chances


def learn_slip_rates(uses: Mapping[str, int], listed: Container[str]) -> dict[str, float]:
    meant = [
        w for w, n in uses.items() if n >= LEAST_USES_OF_MEANT and len(w) >= SHORTEST_MEANT and w in listed
    ]
    chances = _chances_to_slip(uses, meant)
    seen: Counter[str] = Counter()
    slips = set()
    for slip, count in _observed(uses, meant, listed):
        slips.add(slip)
        seen.update(dict.fromkeys(slip.keys(), count))

    rates: dict[str, float] = {}
    letters = "abcdefghijklmnopqrstuvwxyz'"
    changes = sorted({(slip.meant, slip.typed) for slip in slips})
    # Also where a slip is common elsewhere and was never seen, so that its rate there is low.
    unseen = [
        Slip(a, *change, b) for change in changes for a, b in zip("^" + letters, letters + "$", strict=True)
    ]
    for slip in [*sorted(slips), *unseen]:
        both, left, right, bare = zip(slip.keys(), slip._replace(typed="").keys(), strict=True)
        usual = seen[bare[0]] / chances[bare[1]]
        rates[bare[0]] = round(log(usual), 1)
        for key, place in (left, right, both):
            if max(seen[key], 0 if key == both[0] else chances[place] * usual / 2) >= LEAST_EVIDENCE:
                rates[key] = round(log((seen[key] + 1) / (chances[place] + 1 / usual)), 1)
    return rates
