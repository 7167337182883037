"""The steps of a build, in order, with what each depends on, and the run of them all."""

import sys
from collections.abc import Collection
from dataclasses import fields
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from se_builder.casing.speller_names import add_official_names
from se_builder.casing.step import learn_written_forms, load_written_sections
from se_builder.concepts.contexts import count_usage, induce_meanings
from se_builder.concepts.definitions import gather_definitions
from se_builder.concepts.mining import mine_concepts
from se_builder.concepts.misspellings import find_spelling_neighbours
from se_builder.concepts.own_files import read_own_files
from se_builder.corpus.cleaning import clean_sources, load_reports
from se_builder.corpus.counting import count_corpus
from se_builder.corpus.name_tables import table_files
from se_builder.corpus.privacy import PublicWords, is_harmless_name, load_admitted, redact_corpus
from se_builder.corpus.records import unpacked_name
from se_builder.corpus.sources import DocumentFiles, Source, find_sources
from se_builder.lexicon.steps import (
    cut_words,
    is_standalone,
    load_sections,
    make_sections,
    read_right_words,
)
from se_builder.runtime.build import Build
from se_builder.runtime.code import code_digest
from se_builder.runtime.steps import Step, is_done, run_step
from se_builder.settings import MiningSettings, choose_settings
from se_builder.terms.phrases import find_phrases
from se_builder.terms.specificity import find_terms
from se_builder.terms.vectors import find_neighbours, train_vectors
from se_lint import __version__
from se_lint.errors import SeLintError
from se_lint.spelling.trees import load_model
from se_lint.storage import replace_file
from se_lint.thesaurus.file import Thesaurus, write_container

CORPORA = ("software", "general", "reference")
COUNTING = ("ngram_min_count", "min_documents", "phrase_words")
TRAINING = (
    "slices",
    "min_count",
    "dimensions",
    "window",
    "epochs",
    "negative",
    "subsample",
    "seed",
    "threads",
)


def stamps(sources: list[Source]) -> list[object]:
    return [source.stamp() for source in sources]


def cleaning_steps(build: Build) -> list[Step]:
    """They read no setting, as some settings follow from the size of what they leave."""
    steps = []
    for corpus in CORPORA:
        sources = find_sources(getattr(build, corpus), docs_only=corpus == "reference")
        steps.append(
            Step(f"clean-{corpus}", partial(clean_sources, sources), inputs=stamps(sources), resumes=True)
        )
    return steps


def privacy_steps(build: Build) -> list[Step]:
    return [
        Step(
            name,
            partial(redact_corpus, corpus),
            (f"clean-{corpus}",),
            ("min_documents",),
            Thesaurus().fingerprint,
            resumes=True,
        )
        for corpus in CORPORA
        if (name := build.text_step(corpus)) != f"clean-{corpus}"
    ]


def corpus_steps(build: Build, contrast: object) -> list[Step]:
    """Steps 1 to 4 of the paper."""
    step = partial(Step, resumes=True)

    def count(corpus: str, settings: tuple[str, ...]) -> Step:
        return step(f"count-{corpus}", partial(count_corpus, corpus), (build.text_step(corpus),), settings)

    def terms(corpus: str, *needs: str) -> Step:
        needs = (f"count-{corpus}", "count-general", *needs)
        return step(
            f"terms-{corpus}", partial(find_terms, corpus), needs, ("specificity", "min_count"), contrast
        )

    return [
        count("software", COUNTING),
        count("general", ()),
        count("reference", COUNTING),
        step("phrases", find_phrases, ("count-software",), ("phrase_discount", "phrase_threshold")),
        terms("software", "phrases"),
        terms("reference"),
        step("vectors", train_vectors, ("phrases",), TRAINING),
        step("neighbours", find_neighbours, ("phrases", "vectors"), ("neighbours", "neighbour_min_count")),
    ]


def learning_steps(build: Build, cleaning: list[Step]) -> list[Step]:
    """All that follows the cleaning."""
    software, general, reference = map(build.text_step, CORPORA)
    contrast = Thesaurus().fingerprint if build.is_overlay else None
    word_lists = build.word_lists and stamps(find_sources([build.word_lists], docs_only=True))
    # Without word lists, the default thesaurus says which words are English.
    english = [contrast, word_lists or Thesaurus().fingerprint]
    # Only a team's words are judged by the speller's model.
    listing = [*english, read_right_words(build) if is_standalone(build) else load_model("words")]
    packages = cleaning[CORPORA.index("reference")].inputs
    sources = find_sources(build.software) if build.is_overlay else []
    files = [source for source in sources if isinstance(source, DocumentFiles)]
    early = corpus_steps(build, contrast)
    mining = [
        Step("definitions", gather_definitions, (software, general, reference), ("min_documents",)),
        Step("usage", count_usage, (software, "count-software")),
        Step(
            "meanings",
            induce_meanings,
            ("count-software", "phrases", "vectors", "definitions", "usage"),
            ("seed", "min_count"),
        ),
        Step("spellings", find_spelling_neighbours, ("count-software", "meanings")),
        Step("speller-words", cut_words, (software, general), ("public",), [packages, bool(word_lists)]),
        Step("speller", make_sections, ("speller-words", "spellings"), ("public",), listing),
    ]
    tables = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in table_files(build.names)]
    form_settings = ("min_count", "min_documents", "specificity", *(f.name for f in fields(MiningSettings)))
    return [
        *privacy_steps(build),
        *early,
        *mining,
        Step(
            "concepts",
            mine_concepts,
            tuple(step.name for step in early + mining),
            form_settings,
            [english, tables, build.labelled_pairs and build.labelled_pairs.read_text(encoding="utf-8")],
        ),
        Step("own-files", partial(read_own_files, files), (software,), (), [stamps([*files]), contrast]),
        Step(
            "written",
            learn_written_forms,
            (software, reference, "speller", "concepts", "own-files"),
            ("min_documents",),
            english,
        ),
        Step("speller-names", partial(add_official_names, "speller"), ("speller", "concepts", "written")),
    ]


def final_sections(build: Build) -> dict[str, bytes]:
    return load_written_sections(build.folder("written")) | load_sections(build.folder("speller-names"))


# Every run of the checker parses the list.
MOST_SOURCES_NAMED = 50


def needed_for(name: str, steps: list[Step]) -> list[Step]:
    needed = {name}
    for step in reversed(steps):
        if step.name in needed:
            needed.update(step.needs)
    return [step for step in steps if step.name in needed]


def check_text(build: Build, corpus: str) -> int:
    """Reports a corpus's bad records, refuses an empty one, and returns how many words it has."""
    reports = load_reports(build.folder(f"clean-{corpus}"))
    for report in reports:
        for problem in report.first_problems:
            print(f"se-build: skipped {report.name}, {problem}", file=sys.stderr)
        if more := report.bad_records - len(report.first_problems):
            print(f"se-build: skipped {more:,} more bad records of {report.name}", file=sys.stderr)
    words = sum(report.words for report in reports)
    if (paths := getattr(build, corpus)) and not words:
        raise SeLintError(f"the {corpus} corpus is empty: no text in {', '.join(map(str, paths))}")
    return words


def run_steps(
    build: Build, given: dict[str, Any], redo: Collection[str], until: str | None
) -> dict[str, bool]:
    """Chooses the settings that are not `given`. Returns each step's name, and whether it had to run."""
    cleaning = cleaning_steps(build)
    # The list of steps depends on no setting that follows the corpus's size.
    build.settings = choose_settings(given, words=0)
    steps = cleaning + learning_steps(build, cleaning)
    # The code is read once, and now: files that change during a long build are not what it runs.
    for step in steps:
        code_digest(step.run)
    names = [step.name for step in steps]
    for name in [*redo, until]:
        if name and name not in names:
            raise SeLintError(f"no step is called {name}; the steps are {', '.join(names)}")
    later = [step for step in (needed_for(until, steps) if until else steps) if step not in cleaning]
    # The steps of a corpus that was not given leave empty output, and go unmentioned.
    absent = tuple(f"-{corpus}" for corpus in CORPORA if not getattr(build, corpus))
    shown = [step.name for step in cleaning + later if not step.name.endswith(absent)]
    ran: dict[str, bool] = {}

    def run(step: Step) -> None:
        ran[step.name] = step.name in redo or not is_done(step, build)
        if ran[step.name]:
            if build.show_progress and step.name in shown:
                print(f"[{shown.index(step.name) + 1}/{len(shown)}] {step.name}", file=sys.stderr)
            run_step(step, build)

    for corpus, step in zip(CORPORA, cleaning, strict=True):
        run(step)
        words = check_text(build, corpus)
        if corpus == "software":
            build.settings = choose_settings(given, words)
    build.save()
    for step in later:
        run(step)
    return {name: ran[name] for name in shown}


def describe_sources(build: Build, corpus: str) -> list[dict[str, Any]]:
    step, public = build.text_step(corpus), cache(PublicWords)
    admitted = None if step == f"clean-{corpus}" else load_admitted(build.folder(step))

    def recorded(name: str) -> str:
        """Without its folders, which would tell of the machine."""
        name = PurePosixPath(name).name
        stem = PurePosixPath(unpacked_name(name)).stem
        return name if admitted is None or is_harmless_name(stem, admitted, public()) else "(withheld)"

    reports = [report for report in load_reports(build.folder(f"clean-{corpus}")) if report.documents]
    named = [(recorded(report.name), [report]) for report in reports[:MOST_SOURCES_NAMED]]
    if rest := reports[MOST_SOURCES_NAMED:]:
        named.append((f"{len(rest)} more", rest))
    return [
        {"name": name, "documents": sum(r.documents for r in group), "words": sum(r.words for r in group)}
        for name, group in named
    ]


def write_thesaurus(build: Build, out: Path, notice: str | None) -> None:
    metadata = {
        "builder": f"se-build {__version__}",
        "sources": {corpus: describe_sources(build, corpus) for corpus in CORPORA},
        "word_lists": build.word_lists and build.word_lists.name,
        "settings": vars(build.settings),
        "notice": notice,
    }
    sections = final_sections(build)
    with replace_file(out) as file:
        write_container(file, metadata, sections)
