"""Does what the arguments ask."""

import os
import sys
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from se_lint.cli.replay import Recorder
from se_lint.cli.report import Report, emit, emit_bytes
from se_lint.cli.terminal import Painter, ProgressLine, count, printable, say
from se_lint.config.layers import Options
from se_lint.config.patterns import short_path
from se_lint.config.resolver import BASELINE_NAME
from se_lint.engine.fixes.reasons import Reason, reason_in_itself
from se_lint.errors import SeLintError
from se_lint.project.workers import usable_cores
from se_lint.project.workspace import Workspace
from se_lint.rules.table import word_key
from se_lint.run.checking import FileResult, Run
from se_lint.storage import MAX_FILE_BYTES, require_size
from se_lint.text.spans import SAFE_TO_REWRITE, Kind
from se_lint.thesaurus.file import Thesaurus

if TYPE_CHECKING:
    from se_lint.run.fixing import FileChange


# Each process holds the index, so more than this cost more memory than they save time.
MOST_DEFAULT_JOBS = 8


def options_of(args: Namespace) -> Options:
    return Options(
        select=tuple(args.select) if args.select else None,
        extend_select=tuple(args.extend_select),
        thesauri=tuple(args.thesaurus),
        config=args.config,
        isolated=args.isolated,
        exclude=tuple(args.exclude),
        locale=args.locale,
        min_confidence=args.min_confidence,
        baseline=args.baseline,
        cache=not args.no_cache,
    )


def is_repeatable(args: Namespace) -> bool:
    """Whether the run reads only files and does nothing but print, and is worth recording."""
    return not (args.no_cache or args.changed_since or args.format == "github" or "-" in args.paths) and any(
        map(os.path.isdir, args.paths)
    )


class Session:
    def __init__(self, args: Namespace, recorder: Recorder | None = None) -> None:
        self.recorder = recorder
        self.args = args
        self.workspace = Workspace(options_of(args))
        self.progress = ProgressLine(not args.quiet)
        self.input: tuple[str, bytes] | None = None

    def perform(self) -> int:
        args = self.args
        if args.explain is not None or args.add_word:
            return self.about_words()
        if args.baseline and not args.write_baseline and not os.path.exists(args.baseline):
            raise SeLintError(f"{args.baseline}: no such baseline; make it with --write-baseline")
        if args.thesaurus:
            # A bad one is an error even if there turns out to be nothing to check.
            Thesaurus(args.thesaurus)
        self.start()
        try:
            if args.list_files:
                return self.list_files()
            if args.report_unused:
                return self.report_unused()
            results = self.check()
            if args.write_baseline:
                return self.write_baseline(results)
            if args.interactive:
                return self.interview(results)
            if args.fix or args.diff:
                return self.fix(results)
            report = partial(self.show, self.with_decisions(results))
            return (
                self.recorder.finish(report, [*self.args.paths, *self.workspace.looked_at()])
                if self.recorder
                else report()
            )
        finally:
            self.progress.clear()

    def show(self, results: list[FileResult]) -> int:
        self.report.findings(results)
        return self.report.finish(results)

    def start(self) -> None:
        args = self.args
        paths = [path for path in args.paths if path != "-"]
        written = {os.path.abspath(path): os.path.normpath(path) for path in paths}
        self.changed = None
        if args.changed_since is not None:
            from se_lint.run.changed import ChangedLines

            self.changed = ChangedLines(paths, args.changed_since)
        jobs = args.jobs or min(usable_cores(), MOST_DEFAULT_JOBS)
        self.run = Run(self.workspace, paths, jobs, self.progress)
        if "-" in args.paths:
            name = args.stdin_filename or "-"
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
            require_size("standard input", len(data))
            self.input = os.path.abspath(name), data
            written[self.input[0]] = name
            self.run.add_input(*self.input)
        self.report = Report(args, self.run, written)

    def check(self) -> list[FileResult]:
        changed = self.changed
        wanted = filter(changed.__contains__, self.run.projects) if changed else None
        results = self.run.check(wanted, use_baseline=not (self.args.no_baseline or self.args.write_baseline))
        self.progress.clear()
        return [changed.narrow(result) for result in results] if changed else results

    def about_words(self) -> int:
        place = self.args.stdin_filename or self.args.paths[0]
        if not (self.args.stdin_filename or os.path.exists(place)):
            raise SeLintError(f"{place}: no such file or folder")
        path = os.path.join(place, "-") if os.path.isdir(place) else place
        if self.args.explain is not None:
            from se_lint.cli.explain import explain_word

            emit(
                printable(line) + "\n"
                for line in explain_word(
                    self.workspace,
                    self.args.explain,
                    path,
                    [] if self.args.stdin_filename else self.args.paths,
                )
            )
        for word in self.args.add_word:
            from se_lint.config.edit import add_project_word

            config = add_project_word(self.workspace, path, word, self.workspace.project_for(path).root)
            say(f"Added `{word}` to {config}")
        return 0

    def list_files(self) -> int:
        results = self.run.survey()
        paths = (r.path for r in results if not (r.skipped or r.error))
        emit(printable(self.report.name(p)) + "\n" for p in paths if not self.changed or p in self.changed)
        return 2 if self.report.troubles(results) else 0

    def report_unused(self) -> int:
        from se_lint.run.unused import find_unused

        results = find_unused(self.run)
        self.progress.clear()
        self.report.findings(results)
        has_failed = self.report.troubles(results)
        unused = sum(len(result.findings) for result in results)
        self.report.summary(
            f"{unused:,} can be deleted." if unused else "Every word and directive is needed."
        )
        return 2 if has_failed else int(unused > 0)

    def write_baseline(self, results: list[FileResult]) -> int:
        baselines = {}
        recorded = 0
        selected = [*self.args.select, *self.args.extend_select] if self.args.select else []
        for result in results:
            if result.path in self.run.projects and not result.error:
                top = self.workspace.folder_of(result.path).top or self.run.projects[result.path].root
                path = self.workspace.baseline_path(result.path) or os.path.join(top, BASELINE_NAME)
                baselines[path] = self.workspace.baseline(path)
                baselines[path].record(result.path, result.findings, selected)
                recorded += len(result.findings)
        for baseline in baselines.values():
            baseline.write()
        has_failed = self.report.troubles(results)
        where = ", ".join(baselines)
        self.report.summary(
            f"Recorded {count(recorded, 'finding')} in {where}" if where else "No files to check."
        )
        return 2 if has_failed else 0

    def with_decisions(self, results: list[FileResult]) -> list[FileResult]:
        """Says of each finding whether --fix would correct it, if the output tells.

        That takes another parse and a search of the project, so a summary only gives the most that it could.
        """
        findings = (located.finding for result in results for located in result.findings)
        if self.args.format in ("json", "sarif") and not all(map(reason_in_itself, findings)):
            from se_lint.run.fixing import Fixer

            return Fixer(self.run).decided(results)
        return [
            result._replace(
                findings=[it._replace(not_fixed=reason_in_itself(it.finding)) for it in result.findings]
            )
            if result.findings
            else result
            for result in results
        ]

    def fix(self, results: list[FileResult]) -> int:
        from se_lint.run.fixing import Fixer

        args = self.args
        asked = {Kind.STRING: args.fix_strings, Kind.NAME: args.fix_names}
        fixer = Fixer(self.run, SAFE_TO_REWRITE | {kind for kind in asked if asked[kind]}, self.input)
        before, remaining = fixer.fix_until_settled(results, self.check)
        changes = fixer.changes()
        if args.diff:
            return self.show_diff(changes, before)
        if self.input:
            emit_bytes([changes[0].original.encode(changes[0].text) if changes else self.input[1]])
        else:
            written = fixer.write()
            unwritten = {change.path for change in changes} - {change.path for change in written}
            changes = written
            remaining = [
                _unwritten(old) if old.path in unwritten else new
                for old, new in zip(before, remaining, strict=True)
            ]
        self.report.findings(remaining, sys.stderr if self.input else None)
        return self.report.finish(remaining, _describe(changes))

    def show_diff(self, changes: "list[FileChange]", results: list[FileResult]) -> int:
        from se_lint.cli.review import unified_diff

        paint = Painter(sys.stdout, self.args.color)
        names = (short_path(change.path) for change in changes)
        pieces = (piece for pair in zip(names, changes, strict=True) for piece in unified_diff(*pair, paint))
        emit_bytes(piece.encode("utf-8", "surrogateescape") for piece in pieces)
        return self.report.finish(results)

    def interview(self, results: list[FileResult]) -> int:
        from se_lint.cli.review import Interview
        from se_lint.run.fixing import Fixer

        fixer = Fixer(self.run)
        interview = Interview(fixer, Painter(sys.stdout, self.args.color))
        changes = []
        for result in results:
            try:
                interview.review(self.report.name(result.path), result)
            except SeLintError as error:
                self.run.errors.append(str(error))
            changes += fixer.write()
        remaining = [
            result._replace(
                findings=[f for f in result.findings if word_key(f.finding.text) not in interview.added]
            )
            for result in self.check()
        ]
        return self.report.finish(self.with_decisions(remaining), _describe(changes))


def _unwritten(result: FileResult) -> FileResult:
    findings = [it._replace(not_fixed=it.not_fixed or Reason.UNWRITABLE) for it in result.findings]
    return result._replace(findings=findings)


def _describe(changes: "list[FileChange]") -> str:
    edits = sum(change.edits for change in changes)
    return f"Fixed {edits:,} in {count(len({change.path for change in changes}), 'file')}." if changes else ""
