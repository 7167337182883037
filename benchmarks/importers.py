"""Compares what a real project's config silences under its own checker and under se-lint.

    python benchmarks/importers.py [PLACES] [--tool NAME] [--source URL]

Needs git, and typos, codespell and cspell on PATH. PLACES has a tool, a repository and a commit on each line.
From each project it takes the configs and a sample of the files, plants typos in them, and adds pages
with the words of the configs. A case is a word that both checkers report once the configs and directives are
taken away.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

TYPO = "definately"
SAMPLE_FILES = 120
TYPOS_PER_FILE = 8
MOST_WORDS = 600
WORDS_PER_PAGE = 60
LARGEST_FILE = 30_000
SETTINGS = r"(?i)spell|typos|dict|words|(?:^|/)(?:pyproject.toml|setup.cfg|Cargo.toml|package.json)$"
# These hide files from one checker for reasons that are no part of its config.
LEFT_OUT = r"(?:^|/)(?:\.gitignore|\.ignore|\.pre-commit-config.yaml|settings.json)$"
COMMANDS = {
    "typos": (["typos", "--format", "brief"], r"(?m)^\./(.+?):(\d+):\d+: (?:error: )?`(\w+)`"),
    "codespell": (["codespell", "--disable-colors"], r"(?m)^\./(.+?):(\d+): (\w+) ==>"),
    "cspell": (["cspell", "--no-progress", "--no-cache", "."], r"(?m)^(.+?):(\d+):\d+ - \w+ word \((\w+)\)"),
}

Case = tuple[str, int, str]


def files_of(url: str, commit: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "clone", "--quiet", "--bare", "--shared", url, folder], check=True)
        git = ["git", "-C", folder]
        rows = subprocess.check_output([*git, "ls-tree", "-rlz", commit], errors="replace").split("\0")[:-1]
        entries = [(*head.split(), name) for head, _, name in (row.partition("\t") for row in rows)]
        sizes = {
            name: int(size) for mode, _, _, size, name in entries if mode[:3] == "100" and size.isdigit()
        }
        return {
            name: subprocess.check_output([*git, "cat-file", "blob", f"{commit}:{name}"])
            for name in sample(sizes)
        }


def sample(sizes: dict[str, int]) -> list[str]:
    """The configs, and files from as many different folders and types as it can."""
    names = [name for name in sizes if not re.search(LEFT_OUT, name)]
    random.Random(0).shuffle(names)
    seen: Counter[tuple[str, ...]] = Counter()
    ranks = {}
    for name in names:
        if 0 < sizes[name] < LARGEST_FILE and not re.search(SETTINGS, name):
            kind = (
                (*name.split("/")[:2], Path(name).suffix)
                if name.count("/") > 1
                else (os.path.dirname(name), Path(name).suffix)
            )
            ranks[name] = seen[kind]
            seen[kind] += 1
    return [name for name in names if re.search(SETTINGS, name)] + sorted(ranks, key=ranks.__getitem__)[
        :SAMPLE_FILES
    ]


def with_typos(data: bytes) -> bytes:
    words = list(re.finditer(rb"(?<=[a-z] )[a-z]{5,}(?= [a-z])", data))
    chosen = random.Random(0).sample(words, min(len(words), TYPOS_PER_FILE))
    for word in sorted(chosen, key=lambda word: -word.start()):
        data = data[: word.start()] + TYPO.encode() + data[word.end() :]
    return data


def pages_of_words(settings: dict[str, bytes]) -> dict[str, bytes]:
    """They show whether the word lists hold. A config's other words are mostly right, and so no cases."""
    own = [data for name, data in settings.items() if name.count("/") < 3]
    words = sorted(set(re.findall(rb"\b[A-Za-z][a-z]{2,}\b", b" ".join(own))))
    words = random.Random(0).sample(words, min(len(words), MOST_WORDS))
    lines = [b"We use the %s in it.\n\n" % word for word in words]
    return {
        f"page{at}.md": b"".join(lines[at : at + WORDS_PER_PAGE])
        for at in range(0, len(lines), WORDS_PER_PAGE)
    }


def reports(tool: str, files: dict[str, bytes]) -> tuple[set[Case], set[Case], list[str]]:
    """The checker's, se-lint's, and se-lint's notices."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        options = {"cwd": folder, "capture_output": True, "errors": "replace"}
        ours = subprocess.run(
            ["se-lint", "--no-cache", "--jobs", "1", "--extend-select", "unknown-word", "--format", "json"],
            **options,
        )
        command, pattern = COMMANDS[tool]
        theirs = subprocess.run(command, **options)
    if ours.returncode > 1 or (
        theirs.returncode and not theirs.stdout and not theirs.stderr.startswith("FIXED")
    ):
        sys.exit(f"a checker could not run: {ours.stderr}{theirs.stderr}")
    rows = map(json.loads, ours.stdout.splitlines())
    return (
        {(path, int(line), word) for path, line, word in re.findall(pattern, theirs.stdout)},
        {(row["path"], row["line"], row["text"]) for row in rows},
        ours.stderr.splitlines(),
    )


def compare(tool: str, files: dict[str, bytes]) -> tuple[Counter[str], list[str]]:
    others = [f"{other}[^/]*$" for other in COMMANDS if other != tool]
    files = {name: data for name, data in files.items() if not re.search("|".join(others), name)}
    texts = {name: with_typos(data) for name, data in files.items() if not re.search(SETTINGS, name)}
    # The checkers are to report every typo, to fix none, and to need no dictionary from npm.
    settings = {
        name: re.sub(rb"@cspell/dict-[\w-]+", b"@cspell/dict-en_us", data.replace(b"write-changes", b"count"))
        for name, data in files.items()
        if name not in texts
    }
    texts |= pages_of_words(settings)
    defaced = {name: re.sub(rb"(?i)(?<=spell):|(?<=checker):", b";", data) for name, data in texts.items()}
    cases = set.intersection(*reports(tool, defaced)[:2])
    theirs, ours, notes = reports(tool, texts | settings)
    verdicts = {
        (True, True): "reported",
        (False, False): "silenced",
        (False, True): "only se-lint",
        (True, False): "only peer",
    }
    by_verdict = defaultdict(list)
    for case in sorted(cases):
        by_verdict[verdicts[case in theirs, case in ours]].append(case)
    notes += (
        f"{verdict}: {case}" for verdict in ("only se-lint", "only peer") for case in by_verdict[verdict][:5]
    )
    return Counter({verdict: len(by_verdict[verdict]) for verdict in verdicts.values()}), notes


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("places", nargs="?", type=Path, default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--tool", choices=COMMANDS)
    parser.add_argument("--source", default="https://github.com/{owner}/{name}.git")
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for tool, repository, commit in map(str.split, args.places.read_text().splitlines()):
        if args.tool in (None, tool):
            owner, name = repository.split("/")
            counts, notes = compare(tool, files_of(args.source.format(owner=owner, name=name), commit))
            totals[tool].update(counts, projects=1)
            print(tool, repository, dict(counts), *(f"\n    {note}" for note in notes), flush=True)
    for tool, counts in totals.items():
        print(tool, "in all", dict(counts))


if __name__ == "__main__":
    main()
