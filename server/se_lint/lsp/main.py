"""The se-lsp command."""

import argparse
import gc
import logging

from se_lint import __version__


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

    # lsprotocol builds hundreds of classes. One collection afterwards is quicker than many meanwhile.
    gc.disable()
    from se_lint.lsp.routes import create_server

    server = create_server()
    gc.collect()
    gc.freeze()
    gc.enable()
    server.start_io()
