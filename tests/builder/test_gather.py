"""`se-build gather` and `release`, on repositories made here."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

from se_builder.cli import main
from se_builder.gathering.benchmark import Place
from se_builder.gathering.manifest import read_manifest
from se_builder.gathering.readers import FILE_READERS, TABLE_READERS
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import team_messages

FILES = {
    "docs/a.md": "---\ntitle: Hidden\n---\nSubscribe now\n\nZorblax *stores* it.\n\n```\ncode()\n```\n",
    "docs/b.md": "Subscribe now\r\n\r\nQuillmark reads it.\r\n\r\nこれは日本語の文です\r\n",
    "chat/day.log": "10:01 <ann> is it up\n10:02 * bob left\n10:03 <cy> it is up\n",
    "talks/one.md": "---\nparts:\n- text: First line\n  replies:\n  - text: Second line\n---\nBody\n",
    "posts.csv": 'id,title,body\r\n1,"One, two","*Three*\n\n    code()"\r\n',
    "issue.json": json.dumps({"fields": {"title": "Broken"}, "comments": [{"body": "Mended {code}"}]}),
    "answers.jsonl": '{"body": "First"}\n{"body": "Second"}\n',
    "chat/day.html": "<li>a &lt; <b>b</b></li>\n<li>c</li>\n",
    "names.json": json.dumps([{"title": "Zorblax Cloud (ZC)", "other": {"aka": ["zorb, zbx"]}}]),
    "languages.yml": "Quill:\n  aliases: [ql]\nNo: {}\n",
    "lists/python/README.md": "* [Flumbox](https://example.org) - a box\n",
    "messages.txt": "\n".join(team_messages(600)),
}


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A repository whose pinned commit is no longer the newest."""
    folder = tmp_path_factory.mktemp("origin") / "acme" / "text"

    def git(*arguments):
        identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.org", "-c", "core.autocrlf=false"]
        return subprocess.check_output(["git", "-C", folder, *identity, *arguments], text=True).strip()

    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Add the text\n\nIt was missing.\n\nSigned-off-by: Ann <ann@example.org>")
    commit = git("rev-parse", "HEAD")
    git("rm", "-qr", "docs")
    git("commit", "-qm", "Remove the docs")
    for first, second, third in (("recieve", "Lenght", "then"), ("receive", "Length", "than")):
        (folder / "guide.md").write_bytes(f"We {first} it.\n\nIt is more {third} that.\n".encode())
        (folder / "size.js").write_bytes(f"let max{second} = 1;\n".encode())
        git("add", ".")
        git("commit", "-qm", "Fix typos")
    return folder, commit


@pytest.fixture
def gather(origin, tmp_path):
    folder, commit = origin

    def run(table, keys, *options, commit=commit, more=""):
        place = f'repository = "acme/text"\ncommit = "{commit}"\nlicence = "MIT"'
        (tmp_path / "sources.toml").write_text(f"[{table}.one]\n{place}\n{keys}\n{more}")
        url = f"{folder.parent.parent.as_uri()}/{{owner}}/{{name}}"
        return main(["gather", str(tmp_path / "sources.toml"), str(tmp_path / "out"), "--url", url, *options])

    return run


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        (
            "reader = 'markdown'\nfiles = 'docs/.*'",
            ["Quillmark reads it.", "Subscribe now", "Zorblax stores it."],
        ),
        ("reader = 'chat'\nfiles = 'chat/.*log'\nkeep = '<\\w+> (.*)'\ndrop = ' up'", ["is it", "it is"]),
        ("reader = 'fields'\nfiles = 'talks/.*'\nfields = ['text']", ["First line", "Second line"]),
        (
            "reader = 'rows'\nfiles = 'posts.csv'\nfields = ['title', 'body']\nmarkup = 'markdown'",
            ["One, two", "Three"],
        ),
        (
            "reader = 'rows'\nfiles = 'issue.json|.*jsonl'\nfields = ['fields.title', 'body']\ndrop = '{.*}'",
            ["Broken", "First", "Mended", "Second"],
        ),
        ("reader = 'chat'\nfiles = 'chat/.*html'\nkeep = '<li>(.*)'\nmarkup = 'html'", ["a < b", "c"]),
        ("reader = 'commits'", ["Add the text", "It was missing."]),
    ],
)
def test_text_is_read_at_the_pinned_commit(gather, tmp_path, keys, lines):
    assert gather("software", keys) == 0
    documents = rows(tmp_path / "out/software/one.jsonl")
    assert sorted(line for row in documents for line in row["text"].split("\n")) == lines


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (
            "reader = 'records'\nfiles = 'names.json'\nfields = ['title', 'other.aka']",
            [["Zorblax Cloud", ["zorb", "zbx", "ZC"], 1.0, ""]],
        ),
        (
            "reader = 'keys'\nfiles = 'languages.yml'\nfields = ['aliases']\nprefix = 'Acme '",
            [["Acme Quill", ["ql"], 1.0, ""], ["Acme No", [], 1.0, ""]],
        ),
        (
            "reader = 'pattern'\nfiles = 'lists/(?P<topic>.*)/.*'\nkeep = '\\[(.*)\\]'\nweight = 0.25",
            [["Flumbox", [], 0.25, "python"]],
        ),
    ],
)
def test_tables_of_names(gather, tmp_path, keys, expected):
    assert gather("names", keys) == 0
    assert [list(row.values()) for row in rows(tmp_path / "out/names/one.jsonl")] == expected


def test_a_source_is_made_again_only_when_its_pin_changes(gather, tmp_path, capsys):
    keys = "reader = 'markdown'\nfiles = 'docs/.*'"
    made = []
    for more in ("", "", "most_words = 1"):
        gather("software", keys, more=more)
        made.append("software/one.jsonl" in capsys.readouterr().out)
    assert made == [True, False, True]
    assert len(rows(tmp_path / "out/software/one.jsonl")) == 1


@pytest.mark.parametrize(
    ("keys", "commit", "complaint"),
    [
        ("reader = 'text'", "main", "40 hexadecimal digits"),
        ("reader = 'text'", "0" * 40, "git failed"),
        ("reader = 'text'\nfiles = 'nowhere'", None, "found nothing"),
        ("reader = 'text'\nfiles = '('", None, "sources.toml: missing )"),
        ("reader = 'pdf'", None, "no reader of text is called pdf"),
        ("reader = 'text'\nmarkup = 'tex'", None, "the markup is none of"),
        ("reader = 'text'\ncolour = 1", None, "colour"),
        ("reader = 'fields'\nfiles = 'docs/b.md'", None, "found nothing"),
    ],
)
def test_a_bad_source_is_named_and_leaves_nothing(gather, tmp_path, capsys, keys, commit, complaint):
    assert gather("software", keys, **{"commit": commit} if commit else {}) == 2
    assert complaint in capsys.readouterr().err
    assert not (tmp_path / "out/software").exists()


def test_a_prepared_file_must_match_its_checksum(gather, tmp_path, capsys):
    (tmp_path / "tags.tsv").write_bytes(b"words")
    table = "[prepared.tagged]\n'tags.tsv' = '%s'"
    right = table % hashlib.sha256(b"words").hexdigest()
    assert gather("software", "reader = 'commits'", more=right) == 2
    assert "--prepared" in capsys.readouterr().err
    assert gather("software", "reader = 'commits'", "--prepared", str(tmp_path), more=table % "00") == 2
    assert gather("software", "reader = 'commits'", "--prepared", str(tmp_path), more=right) == 0
    assert (tmp_path / "out/tagged/tags.tsv").read_bytes() == b"words"


def newest(folder):
    return subprocess.check_output(["git", "-C", folder, "rev-parse", "HEAD"], text=True).strip()


def test_the_typos_of_a_history_are_gathered_in_their_lines(gather, origin, tmp_path, capsys):
    table = f"[typos]\n'acme/text' = '{newest(origin[0])}'"
    assert gather("software", "reader = 'commits'", more=table) == 2
    assert "gather word-lists first" in capsys.readouterr().err
    (tmp_path / "out/word-lists").mkdir()
    (tmp_path / "out/word-lists/english-words.10").write_text("then\nthan\nreceive\nlength\n")
    assert gather("software", "reader = 'commits'", more=table) == 0
    assert [list(row.values()) for row in rows(tmp_path / "out/typos.jsonl")] == [
        ["acme/text", "We recieve it.", 3, "recieve", "receive", "nonword", "prose"],
        ["acme/text", "It is more then that.", 11, "then", "than", "realword", "prose"],
        ["acme/text", "maxLenght", 3, "Lenght", "Length", "nonword", "identifier"],
    ]


def test_the_benchmarks_projects_are_gathered_with_their_typos_put_back(gather, origin, tmp_path):
    place = [
        "acme/text",
        newest(origin[0])[:12],
        "guide.md",
        "1",
        "3",
        "recieve",
        "receive",
        "nonword",
        "document",
        "0",
    ]
    other = ["acme/absent", *place[1:]]
    (tmp_path / "places.tsv").write_text(
        "".join("\t".join(row) + "\n" for row in (Place._fields, place, other))
    )
    (tmp_path / "split.tsv").write_text("repo\tsplit\nacme/text\ttrain\nacme/absent\ttest\n")
    table = f"[benchmark]\nfolder = '{tmp_path}'\nsplits = ['train']"
    assert gather("software", "reader = 'commits'", more=table) == 0
    assert (tmp_path / "out/trees/acme+text/guide.md").read_text().startswith("We recieve it.")
    assert (tmp_path / "out/trees/acme+text/size.js").read_text() == "let maxLength = 1;\n"


def test_release_builds_from_what_was_gathered(gather, tmp_path):
    pytest.importorskip("gensim")
    command = (
        "--software {sources}/soft*/*.jsonl --work {sources}/work --out {sources}/built --jobs 1 --quiet"
    )
    release = f"[release]\nthesaurus = '{command}'"
    assert gather("software", "reader = 'text'\nfiles = 'messages.txt'\nkeep = '.+'", more=release) == 0
    arguments = ["release", str(tmp_path / "sources.toml"), str(tmp_path / "out")]
    assert main([*arguments, "speller"]) == 2
    assert main(arguments) == 0
    assert "zorblax" in Concepts.of_files([Container(tmp_path / "out/built")])


def test_the_projects_manifest_is_whole_and_credited():
    root = Path(__file__).parents[2]
    manifest = read_manifest(root / "builder/sources.toml")
    credits = (root / "docs/credits.md").read_text(encoding="utf-8")
    for folder, sources in manifest.repositories.items():
        for source in sources:
            assert source.reader in (TABLE_READERS if folder == "names" else {*FILE_READERS, "commits"})
            assert source.licence and source.repository in credits
    assert all(repository in credits for repository in manifest.typos)
    notices = (root / "server/se_lint/thesaurus/LICENSE.names").read_text(encoding="utf-8")
    assert all(source.repository in notices for source in manifest.repositories["names"])
