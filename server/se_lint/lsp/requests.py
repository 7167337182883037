"""Which handler serves which message, and the handlers that only answer a question."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from se_lint.errors import SeLintError
from se_lint.lsp import actions, edits, server
from se_lint.lsp.actions import ADD_WORD, MAKE_FIXES, RENAME
from se_lint.lsp.client import with_quotes
from se_lint.lsp.protocol import Json, plain
from se_lint.lsp.server import Server
from se_lint.lsp.terms import as_plain_text, complete, explain_name, explain_term, forms_of
from se_lint.normalization.normalizer import Normalizer
from se_lint.thesaurus.concepts import Concepts


def diagnostic(server: Server, params: types.DocumentDiagnosticParams) -> Any:
    file = server.checker.files.get(params.text_document.uri)
    return plain(kind="full", items=server.reporter.current(file) if file else [])


def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    file, settings = server.checker.opened(params.text_document.uri), server.client.settings
    if file is None or not settings.hover:
        return None
    place = server.checker.document(file), file.buffer.offset(params.position)
    thesaurus = server.checker.setup_of(file).thesaurus
    explanation = explain_term(*place, thesaurus, server.checker.findings(file))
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


def find_term(server: Server, query: str, uri: str) -> list[Json]:
    server.checker.reload_if_changed()
    concepts = server.checker.setup_at(uri).thesaurus.view(Concepts)
    readings = [sense.concept for sense in concepts.senses(query)] + concepts.expansions(query)
    return list({each.term: {"term": each.term, "forms": forms_of(each)} for each in readings}.values())


def find_term_changes(server: Server, uri: str, selection: types.Range) -> list[Json]:
    if (file := server.checker.opened(uri)) is None:
        return []
    setup, document = server.checker.setup_of(file), server.checker.document(file)
    start, end = file.buffer.offsets(selection)
    return [
        {"range": file.buffer.range(it.start, it.end), "newText": it.replacement, "isSure": it.is_sure}
        for it in Normalizer(setup.thesaurus, setup.settings).changes(
            document.text, document.file_type, (start, end)
        )
    ]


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
    ADD_WORD: edits.add_word,
    edits.APPLY_EDIT: edits.apply_edit,
    MAKE_FIXES: edits.make_fixes,
    RENAME: edits.rename_name,
    "se-lint.checkFolders": check_folders,
    "se-lint.findTerm": find_term,
    "se-lint.findTermChanges": find_term_changes,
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
    created.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(edits.code_action)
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
