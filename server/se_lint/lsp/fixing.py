"""Fix All and renaming. Both search the project, so they run in the background on copies of the buffers."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from lsprotocol import types

from se_lint.engine.fixes.decision import NO_PROJECT, FixDraft, decide, edit_of
from se_lint.engine.fixes.reasons import FixRefused, ProjectTexts
from se_lint.engine.fixes.renaming import plan_rename
from se_lint.errors import SeLintError
from se_lint.findings import Edit
from se_lint.lsp.checker import Checker, off_the_loop
from se_lint.lsp.configs import EditorWorkspace
from se_lint.lsp.documents import Buffer, OpenFile, uri_of
from se_lint.project.texts import ProjectSearch
from se_lint.text.document import Document
from se_lint.text.spans import Kind


class Fixes(NamedTuple):
    change: types.TextDocumentEdit
    # How many findings were left, by a reason that reads well after the number.
    left: dict[str, int]


class BufferFixer:
    """Serves one request."""

    def __init__(self, checker: Checker, file: OpenFile, encoding: str) -> None:
        self._checker = checker
        self._encoding = encoding
        self._setup = checker.setup_of(file)
        self._findings = checker.findings(file, confirm=True)
        self._files = _by_path(checker.files.values()) if file.path else {"": file}
        self._path = (
            next((path for path, each in self._files.items() if each is file), None) or file.path or ""
        )
        self._files[self._path] = file
        # Unlike a check, a search must also see a cell's magics.
        self._documents = {
            path: Document(
                each.buffer.text,
                each.to_check(self._setup.in_project, checker.setup_of(each).settings.file_type)[1],
            )
            for path, each in self._files.items()
        }
        self._checked = checker.document(file, confirm=True)

    async def safe_fixes(self) -> Fixes:
        draft = FixDraft(self._checked, self._findings, self._setup.thesaurus, self._path)
        project = self._project()
        (reasons,) = await off_the_loop(lambda: decide([draft], project))
        edits = [
            edit_of(finding) for finding, reason in zip(self._findings, reasons, strict=True) if not reason
        ]
        # The command's advice names options that an editor does not have.
        left = Counter(re.sub(r" \(.*--.*\)", "", reason.describe()) for reason in reasons if reason)
        change = self._change(self._path, self._documents[self._path].text, edits)
        return Fixes(change, dict(left.most_common()))

    async def rename(self, start: int, typo: str, replacement: str) -> list[types.TextDocumentEdit]:
        names = (each for each in self._findings if each.kind is Kind.NAME)
        finding = next((each for each in names if (each.start, each.text) == (start, typo)), None)
        if finding is None:
            raise FixRefused("nothing was renamed: the text has changed")
        document, project = self._documents[self._path], self._project()
        renaming = await off_the_loop(
            lambda: plan_rename(self._path, document, finding, replacement, project)
        )
        return [self._change(path, *change) for path, change in renaming.changes.items()]

    def _project(self) -> ProjectTexts:
        if not self._path:
            return NO_PROJECT
        # An open notebook's cells stand in for the file.
        notebooks = {
            it.path: Document("", "data") for it in self._files.values() if it.path and it.notebook_uri
        }
        workspace = EditorWorkspace(self._checker.configs.last_good)
        return ProjectSearch.around(
            workspace, self._setup.path, notebooks | self._documents, self._setup.folder
        )

    def _change(self, path: str, searched: str, edits: list[Edit]) -> types.TextDocumentEdit:
        file = self._files.get(path) or self._checker.file_at(path)
        if file is None:
            return Buffer(searched, self._encoding).edit(uri_of(path), None, edits)
        if file.buffer.text != searched:
            raise SeLintError("nothing was changed: the text was edited in the meantime")
        return file.edit(edits)


def _by_path(files: Iterable[OpenFile]) -> dict[str, OpenFile]:
    """A cell goes by its notebook's path and a number."""
    cells: Counter[str] = Counter()
    named = {}
    for file in files:
        if file.path and file.notebook_uri:
            cells[file.path] += 1
            named[f"{file.path}#{cells[file.path]}"] = file
        elif file.path:
            named[file.path] = file
    return named
