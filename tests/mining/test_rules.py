"""Each mining rule, through a whole build: a pair that it must link, and one that it must keep apart.

In the made-up corpus, forms that mean one thing share a topic, and each topic has its own context words.
"""

import json
import random

import pytest

from se_builder.cli import main
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import write_json_lines

pytest.importorskip("gensim")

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
    {"wibblejs": 300, "Wibble.js": 20},
    {"Brindle CSS": 60, "Brindle": 200, "Brindle bot": 60},
    {"Frobnic Mesh": 100, "frobm": 100},
    {"frobme": 100},
    {"Q#": 100, "qsharp": 50},
    {"garden": 200},
]
NAMES = [
    {"name": "Wibble.js"},
    {"name": "Brindle CSS", "aliases": ["brindle", "brindle-bot"], "weight": 4},
    {"name": "Frobnic Mesh", "aliases": ["frobm", "frobme"]},
    {"name": "Q#", "weight": 4},
    {"name": "Garden"},
    {"name": "ZynQL"},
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
def concepts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    software = write_json_lines(folder / "software.jsonl", software_text(random.Random(0).choice))
    general = write_json_lines(
        folder / "general.jsonl", ["We walk in the park, and they sit with a dog."] * 50
    )
    paths = ["--software", software, "--general", general, "--work", folder / "work", "--out", folder / "out"]
    (folder / "names.jsonl").write_text("".join(json.dumps(row) + "\n" for row in NAMES))
    paths += ["--names", folder / "names.jsonl"]
    options = "--public --quiet --jobs 1 --threads 1 --dimensions 48 --epochs 5"
    assert main([*map(str, paths), *options.split()]) == 0
    return Concepts.of_files([Container(folder / "out")])


@pytest.fixture(scope="module")
def kind_of_link(concepts):
    """How the thesaurus has a form beside another, or None."""
    groups = [{form.text.lower(): form.kind.value for form in concept.forms} for concept in concepts]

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
    "listed alias": ("alias", ("brindle", "brindle css"), ("brindle bot", "brindle css")),
    "listed abbreviation": ("abbreviation", ("frobm", "frobnic mesh"), ("frobme", "frobnic mesh")),
    "spoken sign": ("alias", ("qsharp", "q#"), ("qsharp", "wibble.js")),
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


@pytest.mark.parametrize(
    ("form", "term"),
    [("wibblejs", "Wibble.js"), ("brindle", "Brindle CSS"), ("zynql", "ZynQL"), ("garden", "garden")],
)
def test_tables_decide_the_written_form_and_the_corpus_what_is_ordinary(concepts, form, term):
    assert concepts.lookup(form).term == term


def test_close_spelling_and_meaning_are_not_enough(kind_of_link):
    assert kind_of_link("encode", "decode") is None
