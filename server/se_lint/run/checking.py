"""One run over the files and folders that the user named, taking from the cache what still holds."""

import marshal
import os
import stat
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from se_lint.config.resolver import Resolver
from se_lint.engine import check as engine
from se_lint.engine.suppression import SlowDirective
from se_lint.engine.user_patterns import PatternError
from se_lint.errors import SeLintError
from se_lint.findings import Located, from_row, locate, to_row
from se_lint.project.files import UNREADABLE, Opened, open_bytes, open_file
from se_lint.project.ownership import Ownership, top_of
from se_lint.project.project import Project
from se_lint.project.walk import walk
from se_lint.project.workers import Processes, Progress, weight
from se_lint.project.workspace import Workspace
from se_lint.rules.table import Context
from se_lint.run.doubts import find_doubts
from se_lint.spelling.index import ProjectEvidence, ProjectIndex
from se_lint.storage import TooLarge
from se_lint.text.document import CHARACTERS_WORTH_A_SKIM, PIECE_CHARACTERS, Document, Doubts, skim_together

# With more text than this, some rule is sure to ask about the project.
SMALL_RUN_BYTES = 50_000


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
    def __init__(
        self, workspace: Workspace, paths: Iterable[str], jobs: int = 1, progress: Progress | None = None
    ) -> None:
        self.workspace = workspace
        self.workers = Processes(jobs, progress)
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
                top = top_of(self.workspace, os.path.join(path, "-"), path)
                files, vendored = Ownership(top).own_files(files, path)
                self.notices += [f"{it}: skipped as someone else's; name it to check it" for it in vendored]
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
        _, document, skipped, error = open_bytes(path, data, file_type or self.workspace.mapped_type(path))
        skipped = self.workspace.exclusion(path) or skipped
        if document is None or skipped:
            self._refused[path] = FileResult(path, [], skipped, str(error) if error else None)
            return
        project = self.projects[path] = self.workspace.project_for(path)
        project.workers = self.workers
        project.update(path, document)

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
            opened = open_file(path, project.buffer(path), self.workspace.mapped_type(path))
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


class Outcome(NamedTuple):
    digest: int
    rows: tuple[tuple[Any, ...], ...] = ()
    skipped: str | None = None
    # What the rules asked of the index and the doubts that they were given, packed; empty if nothing.
    answers: bytes = b""
    error: SeLintError | None = None


def check_files(project: Project, paths: list[str]) -> dict[str, Outcome]:
    outcomes = {}
    # The state of the index in which each cached outcome was last known to hold.
    states = {}
    for path in paths:
        if stored := project.results.get(path):
            key, state, *fields = stored
            if fields[0] == project.digest(path) and key == _key(project.resolver, path):
                outcomes[path] = Outcome(*fields)
                states[path] = state
    doubtful = [path for path, outcome in outcomes.items() if outcome.answers]
    if doubtful and (state := project.state()) is not None:
        doubtful = [path for path in doubtful if states[path] != state]
    doubts = cache(partial(find_doubts, project, [*doubtful, *(it for it in paths if it not in outcomes)]))
    if doubtful:
        evidence = ProjectEvidence(project.index())
        for path in doubtful:
            answers, given = marshal.loads(outcomes[path].answers)
            if not evidence.confirms(answers) or (given is not None and given != doubts().get(path)):
                del outcomes[path]
    fresh = _check_afresh(project, [path for path in paths if path not in outcomes], doubts)
    outcomes |= fresh
    changed = [*doubtful, *fresh]
    state = project.state() if any(outcomes[path].answers for path in changed) else None
    for path in changed:
        if outcomes[path].digest != UNREADABLE:
            project.results.put(path, (_key(project.resolver, path), state, *outcomes[path][:-1]))
    return outcomes


def _key(resolver: Resolver, path: str) -> tuple[int, str]:
    profile = resolver.profile_for(path)
    return profile.key, resolver.thesaurus_of(profile).fingerprint


def _check_afresh(
    project: Project, paths: list[str], doubts: Callable[[], dict[str, Doubts]]
) -> dict[str, Outcome]:
    sizes = {path: project.size(path) for path in paths}

    def check(index: ProjectIndex, some: list[str], doubts: dict[str, Doubts]) -> dict[str, Outcome]:
        files = {
            path: (
                project.name_of(path),
                project.buffer(path),
                project.indexed_digest(path),
                doubts.get(path),
            )
            for path in some
        }
        their_sizes = {path: sizes[path] for path in some}
        common = index, weight(their_sizes) >= CHARACTERS_WORTH_A_SKIM
        batches = project.workers.run("checking", _check, project.resolver, common, files, their_sizes)
        return {path: outcome for batch in batches for path, outcome in batch.items()}

    # Reading the project is most of a small run. It is spared if no rule has a question about it.
    may_spare = weight(sizes) < SMALL_RUN_BYTES and not (project.loaded or project.is_lone)
    outcomes = check(ProjectIndex(), paths, {}) if may_spare else {}
    if weight(sizes) >= CHARACTERS_WORTH_A_SKIM:
        project.workers.meanwhile = partial(_load_rules, project.resolver, paths[0])
    if unsettled := [path for path in paths if path not in outcomes or outcomes[path].answers]:
        outcomes |= check(project.index(), unsettled, doubts())
    for path, outcome in outcomes.items():
        project.note(path, outcome.digest)
    return outcomes


def _load_rules(resolver: Resolver, path: str) -> None:
    """Checking an empty text opens their models, and makes their sieves."""
    skim_together([document := Document("", "text")])
    _check_one(resolver, ProjectEvidence(ProjectIndex()), path, Opened(UNREADABLE, document))


# For each path: its name in the project, its buffer, the digest of what the index has, and its doubts.
Files = dict[str, tuple[str, Document | None, object, Doubts | None]]


def _check(resolver: Resolver, common: tuple[ProjectIndex, bool], files: Files) -> dict[str, Outcome]:
    index, skims = common
    outcomes = {}
    for some in _opened_together(resolver, index, files):
        if skims:
            skim_together([it.document for _, it in some if it.document and not it.skipped])
        for path, opened in some:
            outcomes[path] = _check_one(resolver, ProjectEvidence(index, files[path][0]), path, opened)
    return outcomes


def _opened_together(
    resolver: Resolver, index: ProjectIndex, files: Files
) -> Iterator[list[tuple[str, Opened]]]:
    some, size = [], 0
    for path, (_, buffer, digest, doubts) in files.items():
        opened = open_file(path, buffer, resolver.mapped_type(path), None if doubts is None else digest)
        if opened.document and index.table and doubts is not None and opened.digest == digest:
            opened.document.indexed = index.table.tokens_of(path)
            opened.document.doubts = doubts
        some.append((path, opened))
        size += len(opened.document.text) if opened.document else 0
        if size > PIECE_CHARACTERS:
            yield some
            some, size = [], 0
    yield some


def _check_one(resolver: Resolver, evidence: ProjectEvidence, path: str, opened: Opened) -> Outcome:
    digest, document, skipped, error = opened
    if document is None or skipped:
        return Outcome(digest, skipped=skipped, error=error)
    profile = resolver.profile_for(path)
    context = Context(profile.settings, resolver.thesaurus_of(profile), evidence)
    try:
        rows = tuple(map(to_row, locate(document.text, engine.check(document, context), document.file_type)))
    except SlowDirective as error:
        return Outcome(UNREADABLE, error=SeLintError(f"{path}: not checked: {error}"))
    except PatternError as error:
        raise SeLintError(f"{path}: {error}") from None
    except SeLintError:
        raise
    except Exception as fault:
        if os.environ.get("SE_LINT_DEBUG"):
            raise
        message = f"{path}: not checked, by a fault in se-lint: {fault!r} (SE_LINT_DEBUG=1 shows where)"
        return Outcome(UNREADABLE, error=SeLintError(message))
    basis = evidence.answers, document.doubts
    return Outcome(digest, rows, answers=b"" if basis == ({}, None) else marshal.dumps(basis))
