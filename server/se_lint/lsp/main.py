"""The se-lsp command."""

import argparse
import gc
import linecache
import logging
import sys

from se_lint import __version__
from se_lint.storage import restart_in_utf8

# Each edit makes thousands of short-lived tuples, which Python's default of 700 would scan again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
# While a project is read in the background, each system call of a check must wait this long for the GIL.
THREAD_SWITCH_SECONDS = 0.0005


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

    # Loading makes lsprotocol's 700 classes, none of which is garbage.
    gc.disable()
    restart_in_utf8()
    from se_lint.lsp.requests import create_server

    server = create_server()
    # It holds the source of every method that attrs wrote.
    linecache.clearcache()
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    server.start_io()
