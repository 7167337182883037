"""Hover, completion and look-up."""

import pytest

from lsp.editor import Editor
from se_lint.thesaurus.concept import Concept, Form, FormKind, concept_sections
from se_lint.thesaurus.file import write_container
from team_thesaurus import CONCEPTS


def concept(term, abbreviation, uses, cue):
    forms = (Form(term, FormKind.TERM, uses), Form(abbreviation, FormKind.ABBREVIATION, uses))
    return Concept(term, forms, cues=(cue,))


@pytest.fixture
def team(project):
    """A project whose own thesaurus lies over the default one."""
    concepts = [
        *CONCEPTS,
        concept("Quiet Zone Planner", "qzp", 20, "schedule"),
        concept("Quartz Zoom Panel", "qzp", 10, "widget"),
        Concept("qzp board", (Form("qzp board", FormKind.TERM, 5),)),
        concept("Quick Zip Queue", "QZQ", 2, "queue"),
        Concept("QZQ", (Form("QZQ", FormKind.TERM, 500), Form("QZQs", FormKind.INFLECTION, 50))),
        concept("![Quux](http://127.0.0.1/a.png) <b>", "qxx", 10, "image"),
    ]
    with (project / "team.thesaurus").open("wb") as file:
        write_container(file, {}, concept_sections(concepts))
    (project / "se-lint.toml").write_text('thesauri = ["team.thesaurus"]\n')
    return project


@pytest.mark.parametrize(
    ("written", "hover"),
    [
        ("zhb", "zhb: **ZorbHub**"),
        ("andriod", "andriod: a misspelling of **Android**"),
        ("zorb hub", "zorb hub: usually written **ZorbHub**"),
        ("the zorb", "the zorb: another name for **ZorbHub**"),
        ("ZorbHub", None),
        ("flumboxes", None),
        ("it", None),
        ("`zhb`", None),
        ("getUsrCfg", None),
    ],
)
def test_hover_explains_only_abbreviations_and_unusual_forms(editor, team, written, hover):
    assert editor.hover(editor.open(team / "a.md", f"We ran {written} today.\n"), written) == hover


def test_hover_leaves_code_to_the_languages_own_server(editor, team):
    uri = editor.open(team / "a.py", 'zhb = getUsrCfg(len(str("run qwq now")))  # ask the qzp\n')
    assert [word for word in ("zhb", "getUsrCfg", "len", "str", "qwq", "qzp") if editor.hover(uri, word)] == [
        "qzp"
    ]


def test_hover_chooses_the_sense_by_context_and_lists_the_others(editor, team):
    for text, meant, other in [
        ("The qzp makes the schedule.", "Quiet Zone Planner", "Quartz Zoom Panel"),
        ("The qzp is a widget.", "Quartz Zoom Panel", "Quiet Zone Planner"),
    ]:
        hover = editor.hover(editor.open(team / "a.md", text), "qzp")
        assert hover.startswith(f"qzp: **{meant}**\n\nOther senses: {other}")


def test_a_phrase_does_not_hide_its_abbreviation(editor, team):
    uri = editor.open(team / "a.md", "The qzp board makes the schedule.")
    assert editor.hover(uri, "qzp").startswith("qzp: **Quiet Zone Planner**")
    assert 'Expand to "Quiet Zone Planner"' in editor.actions(uri, "qzp")


def test_an_acronym_that_is_a_term_of_its_own_means_its_full_name(editor, team):
    hover = editor.hover(editor.open(team / "a.md", "Send it by QZQ."), "QZQ")
    assert hover == "QZQ: **Quick Zip Queue**"


def test_a_thesaurus_cannot_put_markup_into_a_hover(editor, team):
    hover = editor.hover(editor.open(team / "a.md", "See the qxx here."), "qxx")
    assert r"!\[Quux\](http\://127.0.0.1/a.png) \<b\>" in hover


def test_a_name_is_read_by_a_command_and_on_request_by_hover(editor, project):
    text = "function getUsrCfg() {}  // it is read\n"
    uri = editor.open(project / "a.js", text)
    assert "get user configuration" in editor.execute(
        "se-lint.describeName", uri, {"line": 0, "character": 12}
    )
    with Editor(hoverNames=True) as reader:
        reader.open(uri, text)
        assert "get user configuration" in reader.hover(uri, "getUsrCfg")
        assert reader.hover(uri, "it") is None


@pytest.mark.parametrize(
    ("typed", "term"), [("postgr", "PostgreSQL"), ("javas", "JavaScript"), ("pyth", "Python")]
)
def test_completion_gives_the_right_case(editor, project, typed, term):
    uri = editor.open(project / "a.py", f"# 🎉 We do it in {typed}\n")
    items = {item.label: item.text_edit for item in editor.completions(uri, typed)}
    assert editor.text_in(uri, items[term].range) == typed


@pytest.mark.parametrize(
    ("name", "text", "typed"),
    [
        ("a.py", "x = postgr\n", "postgr"),
        ("a.py", 'x = "we use postgr"\n', "postgr"),
        ("a.md", "We use `postgr`\n", "postgr"),
        ("a.md", "See /var/lib/postgr\n", "postgr"),
        ("a.md", "We use postgres\n", "postgr"),
        ("a.md", "We use po\n", "po"),
        ("a.md", "We walk and\n", "and"),
        ("a.md", "Thi\n", "Thi"),
        ("a.md", "We conf\n", "conf"),
        ("a.md", "We use python\n", "python"),
    ],
)
def test_completion_stays_out_of_the_way(editor, project, name, text, typed):
    assert not editor.completions(editor.open(project / name, text), typed)


def test_a_term_is_looked_up_in_the_files_thesaurus(editor, team):
    entries = editor.execute("se-lint.findTerm", "QZP", (team / "a.md").as_uri())
    assert [entry["term"] for entry in entries] == ["Quiet Zone Planner", "Quartz Zoom Panel"]
    assert entries[0]["forms"] == {"Abbreviations": ["qzp"]}
    assert editor.execute("se-lint.findTerm", "qzp", "") == []
