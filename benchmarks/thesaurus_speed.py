"""Times look-up and normalization, by command and by Python API.

    python benchmarks/thesaurus_speed.py FOLDER

FOLDER holds the text to normalize: the Markdown and reStructuredText files under it, up to 2 MB.
If NLTK is installed, its Porter stemmer is timed on the same text, as the usual way to normalize.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from timing import Timing, print_table, time_call, time_command, tool

import se_lint

QUERIES = 20_000
MOST_CHARACTERS = 2_000_000
SENTENCE = "We moved the andriod app's node js server to k8s, and put it on Github.\n"

# What was timed, how many units of work it was, their name, and the time.
Row = tuple[str, int, str, Timing]


def by_command(queries: list[str], text: str) -> Iterator[Row]:
    def run(*arguments: str, stdin: str = "", repeat: int = 3) -> Timing:
        command = [str(tool("se-thesaurus")), "--isolated", *arguments]
        return time_command(command, stdin=stdin.encode(), repeat=repeat, ok=(0,))

    words = len(text.split())
    records = "".join(json.dumps({"text": paragraph}) + "\n" for paragraph in text.split("\n\n"))
    yield "Python alone", 1, "run", time_command([sys.executable, "-c", ""])
    yield "`lookup`", 1, "query", run("lookup", "eclispe", repeat=9)
    yield "`lookup --json`", len(queries), "queries", run("lookup", "--json", stdin="\n".join(queries))
    yield "`normalize`", len(SENTENCE.split()), "words", run("normalize", stdin=SENTENCE, repeat=9)
    yield "`normalize`", words, "words", run("normalize", stdin=text)
    yield "`normalize --fold`", words, "words", run("normalize", "--fold", stdin=text)
    yield "`normalize --field`", words, "words", run("normalize", "--field", "text", stdin=records)
    with tempfile.TemporaryDirectory() as folder:
        yield "`site`", 1, "run", run("site", folder, repeat=1)


def by_api(queries: list[str], text: str) -> Iterator[Row]:
    """Each repeat opens the thesaurus anew, so that nothing is answered from an earlier one's cache."""

    def look_up() -> None:
        thesaurus = se_lint.Thesaurus()
        for query in queries:
            se_lint.lookup(query, thesaurus=thesaurus)

    def normalize(fold: bool) -> None:
        se_lint.normalize(text, fold=fold, thesaurus=se_lint.Thesaurus())

    words = text.split()
    script = "import se_lint; se_lint.lookup('eclispe')"
    yield "Python, import and `lookup()`", 1, "query", time_command([sys.executable, "-c", script])
    yield "`lookup()`", len(queries), "queries", time_call(look_up, 3)
    yield "`normalize()`", len(words), "words", time_call(partial(normalize, False), 3)
    yield "`normalize(fold=True)`", len(words), "words", time_call(partial(normalize, True), 3)
    if find_spec("nltk"):
        from nltk.stem import PorterStemmer

        stem = PorterStemmer().stem
        yield "NLTK's Porter stemmer", len(words), "words", time_call(lambda: list(map(stem, words)), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    files = sorted(path for path in parser.parse_args().folder.rglob("*") if path.suffix in (".md", ".rst"))
    text = "\n\n".join(path.read_text("utf-8", "replace") for path in files)[:MOST_CHARACTERS]
    if not text:
        parser.error("the folder has no .md or .rst files")
    queries = random.Random(1).sample([form.text for c in se_lint.concepts() for form in c.forms], QUERIES)
    rows = (row for timed in (by_command, by_api) for row in timed(queries, text))
    print_table(
        ["What", "Input", "Wall s", "CPU s", "Peak MB"],
        ([what, f"{count:,} {unit}", *timing] for what, count, unit, timing in rows),
    )


if __name__ == "__main__":
    main()
