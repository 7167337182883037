"""The speller's two steps of a build: cut the text into words, then make its sections."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from se_builder.build import Build
from se_builder.speller.sections import full_sections, word_sections
from se_builder.speller.streams import stream_of_package, stream_of_shard
from se_builder.speller.tallies import Tally
from se_builder.speller.team_words import team_entries
from se_lint.thesaurus.container import write_container
from se_lint.thesaurus.stack import Thesaurus

CORPORA = ("software", "general", "reference")


def _is_standalone(build: Build) -> bool:
    # Raw package folders bypass the privacy filter, so only a public build reads them.
    return bool(build.word_lists and not build.is_overlay and build.settings.public)


def cut_words(build: Build, out: Path) -> None:
    for corpus in CORPORA:
        (out / corpus).mkdir()
    for corpus in ("software", "general") if _is_standalone(build) else ("software",):
        build.map(partial(stream_of_shard, out=out / corpus), build.shards(corpus), f"words of {corpus} text")
    if _is_standalone(build):
        packages = sorted(path for folder in build.reference for path in folder.iterdir() if path.is_dir())
        build.map(partial(stream_of_package, out=out / "reference"), packages, "words of packages")


def _meanings(file: Path) -> dict[str, float]:
    rows = (line.split("\t") for line in file.read_text(encoding="utf-8").splitlines())
    return {word: float(cosine) for word, _, cosine in rows}


def make_sections(build: Build, out: Path) -> None:
    streams = {corpus: sorted((build.folder("speller-words") / corpus).glob("*.words")) for corpus in CORPORA}
    if build.word_lists and _is_standalone(build):
        sections = full_sections(
            streams, build.word_lists, _meanings(build.folder("spellings") / "neighbours.tsv")
        )
    else:
        entries = team_entries(Tally(streams["software"]), Thesaurus())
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
    return Thesaurus(default=file.name)
