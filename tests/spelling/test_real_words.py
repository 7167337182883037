"""Wrong real words, articles and doubled words, through the Python API."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.spelling.real_words.findings import RealWordChecker, find_real_word_errors
from se_lint.spelling.real_words.judge import FEATURES
from se_lint.spelling.real_words.model import MODEL_PATH, UsageModel
from se_lint.spelling.real_words.scan import PairScan
from se_lint.text.document import Document, skim_together
from se_lint.thesaurus.file import Container

THESAURUS = se_lint.Thesaurus()
MODEL = UsageModel(Container(MODEL_PATH))

ERRORS = [
    ("It waits for more then one reply.", "then", "than"),
    ("The values are copied form the parent.", "form", "from"),
    ("Each worker has it's own queue.", "it's", "its"),
    ("Each worker has it’s own queue.", "it’s", "its"),
    ("It fails, but its not an error.", "its", "it's"),
    ("This let's you skip the check.", "let's", "lets"),
    ("We cant open the file twice.", "cant", "can't"),
    ("The server wont start without it.", "wont", "won't"),
    ("See the example bellow.", "bellow", "below"),
    ("It runs everytime the page loads.", "everytime", "every time"),
    ("The caller could of been stopped by then.", "of", "have"),
    ("The path is splitted at each slash.", "splitted", "split"),
    ("The method can returns a list.", "returns", "return"),
    ("This flag is use to enable logging.", "use", "used"),
    ("The call failed to created the socket.", "created", "create"),
    ("It raises a error on failure.", "a", "an"),
    ("An unique key is needed.", "An", "A"),
    ("Wait for a hour.", "a", "an"),
    ("Pass an URL to the client.", "an", "a"),
    ("It returns a `Iterator` over the rows.", "a", "an"),
    ("It builds an zorblax for you.", "an", "a"),
    ("Open the the file.", "the the", "the"),
    ("Then the default value value is used.", "value value", "value"),
    ("Note that that the file is closed.", "that that", "that"),
    ("Write a function that that returns a list.", "that that", "that"),
    ("The client client sends a request.", "client client", "client"),
    ("Press the key, and thats it.", "thats", "that's"),
    ("It works with out any changes.", "with out", "without"),
]
RIGHT = [
    "You can pin a version in the config.",
    "Or bake it into the image.",
    "It needs no set-up.",
    "A smaller share of the uses is not shown.",
    "Run a SQL query, or an SQL script.",
    "Give it a URL, an hour, a one-off job, an 8-bit value and an `mpsc` channel.",
    "If a is null, swap a and b.",
    "Plan A uses option A instead.",
    "It's time to check its size, and then the rest.",
    "It returns the entry at index index.",
    "Users log in in the browser.",
    "Call `more then one` or `a error` as you like.",
    "El usuario va a editar el archivo con la herramienta para una prueba.",
]


def found(text, file_type="markdown"):
    findings = se_lint.check(text, file_type, select=["misspelling"])
    return [(finding.text, finding.suggestions[0]) for finding in findings]


@pytest.mark.parametrize(("text", "wrong", "right"), ERRORS)
def test_an_error_gets_its_correction(text, wrong, right):
    assert found(text) == [(wrong, right)]


@pytest.mark.parametrize("text", RIGHT)
def test_right_text_passes(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("file_type", "text"),
    [
        ("python", "# It waits for more\n# then one reply.\n"),
        ("rust", "    /// It waits for more\r\n    /// then one reply.\r\nfn f() {}"),
        ("java", "/**\n * It waits for more then\n * one reply.\n */\n"),
        ("python", 'print("It waits for more then one reply.")\n'),
    ],
)
def test_a_sentence_is_read_across_comment_leaders(file_type, text):
    assert found(text, file_type) == [("then", "than")]


def test_code_is_not_prose():
    assert found("if it waits for more then echo a error; fi\n", "shell") == []


def test_only_a_word_that_grammar_never_doubles_is_fixed_unasked():
    text = "Open the the file. It raises a error if there is more then one. The use of of instead."
    assert se_lint.fix(text, se_lint.check(text)) == text.replace("the the", "the")


def test_a_file_without_a_doubt_is_not_parsed():
    document = Document("# Returns the size of an item.\ndef size(a): ...\n", "python")
    assert not [*find_real_word_errors(document, THESAURUS)]
    assert "spans" not in vars(document)


def test_the_shipped_model_was_trained_on_the_features_that_the_checker_computes():
    assert tuple(MODEL.file.metadata["features"]) == FEATURES


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([text for text, *_ in ERRORS] + RIGHT) | st.text("an é’.`(\t\x85😀"), max_size=8
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_paragraphs_are_judged_alone_whatever_ends_their_lines(paragraphs, line_end):
    def doubted(text):
        doubts = THESAURUS.view(RealWordChecker).doubts(text, 0, len(text))
        return [(text[it.start : it.end], it.suggestions, it.confidence) for it in doubts]

    assert doubted((2 * line_end).join(paragraphs)) == [it for text in paragraphs for it in doubted(text)]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([text for text, *_ in ERRORS] + RIGHT) | st.text("an é«’'.`(\n\0中"), max_size=8)
)
def test_a_sieve_loses_no_pair(parts):
    documents = [Document(joint.join(parts), "text") for joint in (" ", "")]
    skim_together(documents)
    for document in documents:
        starts = [start for start, _ in document.skimmed.words(THESAURUS.view(RealWordChecker).sieve)]
        assert [*PairScan(MODEL).pairs(document.text, starts)] == [*PairScan(MODEL).pairs(document.text)]
