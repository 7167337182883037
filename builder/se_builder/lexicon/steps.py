"""The steps that make the speller's sections of a thesaurus."""

import struct
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from se_builder.lexicon.entries import (
    is_target,
    make_entries,
    read_word_lists,
    team_entries,
    weigh_against_neighbours,
)
from se_builder.lexicon.error_model import learn_error_model, letter_table
from se_builder.lexicon.ngrams import NgramCounts
from se_builder.lexicon.words import WordCounts, stream_of_package, stream_of_shard
from se_builder.runtime.build import Build
from se_lint.spelling.candidates import SECTIONS, neighbour_tries
from se_lint.spelling.error_model import ErrorModel, error_model_sections
from se_lint.thesaurus.file import Thesaurus, write_container
from se_lint.thesaurus.lexicon import (
    TRUSTED,
    Entry,
    lexicon_sections,
)


def word_sections(entries: Mapping[str, Entry], targets: Sequence[str]) -> dict[str, bytes]:
    tries = (trie.tobytes() for trie in neighbour_tries(targets))
    return lexicon_sections(entries) | dict(zip(SECTIONS, tries, strict=True))


def full_sections(
    build: Build,
    streams: Mapping[str, Sequence[Path]],
    word_lists: Path,
    meanings: Mapping[str, float],
    right_words: Sequence[str] = (),
) -> dict[str, bytes]:
    """All that a default thesaurus needs. `streams` has those of the software, general and reference text."""
    software, general, reference = (
        WordCounts(streams[name]) for name in ("software", "general", "reference")
    )
    listings = read_word_lists(word_lists)
    error_rates = learn_error_model(software.uses, {word for word, it in listings.items() if it.size <= 70})
    rates = ErrorModel(error_rates.get)
    entries = make_entries(software, general, reference, listings, meanings)
    totals = struct.pack("<3Q", *(tally.uses.total() for tally in (software, general, reference)))
    del software, general, reference
    weigh_against_neighbours(entries, rates)
    for word in entries.keys() & set(right_words):
        entries[word] = entries[word]._replace(flags=entries[word].flags | TRUSTED, explained=0)
    # Edited text counts twice, as the better evidence of what is right.
    ngrams = NgramCounts(
        build,
        [*streams["software"], *streams["general"], *streams["reference"], *streams["reference"]],
        {word: entry.weight for word, entry in entries.items()},
    )
    return {
        "speller.totals": totals,
        "speller.letters": letter_table(word for word, entry in entries.items() if entry.flags & TRUSTED),
        **error_model_sections(error_rates),
        **word_sections(entries, [word for word, entry in entries.items() if is_target(word, entry)]),
        **ngrams.sections(),
    }


CORPORA = ("software", "general", "reference")


def is_standalone(build: Build) -> bool:
    # Raw package folders bypass the privacy filter, so only a public build reads them.
    return bool(build.word_lists and not build.is_overlay and build.settings.public)


def cut_words(build: Build, out: Path) -> None:
    for corpus in CORPORA:
        (out / corpus).mkdir()
    for corpus in ("software", "general") if is_standalone(build) else ("software",):
        build.map(partial(stream_of_shard, out=out / corpus), build.shards(corpus), f"words of {corpus} text")
    if is_standalone(build):
        packages = sorted(path for folder in build.reference for path in folder.iterdir() if path.is_dir())
        build.map(partial(stream_of_package, out=out / "reference"), packages, "words of packages")


def _meanings(file: Path) -> dict[str, float]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return {word: float(cosine) for word, _, cosine in rows}


def read_right_words(build: Build) -> list[str]:
    return build.right_words.read_text(encoding="utf-8").lower().split() if build.right_words else []


def make_sections(build: Build, out: Path) -> None:
    streams = {corpus: sorted((build.folder("speller-words") / corpus).glob("*.words")) for corpus in CORPORA}
    if build.word_lists and is_standalone(build):
        sections = full_sections(
            build,
            streams,
            build.word_lists,
            _meanings(build.folder("spellings") / "neighbours.tsv"),
            read_right_words(build),
        )
    else:
        entries = team_entries(WordCounts(streams["software"]), Thesaurus())
        sections = word_sections(entries, list(entries))
    for name, data in sections.items():
        (out / name).write_bytes(data)


def load_sections(folder: Path) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in folder.glob("speller.*")}


def open_draft(sections: Mapping[str, bytes], folder: Path) -> Thesaurus | None:
    """The speller's sections as a thesaurus, if they make a whole speller."""
    if "speller.totals" not in sections:
        return None
    with (folder / "draft.thesaurus").open("wb") as file:
        write_container(file, {}, sections)
    # Mining asks about every word of the corpus, again and again.
    return Thesaurus(default=file.name, remembered=6_000_000)
