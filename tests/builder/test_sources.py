import bz2
import gzip
import json
import lzma
import os
import subprocess

import py7zr
import pytest

from se_builder.corpus.markup import clean
from se_builder.corpus.records import BadRecord, Record
from se_builder.corpus.sources import read_file
from se_lint.errors import SeLintError

POSTS = """<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" Title="Café &amp; C#" Tags="&lt;c#&gt;&lt;.net&gt;"
       Body="&lt;p&gt;Call &lt;code&gt;Run()&lt;/code&gt;.&lt;/p&gt;&lt;pre&gt;int x;&lt;/pre&gt;" />
  <row Id="2" Tags="|c++|node.js|" Body="&lt;p&gt;Second&lt;/p&gt;" />
</posts>
"""
COMMENTS = '<comments>\n<row Id="1" Text="See [the docs](https://example.org) on `ls`" />\n</comments>'
WIKI = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<siteinfo><sitename>W</sitename></siteinfo>
<page><title>Tea</title><ns>0</ns><revision><text>Old</text></revision>
  <revision><text>'''Tea''' is a [[Drink|drink]].&lt;ref&gt;A book&lt;/ref&gt;</text></revision></page>
<page><title>Chai</title><ns>0</ns><redirect title="Tea"/><revision><text>#REDIRECT</text></revision></page>
<page><title>Talk:Tea</title><ns>1</ns><revision><text>Chatter</text></revision></page>
</mediawiki>"""
MBOX = """From a at example.org  Fri Mar  1 02:05:55 2019
Subject: [dev] =?utf-8?q?Caf=C3=A9?=
Content-Type: text/plain; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

A na=EFve
question.

From here on, too.

From the log of Fri Mar 1 10:30 it is clear.

From b at example.org  Fri Mar  1 03:05:55 2019
Subject: Re: [dev] Cafe

On Friday, A wrote:
> A question.

An answer.
--\x20
B
"""
ISSUES = [{"title": "Crash", "body": "It **fails**\n```\ntrace\n```"}, {"title": "Empty", "body": None}]
FROM_LINE = b"From a@example.org Fri Mar  1 02:05:55 2019\n"
PULL_REQUEST = {
    "title": "T",
    "milestone": {"title": "No record"},
    "comments": {"nodes": [{"bodyText": "a *b*"}, None]},
    "reviews": {"edges": [{"node": {"body": "*c*", "comments": {"nodes": [{"bodyHTML": "<p>d</p>"}]}}}]},
}
GRAPHQL = {"data": {"repository": {"pullRequests": {"nodes": [PULL_REQUEST], "pageInfo": {}}}}}
FORMATS = {
    "slurp.json": (json.dumps([ISSUES[:1], ISSUES[1:], []]), ["Crash\tIt fails", "Empty"]),
    "graphql.json": (json.dumps(GRAPHQL), ["T", "a *b*", "c", "d"]),
    "graphql-slurp.json": (json.dumps([GRAPHQL] * 2), ["T", "a *b*", "c", "d"] * 2),
    "half.json": ('[{"title": "Cut\\ud83d", "body": "a *b* \\udc00"}]', ["Cut\ta b ?"]),
    "half.jsonl": ('{"body": "a *b* \\udc00"}', ["a b ?"]),
    "Posts.xml": (POSTS, ["Café & C#\tCall `Run()`.", "Second"]),
    "Comments.xml": (COMMENTS, ["See the docs on `ls`"]),
    "wiki.xml": (WIKI, ["Tea\tTea is a drink."]),
    "list.mbox": (
        MBOX,
        [
            "Café\tA naïve question.\tFrom here on, too.\tFrom the log of Fri Mar 1 10:30 it is clear.",
            "An answer.",
        ],
    ),
    "issues.json": (json.dumps(ISSUES, indent=1), ["Crash\tIt fails", "Empty"]),
    "pages.json": (json.dumps(ISSUES[:1]) + json.dumps(ISSUES[1:]), ["Crash\tIt fails", "Empty"]),
    "search.json": (json.dumps({"total_count": 2, "items": ISSUES}), ["Crash\tIt fails", "Empty"]),
    "gh.json": ('[{"title": "T", "body": "b", "comments": [{"body": "c"}]}]', ["T\tb", "c"]),
    "chat.jsonl": ('{"text": "a *b*"}\n\n{"text": "a *b*", "format": "markdown"}', ["a *b*", "a b"]),
    "notes.md": ("# Notes\n\nRun `make` now.\n\n```\ncode\n```\n", ["Notes\tRun `make` now."]),
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def texts(path):
    return [text for record in read_file(path) if isinstance(record, Record) and (text := clean(record))]


def seven_zip(path, members):
    with py7zr.SevenZipFile(path, "w", filters=[{"id": py7zr.FILTER_LZMA2, "preset": 0}]) as archive:
        for name, text in members.items():
            archive.writestr(text, name)
    return path


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("suffix", "pack"),
    [
        ("", str.encode),
        ("", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        (".gz", lambda text: gzip.compress(text.encode())),
        (".bz2", lambda text: bz2.compress(text.encode())),
        (".xz", lambda text: lzma.compress(text.encode(), preset=0)),
    ],
)
def test_each_format_is_read_however_it_was_saved(tmp_path, name, suffix, pack):
    content, expected = FORMATS[name]
    assert texts(write(tmp_path / (name + suffix), pack(content))) == expected


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "list.mbox"])
def test_utf_16(tmp_path, name):
    content, expected = FORMATS[name]
    assert texts(write(tmp_path / name, content.encode("utf-16"))) == expected


@pytest.mark.parametrize("content", ["[]\n", "[[]]", "[][]", '{"data": {"search": {"nodes": []}}}'])
def test_an_empty_export_is_no_fault(tmp_path, content):
    assert list(read_file(write(tmp_path / "issues.json", content))) == []


def test_a_graphql_error_is_reported(tmp_path):
    reply = json.dumps(GRAPHQL) + '{"data": null, "errors": [{"message": "Rate limit", "path": []}]}'
    assert list(read_file(write(tmp_path / "a.json", reply)))[-1].place == "record 2"


@pytest.mark.parametrize(
    ("charset", "codec", "text"), [("unknown-8bit", "utf-8", "café"), ("windows-874", "cp874", "ไทย")]
)
def test_a_mail_in_a_charset_that_python_does_not_name(tmp_path, charset, codec, text):
    mail = FROM_LINE + f"Content-Type: text/plain; charset={charset}\n\n{text}\n".encode(codec)
    assert texts(write(tmp_path / "a.mbox", mail)) == [text]


@pytest.mark.parametrize(
    "line",
    [
        "From 1627@xxx Fri Mar 01 02:05:55 +0000 2019",
        "From - Fri Mar 01 02:05:55 2019",
        "From MAILER-DAEMON Fri Mar  1 02:05 PST 2019",
        "From A B <a@example.org> Fri, 1 Mar 2019 02:05:55 -0800 (PST)",
    ],
)
def test_each_mail_programs_separator(tmp_path, line):
    assert texts(write(tmp_path / "mail", f"{line}\nSubject: One\n\n{line}\nSubject: Two\n")) == [
        "One",
        "Two",
    ]


def test_both_spellings_of_tags(tmp_path):
    records = read_file(write(tmp_path / "Posts.xml", POSTS))
    assert [record.tags for record in records] == [("c#", ".net"), ("c++", "node.js")]


def test_a_7z_dump_gives_its_posts_and_comments(tmp_path):
    # The rows outgrow a pipe's buffer, so looking at the head must not wait for the rest.
    posts = POSTS.replace("</posts>", '<row Body="More" />\n' * 9000 + "</posts>")
    members = {
        "Posts.xml": posts,
        "Comments.xml": COMMENTS,
        "Users.xml": '<users><row AboutMe="Me"/></users>',
    }
    found = texts(seven_zip(tmp_path / "site.7z", members))
    assert found == FORMATS["Comments.xml"][1] + FORMATS["Posts.xml"][1] + ["More"] * 9000


@pytest.mark.parametrize(
    ("name", "content", "places"),
    [
        (
            "a.jsonl",
            b'{"text": \n{"text": "ok"}\n[1]\n{"text": 5}\n{"id": 1}\n{"text": "\xff"}',
            [1, 3, 4, 5, 6],
        ),
        (
            "a.xml",
            b'<posts>\n<row Body="&#x1;"/>\n<row Body="ok"/>\n<row/>\n<row Body="\xff"/></posts>',
            [2, 4, 5],
        ),
        ("a.mbox", b"%sContent-Type: image/png\n\nx\n%s\nok\n" % (FROM_LINE, FROM_LINE), [1]),
        pytest.param("a.jsonl", b"[" * 100_000 + b'\n{"text": "ok"}', [1], id="deep"),
    ],
)
def test_a_bad_record_has_a_place_and_the_rest_is_read(tmp_path, name, content, places):
    path = write(tmp_path / name, content)
    assert [r.place for r in read_file(path) if isinstance(r, BadRecord)] == [f"line {n}" for n in places]
    assert texts(path) == ["ok"]


ENTITIES = '<?xml version="1.0"?><!DOCTYPE x [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml.gz", gzip.compress(POSTS.encode())[:-20], "cut short"),
        ("a.xml.bz2", bz2.compress(POSTS.encode())[:-20], "cut short"),
        ("a.xml.xz", lzma.compress(POSTS.encode(), preset=0)[:-20], "cut short"),
        ("a.xml.xz", POSTS, "damaged"),
        ("a.xml.zst", POSTS, "damaged"),
        ("a.xml", POSTS[:-30], "cut short"),
        ("a.json", json.dumps(ISSUES)[:-9], "cut short or malformed after record 1"),
        ("a.xml", ENTITIES + '<posts><row Body="&b;"/></posts>', "entities"),
        ("a.xml", ENTITIES + "<x>&b;</x>", "entities"),
        ("a.xml", "<users><row/></users>", "unknown format"),
        ("a.mbox", MBOX.encode("utf-16"), "UTF-16"),
        ("a.bin", bytes(range(256)), "unknown format"),
        ("a.csv", "a,b\n1,2\n", "unknown format"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_source_that_cannot_be_read_stops_with_its_name(tmp_path, name, content, message):
    with pytest.raises(SeLintError, match=f"{name}: .*{message}"):
        texts(write(tmp_path / name, content))


@pytest.mark.parametrize("spoil", [lambda data: data[:-40], lambda data: data[:60] + bytes(20) + data[80:]])
def test_a_damaged_7z_archive_stops(tmp_path, spoil):
    path = seven_zip(tmp_path / "site.7z", {"Posts.xml": POSTS})
    with pytest.raises(SeLintError, match=r"site\.7z: the archive is cut short or damaged"):
        texts(write(path, spoil(path.read_bytes())))


def test_a_folder_gives_its_dumps_docs_and_comments(tmp_path):
    write(tmp_path / "export/chat.jsonl", '{"text": "From chat"}')
    write(tmp_path / "lib/a.py", '# A wrapped\n# comment.\nname = "a string"\n')
    write(tmp_path / "lib/package.json", '{"title": "No dump"}')
    write(tmp_path / "logo.png", b"\x89PNG\0\0")
    write(tmp_path / ".private.md", "Hidden")
    write(tmp_path / ".gitignore", "ignored.md")
    write(tmp_path / "ignored.md", "Ignored")
    assert texts(tmp_path) == ["From chat", "A wrapped comment."]
    assert [record.package for record in read_file(tmp_path) if "wrapped" in record.text] == ["lib"]


def test_a_folder_of_wikipedias_numbered_parts(tmp_path):
    write(tmp_path / "enwiki-latest-pages-articles1.xml-p1p41242.bz2", bz2.compress(WIKI.encode()))
    assert texts(tmp_path) == FORMATS["wiki.xml"][1]


def test_a_licence_header_counts_once(tmp_path):
    header = "# " + "Permission is granted to anyone. " * 5 + "\n\n"
    for name in "ab":
        write(tmp_path / f"{name}.py", f"{header}x = 1  # About {name}\n")
    first, second = texts(tmp_path)
    assert "Permission" in first
    assert second == "About b"


def test_a_git_history(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        subprocess.run(["git", *identity, *arguments], cwd=tmp_path, check=True, env=environment)

    git("init", "-q")
    assert texts(tmp_path) == []
    git("commit", "-q", "--allow-empty", "-m", "Add café\n\nIt is\nwrapped.\n\nSigned-off-by: Test Person")
    git("commit", "-q", "--allow-empty", "-m", "Fix it")
    write(tmp_path / "README.md", "Read me")
    history = ["Add café\tIt is wrapped.", "Fix it"]
    assert texts(tmp_path / ".git") == history
    assert texts(tmp_path) == [*history, "Read me"]
