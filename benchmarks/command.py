"""Times the se-lint command beside typos and codespell, each with its default settings.

    python benchmarks/command.py --docs DOCS_SITE TREE...

Each TREE, and the docs site, is checked as it is. One page, one huge file, many tiny files and a file
dense with typos are made from the site's pages. Everything is copied first, so nothing given is changed.
"""

import argparse
import os
import random
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from timing import Timing, print_table, time_command, tool

from se_lint.cli.arguments import FORMATS
from se_lint.project.contents import TICK_NS

PEERS = ("typos", "codespell")
PEER_FIX_OPTION = "--write-changes"
# The exit statuses that mean no findings, and findings.
STATUSES = {"se-lint": (0, 1), "typos": (0, 2), "codespell": (0, 65)}
PAGE_CHARACTERS = 8_000
HUGE_CHARACTERS = 10_000_000
DENSE_CHARACTERS = 300_000
TINY_FILES = 10_000


def with_slips(text: str, share: float) -> str:
    """Swaps two inner letters in that share of the longer words."""
    rng = random.Random(0)

    def slip(match: re.Match[str]) -> str:
        word, at = match[0], rng.randrange(1, len(match[0]) - 2)
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :] if rng.random() < share else word

    return re.sub(r"\b[a-z]{6,}\b", slip, text)


def make_inputs(docs: Path, scratch: Path) -> dict[str, Path]:
    pages = max((sorted(docs.rglob(f"*.{end}")) for end in ("md", "rst", "txt")), key=len)
    if not pages:
        raise SystemExit(f"{docs} holds no .md, .rst or .txt pages")
    texts = [page.read_text(encoding="utf-8", errors="replace") for page in pages]
    everything = "\n\n".join(texts)
    page = min(texts, key=lambda text: abs(len(text) - PAGE_CHARACTERS))
    single = {
        "one page": page,
        "one page with typos": with_slips(page, 0.02),
        "one huge file": (everything * (HUGE_CHARACTERS // len(everything) + 1))[:HUGE_CHARACTERS],
        "a file dense with typos": with_slips(everything[:DENSE_CHARACTERS], 0.5),
    }
    inputs = {}
    for name, text in single.items():
        inputs[name] = scratch / (name + pages[0].suffix)
        inputs[name].write_text(text, encoding="utf-8")
    inputs["many tiny files"] = scratch / "tiny"
    paragraphs = [paragraph for paragraph in everything.split("\n\n") if paragraph.strip()]
    for number in range(TINY_FILES):
        file = scratch / "tiny" / str(number // 100) / f"{number}{pages[0].suffix}"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(paragraphs[number % len(paragraphs)] + "\n", encoding="utf-8")
    return inputs


def copy(source: Path, target: Path) -> Path:
    if source.is_file():
        return Path(shutil.copy(source, target))
    shutil.rmtree(target, ignore_errors=True)
    # Without these, every tool sees the same files.
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "site-packages", "node_modules")
    return shutil.copytree(source, target, symlinks=True, ignore=unwanted)


def files_in(path: Path) -> list[Path]:
    return (
        [path] if path.is_file() else sorted(f for f in path.rglob("*") if f.is_file() and not f.is_symlink())
    )


class Bench:
    def __init__(self, scratch: Path, repeat: int) -> None:
        self.scratch = scratch
        self.repeat = repeat
        self.env = {"SE_LINT_CACHE_DIR": str(scratch / "cache")}

    def time(self, name: str, *arguments: str | Path, before: Callable[[], object] | None = None) -> Timing:
        command = tool(name)
        if not command:
            raise SystemExit(f"{name} is not installed; run: pip install {' '.join(PEERS)}")
        return time_command(
            [command, *arguments],
            cwd=self.scratch,
            repeat=self.repeat,
            before=before,
            ok=STATUSES[name],
            env=self.env,
        )

    def check(self, inputs: dict[str, Path]) -> Iterator[list[object]]:
        for name, path in inputs.items():
            files = files_in(path)
            size = f"{len(files):,} / {sum(file.stat().st_size for file in files) / 1e6:.3g}"
            peers = [self.time(peer, path).wall for peer in PEERS]
            runs = {"no cache": self.time("se-lint", "--no-cache", path)}
            if path.is_dir():
                runs |= self.cached_runs(path, [file for file in files if file.stat().st_size])
            for run, ours in runs.items():
                ratios = [f"{wall:.3f} ({wall / ours.wall:.2f}x)" for wall in peers]
                yield [name, size, run, ours.wall, ours.cpu, round(ours.peak_mb), *ratios]

    def cached_runs(self, folder: Path, files: list[Path]) -> dict[str, Timing]:
        edited = max(files, key=lambda file: (file.suffix in (".md", ".rst", ".py", ".c", ".js"), file.name))

        def edit() -> None:
            with edited.open("a") as file:
                file.write("\n")

        time_command([str(tool("se-lint")), folder], repeat=1, env=self.env)
        return {
            "cached": self.time("se-lint", folder),
            "one file edited": self.time("se-lint", folder, before=edit),
        }

    def fix(self, inputs: dict[str, Path]) -> Iterator[list[object]]:
        for name, path in inputs.items():
            target = self.scratch / f"fixed{path.suffix if path.is_file() else ''}"

            def restore(path: Path = path, target: Path = target) -> None:
                copy(path, target)

            fix = self.time("se-lint", "--no-cache", "--fix", target, before=restore)
            diff = self.time("se-lint", "--no-cache", "--diff", path)
            peers = [self.time(peer, PEER_FIX_OPTION, target, before=restore).wall for peer in PEERS]
            yield [name, fix.wall, diff.wall, round(fix.peak_mb), *peers]

    def formats(self, path: Path) -> Iterator[list[object]]:
        for name in FORMATS:
            timing = self.time("se-lint", "--format", name, path)
            yield [name, timing.wall, round(timing.peak_mb)]

    def growth(self, docs: Path) -> Iterator[list[object]]:
        for copies in (1, 10):
            folder = self.scratch / f"copies-{copies}"
            for number in range(copies):
                copy(docs, folder / str(number))
            timing = self.time("se-lint", "--no-cache", folder)
            yield [copies, timing.wall, timing.cpu, round(timing.peak_mb)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", nargs="*", type=Path, metavar="TREE")
    parser.add_argument("--docs", type=Path, required=True, help="a folder of Markdown, reST or text pages")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each command; the median is shown")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        given = [args.docs, *args.trees]
        trees = {
            "/".join(t.resolve().parts[-2:]): copy(t, scratch / f"tree-{n}") for n, t in enumerate(given)
        }
        docs_name, docs = next(iter(trees.items()))
        made = make_inputs(docs, scratch)
        # se-lint reads a file again if it is newer than this, and most of a real tree is older.
        time.sleep(TICK_NS / 1e9)
        bench = Bench(scratch, args.repeat)
        print(f"Wall seconds on {os.cpu_count()} cores. In brackets: how many times as fast se-lint is.\n")
        header = ["input", "files / MB", "run", "se-lint", "CPU", "peak MB", *PEERS]
        print_table(header, bench.check(trees | made))
        dense = made["a file dense with typos"]
        fixed = {
            "one page with typos": made["one page with typos"],
            "a file dense with typos": dense,
            docs_name: docs,
        }
        print_table(["fixing", "--fix", "--diff", "peak MB", *PEERS], bench.fix(fixed))
        print_table(["format, on the dense file", "se-lint", "peak MB"], bench.formats(dense))
        print_table([f"copies of {docs_name}", "se-lint", "CPU", "peak MB"], bench.growth(docs))


if __name__ == "__main__":
    main()
