"""One run over the files and folders that the user named."""

import os
import stat
import time
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.project.contents import open_bytes
from se_lint.project.files import TooLarge
from se_lint.project.located import Located, from_row
from se_lint.project.project import Project
from se_lint.project.results import check_files
from se_lint.project.walk import walk
from se_lint.project.workers import Progress, Workers
from se_lint.project.workspace import Workspace
from se_lint.text.document import Document


class FileResult(NamedTuple):
    # Absolute.
    path: str
    findings: list[Located]
    # Why the file was passed over, or could not be checked.
    skipped: str | None = None
    error: str | None = None
    # Findings that the baseline excuses.
    excused: tuple[Located, ...] = ()
    # Of the content that was checked.
    digest: int = 0


class Run:
    """With more than one job, call `close` afterwards."""

    def __init__(
        self, workspace: Workspace, paths: Iterable[str], jobs: int = 1, progress: Progress | None = None
    ) -> None:
        self.workspace = workspace
        self.workers = Workers(jobs, progress)
        self.projects: dict[str, Project] = {}
        # Files that were named, and not found in a folder.
        self.named: set[str] = set()
        self.folders: list[str] = []
        # Troubles with no one file to blame.
        self.errors: list[str] = []
        self.notices: list[str] = []
        self._refused: dict[str, FileResult] = {}
        self._discover([os.path.abspath(path) for path in paths])

    def _discover(self, paths: list[str]) -> None:
        now = time.time_ns()
        found: dict[Project, dict[str, os.stat_result]] = defaultdict(dict)
        # In order, so that of two nested folders the outer one is the root.
        for path in sorted(set(paths)):
            try:
                status = os.stat(path)
            except OSError as error:
                self._refused[path] = FileResult(path, [], error=f"{path}: cannot read: {error.strerror}")
                continue
            is_folder = stat.S_ISDIR(status.st_mode)
            files: dict[str, os.stat_result] = {}
            if not is_folder:
                self.named.add(path)
            if reason := self._exclusion(path, is_folder):
                self.named.add(path)
                self._refused[path] = FileResult(path, [], skipped=reason)
            elif is_folder:
                files, errors, notices = walk(self.workspace, path)
                self.folders.append(path)
                self.errors += errors
                self.notices += notices
            else:
                files = {path: status}
            for file in files.keys() - self.projects.keys():
                root = self.workspace.folder_of(file).root or (path if is_folder else None)
                project = self.projects[file] = self.workspace.project_at(root or file, lone=not root)
                found[project][file] = files[file]
        for project, files in found.items():
            project.workers = self.workers
            project.include(files, now, is_whole=self.covers(project.address[0]))

    def _exclusion(self, path: str, is_folder: bool) -> str | None:
        # The root of a repository answers to no config above it.
        if is_folder and self.workspace.folders[path].top == path:
            return None
        return self.workspace.exclusion(path, is_folder)

    def covers(self, folder: str) -> bool:
        """Whether the folder lies within those that were walked."""
        return any(os.path.join(folder, "").startswith(os.path.join(walked, "")) for walked in self.folders)

    def add_input(self, path: str, data: bytes, file_type: str | None = None) -> None:
        """Checks these bytes as the content of `path`, which need not exist."""
        self.named.add(path)
        _, document, skipped, error = open_bytes(path, data)
        skipped = self.workspace.exclusion(path) or skipped
        if document is None or skipped:
            self._refused[path] = FileResult(path, [], skipped, str(error) if error else None)
            return
        project = self.projects[path] = self.workspace.project_for(path)
        project.workers = self.workers
        project.update(path, Document(document.text, file_type or document.file_type))

    def check(self, only: Iterable[str] | None = None, use_baseline: bool = True) -> list[FileResult]:
        """The results, sorted by path."""
        by_project = defaultdict(list)
        for path in sorted(self.projects if only is None else only):
            by_project[self.projects[path]].append(path)
        results = dict(self._refused)
        for project, paths in by_project.items():
            for path, outcome in check_files(project, paths).items():
                findings = [from_row(row) for row in outcome.rows]
                result = FileResult(path, findings, outcome.skipped, digest=outcome.digest)
                if outcome.error:
                    result = self._with_error(result, outcome.error)
                results[path] = self._excuse(result) if use_baseline else result
            project.save()
        return [results[path] for path in sorted(results)]

    def survey(self) -> list[FileResult]:
        """Like `check`, but it only opens the files, to see which can be checked."""
        results = dict(self._refused)
        for path, project in self.projects.items():
            opened = project.documents.open(path, project.buffer(path))
            result = FileResult(path, [], opened.skipped)
            results[path] = self._with_error(result, opened.error) if opened.error else result
        return [results[path] for path in sorted(results)]

    def _with_error(self, result: FileResult, error: SeLintError) -> FileResult:
        # A huge data file in a tree should not fail the run, but the user should know of it.
        if isinstance(error, TooLarge) and result.path not in self.named:
            self.notices.append(f"{error}; skipped")
            return result._replace(skipped="too large")
        return result._replace(error=str(error))

    def _excuse(self, result: FileResult) -> FileResult:
        baseline = self.workspace.baseline_path(result.path) if result.findings else None
        if baseline is None:
            return result
        new = self.workspace.baseline(baseline).new(result.path, result.findings)
        kept = set(new)
        return result._replace(findings=new, excused=tuple(old for old in result.findings if old not in kept))

    def close(self) -> None:
        self.workers.close()
