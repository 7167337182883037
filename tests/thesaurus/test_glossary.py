"""A glossary, through the commands and the API."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint

GLOSSARY = """\
# Our words
Quorbix: quorbex, quor bix   # the product
Quorbix Data Mesh
Pipeline
wuzzle
Postgres: PostgreSQL
allowlist: whitelist, white list
SLO = shipping lane order
C#
std::flumvec
"""


@pytest.fixture(scope="module")
def team():
    return se_lint.Thesaurus([se_lint.glossary(GLOSSARY)])


@pytest.fixture
def run(tmp_path):
    (tmp_path / "se-lint.toml").write_text('glossary-files = ["terms.txt"]\n')
    (tmp_path / "terms.txt").write_text(GLOSSARY)

    def run(command, *arguments, stdin=""):
        program = Path(sys.executable).with_name(command)
        done = subprocess.run(
            [program, *arguments], cwd=tmp_path, input=stdin, capture_output=True, text=True
        )
        return done.stdout + done.stderr

    return run


def found(text, thesaurus, **options):
    return [(it.text, it.suggestions[0]) for it in se_lint.check(text, thesaurus=thesaurus, **options)]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("quorbix", "Quorbix"),
        ("Qourbix", "Quorbix"),
        ("quorbex", "Quorbix"),
        ("quor bix", "Quorbix"),
        ("Quorbix data mesh", "Quorbix Data Mesh"),
        ("WUZZLE", "wuzzle"),
        ("wuzzel", "wuzzle"),
        ("PostgreSQL", "Postgres"),
        ("postresql", "Postgres"),
        ("whitelist", "allowlist"),
    ],
)
def test_every_part_gives_the_glossarys_answer(team, wrong, right):
    sentence = "We have been using {} for a year."
    assert found(sentence.format(wrong), team) == [(wrong, right)]
    assert se_lint.normalize(sentence.format(wrong), thesaurus=team) == sentence.format(right)
    assert se_lint.lookup(wrong, thesaurus=team).term == right
    assert found(sentence.format(right), team, select=["misspelling", "term-case", "variant"]) == []


def test_an_ordinary_word_keeps_its_case_unless_the_glossary_replaces_it(team):
    text = "It goes into the pipeline as before."
    assert found(text, team) == []
    assert found(text, se_lint.Thesaurus(se_lint.glossary("Pipeline: pipeline"))) == [
        ("pipeline", "Pipeline")
    ]


def test_its_abbreviation_wins(team):
    assert (
        se_lint.expand("SLO", "The uptime SLO of the service", thesaurus=team).term == "shipping lane order"
    )
    assert found("Open an SLO.", team, select=["abbreviation"]) == [("SLO", "shipping lane order")]


def test_marks_inside_a_term_belong_to_it(team):
    assert [se_lint.lookup(it, thesaurus=team).term for it in ["c#", "STD::FLUMVEC"]] == [
        "C#",
        "std::flumvec",
    ]


def test_the_cache_follows_the_glossary(run, tmp_path):
    (tmp_path / "a.md").write_text("We have been using quorbix and a whitelist for a year.\n")

    def suggestions():
        return [
            json.loads(row)["suggestions"][0] for row in run("se-lint", "--format=json", "-q").splitlines()
        ]

    assert suggestions() == ["Quorbix", "allowlist"]
    (tmp_path / "terms.txt").write_bytes("QuorBix\r\n".encode("utf-16"))
    assert suggestions() == ["QuorBix"]


def test_fix_replaces_the_listed_spellings(run, tmp_path):
    (tmp_path / "a.md").write_text("Whitelist is what we call it, so add it to the white list now.\n")
    run("se-lint", "--fix")
    assert (
        tmp_path / "a.md"
    ).read_text() == "Allowlist is what we call it, so add it to the allowlist now.\n"


def test_the_thesaurus_command_and_the_site(run, tmp_path):
    assert run("se-thesaurus", "lookup", "slo").startswith("slo: abbreviation of shipping lane order\n")
    assert run("se-thesaurus", "normalize", stdin="on quor bix\n") == "on Quorbix\n"
    assert "Wrote 9 terms" in run("se-thesaurus", "site", "--no-default", "site")


def test_a_nearer_configs_glossary_wins(run, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/se-lint.toml").write_text('glossary = ["QuorBix"]\n')
    (tmp_path / "docs/a.md").write_text("on Quorbix with a whitelist\n")
    assert run("se-thesaurus", "normalize", "docs/a.md") == "on QuorBix with a allowlist\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Zorb:", "expected a spelling"),
        ("Zorb: a,, b", "expected a spelling"),
        ("= zone", "expected a term"),
        ("ZB =", "expected a full name"),
        ("ZB = zone: zones", "only one `:` or `=`"),
        ("Zorb, Quib", "starts with one term"),
        ("- Zorb", "starts with one term"),
        ("quorbix", "`quorbix` is written `Quorbix` at terms.txt:1"),
        ("Quorbex", "`Quorbex` is replaced by `Quorbix` at terms.txt:1"),
        ("Zorb: quorbex", "`quorbex` is replaced by `Quorbix` at terms.txt:1"),
        ("Zorb: quorbix", "`quorbix` is a term of its own at terms.txt:1"),
        ("Zorb: Zorb", "cannot replace itself"),
        ("Zorb: " + "long " * 30, "up to 100 characters"),
        ("Zo\x1brb", "cannot be shown"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(se_lint.SeLintError, match=f"^terms.txt:3: .*{message}"):
        se_lint.glossary(f"Quorbix: quorbex\r\n\r\n{line}\r\n", "terms.txt")


@pytest.mark.parametrize(
    "config",
    [
        '# Zorb: x\nglossary = [\n  "Zorb: x",  # first\n  "Zorb:",\n]\n',
        'glossary = ["""\nZorb\nQuib\nFlum =\n"""]\n',
    ],
)
def test_a_bad_entry_in_the_config_is_named(run, tmp_path, config):
    (tmp_path / "se-lint.toml").write_text(config)
    assert "se-lint.toml:4: expected " in run("se-lint")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*"ab AB-é:=,#.\n\n", "Go", "js", "node js", "İ"]), max_size=14).map("".join))
def test_any_text_is_a_glossary_or_a_clear_error(text):
    try:
        team = se_lint.Thesaurus(se_lint.glossary(text))
    except se_lint.SeLintError as error:
        assert str(error).startswith("glossary:")
        return
    once = se_lint.normalize(text, thesaurus=team)
    assert se_lint.normalize(once, thesaurus=team) == once
    for word in text.split():
        right = se_lint.written_form(word, thesaurus=team)
        assert se_lint.written_form(right, thesaurus=team) == right
