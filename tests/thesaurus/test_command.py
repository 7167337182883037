import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from se_lint.cli.thesaurus import main

COMMAND = Path(sys.executable).with_name("se-thesaurus")


@pytest.fixture
def run(team_file, tmp_path, monkeypatch, capfdbinary):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([*arguments, "--thesaurus", str(team_file)])
        out, err = capfdbinary.readouterr()
        return status, out, err.decode()

    return run


def test_lookup_prints_one_object_for_each_query(run):
    status, out, _ = run("lookup", "--json", "zrobhub", "qqqzzz")
    empty = {"expansions": [], "synonyms": [], "abbreviations": [], "misspellings": []}
    forms = {
        "synonyms": ["zorb hub", "the zorb"],
        "abbreviations": ["zhb"],
        "misspellings": ["zrobhub", "zorbhbu"],
    }
    assert status == 0
    assert list(map(json.loads, out.splitlines())) == [
        {"query": "zrobhub", "term": "ZorbHub"} | empty | forms,
        {"query": "qqqzzz", "term": None} | empty,
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lookup_reads_queries_however_they_were_saved(run, encoding):
    _, out, _ = run("lookup", "--json", stdin="zhb\r\n\r\nqqzé\r\nquib js".encode(encoding))
    answers = [(row["query"], row["term"]) for row in map(json.loads, out.splitlines())]
    assert answers == [("zhb", "ZorbHub"), ("", None), ("qqzé", None), ("quib js", "Quib.js")]


def test_lookup_for_people(run):
    assert run("lookup", "flmubox")[1].decode().splitlines() == [
        "flmubox: misspelling of flumbox",
        "  variants       flum-box",
        "  inflections    flumboxes",
        "  misspellings   flmubox, flmuboxes",
    ]


def test_lookup_answers_each_line_before_the_next_arrives(team_file, tmp_path):
    (tmp_path / "se-lint.toml").write_text(f"thesauri = [{json.dumps(str(team_file))}]\n")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([COMMAND, "lookup", "--json"], cwd=tmp_path, **pipes) as process:
        process.stdin.write(b"zhb\n")
        assert json.loads(process.stdout.readline())["term"] == "ZorbHub"
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_normalize_keeps_encoding_and_line_ends(run, encoding):
    text = "Café {}\r\n\r\nend"
    Path("a.md").write_bytes(before := text.format("zrobhub").encode(encoding))
    after = text.format("ZorbHub").encode(encoding)
    assert run("normalize", stdin=before)[1] == run("normalize", "a.md")[1] == after
    assert Path("a.md").read_bytes() == before
    assert run("normalize", "--write", "a.md")[:2] == (0, b"")
    assert Path("a.md").read_bytes() == after


def test_normalize_keeps_stray_bytes(run):
    assert run("normalize", stdin=b"caf\xe9 zrobhub")[1] == b"caf\xe9 ZorbHub"


def test_normalize_follows_the_config(run):
    Path("se-lint.toml").write_text('preferred = { flumbox = "flum-box" }\n')
    assert run("normalize", stdin=b"a flumbox")[1] == b"a flum-box"
    assert run("normalize", "--isolated", stdin=b"a flumbox")[1] == b"a flumbox"


def test_normalize_changes_nothing_of_a_record_but_its_field(run):
    lines = '{"n":1.10, "a":{"text":"zhb"},"text" : "é\u2028 %s\\n", "b":"zhb"}\r\n\n{"text":null}\n{}'
    before, after = (lines % "zhb").encode(), (lines % "ZorbHub").encode()
    assert run("normalize", "--fold", "--field", "text", stdin=before) == (0, after, "")
    Path("a.jsonl").write_bytes(before)
    run("normalize", "--fold", "--field", "text", "--write", "a.jsonl")
    assert Path("a.jsonl").read_bytes() == after


def test_a_bad_record_leaves_the_file_as_it_was(run):
    Path("a.jsonl").write_bytes(data := b'{"text": "zrobhub"}\n{"text": \n')
    status, _, error = run("normalize", "--field", "text", "--write", "a.jsonl")
    assert (status, Path("a.jsonl").read_bytes()) == (2, data)
    assert "a.jsonl:2: not valid JSON" in error


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["normalize", "missing.md"], b"", "missing.md: cannot read"),
        (["normalize", "--field", "t", "missing.jsonl"], b"", "missing.jsonl: cannot read"),
        (["normalize", "--field", "t"], b"[1]", "standard input:1: not a JSON object"),
        (["normalize", "--field", "t"], b"[" * 99999, "nested too deeply"),
        (["normalize", "--field", "txet"], b'{"text": "a"}', "no object has text in 'txet'"),
        (["normalize", "--write"], b"", "--write needs files"),
        (["normalize", "--type", "klingon"], b"", "unknown file type"),
        (["normalize"], b"a\0b", "binary"),
        (["lookup", "--thesaurus", "missing", "js"], b"", "cannot open the thesaurus"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, stdin, message):
    status, _, error = run(*arguments, stdin=stdin)
    assert (status, error.count("\n")) == (2, 1)
    assert message in error


def test_site_replaces_an_earlier_site_but_no_other_files(run):
    assert run("site", "--no-default", "out")[0] == run("site", "--no-default", "out")[0] == 0
    assert "ZorbHub" in Path("out/data/index.js").read_text()
    Path("mine").mkdir()
    Path("mine/index.html").write_text("mine")
    status, _, error = run("site", "--no-default", "mine")
    assert (status, Path("mine/index.html").read_text()) == (2, "mine")
    assert "not empty" in error


def test_a_file_whose_type_is_not_known_is_not_passed_over_in_silence(run, tmp_path):
    (tmp_path / "a.xyz").write_text("Try zrobhub.")
    status, out, err = run("normalize", "a.xyz")
    assert (status, out) == (0, b"Try zrobhub.")
    assert "a.xyz: left as it is" in err
    assert run("normalize", "a.xyz", "--type", "text") == (0, b"Try ZorbHub.", "")


def test_a_query_cannot_steer_the_terminal(run):
    assert b"\x1b" not in run("lookup", "\x1b[31mred")[1]


def test_closed_standard_input_is_an_error(monkeypatch, capfd):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["lookup", "--isolated"]) == 2
    assert capfd.readouterr().err == "se-thesaurus: standard input is closed\n"


def test_any_line_end_parts_queries(run):
    out = run("lookup", "--json", stdin=b"one\rtwo\r\nthree\nfour")[1]
    assert [json.loads(line)["query"] for line in out.splitlines()] == ["one", "two", "three", "four"]
