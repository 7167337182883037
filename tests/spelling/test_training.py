"""`se-build train-speller` and `train-real-words`, on made-up projects."""

import json

import pytest

from se_builder.cli import main
from se_lint import Thesaurus
from se_lint.spelling.speller import FEATURES, Speller
from se_lint.spelling.trees import load_model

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
def test_the_real_word_model_is_trained(tmp_path, trees):
    typo = {"text": "more then one", "start": 5, "right": "than", "kind": "realword", "where": "prose"}
    (typos := tmp_path / "typos.jsonl").write_text(json.dumps(typo | {"repo": "a/b"}))
    out = tmp_path / "real-words.json"
    assert main(["train-real-words", f"--typos={typos}", f"--edited={trees}", f"--out={out}"]) == 0
    assert json.loads(out.read_text())["judge"]
