"""Prints the results of a run."""

import contextlib
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TextIO

from se_lint.cli.formats import FOR_CI, WRITERS, FileReport, as_job_summary
from se_lint.cli.terminal import Painter, count, say
from se_lint.config.patterns import relative_to, short_path
from se_lint.config.resolver import folders_above
from se_lint.engine.fixes.reasons import Reason, reason_in_itself
from se_lint.findings import Located, Severity
from se_lint.project.files import NO_READER
from se_lint.run.checking import FileResult, Run
from se_lint.text.filetypes import TOO_MANY_WORDS

# With this many, a project is probably trying se-lint for the first time.
MANY_FINDINGS = 30
MOST_IN_OVERVIEW = 5


def emit(pieces: Iterable[str], stream: TextIO | None = None) -> None:
    """A reader that has seen enough, such as `head`, is no error."""
    stream = stream or sys.stdout
    with contextlib.suppress(BrokenPipeError):
        stream.writelines(pieces)
        stream.flush()


def emit_bytes(pieces: Iterable[bytes]) -> None:
    with contextlib.suppress(BrokenPipeError):
        sys.stdout.buffer.writelines(pieces)
        sys.stdout.buffer.flush()


def _commonest(counts: Counter[str], noun: str) -> str:
    shown = [f"{name} {number:,}" for name, number in counts.most_common(MOST_IN_OVERVIEW)]
    rest = len(counts) - len(shown)
    return ", ".join(shown) + (f", and {count(rest, 'more ' + noun)}" if rest else "")


def _by_folder(files: dict[str, int]) -> Counter[str]:
    """The counts of the folders at the first level where the files' paths part."""
    folders = {name: name.split("/")[:-1] for name in files}
    levels = zip(*folders.values(), strict=False)
    depth = 1 + len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    counts: Counter[str] = Counter()
    for name, number in files.items():
        counts["/".join(folders[name][:depth] or ".") + "/"] += number
    return counts


class Report:
    def __init__(self, args: Namespace, run: Run, written: dict[str, str]) -> None:
        """`written` has the arguments as the user wrote them, by absolute path."""
        self.args = args
        self.run = run
        self.written = written
        self.is_for_people = args.format in ("text", "line") and not args.quiet

    def name(self, path: str) -> str:
        """The path in the style in which the user named it, or its folder."""
        if path in self.written:
            return self.written[path].replace(os.sep, "/")
        for folder in self.run.folders:
            if below := relative_to(folder, path):
                return os.path.normpath(os.path.join(self.written[folder], below)).replace(os.sep, "/")
        return short_path(path)

    def findings(self, results: list[FileResult], stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        top = folders_above(os.getcwd())[-1] if self.args.format in FOR_CI else None
        if top and not os.path.lexists(os.path.join(top, ".git")):
            top = os.getcwd()
        files = [
            FileReport((top and relative_to(top, path)) or self.name(path), path, findings)
            for path, findings, *_ in results
            if findings
        ]
        emit(WRITERS[self.args.format](files, Painter(stream, self.args.color)), stream)
        if self.args.format == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            # It is an extra, and a container may have the variable without the file.
            with contextlib.suppress(OSError), open(summary, "a", encoding="utf-8") as file:
                file.writelines(as_job_summary(files))

    def troubles(self, results: list[FileResult]) -> bool:
        """Says what was skipped or went wrong. True if anything did go wrong."""
        run = self.run
        if not self.args.quiet:
            skips = [
                f"{result.path}: skipped: {result.skipped}"
                for result in results
                if result.skipped and (result.path in run.named or result.skipped == TOO_MANY_WORDS)
            ]
            for notice in dict.fromkeys([*run.workspace.notices(), *run.notices, *skips]):
                say(f"se-lint: {notice}")
        errors = [*run.errors, *(result.error for result in results if result.error)]
        for error in dict.fromkeys(errors):
            say(f"se-lint: {error}")
        return bool(errors)

    def summary(self, line: str) -> None:
        if self.is_for_people:
            say(line)

    def _on_fixing(self, findings: list[Located]) -> Iterator[str]:
        reasons = Counter(located.not_fixed for located in findings)
        if None in reasons:
            if candidates := sum(not reason_in_itself(located.finding) for located in findings):
                yield f"--fix would correct up to {candidates:,}."
            return
        if fixable := reasons.pop("", 0):
            yield f"--fix would correct {fixable:,}."
        if reasons and (self.args.fix or self.args.diff):
            counts = (
                f"{number:,} {Reason(str(reason)).describe()}" for reason, number in reasons.most_common()
            )
            yield f"Not fixed: {'; '.join(counts)}."

    def _overview(self, results: list[FileResult]) -> Iterator[str]:
        """Where most findings come from, as one word or one folder often explains half of them."""
        words = Counter(located.finding.text.lower() for result in results for located in result.findings)
        files = {self.name(result.path): len(result.findings) for result in results if result.findings}
        yield "  By word:   " + _commonest(words, "word")
        yield "  By folder: " + _commonest(_by_folder(files), "folder")
        steps = ["--diff shows the safe fixes, and --fix makes them"] * (
            not (self.args.fix or self.args.diff)
        )
        steps += ["--add-word WORD accepts a word", "--write-baseline lets only new findings fail"]
        yield "  Next: " + "; ".join(steps) + "."

    def finish(self, results: list[FileResult], done: str = "") -> int:
        """Prints what follows the findings, and gives the exit status."""
        has_failed = self.troubles(results)
        findings = [located.finding for result in results for located in result.findings]
        severities = Counter(finding.severity for finding in findings)
        checked = sum(not (result.skipped or result.error) for result in results)
        if checked or not has_failed:
            nouns = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note"}
            counts = ", ".join(
                count(severities[level], noun) for level, noun in nouns.items() if severities[level]
            )
            sentences = [
                done,
                f"Checked {count(checked, 'file')}: {counts or 'no findings'}{' left' * bool(done)}.",
            ]
            if unread := sum(result.skipped == NO_READER for result in results):
                sentences.append(f"Skipped {count(unread, 'data file')}.")
            if excused := sum(len(result.excused) for result in results):
                sentences.append(f"The baseline holds {excused:,} more.")
            sentences += self._on_fixing([located for result in results for located in result.findings])
            self.summary(" ".join(filter(None, sentences)))
            if self.is_for_people and len(findings) >= MANY_FINDINGS and not excused:
                for line in self._overview(results):
                    say(line)
        return 2 if has_failed else int(severities[Severity.ERROR] > 0)
