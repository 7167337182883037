"""A repeated run prints what a fresh one would, whatever has changed since the last."""

import os
import sys
import time

import pytest

from lint_command import COMMAND
from se_lint.storage import TICK_NS

TYPO = "Use a seperate folder.\n"
FILES = {"a.md": TYPO, "docs/b.md": TYPO, "docs/c.md": "Fine.\n", "out/d.md": TYPO, ".gitignore": "out/\n"}


@pytest.fixture
def run(folder, tmp_path_factory):
    """Gives the outcome of a run, and whether the checker was loaded for it."""
    user = tmp_path_factory.mktemp("user")

    def run(*arguments):
        # A file that has only just changed could change again unseen, so no run is recorded then.
        time.sleep(TICK_NS / 1e10)
        command = sys.executable, "-X", "importtime", COMMAND, *arguments
        done = folder.run(*command, env={"XDG_CONFIG_HOME": str(user)})
        messages = [line for line in done.stderr.splitlines() if not line.startswith("import time:")]
        return (done.returncode, done.stdout, messages), "se_lint.cli.session" in done.stderr

    run.user = user
    folder.write(FILES | {"se-lint.toml": 'word-files = ["words.txt"]', "words.txt": ""}).commit()
    return run


def accept_for_the_user(folder, user):
    (user / "se-lint").mkdir()
    (user / "se-lint/words.txt").write_text("seperate\n")


CHANGES = {
    "an edit of the same length": lambda folder, _: folder.write({"docs/b.md": TYPO.replace("pe", "pa")}),
    "a new file": lambda folder, _: folder.write({"docs/new/e.md": TYPO}),
    "a deleted file": lambda folder, _: os.unlink(folder / "docs/b.md"),
    "a new config": lambda folder, _: folder.write({"docs/_typos.toml": "files.extend-exclude = ['b.md']"}),
    "a word list": lambda folder, _: folder.write({"words.txt": "seperate"}),
    "an ignore file": lambda folder, _: folder.write({".gitignore": ""}),
    "git's index": lambda folder, _: folder.git("add", "--force", "out/d.md"),
    "a baseline": lambda folder, _: folder.lint("--write-baseline"),
    "the user's words": accept_for_the_user,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_run_is_repeated_until_something_changes(folder, run, change):
    first, _ = run()
    assert run() == (first, False)
    CHANGES[change](folder, run.user)
    assert run()[0] == run("--no-cache")[0] != first


def test_other_arguments_make_another_run(run):
    run()
    (_, output, _), is_loaded = run("--format", "json")
    assert is_loaded and output.startswith("{")
