import pytest

TEXT = "Use a seperate folder.\nThe enviroment is ready.\n"


def words(folder, *arguments):
    return [row["text"] for row in folder.rows(*arguments)]


@pytest.mark.parametrize(
    "files",
    [
        {"se-lint.toml": 'words = ["Seperate"]'},
        {".se-lint.toml": '\ufeffwords = [\r\n  "seperate",\r\n]\r\n'},
        {"se-lint.toml": 'words = ["seperate"]'.encode("utf-16")},
        {"pyproject.toml": '[tool.se-lint]\nwords = ["seperate"]'},
        {"pyproject.toml": '[tool]\nse-lint = { words = ["seperate"] }'},
        {"pyproject.toml": """tool = { other = 1, 'se-lint' = { words = ["seperate"] } }"""},
        {"se-lint.toml": 'word-files = ["w.txt"]', "w.txt": "# Ours\r\nseperate  # a product\r\n"},
        {"se-lint.toml": "ignore-patterns = ['a \\w+ folder']"},
        {"se-lint.toml": '[[overrides]]\npaths = ["docs"]\nwords = ["seperate"]'},
    ],
)
def test_ways_to_accept_a_word_are_found_upward(folder, files):
    folder.write({"docs/deep/a.md": TEXT, **files})
    assert words(folder) == words(type(folder)(folder / "docs/deep"), "a.md") == ["enviroment"]
    assert words(folder, "--isolated", "docs") == ["seperate", "enviroment"]


def test_a_nested_config_adds_to_the_outer_one_but_not_across_a_repository(folder):
    folder.write({"se-lint.toml": 'words = ["seperate"]', "in/se-lint.toml": 'words = ["enviroment"]'})
    folder.write({"a.md": TEXT, "in/a.md": TEXT, "other/.git": "", "other/a.md": TEXT})
    assert folder.flagged() == ["a.md:2:enviroment", "other/a.md:1:seperate", "other/a.md:2:enviroment"]


def test_overrides_apply_in_order_to_their_paths(folder):
    config = """
        [[overrides]]
        paths = ["*.{md,txt}"]
        rules.misspelling = "warning"
        [[overrides]]
        paths = ["old/**"]
        rules.misspelling = "off"
    """
    folder.write({"se-lint.toml": config} | dict.fromkeys(["a.md", "a.rst", "old/a.md"], "A seperate one."))
    assert [(row["path"], row["severity"]) for row in folder.rows()] == [
        ("a.md", "warning"),
        ("a.rst", "error"),
    ]


@pytest.mark.parametrize(
    ("kind", "word"),
    [
        ("comments", "seperate"),
        ("doc-comments", "enviroment"),
        ("strings", "availabe"),
        ("names", "recieved"),
    ],
)
def test_each_kind_of_text_can_be_turned_off(folder, kind, word):
    code = "# Use a seperate one.\ndef count_recieved():\n"
    code += '    """Read the enviroment."""\n    return "It is availabe now"\n'
    before = words(folder.write({"a.py": code}))
    after = words(folder.write({"se-lint.toml": f"check.{kind} = false"}))
    assert set(before) - set(after) == {word}


def test_a_whole_name_can_be_accepted(folder):
    folder.write({"a.py": "def count_recieved(): pass\ndef bytes_recieved(): pass\n"})
    assert folder.write({"se-lint.toml": 'words = ["count_recieved"]'}).flagged() == ["a.py:2:recieved"]


def test_an_accepted_name_stays_accepted_where_chinese_or_japanese_touches_it(folder):
    folder.write({"a.py": "# 先调用maxRecieved方法\n", "b.md": "これはRecievedBoxです。\n"})
    assert len(folder.flagged()) == 2
    assert folder.write({"se-lint.toml": 'words = ["maxRecieved", "RecievedBox"]'}).flagged() == []


def test_forbidden_words_preferred_terms_and_locale(folder):
    config = 'locale = "en-US"\nforbidden = {whitelist = "allowlist", simply = ""}\n'
    config += 'preferred = {repo = "repository"}'
    folder.write({"se-lint.toml": config, "a.md": "Whitelist the repo, and simply pick a colour.\n"})
    assert [(row["text"], row["rule"], row["suggestions"]) for row in folder.rows()] == [
        ("Whitelist", "misspelling", ["Allowlist"]),
        ("repo", "variant", ["repository"]),
        ("simply", "misspelling", []),
        ("colour", "misspelling", ["color"]),
    ]


def test_the_users_own_words_count(folder, monkeypatch):
    monkeypatch.setattr("se_lint.config.resolver.user_words_path", lambda: str(folder / "mine"))
    assert words(folder.write({"a.md": TEXT, "mine": "seperate"}), "a.md") == ["enviroment"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("# wrods = []\n\nwrods = []", "3: unknown key `wrods`; did you mean `words`?"),
        ("word_files = []", "1: unknown key `word_files`; did you mean `word-files`?"),
        ('[rules]\nterm_case = "off"', "2: unknown key `term_case`; did you mean `term-case`?"),
        ('[rules]\nvariant = "warn"', "2: unknown severity `warn`; did you mean `warning`?"),
        ("[rules]\nwords = []", "2: `words` belongs at the top, above any table"),
        ('words = "one"', "1: `words` must be a list"),
        ("\nwords = [1]", "2: each item of `words` must be a string"),
        ("\nwords = [one]", "2: not valid TOML: Invalid value"),
        ('word-files = ["nope.txt"]', "1: no such file: nope.txt"),
        ("ignore-patterns = ['(']", "1: cannot read the pattern `(`"),
        (
            '[preferred]\nnode.js = "Node.js"',
            "2: `node` must be a string; put a key that holds a dot in quotes",
        ),
        (
            '[[overrides]]\npaths = []\nlocale = "en"\n[[overrides]]\npaths = []\nlocale = "fr"',
            "6: unknown locale",
        ),
        ("words = " + "[" * 10_000, "1: not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_config_names_its_line(folder, config, message):
    done = folder.write({"se-lint.toml": config, "a.md": TEXT}).lint()
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert done.err.startswith(f"se-lint: se-lint.toml:{message}")


def test_a_broken_config_can_be_excluded(folder):
    folder.write(
        {"se-lint.toml": 'exclude = ["fixtures"]', "fixtures/se-lint.toml": "[", "fixtures/a.md": TEXT}
    )
    assert folder.lint(".", "fixtures/a.md").status == 0


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("T se-lint: ignore\nT", [1, 2]),
        ("T <!-- se-lint: ignore -->\nT", [2]),
        ("T <!--se-lint: ignore-->\nT <!--codespell:ignore-->\nT <!--cspell:disable-line-->\nT", [4]),
        ("T <!-- se-lint: ignore enviroment -->\nT <!-- se-lint: ignore Seperate -- a product -->", [1]),
        ("T <!-- se-lint: ignore term-case -->\nT <!-- se-lint: ignore misspelling -->", [1]),
        ("<!-- se-lint: ignore-next-line -->\r\n\r\nT\r\nT", [4]),
        ("T\n<!-- se-lint: off -->\nT\nT\n<!-- se-lint: on -->\nT", [1, 6]),
        ("T\n\n<!-- se-lint: ignore-file -->\nT", []),
        ("Write `se-lint: off` to stop.\nT", [2]),
        ("T <!-- codespell:ignore -->\nT <!-- codespell:ignore other,seperate -->\nT", [3]),
        ("<!-- codespell:ignore-next-line -->\nT\nT", [3]),
        ("T\n\n<!-- cSpell:ignore other, seperate -->", []),
        ("T\n\n<!-- cspell:words enviroment -->", [1]),
        ("T\n\n<!-- cspell:ignoreRegExp /sep\\w+/g -->", []),
        ("T <!-- spell-checker: disable-line -->\n<!-- cspell:disable-next-line -->\nT\nT", [4]),
        ("<!-- cspell:disable -->\nT\n<!-- cspell:enable -->\nT", [4]),
        ("<!-- spellchecker:off -->\nT\n<!-- spellchecker:on -->\nT", [4]),
        ("<!-- spellchecker:ignore-next-line -->\nT\nT", [3]),
    ],
)
def test_directives(folder, text, lines):
    folder.write({"a.md": text.replace("T", "Use a seperate folder")})
    assert [row["line"] for row in folder.rows()] == lines


@pytest.mark.parametrize(
    "files",
    [
        {"_typos.toml": '[files]\nextend-exclude = ["old/"]\n[default.extend-words]\nseperate = "seperate"'},
        {
            "typos.toml": "default.extend-ignore-re = ['(?Rm)^Use.*[[:alpha:]]\\.$']\n"
            "[type.rst]\ncheck-file = false"
        },
        {
            "pyproject.toml": "[tool.typos]\nfiles.extend-exclude = ['*.rst']\n"
            "type.md.extend-ignore-words-re = ['^sep']"
        },
        {
            "Cargo.toml": "[workspace.metadata.typos]\nfiles.extend-exclude = ['old']\n"
            "default.extend-identifiers.seperate = 'seperate'"
        },
        {
            ".typos.toml": "files.extend-exclude = ['old']\n"
            "default.extend-ignore-re = ['\\p{Lu}se a\\x{20}[\\pL-]+']"
        },
        {".vscode/settings.json": '{"a": 1, "cSpell.words": ["seperate"], "cSpell.ignorePaths": ["old"]}'},
        {".cspell.json": '{"words": ["seperate"], "ignorePaths": [{"glob": "**/*.+(rst|po)"}]}'},
        {".codespellrc": "[codespell]\nskip = ./old,*.po\nignore-words-list = aks,\n  seperate"},
        {"setup.cfg": '[codespell]\nskip = "*/a.rst"\nignore-words = w.txt', "w.txt": "seperate\n"},
        {"setup.cfg": "[codespell]\nskip = old\nexclude-file = w.txt", "w.txt": "Use a seperate folder.\n"},
        {"pyproject.toml": '[tool.codespell]\nskip = ["old"]\nignore-regex = "a \\\\w+"'},
        {"cspell.json": '// Ours\n{"words": ["seperate",], /* old */ "ignorePaths": ["old/**"],}'},
        {"cspell.config.yaml": "words: [null, seperate]\nignorePaths:\n  - '**/*.{rst,po}'"},
        {"package.json": '{"cspell": {"ignoreRegExpList": ["/SEP\\\\w+/gi"], "ignorePaths": ["old"]}}'},
        {
            ".vscode/cspell.json": '{"import": ["../base.json"], "dictionaries": ["ours"],'
            '"ignorePaths": ["/old"]}',
            "base.json": '{"dictionaryDefinitions": [{"name": "ours", "path": "./w.txt"}]}',
            "w.txt": "# Ours\n~seperate\n",
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_other_checkers_configs_are_honoured(folder, files):
    folder.write({"a.md": TEXT.replace("\n", "\r\n"), "old/a.rst": TEXT, **files})
    assert folder.flagged("a.md", "old") == ["a.md:2:enviroment"]
    assert "old/a.rst:2:enviroment" in folder.write({"se-lint.toml": "import-peers = false"}).flagged("old")


@pytest.mark.parametrize(
    "files",
    [
        {"typos.toml": '[default.extend-words]\nfolder = "directory"'},
        {".codespellrc": "[codespell]\ndictionary = d.txt,-", "d.txt": "folder->directory\n"},
        {"cspell.json": '{"flagWords": ["folder->directory"]}'},
    ],
)
def test_other_checkers_corrections_are_honoured(folder, files):
    (row,) = folder.write({"a.md": "Use a folder.\n", **files}).rows()
    assert (row["text"], row["suggestions"]) == ("folder", ["directory"])


def test_what_cannot_be_honoured_is_said(folder):
    folder.write(
        {"a.md": "Fine.\n", "cspell.config.js": "", "typos.toml": "default.extend-ignore-re = ['(?U)a+']"}
    )
    done = folder.lint()
    assert done.status == 0
    assert "cspell.config.js: passed over" in done.err
    assert "typos.toml: passed over the pattern" in done.err


def test_the_locale_option_takes_any_case(folder):
    folder.write({"a.md": "Pick a colour for it."})
    assert folder.flagged("--locale", "en_us") == ["a.md:1:colour"]
    assert "unknown locale `fr`" in folder.lint("--locale", "fr").err
