"""The server's state, and the handlers for its life cycle and for documents."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from se_lint import __version__
from se_lint.errors import SeLintError
from se_lint.lsp.checker import Checker
from se_lint.lsp.client import EditorSettings, Messages, Protocol
from se_lint.lsp.diagnostics import Reporter, Survey
from se_lint.lsp.documents import OpenFile, path_of

EVERY_NOTEBOOK = types.NotebookDocumentSyncOptions([types.NotebookDocumentFilterWithNotebook("*")])
# Unless these take refresh requests, they pull only after an edit, and an added word stays underlined.
PULL_ON_EDIT = ("Neovim", "Eglot")


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("se-lint", __version__, notebook_document_sync=EVERY_NOTEBOOK, protocol_cls=Protocol)
        self.folders: list[str] = []
        self.messages = Messages(self)
        self.checker = Checker(self.messages, self.folders)
        self.reporter = Reporter(self.protocol, self.checker)
        self.survey = Survey(self.checker, self.reporter, self.messages)
        self._tasks: list[asyncio.Task[None]] = []

    def report_server_error(self, error: Exception, source: object) -> None:
        """A message that cannot be served is no fault of the user's, so it goes to the log only."""
        logging.error("%s", error, exc_info=error)

    def supports(self, capability: str) -> Any:
        """The client's capability at a dotted path, or None."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def prefer(self, values: Any) -> None:
        try:
            self.reporter.preferences = self.reporter.preferences.updated(values)
        except SeLintError as error:
            self.messages.complain(EditorSettings, str(error))

    def open(self, item: types.TextDocumentItem, notebook_uri: str | None = None) -> None:
        file = self.checker.files[item.uri] = OpenFile(item, self.reporter.encoding, notebook_uri)
        self.reporter.changed(file)

    def edit(
        self,
        document: types.VersionedTextDocumentIdentifier,
        changes: Iterable[types.TextDocumentContentChangeEvent],
    ) -> None:
        if file := self.checker.files.get(document.uri):
            for change in changes:
                file.buffer.apply(change)
            file.version = document.version
            self.reporter.changed(file)

    def close(self, uri: str) -> None:
        self.reporter.closed(uri)
        if file := self.checker.files.get(uri):
            self.checker.close(file)
            self.survey.outdate(file.notebook_uri or uri)

    def start_polling(self) -> None:
        self._tasks += map(asyncio.create_task, [self.reporter.keep_current(), self.survey.keep_current()])


def _paths(uris: Iterable[str | None]) -> list[str]:
    return [path for uri in uris if uri and (path := path_of(uri))]


def initialize(server: Server, params: types.InitializeParams) -> None:
    server.folders += _paths(
        [folder.uri for folder in params.workspace_folders or ()] or [server.workspace.root_uri]
    )
    server.prefer(params.initialization_options)
    reporter = server.reporter
    reporter.encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
    reporter.can_refresh = bool(server.supports("workspace.diagnostics.refresh_support"))
    name = params.client_info.name if params.client_info else ""
    wants_push = reporter.preferences.push_diagnostics or (name in PULL_ON_EDIT and not reporter.can_refresh)
    reporter.is_pulled = bool(server.supports("text_document.diagnostic")) and not wants_push
    server.start_polling()


def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict):
        server.prefer(params.settings.get("se-lint"))
        server.reporter.report_again()


def did_change_workspace_folders(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    removed = _paths(folder.uri for folder in params.event.removed)
    kept = [folder for folder in server.folders if folder not in removed]
    server.folders[:] = kept + _paths(folder.uri for folder in params.event.added)
    server.checker.invalidate()
    server.survey.outdate("")


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    server.open(params.text_document)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    server.edit(params.text_document, params.content_changes)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


def did_open_notebook(server: Server, params: types.DidOpenNotebookDocumentParams) -> None:
    server.survey.withdraw(params.notebook_document.uri)
    for cell in params.cell_text_documents:
        server.open(cell, params.notebook_document.uri)


def did_change_notebook(server: Server, params: types.DidChangeNotebookDocumentParams) -> None:
    if cells := params.change.cells:
        if structure := cells.structure:
            for closed in structure.did_close or ():
                server.close(closed.uri)
            for opened in structure.did_open or ():
                server.open(opened, params.notebook_document.uri)
        for content in cells.text_content or ():
            server.edit(content.document, content.changes)


def did_close_notebook(server: Server, params: types.DidCloseNotebookDocumentParams) -> None:
    for cell in params.cell_text_documents:
        server.close(cell.uri)
