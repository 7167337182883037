"""Makes each word's entry, and decides which words pass unjudged and which may be suggested."""

from collections.abc import Mapping
from math import log, log2

from se_builder.speller.tallies import Tally
from se_builder.speller.word_lists import Listing
from se_lint.spelling.neighbours import Neighbours, neighbour_tries, slips_allowed
from se_lint.spelling.slips import SlipRates
from se_lint.thesaurus.lexicon import MISSPELLED, OFFENSIVE, TRUSTED, Entry

UNLISTED = Listing(0, 0)


def make_entries(
    software: Tally,
    general: Tally,
    reference: Tally,
    listings: Mapping[str, Listing],
    meanings: Mapping[str, float],
) -> dict[str, Entry]:
    tallies = (software, general, reference)
    entries = {}
    for word in sorted({*software.uses, *general.uses, *reference.uses, *reference.code_spread, *listings}):
        size, flags = listings.get(word, UNLISTED)
        uses = [tally.uses[word] for tally in tallies]
        sightings = uses[0] + uses[1] + reference.spread[word] + reference.code_spread[word]
        # Long unlisted strings are mostly whole names, which are never looked up.
        needed = 0 if 0 < size <= 70 or flags & OFFENSIVE else 1 if size else 2 if len(word) <= 13 else 4
        if sightings < needed or (word.endswith("'s") and sightings < 20):
            continue
        inner = sum(tally.inner_uses[word] for tally in tallies)
        capitals = sum(tally.inner_capitals[word] for tally in tallies)
        entries[word] = Entry(
            software=uses[0],
            general=uses[1],
            reference=uses[2],
            packages=min(255, reference.spread[word]),
            code_packages=min(255, reference.code_spread[word]),
            dictionary=size,
            flags=flags,
            capitalized=round(100 * (capitals + 0.5) / (inner + 1)),
            meaning=min(100, max(1, round(100 * meanings[word]))) if word in meanings else 0,
        )
    return entries


def is_target(word: str, entry: Entry) -> bool:
    """Whether a writer could well have meant this word."""
    if entry.flags & (OFFENSIVE | MISSPELLED) or (word.endswith("'s") and not entry.dictionary):
        return False
    if 0 < entry.dictionary <= 60:
        return entry.weight > 3 or entry.dictionary <= 35
    return entry.weight >= (12 if len(word) >= 7 else 25 if len(word) >= 5 else 100)


def _is_trusted(entry: Entry, explained: float) -> bool:
    """`explained` is the log2 of the share of the word's uses that slips of another word would make."""
    if 0 < entry.dictionary <= 35:
        return explained < -5 or entry.weight >= 1500
    if 0 < entry.dictionary <= 60:
        return explained < -7
    return explained < -11 and (entry.packages + entry.code_packages >= 4 or entry.software >= 50)


def weigh_against_neighbours(entries: dict[str, Entry], rates: SlipRates) -> None:
    """Fill in `explained` and TRUSTED. Rare unlisted words need neither: they are always judged."""
    weights = {word: entry.weight for word, entry in entries.items() if is_target(word, entry)}
    common = Neighbours([neighbour_tries(word for word, weight in weights.items() if weight >= 100)])
    for word, entry in entries.items():
        if word not in weights and not 0 < entry.dictionary <= 60:
            continue
        own = entry.weight + 1
        expected = [
            log(weights[other]) + rates.log_chance(other, word)
            for other, distance in common.near(word, min(2, slips_allowed(word))).items()
            if weights[other] > own * (0.3 if distance == 1 else 10)
        ]
        explained = max(-20.0, max(expected, default=-20) / log(2) - log2(own))
        entries[word] = entry._replace(
            explained=min(255, round(10 * (explained + 20))),
            flags=entry.flags | TRUSTED * _is_trusted(entry, explained),
        )
