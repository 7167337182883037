import random
import struct
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.errors import SeLintError
from se_lint.thesaurus.concept import Concept, Form, FormKind, concept_sections, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from se_lint.thesaurus.senses import find_mentions, mention_at
from team_thesaurus import CONCEPTS, concept, write_thesaurus

texts = st.text("abAB -.#é", min_size=1, max_size=6).filter(fold)
forms = st.builds(Form, texts, st.sampled_from(list(FormKind)[1:]), st.integers(0, 10**9))


@st.composite
def concepts(draw):
    term = draw(texts)
    every = (Form(term, FormKind.TERM, draw(st.integers(0, 999))), *draw(st.lists(forms, max_size=4)))
    position = st.integers(0, len(every) - 1)
    lists = (st.lists(each, max_size=3) for each in (texts, texts, st.tuples(position, position)))
    return Concept(term, every, *(tuple(draw(each)) for each in lists))


def reader(*paths):
    return Concepts.of_files(map(Container, paths))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(concepts(), max_size=30))
def test_concepts_come_back_as_they_were_stored(tmp_path_factory, stored):
    found = reader(write_thesaurus(tmp_path_factory.mktemp("trip") / "t", stored))
    assert sorted(found) == sorted(stored)
    for each in stored:
        for form in each.forms:
            assert each in [sense.concept for sense in found.senses(form.text.upper())]
            assert form.kind in found.kinds(form.text)


def test_the_order_of_concepts_does_not_change_the_file():
    assert concept_sections(CONCEPTS) == concept_sections(reversed(CONCEPTS))


@pytest.mark.parametrize("query", ["ZORBHUB", "Zorb-Hub", " zorb   hub ", "zrobhub", "zhb"])
def test_look_up_ignores_case_and_takes_a_hyphen_for_a_space(team_file, query):
    assert reader(team_file).lookup(query).term == "ZorbHub"


@pytest.mark.parametrize("query", ["", "-", "zorb", "zorbhub\udcff", "a\0b"])
def test_anything_else_is_unknown(team_file, query):
    assert reader(team_file).lookup(query) is None


def test_an_abbreviation_with_its_own_concept_is_its_own_term(team_file):
    found = reader(team_file)
    assert found.lookup("vrml9").term == "VRML9"
    assert [c.term for c in found.expansions("vrml9")] == ["very rich model language"]
    assert [c.term for c in found.expansions("qwq")] == ["queue wait quota", "quiet wire query"]


def test_completion_gives_terms_most_used_first(team_file):
    found = reader(team_file)
    assert found.complete("QU") == ["Quib.js", "queue wait quota", "quiet wire query"]
    assert found.complete("qu", 1) == ["Quib.js"]
    assert found.complete("zorbhub ") == ["ZorbHub Studio"]


def test_layers_are_merged_and_the_upper_one_wins(tmp_path, team_file):
    ours = [
        concept("zorbhub", 5, abbreviation={"zz": 2}),
        concept("quick win quest", 3, abbreviation={"qwq": 1}),
    ]
    found = reader(write_thesaurus(tmp_path / "ours", ours), team_file)
    merged = found.lookup("zrobhub")
    assert merged == found.lookup("zz")
    assert (merged.term, merged.texts(FormKind.ABBREVIATION)) == ("ZorbHub", ["zhb", "zz"])
    assert merged.source_of(merged.forms[3]) == merged.forms[0]
    assert [c.term for c in found.expansions("qwq")][:2] == ["quick win quest", "queue wait quota"]
    assert len(list(found)) == len(CONCEPTS) + 1


def test_mentions_are_the_longest_forms_within_a_line(team):
    text = "ZorbHub studio, zorb\nhub; quib js's zrobhub's"
    found = [text[m.start : m.end] for m in find_mentions(team, text)]
    assert [form for form in found if form != "hub"] == ["ZorbHub studio", "quib js", "zrobhub"]
    assert mention_at(team, text, 10).key == "zorbhub studio"
    assert mention_at(team, text, 15) is None


def one_block(text):
    block = zlib.compress(text.encode(), wbits=-15)
    return {"concepts.entries": block, "concepts.offsets": struct.pack("<II", 0, len(block))}


@pytest.mark.parametrize(
    "sections",
    [
        {"concepts.keys": b"not a trie" * 9},
        {"concepts.kinds": b""},
        {"concepts.offsets": b"\0"},
        {"concepts.entries": b"\xff" * 99},
        *map(
            one_block, ["{", "7", "null", "[]", "[[]]", "[[0,0]]", "[[0,99,1]]", "[[400,0,1]]", "[[-9,0,1]]"]
        ),
        *map(one_block, ["[[0,0,1e999]]", "[[0,0,1],[],[0,5]]", "[[0,0,1],[[]]]", "[[0.5,0,1]]", "[" * 9999]),
    ],
)
def test_a_malformed_section_gives_a_clear_error(tmp_path, sections):
    path = write_thesaurus(tmp_path / "bad", [concept("zorb")], sections)
    with pytest.raises(SeLintError, match="bad: the thesaurus is damaged"):
        reader(path).lookup("zorb")


def test_a_term_cannot_carry_line_breaks_or_escapes(tmp_path):
    path = write_thesaurus(tmp_path / "t", [concept("zorb")], one_block('[["Zo\\nrb\\u001b",0,1]]'))
    assert reader(path).lookup("zorb").term == "Zorb"


@pytest.mark.parametrize("seed", range(8))
def test_a_corrupt_trie_under_a_right_checksum_gives_a_clear_error(tmp_path, seed):
    concepts = [concept(f"zorb {number} quib{number % 7}") for number in range(300)]
    keys = bytearray(Container(write_thesaurus(tmp_path / "good", concepts)).section("concepts.keys"))
    # Past the magic and a length lie the bits that give the tree its shape.
    keys[24:88] = random.Random(seed).randbytes(64)
    path = write_thesaurus(tmp_path / "bad", concepts, {"concepts.keys": bytes(keys)})
    with pytest.raises(SeLintError, match="bad: the thesaurus is damaged"):
        se_lint.Thesaurus(path)


def test_the_rebuilt_tries_are_cached_and_a_damaged_cache_does_no_harm(tmp_path, monkeypatch):
    monkeypatch.setenv("SE_LINT_CACHE_DIR", str(tmp_path / "cache"))
    path = write_thesaurus(tmp_path / "t", [concept("Zorb")])
    se_lint.Thesaurus(path)
    (cached,) = (tmp_path / "cache").iterdir()
    cached.write_bytes(cached.read_bytes()[:-9] + b"x" * 9)
    se_lint.Thesaurus(path)
    monkeypatch.setattr("sys.executable", str(tmp_path / "no python"))
    assert se_lint.lookup("zorb", thesaurus=se_lint.Thesaurus(path)).term == "Zorb"
