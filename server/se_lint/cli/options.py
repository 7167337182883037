"""Reads the options of se-lint."""

import argparse
from contextlib import suppress
from typing import NoReturn

from se_lint import __version__
from se_lint.config.layers import LOCALES, is_chance, locale_named
from se_lint.errors import SeLintError
from se_lint.rules.table import RULES

FORMATS = ("text", "line", "json", "sarif", "github", "gitlab")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SeLintError(f"{message} (see se-lint --help)")


def _help_formatter(prog: str) -> argparse.HelpFormatter:
    # argparse makes one for each argument, and without a width it imports shutil to ask the terminal.
    return argparse.HelpFormatter(prog, max_help_position=28, width=100)


def _rule_names(value: str) -> list[str]:
    names = value.replace(",", " ").split()
    for name in names or [""]:
        if name not in RULES and name != "all":
            from se_lint.config.own import unknown

            raise argparse.ArgumentTypeError(unknown("rule", name, RULES))
    return list(RULES) if "all" in names else names


def _chance(value: str) -> float:
    with suppress(ValueError):
        if is_chance(chance := float(value)):
            return chance
    raise argparse.ArgumentTypeError(f"`{value}` is not a number from 0 to 1")


def _locale(value: str) -> str:
    if not (locale := locale_named(value)):
        raise argparse.ArgumentTypeError(
            f"unknown locale `{value}`; choose from {', '.join(LOCALES.values())}"
        )
    return locale


def _job_count(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError("needs a whole number, 1 or more")
    return int(value)


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="se-lint",
        usage="se-lint [OPTIONS] [PATH ...]",
        description="Check the spelling of docs, comments, strings and names.",
        epilog="Exit status: 0 with no error-level finding, 1 with one, 2 if the job could not be done.",
        formatter_class=_help_formatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: .); - is standard input")
    add("--version", action="version", version=f"se-lint {__version__}")

    add = parser.add_argument_group("fixing").add_argument
    add("--fix", action="store_true", help="make the clear fixes in prose and comments")
    add("--diff", action="store_true", help="print those fixes as a patch, and write nothing")
    add("-i", "--interactive", action="store_true", help="ask what to do about each finding")
    add("--fix-strings", action="store_true", help="fix string literals too")
    add("--fix-names", action="store_true", help="rename misspelled names too, throughout the project")

    add = parser.add_argument_group("what to check").add_argument
    rules = {"type": _rule_names, "action": "extend", "metavar": "RULES"}
    add("--select", **rules, help="run only these rules, such as misspelling,variant or all")  # type: ignore[arg-type]
    add("--extend-select", default=[], **rules, help="run these rules too")  # type: ignore[arg-type]
    add("--exclude", default=[], action="append", metavar="PATTERN", help="skip the paths that match")
    add("--changed-since", metavar="REV", help="report only on lines changed since this git revision")
    add("--baseline", metavar="FILE", help="use this baseline (default: se-lint-baseline.json, if found)")
    add("--no-baseline", action="store_true", help="report the findings in the baseline too")
    add("--stdin-filename", metavar="PATH", help="check standard input as if it were this file")

    add = parser.add_argument_group("settings").add_argument
    add("--config", metavar="FILE", help="read this config instead of looking for se-lint.toml")
    add("--isolated", action="store_true", help="look for no config, word list or baseline")
    add(
        "--thesaurus", default=[], action="append", metavar="FILE", help="lay this thesaurus over the default"
    )
    add("--locale", type=_locale, help="en-US, en-GB, en-CA, en-AU, or en to accept all their spellings")
    add(
        "--min-confidence", type=_chance, metavar="P", help="report misspellings from this chance on (0 to 1)"
    )
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("-j", "--jobs", type=_job_count, metavar="N", help="use up to N processes (default: the cores)")

    add = parser.add_argument_group("output").add_argument
    add("--format", default="text", choices=FORMATS, metavar="FORMAT", help=", ".join(FORMATS))
    add(
        "--color",
        default="auto",
        choices=("auto", "always", "never"),
        metavar="WHEN",
        help="auto, always or never",
    )
    add("-q", "--quiet", action="store_true", help="print no summary, notice or progress")

    add = parser.add_argument_group("instead of reporting findings").add_argument
    add("--write-baseline", action="store_true", help="record the findings, so that only new ones fail")
    add("--report-unused", action="store_true", help="list the words and directives no longer needed")
    add("--explain", metavar="WORD", help="show why a word is flagged or passed")
    add("--add-word", default=[], action="append", metavar="WORD", help="add a word to the project's config")
    add("--list-files", action="store_true", help="list the files that would be checked")

    args = parser.parse_intermixed_args(argv)
    if (args.fix_strings or args.fix_names) and not args.interactive:
        args.fix = True
    # With both, the one that writes nothing wins.
    args.fix = args.fix and not args.diff
    if not args.paths:
        args.paths = ["-" if args.stdin_filename else "."]
    _refuse_conflicts(parser, args)
    return args


def _refuse_conflicts(parser: Parser, args: argparse.Namespace) -> None:
    def given(*names: str) -> list[str]:
        return [
            f"--{name}" for name in names if getattr(args, name.replace("-", "_")) not in (None, False, [])
        ]

    modes = (
        "fix",
        "diff",
        "interactive",
        "write-baseline",
        "report-unused",
        "explain",
        "add-word",
        "list-files",
    )
    for clash in (
        given(*modes),
        given("write-baseline", "report-unused", "changed-since"),
        given("baseline", "no-baseline"),
    ):
        if len(clash) > 1:
            parser.error(f"{clash[0]} and {clash[1]} cannot be used together")
    if "" in args.paths:
        parser.error("a path is empty")
    if "-" in args.paths:
        for option in given("interactive", "write-baseline", "changed-since"):
            parser.error(f"{option} does not work on standard input")
        if args.fix and len(args.paths) > 1:
            parser.error("--fix takes standard input only by itself")
    elif args.stdin_filename:
        parser.error("--stdin-filename needs - among the paths")
    if args.format != "text":
        for option in given("diff", "interactive"):
            parser.error(f"{option} has an output of its own, and takes no --format")
