"""Small projects set up for typos, codespell or cspell, each with the lines that its own checker reports."""

import json
from typing import NamedTuple

TYPO = "It is definately ready.\n"
OTHER = "We will recieve it.\n"


class PeerProject(NamedTuple):
    tool: str
    files: dict
    reported: str
    # What the tool is given besides the folder, as its hook would give it.
    arguments: tuple = ()

    def contents(self):
        return {
            name: text if isinstance(text, str) else json.dumps(text) for name, text in self.files.items()
        }


def typos_in(names):
    return dict.fromkeys(names.split(), TYPO)


def hook(tool, *arguments):
    hooks = [{"id": "other", "args": ["--skip", "*"]}, {"id": tool, "args": arguments}]
    entries = "".join(f"  - id: {it['id']}\n    args: {json.dumps(it['args'])}\n" for it in hooks)
    return {".pre-commit-config.yaml": f"repos:\n- repo: local\n  hooks:\n{entries}"}


TYPOS = {
    "excludes": (
        {"typos.toml": 'files.extend-exclude = ["/a.md", "*.{rst,adoc}", "old/*", "!old/keep.md"]'}
        | typos_in("a.md in/a.md b.rst old/b.md old/keep.md"),
        "in/a.md:1 old/keep.md:1",
    ),
    "only some types": (
        {"_typos.toml": "default.check-file = false\ntype.rst.check-file = true\ntype.md.locale = 'en'"}
        | typos_in("a.rst b.md c.txt"),
        "a.rst:1",
    ),
    "types that are no extension": (
        {
            "typos.toml": "".join(
                f"type.{name}.check-file = false\n" for name in ("cmake", "config", "readme")
            ),
            **dict.fromkeys(["CMakeLists.txt", "a.cmake.in", "b.ini", "c.py"], "# " + TYPO),
            **typos_in("README README.md"),
        },
        "README.md:1 c.py:1",
    ),
    "a file has one type": (
        {
            "typos.toml": "type.txt.check-file = false\ntype.notes.extend-glob = ['notes.txt', '*.old.md']\n"
            "type.notes.extend-words.recieve = 'recieve'",
            **dict.fromkeys(["a.txt", "notes.txt", "a.old.md", "a.md"], TYPO + OTHER),
            "CMakeLists.txt": "# " + TYPO,
        },
        "CMakeLists.txt:1 a.md:1 a.md:2 a.old.md:1 notes.txt:1",
    ),
    "Rust's syntax": (
        {
            "typos.toml": r"""default.extend-ignore-re = [
                '[[:punct:]]definately', '\<one \w+\>', 'two \w+\b{end}', '3 [\p{Ll}&&[^x]]+', '4 (?i)DEF\w+',
                '(?x) five \s \w+  # a remark', '(?<six>6\x{20})[[:^space:]]+', '7 \w+$', '(?Rm)^8 .*y$',
            ]""",
            "a.md": "".join(f"So {word} definately\n\n" for word in ("one", "two", 3, 4, "five", 6, 7))
            + "8 is definately\r\n\r\nSo (definately)\n\nSo 7 definately\n",
        },
        "a.md:13 a.md:19",
    ),
    "patterns for words and for names": (
        {
            "typos.toml": "[default]\nextend-ignore-identifiers-re = ['^recieve']\n"
            "extend-ignore-words-re = ['^is_def']",
            "a.py": "def recieve_all(): pass\ndef must_recieve(): pass\ndef is_definately_ready(): pass\n",
        },
        "a.py:2 a.py:3",
    ),
    "inline table": (
        {"pyproject.toml": "[tool]\ntypos = { files = { extend-exclude = ['a.md'] } }"}
        | typos_in("a.md b.md"),
        "b.md:1",
    ),
    "corrections": (
        {
            "typos.toml": "[default.extend-words]\nfolder = 'directory'\nset-up = 'setup'",
            "a.md": "Use a Folder.\nThe set-up is done.\n",
        },
        "a.md:1",
    ),
    "hook": (
        hook("typos", "--config=ci/words.toml", "--exclude", "b.md")
        | {"ci/words.toml": "files.extend-exclude = ['a.md']"}
        | typos_in("a.md b.md c.md"),
        "c.md:1",
        ("--config=ci/words.toml", "--exclude", "b.md"),
    ),
}

CODESPELL = {
    "skips": (
        {
            ".codespellrc": "[codespell]\nskip = */third/*,*/data,./top.md,\n"
            "  gen*.md,[ab].rst,{x,y}.md,**/z.md"
        }
        | typos_in("third/a.md in/third/a.md data/a.md top.md in/top.md in/generic.md a.rst c.rst x.md z.md"),
        "c.rst:1 in/top.md:1 x.md:1",
    ),
    "a pattern holds within a line": (
        {
            "setup.cfg": "[codespell]\nignore-regex = <[^>]*>|^Old .*\\.$",
            "a.txt": f"If a < b:\n{TYPO}and c > d.\nOld and definately done.  \r\n<a definately b>\n",
        },
        "a.txt:2",
    ),
    "a pattern across lines": (
        {
            "pyproject.toml": "[tool.codespell]\nignore-multiline-regex = 'BEGIN.*?END'\ncount = false",
            "a.txt": f"BEGIN\n{TYPO}END\n{OTHER}",
        },
        "a.txt:4",
    ),
    "excluded lines": (
        {
            ".codespellrc": "[codespell]\nexclude-file = .lines",
            ".lines": "# " + TYPO,
            "a.py": f"# {TYPO[:-1]}  \r\n # {TYPO}",
        },
        "a.py:2",
    ),
    "sic": (
        {".codespellrc": "[codespell]\nignore-sic =", "a.txt": 'It is "definately" [SIC] so.\n' + TYPO},
        "a.txt:2",
    ),
    "US English": (
        {".codespellrc": "[codespell]\nbuiltin = clear,en-GB_to_en-US", "a.md": "Pick a colour.\n"},
        "a.md:1",
    ),
    "directives": (
        {
            "a.py": f'# {TYPO[:-1]} "codespell:ignore"\n# We recieve.  # codespell:ignore-next-line recieve\n'
            f"# {OTHER}# {OTHER}"
        },
        "a.py:4",
    ),
    "hook": (
        hook("codespell", "-Lrecieve,other", "--skip=a.md", "-S", "b.md")
        | dict.fromkeys(["a.md", "b.md", "c.md"], TYPO + OTHER),
        "c.md:1",
        ("-Lrecieve,other", "--skip=a.md", "-S", "b.md"),
    ),
}

CSPELL = {
    "globs": (
        {
            "cspell.json": {
                "ignorePaths": [
                    *(
                        "!old/keep.md",
                        "old",
                        "{a,b/{c,d}}/*.md",
                        "e/!(keep).md",
                        "*.@(rst|adoc)",
                        "v{1..3}.md",
                    ),
                    *("f/+(x|y).md", "top.md  # a remark"),
                ]
            }
        }
        | typos_in("old/a.md old/keep.md a/a.md b/d/a.md b/a.md e/a.md e/keep.md a.rst v2.md v4.md")
        | typos_in("f/xy.md f/xz.md in/top.md"),
        "b/a.md:1 e/keep.md:1 f/xz.md:1 v4.md:1",
    ),
    "imports": (
        {
            "cspell.config.yaml": "import: [./ci/base.json, our-config]\n"
            "dictionaryDefinitions: [{name: ours, path: .ours}]",
            "ci/base.json": {"ignorePaths": ["a.md", "../b.md", "**/c.md"], "dictionaries": ["ours"]},
            "node_modules/our-config/package.json": {"name": "our-config", "main": "cspell-ext.json"},
            "node_modules/our-config/cspell-ext.json": {"ignorePaths": ["**/d.md"]},
            ".ours": "recieve\n",
            **dict.fromkeys(["ci/a.md", "a.md", "b.md", "in/b.md", "c.md", "d.md"], TYPO + OTHER),
        },
        "a.md:1 in/b.md:1",
    ),
    "a folder's config uses the project's dictionaries": (
        {
            "cspell.json": {"dictionaryDefinitions": [{"name": "ours", "words": ["definately"]}]},
            "in/cspell.json": {"dictionaries": ["ours"]},
            "b.md": "<!-- cspell:dictionaries ours -->\n" + TYPO,
        }
        | typos_in("a.md in/a.md"),
        "a.md:1",
    ),
    "a dictionary is turned off and on": (
        {
            "cspell.json": {
                "dictionaryDefinitions": [{"name": "ours", "words": ["definately"]}],
                "dictionaries": ["ours"],
                "overrides": [
                    {"filename": "b*.md", "dictionaries": ["!ours"]},
                    {"filename": "*c.md", "dictionaries": ["!!ours"]},
                ],
            }
        }
        | typos_in("a.md b.md bc.md"),
        "b.md:1",
    ),
    "flagged words": (
        {
            "cspell.json": {
                "flagWords": ["folder", "simply"],
                "ignoreWords": ["simply"],
                "overrides": [{"filename": "*.md", "words": ["folder"]}],
            },
            "a.md": "Use a folder.\nIt is simply done.\n",
        },
        "a.md:1",
    ),
    "patterns": (
        {
            "cspell.json": {
                "patterns": [
                    {"name": "Both", "pattern": ["one", "/^two .*$/m"]},
                    {"name": "one", "pattern": "/\n  one \\s \\w+  # a remark\n/gx"},
                    {"name": "four", "pattern": "four \\w+"},
                ],
                "ignoreRegExpList": ["both", "string", "/(?<q>=)[^]*?\\k<q>/", "\\e\\s{s} \\w+"],
            },
            "a.txt": "one definately\ntwo definately\r\nSay 'it definately is'.\n= a\ndefinately =\n"
            "the {s} definately\nfour definately\n",
            "b.txt": "cspell:ignoreRegExp four\nfour definately\n",
        },
        "a.txt:7",
    ),
    "only what a pattern includes": (
        {
            "cspell.json": {"overrides": [{"filename": "*.c", "includeRegExpList": ["CStyleComment"]}]},
            "a.c": f'/* {TYPO}*/\nchar *a = "{OTHER[:-1]}";\n',
            "b.txt": f"cspell:includeRegExp /^We.*/gm\n{TYPO}{OTHER}",
        },
        "a.c:1 b.txt:3",
    ),
    "settings by language": (
        {
            "cspell.json": {
                "languageSettings": [
                    {"languageId": "python,ruby", "words": ["recieve"]},
                    {"languageId": "markdown", "ignoreRegExpList": ["^It .*"]},
                    {"languageId": "restructuredtext", "enabled": False},
                    {"languageId": "*", "locale": "fr", "words": ["definately"]},
                ],
                "overrides": [{"filename": "b.txt", "languageId": "markdown"}],
            },
            "a.py": f"# {TYPO}# {OTHER}",
            **dict.fromkeys(["a.md", "a.rst", "b.txt"], TYPO + OTHER),
        },
        "a.md:2 a.py:1 b.txt:2",
    ),
    "files": (
        {"cspell.json": {"files": ["*.md", "docs/**"]}} | typos_in("a.md a.txt docs/a.txt in/a.md"),
        "a.md:1 docs/a.txt:1",
    ),
    "off but for some": (
        {
            "cspell.json": {
                "enabled": False,
                "overrides": [{"filename": ["!b.md", "docs/**"], "enabled": True}],
            }
        }
        | typos_in("a.md docs/a.md docs/b.md"),
        "docs/a.md:1",
    ),
    "spellings": (
        {
            "cspell.json": {
                "language": "en-US",
                "overrides": [
                    {"filename": "both.md", "language": "en,en-GB"},
                    {"filename": "added.md", "dictionaries": ["en-gb"]},
                    {"filename": "british.md", "language": "en-GB"},
                ],
            },
            **dict.fromkeys(["us.md", "both.md", "added.md", "british.md"], "Its behaviour.\nIts color.\n"),
        },
        "us.md:1",
    ),
    "short words": (
        {"cspell.json": {"minWordLength": 8}, "a.md": TYPO + OTHER},
        "a.md:1",
    ),
    "directives": (
        {
            "a.py": f"# spell-checker:ignore (options) --first # recieve\n# {OTHER}# {TYPO}",
            "b.md": f"{OTHER}\n<!-- LocalWords:  first recieve -->\n",
            "c.js": f'// {OTHER}const note = "cspell:words recieve ";\n',
            "d.md": f"<!-- cspell:ignore_RegExp rec\\w+ is how it was sent -->\n{OTHER}",
        },
        "a.py:3",
    ),
    "hook": (
        hook("cspell", "-c", "ci/spelling.json")
        | {"ci/spelling.json": {"words": ["recieve"]}, "a.md": TYPO + OTHER},
        "a.md:1",
        ("-c", "ci/spelling.json"),
    ),
}

PROJECTS = {
    f"{tool}: {name}": PeerProject(tool, *project)
    for tool, projects in (("typos", TYPOS), ("codespell", CODESPELL), ("cspell", CSPELL))
    for name, project in projects.items()
}
