"""Draws the extension's icon and takes the README's screenshot.

In tests/, with the editors on PATH: python -m editors.screenshot
"""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from browsers import launch_chromium
from editors.vscode import vscode

IMAGE = Path(__file__).parents[2] / "docs" / "images" / "vscode.png"
ICON = Path(__file__).parents[2] / "vscode-client" / "media" / "icon.svg"
TEXT = """\
# Deploying

Builds run on Github with node js, then go to Kuberentes.
The andriod app keeps its data in postresql.
"""
SETTINGS = {
    "workbench.activityBar.location": "hidden",
    "breadcrumbs.enabled": False,
    "editor.minimap.enabled": False,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.hover.enabled": "off",
    "editor.fontSize": 16,
}


def draw_icon():
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 256, "height": 256})
        page.set_content(f'<body style="margin: 0">{ICON.read_text()}')
        page.screenshot(path=ICON.with_suffix(".png"), omit_background=True)


def main():
    draw_icon()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        file = scratch / "shop" / "deploying.md"
        file.parent.mkdir()
        file.write_text(TEXT)
        environment = os.environ | {"HOME": folder}
        with vscode(
            file, scratch, environment, settings=SETTINGS, viewport={"width": 760, "height": 380}
        ) as window:
            window.see(".squiggly-info")
            window.page.keyboard.press("Control+b")
            window.page.locator(".explorer-item").first.wait_for(state="hidden")
            window.open_quick_fixes("andriod", "Android")
            window.page.screenshot(path=IMAGE, animations="disabled")


if __name__ == "__main__":
    main()
