"""The packaged extension, in real VS Code."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from editors.vscode import TIMEOUT_MS, vscode

pytestmark = pytest.mark.e2e

SHELL_TOOLS = ("sh", "bash", "env", "uname")


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def bare_path(tmp_path):
    """A folder to serve as the whole of PATH: it has no server and no Python."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for tool in SHELL_TOOLS:
        (folder / tool).symlink_to(shutil.which(tool))
    return folder


def test_underline_quick_fix_add_word_hover_and_commands(project, tmp_path, environment):
    notes = project / "notes.md"
    notes.write_text(notes.read_text() + "\nIt runs on k8s.\n\nWe recieve it, and recieve more.\n")
    (project / "other.py").write_text("# Runs on ubunutu\n")

    with vscode(notes, tmp_path, environment) as window:
        window.see(".squiggly-error")
        window.wait_for_findings(4)

        window.quick_fix("andriod", 'Change to "Android"')
        window.wait_for_findings(3)

        window.quick_fix("mantainer", "to the project's words")
        window.wait_for_findings(2)
        assert (project / "se-lint.toml").read_text() == '# Ours\nwords = ["mantainer"]\n'

        window.hover("k8s", "Kubernetes")

        window.command("se-lint: Normalize Selection")
        window.see(".quick-input-list", "recieve → receive")
        window.page.keyboard.press("Escape")
        window.wait_for_findings(2)

        window.command("se-lint: Fix All")
        window.wait_for_findings(0)
        window.page.keyboard.press("Control+s")
        wait_until(lambda: "receive it, and receive more" in notes.read_text())
        assert notes.read_text().startswith("Café 🎉: we ship on Android today.\n")

        window.command("se-lint: Look Up")
        window.see(".quick-input-message", "A software term")
        window.see(".quick-input-box input").fill("js")
        window.page.keyboard.press("Enter")
        window.see(".quick-input-list", "JavaScript")
        window.page.keyboard.press("Escape")

        window.command("se-lint: Restart")
        window.command("se-lint: Check Workspace")
        window.see(".markers-panel", "ubunutu")

        window.see(".tabs-container").dblclick(position={"x": 400, "y": 10})
        window.see(".monaco-editor.focused[data-uri^='untitled:']")
        window.page.keyboard.insert_text("A draft about eclispe, and about jqeury too.")
        window.wait_for_findings(2)
        window.command("se-lint: Normalize Selection")
        window.see(".quick-input-list", "jqeury → jQuery")
        window.page.keyboard.press("Enter")
        window.see(".view-line", "about Eclipse, and about jQuery")


def test_notebook_cells_and_the_commit_box(project, tmp_path, environment):
    subprocess.run(["git", "init", "-q", project], check=True, env=environment)
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [cell | {"source": ["print(1)  # We recieve it"]}],
        "metadata": {"language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (project / "plot.ipynb").write_text(json.dumps(notebook))

    with vscode(project / "notes.md", tmp_path, environment, settings={"git.enabled": True}) as window:
        window.wait_for_findings(2)
        window.see(".explorer-item", "plot.ipynb").click()
        window.see(".notebook-editor .squiggly-error")
        window.quick_fix("recieve", 'Change to "receive"')
        window.see(".notebook-editor .view-line", "We receive it")

        window.see(".activitybar [aria-label^='Source Control']").click()
        window.see(".scm-editor .view-lines").click()
        window.page.keyboard.insert_text("Build it on ubunutu too")
        window.see(".scm-editor .squiggly-error")


def test_an_untrusted_workspace_cannot_choose_the_server(project, tmp_path, environment):
    planted = project / ".venv" / "bin" / "se-lsp"
    planted.parent.mkdir(parents=True)
    planted.write_text(f"#!/bin/sh\n: > '{tmp_path}/ran'\nexec '{shutil.which('se-lsp')}'\n")
    planted.chmod(0o755)
    (project / ".vscode").mkdir()
    (project / ".vscode" / "settings.json").write_text(json.dumps({"se-lint.path": str(planted)}))

    with vscode(project / "notes.md", tmp_path, environment, trusted=False) as window:
        window.see(".statusbar-item", "Restricted Mode")
        window.wait_for_findings(2)
        assert not (tmp_path / "ran").exists()

        window.command("Workspaces: Manage Workspace Trust")
        window.page.get_by_role("button", name="Trust", exact=False).filter(has_text="Trust").first.click()
        wait_until((tmp_path / "ran").exists)


def test_without_python_it_says_what_to_do_and_with_one_it_installs_its_wheel(project, tmp_path, bare_path):
    # pip keeps the user's own configuration, such as a proxy or a mirror.
    environment = os.environ | {"PATH": str(bare_path), "XDG_DATA_HOME": str(tmp_path / "data")}
    environment["CODE_SERVER_CONFIG"] = str(tmp_path / "code-server.yaml")

    with vscode(project / "notes.md", tmp_path, environment) as window:
        window.see(".notification-toast", "needs Python 3.11 or newer")

        (bare_path / "python3").symlink_to(Path(sys.executable).resolve())
        window.see(".notification-toast .monaco-button", "Try Again").click()
        window.see(".notification-toast .monaco-button", "Install").click()

        window.wait_for_findings(2)
    assert list((tmp_path / "user").glob("User/globalStorage/*/server/bin/se-lsp"))
