"""A long text is checked piece by piece, which must not show in its findings."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.engine import check as engine
from se_lint.text import document
from se_lint.text.document import Document
from se_lint.text.filetypes import is_generated

seeded = settings(derandomize=True, max_examples=50, deadline=None, database=None)
PARAGRAPHS = [
    "We recieve the the data\nfrom Github.\n\n",
    "# It is more then enough\n\n",
    "def count_recieved(zorblax): pass\n\n",
    "```\nseperate\n```\n\n",
    "Le fichier est dans une autre addresse pour vous.\n\n",
]


@seeded
@given(st.sampled_from(["text", "markdown", "python"]), st.lists(st.sampled_from(PARAGRAPHS), max_size=12))
def test_pieces_give_the_findings_of_the_whole(file_type, paragraphs):
    text = "".join(paragraphs)
    expected = se_lint.check(text, file_type, select=["misspelling", "term-case", "abbreviation"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "PIECE_CHARACTERS", 60)
        assert se_lint.check(text, file_type, select=["misspelling", "term-case", "abbreviation"]) == expected


@seeded
@given(st.sampled_from(["text", "python"]), st.text("ab. #=\n", max_size=80))
def test_pieces_keep_every_word_whole(file_type, text):
    whole = Document(text, file_type)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "PIECE_CHARACTERS", 5)
        pieces = list(whole.pieces())
    assert [word for piece in pieces for word in piece.words] == whole.words
    assert [span for piece in pieces for span in piece.name_spans] == whole.name_spans


def test_a_file_s_findings_end_at_a_stated_limit(monkeypatch):
    monkeypatch.setattr(document, "PIECE_CHARACTERS", 60)
    monkeypatch.setattr(engine, "MOST_FINDINGS", 5)
    text = "We recieve the data.\n\n" * 20 + "Use a seperate folder.\n"
    findings = se_lint.check(text)
    assert len(findings) == 5
    assert findings[-1].describe().endswith("stopped here, at the limit of 5 findings")
    assert [finding.text for finding in se_lint.check(text, words=["recieve"])] == ["seperate"]


def test_a_list_of_different_words_is_skipped_and_as_long_a_text_is_not():
    words = map("".join, itertools.product("abcdefg", repeat=6))
    assert is_generated("a.txt", " some ".join(words)) == "more than 100,000 different words"
    assert is_generated("a.txt", "Some plain words. " * 100_000) is None
