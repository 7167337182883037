"""Runs `se-lint --fix` on real repositories, and lists every edit for someone to read.

    python benchmarks/fixes.py FOLDER

The repositories of fixes.tsv are cloned into FOLDER, unless they are there. Their work trees are reset to the
listed commits, and are left with the fixes in them, so that their tests can be run.
"""

import argparse
import csv
import json
import subprocess
from pathlib import Path


def output(folder: Path, *command: str) -> str:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace").stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        tree = folder / row["repo"].replace("/", "+")
        if not tree.exists():
            subprocess.run(["git", "clone", "--quiet", f"https://github.com/{row['repo']}", tree], check=True)
        subprocess.run(["git", "reset", "--quiet", "--hard", row["commit"]], cwd=tree, check=True)
        findings = map(json.loads, output(tree, "se-lint", "--isolated", "--format", "json").splitlines())
        for found in (found for found in findings if found["fixable"]):
            lines = (tree / found["path"]).read_text(encoding="utf-8", errors="replace").split("\n")
            edit = found["text"], found["suggestions"][0], lines[found["line"] - 1].strip()
            print(row["repo"], f"{found['path']}:{found['line']}", *edit, sep="\t")
        output(tree, "se-lint", "--isolated", "--fix")


if __name__ == "__main__":
    main()
