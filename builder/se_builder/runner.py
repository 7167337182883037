"""A whole build: runs the steps that are not done yet, and writes the thesaurus."""

import sys
from collections.abc import Collection
from pathlib import Path, PurePosixPath
from typing import Any

from se_builder.build import Build
from se_builder.cleaning.plain import one_line
from se_builder.cleaning.step import load_reports
from se_builder.files import replacing
from se_builder.pipeline import CORPORA, cleaning_steps, learning_steps, load_sections
from se_builder.privacy.secrets import remove_secrets
from se_builder.settings import choose_settings
from se_builder.sources.streams import unpacked_name
from se_builder.steps import Step, is_done, run_step
from se_lint import __version__
from se_lint.errors import SeLintError
from se_lint.thesaurus.container import write_container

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


def recorded_name(build: Build, name: str) -> str:
    """Without its folders, which would tell of the machine. A mailbox may be named after its address."""
    name = PurePosixPath(name).name
    stem = PurePosixPath(unpacked_name(name)).stem
    is_safe = build.settings.public or remove_secrets(one_line(stem))[0] == stem
    return name if is_safe else "(withheld)"


def describe_sources(build: Build, corpus: str) -> list[dict[str, Any]]:
    reports = [report for report in load_reports(build.folder(f"clean-{corpus}")) if report.documents]
    named = [(recorded_name(build, report.name), [report]) for report in reports[:MOST_SOURCES_NAMED]]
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
    sections = load_sections(build)
    with replacing(out) as file:
        write_container(file, metadata, sections)
