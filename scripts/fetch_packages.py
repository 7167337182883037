"""Unpack the docs and code of Debian source packages, one folder a package.

    python scripts/fetch_packages.py scripts/packages/reference.txt data/reference

Needs Debian 12 with deb-src entries in apt's sources.
"""

import argparse
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

DOCS = {".md", ".mdx", ".rst", ".adoc", ".pod", ".txt"}
CODE = {
    *(".py", ".js", ".ts", ".tsx", ".java", ".kt", ".scala", ".go", ".rs", ".c", ".h", ".cc", ".cpp"),
    *(".hpp", ".cs", ".rb", ".php", ".swift", ".sh", ".pm", ".lua", ".ex", ".hs"),
}
# Tests misspell on purpose, translations are not English, and vendored code would be counted twice.
LEFT_OUT = re.compile(
    r"(^|/)(\w*tests?\w*|specs?|fixtures?|vendor\w*|third.?party|3rd.?party|deps|external|node_modules|dist"
    r"|locales?|translations?|i18n|l10n|po|lang|languages|data|drivers|arch|debian)/"
    r"|[._-](test|spec|min|pb)\.|spell|typo|words|dict\.|changelog|authors|thanks|licen[cs]e",
    re.IGNORECASE,
)
# So that no large package outweighs the rest.
BUDGET = {"docs": 2_500_000, "code": 1_200_000}
LARGEST_FILE = {"docs": 300_000, "code": 80_000}


def unpack(archive: Path, folder: Path, spent: Counter[str]) -> None:
    with tarfile.open(archive, "r|*") as members:
        for member in members:
            path = Path(*Path(member.name).parts[1:])
            kind = "docs" if path.suffix in DOCS else "code" if path.suffix in CODE else None
            if not kind or not member.isfile() or LEFT_OUT.search(path.as_posix()):
                continue
            if member.size <= LARGEST_FILE[kind] and spent[kind] < BUDGET[kind]:
                spent[kind] += member.size
                members.extract(member.replace(name=str(path), deep=False), folder, filter="data")


def fetch(package: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads:
        command = ["apt-get", "source", "--download-only", "--only-source", "-qq", package]
        if subprocess.run(command, cwd=downloads, capture_output=True).returncode:
            print(f"{package}: apt could not download it", file=sys.stderr)
            return
        spent: Counter[str] = Counter()
        for archive in sorted(Path(downloads).glob("*.tar.*z*"), key=lambda path: -path.stat().st_size):
            if ".debian." not in archive.name and archive.suffix != ".asc":
                unpack(archive, folder, spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("packages", type=Path, help="a file with one source package a line")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    for package in args.packages.read_text().split():
        if not (args.out / package).exists():
            print(package, flush=True)
            fetch(package, args.out / package)


if __name__ == "__main__":
    main()
