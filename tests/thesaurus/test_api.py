import subprocess
import sys

import pytest

import se_lint


def test_every_exported_name_exists():
    assert all(getattr(se_lint, name) for name in se_lint.__all__)
    assert not hasattr(se_lint, "Lexicon")


def test_importing_loads_nothing_and_a_look_up_does_not_load_the_checker():
    script = """import sys, se_lint
assert [name for name in sys.modules if name.startswith("se_lint")] == ["se_lint"]
se_lint.lookup("js")
assert "se_lint.rules" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("written", "context", "term"),
    [
        ("qwq", "", "queue wait quota"),
        ("qwq", "The router drops the packet.", "quiet wire query"),
        ("QWQ", "A quiet wire query is sent for all jobs.", "quiet wire query"),
        ("post", "I read your blog yesterday.", None),
        ("post", "The shard is full.", None),
        ("post", "The parallel order sync table, or", "parallel order sync table"),
        ("POST", "Each shard has a replica.", "parallel order sync table"),
        ("vrml9", "", "very rich model language"),
        ("zorbhub", "", None),
    ],
)
def test_the_context_chooses_an_abbreviations_sense(team, written, context, term):
    concept = se_lint.expand(written, context, thesaurus=team)
    assert (concept and concept.term) == term


def test_related_terms_are_concepts(team):
    assert [c.term for c in se_lint.related("zrobhub", thesaurus=team)] == ["Quib.js", "flumbox"]
    assert se_lint.related("qqqzzz", thesaurus=team) == []


def test_terms_are_found_outside_code(team):
    found = se_lint.find_terms("zhb, `quibjs`, quibjs", thesaurus=team)
    assert [(start, end, sense.concept.term) for start, end, sense in found] == [
        (0, 3, "ZorbHub"),
        (15, 21, "Quib.js"),
    ]


def test_check_and_fix():
    text = "We recieve data.\n"
    findings = se_lint.check(text)
    assert [(f.start, f.text, f.rule) for f in findings] == [(3, "recieve", "misspelling")]
    assert se_lint.fix(text, findings) == "We receive data.\n"
    assert se_lint.check(text, words=["Recieve"]) == se_lint.check(text, select="term-case") == []


def test_check_paths_follows_the_projects_config(tmp_path):
    (tmp_path / "se-lint.toml").write_text('words = ["recieve"]\n')
    (tmp_path / "a.md").write_text("We recieve data.\n\nIt is seperate.\n")
    [result] = se_lint.check_paths(tmp_path)
    assert [(located.line, located.finding.text) for located in result.findings] == [(3, "seperate")]


@pytest.mark.parametrize("options", [{"file_type": "klingon"}, {"select": ["nope"]}, {"locale": "fr"}])
def test_a_bad_argument_is_named(options):
    with pytest.raises(se_lint.SeLintError, match=r"unknown (file type|rule|locale) '"):
        se_lint.check("text", **options)


def test_a_lone_path_is_one_thesaurus(team_file):
    assert se_lint.lookup("zrobhub", thesaurus=se_lint.Thesaurus(str(team_file))).term == "ZorbHub"
