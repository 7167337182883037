"""`se-build train-speller`, on a made-up package."""

import json

import pytest

from se_builder.cli import main
from se_lint import Thesaurus
from se_lint.spelling.speller import Speller

SUBJECTS = ["The scheduler", "Every connection", "This function", "The compiler", "Another process"]
ACTIONS = ["validates", "receives", "transforms", "requires", "generates", "rather than stores"]
THINGS = ["the configuration", "more than one argument", "each parameter", "the response from the server"]
NAMES = ["qname", "socketp", "strlcat", "inodes", "memcpy", "kprobe", "xattr", "nbytes", "errnum", "pathlen"]


@pytest.mark.e2e
def test_models_learn_to_tell_slips_from_names(tmp_path):
    lines = [f"{who} {does} {what}." for who in SUBJECTS for does in ACTIONS for what in THINGS]
    for number in range(8):
        (package := tmp_path / "edited" / str(number)).mkdir(parents=True)
        (package / "a.md").write_text("\n\n".join(lines + [f"Set the {name} first." for name in NAMES]))
    typo = {"text": "more then one", "start": 5, "right": "than", "kind": "realword", "where": "prose"}
    (tmp_path / "typos.jsonl").write_text(json.dumps(typo | {"repo": "a/b"}))
    (tmp_path / "right.txt").write_text(" ".join(NAMES))
    paths = {"typos": "typos.jsonl", "edited": "edited", "right-words": "right.txt", "out": "models"}
    assert main(["train-speller", *(f"--{option}={tmp_path / path}" for option, path in paths.items())]) == 0

    judge = Speller(Thesaurus(), json.loads((tmp_path / "models/words.json").read_text())).judge
    assert judge("paramteer").suggestions[0] == "parameter"
    assert judge("paramteer").probability > judge("socketp").probability
