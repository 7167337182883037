"""Which handler serves which message."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types

from se_lint.lsp import actions, requests, server
from se_lint.lsp.server import Server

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
    types.TEXT_DOCUMENT_HOVER: requests.hover,
    types.TEXT_DOCUMENT_COMPLETION: requests.completion,
}
ACTION_KINDS = [actions.QUICK_FIX, actions.FIX_ALL, actions.REWRITE, actions.NORMALIZE]


def create_server() -> Server:
    created = Server()
    for method in SYNC:
        del created.protocol.fm.builtin_features[method]
    for method, handler in (SYNC | OTHERS | {types.INITIALIZE: _initialize}).items():
        created.feature(method)(handler)
    options = types.CodeActionOptions(code_action_kinds=ACTION_KINDS)
    created.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(requests.code_action)
    created.command(actions.ADD_WORD)(requests.add_word)
    created.command("se-lint.findTerm")(requests.find_term)
    return created


def _initialize(starting: Server, params: types.InitializeParams) -> None:
    """What is registered here depends on the client. pygls announces it once this returns."""
    server.initialize(starting, params)
    if starting.reporter.is_pulled:
        options = types.DiagnosticOptions(
            identifier="se-lint", inter_file_dependencies=False, workspace_diagnostics=False
        )
        starting.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, options)(requests.diagnostic)
    else:
        starting.command("se-lint.checkFolders")(requests.check_folders)
