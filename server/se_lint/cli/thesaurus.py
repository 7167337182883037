"""The se-thesaurus command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import cast

from se_lint import __version__
from se_lint.cli import lookup_command, name_command, normalize_command, site_command
from se_lint.cli.terminal import say
from se_lint.errors import SeLintError
from se_lint.project.options import Options
from se_lint.project.workspace import Workspace


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="se-thesaurus", description="Use a thesaurus of software terms.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module, summary in (
        ("lookup", lookup_command, "show a term with its abbreviations, synonyms and misspellings"),
        ("normalize", normalize_command, "rewrite text to the representative terms"),
        ("name", name_command, "split, expand and tag the words of identifiers"),
        ("site", site_command, "write a static site for exploring the thesaurus"),
    ):
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        module.add_arguments(command)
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
    args = build_parser().parse_args(argv)
    if sys.stdout is None:
        say("se-thesaurus: standard output is closed")
        return 2
    cast(io.TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="surrogateescape")
    thesauri = (*args.leading_thesauri, *args.thesauri)
    try:
        workspace = Workspace(Options(thesauri=thesauri, isolated=args.leading_isolated or args.isolated))
        if args.command == "normalize":
            status = normalize_command.run(args, workspace)
        else:
            command = {"lookup": lookup_command, "name": name_command, "site": site_command}[args.command]
            status = command.run(args, workspace.thesaurus_for("-"))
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
