"""What keeps the code easy to find one's way in, beyond what `lint-imports` checks."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = [ROOT / "server/se_lint", ROOT / "builder/se_builder"]


def test_no_two_classes_have_one_name():
    sources = (path.read_text(encoding="utf-8") for package in PACKAGES for path in package.rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.M))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_map_names_every_folder():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    folders = {path.parent.name for package in PACKAGES for path in package.glob("*/__init__.py")}
    assert {name for name in folders if f"`{name}`" not in page} == set()
