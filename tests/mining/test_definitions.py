import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_builder.concepts.definitions import find_definitions


def pairs(text):
    return [(found.short, found.name) for found in find_definitions(text)]


@pytest.mark.parametrize(
    ("text", "short", "name"),
    [
        ("We use Contexts and Dependency Injection (CDI) here.", "cdi", "contexts and dependency injection"),
        ("It runs a POST (power-on self test) first.", "post", "power-on self test"),
        ("BCP stands for best current practice in this list.", "bcp", "best current practice"),
        ("GIMP - GNU Image Manipulation Program", "gimp", "gnu image manipulation program"),
        ("Both Content Delivery Networks (CDNs) failed.", "cdn", "content delivery network"),
        ("the new HyperText Markup Language (HTML)", "html", "hypertext markup language"),
        ("a stake pool operator (spo) signs it", "spo", "stake pool operator"),
    ],
)
def test_finds_a_definition(text, short, name):
    assert pairs(text) == [(short, name)]


@pytest.mark.parametrize(
    "text",
    [
        "It fails on my laptop (HP).",
        "call fetch data(fd) twice",
        "the JSON parser (JSON) is slow",
        "Remote Method\tInvocation (RMI)",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*"()-:,/&# \t", "AB", "Aa", "Bb", "x", " - ", "of ", "2"]), max_size=20))
def test_a_name_is_longer_than_its_short_form(pieces):
    assert all(len(short) >= 2 and len(name) > 2 for short, name in pairs("".join(pieces)))
