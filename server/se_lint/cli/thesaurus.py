"""The se-thesaurus command."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from typing import TypedDict, cast

from se_lint import __version__
from se_lint.cli import normalize
from se_lint.cli.terminal import printable, queries, say, width
from se_lint.config.layers import Options
from se_lint.config.resolver import Resolver
from se_lint.errors import SeLintError
from se_lint.names.parts import CONTEXTS
from se_lint.normalization.lookup import senses_of
from se_lint.storage import restart_in_utf8
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="se-thesaurus", description="Use a thesaurus of software terms.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, add_arguments, summary in (
        ("lookup", _lookup_arguments, "show a term with its abbreviations, synonyms and misspellings"),
        ("normalize", normalize.add_arguments, "rewrite text to the representative terms"),
        ("name", _name_arguments, "split, expand and tag the words of identifiers"),
        ("site", _site_arguments, "write a static site for exploring the thesaurus"),
    ):
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        add_arguments(command)
        # Both `se-thesaurus --thesaurus FILE lookup` and `se-thesaurus lookup --thesaurus FILE` work.
        _add_shared_arguments(command, "")
    _add_shared_arguments(parser, "leading_")
    return parser


def _add_shared_arguments(parser: argparse.ArgumentParser, prefix: str) -> None:
    parser.add_argument(
        "--thesaurus",
        dest=f"{prefix}thesauri",
        action="append",
        default=[],
        metavar="FILE",
        help="lay this thesaurus over the default one; may be repeated, and the first wins",
    )
    parser.add_argument("--isolated", dest=f"{prefix}isolated", action="store_true", help="read no config")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        restart_in_utf8()
        # A long text makes millions of objects and next to no cycles.
        gc.set_threshold(1_000_000)
    args = build_parser().parse_args(argv)
    if sys.stdout is None:
        say("se-thesaurus: standard output is closed")
        return 2
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="surrogateescape")
    thesauri = (*args.leading_thesauri, *args.thesauri)
    try:
        resolver = Resolver(Options(thesauri=thesauri, isolated=args.leading_isolated or args.isolated))
        if args.command == "normalize":
            status = normalize.run(args, resolver)
        else:
            command = {"lookup": _lookup, "name": _name, "site": _site}[args.command]
            status = command(args, resolver.thesaurus_for("-"))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (SeLintError, OSError) as error:
        say(f"se-thesaurus: {error}")
        return 2
    except KeyboardInterrupt:
        return 130


HEADINGS = {
    FormKind.VARIANT: "variants",
    FormKind.ALIAS: "other names",
    FormKind.INFLECTION: "inflections",
    FormKind.ABBREVIATION: "abbreviations",
    FormKind.MISSPELLING: "misspellings",
}
MOST_SHOWN = 12


def _lookup_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("queries", nargs="*", metavar="QUERY", help="default: each line of standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each query")


def _lookup(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
    for number, query in enumerate(queries(args.queries)):
        if args.json:
            answer = json.dumps(entry_for(thesaurus, query))
        else:
            answer = "\n" * bool(number) + "\n".join(map(printable, _describe(query, thesaurus)))
        # Another program may be waiting for this answer before it sends the next query.
        print(answer, flush=True)
    return 0


def _describe(query: str, thesaurus: Thesaurus) -> Iterator[str]:
    concepts, senses = thesaurus.view(Concepts), senses_of(thesaurus, query)
    if not senses:
        yield f"{query}: not in the thesaurus"
        return
    concept, form, _ = senses[0]
    yield concept.term if fold(query) == fold(concept.term) else f"{query}: {form.kind} of {concept.term}"
    expansions = [expansion.term for expansion in concepts.expansions(query)]
    rows = {
        "stands for": [] if expansions == [concept.term] else expansions,
        **{heading: concept.texts(kind) for kind, heading in HEADINGS.items()},
        "related": list(concept.related),
    }
    for heading, texts in rows.items():
        if texts:
            more = f", and {len(texts) - MOST_SHOWN} more" if len(texts) > MOST_SHOWN else ""
            yield f"  {heading:14} {', '.join(texts[:MOST_SHOWN])}{more}"


class LookupAnswer(TypedDict):
    query: str
    term: str | None
    expansions: list[str]
    synonyms: list[str]
    abbreviations: list[str]
    misspellings: list[str]


def entry_for(thesaurus: Thesaurus, query: str) -> LookupAnswer:
    concepts = thesaurus.view(Concepts)
    concept = next((sense.concept for sense in senses_of(thesaurus, query)), None)
    if concept is None:
        return LookupAnswer(
            query=query, term=None, expansions=[], synonyms=[], abbreviations=[], misspellings=[]
        )
    return LookupAnswer(
        query=query,
        term=concept.term,
        expansions=[expansion.term for expansion in concepts.expansions(query)],
        synonyms=concept.texts(FormKind.VARIANT, FormKind.ALIAS, FormKind.INFLECTION),
        abbreviations=concept.texts(FormKind.ABBREVIATION),
        misspellings=concept.texts(FormKind.MISSPELLING),
    )


def _name_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="default: each line of standard input")
    add("--json", action="store_true", help="print one JSON object for each name")
    add("--context", choices=CONTEXTS, help="what the names name (default: guessed from each)")
    add("--fine", action="store_true", help="tell adjectives, participles, pronouns and particles apart")
    add("--nearby", default="", metavar="TEXT", help="code around the names, which helps to expand them")


def _name(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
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


CREDIT = (
    "Terms are mined from Stack Overflow, Wikipedia and other public text, and shared under CC BY-SA 4.0."
)


def _site_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder, or an earlier site")
    parser.add_argument("--no-default", action="store_true", help="show only your own thesauri")


def _site(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
    from pathlib import Path

    from se_lint.site.writer import write_site

    layers = thesaurus.layers[:-1] if args.no_default else thesaurus.layers
    if not layers:
        raise SeLintError("--no-default leaves nothing to show; give --thesaurus, or write a glossary")
    count = write_site(Path(args.folder), Concepts.of_files(layers), "" if args.no_default else CREDIT)
    print(f"Wrote {count:,} terms. Open {Path(args.folder, 'index.html')} in a browser.")
    return 0
