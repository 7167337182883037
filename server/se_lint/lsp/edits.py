"""The requests and commands that change text: code actions, fixes, renaming and adding a word."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from lsprotocol import types

from se_lint.config.edit import add_project_word, add_user_word, edit_file
from se_lint.engine.reparse import TextChange
from se_lint.errors import SeLintError
from se_lint.findings import Edit
from se_lint.lsp.actions import FIX_ALL, MAKE_FIXES, RENAME, Action, Actions
from se_lint.lsp.documents import OpenFile
from se_lint.lsp.fixing import BufferFixer
from se_lint.lsp.protocol import plain
from se_lint.lsp.server import Server

APPLY_EDIT = "se-lint.applyEdit"


async def code_action(
    server: Server, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    checker = server.checker
    if (file := checker.opened(params.text_document.uri)) is None:
        return []
    only = [getattr(kind, "value", kind) for kind in params.context.only or ()]

    # Editors ask unbidden at each move of the cursor. That gets the actions for what is underlined now.
    confirm = bool(only) or params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    findings = checker.findings(file, confirm=confirm)
    actions = Actions(checker.document(file, confirm=confirm), findings, checker.setup_of(file))
    chosen = actions.offered(*file.buffer.offsets(params.range), only or None)
    literals = [_code_action(server, file, action) for action in chosen]
    for action, literal in zip(chosen, literals.copy(), strict=True):
        # On saving, an editor waits for an action's edit but not for its command.
        is_due = (only and action.kind == FIX_ALL) or not server.client.supports("workspace.apply_edit")
        if is_due and action.command[:1] in [(MAKE_FIXES,), (RENAME,)]:
            # After a refusal the command stays, and says why when it is chosen.
            with suppress(SeLintError):
                changes = await _searched_changes(server, file, action)
                literal.edit = _workspace_edit(server, *changes)
                del literal.command
                if not changes[0].edits:
                    literals.remove(literal)
    if server.client.supports("text_document.code_action.code_action_literal_support"):
        return [*literals]
    return [
        getattr(it, "command", None) or types.Command(it.title, APPLY_EDIT, arguments=[it.edit])
        for it in literals
    ]


def _code_action(server: Server, file: OpenFile, action: Action) -> Any:
    result = plain(title=action.title, kind=action.kind)
    if action.is_preferred:
        result.isPreferred = True
    if action.finding:
        result.diagnostics = server.reporter.convert([action.finding], file.buffer)
    if action.command:
        name, *arguments = action.command
        result.command = types.Command(action.title, name, arguments=[*arguments, file.uri])
    else:
        result.edit = _workspace_edit(server, file.edit(action.edits))
    return result


async def _searched_changes(server: Server, file: OpenFile, action: Action) -> list[types.TextDocumentEdit]:
    fixer, (name, *arguments) = _fixer(server, file.uri), action.command
    return await fixer.rename(*arguments) if name == RENAME else [(await fixer.safe_fixes()).change]


def _fixer(server: Server, uri: str) -> BufferFixer:
    if (file := server.checker.opened(uri)) is None:
        raise SeLintError("this document is not one that is checked")
    return BufferFixer(server.checker, file, server.client.encoding)


def _workspace_edit(server: Server, *changes: types.TextDocumentEdit) -> types.WorkspaceEdit:
    if server.client.supports("workspace.workspace_edit.document_changes"):
        # With the version, the client refuses the edit if the text has changed since.
        return types.WorkspaceEdit(document_changes=changes)
    edits: dict[str, Any] = {change.text_document.uri: change.edits for change in changes}
    return types.WorkspaceEdit(changes=edits)


async def apply_edit(server: Server, edit: types.WorkspaceEdit) -> bool:
    # VS Code saves the files of a refactoring, so that a rename is not left half on disk.
    metadata = types.WorkspaceEditMetadata(
        is_refactoring=len(edit.document_changes or edit.changes or ()) > 1
    )
    answer = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, metadata=metadata))
    if not answer.applied:
        server.client.show(f"nothing was changed: {answer.failure_reason or 'the editor refused the edit'}")
    return answer.applied


async def rename_name(server: Server, start: int, typo: str, replacement: str, uri: str) -> None:
    try:
        changes = await _fixer(server, uri).rename(start, typo, replacement)
    except SeLintError as error:
        return server.client.show(str(error), types.MessageType.Warning)
    await apply_edit(server, _workspace_edit(server, *changes))


async def make_fixes(server: Server, uri: str) -> int:
    try:
        change, left = await _fixer(server, uri).safe_fixes()
    except SeLintError as error:
        server.client.show(str(error), types.MessageType.Warning)
        return 0
    if change.edits and not await apply_edit(server, _workspace_edit(server, change)):
        return 0
    count = len(change.edits)
    if reasons := "; ".join(f"{number} {reason}" for reason, number in left.items()):
        made = "1 fix" if count == 1 else f"{count or 'no'} fixes"
        server.client.show(f"made {made}. Left for you to decide: {reasons}.", types.MessageType.Info)
    return count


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
