"""The test client watches no files, so these show that the server notices changes itself."""

import tomllib

from lsprotocol import types
from platformdirs import user_config_path

from lsp.editor import Editor, lint
from se_lint.thesaurus.file import write_container

TEXT = "We recieve it on andriod.\n"


def test_a_changed_config_or_word_list_takes_effect(editor, project):
    uri = editor.open(project / "docs" / "a.md", TEXT)
    assert editor.underlined(uri) == ["recieve", "andriod"]
    (project / "words.txt").write_text("recieve\n")
    (project / "se-lint.toml").write_text('word-files = ["words.txt"]\n')
    editor.wait_for_underlined(uri, ["andriod"])
    (project / "words.txt").write_text("andriod\n")
    editor.wait_for_underlined(uri, ["recieve"])
    (project / "se-lint.toml").write_text('exclude = ["docs/"]\n')
    editor.wait_for_underlined(uri, [])


def test_a_changed_glossary_takes_effect(editor, project):
    (project / "terms.txt").write_text("Quorbix\nQZP = quiet zone planner\n")
    (project / "se-lint.toml").write_text('glossary-files = ["terms.txt"]\n')
    uri = editor.open(project / "a.md", "We use quorbix, not QuorBix, as the QZP says.\n")
    assert editor.underlined(uri) == ["quorbix", "QuorBix"]
    assert "quiet zone planner" in editor.hover(uri, "QZP")
    (project / "terms.txt").write_text("QuorBix\n")
    editor.wait_for_underlined(uri, ["quorbix"])


def test_a_broken_config_is_underlined_and_its_last_good_settings_hold(editor, project):
    config = project / "se-lint.toml"
    config.write_text('words = ["recieve"]\n')
    first = editor.open(project / "a.md", TEXT)
    assert editor.underlined(first) == ["andriod"]

    broken = 'words = ["recieve"]\n\nlocal = "en"\n'
    config.write_text(broken)
    editor.replace(first, "We", "They")
    second = editor.open(project / "docs" / "b.md", TEXT)
    assert editor.underlined(first) == editor.underlined(second) == ["andriod"]
    (opened,) = editor.wait_until(lambda: editor.client.shown_documents)
    assert (opened.uri, opened.selection.start.line) == (config.as_uri(), 2)
    (message,) = editor.client.messages
    assert message.message == 'se-lint: se-lint.toml:3: unknown key "local"; did you mean "locale"?'
    (underline,) = editor.shown(config)
    assert (underline.range.start.line, underline.severity.name) == (2, "Error")

    uri = editor.open(config.as_uri(), broken)
    assert len(editor.diagnostics(uri)) == 1
    editor.replace(uri, "local", "locale")
    assert not editor.diagnostics(uri)

    config.write_text('words = ["andriod"]\n')
    editor.wait_for_underlined(second, ["recieve"])
    assert len(editor.client.messages) == 1


def test_the_words_of_a_list_that_has_gone_missing_still_hold(editor, project):
    (project / "words.txt").write_text("recieve\n")
    (project / "se-lint.toml").write_text('word-files = ["words.txt"]\n')
    assert editor.underlined(editor.open(project / "a.md", TEXT)) == ["andriod"]
    (project / "words.txt").unlink()
    editor.wait_until(lambda: editor.shown(project / "se-lint.toml"))
    assert editor.underlined(editor.open(project / "b.md", TEXT)) == ["andriod"]
    (project / "words.txt").write_text("")
    editor.wait_until(lambda: not editor.shown(project / "se-lint.toml"))


def test_a_word_joins_the_unsaved_edits_of_the_config(editor, project):
    config = editor.open(project / "se-lint.toml", "words = []\n")
    editor.replace(config, "words", "# Ours\nwords")
    editor.execute("se-lint.addWord", "recieve", "project", (project / "a.md").as_uri())
    assert editor.apply_change(*editor.asked_edits[0].document_changes) == '# Ours\nwords = ["recieve"]\n'
    assert (project / "se-lint.toml").read_text() == "words = []\n"
    assert "once you save" in editor.client.messages[0].message


def test_a_damaged_thesaurus_gives_one_message_and_its_repair_is_noticed(editor, project):
    (project / "team.thesaurus").write_text("This is not what it claims to be.")
    (project / "se-lint.toml").write_text('thesauri = ["team.thesaurus"]\nwords = ["recieve"]\n')
    uri = editor.open(project / "a.md", TEXT)
    assert editor.underlined(uri) == ["andriod"]
    (message,) = editor.wait_until(lambda: editor.client.messages)
    assert "team.thesaurus" in message.message

    with (project / "team.thesaurus").open("wb") as file:
        write_container(file, {}, {})
    editor.wait_until(lambda: not editor.shown(project / "team.thesaurus"))


def test_an_added_word_goes_where_ci_reads_it(editor, project):
    config = project / "pyproject.toml"
    config.write_text('[tool.se-lint]\n# Ours\nwords = [\n    "aaa",  # first\n]\n')
    uri = editor.open(project / "a.md", TEXT)
    editor.apply(editor.actions(uri, "recieve")['Add "recieve" to the project\'s words'])
    editor.wait_for_underlined(uri, ["andriod"])
    assert config.read_text() == '[tool.se-lint]\n# Ours\nwords = [\n    "aaa",  # first\n    "recieve",\n]\n'
    assert [finding["text"] for finding in lint(project / "a.md")] == ["andriod"]


def test_a_word_that_cannot_be_added_gets_a_message_and_the_config_stays(editor, project):
    uri = editor.open(project / "a.md", TEXT)
    action = editor.actions(uri, "recieve")['Add "recieve" to the project\'s words']
    (project / "se-lint.toml").write_text("words = [\n")
    editor.apply(action)
    assert "se-lint.toml" in editor.client.messages[0].message
    assert (project / "se-lint.toml").read_text() == "words = [\n"


def test_a_draft_outside_any_project_can_add_to_the_users_words(editor):
    uri = editor.open("untitled:draft", "Ask the mantainer.")
    actions = editor.actions(uri, "mantainer")
    assert not any("project" in title for title in actions)
    editor.apply(actions['Add "mantainer" to your own words'])
    editor.wait_for_underlined(uri, [])
    words = user_config_path("se-lint") / "words.txt"
    assert words.read_text() == "mantainer\n"
    words.unlink()


def test_editors_that_add_at_once_lose_nothing(editors, project, tmp_path, monkeypatch):
    uri = (project / "a.md").as_uri()
    # As a Flatpak or a container has, where no lock in the user's folders would be shared.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "other cache"))
    with Editor() as sandboxed:
        adding = editors | {"sandboxed": sandboxed}
        words = {editor: [f"{name}-word{count}" for count in range(8)] for name, editor in adding.items()}
        for editor, own in words.items():
            for word in own:
                params = types.ExecuteCommandParams("se-lint.addWord", [word, "project", uri])
                editor.start_request(types.WORKSPACE_EXECUTE_COMMAND, params)
        for editor in words:
            editor.execute("se-lint.findTerm", "", uri)
    written = tomllib.loads((project / "se-lint.toml").read_text())["words"]
    assert sorted(written) == sorted(word for own in words.values() for word in own)


def test_the_editors_settings_change_without_a_restart(editor):
    def configure(**values):
        params = types.DidChangeConfigurationParams({"se-lint": values})
        editor.notify(types.WORKSPACE_DID_CHANGE_CONFIGURATION, params)

    uri = editor.open("untitled:draft", "It builds with msvc.")
    configure(hover=False)
    assert editor.hover(uri, "msvc") is None
    configure(hover="yes")
    configure(hover=True)
    assert editor.hover(uri, "msvc")
    (message,) = editor.client.messages
    assert "hover" in message.message
