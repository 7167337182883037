"""Runs the packaged extension in real VS Code: code-server on loopback, shown by Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlencode

from playwright.sync_api import TimeoutError, sync_playwright

from browsers import launch_chromium

VSIX = Path(__file__).parents[2] / "vscode-client" / "se-lint.vsix"
TIMEOUT_MS = int(os.environ.get("EDITOR_TIMEOUT_MS", 300_000))
RETRY_MS = 10_000
QUIET_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "workbench.startupEditor": "none",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "typescript.disableAutomaticTypeAcquisition": True,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "json.schemaDownload.enable": False,
    "npm.fetchOnlinePackageInfo": False,
    "git.enabled": False,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
}


class Window:
    def __init__(self, page):
        self.page = page

    def see(self, selector, text=None):
        found = self.page.locator(selector, has_text=text).filter(visible=True).first
        found.wait_for()
        return found

    def wait_for_findings(self, count):
        # A server that is starting or has stopped shows no number either, but another icon.
        item = ".statusbar-item" if count else ".statusbar-item:has(.codicon-check)"
        self.see(item, re.compile(rf"^\s*se-lint{f': {count}' if count else ''}\s*$"))

    def wait_for_unsaved(self, any_file):
        """By the explorer's badge, which also counts the files that have no tab."""
        badge = self.page.locator(".activitybar [aria-label*='unsaved file']").first
        badge.wait_for(state="attached" if any_file else "detached")

    def notification(self, text, button=None):
        toast = self.see(".notification-toast", text)
        if button:
            toast.get_by_role("button", name=button).click()

    def snapshot(self, name):
        """SCREENSHOTS names a folder to keep pictures in."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))

    def point_at(self, word):
        """Moves the mouse to a word of the editor, and gives the place."""
        place = self.see(".view-line", word).evaluate(
            """(line, word) => {
                const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
                while (!walker.nextNode().data.includes(word));
                const range = new Range(), start = walker.currentNode.data.indexOf(word);
                range.setStart(walker.currentNode, start);
                range.setEnd(walker.currentNode, start + word.length);
                const box = range.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            word,
        )
        self.page.mouse.move(*place, steps=3)
        return place

    def until_shown(self, selector, text, gesture, choose=None):
        """Repeats a gesture, because VS Code closes a pop-up whenever diagnostics or the focus change."""
        deadline, patience = time.monotonic() + TIMEOUT_MS / 1000, RETRY_MS
        while time.monotonic() < deadline:
            with suppress(TimeoutError):
                self.page.set_default_timeout(patience)
                try:
                    gesture()
                    found = self.see(selector, text)
                    return choose(found) if choose else found
                finally:
                    self.page.set_default_timeout(TIMEOUT_MS)
            self.page.keyboard.press("Escape")
            patience *= 2
        raise AssertionError(f"{text!r} never showed in {selector}")

    def hover(self, word, text):
        def point():
            self.page.mouse.move(0, 0)
            self.point_at(word)

        self.until_shown(".monaco-hover", text, point)

    def open_quick_fixes(self, word, title, choose=None):
        def ask():
            self.page.mouse.click(*self.point_at(word))
            self.page.keyboard.press("Control+.")

        self.until_shown(".action-widget .monaco-list-row", title, ask, choose)

    def quick_fix(self, word, title):
        def choose(_):
            rows = ".action-widget .monaco-list-row"
            for _ in range(self.page.locator(rows).count()):
                if title not in self.see(f"{rows}.focused").inner_text():
                    self.page.keyboard.press("ArrowDown")
            self.see(f"{rows}.focused", title)
            self.page.keyboard.press("Enter")

        self.open_quick_fixes(word, title, choose)

    def command(self, title):
        def search():
            self.page.keyboard.press("F1")
            self.see(".quick-input-box input").fill(f">{title}")

        self.until_shown(".quick-input-list .monaco-list-row", title, search, lambda row: row.click())


@contextmanager
def code_server(scratch, environment, trusted, settings, extensions):
    # The `code-server` wrapper would run whichever Node is on PATH.
    prefix = Path(shutil.which("code-server")).parents[1]
    command = [
        *(prefix / "bin" / "node", prefix / "share" / "code-server" / "out" / "node" / "entry.js"),
        *("--user-data-dir", scratch / "user", "--extensions-dir", scratch / "extensions"),
        *("--disable-telemetry", "--disable-update-check"),
    ]
    (scratch / "user" / "User").mkdir(parents=True)
    (scratch / "user" / "User" / "settings.json").write_text(json.dumps(QUIET_SETTINGS | settings))
    # VSCODE_CLI keeps this PATH; without it, VS Code takes that of a login shell.
    environment = environment | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    installs = [argument for vsix in (VSIX, *extensions) for argument in ("--install-extension", vsix)]
    subprocess.run([*command, *installs], env=environment, check=True)

    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-proxy"]
    command += ["--disable-getting-started-override", *["--disable-workspace-trust"] * trusted]
    log = scratch / "code-server.log"
    with log.open("w") as out:
        server = subprocess.Popen(command, env=environment, stdout=out, stderr=out, start_new_session=True)
    try:
        while not (listening := re.search(r"listening on http://(127\.0\.0\.1:\d+)/", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        yield listening[1]
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


@contextmanager
def vscode(
    file, scratch, environment, *, trusted=True, settings=None, extensions=(), workspace=None, **page_options
):
    """A window that has the file open, in its folder or else in a `.code-workspace`."""
    with (
        code_server(scratch, environment, trusted, settings or {}, extensions) as address,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        page = browser.new_page(**page_options)
        page.set_default_timeout(TIMEOUT_MS)
        payload = json.dumps([["openFile", f"vscode-remote://{address}{quote(str(file))}"]])
        root = {"workspace": workspace} if workspace else {"folder": file.parent}
        page.goto(f"http://{address}/?" + urlencode(root | {"payload": payload}, quote_via=quote))
        try:
            yield Window(page)
        except Exception:
            page.screenshot(path=scratch / "failure.png")
            raise
