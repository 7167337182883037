import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.rules import term_case
from se_lint.rules.table import Context, Settings
from se_lint.spelling.index import ProjectEvidence, ProjectIndex
from se_lint.text.document import Document, skim_together
from team_thesaurus import CONCEPTS, concept, write_thesaurus


@pytest.fixture
def found(team):
    def found(rule, text, file_type="markdown", **options):
        findings = se_lint.check(text, file_type, select=rule and [rule], thesaurus=team, **options)
        return [(text[f.start : f.end], f.suggestions[0]) for f in findings]

    return found


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("It is on Github now.", "Github", "GitHub"),
        ("Github has it.", "Github", "GitHub"),
        ("A Github-hosted runner.", "Github", "GitHub"),
        ("The reply is in json, as before.", "json", "JSON"),
        ("Install the MYSQL driver.", "MYSQL", "MySQL"),
        ("It runs on MacOS too.", "MacOS", "macOS"),
        ("This is linux-specific.", "linux", "Linux"),
        ("We keep it on zorbhub now.", "zorbhub", "ZorbHub"),
        ("Use the mysql adapter.", "mysql", "MySQL"),
        ("It runs on Fedora 22, centos 7 and others.", "centos", "CentOS"),
        ("We deploy it on Jboss.", "Jboss", "JBoss"),
        ("It returns a DateTIme.", "DateTIme", "DateTime"),
    ],
)
def test_term_case(found, text, wrong, right):
    assert found("term-case", text) == [(wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "Let it go, as rust is swift.",
        "Put build.yaml in the .github folder, next to package.json.",
        "See github.com/a/b, `json` and --json.",
        "Run mysql -u root, or php index.php.",
        "Then zorbhub sync does it.",
        "The json module and the mysql command.",
        "Use pip install postgresql first.",
        "Add python-json-logger and json-server.",
        'The value "json" is the default.',
        "- json: the format\n",
        "| json | the format |\n",
        "ALL RIGHTS OF GITHUB ARE RESERVED",
        "Add a todo to the list.",
        "Call toCString or getXAxis.",
        "Make a tmpDir with httpGet, and pass the viewModel to the HttpClient.",
        "We met in San Francisco to draw a Catmull-Rom spline.",
        "Write a Todo app, and read the Readme.",
        "Open the devtools of the webview.",
        "See select(String css) in the makefile, or one of [host, url, port].",
        "Thanks to Xiao Gui for the Chatbot.",
        "Keep running cmake until it works.",
        "New syntaxes: haskell haxe html idris ini isocpp kotlin.",
        "Read them as json, csv, parquet, txt or others.",
        "Update url to 2.1, and drop the mysql dependency.",
        "It has the Json type now.",
        "Read the MIB table first.",
        "Add better bigint support.",
        "Switch to user mysql first.",
    ],
)
def test_term_case_is_silent_on_commands_names_and_ordinary_words(found, text):
    assert found("term-case", text) == []


def test_term_case_is_silent_on_the_projects_own_names(found):
    comment = "# Turns the url into a Json for Github.\n"
    assert [word for word, _ in found("term-case", comment, "python")] == ["url", "Json", "Github"]
    assert found("term-case", comment + "Json(url)\n", "python") == [("Github", "GitHub")]
    assert found("term-case", 'kind = "send json now"\n', "python") == []
    assert found("term-case", "On Github.", preferred={"GitHub": "Github"}) == []


def test_documentation_speaks_of_a_url_whatever_the_code_calls_it(tmp_path):
    (tmp_path / "a.py").write_text(
        'def load(url, html):\n    """Fetch the url path. If url is empty, do nothing."""\n'
        "    url = kubernetes(url.strip(), html[0])  # skip the url here\n"
    )
    (tmp_path / "a.md").write_text("Open the url to see an html page that runs on kubernetes.\n")
    results = se_lint.check_paths(tmp_path, select=["term-case"], cache=False)
    assert {it.path[-2:]: [each.finding.suggestions[0] for each in it.findings] for it in results} == {
        "md": ["URL", "HTML", "Kubernetes"],
        "py": ["URL"],
    }


def test_term_case_is_fixed_only_when_it_is_asked_for():
    text = "The project is on Github for now, with scripts in Powershell."
    assert se_lint.fix(text, se_lint.check(text)) == text
    assert se_lint.fix(text, se_lint.check(text, select=["term-case"])) == text.replace("hub", "Hub").replace(
        "shell", "Shell"
    )


pieces = st.sampled_from(
    ["Github", "json", "url", "the", "is in", "MYSQL", "DateTIme", "linux", "x", "# ", "é"]
)
gaps = st.sampled_from(
    [" ", " ", " ", "-", "\n", ". ", "`", "/", "_", "(", "'s ", "*", "—", "中", "é", "'", "</b>"]
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(pieces, gaps).map("".join), max_size=10).map("".join))
def test_the_raw_first_step_loses_no_finding(team, text):
    context = Context(Settings(), team, ProjectEvidence(ProjectIndex()))
    document, cases = Document(text, "markdown"), team.view(term_case.WrongCases)
    found = list(term_case.check(document, context))
    with pytest.MonkeyPatch.context() as patch:
        wrong = document.occurrences(set(filter(cases.right_for, document.distinct_words)))
        places = [span[:2] for span in wrong if term_case._may_be_a_term(text, *span[:2], context)]
        patch.setattr(term_case, "_in_sentences", lambda *_: places)
        assert list(term_case.check(document, context)) == found
    skim_together([Document("Github", "text"), document])
    assert list(term_case.check(document, context)) == found


def test_a_compound_of_the_abbreviation_chooses_its_sense(tmp_path):
    concepts = [*CONCEPTS, concept("qwqfile", related=["quiet wire query"])]
    team = se_lint.Thesaurus(write_thesaurus(tmp_path / "team", concepts))
    assert se_lint.expand("qwq", "Run it again.", thesaurus=team).term == "queue wait quota"
    assert se_lint.expand("qwq", "Run it with prod.qwqfile.", thesaurus=team).term == "quiet wire query"


def test_a_names_variant_is_always_reported(found):
    assert found("variant", "Use quib js, not `quibjs` or Quib.js.") == [("quib js", "Quib.js")]


def test_a_common_words_variant_is_reported_only_if_the_project_has_both(found):
    assert found("variant", "A flum-box.") == []
    assert found("variant", "Flum-box or flumbox.") == [("Flum-box", "Flumbox")]


def test_preferred_terms(found):
    preferred = {"flumbox": "flum-box", "white list": "allowlist"}
    text = "White-list the flumbox, the flum-box and quib js."
    expected = [("White-list", "Allowlist"), ("flumbox", "flum-box")]
    assert found(None, text, preferred=preferred, words=["quib", "flum"]) == expected
    assert found("variant", text, preferred=preferred) == [*expected, ("quib js", "Quib.js")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The QWQ is full. Raise the QWQ.", [("QWQ", "queue wait quota")]),
        ("The router sends a QWQ packet.", [("QWQ", "quiet wire query")]),
        ("The QWQ is full.\n\nRaise the queue wait quota.", []),
        ("A Quite Wide Quilt (QWQ) is warm. Buy a QWQ.", []),
        ("Read the post on `qwq`.", []),
        ("Save it as VRML9.", []),
        ("Two VRML9s and two IPs are enough.", []),
        ("Put the config and the docs of the app in the repo, with the env vars.", []),
    ],
)
def test_abbreviation(found, text, expected):
    assert found("abbreviation", text) == expected
