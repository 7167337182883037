"""The speller's sections of a thesaurus."""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path

from se_builder.speller.entries import is_target, make_entries, weigh_against_neighbours
from se_builder.speller.letter_table import letter_table
from se_builder.speller.ngram_counts import NgramCounts
from se_builder.speller.slip_rates import learn_slip_rates
from se_builder.speller.suspect_pairs import suspect_pair_sections
from se_builder.speller.tallies import Tally
from se_builder.speller.word_lists import read_word_lists
from se_lint.spelling.neighbours import SECTIONS, neighbour_tries
from se_lint.spelling.slips import SlipRates, slip_sections
from se_lint.thesaurus.lexicon import TRUSTED, Entry, lexicon_sections


def word_sections(entries: Mapping[str, Entry], targets: Sequence[str]) -> dict[str, bytes]:
    tries = (trie.tobytes() for trie in neighbour_tries(targets))
    return lexicon_sections(entries) | dict(zip(SECTIONS, tries, strict=True))


def full_sections(
    streams: Mapping[str, Sequence[Path]], word_lists: Path, meanings: Mapping[str, float]
) -> dict[str, bytes]:
    """All that a default thesaurus needs. `streams` has those of the software, general and reference text."""
    software, general, reference = (Tally(streams[name]) for name in ("software", "general", "reference"))
    listings = read_word_lists(word_lists)
    slip_rates = learn_slip_rates(software.uses, {word for word, it in listings.items() if it.size <= 70})
    rates = SlipRates(slip_rates.get)
    entries = make_entries(software, general, reference, listings, meanings)
    totals = struct.pack("<3Q", *(tally.uses.total() for tally in (software, general, reference)))
    del software, general, reference
    weigh_against_neighbours(entries, rates)
    # Edited text counts twice, as the better witness of what is right.
    ngrams = NgramCounts(
        [*streams["software"], *streams["general"], *streams["reference"], *streams["reference"]],
        {word: entry.weight for word, entry in entries.items()},
    )
    return {
        "speller.totals": totals,
        "speller.letters": letter_table(word for word, entry in entries.items() if entry.flags & TRUSTED),
        **slip_sections(slip_rates),
        **word_sections(entries, [word for word, entry in entries.items() if is_target(word, entry)]),
        **ngrams.sections(),
        **suspect_pair_sections(entries, dict(ngrams.items(2)), rates),
    }
