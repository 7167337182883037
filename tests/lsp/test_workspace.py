"""Several folders, and the findings of closed files."""

from urllib.parse import quote

from lsprotocol import types

from lsp.editor import Editor
from se_lint.project.project import BYTES_WORTH_A_TABLE

TYPO = "🎉 We recieve it.\n"


def test_each_folder_has_its_own_settings_and_folders_come_and_go(tmp_path):
    ours, theirs, later = (tmp_path / name for name in ("ours", "their folder", "later"))
    for folder in (ours, theirs, later):
        folder.mkdir()
        (folder / "closed.md").write_text(TYPO)
    (ours / "se-lint.toml").write_text('words = ["recieve"]\n')

    def columns():
        shown = (editor.shown(folder / "closed.md") for folder in (ours, theirs, later))
        return [[each.range.start.character for each in found] for found in shown]

    with Editor(folders=[ours, theirs]) as editor:
        assert editor.underlined(editor.open(ours / "a.md", TYPO)) == []
        assert editor.underlined(editor.open("untitled:draft", TYPO)) == []
        assert editor.underlined(editor.open(theirs / "a.md", TYPO)) == ["recieve"]
        commit_box = "vscode-scm:git/scm1/input?" + quote(f"rootUri={quote(theirs.as_uri(), safe='')}")
        assert editor.underlined(editor.open(commit_box, TYPO, "scminput")) == ["recieve"]

        assert editor.execute("se-lint.checkFolders") == {"files": 4, "findings": 2}
        assert columns() == [[], [6], []]

        added, removed = ([types.WorkspaceFolder(folder.as_uri(), folder.name)] for folder in (later, theirs))
        event = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(added, removed))
        editor.notify(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, event)
        editor.wait_until(lambda: columns() == [[], [], [6]])


def test_closed_files_follow_the_disk_and_the_settings(project):
    wrong, clean, new = project / "wrong.md", project / "clean.md", project / "docs" / "new.md"
    wrong.write_text(TYPO)
    clean.write_text("All is well.\n")

    def severities():
        return [[each.severity.name for each in editor.shown(path)] for path in (wrong, clean, new)]

    with Editor(folders=[project]) as editor:
        editor.execute("se-lint.checkFolders")
        assert severities() == [["Information"], [], []]

        wrong.unlink()
        clean.write_text("The enviroment is ready.\n")
        new.parent.mkdir()
        new.write_text(TYPO)
        editor.wait_until(lambda: severities() == [[], ["Information"], ["Information"]])

        settings = types.DidChangeConfigurationParams({"se-lint": {"maxSeverity": "hint"}})
        editor.notify(types.WORKSPACE_DID_CHANGE_CONFIGURATION, settings)
        editor.wait_until(lambda: severities() == [[], ["Hint"], ["Hint"]])

        uri = editor.open(clean, clean.read_text())
        editor.replace(uri, "enviroment", "environment")
        assert editor.underlined(uri) == []
        editor.close(uri)
        editor.wait_until(lambda: severities() == [[], ["Hint"], ["Hint"]])

        (new.parent / "se-lint.toml").write_text('words = ["recieve"]\n')
        editor.wait_until(lambda: severities() == [[], ["Hint"], []])


def test_a_broken_config_keeps_its_last_good_words_in_closed_files(project):
    config = project / "docs" / "se-lint.toml"
    config.parent.mkdir()
    config.write_text('words = ["recieve"]\n')
    (config.parent / "a.md").write_text(TYPO)
    with Editor(folders=[project]) as editor:
        assert editor.execute("se-lint.checkFolders") == {"files": 1, "findings": 0}
        config.write_text('words = ["recieve"\n')
        assert editor.execute("se-lint.checkFolders") == {"files": 1, "findings": 0}
        editor.wait_until(lambda: editor.shown(config))
        config.write_text("")
        editor.wait_until(lambda: editor.shown(config.parent / "a.md") and not editor.shown(config))


def test_a_client_that_pulls_gets_the_closed_files_pushed_until_it_opens_them(project):
    page = project / "a.md"
    page.write_text(TYPO)
    with Editor(folders=[project], pull=True) as editor:
        assert editor.execute("se-lint.checkFolders") == {"files": 1, "findings": 1}
        assert len(editor.shown(page)) == 1
        assert editor.underlined(editor.open(page, TYPO)) == ["recieve"]
        assert editor.shown(page) == []


def test_nothing_that_a_large_project_vouches_for_is_underlined_while_it_is_read(project):
    filler = "It goes on for a long while.\n" * (BYTES_WORTH_A_TABLE // 2000)
    for number in range(200):
        (project / f"part_{number}.md").write_text(filler)
    (project / "client.py").write_text("class Github:\n    pass\n\n\nclient = Github()\n")
    text = "# We recieve it from Github today.\n# It runs on Javascript too.\n"
    with Editor() as editor:
        uri = editor.open(project / "main.py", text)
        editor.wait_for_underlined(uri, ["recieve", "Javascript"])
        ever = {editor.text_in(uri, it.range) for each in editor.published for it in each.diagnostics}
        assert ever == {"recieve", "Javascript"}
