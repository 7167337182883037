"""Clients of every kind, and the server's life cycle."""

import asyncio
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidRequest

from lsp.editor import Editor
from se_lint.lsp.server import PING_SECONDS


def test_a_client_that_cannot_be_asked_to_pull_again_gets_push(project):
    def adjust(capabilities):
        capabilities.workspace.diagnostics = None

    with Editor(pull=True, adjust=adjust) as editor:
        assert editor.capabilities.diagnostic_provider is None
        uri = editor.open(project / "a.md", "We recieve it.\n")
        editor.apply(editor.actions(uri, "recieve")['Add "recieve" to the project\'s words'])
        editor.wait_for_underlined(uri, [])


def test_a_client_without_code_action_literals_gets_commands(project):
    def adjust(capabilities):
        capabilities.text_document.code_action = None

    with Editor(adjust=adjust) as editor:
        command = editor.actions(editor.open(project / "a.md", "We recieve it.\n"), "recieve")[
            'Change to "receive"'
        ]
        editor.execute(command.command, *command.arguments)
        assert editor.apply_change(*editor.asked_edits[0].document_changes) == "We receive it.\n"


def test_unknown_values_of_enumerations_are_passed_over(editor, project):
    uri = editor.open(project / "a.md", "We recieve it.\n")
    place = dict.fromkeys(("start", "end"), {"line": 0, "character": 4})  # noqa: RUF024
    theirs = {"range": place, "message": "From another server", "severity": 0, "tags": [9]}
    params = {
        "textDocument": {"uri": uri},
        "range": place,
        "context": {"diagnostics": [theirs], "triggerKind": 7},
    }
    assert editor.request_raw(types.TEXT_DOCUMENT_CODE_ACTION, params)[0].title == 'Change to "receive"'


def test_localhost_in_a_uri_is_this_machine(editor, project):
    (project / "se-lint.toml").write_text('words = ["recieve"]\n')
    uri = (project / "a.md").as_uri().replace("file://", "file://localhost")
    assert editor.underlined(editor.open(uri, "We recieve the enviroment.\n")) == ["enviroment"]


def test_a_request_after_shutdown_is_refused():
    editor = Editor()
    editor.request(types.SHUTDOWN, None)
    with pytest.raises(JsonRpcInvalidRequest):
        editor.execute("se-lint.findTerm", "js", "")
    editor.notify(types.EXIT, None)
    editor.run(editor.client.stop())


def test_the_server_ends_with_the_editors_process():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        editor = Editor(process_id=process.pid)
        assert editor.execute("se-lint.findTerm", "js", "")
        process.communicate(b"\n")
    editor.wait_until(lambda: editor.client.stopped)


@pytest.mark.e2e
def test_the_server_stays_for_a_live_editor_whose_process_it_cannot_see():
    with Editor(process_id=2**31 - 1) as editor:
        editor.run(asyncio.sleep(PING_SECONDS + 1))
        assert editor.execute("se-lint.findTerm", "js", "")
