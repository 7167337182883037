"""A build from one repository's files, with the default settings."""

import pytest

import se_lint
from se_builder.cli import main
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container

pytest.importorskip("gensim")

USES = ["We train {} on small data.", "Then {} writes its report.", "It is easy to run {} again."]
GUIDE = """# Guide

We merge with Sparse Gradient Folding (SGF), and then SGF is undone.
The RWQ (rotated weight quantization) pass comes last.
Thanks to Johann Wexbury Kaltenbrunner (JWK) for it. Pick a fast route (FR) here.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    (docs := folder / "repo").mkdir()
    (docs / "guide.md").write_text(GUIDE)
    for number in range(6):
        sentences = [USES[number % 3].format(name) for name in ("Zorblaxai", "flumbox")]
        (docs / f"page{number}.md").write_text(" ".join(sentences) + "\n")
        code = 'MODELS = ["ZorblaxAI/small", "ZorblaxAI/large", "ZorblaxAI/new", "HiddenCustomer/x"]\n'
        (docs / f"models{number}.py").write_text(code)
    (chat := folder / "chat.jsonl").write_text(
        '{"text": "The Covert Merger Plan (CMP) is on. CMP is late."}\n'
    )
    paths = ["--software", docs, chat, "--work", folder / "work", "--out", folder / "out"]
    assert main([*map(str, paths), "--quiet", "--jobs", "1", "--threads", "1"]) == 0
    return folder / "out"


@pytest.mark.parametrize(
    ("short", "names"),
    [
        ("SGF", ["sparse gradient folding"]),
        ("RWQ", ["rotated weight quantization"]),
        pytest.param("JWK", [], id="a person's initials"),
        pytest.param("FR", [], id="two letters that are never used"),
        pytest.param("CMP", [], id="one chat message"),
    ],
)
def test_what_the_docs_define_once(built, short, names):
    assert [it.term.lower() for it in Concepts.of_files([Container(built)]).expansions(short)] == names


def test_a_name_is_written_as_the_project_writes_it_in_code_too(built):
    thesaurus = se_lint.Thesaurus([built])
    terms = [se_lint.lookup(word, thesaurus=thesaurus).term for word in ("zorblaxai", "flumbox")]
    assert terms == ["ZorblaxAI", "flumbox"]


def test_a_name_that_only_code_holds_stays_out(built):
    assert not any("hidden" in key for key in Container(built).trie("written.forms"))
