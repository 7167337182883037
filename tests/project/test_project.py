import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lint_command import Folder
from se_lint.config.edit import add_project_word
from se_lint.config.layers import Options
from se_lint.config.patterns import PathPatterns
from se_lint.engine.check import select
from se_lint.errors import SeLintError
from se_lint.findings import Finding, Severity
from se_lint.project.workspace import Workspace
from se_lint.rules.table import Settings
from se_lint.text.document import Document
from se_lint.text.lines import LineIndex
from se_lint.text.spans import Kind


@settings(derandomize=True, database=None)
@given(st.text("a\r\n\f\u2028🚀", max_size=12))
def test_the_line_index_works_both_ways(text):
    index = LineIndex(text)
    lines = re.split("\r\n|\r|\n", text)
    assert [text[slice(*index.span(number))] for number in range(len(index.starts))] == lines
    for number, line in enumerate(lines):
        for column in range(len(line) + 1):
            assert index.position(index.offset(number, column)) == (number, column)
    assert index.offset(len(lines), 0) == index.offset(len(lines) - 1, 99) == len(text)


def test_path_patterns_agree_with_git(tmp_path):
    paths = ["a.md", "b.txt", "doc/a.md", "doc/x/a.md", "doc/x/b.txt", "src/doc/a.md", "src/x", "[a].md"]
    folder = Folder(tmp_path).write(dict.fromkeys(paths, ""))
    folder.git("init")
    lists = "*.md /a.md doc doc/ /doc x/ x doc/*.md doc/** doc/**/a.md **/x/*"
    lists += " [ab].* [!a].* ?.md d*/x a**d \\[a].md"
    for patterns in (
        *map(str.split, lists.split()),
        ["*.md", "!doc/*"],
        ["doc", "!doc/a.md"],
        ["*", "!*/", "!b*"],
    ):
        folder.write({".git/info/exclude": "\n".join(patterns)})
        ours = PathPatterns(str(tmp_path), patterns)
        ignored = folder.git("ls-files", "--others", "--ignored", "--exclude-standard").split()
        assert {path for path in paths if ours.matches(str(folder / path))} == set(ignored), patterns


def test_of_overlapping_findings_one_is_kept():
    def finding(start, end, rule, severity):
        return Finding(start, end, "x", rule, (), Kind.PROSE, severity=severity)

    slip, apart = finding(0, 4, "misspelling", Severity.ERROR), finding(7, 9, "term-case", Severity.WARNING)
    assert select([apart, finding(0, 7, "variant", Severity.INFORMATION), slip], "x" * 9, Settings()) == [
        slip,
        apart,
    ]


def test_a_root_is_never_a_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Folder(tmp_path).write({".git/HEAD": "", "a.md": "zorblax", "b.md": "zorblax", "app/se-lint.toml": ""})
    workspace = Workspace()
    assert (
        workspace.project_for(str(tmp_path / "a.md"), str(tmp_path)).index().usage("zorblax").prose_files == 1
    )
    assert workspace.project_for(str(tmp_path / "app/src/new.md")).root == str(tmp_path / "app")


def test_the_vocabulary_follows_buffers_and_the_disk(tmp_path):
    folder = Folder(tmp_path).write({".git/HEAD": "", "a.md": "zorblax"})
    project = Workspace(Options(editor=True)).project_for(str(folder / "a.md"))

    def uses():
        return project.index().usage("zorblax").prose_files

    assert not project.loaded
    assert uses() == 1
    for name, text, expected in (("a.md", "other", 0), ("untitled.md", "zorblax", 2)):
        project.update(str(folder / name), Document(text, "markdown"))
        assert uses() == expected
        project.update(str(folder / name), None)
        assert uses() == 1
    assert not project.refresh()
    folder.write({"b.md": "zorblax", "c.md": "zorblax"})
    os.unlink(folder / "a.md")
    assert project.refresh()
    assert uses() == 2


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("se-lint.toml", '# Ours\nwords = ["a", "z"]  # few\n', '# Ours\nwords = ["a", "new", "z"]  # few\n'),
        (
            "se-lint.toml",
            '\ufeffwords = [\r\n  "z",\r\n  "a",\r\n]\r\n',
            '\ufeffwords = [\r\n  "z",\r\n  "a",\r\n  "new",\r\n]\r\n',
        ),
        ("se-lint.toml", 'words = ["NEW"]', 'words = ["NEW"]'),
        ("se-lint.toml", "[check]\nnames = false\n", 'words = [\n    "new",\n]\n\n[check]\nnames = false\n'),
        (
            "pyproject.toml",
            "[tool.se-lint]\nwords = []\n\n[tool.x]\n",
            '[tool.se-lint]\nwords = ["new"]\n\n[tool.x]\n',
        ),
    ],
)
def test_adding_a_word_keeps_the_layout(tmp_path, name, before, after):
    Folder(tmp_path).write({name: before})
    assert add_project_word(Workspace(), str(tmp_path / "docs/a.md"), "new", str(tmp_path)) == str(
        tmp_path / name
    )
    assert (tmp_path / name).read_bytes().decode() == after
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize(
    "layout",
    [
        "[tool.se-lint.check]\nnames = false",
        "[tool]\nse-lint.locale = 'en'",
        "[tool]\nse-lint = { locale = 'en' }",
        "[tool]\nse-lint = { words = [] }",
        "[tool.se-lint]\n[x]\n[tool.se-lint.rules]",
    ],
)
def test_a_word_stays_text_in_any_layout(tmp_path, layout):
    Folder(tmp_path).write({"pyproject.toml": layout})
    add_project_word(Workspace(), str(tmp_path / "a.md"), 'a"]\\b', str(tmp_path))
    assert Workspace().config_for(str(tmp_path / "a.md")).settings.words == {'a"]\\b'}


def test_a_word_is_not_added_to_a_broken_config(tmp_path):
    Folder(tmp_path).write({"se-lint.toml": "words = ["})
    with pytest.raises(SeLintError, match=r"se-lint\.toml:1: not valid TOML"):
        add_project_word(Workspace(), str(tmp_path / "a.md"), "new", str(tmp_path))


def test_writers_at_once_lose_nothing(tmp_path):
    words = {f"word{number}" for number in range(6)}
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda word: add_project_word(Workspace(), str(tmp_path / "a.md"), word, str(tmp_path)), words
            )
        )
    assert Workspace().config_for(str(tmp_path / "a.md")).settings.words == words
