import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.editor import Editor

# Table V of Chen, Xing and Wang's paper.
TABLE_V = {
    "Ubuntu": "ubunutu",
    "jQuery": "jqeury jqeey",
    "Eclipse": "eclispe eclise eclips eclipe",
    "Android": "anroid andoid andriod adroid andorid",
    "Bootstrap": "bootstarp bootstap boostrap bootsrap",
    "PostgreSQL": "postgressql postresql posgresql postgesql",
}
SLIPS = [(slip, term) for term, slips in TABLE_V.items() for slip in slips.split()]


@pytest.mark.parametrize(("slip", "term"), [*SLIPS, ("Elasticsaerch", "Elasticsearch")])
def test_the_first_suggestion_is_the_term(editor, project, slip, term):
    uri = editor.open(project / "a.md", f"We use {slip} at work.\n")
    (diagnostic,) = editor.diagnostics(uri)
    assert (diagnostic.code, diagnostic.source) == ("misspelling", "se-lint")
    first = next(iter(editor.actions(uri, slip).values()))
    assert first.is_preferred
    assert editor.apply(first).lower() == f"we use {term.lower()} at work.\n"


def test_underlines_are_quiet_unless_the_user_asks_for_the_rules_severities(editor, project):
    text = "We recieve it from Github, and run it with node js there.\n"
    found = editor.diagnostics(editor.open(project / "a.md", text))
    assert {each.severity.name for each in found} == {"Information"}
    assert found[0].message == '"recieve" should be "receive"'
    with Editor(maxSeverity="error") as loud:
        assert [
            (each.code, each.severity.name) for each in loud.diagnostics(loud.open(project / "a.md", text))
        ] == [
            ("misspelling", "Error"),
            ("term-case", "Warning"),
            ("variant", "Information"),
        ]


def test_edits_and_closing_clear_findings(editor, project):
    uri = editor.open(project / "a.py", "# We recieve it\nprint(1)  # on andriod\n")
    assert editor.underlined(uri) == ["recieve", "andriod"]
    editor.replace(uri, "recieve", "receive")
    assert editor.underlined(uri) == ["andriod"]
    editor.close(uri)
    editor.wait_until(lambda: editor.published[-1].diagnostics == ())


def test_a_client_gets_push_or_pull_but_not_both(editor, puller, project):
    assert editor.capabilities.diagnostic_provider is None
    uri = puller.open(project / "a.md", "We recieve it.\n")
    assert puller.underlined(uri) == ["recieve"]
    refreshes = puller.client.diagnostic_refresh_count
    (project / "se-lint.toml").write_text('words = ["recieve"]\n')
    puller.wait_until(lambda: puller.client.diagnostic_refresh_count > refreshes)
    assert puller.underlined(uri) == []
    assert puller.published == []


def test_no_result_is_stale(editor, project):
    uri = editor.open(project / "a.md", "We receive it.\n")
    for _ in range(15):
        editor.replace(uri, "receive", "recieve")
        editor.replace(uri, "recieve", "receive")
    assert editor.underlined(uri) == []
    published = [each for each in editor.published if each.uri == uri]
    assert [each.version for each in published] == sorted(each.version for each in published)
    assert all(len(each.diagnostics) == 1 - each.version % 2 for each in published)


def test_only_a_word_that_is_being_typed_is_waited_for(project):
    with Editor(delay=3_600_000) as editor:
        uri = editor.open(project / "a.md", "We reci")
        editor.diagnostics(uri)
        editor.send(uri, editor.change(uri, 7, 7, "eve"))
        editor.hover(uri, "We")
        editor.send(uri, editor.change(uri, 10, 10, " it"), editor.change(uri, 13, 13, "."))
        assert editor.underlined(uri) == ["recieve"]
        assert [each.version for each in editor.published] == [1, 3]


def test_an_unsaved_edit_reaches_the_other_files_whichever_is_pulled_first(puller, project):
    prose = puller.open(project / "a.md", "Then call countRecieved on it.\n")
    code = puller.open(project / "a.js", "run();\n")
    assert puller.underlined(prose) == ["Recieved"]
    puller.replace(code, "run", "countRecieved")
    puller.diagnostics(prose)
    puller.diagnostics(code)
    assert puller.underlined(prose) == []


def test_a_position_past_the_end_of_a_line_is_its_end(editor, project):
    uri = editor.open(project / "a.md", "We reciev\r\nit")
    far = types.Position(0, 99)
    editor.texts[uri] = "We recieve\r\nit"
    editor.send(uri, types.TextDocumentContentChangePartial(types.Range(far, far), "e"))
    assert editor.underlined(uri) == ["recieve"]


@pytest.mark.parametrize(
    ("uri", "language", "text"),
    [
        ("untitled:Untitled-1", "plaintext", "How do I recieve it?"),
        ("untitled:Untitled-2", "markdown", "How do I recieve it?\n\n    x = 1\n"),
        ("untitled:Untitled-3", "python", "# We recieve it\nprint(x)\n"),
        ("file://", "", "How do I recieve it?"),
        ("vscode-scm:git/scm0/input", "scminput", "Fix how we recieve it"),
    ],
)
def test_drafts_are_checked(editor, uri, language, text):
    assert editor.underlined(editor.open(uri, text, language)) == ["recieve"]


def test_a_commit_message_is_checked_without_its_comments(editor, project):
    text = "Fix how we recieve it\n\n# Changes to the adress\n"
    assert editor.underlined(editor.open(project / ".git" / "COMMIT_EDITMSG", text, "gitcommit")) == [
        "recieve"
    ]


def test_half_of_a_surrogate_pair_does_no_harm(editor):
    uri = editor.open("untitled:half", "\ud83c\n\nWe recieve it.", "markdown")
    assert editor.underlined(uri) == ["recieve"]


def test_notebook_cells(editor, project):
    notebook = (project / "a.ipynb").as_uri()
    prose = editor.item("vscode-notebook-cell:/a.ipynb#1", "We recieve it.", "markdown")
    code = editor.item("vscode-notebook-cell:/a.ipynb#2", "print(x)  # on andriod", "python")
    cell = types.NotebookCell(types.NotebookCellKind.Markup, prose.uri)
    opened = types.NotebookDocument(notebook, "jupyter-notebook", 1, [cell])
    editor.notify(types.NOTEBOOK_DOCUMENT_DID_OPEN, types.DidOpenNotebookDocumentParams(opened, [prose]))
    assert editor.underlined(prose.uri) == ["recieve"]

    added = types.NotebookCellArrayChange(1, 0, [types.NotebookCell(types.NotebookCellKind.Code, code.uri)])
    fix = editor.change(prose.uri, 3, 10, "receive")
    changes = types.NotebookDocumentCellChanges(
        structure=types.NotebookDocumentCellChangeStructure(added, did_open=[code]),
        text_content=[types.NotebookDocumentCellContentChanges(editor.next_version(prose.uri), [fix])],
    )
    editor.notify(
        types.NOTEBOOK_DOCUMENT_DID_CHANGE,
        types.DidChangeNotebookDocumentParams(
            types.VersionedNotebookDocumentIdentifier(2, notebook),
            types.NotebookDocumentChangeEvent(cells=changes),
        ),
    )
    assert editor.underlined(prose.uri) == []
    assert editor.underlined(code.uri) == ["andriod"]

    cells = [types.TextDocumentIdentifier(code.uri)]
    closed = types.DidCloseNotebookDocumentParams(types.NotebookDocumentIdentifier(notebook), cells)
    editor.notify(types.NOTEBOOK_DOCUMENT_DID_CLOSE, closed)
    editor.wait_until(lambda: (editor.published[-1].uri, editor.published[-1].diagnostics) == (code.uri, ()))


def test_a_failing_request_does_not_end_the_server(editor, project):
    uri = editor.open(project / "a.md", "We recieve it.\n")
    for command in (["se-lint.unknown"], ["se-lint.addWord", "too few"]):
        with pytest.raises(JsonRpcException):
            editor.execute(*command)
    with pytest.raises(JsonRpcException):
        editor.request_raw(types.TEXT_DOCUMENT_HOVER, {"textDocument": {"uri": uri}, "position": None})
    assert editor.client.messages == []
    assert editor.underlined(uri) == ["recieve"]


@pytest.mark.parametrize(
    ("language", "text", "underlined"),
    [
        ("raw", "We recieve it.", []),
        ("plaintext", "We recieve it.", []),
        ("python", "%%writefile a.txt\n# We recieve it", []),
        ("python", "!echo # we recieve it\nrun()  # the enviroment is set", ["enviroment"]),
    ],
)
def test_cells_and_lines_that_the_command_leaves_out(editor, project, language, text, underlined):
    item = editor.item("vscode-notebook-cell:/a.ipynb#1", text, language)
    cell = types.NotebookCell(types.NotebookCellKind.Code, item.uri)
    notebook = types.NotebookDocument((project / "a.ipynb").as_uri(), "jupyter-notebook", 1, [cell])
    editor.notify(types.NOTEBOOK_DOCUMENT_DID_OPEN, types.DidOpenNotebookDocumentParams(notebook, [item]))
    assert editor.underlined(item.uri) == underlined
    assert len(editor.actions(item.uri, text, ["source.fixAll"])) == len(underlined)
