from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from se_lint import Thesaurus
from se_lint.spelling.candidates import CandidateSearch, neighbour_tries
from se_lint.spelling.error_model import only_edit
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words
from se_lint.spelling.speller import Speller
from se_lint.text.document import Document
from se_lint.text.tokens import blank_between_words, word_starts
from se_lint.thesaurus.lexicon import OFFENSIVE, Lexicon

seeded = settings(derandomize=True, max_examples=200, deadline=None)
WORDS = st.text("abc", min_size=3, max_size=8)


@seeded
@given(WORDS, WORDS)
def test_one_slip_is_one_edit(meant, typed):
    assert (only_edit(meant, typed) is not None) == (OSA.distance(meant, typed) == 1)


@seeded
@given(st.sets(WORDS, max_size=200), WORDS)
def test_the_search_finds_every_word_one_slip_away(words, typed):
    near = CandidateSearch([neighbour_tries(words)]).near(typed, 1)
    assert set(near) == {word for word in words if OSA.distance(word, typed) == 1}


@seeded
@given(st.text("ab '’é🚀_\n.-"))
def test_words_keep_their_offsets(text):
    blanked = blank_between_words(text)
    assert len(blanked) == len(text)
    for start, word in zip(word_starts(blanked), blanked.split(), strict=True):
        assert text[start : start + len(word)].replace("’", "'") == word


def test_no_offensive_word_is_suggested():
    thesaurus = Thesaurus()
    offensive = {word for word, entry in thesaurus.view(Lexicon) if entry.flags & OFFENSIVE}
    assert len(offensive) > 50
    judge = thesaurus.view(Speller).judge
    for word in offensive:
        assert offensive.isdisjoint(judge(word[:2] + word[1:]).suggestions)


def test_words_judged_together_get_the_same_verdicts_and_keep_their_own_answers():
    thesaurus, words = Thesaurus(), ["recieve", "frobnicate", "qzxv", "seperator", "unparking"]
    file = collect_words(Document(" ".join([*words, "receive"]), "markdown"), thesaurus)
    speller, together, singly = thesaurus.view(Speller), ProjectIndex([file]), ProjectIndex([file])
    doubted = speller.in_doubt(words, ProjectEvidence(together))
    assert "recieve" in doubted and "qzxv" not in doubted
    for word in words:
        first, second = ProjectEvidence(together), ProjectEvidence(singly)
        assert (
            speller.in_doubt([word], first) == speller.in_doubt([word], second) == [word] * (word in doubted)
        )
        assert first.answers == second.answers != {}
