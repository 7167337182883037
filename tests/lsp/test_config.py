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


def test_bad_config_gives_one_message_and_checking_goes_on(editor, project):
    config = project / "se-lint.toml"
    config.write_text('words = ["recieve"]\n')
    first = editor.open(project / "a.md", TEXT)
    assert editor.underlined(first) == ["andriod"]

    config.write_text('words = ["recieve"]\n\nlocale = = 1\n')
    editor.replace(first, "We", "They")
    second = editor.open(project / "b.md", TEXT)
    assert editor.underlined(first) == ["andriod"]
    assert editor.underlined(second) == ["recieve", "andriod"]
    (message,) = editor.client.messages
    assert "se-lint.toml:3" in message.message

    config.write_text('words = ["andriod"]\n')
    editor.wait_for_underlined(second, ["recieve"])
    assert len(editor.client.messages) == 1


def test_a_damaged_thesaurus_gives_one_message_and_its_repair_is_noticed(editor, project):
    (project / "team.thesaurus").write_text("This is not what it claims to be.")
    (project / "se-lint.toml").write_text('thesauri = ["team.thesaurus"]\nwords = ["recieve"]\n')
    uri = editor.open(project / "a.md", TEXT)
    assert editor.underlined(uri) == ["recieve", "andriod"]
    (message,) = editor.client.messages
    assert "team.thesaurus" in message.message

    with (project / "team.thesaurus").open("wb") as file:
        write_container(file, {}, {})
    editor.wait_for_underlined(uri, ["andriod"])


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
