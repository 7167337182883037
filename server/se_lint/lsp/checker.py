"""Gives each open document the findings that `se-lint` would report on its text."""

import asyncio
import gc
import logging
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from threading import Event, Thread
from typing import TypeVar

from se_lint.config.resolver import Resolver
from se_lint.engine.check import check
from se_lint.errors import SeLintError
from se_lint.findings import Finding
from se_lint.lsp.client import Client
from se_lint.lsp.configs import Configs, Setup
from se_lint.lsp.documents import OpenFile, place_of
from se_lint.project.project import Project
from se_lint.project.workers import Processes
from se_lint.rules.table import Context
from se_lint.spelling.index import FileWords, ProjectEvidence, ProjectIndex, merge_words
from se_lint.storage import MAX_FILE_BYTES
from se_lint.text.document import Document

# A small project is waited for, so that its first findings are complete. These limits are far above its need.
PATIENCE_CPU_SECONDS, PATIENCE_SECONDS = 0.5, 5
# Until a project is read, a finding must be this sure, as the project's words may yet vouch for the others.
SURE_WITHOUT_PROJECT = 0.99
# While the user works in a project, looking for changed files may take this share of the time.
REFRESH_SHARE = 0.02
SHORTEST_REST_SECONDS = 2
LONGEST_REST_SECONDS = 60

Result = TypeVar("Result")


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike an executor's thread, this one does not keep the server from exiting."""
    future: Future[Result] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


async def off_the_loop(work: Callable[[], Result]) -> Result:
    return await asyncio.wrap_future(in_background(work))


class Indexer:
    """Reads projects in the background, so that a large one never holds up typing."""

    def __init__(self, client: Client, on_change: Callable[[], None]) -> None:
        self._client = client
        self._on_change = on_change
        # For each project: the config of its last reading, and when the next is due; never, during one.
        self._readings: dict[Project, tuple[Resolver, float]] = {}
        self._finished: set[Project] = set()
        self._may_go_on = Event()
        self._may_go_on.set()

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """A reading stops at its next batch of files, as it would take half the interpreter's time."""
        self._may_go_on.clear()
        try:
            yield
        finally:
            self._may_go_on.set()

    def has_begun(self, project: Project) -> bool:
        return project in self._readings

    def has_finished(self, project: Project) -> bool:
        """Whether a reading has ended, well or not."""
        return project in self._finished

    def is_ready(self, project: Project) -> bool:
        """Whether the project can answer without delay. Starts a reading if one is due."""
        if not self.has_begun(project):
            cpu_limit = time.process_time() + PATIENCE_CPU_SECONDS
            wall_limit, no_use_waiting = time.monotonic() + PATIENCE_SECONDS, self._read(project)
            while time.process_time() < cpu_limit and time.monotonic() < wall_limit:
                if no_use_waiting.wait(0.01):
                    break
        else:
            workspace, due = self._readings[project]
            if time.monotonic() > due or (due < math.inf and workspace is not project.resolver):
                self._read(project)
        return project.loaded

    def _read(self, project: Project) -> Event:
        """The event is set once the project is read, or has proved to be large."""
        workspace, started, no_use_waiting = project.resolver, time.monotonic(), Event()
        self._readings[project] = (workspace, math.inf)

        def finish(done: asyncio.Future[bool]) -> None:
            rest = (time.monotonic() - started) / REFRESH_SHARE
            due = time.monotonic() + min(max(rest, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS)
            self._readings[project] = (workspace, due)
            is_first = not self.has_finished(project)
            self._finished.add(project)
            if error := done.exception():
                self._client.complain(project.root, str(error))
            if is_first or (not error and (done.result() or workspace is not project.resolver)):
                self._on_change()

        def after_batch(*_: object) -> None:
            no_use_waiting.set()
            self._may_go_on.wait()

        project.workers = Processes(progress=after_batch)
        reading = in_background(project.refresh)
        reading.add_done_callback(lambda _: no_use_waiting.set())
        asyncio.wrap_future(reading).add_done_callback(finish)
        return no_use_waiting


# The speller's caches are sized for one run over a tree. Typing would fill them with halves of words.
BLOCKS_BETWEEN_CLEANINGS = 1000


class Checker:
    def __init__(self, client: Client) -> None:
        self.files: dict[str, OpenFile] = {}
        self.folders: list[str] = []
        # Counts the changes of any kind, and those of the settings.
        self.changes = self.reloads = 0
        self._client = client
        self.configs = Configs(client)
        self._indexer = Indexer(client, self.invalidate)
        self._findings: dict[str, list[Finding]] = {}
        self._notebook_words: dict[str, FileWords] = {}
        self._blocks_made = 0

    def invalidate(self) -> None:
        """Any edit may change any file's findings, as the files share an index."""
        self.changes += 1
        self._findings.clear()
        self._notebook_words.clear()

    def reload_if_changed(self) -> None:
        if self.configs.reload_if_changed():
            self.reloads += 1
            self.invalidate()

    def close(self, file: OpenFile) -> None:
        del self.files[file.uri]
        self.invalidate()
        self._client.resolve(file.uri)
        setup = self.setup_of(file)
        setup.project.update(setup.path, None)
        self.configs.forget(setup.path, setup.folder)

    def opened(self, uri: str) -> OpenFile | None:
        """For a request. It polls first, as a thesaurus that was overwritten in place must not be read."""
        self.reload_if_changed()
        return self.files.get(uri)

    def file_at(self, path: str) -> OpenFile | None:
        return next(
            (file for file in self.files.values() if file.path == path and not file.notebook_uri), None
        )

    def setup_at(self, uri: str) -> Setup:
        file = self.files.get(uri)
        return self.configs.setup_for(*place_of((file and file.notebook_uri) or uri, self.folders))

    def setup_of(self, file: OpenFile) -> Setup:
        return self.setup_at(file.uri)

    def document(self, file: OpenFile, *, confirm: bool = False) -> Document:
        """Without `confirm`, a large text's spans may be those that `reparse` expects."""
        setup, text = self.setup_of(file), file.buffer.text
        if len(text) > MAX_FILE_BYTES:
            self._client.complain(file.uri, f"{setup.path}: not checked: over {MAX_FILE_BYTES >> 20} MB")
            return Document(text, "data")
        return file.analysis.read(*file.to_check(setup.in_project, setup.settings.file_type), confirm=confirm)

    def findings(self, file: OpenFile, *, confirm: bool = False) -> list[Finding]:
        if file.uri not in self._findings or (confirm and not file.analysis.is_confirmed):
            try:
                self._findings[file.uri] = self._check(file, confirm)
            except Exception as error:
                self._findings[file.uri] = []
                if not isinstance(error, SeLintError):
                    logging.exception("Checking %s failed", file.uri)
                    error = SeLintError(f"a check failed; the log has more: {error!r}")
                self._client.complain(file.uri, str(error))
        return self._findings[file.uri]

    def _check(self, file: OpenFile, confirm: bool) -> list[Finding]:
        setup, text = self.setup_of(file), file.buffer.text
        path, project = setup.path, setup.project
        if setup.workspace.skip_reason(path, text):
            project.update(path, None)
            return []
        with self._indexer.held_back():
            if self.document(file, confirm=confirm) is not file.analysis.document:
                return []
            made = file.analysis.blocks_made
            words = self._words(file, setup)
        self._blocks_made += file.analysis.blocks_made - made

        def check_against(index: ProjectIndex) -> list[Finding]:
            context = Context(setup.settings, setup.thesaurus, ProjectEvidence(index, project.name_of(path)))
            with self._indexer.held_back():
                return check(file.analysis.document, context, file.analysis.parts)

        if not self._indexer.has_begun(project):
            # Most of the work is the same with any index, and is quicker before a reading competes.
            check_against(file.index_alone(words))
        # Before the project is read, which then passes over this file.
        project.update(path, words)
        if is_ready := self._indexer.is_ready(project):
            file.drop_index()
        try:
            with project.lock if is_ready else nullcontext():
                found = check_against(project.index() if is_ready else file.index_alone(words))
        finally:
            if not (is_ready and path in project):
                # A draft or a commit message must not vouch for words in the project's files.
                project.update(path, None)
            elif words != file.counted:
                # Another file may have been checked since this one was edited.
                file.counted = words
                self.invalidate()
        if not (is_ready or self._indexer.has_finished(project)):
            found = [finding for finding in found if finding.confidence >= SURE_WITHOUT_PROJECT]
        return setup.workspace.without_baseline(path, text, found)

    def clean_if_due(self) -> None:
        """For a pause in the typing."""
        if self._blocks_made > BLOCKS_BETWEEN_CLEANINGS:
            self._blocks_made = 0
            for thesaurus in list(self.configs.last_good.thesauri.values()):
                thesaurus.forget()
            gc.collect()

    def _words(self, file: OpenFile, setup: Setup) -> FileWords:
        name = setup.project.name_of(setup.path)
        own = file.analysis.words(setup.thesaurus, name)
        if file.notebook_uri and file.notebook_uri not in self._notebook_words:
            cells = [cell for cell in self.files.values() if cell.notebook_uri == file.notebook_uri]
            for cell in cells:
                self.document(cell)
            words = (cell.analysis.words(setup.thesaurus, name) for cell in cells)
            self._notebook_words[file.notebook_uri] = merge_words(words)
        return self._notebook_words.get(file.notebook_uri or "", own)
