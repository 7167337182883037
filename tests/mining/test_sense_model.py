"""Labelled pairs teach a build which proposals are senses, through a whole build on made-up text."""

import random
from itertools import product

import pytest

from se_builder.cli import main
from se_builder.concepts import sense_model
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container
from team_corpus import write_json_lines

pytest.importorskip("gensim")

STARTS = (
    ["vortal", "kernel", "quib", "nimbic", "yonder"],
    ["wedge", "hopper", "flange", "gasket"],
    ["zone", "pylon", "xenon"],
)
NAMES = {"".join(word[0] for word in words): " ".join(words) for words in product(*STARTS)}
SHORTS = sorted(NAMES)
# The rules believe every definition. The labels say that those given only twice are wrong.
RIGHT, WRONG = SHORTS[::2], SHORTS[1::2]


def texts(choose):
    for short, name in NAMES.items():
        context = ["".join(choose("bdlmrst") + choose("aeiou") for _ in range(4)) for _ in range(4)]
        defined = f"{name.title()} ({short.upper()})"
        for term in [name, short.upper()] * 15 + [defined] * (12 if short in RIGHT else 2):
            yield f"We {choose(context)} the {choose(context)} with the {term} for a {choose(context)}."


@pytest.fixture
def build(tmp_path):
    software = write_json_lines(tmp_path / "software.jsonl", texts(random.Random(0).choice))
    general = write_json_lines(tmp_path / "general.jsonl", ["We walk in the park with a dog."] * 50)

    def run(lines):
        (tmp_path / "pairs.tsv").write_text("short\tname\tlabel\n" + "".join(lines))
        paths = ["--software", software, "--general", general, "--labelled-pairs", tmp_path / "pairs.tsv"]
        paths += ["--work", tmp_path / "work", "--out", tmp_path / "out"]
        return main(
            [*map(str, paths), *["--public", "--quiet", "--jobs=1", "--threads=1", "--dimensions=32"]]
        )

    return run


def test_what_the_labels_teach_holds_for_unlabelled_pairs(build, tmp_path, monkeypatch):
    def expanded():
        concepts = Concepts.of_files([Container(tmp_path / "out")])
        return [short for short in (*RIGHT[-3:], *WRONG[-3:]) if concepts.expansions(short)]

    monkeypatch.setattr(sense_model, "LEAST_LABELLED", 50)
    lines = [f"{it}\t{NAMES[it]}\t{'usual' if it in RIGHT else 'wrong'}\n" for it in SHORTS[:-6]]
    assert build(lines[:10]) == 0
    assert expanded() == [*RIGHT[-3:], *WRONG[-3:]]
    assert build(lines) == 0
    assert expanded() == RIGHT[-3:]


def test_a_bad_label_is_reported_with_its_line(build, capsys):
    assert build(["vwz\tvortal wedge zone\tmaybe\n"]) == 2
    assert "pairs.tsv:2: expected" in capsys.readouterr().err
