"""Gets findings to the client, by push or by pull, and keeps them current, in closed files too."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress

from lsprotocol import types
from pygls.uris import from_fs_path

from se_lint.errors import SeLintError
from se_lint.findings import Finding
from se_lint.lsp.checker import Checker, in_background
from se_lint.lsp.client import SEVERITIES, EditorSettings, Json, Messages, Protocol
from se_lint.lsp.configs import EditorWorkspace, stamp_of
from se_lint.lsp.documents import Buffer, OpenFile, path_of
from se_lint.run.checking import FileResult, Run
from se_lint.storage import read_text

# How often the config is polled, and how long typing must pause before every open file is checked in full.
PAUSE_SECONDS = 0.5
# Edits that arrive together, as from a macro, get one check.
BURST_MILLISECONDS = 3


def diagnostic_of(finding: Finding, buffer: Buffer, preferences: EditorSettings) -> Json:
    return {
        "range": {"start": buffer.position(finding.start), "end": buffer.position(finding.end)},
        "message": finding.describe(),
        # The strongest severity has the lowest number.
        "severity": max(SEVERITIES[finding.severity], SEVERITIES[preferences.max_severity]),
        "code": finding.rule,
        "source": "se-lint",
    }


class Reporter:
    """Every check runs to its end on the event loop, so a result always belongs to the latest text."""

    def __init__(self, protocol: Protocol, checker: Checker) -> None:
        self.preferences = EditorSettings()
        self.is_pulled = self.can_refresh = False
        self.encoding = "utf-16"
        self._protocol = protocol
        self._checker = checker
        self._reported: dict[str, list[Finding]] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last_edit = 0.0
        self._wake = asyncio.Event()

    def convert(self, findings: Iterable[Finding], buffer: Buffer) -> list[Json]:
        return [diagnostic_of(finding, buffer, self.preferences) for finding in findings]

    def current(self, file: OpenFile) -> list[Json]:
        findings = self._reported[file.uri] = self._checker.findings(file)
        return self.convert(findings, file.buffer)

    def publish(self, uri: str, diagnostics: list[Json], version: int | None = None) -> None:
        if not self.is_pulled:
            params = {"uri": uri, "diagnostics": diagnostics} | (
                {} if version is None else {"version": version}
            )
            self._protocol.notify_plainly(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def changed(self, file: OpenFile) -> None:
        self._checker.invalidate()
        self._last_edit = time.monotonic()
        self._cancel(file.uri)
        if not self.is_pulled:
            delay = self.preferences.delay
            if not file.buffer.is_mid_word:
                delay = min(delay, BURST_MILLISECONDS)
            self._timers[file.uri] = asyncio.get_running_loop().call_later(delay / 1000, self._push, file)

    def closed(self, uri: str) -> None:
        self._cancel(uri)
        self._reported.pop(uri, None)
        self.publish(uri, [])

    def report_again(self) -> None:
        self._reported.clear()
        self._checker.invalidate()

    def catch_up(self) -> None:
        """Polls now, when a change is known to have been made."""
        self._wake.set()

    def _cancel(self, uri: str) -> None:
        if timer := self._timers.pop(uri, None):
            timer.cancel()

    def _push(self, file: OpenFile) -> None:
        self._cancel(file.uri)
        self.publish(file.uri, self.current(file), file.version)

    async def keep_current(self) -> None:
        """Follows what no edit announces: a changed config or vocabulary, and an edit's distant effects."""
        checker, settled = self._checker, 0
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), PAUSE_SECONDS)
            self._wake.clear()
            checker.reload_if_changed()
            if checker.changes != settled and not self._timers:
                changes = checker.changes
                if await self._settle():
                    settled = changes

    async def _settle(self) -> bool:
        """False if the user went on typing."""
        is_outdated = False
        for uri in list(self._checker.files):
            if time.monotonic() < self._last_edit + PAUSE_SECONDS:
                return False
            file = self._checker.files.get(uri)
            if file and self._checker.findings(file, confirm=True) != self._reported.get(uri):
                is_outdated = True
                if not self.is_pulled:
                    self._push(file)
            # Long enough for the thread that reads requests to deliver one.
            await asyncio.sleep(0.002)
        if is_outdated and self.is_pulled and self.can_refresh:
            self._protocol.send_request(types.WORKSPACE_DIAGNOSTIC_REFRESH)
        return True


POLL_SECONDS = 2


def _check(folders: list[str]) -> tuple[list[FileResult], list[str]]:
    run = Run(EditorWorkspace(), folders)
    results = run.check()
    return results, run.errors + [result.error for result in results if result.error]


class Survey:
    def __init__(self, checker: Checker, reporter: Reporter, messages: Messages) -> None:
        self._checker = checker
        self._reporter = reporter
        self._messages = messages
        self._shown: dict[str, list[Finding]] = {}
        self._stamps: dict[str, tuple[int, ...]] = {}
        self._lock = asyncio.Lock()
        # The checker's count of reloads at the last run. None until the first.
        self._reloads: int | None = None
        self._is_outdated = False

    def outdate(self, uri: str) -> None:
        self._shown.pop(path_of(uri) or "", None)
        self._is_outdated = True

    def withdraw(self, uri: str) -> None:
        """For a notebook, whose cells have their own diagnostics while it is open."""
        if self._shown.pop(path_of(uri) or "", None):
            self._reporter.publish(uri, [])

    async def run(self) -> dict[str, int]:
        async with self._lock:
            self._reloads, self._is_outdated = self._checker.reloads, False
            folders = list(self._checker.folders)
            results, errors = await asyncio.wrap_future(in_background(lambda: _check(folders)))
        if errors:
            self._messages.complain(self, errors[0] + f" (and {len(errors) - 1} more)" * (len(errors) > 1))
        found = {
            result.path: [each.finding for each in result.findings] for result in results if result.findings
        }
        open_paths = {path_of(file.notebook_uri or file.uri) for file in self._checker.files.values()}
        for path in (found.keys() | self._shown.keys()) - open_paths:
            if found.get(path) != self._shown.get(path):
                self._show(path, found.get(path, []))
        self._shown = {path: findings for path, findings in found.items() if path not in open_paths}
        self._stamps = {path: stamp_of(path) for path in self._shown}
        checked = sum(not (result.skipped or result.error) for result in results)
        return {"files": checked, "findings": sum(map(len, found.values()))}

    def _show(self, path: str, findings: list[Finding]) -> None:
        try:
            text = read_text(path) if findings else ""
        except SeLintError:
            text = ""
        # The file may have changed since it was checked.
        standing = [finding for finding in findings if text[finding.start : finding.end] == finding.text]
        diagnostics = self._reporter.convert(standing, Buffer(text, self._reporter.encoding))
        self._reporter.publish(from_fs_path(path) or path, diagnostics)

    def _has_changed(self) -> bool:
        return (
            self._is_outdated
            or self._reloads != self._checker.reloads
            or any(stamp_of(path) != stamp for path, stamp in self._stamps.items())
        )

    async def keep_current(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._reloads is not None and self._has_changed():
                try:
                    await self.run()
                except SeLintError as error:
                    self._messages.complain(self, str(error))
