import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.normalization.normalizer import Normalizer
from se_lint.rules.table import Settings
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
    code = 'quibjs = "at zrobhub"  # on {}\r\n'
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
    normalizer = Normalizer(team, Settings(), fold)
    once = normalizer.normalize(text, file_type)
    assert normalizer.normalize(once, file_type) == once


def test_each_edit_covers_one_whole_term_of_the_original(team):
    text = "quibjs, zrobhub studio, flmubox"
    edits = [(text[start:end], new) for start, end, new in Normalizer(team, Settings()).edits(text)]
    assert edits == [("quibjs", "Quib.js"), ("zrobhub studio", "ZorbHub Studio"), ("flmubox", "flumbox")]


@pytest.mark.parametrize(
    ("text", "file_type"),
    [
        ("an event emitter, an XML serializer, a basic config cache and a config map", "text"),
        ("under the MIT licence, in the Rust programming language", "text"),
        ("a modular micro framework", "text"),
        ("Join our Facebook group for an animated GIF, a UI kit and a byte buffer.", "text"),
        ("It opens in VS Code.", "text"),
        ("A key board member had a short cut on his hand.", "text"),
        ("For example, an aneroid barometer uses no liquid.", "text"),
        ('We saw a python swallow it, and the word "android" is old.', "text"),
        ("We run IPsec on DreamHost, and then call GetJson.", "text"),
        ("- Derek Collison <derek@example.com>", "markdown"),
        ("Des applications en ligne de commande avec Picocli", "text"),
        ("Open the next js file, then apt install nodejs from the nodejs package.", "text"),
        ("All strins returned by this filter", "text"),
        ("Use andriod or node js. <!-- se-lint: ignore -->", "markdown"),
        ("# Using node js\n\nSee [above](#using-node-js).\n", "markdown"),
        ("nodejs\n======\n", "rst"),
        ('def run(nodejs):\n    """Starts nodejs if it is set."""\n', "python"),
    ],
)
def test_what_may_be_meant_stays(text, file_type):
    assert se_lint.normalize(text, file_type) == text


def test_a_name_cut_in_two_or_a_new_slip_in_it_is_put_right():
    text = "We use git hub, mongo db and Elasticsaerch on MacOS."
    assert se_lint.normalize(text) == "We use GitHub, MongoDB and Elasticsearch on macOS."
    assert se_lint.normalize("We left cake PHP for JQuery.") == "We left CakePHP for jQuery."


def test_folding_never_runs_words_together():
    text = "how to tell if the file is in one of the bucket, so far not found"
    assert se_lint.normalize(text, fold=True) == text


def test_folding_makes_every_correction_that_plain_normalizing_makes():
    assert se_lint.normalize("on github with Elasticsaerch", fold=True) == "on GitHub with Elasticsearch"


def test_an_english_word_is_a_name_where_it_is_used_as_one():
    assert se_lint.normalize("I wrote an android app in python.") == "I wrote an Android app in Python."


def test_folding_does_not_turn_one_name_into_another():
    assert se_lint.normalize("with a tf model", fold=True) == "with a TensorFlow model"


def test_a_folded_common_noun_gets_no_capital():
    assert se_lint.normalize("in Facebook groups", fold=True) == "in Facebook group"


def test_a_name_keeps_its_capitals_in_a_folded_phrase():
    assert se_lint.normalize("with the Docker daemons", fold=True) == "with the Docker daemon"


def test_later_passes_reach_every_paragraph_that_changed(team):
    filler = "Nothing is wrong here, `zrobhub` or not.\n\n" * 40
    text, right = (f"{filler}On {name}.\n\n" * 3 for name in ("zrobhub studio", "ZorbHub Studio"))
    assert se_lint.normalize(text, thesaurus=team) == right


def test_folding_keeps_a_possessive():
    text = "the machine's and the zorblaxer’s"
    assert se_lint.normalize(text, fold=True) == text


def test_a_sentence_keeps_its_capital():
    assert se_lint.normalize("Invalid UTF8 is refused.") == "Invalid UTF-8 is refused."


def test_a_list_of_words_is_normalized():
    text = "andriod\nubunutu\njqeury\neclispe\nboostrap\npostresql\n"
    assert se_lint.normalize(text) == "Android\nUbuntu\njQuery\nEclipse\nBootstrap\nPostgreSQL\n"


def test_other_names_are_offered_as_doubtful_changes(team):
    text = "quibjs on zhb, `zhb`, the zorb, ZorbHub (zhb), flumboxes"
    changes = Normalizer(team, Settings()).changes(text)
    assert [(text[it.start : it.end], it.replacement, it.is_sure) for it in changes] == [
        ("quibjs", "Quib.js", True),
        ("zhb", "ZorbHub", False),
        ("the zorb", "ZorbHub", False),
    ]
