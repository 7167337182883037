"""The examples are the paper's own, from sections III-F and III-G."""

import pytest

from se_builder.concepts.paper import are_synonyms, is_abbreviation, paper_concepts
from se_builder.settings import MiningSettings
from se_lint.thesaurus.concept import FormKind

PAPER = MiningSettings(method="paper")


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("subdomain", "sub-domains", True),
        ("false", "flase", True),
        ("minsdkversion", "maxsdkversion", True),
        ("jar", "jsp", False),
        ("dispatcher.begininvoke", "dispatcher.invoke", False),
    ],
)
def test_synonym_rule(one, other, expected):
    assert are_synonyms(one, other, PAPER) is expected


def test_the_constants_are_settings():
    assert are_synonyms("jar", "jsp", MiningSettings(paper_min_similarity=0.3))
    assert not are_synonyms("subdomain", "sub-domains", MiningSettings(paper_max_distance=1))


@pytest.mark.parametrize(
    ("short", "term", "expected"),
    [
        ("pypi", "python package index", True),
        ("amq", "activemq", True),
        ("vs2010", "visual studio 2010", True),
        ("cmd", "command", True),
        ("vs", "visual studio 2010", False),
        ("cmd", "command line", False),
        ("i18n", "internationalization", False),
        ("xss", "cross-site scripting", False),
    ],
)
def test_abbreviation_rule(short, term, expected):
    assert is_abbreviation(short, term) is expected


def test_overlapping_synonyms_form_one_group_under_the_commonest():
    uses = {"timeout": 90, "timed out": 40, "timedout": 9, "tmt": 3, "socket": 70}
    related = {"timeout": ["timed out", "socket"], "timedout": ["timed out", "tmt"], "socket": []}
    _, group = paper_concepts(uses, related, PAPER)
    assert group.term == "timeout"
    assert group.texts(FormKind.VARIANT) == ["timed out", "timedout"]
    assert group.texts(FormKind.ABBREVIATION) == ["tmt"]
    assert group.related == ("socket",)
