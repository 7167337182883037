import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.english import plurals, singulars


@pytest.mark.parametrize(
    ("form", "term", "kind"),
    [
        ("zorbhubstudio", "ZorbHub Studio", "variant"),
        ("Zorb.Hub", "ZorbHub", "variant"),
        ("queue wait quotas", "queue wait quota", "inflection"),
        ("zhb studio", "ZorbHub Studio", "alias"),
        ("vrml-9.0", "VRML9", "alias"),
        ("zorbhub.js", "ZorbHub", "alias"),
    ],
)
def test_a_regular_form_is_traced_to_a_listed_one(team, form, term, kind):
    (sense,) = se_lint.senses(form, thesaurus=team)
    assert (sense.concept.term, sense.form.kind, sense.form.uses) == (term, kind, 0)


@pytest.mark.parametrize(
    "form", ["zorbhub 8", "flumbox 2", "vrml 123", "zorbhub garage", "zrobhubs", "zorbhu", "a " * 5000]
)
def test_other_differences_make_another_term(team, form):
    assert se_lint.lookup(form, thesaurus=team) is None


@pytest.mark.parametrize(
    ("form", "term"), [("vrml8", "VRML 8"), ("vrml-v9.1", "VRML 9.1"), ("vrml 7.x", "VRML 7")]
)
def test_a_new_release_is_a_term_of_its_own(team, form, term):
    concept = se_lint.lookup(form, thesaurus=team)
    assert (concept.term, concept.related) == (term, ("VRML",))


@settings(derandomize=True, max_examples=100)
@given(st.text("acefhisxy", min_size=2, max_size=7))
def test_each_plural_leads_back(word):
    assert all(word in singulars(plural) for plural in plurals(word))
    assert word.endswith("s") or word + "s" in plurals(word)
