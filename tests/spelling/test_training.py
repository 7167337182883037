"""`se-build train-speller` and `train-real-words`, on made-up projects."""

import json

import pytest

from se_builder.cli import main
from se_lint import Thesaurus
from se_lint.spelling.real_words.findings import RealWordChecker
from se_lint.spelling.speller import FEATURES, Speller
from se_lint.spelling.trees import load_model
from se_lint.thesaurus.file import Container

SUBJECTS = ["The scheduler", "Every connection", "This function", "The compiler", "Another process"]
ACTIONS = ["validates", "receives", "transforms", "requires", "generates", "rather than stores"]
THINGS = ["the configuration", "more than one argument", "each parameter", "the response from the server"]
NAMES = ["qname", "socketp", "strlcat", "inodes", "memcpy", "kprobe", "xattr", "nbytes", "errnum", "pathlen"]
REPOS = [f"team/{number}" for number in range(8)]


@pytest.fixture
def trees(tmp_path):
    for repo in REPOS:
        (tree := tmp_path / "trees" / repo.replace("/", "+")).mkdir(parents=True)
        for number, who in enumerate(SUBJECTS):
            for does in ACTIONS:
                (tree / f"{number}-{does[:4]}.md").write_text(
                    "\n\n".join(f"{who} {does} {it}." for it in THINGS)
                )
        (tree / "a.md").write_text(
            "Use a seperate `crate_table`.\n" + "".join(f"Set the {it}.\n" for it in NAMES)
        )
        (tree / "a.py").write_text("def create_table(): ...\n")
    return tmp_path / "trees"


def test_the_shipped_model_was_trained_on_the_features_that_the_checker_computes():
    model = load_model("words")
    assert {name: tuple(model[name]["features"]) for name in FEATURES} == FEATURES


@pytest.mark.e2e
def test_the_model_learns_to_tell_typos_from_names_and_says_what_from(tmp_path, trees):
    tables = {
        "split": ["repo split", *(f"{repo} train" for repo in REPOS), "team/other test"],
        "places": [
            "repo commit path line start wrong right kind",
            *(f"{repo} abc a.md 1 6 seperate separate nonword" for repo in REPOS),
        ],
        "labels": ["repo word label", "team/0 qname alarm"],
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    out = tmp_path / "words.json"
    command = [
        "train-speller",
        f"--benchmark={tmp_path}",
        f"--trees={trees}",
        f"--cache={tmp_path / 'cache'}",
    ]
    assert main([*command, f"--out={out}"]) == 0
    model = json.loads(out.read_text())
    judge = Speller(Thesaurus(), model).judge
    assert judge("paramteer").suggestions[0] == "parameter"
    assert judge("paramteer").probability > judge("socketp").probability
    assert model["trained_on"]["projects"] == [f"{repo}@abc" for repo in REPOS]
    assert main([*command, f"--out={out}"]) == 0
    assert json.loads(out.read_text()) == model


@pytest.mark.e2e
def test_the_real_word_model_learns_a_confusion_from_corrections_and_text(tmp_path, trees):
    for repo in REPOS:
        sentences = (
            f"{who} has more than {number} parts, and then it stops an hour later."
            for who in SUBJECTS
            for number in range(120)
        )
        text = "\n\n".join(["It has more then 2 parts.", *sentences])
        (trees / repo.replace("/", "+") / "b.md").write_text(text)
    tables = {
        "split": ["repo split", *(f"{repo} train" for repo in REPOS)],
        "places": [
            "repo commit path line start wrong right kind where",
            *(f"{repo} abc b.md 1 12 then than realword document" for repo in REPOS),
        ],
        "real-word-labels": ["repo path line word meant label"],
    }
    for name, rows in tables.items():
        (tmp_path / f"{name}.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    out = tmp_path / "real-words.model"
    folders = [f"--benchmark={tmp_path}", f"--trees={trees}", f"--cache={tmp_path / 'cache'}"]
    assert main(["train-real-words", *folders, "--examples=200000", f"--out={out}"]) == 0
    checker = RealWordChecker(Thesaurus(), Container(out))
    text = "This function has more then 7 parts, and then it stops a hour later."
    assert [it.suggestions[0] for it in checker.doubts(text, 0, len(text))] == ["than", "an"]
    assert checker.model.file.metadata["trained_on"]["corrections"] == len(REPOS)
    again = tmp_path / "again.model"
    assert main(["train-real-words", *folders, f"--refit={out}", f"--out={again}"]) == 0
    assert again.read_bytes() == out.read_bytes()
