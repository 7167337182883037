"""The se-lsp command."""

import argparse
import logging

from se_lint import __version__
from se_lint.lsp.startup import load_server


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="se-lsp",
        description="The se-lint language server. An editor starts it and talks to it on stdio.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--stdio", action="store_true", help="the only transport; some clients pass this")
    parser.parse_args()
    # Editors show standard error to users, and pygls warns of harmless things such as a late cancellation.
    logging.basicConfig(level=logging.ERROR)
    load_server().start_io()
