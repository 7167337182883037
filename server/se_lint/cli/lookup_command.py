"""se-thesaurus lookup."""

import argparse
import json
from collections.abc import Iterator

from se_lint.cli.input_lines import queries
from se_lint.cli.terminal import printable
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.entry import entry_for
from se_lint.thesaurus.stack import Thesaurus

HEADINGS = {
    FormKind.VARIANT: "variants",
    FormKind.ALIAS: "other names",
    FormKind.INFLECTION: "inflections",
    FormKind.ABBREVIATION: "abbreviations",
    FormKind.MISSPELLING: "misspellings",
}
MOST_SHOWN = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("queries", nargs="*", metavar="QUERY", help="default: each line of standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each query")


def run(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
    for number, query in enumerate(queries(args.queries)):
        if args.json:
            answer = json.dumps(entry_for(thesaurus, query))
        else:
            answer = "\n" * bool(number) + "\n".join(
                map(printable, _describe(query, thesaurus.view(Concepts)))
            )
        # Another program may be waiting for this answer before it sends the next query.
        print(answer, flush=True)
    return 0


def _describe(query: str, concepts: Concepts) -> Iterator[str]:
    senses = concepts.senses(query)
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
