"""Times the se-lint command and its API beside typos and codespell, each with its default settings.

    python benchmarks/command.py --docs DOCS_SITE TREE...

Each TREE, and the docs site, is checked as it is. One page, one huge file, many tiny files and a file
dense with typos are made from the site's pages. Everything is copied first, so nothing given is changed.
"""

import argparse
import random
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Container, Iterator
from functools import partial
from pathlib import Path

from timing import Timing, print_table, time_call, time_command, tool

import se_lint
from se_lint.cli.options import FORMATS
from se_lint.project.files import HEAD_BYTES
from se_lint.project.workers import usable_cores
from se_lint.storage import TICK_NS

PEERS = ("typos", "codespell")
PEER_FIX_OPTION = "--write-changes"
# The exit statuses that mean no findings, and findings.
STATUSES = {"se-lint": (0, 1), "typos": (0, 2), "codespell": (0, 65)}
PAGE_CHARACTERS = 8_000
HUGE_CHARACTERS = 10_000_000
DENSE_CHARACTERS = 300_000
TINY_FILES = 10_000
SAMPLED_PAGES = 15
MOST_RUNS = 11


def with_typos(text: str, share: float) -> str:
    """Swaps two inner letters in that share of the longer words."""
    rng = random.Random(0)

    def typo(match: re.Match[str]) -> str:
        word, at = match[0], rng.randrange(1, len(match[0]) - 2)
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :] if rng.random() < share else word

    return re.sub(r"\b[a-z]{6,}\b", typo, text)


def pages_of(docs: Path) -> list[Path]:
    pages = max((sorted(docs.rglob(f"*.{end}")) for end in ("md", "rst", "txt")), key=len)
    if not pages:
        raise SystemExit(f"{docs} holds no .md, .rst or .txt pages")
    return pages


def from_usual_size(file: Path) -> int:
    return abs(file.stat().st_size - PAGE_CHARACTERS)


def make_inputs(pages: list[Path], scratch: Path) -> dict[str, Path]:
    texts = [page.read_text(encoding="utf-8", errors="replace") for page in pages]
    everything = "\n\n".join(texts)
    page = min(texts, key=lambda text: abs(len(text) - PAGE_CHARACTERS))
    single = {
        "one page": page,
        "one page with typos": with_typos(page, 0.02),
        "one huge file": (everything * (HUGE_CHARACTERS // len(everything) + 1))[:HUGE_CHARACTERS],
        "a file dense with typos": with_typos(everything[:DENSE_CHARACTERS], 0.5),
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


def text_files(path: Path) -> list[Path]:
    def is_text(file: Path) -> bool:
        with file.open("rb") as stream:
            return b"\0" not in stream.read(HEAD_BYTES)

    files = [path] if path.is_file() else sorted(path.rglob("*"))
    return [file for file in files if file.is_file() and not file.is_symlink() and is_text(file)]


def size_of(path: Path) -> str:
    files = text_files(path)
    return f"{len(files):,} / {sum(file.stat().st_size for file in files) / 1e6:.3g}"


class Bench:
    def __init__(self, scratch: Path, patience: float) -> None:
        self.scratch = scratch
        self.patience = patience

    def time(self, name: str, *arguments: str | Path, before: Callable[[], object] | None = None) -> Timing:
        command = tool(name)
        if not command:
            raise SystemExit(f"{name} is not installed; run: pip install {' '.join(PEERS)}")
        return time_command(
            [command, *arguments],
            cwd=self.scratch,
            repeat=MOST_RUNS,
            before=before,
            ok=STATUSES[name],
            env={"SE_LINT_CACHE_DIR": str(self.scratch / "cache")},
            patience=self.patience,
        )

    def fill_cache(self, path: Path) -> None:
        Bench(self.scratch, patience=0).time("se-lint", path)

    def check(self, inputs: dict[str, Path], has_project: Container[Path]) -> Iterator[list[object]]:
        for name, path in inputs.items():
            peers = [self.time(peer, path).wall for peer in PEERS]
            runs = {"no cache": self.time("se-lint", "--no-cache", path)}
            if path.is_dir() or path in has_project:
                runs |= self.cached_runs(path)
            size = size_of(path)
            for run, ours in runs.items():
                ratios = [f"{wall:.3f} ({wall / ours.wall:.2f}x)" for wall in peers]
                yield [name, size, run, ours.wall, ours.cpu, round(ours.peak_mb), *ratios]

    def one_file(self, trees: dict[str, Path]) -> Iterator[list[object]]:
        """As a hook checks a commit: one file, by the words of its whole project."""
        for name, tree in trees.items():
            (tree / ".git").mkdir()
            file, whole = min(text_files(tree), key=from_usual_size), self.time("typos", tree).wall
            ours = self.time("se-lint", "--no-cache", file).wall
            yield [name, ours, f"{whole:.3f} ({whole / ours:.2f}x)"]

    def cached_runs(self, path: Path) -> dict[str, Timing]:
        edited = min(text_files(path), key=from_usual_size)

        def edit() -> None:
            with edited.open("a") as file:
                file.write("\n")

        self.fill_cache(path)
        return {
            "cached": self.time("se-lint", path),
            "one file edited": self.time("se-lint", path, before=edit),
        }

    def pages(self, pages: list[Path]) -> Iterator[list[object]]:
        """What a page holds decides what se-lint must load, so several are tried, each by itself."""
        quick = Bench(self.scratch, self.patience / 8)
        rows = []
        for page in sorted(pages, key=from_usual_size)[:SAMPLED_PAGES]:
            alone = copy(page, self.scratch / f"alone{page.suffix}")
            ours, theirs = quick.time("se-lint", alone).wall, quick.time("codespell", alone).wall
            rows.append((theirs / ours, ours, theirs))
        rows.sort()
        for name, at in (("worst", 0), ("median", len(rows) // 2), ("best", -1)):
            ratio, ours, theirs = rows[at]
            yield [name, ours, f"{theirs:.3f} ({ratio:.2f}x)"]

    def fix(self, inputs: dict[str, Path]) -> Iterator[list[object]]:
        for name, path in inputs.items():
            target = self.scratch / f"fixed{path.suffix if path.is_file() else ''}"
            restore = partial(copy, path, target)
            fix = self.time("se-lint", "--no-cache", "--fix", target, before=restore)
            diff = self.time("se-lint", "--no-cache", "--diff", path)
            peers = [self.time(peer, PEER_FIX_OPTION, target, before=restore).wall for peer in PEERS]
            yield [name, fix.wall, diff.wall, round(fix.peak_mb), *peers]

    def formats(self, page: Path) -> Iterator[list[object]]:
        """From the cache, so that the time is that of the output."""
        project = self.scratch / "formats"
        project.mkdir()
        copy(page, project)
        self.fill_cache(project)
        for name in FORMATS:
            timing = self.time("se-lint", "--format", name, project)
            yield [name, timing.wall, round(timing.peak_mb)]

    def growth(self, docs: Path, huge: Path) -> Iterator[list[object]]:
        for number in range(10):
            copy(docs, self.scratch / "copies" / str(number))
        tenth = self.scratch / f"tenth{huge.suffix}"
        tenth.write_text(huge.read_text(encoding="utf-8")[: HUGE_CHARACTERS // 10], encoding="utf-8")
        for name, *paths in (("docs site", docs, self.scratch / "copies"), ("one file", tenth, huge)):
            small, large = (self.time("se-lint", "--no-cache", path) for path in paths)
            yield [name, small.wall, large.wall, f"{large.wall / small.wall:.1f}x", round(large.peak_mb)]


def api(inputs: dict[str, Path], docs: Path) -> Iterator[list[object]]:
    """Each text is new to the process, which has already checked another."""
    se_lint.check("Warm up with a seperate sentence, which is more then enough.")
    for name, path in inputs.items():
        text = path.read_text(encoding="utf-8")
        yield [f"check: {name}", time_call(partial(se_lint.check, text, path.suffix[1:]), repeat=1).wall]
    yield [
        "check_paths: docs site",
        time_call(partial(se_lint.check_paths, docs, cache=False), repeat=1).wall,
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trees", nargs="*", type=Path, metavar="TREE")
    parser.add_argument("--docs", type=Path, required=True, help="a folder of Markdown, reST or text pages")
    parser.add_argument(
        "--patience",
        type=float,
        default=2,
        help="seconds for which a command is run again; the median is shown",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        docs = copy(args.docs, scratch / "docs")
        (docs / ".git").mkdir()
        trees = {
            "/".join(t.resolve().parts[-2:]): copy(t, scratch / f"tree-{n}") for n, t in enumerate(args.trees)
        }
        pages = pages_of(docs)
        made = make_inputs(pages, scratch)
        page = copy(made["one page"], docs / f"added{made['one page'].suffix}")
        # se-lint reads a file again if it is newer than this, and most of a real tree is older.
        time.sleep(TICK_NS / 1e9)
        bench = Bench(scratch, args.patience)
        bench.fill_cache(made["one page with typos"])

        print(f"Wall seconds on {usable_cores()} cores. In brackets: how many times as fast se-lint is.\n")
        header = ["input", "text files / MB", "run", "se-lint", "CPU", "peak MB", *PEERS]
        inputs = {**trees, "docs site": docs, "one page of the docs site": page, **made}
        print_table(header, bench.check(inputs, has_project=[page]))
        print_table(["one file, no cache", "se-lint", "typos on the whole tree"], bench.one_file(trees))
        print_table([f"one page, of {SAMPLED_PAGES}", "se-lint", "codespell"], bench.pages(pages))
        texts = {name: made[name] for name in ("one page with typos", "a file dense with typos")}
        print_table(["fixing", "--fix", "--diff", "peak MB", *PEERS], bench.fix({**texts, "docs site": docs}))
        print_table(
            ["format, dense file cached", "se-lint", "peak MB"],
            bench.formats(texts["a file dense with typos"]),
        )
        print_table(
            ["growth", "once", "ten times", "ratio", "peak MB"], bench.growth(docs, made["one huge file"])
        )
        print_table(["Python API", "se-lint"], api(texts, docs))


if __name__ == "__main__":
    main()
