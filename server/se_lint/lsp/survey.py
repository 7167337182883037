"""Shows the findings of files that are not open, once the user has asked for them."""

import asyncio

from pygls.uris import from_fs_path

from se_lint.errors import SeLintError
from se_lint.lsp.buffer import Buffer
from se_lint.lsp.checker import Checker
from se_lint.lsp.configs import EditorWorkspace, stamp_of
from se_lint.lsp.diagnostics import Reporter
from se_lint.lsp.messages import Messages
from se_lint.lsp.open_file import path_of
from se_lint.lsp.vocabularies import in_background
from se_lint.project.files import read_text
from se_lint.project.run import FileResult, Run
from se_lint.rules.finding import Finding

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
