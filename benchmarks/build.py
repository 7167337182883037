"""Times se-build on growing shares of a corpus.

    python benchmarks/build.py CORPUS [--shares 0.1 1] [--built WORK] [--team Posts.xml] [se-build's options]

CORPUS has the folders software/ and general/, of JSON Lines files. A share is every nth line, and every
nth package of --reference.
"""

import argparse
import itertools
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import print_table, time_command, tool

from se_builder.corpus.grams import Grams
from se_builder.corpus.records import open_stream, unpacked_name
from se_builder.runtime.build import Build
from se_builder.runtime.steps import RECORD, cost_of


def take_share(corpus: Path, reference: Path | None, share: float, folder: Path) -> list[str | Path]:
    """Returns se-build's options for it."""
    if (step := round(1 / share)) > 1:
        for path in [*corpus.glob("software/*"), *corpus.glob("general/*")]:
            copy = folder / path.parent.name / unpacked_name(path.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            with open_stream(path) as lines, copy.open("wb") as out:
                out.writelines(itertools.islice(lines, 0, None, step))
        for package in sorted(reference.glob("*/"))[::step] if reference else ():
            shutil.copytree(package, folder / "reference" / package.name, symlinks=True)
        corpus, reference = folder, reference and folder / "reference"
    texts: list[str | Path] = ["--software", corpus / "software", "--general", corpus / "general"]
    return [*texts, "--reference", reference] if reference else texts


def se_build(folder: Path, *arguments: str | Path) -> float:
    command = [tool("se-build") or "se-build", "--work", folder / "work", "--out", folder / "out", *arguments]
    return time_command(command, repeat=1, ok=(0,)).wall


def measure(build: Build) -> dict[str, object]:
    costs = {record.parent.name: cost_of(record.parent) for record in build.work.glob(f"*/{RECORD}")}
    grams = Grams(build.folder("count-software"))
    return {
        "software words": grams.total,
        "words and runs counted": len(grams),
        "wall s": round(sum(cost.seconds for cost in costs.values())),
        "peak MB": max(cost.peak_megabytes for cost in costs.values()),
        "work folder MB": sum(path.stat().st_size for path in build.work.rglob("*")) // 10**6,
        "CPU s": round(sum(cost.cpu_seconds for cost in costs.values())),
    } | {
        f"{step}, CPU s and MB": f"{c.cpu_seconds:.0f}, {c.peak_megabytes}"
        for step, c in sorted(costs.items())
    }


def builds(args: argparse.Namespace, options: list[str]) -> Iterator[tuple[str, Build]]:
    for share in args.shares:
        with tempfile.TemporaryDirectory() as name:
            texts = take_share(args.corpus, args.reference, share, Path(name, "corpus"))
            se_build(Path(name), "--public", *texts, *options)
            yield f"share {share:g}", Build.open(Path(name, "work"))
    if args.built:
        yield "built before", Build.open(args.built)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--shares", type=float, nargs="*", default=[0.1, 1])
    parser.add_argument("--reference", type=Path, help="a folder of packages")
    parser.add_argument("--built", type=Path, help="also report the build that left this work folder")
    parser.add_argument("--team", type=Path, help="also time a team's build of this file, with no options")
    args, options = parser.parse_known_args()
    columns = {title: measure(build) for title, build in builds(args, options)}
    figures = dict.fromkeys(figure for column in columns.values() for figure in column)
    print_table(["", *columns], [(it, *(c.get(it, "") for c in columns.values())) for it in figures])
    if args.team:
        with tempfile.TemporaryDirectory() as name:
            seconds = se_build(Path(name), "--software", args.team)
            print_table(["team build", "wall s"], [(args.team.name, seconds)])


if __name__ == "__main__":
    main()
