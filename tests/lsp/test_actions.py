import subprocess

import pytest

from lsp.editor import SCRIPTS
from team_thesaurus import write_thesaurus

CODE = """\
# We recieve it. Recieve it twice.
print("We recieve it too")
"""


def test_a_word_is_fixed_everywhere_in_its_own_case_and_in_code_only_on_request(editor, project):
    uri = editor.open(project / "a.py", CODE)
    actions = editor.actions(uri, "recieve")
    assert [title for title, action in actions.items() if action.is_preferred] == ['Change to "receive"']
    assert 'Change all 3 in this file to "receive", outside prose too' in actions
    fixed = editor.apply(actions['Change all 2 in this file to "receive"'])
    assert fixed == CODE.replace("recieve it. Recieve", "receive it. Receive")


def test_fix_all_makes_the_fixes_of_the_command(editor, project):
    path = project / "a.py"
    text = '# 🎉 The adress is seperate.\r\nprint("We recieve it")  # on Github\r\n'
    text += "# $ tool seperate\r\n"
    uri = editor.open(path, text)
    (action,) = editor.actions(uri, "print", only=["source.fixAll"]).values()
    subprocess.run([SCRIPTS / "se-lint", "--fix", path], capture_output=True)
    assert editor.apply(action) == path.read_bytes().decode() != text


def test_only_the_wanted_kinds_are_offered(editor, project):
    uri = editor.open(project / "a.md", "We recieve it.\n")
    assert {action.kind for action in editor.actions(uri, "recieve", only=["quickfix"]).values()} == {
        "quickfix"
    }
    assert editor.actions(uri, "recieve", only=["source.organizeImports"]) == {}
    assert editor.actions(uri, "it") == {}


def test_the_representative_term(editor, project):
    (project / "se-lint.toml").write_text('[rules]\nvariant = "off"\n')
    uri = editor.open(project / "a.md", "It runs on node js today.\n")
    assert (
        editor.apply(editor.actions(uri, "node")['Use the term "Node.js"']) == "It runs on Node.js today.\n"
    )


@pytest.mark.parametrize("expansion", ["JavaScript", "JavaScript (JS)"])
def test_an_abbreviation_is_expanded(editor, project, expansion):
    uri = editor.open(project / "a.md", "It is written in JS today, as `JS` shows.\n")
    assert editor.actions(uri, "JS`") == {}
    expanded = editor.apply(editor.actions(uri, "JS")[f'Expand to "{expansion}"'])
    assert expanded == f"It is written in {expansion} today, as `JS` shows.\n"


def test_normalizing_keeps_to_the_selection(editor, project):
    uri = editor.open(project / "a.md", "We use jqeury and `andriod` on andriod, not on ubunutu.\n")
    (action,) = editor.actions(
        uri, "jqeury and `andriod` on andriod", ["refactor.rewrite.normalize"]
    ).values()
    assert editor.apply(action) == "We use jQuery and `andriod` on Android, not on ubunutu.\n"


def test_the_preview_of_normalizing_also_has_the_doubtful_changes(editor, project):
    write_thesaurus(project / "team.thesaurus")
    (project / "se-lint.toml").write_text('thesauri = ["team.thesaurus"]\n')
    uri = editor.open(project / "a.md", "We use zrobhub, and then we use zhb.\nNot zhb again.\n")
    changes = editor.execute(
        "se-lint.findTermChanges", uri, editor.range(uri, 0, editor.texts[uri].index("\n"))
    )
    assert [(each["newText"], each["isSure"]) for each in changes] == [("ZorbHub", True), ("ZorbHub", False)]


IGNORED = {
    "a.py": ("x = 1  # we recieve it\r\n", "x = 1  # we recieve it  # se-lint: ignore recieve\r\n"),
    "a.js": ('log("we recieve it");', 'log("we recieve it");  // se-lint: ignore recieve'),
    "a.sql": ("-- we recieve it\n", "-- we recieve it  -- se-lint: ignore recieve\n"),
    "a.css": ("/* we recieve it */\n", "/* we recieve it */ /* se-lint: ignore recieve */\n"),
    "b.css": ("/* we recieve it\n at last */\n", "/* we recieve it (se-lint: ignore recieve)\n at last */\n"),
    "a.md": ("We recieve it  \nsoon.\n", "We recieve it <!-- se-lint: ignore recieve -->  \nsoon.\n"),
    "c.md": (
        "| a |\n| - |\n| We recieve it |\n",
        "| a |\n| - |\n| We recieve it <!-- se-lint: ignore recieve --> |\n",
    ),
    "b.md": ("# We recieve it\n", "<!-- se-lint: ignore-next-line recieve -->\n# We recieve it\n"),
    "Dockerfile": ("# we recieve it\n", "# se-lint: ignore-next-line recieve\n# we recieve it\n"),
    "a.sh": (
        'echo "we recieve it" \\\n  now\n',
        '# se-lint: ignore-next-line recieve\necho "we recieve it" \\\n  now\n',
    ),
}


@pytest.mark.parametrize("name", IGNORED)
def test_ignoring_uses_the_files_comment_syntax(editor, project, name):
    before, after = IGNORED[name]
    uri = editor.open(project / name, before)
    assert editor.apply(editor.actions(uri, "recieve")['Ignore "recieve" on this line']) == after
    assert editor.underlined(uri) == []


@pytest.mark.parametrize(
    ("name", "text", "comment"),
    [
        ("a.py", 'x = """\nWe recieve it in the end.\n"""\n', "# {}"),
        ("a.py", 'def f():\n    """Runs.\n\n    We recieve it in the end.\n    """\n', "# {}"),
        ("a.js", "const x = `\nWe recieve it in the end.\n`;\n", "// {}"),
        ("a.js", "/**\n * We recieve it in the end.\n */\nfunction f() {}\n", "// {}"),
        ("a.md", "---\ntitle: We recieve it in the end\n---\n", "<!-- {} -->"),
        ("a.md", "```python\nrun()  # we recieve it in the end\n```\n", "<!-- {} -->"),
        ("a.rst", ".. code:: python\n\n   run()  # we recieve it in the end\n", ".. {}"),
        ("a.rst", "It comes and then\nwe recieve it in the end.\n", ".. {}"),
        ("a.go", "// Run lets us recieve it in the end.\nfunc Run() {}\n", "// {}"),
        ("a.yaml", "text: |\n  We recieve it in the end.\n", "# {}"),
    ],
)
def test_where_a_comment_would_show_or_become_data_it_goes_to_the_files_end(
    editor, project, name, text, comment
):
    uri = editor.open(project / name, text)
    (action,) = (action for title, action in editor.actions(uri, "recieve").items() if "Ignore" in title)
    assert action.title == 'Ignore "recieve" in this file'
    assert editor.apply(action) == f"{text}\n{comment.format('se-lint: ignore-file recieve')}\n"
    assert editor.underlined(uri) == []


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "We recieve it.\n"), ("a.md", "```python\nrun()  # we recieve it\n")]
)
def test_without_a_hidden_place_no_comment_is_offered(editor, project, name, text):
    titles = editor.actions(editor.open(project / name, text), "recieve")
    assert 'Change to "receive"' in titles
    assert not any(title.startswith("Ignore") for title in titles)
