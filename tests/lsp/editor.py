"""A small editor around pytest-lsp's client. It counts positions by its own, plain method."""

import asyncio
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote

import pytest_lsp
from lsprotocol import types
from pygls.uris import to_fs_path

SCRIPTS = Path(sys.executable).parent
UNITS = {
    "utf-8": lambda text: len(text.encode()),
    "utf-16": lambda text: len(text.encode("utf-16-le")) // 2,
    "utf-32": len,
}
TIMEOUT_SECONDS = 180


def lint(*paths):
    """The findings of the se-lint command, with an editor's rules."""
    command = [SCRIPTS / "se-lint", "--format", "json", "--extend-select", "variant", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


class Editor:
    def __init__(self, encoding="utf-16", folders=(), pull=False, adjust=None, process_id=None, **options):
        self.encoding = encoding
        self.texts = {}
        self.versions = {}
        self.published = []
        self.asked_edits = []
        self._loop = asyncio.new_event_loop()
        self.client = pytest_lsp.make_test_lsp_client()
        self.client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = self.published.append
        self.client.protocol.fm.features[types.WORKSPACE_APPLY_EDIT] = self._apply_for_server
        self.client.protocol.fm.features[types.WINDOW_SHOW_MESSAGE_REQUEST] = self._press_first_button
        # lsprotocol takes any code action that has a command for a bare Command.
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction,
            lambda value, _: converter.structure(
                value, types.CodeAction if "kind" in value else types.Command
            ),
        )
        capabilities = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
            text_document=types.TextDocumentClientCapabilities(
                hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
                diagnostic=types.DiagnosticClientCapabilities() if pull else None,
                completion=types.CompletionClientCapabilities(),
                code_action=types.CodeActionClientCapabilities(
                    code_action_literal_support=types.ClientCodeActionLiteralOptions(
                        types.ClientCodeActionKindOptions([])
                    )
                ),
            ),
            window=types.WindowClientCapabilities(show_document=types.ShowDocumentClientCapabilities(True)),
            workspace=types.WorkspaceClientCapabilities(
                apply_edit=True,
                workspace_edit=types.WorkspaceEditClientCapabilities(document_changes=True),
                diagnostics=types.DiagnosticWorkspaceClientCapabilities(refresh_support=pull),
            ),
            notebook_document=types.NotebookDocumentClientCapabilities(
                types.NotebookDocumentSyncClientCapabilities()
            ),
        )
        if adjust:
            adjust(capabilities)
        params = types.InitializeParams(
            capabilities,
            process_id=process_id,
            workspace_folders=[types.WorkspaceFolder(folder.as_uri(), folder.name) for folder in folders],
            initialization_options={"delay": 0} | options,
        )
        self.run(self.client.start_io(str(SCRIPTS / "se-lsp")))
        self.capabilities = self.run(self.client.initialize_session(params)).capabilities

    def _apply_for_server(self, params):
        self.asked_edits.append(params.edit)
        return types.ApplyWorkspaceEditResult(applied=True)

    def _press_first_button(self, params):
        self.client.messages.append(params)
        return params.actions[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())
        self._loop.close()

    def run(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, TIMEOUT_SECONDS))

    def request(self, method, params):
        async def send():
            return await self.client.protocol.send_request_async(method, params)

        return self.run(send())

    def request_raw(self, method, params):
        """Sends what lsprotocol's types would refuse."""
        with patch.object(self.client.protocol, "get_message_type", return_value=None):
            return self.request(method, params)

    def start_request(self, method, params):
        async def send():
            self.client.protocol.send_request(method, params)

        self.run(send())

    def notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, params)

        self.run(send())

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, (self.published[-3:], self.client.messages)
            self.run(asyncio.sleep(0.005))
        return result

    def position(self, uri, offset):
        *above, head = re.split(r"\r\n|\r|\n", self.texts[uri][:offset])
        return types.Position(len(above), UNITS[self.encoding](head))

    def offset(self, uri, position):
        text = self.texts[uri]
        start = end = [0, *(match.end() for match in re.finditer(r"\r\n|\r|\n", text))][position.line]
        while UNITS[self.encoding](text[start:end]) < position.character:
            assert text[end] not in "\r\n"
            end += 1
        assert UNITS[self.encoding](text[start:end]) == position.character
        return end

    def range(self, uri, start, end):
        return types.Range(self.position(uri, start), self.position(uri, end))

    def text_in(self, uri, span):
        return self.texts[uri][self.offset(uri, span.start) : self.offset(uri, span.end)]

    def item(self, uri, text, language):
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        return types.TextDocumentItem(uri, language, self.versions[uri], text)

    def open(self, place, text, language=""):
        """`place` is a path, to which the text is saved first, or a URI."""
        if isinstance(place, Path):
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(text.encode())
            place = place.as_uri()
        self.notify(
            types.TEXT_DOCUMENT_DID_OPEN, types.DidOpenTextDocumentParams(self.item(place, text, language))
        )
        return place

    def close(self, uri):
        del self.texts[uri]
        self.notify(
            types.TEXT_DOCUMENT_DID_CLOSE, types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri))
        )

    def change(self, uri, start, end, new):
        change = types.TextDocumentContentChangePartial(self.range(uri, start, end), new)
        self.texts[uri] = self.texts[uri][:start] + new + self.texts[uri][end:]
        return change

    def next_version(self, uri):
        self.versions[uri] += 1
        return types.VersionedTextDocumentIdentifier(self.versions[uri], uri)

    def send(self, uri, *changes):
        self.notify(
            types.TEXT_DOCUMENT_DID_CHANGE, types.DidChangeTextDocumentParams(self.next_version(uri), changes)
        )

    def replace(self, uri, old, new):
        start = self.texts[uri].index(old)
        self.send(uri, self.change(uri, start, start + len(old), new))

    def diagnostics(self, uri):
        """The latest for the current version."""
        if self.capabilities.diagnostic_provider:
            params = types.DocumentDiagnosticParams(types.TextDocumentIdentifier(uri))
            return self.request(types.TEXT_DOCUMENT_DIAGNOSTIC, params).items
        key = (uri, self.versions[uri])
        found = self.wait_until(lambda: [each for each in self.published if (each.uri, each.version) == key])
        return found[-1].diagnostics

    def shown(self, path):
        """The latest that were pushed for a file, open or not."""
        pushed = [each.diagnostics for each in self.published if unquote(each.uri) == unquote(path.as_uri())]
        return list(pushed[-1]) if pushed else []

    def underlined(self, uri):
        return [self.text_in(uri, diagnostic.range) for diagnostic in self.diagnostics(uri)]

    def wait_for_underlined(self, uri, words):
        self.wait_until(lambda: self.underlined(uri) == words)

    def actions(self, uri, text, only=None, trigger=None):
        """By title, for a selection of the text's first occurrence."""
        start = self.texts[uri].index(text)
        params = types.CodeActionParams(
            types.TextDocumentIdentifier(uri),
            self.range(uri, start, start + len(text)),
            types.CodeActionContext([], only, trigger),
        )
        return {action.title: action for action in self.request(types.TEXT_DOCUMENT_CODE_ACTION, params)}

    def execute(self, command, *arguments):
        return self.request(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(command, arguments))

    def apply(self, action):
        """Gives the edited text."""
        if action.command:
            return self.execute(action.command.command, *action.command.arguments)
        (edit,) = action.edit.document_changes
        return self.apply_change(edit)

    def preview(self, change):
        """What a document would become. One that is not open is read from the disk."""
        uri = change.text_document.uri
        assert change.text_document.version == (self.versions[uri] if uri in self.texts else None)
        with patch.dict(self.texts):
            if uri not in self.texts:
                self.texts[uri] = Path(to_fs_path(uri)).read_bytes().decode()
            for edit in sorted(change.edits, key=lambda edit: edit.range.start, reverse=True):
                self.change(
                    uri, self.offset(uri, edit.range.start), self.offset(uri, edit.range.end), edit.new_text
                )
            return self.texts[uri]

    def apply_change(self, edit):
        uri = edit.text_document.uri
        assert edit.text_document.version == self.versions[uri]
        spans = [
            (self.offset(uri, e.range.start), self.offset(uri, e.range.end), e.new_text) for e in edit.edits
        ]
        self.send(uri, *[self.change(uri, *span) for span in sorted(spans, reverse=True)])
        return self.texts[uri]

    def hover(self, uri, text):
        position = self.position(uri, self.texts[uri].index(text) + 1)
        found = self.request(
            types.TEXT_DOCUMENT_HOVER, types.HoverParams(types.TextDocumentIdentifier(uri), position)
        )
        return found and found.contents.value

    def completions(self, uri, after):
        position = self.position(uri, self.texts[uri].index(after) + len(after))
        params = types.CompletionParams(types.TextDocumentIdentifier(uri), position)
        found = self.request(types.TEXT_DOCUMENT_COMPLETION, params)
        return found.items if found else []
