"""The server's state, and the handlers for its life cycle and for documents."""

import asyncio
import logging
import os
from collections.abc import Iterable

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from se_lint import __version__
from se_lint.lsp.checker import Checker, off_the_loop
from se_lint.lsp.client import Client
from se_lint.lsp.diagnostics import Reporter
from se_lint.lsp.documents import OpenFile, path_of
from se_lint.lsp.protocol import Protocol, tolerant_converter
from se_lint.lsp.survey import Survey

EVERY_NOTEBOOK = types.NotebookDocumentSyncOptions([types.NotebookDocumentFilterWithNotebook("*")])
PING_SECONDS = 8


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(
            "se-lint",
            __version__,
            notebook_document_sync=EVERY_NOTEBOOK,
            protocol_cls=Protocol,
            converter_factory=tolerant_converter,
        )
        self.client = Client(self)
        self.checker = Checker(self.client)
        self.reporter = Reporter(self.protocol, self.client, self.checker)
        self.survey = Survey(self.client, self.checker, self.reporter)
        self._tasks: list[asyncio.Task[None]] = []

    def report_server_error(self, error: Exception, source: object) -> None:
        """A message that cannot be served is no fault of the user's, so it goes to the log only."""
        logging.error("%s", error, exc_info=error)

    def start(self, params: types.InitializeParams) -> None:
        client = self.client
        uris = [folder.uri for folder in params.workspace_folders or ()]
        self.checker.folders = _paths(uris or [self.workspace.root_uri])
        client.configure(params.initialization_options)
        client.encoding = types.PositionEncodingKind(self.workspace.position_encoding).value
        # A client that cannot be asked to pull again would keep an added word underlined.
        self.reporter.is_pulled = not client.settings.push_diagnostics and bool(
            client.supports("text_document.diagnostic")
            and client.supports("workspace.diagnostics.refresh_support")
        )
        self._tasks += map(asyncio.create_task, [self.reporter.keep_current(), self.survey.keep_current()])
        if params.process_id:
            self._tasks.append(asyncio.create_task(_exit_with(params.process_id, self.protocol)))

    def open(self, item: types.TextDocumentItem, notebook_uri: str | None = None) -> None:
        file = self.checker.files[item.uri] = OpenFile(item, self.client.encoding, notebook_uri)
        self.reporter.changed(file)
        self.survey.show()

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
        if file := self.checker.files.get(uri):
            self.reporter.closed(file)
            self.checker.close(file)
            self.survey.show()


async def _exit_with(process_id: int, protocol: Protocol) -> None:
    """An editor that crashes may leave the pipe open in a process that it had started."""
    import psutil

    try:
        await off_the_loop(psutil.Process(process_id).wait)
    except (psutil.Error, ValueError):
        # It has gone already, or cannot be seen from a container. A live client answers any request.
        answer = asyncio.wrap_future(protocol.send_request("$/se-lint/ping"))
        if (await asyncio.wait([answer], timeout=PING_SECONDS))[0]:
            answer.exception()
            return
    os._exit(1)


def _paths(uris: Iterable[str | None]) -> list[str]:
    return [path for uri in uris if uri and (path := path_of(uri))]


def did_change_configuration(server: Server, params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict):
        server.client.configure(params.settings.get("se-lint"))
        server.reporter.report_again()
        server.survey.show(again=True)


def did_change_workspace_folders(server: Server, params: types.DidChangeWorkspaceFoldersParams) -> None:
    removed = _paths(folder.uri for folder in params.event.removed)
    kept = [folder for folder in server.checker.folders if folder not in removed]
    server.checker.folders = kept + _paths(folder.uri for folder in params.event.added)
    server.checker.invalidate()


def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    server.open(params.text_document)


def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    server.edit(params.text_document, params.content_changes)


def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


def did_open_notebook(server: Server, params: types.DidOpenNotebookDocumentParams) -> None:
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
