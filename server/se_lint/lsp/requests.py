"""The handlers for requests and commands: they turn positions into offsets, and results into LSP types."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from lsprotocol import types

from se_lint.config.edit import add_project_word, add_user_word
from se_lint.errors import SeLintError
from se_lint.lsp import actions, server
from se_lint.lsp.actions import ADD_WORD, Action, Actions
from se_lint.lsp.diagnostics import diagnostic_of
from se_lint.lsp.documents import OpenFile
from se_lint.lsp.server import Server
from se_lint.lsp.terms import as_plain_text, complete, explain, forms_of
from se_lint.thesaurus.concepts import Concepts


def diagnostic(server: Server, params: types.DocumentDiagnosticParams) -> SimpleNamespace:
    file = server.checker.files.get(params.text_document.uri)
    # pygls writes a namespace as it stands, but would copy a dictionary item by item.
    return SimpleNamespace(kind="full", items=server.reporter.current(file) if file else [])


def code_action(server: Server, params: types.CodeActionParams) -> list[types.CodeAction]:
    checker = server.checker
    if (file := checker.files.get(params.text_document.uri)) is None:
        return []
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]

    def offered(confirm: bool) -> list[Action]:
        findings = checker.findings(file, confirm=confirm)
        actions = Actions(checker.document(file, confirm=confirm), findings, checker.setup_of(file))
        return actions.offered(*file.buffer.offsets(params.range), only or None)

    # Edits rest on a full extraction only. Editors ask at each move of the cursor, mostly to get none.
    if not (only or file.analysis.is_confirmed or offered(confirm=False)):
        return []
    return [_code_action(server, file, action) for action in offered(confirm=True)]


def _code_action(server: Server, file: OpenFile, action: Action) -> types.CodeAction:
    result = types.CodeAction(action.title, action.kind, is_preferred=action.is_preferred or None)
    if action.finding:
        fixed = diagnostic_of(action.finding, file.buffer, server.reporter.preferences)
        result.diagnostics = [server.protocol.typed_diagnostic(fixed)]
    if action.addition:
        arguments = [*action.addition, file.notebook_uri or file.uri]
        result.command = types.Command(action.title, ADD_WORD, arguments=arguments)
        return result
    edits = [types.TextEdit(file.buffer.range(start, end), text) for start, end, text in action.edits]
    if server.supports("workspace.workspace_edit.document_changes"):
        # With the version, the client refuses the edit if the text has changed since.
        versioned = types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version)
        result.edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(versioned, edits)])
    else:
        result.edit = types.WorkspaceEdit(changes={file.uri: edits})
    return result


def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    file = server.checker.opened(params.text_document.uri)
    if file is None or not server.reporter.preferences.hover:
        return None
    thesaurus = server.checker.setup_of(file).thesaurus
    explanation = explain(server.checker.document(file), file.buffer.offset(params.position), thesaurus)
    if explanation is None:
        return None
    start, end, markdown = explanation
    if types.MarkupKind.Markdown in (server.supports("text_document.hover.content_format") or ()):
        content = types.MarkupContent(types.MarkupKind.Markdown, markdown)
    else:
        content = types.MarkupContent(types.MarkupKind.PlainText, as_plain_text(markdown))
    return types.Hover(content, file.buffer.range(start, end))


def completion(server: Server, params: types.CompletionParams) -> types.CompletionList | None:
    file = server.checker.opened(params.text_document.uri)
    if file is None or not server.reporter.preferences.completion:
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


def add_word(server: Server, word: str, owner: str, uri: str) -> None:
    try:
        if owner == "user":
            add_user_word(word)
        else:
            setup = server.checker.setup_at(uri)
            add_project_word(setup.workspace, setup.path, word, setup.project.root)
    except SeLintError as error:
        server.messages.show(str(error))
    server.reporter.catch_up()


def find_term(server: Server, query: str, uri: str) -> list[dict[str, Any]]:
    server.checker.reload_if_changed()
    concepts = server.checker.setup_at(uri).thesaurus.view(Concepts)
    readings = [sense.concept for sense in concepts.senses(query)] + concepts.expansions(query)
    return list({each.term: {"term": each.term, "forms": forms_of(each)} for each in readings}.values())


async def check_folders(server: Server) -> dict[str, int]:
    return await server.survey.run()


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
ACTION_KINDS = [actions.QUICK_FIX, actions.FIX_ALL, actions.REWRITE, actions.NORMALIZE]


def create_server() -> Server:
    created = Server()
    for method in SYNC:
        del created.protocol.fm.builtin_features[method]
    for method, handler in (SYNC | OTHERS | {types.INITIALIZE: _initialize}).items():
        created.feature(method)(handler)
    options = types.CodeActionOptions(code_action_kinds=ACTION_KINDS)
    created.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_action)
    created.command(actions.ADD_WORD)(add_word)
    created.command("se-lint.findTerm")(find_term)
    return created


def _initialize(starting: Server, params: types.InitializeParams) -> None:
    """What is registered here depends on the client. pygls announces it once this returns."""
    server.initialize(starting, params)
    if starting.reporter.is_pulled:
        options = types.DiagnosticOptions(
            identifier="se-lint", inter_file_dependencies=False, workspace_diagnostics=False
        )
        starting.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(diagnostic)
    else:
        starting.command("se-lint.checkFolders")(check_folders)
