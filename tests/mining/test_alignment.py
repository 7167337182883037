import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_builder.concepts.alignment import alignment_cost

words = st.text("abcdefghijklmnopqrstuvw", min_size=4, max_size=9)


@pytest.mark.parametrize(
    ("short", "name"),
    [
        ("i18n", "internationalization"),
        ("k8s", "kubernetes"),
        ("xss", "cross-site scripting"),
        ("w3c", "world wide web consortium"),
        ("xml", "extensible markup language"),
        ("p2p", "peer to peer"),
        ("2fa", "two factor authentication"),
    ],
)
def test_reads_the_abbreviations_that_the_papers_rules_miss(short, name):
    assert alignment_cost(short, name) == 0


@pytest.mark.parametrize(
    ("short", "name"),
    [("cmd", "command line"), ("vs", "visual studio 2010"), ("k9s", "kubernetes"), ("ie", "view"), ("", "x")],
)
def test_refuses_letters_that_do_not_cover_the_name(short, name):
    assert math.isinf(alignment_cost(short, name))


def test_the_parts_of_a_compound_count_as_words():
    assert alignment_cost("js", "javascript", {"java", "script"}) < alignment_cost("js", "javascript")


@settings(derandomize=True, max_examples=50)
@given(st.lists(words, min_size=2, max_size=6))
def test_initials_cost_nothing_and_a_foreign_letter_is_refused(name):
    initials = "".join(word[0] for word in name)
    assert alignment_cost(initials, " ".join(name)) == 0
    assert math.isinf(alignment_cost(initials + "z", " ".join(name)))
