"""Makes each word's entry from the counts and SCOWL's lists: which words pass, and which are suggested."""

from collections.abc import Mapping
from math import log, log2
from pathlib import Path
from typing import NamedTuple

from se_builder.lexicon.words import WordCounts
from se_lint.spelling.candidates import CandidateSearch, edits_allowed, neighbour_tries
from se_lint.spelling.error_model import ErrorModel
from se_lint.spelling.speller import FIX_CHANCE, Speller
from se_lint.spelling.suspects import SHORTEST_WORD
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import (
    AMERICAN,
    BRITISH,
    OFFENSIVE,
    PROPER,
    TEAM_USES,
    TRUSTED,
    Entry,
    Lexicon,
)

# SCOWL's source has these beside its lists, in misc/.
TABOO_LISTS = ("offensive.1", "offensive.2", "profane.1", "profane.3")
# A rarer variant spelling counts as a word of a larger list.
VARIANT_PENALTY = {"1": 10, "2": 25, "3": 40}


class WordListing(NamedTuple):
    size: int
    flags: int


def read_word_lists(folder: Path) -> dict[str, WordListing]:
    sizes: dict[str, int] = {}
    common_sizes: dict[str, int] = {}
    regions: dict[str, set[str]] = {}
    for file in sorted(folder.glob("*-*.[0-9][0-9]")):
        region = file.name.partition("-")[0]
        size = min(95, int(file.suffix[1:]) + VARIANT_PENALTY.get(region[-1], 0))
        for written in file.read_text(encoding="utf-8", errors="replace").split():
            word = written.lower()
            if not word.isascii() or (word.endswith("'s") and "contractions" not in file.name):
                continue
            sizes[word] = min(size, sizes.get(word, size))
            if written == word or "'" in word:
                common_sizes[word] = min(size, common_sizes.get(word, size))
            if size <= 70:
                regions.setdefault(word, set()).add(region)

    taboo = {word for name in TABOO_LISTS for file in folder.rglob(name) for word in file.read_text().split()}
    taboo |= {word + ending for word in taboo for ending in ("s", "es", "ed", "ing", "er", "ers", "y")}

    def flags(word: str) -> int:
        used = regions.get(word, set())
        in_us = used & {"english", "american", "variant_1"}
        in_britain = used & {"english", "british", "british_z", "british_variant_1"}
        return (
            PROPER * (common_sizes.get(word, 100) > max(sizes[word], 60))
            | AMERICAN * ("american" in used and not in_britain)
            | BRITISH * bool(in_britain and not in_us)
            | OFFENSIVE * (word in taboo)
        )

    listings = {word: WordListing(size, flags(word)) for word, size in sizes.items()}
    return {word: WordListing(0, OFFENSIVE) for word in taboo} | listings


UNLISTED = WordListing(0, 0)


def make_entries(
    software: WordCounts,
    general: WordCounts,
    reference: WordCounts,
    listings: Mapping[str, WordListing],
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
    if entry.flags & OFFENSIVE or entry.is_likely_typo or (word.endswith("'s") and not entry.dictionary):
        return False
    if 0 < entry.dictionary <= 60:
        return entry.weight > 3 or entry.dictionary <= 35
    return entry.weight >= (12 if len(word) >= 7 else 25 if len(word) >= 5 else 100)


def _is_trusted(entry: Entry, explained: float) -> bool:
    """`explained` is the log2 of the share of the word's uses that typos of another word would make."""
    if 0 < entry.dictionary <= 35:
        return explained < -5 or entry.weight >= 1500
    if 0 < entry.dictionary <= 60:
        return explained < -7
    return explained < -11 and (entry.packages + entry.code_packages >= 4 or entry.software >= 50)


def weigh_against_neighbours(entries: dict[str, Entry], rates: ErrorModel) -> None:
    """Fill in `explained` and TRUSTED. Rare unlisted words need neither: they are always judged."""
    weights = {word: entry.weight for word, entry in entries.items() if is_target(word, entry)}
    common = CandidateSearch([neighbour_tries(word for word, weight in weights.items() if weight >= 100)])
    for word, entry in entries.items():
        if word not in weights and not 0 < entry.dictionary <= 60:
            continue
        own = entry.weight + 1
        expected = [
            log(weights[other]) + rates.log_chance(other, word)
            for other, distance in common.near(word, min(2, edits_allowed(word))).items()
            if weights[other] > own * (0.3 if distance == 1 else 10)
        ]
        explained = max(-20.0, max(expected, default=-20) / log(2) - log2(own))
        entries[word] = entry._replace(
            explained=min(255, round(10 * (explained + 20))),
            flags=entry.flags | TRUSTED * _is_trusted(entry, explained),
        )


LEAST_USES = 3
# A word is the team's own typo if its neighbour is this many times commoner in their text.
TYPO_RATIO = 10
# The shipped corpus has seen a misspelling this often, so a team that shares it has not coined a term.
NOTORIOUS_USES = 20


def team_entries(tally: WordCounts, shipped: Thesaurus) -> dict[str, Entry]:
    lexicon, speller = shipped.view(Lexicon), shipped.view(Speller)
    uses = {
        word: n
        for word, n in tally.uses.items()
        if n >= LEAST_USES and len(word) >= SHORTEST_WORD and word.isalpha()
    }
    neighbours = CandidateSearch([neighbour_tries(uses)])

    def is_typo(word: str) -> bool:
        verdict = speller.judge(word)
        if verdict.probability >= FIX_CHANCE and lexicon.entry(word).software >= NOTORIOUS_USES:
            return True
        if verdict.probability >= 0.2 and tally.uses[verdict.suggestions[0]] >= uses[word]:
            return True
        return not lexicon.is_trusted(word) and any(
            uses[it] >= TYPO_RATIO * uses[word] for it in neighbours.near(word, 1)
        )

    return {
        word: Entry(
            count,
            flags=TRUSTED,
            capitalized=round(100 * (tally.inner_capitals[word] + 0.5) / (tally.inner_uses[word] + 1)),
        )
        for word, count in uses.items()
        if not (known := lexicon.entry(word)).flags & OFFENSIVE and not lexicon.is_english(word)
        if not (known.flags & TRUSTED and known.software >= TEAM_USES) and not is_typo(word)
    }
