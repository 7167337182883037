"""Each mining rule, through a whole build: a pair that it must link, and one that it must keep apart.

In the made-up corpus, forms that mean one thing share a topic, and each topic has its own context words.
"""

import random

import pytest

from se_builder.cli import main
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import write_json_lines

# One topic a row: each form, and the documents that use it.
TOPICS = [
    {"Zorbhub": 200, "Zorb hub": 40},
    {"Quibnet": 200},
    {"Quib net": 40},
    {"color buffer": 200, "colour buffer": 60},
    {"tor relay": 200, "tour relay": 60},
    {"flumbox": 200, "flumboxes": 60},
    {"grimble": 200},
    {"grimbles": 60},
    {"Kubernetes": 900, "Kuberentes": 5},
    {"Snarfle": 900},
    {"Snarfli": 90},
    {"Wozzle": 200, "Wozzle.js": 60},
    {"Blivet": 200},
    {"Blivet.js": 60},
    {"Tamborix": 150, "Acmetron Tamborix": 100},
    {"Plinko": 150, "Acmetron Plinko": 100},
    {"Drubble": 150, "Acmetron Drubble": 100},
    {"Yarrowby": 150},
    {"Acmetron Yarrowby": 100},
    {"Acmetron": 100},
    {"vortal kernel queue": 150, "VKQ": 150},
    {"yonder juncture wedge": 150},
    {"YJW": 150},
    {"Nimbic Query Zone": 150, "NQZ": 150, "Nimbic Query Zone (NQZ)": 10},
    {"NQZ hoppers": 60, "Nimbic Query Zone hoppers": 80},
    {"NQZ gaskets": 60},
    {"Nimbic Query Zone gaskets": 80},
    {"HOXV": 40, "Hollow Xenon Valve (HOXV)": 2},
    {"JZP": 40, "Hollow Xenon Valve (JZP)": 2},
    {"encode": 200, "decode": 200},
]
SHAPES = ["We {} the {} with the {term} for a {}.", "They {} a {} in the {term}, and the {}."]


def software_text(choose):
    def word():
        return "".join(choose("bdfgklmnprst") + choose("aeiou") for _ in range(4))

    for topic in TOPICS:
        context = [word() for _ in range(6)]
        for term, documents in topic.items():
            for _ in range(documents):
                yield choose(SHAPES).format(*(choose(context) for _ in range(3)), term=term)


@pytest.fixture(scope="module")
def kind_of_link(tmp_path_factory):
    """How the thesaurus has a form beside another, or None."""
    folder = tmp_path_factory.mktemp("rules")
    software = write_json_lines(folder / "software.jsonl", software_text(random.Random(0).choice))
    general = write_json_lines(
        folder / "general.jsonl", ["We walk in the park, and they sit with a dog."] * 50
    )
    paths = ["--software", software, "--general", general, "--work", folder / "work", "--out", folder / "out"]
    options = "--public --quiet --jobs 1 --threads 1 --dimensions 48 --epochs 5"
    assert main([*map(str, paths), *options.split()]) == 0
    groups = [
        {form.text.lower(): form.kind.value for form in concept.forms}
        for concept in Concepts.of_files([Container(folder / "out")])
    ]

    def kind(form, other):
        assert any(other in group for group in groups)
        kinds = [{group[form], group[other]} - {"term"} for group in groups if {form, other} <= group.keys()]
        return min(kinds[0]) if kinds else None

    return kind


RULES = {
    "spacing": ("variant", ("zorb hub", "zorbhub"), ("quib net", "quibnet")),
    "locale": ("variant", ("colour buffer", "color buffer"), ("tour relay", "tor relay")),
    "inflection": ("inflection", ("flumboxes", "flumbox"), ("grimbles", "grimble")),
    "typo": ("misspelling", ("kuberentes", "kubernetes"), ("snarfli", "snarfle")),
    "idle ending": ("alias", ("wozzle.js", "wozzle"), ("blivet.js", "blivet")),
    "maker": ("alias", ("acmetron tamborix", "tamborix"), ("acmetron yarrowby", "yarrowby")),
    "initials": ("abbreviation", ("vkq", "vortal kernel queue"), ("yjw", "yonder juncture wedge")),
    "definition": ("abbreviation", ("hoxv", "hollow xenon valve"), ("jzp", "hollow xenon valve")),
    "paraphrase": (
        "abbreviation",
        ("nqz hoppers", "nimbic query zone hoppers"),
        ("nqz gaskets", "nimbic query zone gaskets"),
    ),
}


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_links_forms_of_one_thing_and_no_others(kind_of_link, rule):
    kind, linked, apart = RULES[rule]
    assert (kind_of_link(*linked), kind_of_link(*apart)) == (kind, None)


def test_close_spelling_and_meaning_are_not_enough(kind_of_link):
    assert kind_of_link("encode", "decode") is None
