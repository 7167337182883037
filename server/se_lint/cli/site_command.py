"""se-thesaurus site."""

import argparse

from se_lint.errors import SeLintError
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.stack import Thesaurus

CREDIT = (
    "Terms are mined from Stack Overflow, Wikipedia and other public text, and shared under CC BY-SA 4.0."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder, or an earlier site")
    parser.add_argument("--no-default", action="store_true", help="show only your own thesauri")


def run(args: argparse.Namespace, thesaurus: Thesaurus) -> int:
    from pathlib import Path

    from se_lint.site.writer import write_site

    layers = thesaurus.layers[:-1] if args.no_default else thesaurus.layers
    if not layers:
        raise SeLintError("--no-default leaves nothing to show; name a thesaurus with --thesaurus")
    count = write_site(Path(args.folder), Concepts.of_files(layers), "" if args.no_default else CREDIT)
    print(f"Wrote {count:,} terms. Open {Path(args.folder, 'index.html')} in a browser.")
    return 0
