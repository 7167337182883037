"""The manual's set-ups, in the real Neovim, Helix and Emacs."""

import json
import subprocess
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.e2e

HERE = Path(__file__).parent
FIXED = "Café 🎉: we ship on Android today.\n"


@pytest.fixture
def run(project, environment):
    def output(*command):
        done = subprocess.run(
            command, cwd=project, env=environment, capture_output=True, text=True, timeout=900
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output


def test_neovim(run, project, tmp_path, documented_setup):
    init = tmp_path / "init.lua"
    init.write_text(documented_setup("lua"))

    seen = json.loads(run("nvim", "-u", init, "-n", "--headless", "-l", HERE / "neovim.lua"))

    assert seen == {
        "at_first": ["andriod", "mantainer"],
        "after_fix": ["mantainer"],
        "config": '# Ours\nwords = ["mantainer"]',
        "after_config_change": ["mantainer"],
        "in_draft": ["ubunutu"],
    }
    assert (project / "notes.md").read_text().startswith(FIXED)


def test_eglot(run, project, tmp_path, documented_setup):
    init = tmp_path / "init.el"
    init.write_text(documented_setup("elisp"))

    underlined = run("emacs", "--batch", "--quick", "--load", init, "--load", HERE / "eglot.el")

    assert sorted(underlined.split()) == ["andriod", "mantainer"]
    assert (project / "notes.md").read_text().startswith(FIXED)


def test_helix(run, project, tmp_path, documented_setup):
    languages = tmp_path / "config" / "helix" / "languages.toml"
    languages.parent.mkdir(parents=True)
    languages.write_text(documented_setup("toml"))

    def tmux(*arguments):
        return run("tmux", "-u", "-S", tmp_path / "tmux", *arguments)

    def wait_for(text, times=1):
        deadline = time.monotonic() + 300
        while (screen := tmux("capture-pane", "-p")).count(text) != times:
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)

    tmux("new-session", "-d", "-x", "120", "-y", "30", "hx", "notes.md")
    try:
        # The gutter has a dot for each line with a finding.
        wait_for("●", 2)
        tmux("send-keys", "]", "d", "Space", "a")
        wait_for('Change to "Android"')
        tmux("send-keys", "Enter")
        wait_for("●", 1)
        (project / "se-lint.toml").write_text('words = ["mantainer"]\n')
        wait_for("●", 0)
        tmux("send-keys", ":write", "Enter")
        wait_for("written")
    finally:
        tmux("kill-server")
    assert (project / "notes.md").read_text().startswith(FIXED)
