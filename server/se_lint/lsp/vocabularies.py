"""Reads projects' vocabularies in the background, so that a large project never holds up typing."""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from se_lint.lsp.messages import Messages
from se_lint.project.project import Project
from se_lint.project.workspace import Workspace

# A project that can be read within this much CPU time is waited for, so that its first findings are final.
PATIENCE_SECONDS = 0.12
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


class Vocabularies:
    def __init__(self, messages: Messages, on_change: Callable[[], None]) -> None:
        self._messages = messages
        self._on_change = on_change
        # For each project: the config of its last reading, and when the next is due; never, during one.
        self._readings: dict[Project, tuple[Workspace, float]] = {}

    def has_begun(self, project: Project) -> bool:
        return project in self._readings

    def is_ready(self, project: Project) -> bool:
        """Whether the project can answer without delay. Starts a reading if one is due."""
        if not self.has_begun(project):
            reading = self._read(project)
            cpu_limit, wall_limit = time.process_time() + PATIENCE_SECONDS, time.monotonic() + 2
            while not reading.done() and time.process_time() < cpu_limit and time.monotonic() < wall_limit:
                time.sleep(0.002)
        else:
            workspace, due = self._readings[project]
            if time.monotonic() > due or (due < math.inf and workspace is not project.workspace):
                self._read(project)
        return project.loaded

    def _read(self, project: Project) -> Future[bool]:
        workspace, started, was_loaded = project.workspace, time.monotonic(), project.loaded
        self._readings[project] = (workspace, math.inf)

        def finish(done: asyncio.Future[bool]) -> None:
            rest = (time.monotonic() - started) / REFRESH_SHARE
            due = time.monotonic() + min(max(rest, SHORTEST_REST_SECONDS), LONGEST_REST_SECONDS)
            self._readings[project] = (workspace, due)
            if error := done.exception():
                self._messages.complain(project.root, str(error))
            elif done.result() or not was_loaded or workspace is not project.workspace:
                self._on_change()

        reading = in_background(project.refresh)
        asyncio.wrap_future(reading).add_done_callback(finish)
        return reading
