"""se-thesaurus name."""

import argparse
import json

from se_lint.cli.input_lines import queries
from se_lint.cli.terminal import printable, width
from se_lint.names.contexts import CONTEXTS
from se_lint.thesaurus.stack import Thesaurus


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="default: each line of standard input")
    add("--json", action="store_true", help="print one JSON object for each name")
    add("--context", choices=CONTEXTS, help="what the names name (default: guessed from each)")
    add("--fine", action="store_true", help="tell adjectives, participles, pronouns and particles apart")
    add("--nearby", default="", metavar="TEXT", help="code around the names, which helps to expand them")


def run(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
    from se_lint.names.reader import NameReader

    reader = thesaurus.view(NameReader)
    for query in queries(args.names):
        name = reader.read(query, args.context, args.nearby, fine=args.fine)
        if args.json:
            answer = json.dumps(name._asdict())
        else:
            column = max(map(width, name.words), default=0)
            lines = [f"{query}: {name.phrase}"]
            for word, tag, expansion in zip(name.words, name.tags, name.expansions, strict=True):
                meaning = "" if expansion == word.lower() else expansion
                lines.append(f"  {word}{' ' * (column - width(word))}  {tag:3}  {meaning}".rstrip())
            answer = "\n".join(map(printable, lines))
        # Another program may be waiting for this answer before it sends the next name.
        print(answer, flush=True)
    return 0
