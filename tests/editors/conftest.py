import os
import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "editors.md"


@pytest.fixture
def documented_setup():
    """The manual's one code block in a language, so that the tests run what users paste."""

    def block(language):
        (code,) = re.findall(rf"^```{language}\n(.*?)^```", MANUAL.read_text(), re.DOTALL | re.MULTILINE)
        return code

    return block


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my project"
    (folder / ".git").mkdir(parents=True)
    (folder / "notes.md").write_text("Café 🎉: we ship on andriod today.\n\nThen we ask the mantainer.\n")
    (folder / "se-lint.toml").write_text("# Ours\nwords = []\n")
    return folder


@pytest.fixture
def environment(tmp_path):
    """Keeps an editor away from the real user's settings."""
    folders = {
        f"XDG_{name}_HOME": str(tmp_path / name.lower()) for name in ("CONFIG", "DATA", "CACHE", "STATE")
    }
    return os.environ | folders | {"HOME": str(tmp_path)}
