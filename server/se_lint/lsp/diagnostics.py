"""Gets the open documents' findings to the client, by push or by pull, and keeps them current."""

import asyncio
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from lsprotocol import types

from se_lint.config.layers import Reader
from se_lint.config.resolver import CONFIG_NAMES
from se_lint.errors import SeLintError
from se_lint.findings import Finding
from se_lint.lsp.checker import Checker
from se_lint.lsp.client import SEVERITIES, Client, with_quotes
from se_lint.lsp.configs import Breakage
from se_lint.lsp.documents import Buffer, OpenFile, uri_of
from se_lint.lsp.protocol import Json, Protocol

# How often the config is polled, and how long typing must pause before every open file is checked in full.
PAUSE_SECONDS = 0.5
# Edits that arrive together, as from a macro, get one check.
BURST_MILLISECONDS = 3
# The protocol takes a column past the end of a line for that end.
END_OF_LINE = 10_000


class Reporter:
    """Every check runs to its end on the event loop, so a result always belongs to the latest text."""

    def __init__(self, protocol: Protocol, client: Client, checker: Checker) -> None:
        self.is_pulled = False
        self._protocol = protocol
        self._client = client
        self._checker = checker
        self._reported: dict[str, list[Finding]] = {}
        self._broken: dict[str, Breakage] = {}
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last_edit = 0.0
        self._wake = asyncio.Event()

    def convert(self, findings: Iterable[Finding], buffer: Buffer) -> list[Json]:
        # The strongest severity has the lowest number.
        strongest = SEVERITIES[self._client.settings.max_severity]
        severities = {name: max(level, strongest) for name, level in SEVERITIES.items()}
        return [
            {
                "range": buffer.plain_range(finding.start, finding.end),
                "message": _message(finding[2:]),
                "severity": severities[finding.severity],
                "code": finding.rule,
                "source": "se-lint",
            }
            for finding in findings
        ]

    def current(self, file: OpenFile) -> list[Json]:
        self._checker.reload_if_changed()
        return self._diagnostics(file)

    def _diagnostics(self, file: OpenFile) -> list[Json]:
        findings = self._reported[file.uri] = self._checker.findings(file)
        return _underline(self._breakage_in(file)) + self.convert(findings, file.buffer)

    def publish(self, uri: str, diagnostics: list[Json], version: int | None = None) -> None:
        """A client that pulls asks only about open files, so those that are closed are pushed to any."""
        params: Json = {"uri": uri, "diagnostics": diagnostics}
        if version is not None:
            params["version"] = version
        self._protocol.send_plainly(method=types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params=params)

    def changed(self, file: OpenFile) -> None:
        self._checker.invalidate()
        self._last_edit = time.monotonic()
        self._cancel(file.uri)
        if not self.is_pulled:
            delay = self._client.settings.delay
            if not file.buffer.is_mid_word:
                delay = min(delay, BURST_MILLISECONDS)
            self._timers[file.uri] = asyncio.get_running_loop().call_later(delay / 1000, self._push, file)

    def closed(self, file: OpenFile) -> None:
        self._cancel(file.uri)
        self._reported.pop(file.uri, None)
        if not self.is_pulled:
            self.publish(file.uri, _underline(self._broken.get(file.path or "")))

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
        """Follows what no edit announces: a changed config or index, and an edit's distant effects."""
        checker, settled = self._checker, 0
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), PAUSE_SECONDS)
            self._wake.clear()
            checker.reload_if_changed()
            self._report_breakages()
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
                    self.publish(uri, self._diagnostics(file), file.version)
            # Long enough for the thread that reads requests to deliver one.
            await asyncio.sleep(0.002)
        if is_outdated and self.is_pulled:
            self._protocol.send_request(types.WORKSPACE_DIAGNOSTIC_REFRESH)
        self._checker.clean_if_due()
        return True

    def _report_breakages(self) -> None:
        before, self._broken = self._broken, self._checker.configs.last_good.broken.copy()
        for path in before.keys() | self._broken.keys():
            breakage = self._broken.get(path)
            if breakage == before.get(path):
                continue
            if self._checker.file_at(path):
                self.report_again()
            elif not self.is_pulled:
                self.publish(uri_of(path), _underline(breakage))
            # With auto-save, a config changes from one fault to the next while it is typed.
            if breakage and path not in before:
                place = f"{os.path.basename(path)}:{breakage.line + 1}"
                self._client.offer_to_open(f"{place}: {breakage.message}", path, breakage.line)

    def _breakage_in(self, file: OpenFile) -> Breakage | None:
        """While a broken config is being mended, its underline follows the unsaved text."""
        path = file.path or ""
        if path not in self._broken or os.path.basename(path) not in CONFIG_NAMES:
            return self._broken.get(path)
        from se_lint.config.own import read_config

        try:
            read_config(path, file.buffer.text, Reader())
        except SeLintError as error:
            return Breakage.of(path, error)
        return None


@lru_cache(maxsize=2_000)
def _message(unplaced: tuple[Any, ...]) -> str:
    """An edit moves most findings, and changes nothing else in them."""
    return with_quotes(Finding(0, 0, *unplaced).describe())


def _underline(breakage: Breakage | None) -> list[Json]:
    """Unlike a finding it is always an error, since the command cannot run."""
    if breakage is None:
        return []
    start, end = ({"line": breakage.line, "character": column} for column in (0, END_OF_LINE))
    return [
        {
            "range": {"start": start, "end": end},
            "message": with_quotes(breakage.message),
            "severity": SEVERITIES["error"],
            "code": "config",
            "source": "se-lint",
        }
    ]
