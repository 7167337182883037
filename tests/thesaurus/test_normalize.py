import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.normalization import Normalizer
from team_thesaurus import CONCEPTS


@pytest.mark.parametrize(
    ("text", "prose", "folded"),
    [
        ("Try zrobhub.", "Try ZorbHub.", "Try ZorbHub."),
        ("with quib js and quibjs", "with Quib.js and Quib.js", "with Quib.js and Quib.js"),
        ("Flmubox is slow", "Flumbox is slow", "flumbox is slow"),
        ("two flmuboxes", "two flumboxes", "two flumbox"),
        ("on zhb", "on zhb", "on ZorbHub"),
        ("in zrobhub studio", "in ZorbHub Studio", "in ZorbHub Studio"),
        ("it is zrobhub's", "it is ZorbHub's", "it is ZorbHub's"),
        ("on Zorbhub", "on ZorbHub", "on ZorbHub"),
        ("then zorbhub sync", "then zorbhub sync", "then ZorbHub sync"),
        ("in VRML9", "in VRML9", "in VRML9"),
    ],
)
def test_prose_stays_prose_unless_folded(team, text, prose, folded):
    assert se_lint.normalize(text, thesaurus=team) == prose
    assert se_lint.normalize(text, fold=True, words=["sync", "try"], thesaurus=team) == folded


@pytest.mark.parametrize("fold", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "`zrobhub`",
        "```\nzrobhub\n```\n",
        "https://example.com/zrobhub?q=quibjs",
        "[x](zrobhub)",
        "~/zrobhub/quibjs",
        "zrobhub.txt",
        "--zrobhub",
        "zrobhub@example.com",
        "$zrobhub",
    ],
)
def test_code_and_urls_are_left_alone(team, text, fold):
    assert se_lint.normalize(text, fold=fold, thesaurus=team) == text


def test_in_source_code_only_comments_change(team):
    code = 'zrobhub = "on zrobhub"  # on {}\r\n'
    assert se_lint.normalize(code.format("zrobhub"), "python", thesaurus=team) == code.format("ZorbHub")


def test_a_projects_own_terms_win(team):
    options = {
        "preferred": {"flumbox": "flum-box", "wibble": "Quib JS"},
        "words": ["zrobhub"],
        "thesaurus": team,
    }
    assert se_lint.normalize("flmubox, wibble, zrobhub", **options) == "flum-box, Quib JS, zrobhub"


def test_preferences_that_go_in_a_circle_change_nothing(team):
    preferred = {"wibble": "wobble", "wobble": "wibble"}
    assert se_lint.normalize("wibble zrobhub", preferred=preferred, thesaurus=team) == "wibble ZorbHub"


pieces = [form.text for each in CONCEPTS for form in each.forms]
pieces += ["andriod", "studio", "js", "node", "Github", "json", "visual", "c++", "sql", "servers", "the", "é"]
gaps = st.sampled_from([" ", " ", " ", "-", "\n", "\r\n", ". ", "`", "/", "# "])
texts = st.lists(st.tuples(st.sampled_from(pieces), gaps).map("".join), max_size=12).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts, st.booleans(), st.sampled_from(["markdown", "text", "python"]))
def test_a_second_pass_changes_nothing(team, text, fold, file_type):
    normalizer = Normalizer(team, fold)
    once = normalizer.normalize(text, file_type)
    assert normalizer.normalize(once, file_type) == once


def test_each_edit_covers_one_whole_term_of_the_original(team):
    text = "quibjs, zrobhub studio, flmubox"
    edits = [(text[start:end], new) for start, end, new in Normalizer(team).edits(text)]
    assert edits == [("quibjs", "Quib.js"), ("zrobhub studio", "ZorbHub Studio"), ("flmubox", "flumbox")]
