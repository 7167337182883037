"""Takes the README's screenshot. In tests/, with the editors on PATH: python -m editors.screenshot"""

import os
import tempfile
from pathlib import Path

from editors.vscode import vscode

IMAGE = Path(__file__).parents[2] / "docs" / "images" / "vscode.png"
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


def main():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        file = scratch / "shop" / "deploying.md"
        file.parent.mkdir()
        file.write_text(TEXT)
        environment = os.environ | {"HOME": folder}
        with vscode(
            file, scratch, environment, settings=SETTINGS, viewport={"width": 760, "height": 380}
        ) as window:
            window.see(".squiggly-error")
            window.page.keyboard.press("Control+b")
            window.page.locator(".explorer-item").first.wait_for(state="hidden")
            window.open_quick_fixes("andriod", "Android")
            window.page.screenshot(path=IMAGE, animations="disabled")


if __name__ == "__main__":
    main()
