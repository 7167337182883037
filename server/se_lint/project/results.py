"""Checks the files of one project, taking from the cache what still holds."""

import marshal
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from se_lint.errors import SeLintError
from se_lint.project.contents import UNREADABLE, Opened
from se_lint.project.located import locate, to_row
from se_lint.project.project import Project
from se_lint.project.recording import Recording, still_hold
from se_lint.project.workspace import Workspace
from se_lint.rules import engine
from se_lint.rules.context import Context
from se_lint.spelling.vocabulary import FileWords
from se_lint.text.document import Document


class Outcome(NamedTuple):
    digest: int
    rows: tuple[tuple[Any, ...], ...] = ()
    skipped: str | None = None
    # What the rules asked of the vocabulary, packed; empty if nothing.
    answers: bytes = b""
    error: SeLintError | None = None


def check_files(project: Project, paths: list[str]) -> dict[str, Outcome]:
    outcomes = {}
    # The state of the vocabulary in which each cached outcome was last known to hold.
    states = {}
    for path in paths:
        if stored := project.results.get(path):
            key, state, *fields = stored
            if fields[0] == project.digest(path) and key == _key(project.workspace, path):
                outcomes[path] = Outcome(*fields)
                states[path] = state
    doubtful = [path for path, outcome in outcomes.items() if outcome.answers]
    if doubtful and (state := project.state()) is not None:
        doubtful = [path for path in doubtful if states[path] != state]
    project.wanted = set(paths) - outcomes.keys()
    for path in doubtful:
        if not still_hold(marshal.loads(outcomes[path].answers), project):
            del outcomes[path]
    fresh = _check_afresh(project, [path for path in paths if path not in outcomes])
    project.wanted = set()
    outcomes |= fresh
    changed = [*doubtful, *fresh]
    state = project.state() if any(outcomes[path].answers for path in changed) else None
    for path in changed:
        if outcomes[path].digest != UNREADABLE:
            project.results.put(path, (_key(project.workspace, path), state, *outcomes[path][:-1]))
    return outcomes


def _key(workspace: Workspace, path: str) -> tuple[int, str]:
    profile = workspace.profile_for(path)
    return profile.key, workspace.thesaurus_of(profile).fingerprint


def _check_afresh(project: Project, paths: list[str]) -> dict[str, Outcome]:
    workspace, workers = project.workspace, project.workers
    sizes = {path: project.size(path) for path in paths}
    words = None
    if is_large := workers.would_share(sizes):
        # So much text is sure to need the vocabulary, and every process needs it before it starts.
        workers.assign(workspace, sizes)
        words = project.counted(project.gather())
        # Now, while there is the most room for it.
        project.save()
    buffers = {path: project.buffer(path) for path in paths}
    outcomes = workers.run("checking", _check, workspace, (project.address, words), buffers, share=is_large)
    for path, outcome in outcomes.items():
        project.note(path, outcome.digest)
    return outcomes


def _check(
    workspace: Workspace,
    common: tuple[tuple[str, bool], dict[str, FileWords] | None],
    buffers: dict[str, Document | None],
) -> Iterator[Outcome]:
    address, words = common
    project = workspace.project_at(*address)
    if words is not None:
        project.adopt(words)
    for path, buffer in buffers.items():
        opened = project.documents.held[path] = project.documents.open(path, buffer)
        try:
            outcome = _check_one(project, path, opened)
        finally:
            project.documents.held.clear()
        project.wanted.discard(path)
        yield outcome


def _check_one(project: Project, path: str, opened: Opened) -> Outcome:
    digest, document, skipped, error = opened
    if document is None:
        return Outcome(digest, skipped=skipped, error=error)
    profile = project.workspace.profile_for(path)
    recording = Recording(project)
    context = Context(profile.settings, project.workspace.thesaurus_of(profile), recording)
    try:
        rows = tuple(map(to_row, locate(document.text, engine.check(document, context), document.file_type)))
    except SeLintError:
        raise
    except Exception as fault:
        if os.environ.get("SE_LINT_DEBUG"):
            raise
        message = f"{path}: not checked, by a fault in se-lint: {fault!r} (SE_LINT_DEBUG=1 shows where)"
        return Outcome(UNREADABLE, error=SeLintError(message))
    return Outcome(digest, rows, answers=marshal.dumps(recording.answers) if any(recording.answers) else b"")
