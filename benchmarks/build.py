"""Times se-build on growing shares of a corpus, beside a plain gensim pipeline.

    python benchmarks/build.py CORPUS [--shares 0.1 0.3 1] [--until neighbours] [--team Posts.xml]

CORPUS has the folders software/ and general/, of JSON Lines files. A share is every nth line.
"""

import argparse
import itertools
import os
import tempfile
from pathlib import Path

# Both sides are charged for one thread's work, not for idle threads that spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from plain_gensim import cpu_seconds_without_training
from timing import print_table, time_command, tool

from se_builder.build import Build
from se_builder.grams import Grams
from se_builder.sources.streams import open_stream, unpacked_name
from se_builder.steps import RECORD, Cost, cost_of

STAGES = {
    "phrases": ("clean-software", "count-software", "phrases"),
    "terms": ("clean-general", "count-general", "terms-software"),
    "neighbours": ("neighbours",),
}


def take_share(corpus: Path, share: float, folder: Path) -> Path:
    if share == 1:
        return corpus
    for path in [*corpus.glob("software/*"), *corpus.glob("general/*")]:
        copy = folder / path.parent.name / unpacked_name(path.name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with open_stream(path) as lines, copy.open("wb") as out:
            out.writelines(itertools.islice(lines, 0, None, round(1 / share)))
    return folder


def se_build(folder: Path, *arguments: str | Path) -> float:
    command = [tool("se-build") or "se-build", "--work", folder / "work", "--out", folder / "out", *arguments]
    return time_command(command, repeat=1, ok=(0,)).wall


def costs_in(work: Path) -> dict[str, Cost]:
    return {record.parent.name: cost_of(record.parent) for record in work.glob(f"*/{RECORD}")}


def compare_with_gensim(work: Path, scratch: Path) -> None:
    costs = costs_in(work)
    theirs = cpu_seconds_without_training(Build.open(work), scratch)
    ours = {stage: sum(costs[step].cpu_seconds for step in steps) for stage, steps in STAGES.items()}
    rows = [(stage, ours[stage], theirs[stage]) for stage in STAGES]
    rows.append(("those three", sum(ours.values()), sum(theirs.values())))
    untrained = sum(cost.cpu_seconds for step, cost in costs.items() if step != "vectors")
    rows.append(("with every later step", untrained, sum(theirs.values())))
    print_table(["stage", "se-build CPU s", "gensim CPU s", "ratio"], [(*r, r[2] / r[1]) for r in rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--shares", type=float, nargs="*", default=[0.1, 1], help="gensim gets the first")
    parser.add_argument("--team", type=Path, help="also time a team's build of this file, with no options")
    args, options = parser.parse_known_args()
    rows = []
    for share in args.shares:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            corpus = take_share(args.corpus, share, folder / "corpus")
            texts = ["--software", corpus / "software", "--general", corpus / "general"]
            wall = se_build(folder, "--public", *texts, *options)
            grams, costs = Grams(folder / "work/count-software"), costs_in(folder / "work")
            cpu, training = sum(cost.cpu_seconds for cost in costs.values()), costs["vectors"].cpu_seconds
            peak = max(cost.peak_megabytes for cost in costs.values())
            rows.append((share, grams.total, len(grams), wall, training, cpu - training, peak))
            if len(rows) == 1:
                compare_with_gensim(folder / "work", folder)
    header = ["share", "words", "vocabulary", "wall s", "training CPU s", "other CPU s", "peak MB"]
    print_table(header, rows)
    if args.team:
        with tempfile.TemporaryDirectory() as name:
            print_table(
                ["team build", "wall s"], [(args.team.name, se_build(Path(name), "--software", args.team))]
            )


if __name__ == "__main__":
    main()
