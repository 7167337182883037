"""The packaged extension, in real VS Code."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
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


def recording_server(path, record):
    """Makes a server that first adds its process id to a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho $$ >> '{record}'\nexec '{shutil.which('se-lsp')}'\n")
    path.chmod(0o755)
    return path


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
        window.see(".squiggly-info")
        window.wait_for_findings(4)

        window.quick_fix("andriod", 'Change to "Android"')
        window.wait_for_findings(3)

        window.quick_fix("mantainer", "to the project's words")
        window.wait_for_findings(2)
        assert (project / "se-lint.toml").read_text() == '# Ours\nwords = ["mantainer"]\n'

        window.hover("k8s", "Kubernetes")

        window.command("se-lint: Normalize Selection")
        window.see(".quick-input-list", "k8s → Kubernetes")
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
        window.page.keyboard.insert_text("A draft about eclispe, and about jqeury on k8s too.")
        window.wait_for_findings(2)
        window.command("se-lint: Normalize Selection")
        window.see(".quick-input-list", "jqeury → jQuery")
        window.see(".quick-input-list .monaco-list-row[aria-checked=false]", "k8s → Kubernetes")
        window.snapshot("normalize")
        window.page.keyboard.press("Enter")
        window.see(".view-line", "about Eclipse, and about jQuery on k8s")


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
        window.see(".notebook-editor .squiggly-info")
        window.quick_fix("recieve", 'Change to "receive"')
        window.see(".notebook-editor .view-line", "We receive it")

        window.see(".activitybar [aria-label^='Source Control']").click()
        window.see(".scm-editor .view-lines").click()
        window.page.keyboard.insert_text("Set up the enviroment too")
        window.see(".scm-editor .squiggly-info")
        window.command("se-lint: Fix All")
        window.see(".scm-editor .view-line", "Set up the environment too")
        window.see(".tab", "notes.md").click()
        window.wait_for_findings(2)


def test_names_are_read_left_by_fix_all_and_renamed_in_one_undoable_edit(project, tmp_path, environment):
    code, user = project / "counts.py", project / "main.py"
    code.write_text("def count_recieved(usr_cfg):\n    return 1  # for the enviroment\n")
    user.write_text("from counts import count_recieved\n")

    with vscode(code, tmp_path, environment) as window:
        window.wait_for_findings(2)
        window.page.mouse.click(*window.point_at("usr_cfg"))
        window.command("se-lint: Read Name")
        window.notification("user configuration")

        window.command("se-lint: Fix All")
        window.notification("made 1 fix. Left for you to decide: 1")
        window.wait_for_unsaved(True)
        window.snapshot("fix-all")

        window.quick_fix("recieved", 'Rename to "count_received"')
        window.wait_for_findings(0)
        wait_until(lambda: "count_received" in user.read_text() and "count_received" in code.read_text())

        # The files are on disk before VS Code has noted that they are saved, and it loses an undo in between.
        window.wait_for_unsaved(False)
        window.page.keyboard.press("Control+z")
        window.wait_for_findings(1)

        def is_undone():
            window.command("File: Save All")
            return "count_recieved" in user.read_text() and "count_recieved" in code.read_text()

        wait_until(is_undone)


def test_a_broken_config_unsaved_edits_and_the_off_switch(project, tmp_path, environment):
    config = project / "se-lint.toml"
    config.write_text('words = ["mantainer"]\n')

    with vscode(project / "notes.md", tmp_path, environment, settings={"se-lint.enable": False}) as window:
        window.see(".view-line", "mantainer")
        window.command("se-lint: Check Workspace")
        window.notification("turned off", "Turn It On")
        window.wait_for_findings(1)

        config.write_text('words = ["mantainer"]\nlocal = "en"\n')
        window.notification('se-lint.toml:2: unknown key "local"', "Open se-lint.toml")
        window.see(".squiggly-error")
        window.snapshot("broken-config")
        window.page.mouse.dblclick(*window.point_at("local"))
        window.page.keyboard.insert_text("locale")
        window.wait_for_findings(0)
        window.page.keyboard.press("Control+s")
        wait_until(lambda: "locale" in config.read_text())

        window.page.keyboard.press("Control+End")
        window.page.keyboard.insert_text("# Ours")
        window.see(".tab", "notes.md").click()
        window.quick_fix("andriod", "to the project's words")
        window.notification("once you save")
        window.command("File: Save All")
        window.wait_for_findings(0)
        assert config.read_text() == 'words = ["andriod", "mantainer"]\nlocale = "en"\n# Ours'


def test_several_folders_and_a_server_that_crashes(project, tmp_path, environment):
    other = tmp_path / "other folder"
    other.mkdir()
    (other / "se-lint.toml").write_text('words = ["andriod"]\n')
    (other / "plans.md").write_text("We ship on andriod, not on ubunutu.\n")
    starts = tmp_path / "starts"
    workspace = tmp_path / "both.code-workspace"
    settings = {"se-lint.path": str(recording_server(tmp_path / "se-lsp", starts))}
    workspace.write_text(
        json.dumps({"folders": [{"path": str(project)}, {"path": str(other)}], "settings": settings})
    )

    def crash():
        os.kill(int(starts.read_text().split()[-1]), signal.SIGKILL)

    with vscode(project / "notes.md", tmp_path, environment, workspace=workspace) as window:
        window.wait_for_findings(2)
        window.command("se-lint: Check Workspace")
        window.notification("checked 2 files: 3 findings")

        # The client starts it again four times, and then gives up.
        for count in range(2, 6):
            crash()
            wait_until(lambda count=count: len(starts.read_text().split()) == count)
            # A server that dies while it starts is not started again, and the old number may still show.
            # Only the new server can have read this.
            is_accepted = count % 2 == 0
            (project / "se-lint.toml").write_text('words = ["mantainer"]' * is_accepted)
            window.wait_for_findings(2 - is_accepted)
        crash()
        window.notification("crashed 5 times")
        window.command("se-lint: Fix All")
        window.notification("not running", "Start It")
        window.wait_for_findings(2)


def test_the_server_comes_from_the_python_extensions_environment(project, tmp_path, environment):
    for name in ("first", "second"):
        recording_server(tmp_path / name / "bin" / "se-lsp", tmp_path / name / "starts")
    stand_in = tmp_path / "python.vsix"
    with zipfile.ZipFile(stand_in, "w") as vsix:
        for file in (Path(__file__).parent / "python_extension").iterdir():
            vsix.write(file, f"extension/{file.name}")
    environment |= {"ENVIRONMENTS": str(tmp_path)}

    with vscode(project / "notes.md", tmp_path, environment, extensions=[stand_in]) as window:
        window.wait_for_findings(2)
        assert (tmp_path / "first" / "starts").exists()
        window.command("Select the Second Environment")
        wait_until((tmp_path / "second" / "starts").exists)
        window.wait_for_findings(2)


def test_the_extensions_page_and_walkthrough(project, tmp_path, environment):
    # A narrower walkthrough hides its pictures.
    with vscode(
        project / "notes.md", tmp_path, environment, viewport={"width": 1500, "height": 800}
    ) as window:
        window.wait_for_findings(2)
        window.command("Extensions: Show Installed Extensions")
        window.see(".extension-list-item", "se-lint").click()
        window.see(".extension-editor img[src*='icon.png']")
        page = window.page.frame_locator("iframe.webview").frame_locator("#active-frame")
        page.get_by_text("se-lint.toml").wait_for()
        window.snapshot("page")

        window.command("Welcome: Open Walkthrough")
        window.see(".quick-input-list .monaco-list-row", "se-lint").click()
        picture = window.see("img[alt^='Quick fixes']")
        wait_until(lambda: picture.evaluate("image => image.naturalWidth"))
        window.snapshot("walkthrough")


def test_an_untrusted_workspace_cannot_choose_the_server(project, tmp_path, environment):
    planted = recording_server(project / ".venv" / "bin" / "se-lsp", tmp_path / "ran")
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
