"""Fix All and the renaming of names, which both look at the whole project."""

import pytest
from lsprotocol import types

from lsp.editor import Editor

DEFINITION = "def count_recieved():\n    return 1\n"
RENAME = 'Rename to "count_received" in the whole project'


def renamed(editor):
    """The new text of each document in the one edit that the server asked for."""
    (edit,) = editor.asked_edits
    return {change.text_document.uri: editor.preview(change) for change in edit.document_changes}


def test_a_name_is_renamed_in_closed_files_docs_and_unsaved_buffers(editor, project):
    (project / "README.md").write_text("🎉 Call `count_recieved` first.\r\n", newline="")
    user = editor.open(project / "main.py", "from counts import count_recieved\n")
    editor.replace(user, "\n", "\n\ncount_recieved()\n")
    uri = editor.open(project / "counts.py", DEFINITION)
    actions = editor.actions(uri, "recieved")
    assert not any(title.startswith("Change") for title in actions)
    editor.apply(actions[RENAME])
    assert renamed(editor) == {
        uri: "def count_received():\n    return 1\n",
        user: "from counts import count_received\n\ncount_received()\n",
        (project / "README.md").as_uri(): "🎉 Call `count_received` first.\r\n",
    }
    assert (project / "counts.py").read_text() == DEFINITION


def test_a_name_that_an_unsaved_buffer_has_taken_is_refused_with_the_reason(editor, project):
    other = editor.open(project / "other.py", "x = 1\n")
    editor.replace(other, "x", "count_received")
    editor.apply(editor.actions(editor.open(project / "counts.py", DEFINITION), "recieved")[RENAME])
    (message,) = editor.client.messages
    assert "is taken" in message.message
    assert "other.py:1" in message.message
    assert editor.asked_edits == []


def test_a_rename_that_the_text_has_outdated_changes_nothing(editor, project):
    uri = editor.open(project / "counts.py", DEFINITION)
    action = editor.actions(uri, "recieved")[RENAME]
    editor.replace(uri, "count_recieved", "other")
    editor.apply(action)
    assert "has changed" in editor.client.messages[0].message
    assert editor.asked_edits == []


def test_a_name_is_renamed_in_every_cell_of_its_notebook(editor, project):
    path = project / "a.ipynb"
    path.write_text('{"cells": [{"cell_type": "code", "source": ["count_recieved(0)"]}]}')
    texts = [DEFINITION, "%timeit count_recieved()"]
    items = [
        editor.item(f"vscode-notebook-cell:/a.ipynb#{n}", text, "python") for n, text in enumerate(texts)
    ]
    cells = [types.NotebookCell(types.NotebookCellKind.Code, item.uri) for item in items]
    notebook = types.NotebookDocument(path.as_uri(), "jupyter-notebook", 1, cells)
    editor.notify(types.NOTEBOOK_DOCUMENT_DID_OPEN, types.DidOpenNotebookDocumentParams(notebook, items))
    editor.apply(editor.actions(items[0].uri, "recieved")[RENAME])
    assert renamed(editor) == {item.uri: item.text.replace("recieved", "received") for item in items}


def test_a_client_that_takes_no_edits_from_the_server_gets_them_in_the_action(project):
    def adjust(capabilities):
        capabilities.workspace.apply_edit = False

    with Editor(adjust=adjust) as editor:
        uri = editor.open(project / "counts.py", DEFINITION)
        assert "count_received" in editor.apply(editor.actions(uri, "recieved")[RENAME])


def test_fix_all_says_why_findings_were_left(editor, project):
    uri = editor.open(
        project / "a.py", '# Set up the enviroment first.\nprint("We recieve it too")\n' + DEFINITION
    )
    editor.apply(editor.actions(uri, "enviroment")["Make all safe fixes in this file"])
    assert "the environment" in renamed(editor)[uri]
    assert "1 in strings; 1 in names" in editor.client.messages[0].message


def test_fix_all_leaves_what_an_unsaved_buffer_repeats(editor, project):
    uri = editor.open(project / "a.md", "It fails with: cannot recieve the file.\n")
    assert editor.actions(uri, "recieve", ["source.fixAll"])
    code = editor.open(project / "a.py", "fail()\n")
    editor.replace(code, "()", '("cannot recieve the file")')
    assert not editor.actions(uri, "recieve", ["source.fixAll"])


@pytest.mark.parametrize(("name", "fixed"), [("a.py", r"doesn\'t"), ("a.md", "doesn't")])
def test_a_chosen_correction_does_not_end_its_string(editor, project, name, fixed):
    uri = editor.open(project / name, "say('It doesnt work at all')\n")
    assert fixed in editor.apply(editor.actions(uri, "doesnt")['Change to "doesn\'t"'])
