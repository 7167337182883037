"""Shows the findings of files that are not open, once the user has asked for them, and keeps them current."""

import asyncio
import os
import time
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.findings import Finding
from se_lint.lsp.checker import Checker, off_the_loop
from se_lint.lsp.client import Client
from se_lint.lsp.configs import EditorWorkspace
from se_lint.lsp.diagnostics import Reporter
from se_lint.lsp.documents import Buffer, uri_of
from se_lint.project.walk import walk
from se_lint.run.checking import Run
from se_lint.storage import read_text

# Looking for changed files takes at most this share of the time.
POLL_SHARE = 0.05
SHORTEST_REST_SECONDS = 2


class DiskState(NamedTuple):
    """All that a survey depends on. While it stays the same, so would the findings."""

    reloads: int
    stamps: dict[str, tuple[int, ...]]


class Survey:
    def __init__(self, client: Client, checker: Checker, reporter: Reporter) -> None:
        self._client = client
        self._checker = checker
        self._reporter = reporter
        self._lock = asyncio.Lock()
        # None until the user has asked.
        self._listing: DiskState | None = None
        self._found: dict[str, list[Finding]] = {}
        self._shown: dict[str, list[Finding]] = {}
        self._rest_seconds: float = SHORTEST_REST_SECONDS

    async def run(self) -> dict[str, int]:
        async with self._lock:
            self._listing = await self._list()
            workspace, folders = self._workspace(), self._folders()
            run = await off_the_loop(lambda: Run(workspace, folders))
            results = await off_the_loop(run.check)
        self._checker.configs.watch(workspace.reader.paths)
        if errors := run.errors + [result.error for result in results if result.error]:
            self._client.complain(self, errors[0] + f" (and {len(errors) - 1} more)" * (len(errors) > 1))
        self._found = {it.path: [each.finding for each in it.findings] for it in results if it.findings}
        self.show()
        checked = sum(not (result.skipped or result.error) for result in results)
        return {"files": checked, "findings": sum(map(len, self._found.values()))}

    def show(self, *, again: bool = False) -> None:
        """Publishes what has changed in the files that are closed now."""
        if not (self._found or self._shown):
            return
        files = self._checker.files.values()
        # An open notebook's cells have their own diagnostics, under other URIs than the notebook's.
        open_paths, notebooks = {file.path for file in files}, {f.path for f in files if f.notebook_uri}
        due = {path: findings for path, findings in self._found.items() if path not in open_paths}
        # What is pushed for an open file replaces what it had. What is pulled would stand beside it.
        replaced = set() if self._reporter.is_pulled else open_paths - notebooks
        for path in (due.keys() | self._shown.keys()) - replaced:
            if again or due.get(path) != self._shown.get(path):
                self._publish(path, due.get(path, []))
        self._shown = due

    def _publish(self, path: str, findings: list[Finding]) -> None:
        try:
            text = read_text(path) if findings else ""
        except SeLintError:
            text = ""
        # The file may have changed since it was checked.
        standing = [finding for finding in findings if text[finding.start : finding.end] == finding.text]
        if len(standing) < len(findings):
            self._listing = DiskState(-1, {})
        buffer = Buffer(text, self._client.encoding)
        self._reporter.publish(uri_of(path), self._reporter.convert(standing, buffer))

    async def keep_current(self) -> None:
        while True:
            await asyncio.sleep(self._rest_seconds)
            try:
                if self._listing and await self._list() != self._listing:
                    await self.run()
            except SeLintError as error:
                self._client.complain(self, str(error))

    def _workspace(self) -> EditorWorkspace:
        """A thread gets one of its own, so that it never holds up the open files' checks."""
        return EditorWorkspace(self._checker.configs.last_good)

    def _folders(self) -> list[str]:
        return list(self._checker.folders)

    async def _list(self) -> DiskState:
        reloads, workspace, folders = self._checker.reloads, self._workspace(), self._folders()

        def stamps() -> dict[str, tuple[int, ...]]:
            started = time.monotonic()
            files = {path: status for each in folders for path, status in walk(workspace, each).files.items()}
            # A config is never among the files, but one that is new changes the findings.
            files |= {path: os.stat(path) for path in filter(os.path.exists, workspace.reader.paths)}
            self._rest_seconds = max((time.monotonic() - started) / POLL_SHARE, SHORTEST_REST_SECONDS)
            return {path: (each.st_size, each.st_mtime_ns, each.st_ctime_ns) for path, each in files.items()}

        return DiskState(reloads, await off_the_loop(stamps))
