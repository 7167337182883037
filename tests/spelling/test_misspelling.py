"""The misspelling rule, through the Python API."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint


def found(text, file_type="markdown", **options):
    findings = se_lint.check(text, file_type, select=["misspelling"], **options)
    return [(finding.text, finding.suggestions[0]) for finding in findings]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        ("The app runs on andriod phones.", "andriod", "Android"),
        ("Logs go to Elasticsaerch.", "Elasticsaerch", "Elasticsearch"),
        ("Recieve events from the queue.", "Recieve", "Receive"),
        ("DO NOT EDIT THIS FUNCITON BY HAND", "FUNCITON", "FUNCTION"),
        ("The limit must be grather than zero.", "grather", "greater"),
        ("It is grather than 3.", "grather", "greater"),
        ("José wrote that the enviroment is ready.", "enviroment", "environment"),
        ("José García and Zoë Müller fixed the hanlder.", "hanlder", "handler"),
        ("Ask Łukasz or Søren abuot the café résumé.", "abuot", "about"),
        ("Start the boostrap loader.", "boostrap", "bootstrap"),
        ("See hhttps://example.org for more.", "hhttps", "https"),
        ("Save the file adn restart.", "adn", "and"),
        ("Read the libary's manual.", "libary's", "library's"),
        ("It dosen’t expire.", "dosen’t", "doesn’t"),
        ("A well-documneted option.", "documneted", "documented"),
        ("Send it tothe server.", "tothe", "to the"),
        ("Clone the repositotory first.", "repositotory", "repository"),
        ("Install the dependendencies first.", "dependendencies", "dependencies"),
        ("There is more then one way.", "then", "than"),
        ("Set it to to zero.", "to to", "to"),
        ("The job trys again.", "trys", "tries"),
        ("Open the the file.", "the the", "the"),
        ("It works with out any changes.", "with out", "without"),
    ],
)
def test_a_slip_gets_its_correction_as_it_would_be_written(text, wrong, right):
    assert found(text) == [(wrong, right)]


@pytest.mark.parametrize(
    "text",
    [
        "Unparking a thread makes the value copiable.",
        "The colour and the color are both fine when deserialising customisations.",
        "See https://example.org/recieve/teh or write to recieve@example.org for more.",
        "Cet exemple montre comment installer le projet dans un environnement virtuel.",
        "Diese Funktion ist nicht mit der Konfiguration kompatibel.",
        "Die Adresse und die Funktion sind im Modul.",
        "O comando e a classe são parte do componente oficial.",
        "Tämä esimerkki näyttää, miten projekti asennetaan. Funktio palauttaa listan objekteja.",
        "Thanks to Jeroen Teh and Thier Smith.",
        "Thanks Maho. Contributed by Wido den Hollander.",
        "* Cheuk Ting Ho\n* Emiel van de Laar\n* Rowin\n* Samuel Marks\n* Srip\n",
        "Users log in in the browser, and pick the host to connect to to get the file.",
        "The manual is in DITA or DocBook.",
        "We use jython, skaffold and reqwest for this.",
        "Try parametrizing the class.",
        "It is await'd under the MIT licence.",
        "Fixed in 7caf41e, deadbeaf and 20ba9d3.",
        "She had had enough, and said that that was all.",
    ],
)
def test_what_is_no_slip_passes(text):
    assert found(text) == []


def test_a_name_is_reported_where_it_is_defined_and_not_where_it_is_called():
    source = "def countRecieved():\n    return mailbox.countRecieved()\n"
    assert found(source, "python") == [("Recieved", "Received")]


def test_a_slip_in_the_projects_own_name_is_caught_and_the_name_passes():
    source = (
        "class Zorblax:\n    def zorblax_size(self): ...\n\n# The zorblax is full, so the zorlbax waits.\n"
    )
    assert found(source, "python") == [("zorlbax", "zorblax")]


def test_slips_side_by_side_are_not_taken_for_another_language():
    slips = "andriod ubunutu jqeury eclispe boostrap postresql"
    assert [wrong for wrong, _ in found(slips)] == slips.split()


def test_a_repeated_typo_is_still_a_typo():
    assert len(found("We use a seperate folder.\n\n" * 5)) == 5
    assert len(found("We recieve it.\n\nThey recieve one.\n\nTo recieve more, wait.\n")) == 3


@pytest.mark.parametrize(
    ("locale", "expected"), [("en-US", ("colour", "color")), ("en-GB", ("center", "centre"))]
)
def test_a_locale_picks_one_spelling(locale, expected):
    assert found("The colour of the center.", locale=locale) == [expected]


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en-CA", [("color", "colour"), ("organise", "organize"), ("canceled", "cancelled")]),
        ("en-AU", [("color", "colour"), ("optimize", "optimise"), ("canceled", "cancelled")]),
    ],
)
def test_canada_and_australia_have_their_own_mix(locale, expected):
    text = "Pick a color, organise the centre, and optimize the canceled program."
    assert found(text, locale=locale) == expected


@pytest.mark.parametrize(
    ("wrong", "right"), [("seperate", "separate"), ("occured", "occurred"), ("accross", "across")]
)
def test_a_notorious_slip_is_fixed_without_help_from_its_neighbours(wrong, right):
    text = f"Note: {wrong}, as below."
    assert se_lint.fix(text, se_lint.check(text)) == f"Note: {right}, as below."


def test_a_short_notorious_slip_is_found_without_help_from_its_neighbours():
    assert found("Note: teh, as below.") == [("teh", "the")]


def test_a_slip_is_fixed_in_a_heading_and_in_however_many_phrases():
    verbs = ["use", "make", "keep", "find", "need", "add", "open", "pick", "take", "want", "build", "run"]
    text = "# Instalation\n\n" + "".join(f"We {verb} seperate files.\n" for verb in verbs)
    right = text.replace("Instalation", "Installation").replace("seperate", "separate")
    assert se_lint.fix(text, se_lint.check(text)) == right


def test_a_wrong_ending_is_not_fixed_to_another_word():
    text = "Last runned plugin."
    assert se_lint.fix(text, se_lint.check(text)) == text


def test_naming_conventions_are_no_slips():
    assert found("def isIncreasingf(subklass): ...", "python") == []
    assert found("def check(klass):\n    assert.Truef(klass)\n    assert.Truef(not klass)\n", "python") == []


def test_only_a_clear_winner_is_fixed():
    text = "A seperate list has more then one entry."
    assert se_lint.fix(text, se_lint.check(text)) == "A separate list has more then one entry."


def test_unknown_word_reports_what_misspelling_lets_pass():
    text = "Feed the quorzle daily."
    assert found(text) == []
    assert [finding.text for finding in se_lint.check(text, select=["unknown-word"])] == ["quorzle"]


WORDS = st.sampled_from(["the", "the", "teh", "more", "then", "Recieve", "it’s", "café", "getLenght", "x1"])
GAPS = st.sampled_from([" ", " ", ", ", ".\n\n", "\r\n", "-", "/", " `", "' ", " 🚀 "])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(WORDS, GAPS), max_size=12))
def test_findings_point_at_their_text_in_order_and_suggest_something_else(pieces):
    text = "".join(word + gap for word, gap in pieces)
    end = 0
    for finding in se_lint.check(text, "text"):
        assert end <= finding.start < finding.end
        assert text[finding.start : finding.end] == finding.text
        assert finding.text not in finding.suggestions
        assert 0 < finding.confidence <= 1
        end = finding.end


def test_a_distant_correction_that_changes_the_ending_is_left_to_a_person():
    text = "Added a public initializator that creates the address from a target.\n"
    [finding] = se_lint.check(text)
    assert finding.text == "initializator" and se_lint.fix(text, [finding]) == text
