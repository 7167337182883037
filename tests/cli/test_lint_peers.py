"""tests/integrations/test_real_peers.py holds the real checkers to the same results."""

import pytest

from peer_projects import PROJECTS, TYPO


@pytest.mark.parametrize("project", PROJECTS.values(), ids=PROJECTS)
def test_it_reports_the_lines_that_the_project_s_own_checker_does(folder, project):
    rows = folder.write(project.contents()).rows()
    assert sorted({f"{row['path']}:{row['line']}" for row in rows}) == sorted(project.reported.split())


@pytest.mark.parametrize(
    ("name", "config", "notice"),
    [
        ("typos.toml", "default.extend-ignore-re = ['(?U)a+']", "the pattern `(?U)a+`"),
        ("typos.toml", "default.check-filename = false", "typos' `check-filename`"),
        ("typos.toml", "default.extend-identifiers.Id = 'ID'", "the corrections of the names `Id`"),
        ("typos.toml", "type.nothing.check-file = false", "the unknown file type `nothing`"),
        ("typos.toml", "files.extend-exclude = ['[z-a].md', 'b.md']", "cannot read the pattern `[z-a].md`"),
        (".codespellrc", "[codespell]\nregex = [a-z]+\ncount =", "codespell's `regex`"),
        (".codespellrc", "[codespell]\nbuiltin = clear,usage", "codespell's lists `usage`"),
        (".codespellrc", "[codespell]\nignore-words = gone.txt", "`gone.txt`, which is not a file here"),
        ("cspell.config.mts", "export default {}", "se-lint runs no code"),
        ("cspell.json", '{"dictionaries": ["npm", "!cpp"]}', "cspell's own dictionaries `npm`"),
        ("cspell.json", '{"import": "@cspell/dict-de-de/cspell-ext.json"}', "`@cspell/dict-de-de`"),
        ("cspell.json", '{"language": "en,de"}', "the languages `de`"),
        ("cspell.json", '{"language": "en-GB"}', "accepts many US spellings"),
        ("cspell.json", '{"language": "de"}', "its files are skipped"),
        ("cspell.json", '{"overrides": [{"filename": "x", "parser": "a"}]}', "cspell's `parser`"),
        ("cspell.json", '{"ignoreRegExpList": ["/(a/"]}', "the pattern `/(a/`"),
        (".pre-commit-config.yaml", "repos:\n- hooks:\n  - id: typos\n    files: docs", "hook's `files`"),
        (".pre-commit-config.yaml", "repos:\n- id: typos\n  args: [", "not valid YAML"),
    ],
)
def test_what_cannot_be_carried_over_gets_one_notice(folder, name, config, notice):
    done = folder.write({name: config, "a.md": "Fine.\n", "in/b.md": "Fine.\n"}).lint()
    (line, _) = done.err.splitlines()
    assert done.status == 0
    assert line.startswith(f"se-lint: {name}")
    assert notice in line
    assert folder.write({"se-lint.toml": "import-peers = true"}).lint().err.count("\n") == 1


def test_a_hook_s_excludes_are_kept(folder):
    config = (
        "repos:\n- repo: x\n  hooks:\n  - name: spelling\n    id: codespell\n    exclude: ^(old/|b\\.md$)"
    )
    folder.write({".pre-commit-config.yaml": config} | dict.fromkeys(["a.md", "b.md", "old/a.md"], TYPO))
    assert folder.flagged() == ["a.md:1:definately"]


def test_text_that_cspell_is_told_is_not_english_is_not_judged(folder):
    folder.write(
        {"cspell.json": '{"overrides": [{"filename": "de/**", "language": "de-DE"}]}', "de/a.md": TYPO}
    )
    folder.write(
        {"a.md": "<!-- cspell:locale pt-BR -->\n" + TYPO, "b.md": "<!-- cspell:locale pt,en -->\n" + TYPO}
    )
    assert folder.flagged() == ["b.md:2:definately"]


def test_the_editor_s_dictionaries_count_but_not_its_switches(folder):
    settings = (
        '{"cSpell.enabled": false, "cSpell.customDictionaries": {"a": {"path": "${workspaceRoot}/a.txt"}}}'
    )
    folder.write(
        {".vscode/settings.json": settings, "a.txt": "definately", "a.md": TYPO + "Use a seperate one."}
    )
    assert folder.flagged() == ["a.md:2:seperate"]


def test_se_lint_s_own_config_outranks_a_nearer_one_of_a_peer(folder):
    folder.write(
        {"se-lint.toml": 'words = ["folder"]', "in/cspell.json": '{"flagWords": ["folder", "simply"]}'}
    )
    assert folder.write({"in/a.md": "It is simply a folder.\n"}).flagged() == ["in/a.md:1:simply"]
