"""A step's cache follows the code that the step runs, and a step reads only what it declares."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import se_builder
import se_lint
from se_builder.runtime.build import Build
from se_builder.runtime.steps import Step, run_step
from team_corpus import team_messages, write_json_lines

DIGESTS = """
import json, pathlib
from se_builder import pipeline
from se_builder.runtime.build import Build
from se_builder.runtime.code import code_digest
build = Build(pathlib.Path("work"), software=(pathlib.Path("chat.jsonl"),))
cleaning = pipeline.cleaning_steps(build)
steps = cleaning + pipeline.learning_steps(build, cleaning)
print(json.dumps({step.name: code_digest(step.run) for step in steps}))
"""


def digests(folder):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return json.loads(subprocess.check_output([sys.executable, "-c", DIGESTS], cwd=folder, env=environment))


@pytest.fixture(scope="module")
def changed_steps(tmp_path_factory):
    """Edits a copy of both packages, and tells which steps would run again."""
    folder = tmp_path_factory.mktemp("code")
    for package in (se_builder, se_lint):
        shutil.copytree(Path(package.__file__).parent, folder / package.__name__)
    write_json_lines(folder / "chat.jsonl", team_messages(5))
    before = digests(folder)

    def edit(pattern, addition):
        originals = {path: path.read_bytes() for path in folder.glob(pattern)}
        assert originals
        for path, code in originals.items():
            path.write_bytes(code + addition.encode())
        after = digests(folder)
        for path, code in originals.items():
            path.write_bytes(code)
        return {name for name in before if after[name] != before[name]}

    return edit


def test_a_mining_rule_redoes_only_the_mining(changed_steps):
    assert changed_steps("se_builder/concepts/groups.py", "def make_groups(): pass") == {"concepts"}


def test_a_constant_counts(changed_steps):
    assert changed_steps("se_builder/terms/vectors.py", "LAST_RATE = 0.001") == {"vectors"}


def test_the_reader_of_a_source_counts(changed_steps):
    assert changed_steps("se_builder/corpus/dumps.py", "def records_of(): pass") == {"clean-software"}


def test_the_checkers_tokenizer_counts(changed_steps):
    changed = changed_steps("se_lint/text/*.py", "str()")
    assert "count-software" in changed
    assert "vectors" not in changed


def test_the_checkers_command_redoes_nothing(changed_steps):
    assert changed_steps("se_lint/cli/*.py", "str()") == set()


def test_comments_and_unused_code_redo_nothing(changed_steps):
    assert changed_steps("se_builder/**/*.py", "\n# A remark.\ndef unused(): pass") == set()


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (lambda build, out: build.folder("vectors"), "vectors, which is not among its needs"),
        (lambda build, out: build.shards("general"), "clean-general, which is not among its needs"),
        (lambda build, out: build.settings.window, "window, which is not among its settings"),
    ],
)
def test_a_step_cannot_read_what_it_does_not_declare(tmp_path, read, message):
    with pytest.raises((LookupError, AttributeError), match=message):
        run_step(Step("prying", read, settings=("seed",)), Build(tmp_path))
