"""Checking a document block by block gives what checking it whole does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from se_lint.engine import incremental
from se_lint.engine.check import run_rules
from se_lint.engine.incremental import LARGE_CHARACTERS, Incremental
from se_lint.findings import Severity
from se_lint.rules.table import RULES, Context, Settings
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words, merge_words
from se_lint.text.document import Document
from se_lint.text.extract import extract
from se_lint.thesaurus.file import Thesaurus

THESAURUS = Thesaurus()
EVERY_RULE = Settings(rules=dict.fromkeys(RULES, Severity.ERROR))
PIECES = [
    "We recieve the the data from Github, and it is more then we need.\n",
    "It runs on node js and on andriod, where the front-end frobnicates\n",
    "frobnicates the frontend, as msvc does with all of the other files.\n",
    "Le fichier est dans une liste avec les autres, pour vous et nous qui sont sur cette page.\n",
    "def frobnicate_recieved(adress, frobnicator):\n    return adress\n",
    "    def user_name(self):\n        print(frobnicater)\n",
    "# the frobnicater is seperate.\n",
    *("\n", "\r\n", "\n\n", '"""', "```\n", "`", "# ", "teh ", "🎉"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["markdown", "python", "text"]),
    st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 80), texts), min_size=2, max_size=5),
)
def test_blocks_give_the_findings_and_words_of_the_whole(file_type, edits):
    analysis, text = Incremental(), "".join(PIECES[:3] * 4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(incremental, "BLOCK_CHARACTERS", 40)
        for at, length, new in edits:
            at %= len(text) + 1
            text = text[:at] + new + text[at + length :]
            whole = Document(text, file_type)
            analysis.read(text, file_type, confirm=False)
            words = analysis.words(THESAURUS, "src/frobnicator.py")
            assert merge_words([words]) == merge_words(
                [collect_words(whole, THESAURUS, "src/frobnicator.py")]
            )
            context = Context(EVERY_RULE, THESAURUS, ProjectEvidence(ProjectIndex([words])))
            assert sorted(run_rules(whole, context, analysis.parts)) == sorted(run_rules(whole, context))


UNITS = {
    "python": 'def part_{0}(size):\n    """Says {0}.\n\n    And more.\n    """\n    pass  # as it is\n\n',
    "markdown": "## Part {0}\n\nSome *words* and `code`,\nin two lines.\n\n```sh\nrun {0}\n\nstop\n```\n\n",
    "text": "Line {0} of one long paragraph, which has no end.\n",
}


def large(file_type):
    unit = UNITS[file_type]
    return "".join(map(unit.format, range(LARGE_CHARACTERS // len(unit) + 100)))


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(sorted(UNITS)),
    st.integers(0, LARGE_CHARACTERS),
    st.integers(0, 5),
    st.sampled_from(["word", " ", "\n", "\n\n", "# ", "`", '"', '"""', "\n```\n", "<!--"]),
)
def test_a_window_gives_the_spans_of_the_whole(file_type, at, length, new):
    analysis, text = Incremental(), large(file_type)
    analysis.read(text, file_type, confirm=False)
    text = text[:at] + new + text[at + length :]
    assert analysis.read(text, file_type, confirm=False).spans == extract(text, file_type)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(sorted(UNITS)),
    st.lists(
        st.tuples(st.integers(0, 40), st.integers(0, 30), st.sampled_from(PIECES[4:]), st.booleans()),
        min_size=3,
        max_size=6,
    ),
)
def test_blocks_that_stay_in_place_give_the_findings_of_the_whole(file_type, edits):
    analysis, text = Incremental(), large(file_type).replace("00", "00 we recieve")
    analysis.read(text, file_type, confirm=False)
    analysis.words(THESAURUS, "")
    for thousands, length, new, is_checked in edits:
        text = text[: thousands * 1000] + new + text[thousands * 1000 + length :]
        document = analysis.read(text, file_type, confirm=False)
        if is_checked:
            analysis.words(THESAURUS, "")
    context = Context(Settings(), THESAURUS, ProjectEvidence(ProjectIndex([analysis.words(THESAURUS, "")])))
    assert sorted(run_rules(document, context, analysis.parts)) == sorted(run_rules(document, context)) != []


@pytest.mark.parametrize("file_type", UNITS)
def test_typing_needs_only_a_window(file_type):
    analysis, text = Incremental(), large(file_type)
    analysis.read(text, file_type, confirm=False)
    analysis.read(text.replace("200", "200 or so", 1), file_type, confirm=False)
    assert not analysis.is_confirmed


@pytest.mark.parametrize("new", ["and more", "", "a"])
def test_typing_deep_in_a_long_comment_needs_no_full_parse(new):
    analysis, text = Incremental(), f"/* {large('text')} */\nint size; // The end\n"
    analysis.read(text, "c", confirm=False)
    text = text.replace("500 of one", f"500 of {new}", 1)
    assert analysis.read(text, "c", confirm=False).spans == extract(text, "c")
    assert not analysis.is_confirmed


def test_a_finding_of_the_whole_file_moves_with_an_edit_and_a_new_one_follows(editor, project):
    (project / "se-lint.toml").write_text('[forbidden]\nwhitelist = "allowlist"\n')
    uri = editor.open(project / "a.md", large("markdown") + "See the whitelist.\n")
    assert editor.underlined(uri) == ["whitelist"]
    editor.replace(uri, "Part 200", "Part 200 and more")
    assert editor.underlined(uri) == ["whitelist"]
    editor.replace(uri, "and more", "and a whitelist")
    editor.wait_for_underlined(uri, ["whitelist", "whitelist"])


def test_fixes_heed_an_edits_distant_effect(editor, project):
    uri = editor.open(project / "a.md", "See [we recieve it].\n\n" + large("markdown") + "[we recieve it]\n")
    assert editor.underlined(uri) == ["recieve", "recieve"]
    editor.replace(uri, "it]\n", "it]: #top\n")
    # The word is now in a link's label, which a fix would break.
    assert editor.actions(uri, "recieve", only=["source.fixAll"]) == {}
    editor.replace(uri, "]: #top", "]")
    assert editor.actions(uri, "recieve", only=["source.fixAll"])


def test_a_move_of_the_cursor_gets_the_same_actions_as_a_request(editor, project):
    uri = editor.open(project / "a.md", large("markdown") + "We get it.\n")
    assert editor.underlined(uri) == []
    editor.replace(uri, "We get it", "We recieve it")
    unbidden = editor.actions(uri, "recieve", trigger=types.CodeActionTriggerKind.Automatic)
    assert 'Change to "receive"' in unbidden
    assert unbidden == editor.actions(uri, "recieve", trigger=types.CodeActionTriggerKind.Invoked)
