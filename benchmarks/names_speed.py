"""Times the splitting, tagging and expansion of names, by command and by Python API.

    python benchmarks/names_speed.py FOLDER

FOLDER holds source code. Its distinct names of two words or more are the input, so no cache ever holds a
whole name. If Lingua::EN::Tagger is installed, it is timed on the same words.
"""

import argparse
import random
import re
from collections.abc import Iterator
from pathlib import Path

from timing import Timing, print_table, time_call, time_command, tool

from se_builder.evaluation.taggers import ENGLISH_COMMAND, has_english_tagger
from se_builder.training.word_profiles import source_files
from se_lint.names.parts import CONTEXTS, parts
from se_lint.names.reader import NameReader
from se_lint.thesaurus.file import Thesaurus

NAMES = 30_000


def measure(names: list[str]) -> Iterator[tuple[str, int, Timing]]:
    """Each repeat makes a new reader, so that it starts with empty caches."""
    split = list(map(parts, names))

    def tag() -> None:
        reader = NameReader(Thesaurus())
        for number, words in enumerate(split):
            reader.tag(words, CONTEXTS[number % len(CONTEXTS)])

    command = [str(tool("se-thesaurus")), "--isolated", "name", "--json"]
    spaced = "\n".join(map(" ".join, split)).encode()
    yield "`se-thesaurus name`, one name", 1, time_command([*command, "getUsrCfg"], repeat=7, ok=(0,))
    for what, lines in [("already split", spaced), ("whole", "\n".join(names).encode())]:
        yield (
            f"`se-thesaurus name`, {what}",
            len(names),
            time_command(command, stdin=lines, repeat=1, ok=(0,)),
        )
    yield "API, tagging", len(names), time_call(tag, 1)
    yield "API, splitting", len(names), time_call(lambda: list(map(NameReader(Thesaurus()).split, names)), 1)
    yield "API, all three", len(names), time_call(lambda: list(map(NameReader(Thesaurus()).read, names)), 1)
    if has_english_tagger():
        yield "Lingua::EN::Tagger", len(names), time_command(ENGLISH_COMMAND, stdin=spaced, repeat=1, ok=(0,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    found: set[str] = set()
    for path in source_files(parser.parse_args().folder):
        found.update(re.findall(r"\b[A-Za-z_]\w{2,60}\b", path.read_text("ascii", "replace")))
    names = sorted(name for name in found if len(parts(name)) > 1)
    if not names:
        parser.error("the folder has no source files")
    names = random.Random(1).sample(names, min(NAMES, len(names)))
    print_table(
        ["What", "Names", "Wall s", "CPU s", "Peak MB", "Names a CPU second"],
        ([what, count, *timing, round(count / timing.cpu)] for what, count, timing in measure(names)),
    )


if __name__ == "__main__":
    main()
