"""The handlers for requests and commands: they turn positions into offsets, and results into LSP types."""

import os
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from se_lint.config.edit import add_project_word, add_user_word, edit_file
from se_lint.engine.reparse import TextChange
from se_lint.errors import SeLintError
from se_lint.findings import Edit
from se_lint.lsp import actions, server
from se_lint.lsp.actions import ADD_WORD, Action, Actions
from se_lint.lsp.client import with_quotes
from se_lint.lsp.documents import OpenFile
from se_lint.lsp.protocol import Json
from se_lint.lsp.server import Server
from se_lint.lsp.terms import as_plain_text, complete, explain_name, explain_term, forms_of
from se_lint.thesaurus.concepts import Concepts

APPLY_EDIT = "se-lint.applyEdit"


def diagnostic(server: Server, params: types.DocumentDiagnosticParams) -> SimpleNamespace:
    file = server.checker.files.get(params.text_document.uri)
    # pygls writes a namespace as it stands, but would copy a dictionary item by item.
    return SimpleNamespace(kind="full", items=server.reporter.current(file) if file else [])


def code_action(server: Server, params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
    checker = server.checker
    if (file := checker.opened(params.text_document.uri)) is None:
        return []
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]

    def offered(confirm: bool) -> list[Action]:
        findings = checker.findings(file, confirm=confirm)
        actions = Actions(checker.document(file, confirm=confirm), findings, checker.setup_of(file))
        return actions.offered(*file.buffer.offsets(params.range), only or None)

    # Edits rest on a full extraction only. Editors ask at each move of the cursor, mostly to get none.
    if not (only or file.analysis.is_confirmed or offered(confirm=False)):
        return []
    literals = [_code_action(server, file, action) for action in offered(confirm=True)]
    if server.client.supports("text_document.code_action.code_action_literal_support"):
        return [*literals]
    return [it.command or types.Command(it.title, APPLY_EDIT, arguments=[it.edit]) for it in literals]


def _code_action(server: Server, file: OpenFile, action: Action) -> types.CodeAction:
    result = types.CodeAction(action.title, action.kind, is_preferred=action.is_preferred or None)
    if action.finding:
        fixed = server.reporter.convert([action.finding], file.buffer)
        result.diagnostics = list(map(server.protocol.typed_diagnostic, fixed))
    if action.command:
        name, *arguments = action.command
        result.command = types.Command(action.title, name, arguments=[*arguments, file.uri])
    else:
        result.edit = _workspace_edit(server, file.edit(action.edits))
    return result


def _workspace_edit(server: Server, *changes: types.TextDocumentEdit) -> types.WorkspaceEdit:
    if server.client.supports("workspace.workspace_edit.document_changes"):
        # With the version, the client refuses the edit if the text has changed since.
        return types.WorkspaceEdit(document_changes=changes)
    edits: dict[str, Any] = {change.text_document.uri: change.edits for change in changes}
    return types.WorkspaceEdit(changes=edits)


async def apply_edit(server: Server, edit: types.WorkspaceEdit) -> bool:
    answer = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
    if not answer.applied:
        server.client.show(f"nothing was changed: {answer.failure_reason or 'the editor refused the edit'}")
    return answer.applied


def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    file, settings = server.checker.opened(params.text_document.uri), server.client.settings
    if file is None or not settings.hover:
        return None
    place = server.checker.document(file), file.buffer.offset(params.position)
    thesaurus = server.checker.setup_of(file).thesaurus
    explanation = explain_term(*place, thesaurus)
    if explanation is None and settings.hover_names:
        explanation = explain_name(*place, thesaurus)
    if explanation is None:
        return None
    start, end, markdown = explanation
    if types.MarkupKind.Markdown in (server.client.supports("text_document.hover.content_format") or ()):
        content = types.MarkupContent(types.MarkupKind.Markdown, markdown)
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(markdown))
    return types.Hover(content, file.buffer.range(start, end))


def read_name(server: Server, uri: str, position: types.Position) -> str | None:
    if (file := server.checker.opened(uri)) is None:
        return None
    thesaurus = server.checker.setup_of(file).thesaurus
    reading = explain_name(server.checker.document(file), file.buffer.offset(position), thesaurus)
    return as_plain_text(reading.markdown) if reading else None


def completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    file = server.checker.opened(params.text_document.uri)
    if file is None or not server.client.settings.completion:
        return None
    end = file.buffer.offset(params.position)
    start, terms = complete(server.checker.document(file), end, server.checker.setup_of(file).thesaurus)
    items = [
        types.CompletionItem(
            term,
            kind=types.CompletionItemKind.Text,
            detail="se-lint",
            # After the items of the language's own server.
            sort_text=f"~{rank}",
            text_edit=types.TextEdit(file.buffer.range(start, end), term),
        )
        for rank, term in enumerate(terms)
    ]
    # Incomplete, because one more letter can bring in other terms.
    return types.CompletionList(is_incomplete=True, items=items)


async def add_word(server: Server, word: str, owner: str, uri: str) -> None:
    unsaved: list[types.TextDocumentEdit] = []

    def edit(path: str, change: Callable[[str], str]) -> None:
        """Writing under a buffer with unsaved edits would make the user choose between the two."""
        file = server.checker.file_at(path)
        if not (file and file.is_unsaved() and server.client.supports("workspace.apply_edit")):
            return edit_file(path, change)
        text = change(file.buffer.text)
        start, old_end, new_end = TextChange.between(file.buffer.text, text)
        unsaved.append(file.edit([Edit(start, old_end, text[start:new_end])]))

    try:
        if owner == "user":
            path = add_user_word(word, edit)
        else:
            setup = server.checker.setup_at(uri)
            path = add_project_word(setup.workspace, setup.path, word, setup.project.root, edit)
    except SeLintError as error:
        return server.client.show(str(error))
    server.reporter.catch_up()
    if unsaved and await apply_edit(server, _workspace_edit(server, *unsaved)):
        news = (
            f"added `{word}` to your unsaved edits of {os.path.basename(path)}. It counts once you save them."
        )
        server.client.show(news, types.MessageType.Info)


def find_term(server: Server, query: str, uri: str) -> list[Json]:
    server.checker.reload_if_changed()
    concepts = server.checker.setup_at(uri).thesaurus.view(Concepts)
    readings = [sense.concept for sense in concepts.senses(query)] + concepts.expansions(query)
    return list({each.term: {"term": each.term, "forms": forms_of(each)} for each in readings}.values())


async def check_folders(server: Server) -> dict[str, int]:
    try:
        return await server.survey.run()
    except SeLintError as error:
        raise JsonRpcException(with_quotes(str(error)), types.LSPErrorCodes.RequestFailed) from None


# pygls handles these itself by default, into its own copy of each document.
SYNC: dict[str, Callable[..., None]] = {
    types.TEXT_DOCUMENT_DID_OPEN: server.did_open,
    types.TEXT_DOCUMENT_DID_CHANGE: server.did_change,
    types.TEXT_DOCUMENT_DID_CLOSE: server.did_close,
    types.NOTEBOOK_DOCUMENT_DID_OPEN: server.did_open_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE: server.did_change_notebook,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE: server.did_close_notebook,
}
OTHERS: dict[str, Callable[..., Any]] = {
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: server.did_change_configuration,
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: server.did_change_workspace_folders,
    types.TEXT_DOCUMENT_HOVER: hover,
    types.TEXT_DOCUMENT_COMPLETION: completion,
}
COMMANDS: dict[str, Callable[..., Any]] = {
    ADD_WORD: add_word,
    APPLY_EDIT: apply_edit,
    "se-lint.findTerm": find_term,
    "se-lint.describeName": read_name,
}
ACTION_KINDS = [actions.QUICK_FIX, actions.FIX_ALL, actions.REWRITE, actions.NORMALIZE]


def create_server() -> Server:
    created = Server()
    for method in SYNC:
        del created.protocol.fm.builtin_features[method]
    for method, handler in (SYNC | OTHERS | {types.INITIALIZE: _initialize}).items():
        created.feature(method)(handler)
    options = types.CodeActionOptions(code_action_kinds=ACTION_KINDS)
    created.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_action)
    for name, handler in COMMANDS.items():
        created.command(name)(handler)
    return created


def _initialize(starting: Server, params: types.InitializeParams) -> None:
    """What is registered here depends on the client. pygls announces it once this returns."""
    starting.start(params)
    if starting.reporter.is_pulled:
        options = types.DiagnosticOptions(
            identifier="se-lint", inter_file_dependencies=False, workspace_diagnostics=False
        )
        starting.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(diagnostic)
    else:
        starting.command("se-lint.checkFolders")(check_folders)
