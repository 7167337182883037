"""The `se-build` command."""

import argparse
import importlib
import io
import os
import sys
from contextlib import closing
from dataclasses import fields
from pathlib import Path

from se_builder.settings import BuildSettings, add_options, bounded, sized_defaults
from se_lint import __version__
from se_lint.errors import SeLintError

COMMANDS = {
    "gather": "se_builder.gathering.command",
    "release": "se_builder.gathering.release",
    "evaluate": "se_builder.evaluation.command",
    "train-speller": "se_builder.training.speller",
    "train-real-words": "se_builder.training.real_words.command",
    "train-names": "se_builder.training.names",
}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "se-build",
        usage="%(prog)s --software PATH... [--general PATH...] --out FILE [options]\n"
        f"       %(prog)s {{{','.join(COMMANDS)}}} ...",
        description="Build a thesaurus of software terms from text: Stack Exchange and MediaWiki dumps, "
        "JSON Lines, mbox, GitHub issue JSON, git repositories, and folders of docs and code.",
    )
    add = parser.add_argument

    def add_paths(name: str, help: str, required: bool = False) -> None:
        add(name, type=Path, nargs="+", action="extend", metavar="PATH", required=required, help=help)

    add_paths("--software", "the text to learn from", required=True)
    add_paths("--general", "text to contrast it with (default: the counts in the default thesaurus)")
    add_paths("--reference", "folders of edited docs and code, one subfolder a package")
    add_paths("--names", "tables of official names and their aliases, as JSON Lines")
    add(
        "--labelled-pairs", type=Path, metavar="FILE", help="abbreviations to learn the choice of senses from"
    )
    add("--word-lists", type=Path, metavar="DIR", help="SCOWL's English word lists")
    add("--right-words", type=Path, metavar="FILE", help="with --word-lists: words that only look like typos")
    add("--out", type=Path, required=True, metavar="FILE", help="the thesaurus to write")
    add("--notice", metavar="TEXT", help="a line of credit or licence to record in it")
    add("--work", type=Path, metavar="DIR", help="where steps keep their output (default: the user's cache)")
    add("--jobs", type=bounded(int, 1), metavar="N", help="local processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")
    add(
        "--redo",
        nargs="+",
        action="extend",
        default=[],
        metavar="STEP",
        help="run these even if they are done",
    )
    add("--until", metavar="STEP", help="stop after this step, and write no thesaurus")
    add("--quiet", action="store_true", help="print only problems")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add_options(parser, BuildSettings, list(sized_defaults(0)))
    return parser


def check_paths(args: argparse.Namespace) -> None:
    """A fault that would show only at the end of a long build."""
    if args.out.is_dir() or not os.access(args.out.parent, os.W_OK):
        reason = "it is a folder" if args.out.is_dir() else "its folder is missing or read-only"
        raise SeLintError(f"{args.out}: cannot write the thesaurus: {reason}")
    if args.out.resolve() in {path.resolve() for path in [*args.software, *(args.general or ())]}:
        raise SeLintError(f"{args.out}: --out names one of the sources")
    for folder in filter(None, [args.word_lists, *(args.reference or ())]):
        if not folder.is_dir():
            raise SeLintError(f"{folder}: no such folder")


def build_thesaurus(args: argparse.Namespace) -> None:
    from se_builder.pipeline import run_steps, write_thesaurus
    from se_builder.runtime.build import Build, claim, default_work_folder
    from se_builder.runtime.workers import LocalWorkers
    from se_builder.summary import corpus_lines, cost_lines, learned_lines
    from se_lint.project.workers import usable_cores

    def absolute(paths: list[Path] | None) -> tuple[Path, ...]:
        return tuple(path.absolute() for path in paths or ())

    check_paths(args)
    given = {field.name: getattr(args, field.name) for field in fields(BuildSettings) if field.name in args}
    build = Build(
        (args.work or default_work_folder(args.out)).absolute(),
        software=absolute(args.software),
        general=absolute(args.general),
        reference=absolute(args.reference),
        names=absolute(args.names),
        labelled_pairs=args.labelled_pairs,
        word_lists=args.word_lists and args.word_lists.absolute(),
        right_words=args.right_words,
        workers=LocalWorkers(args.jobs or usable_cores()),
        show_progress=not args.quiet,
    )
    with claim(build.work):
        if args.scheduler:
            from se_builder.runtime.cluster import connect

            build.workers = connect(args.scheduler, build.work)
        with closing(build.workers):
            ran = run_steps(build, given, args.redo, args.until)
        if not args.until:
            write_thesaurus(build, args.out.resolve(), args.notice)
        if not args.quiet:
            learned = [] if args.until else learned_lines(build, args.out)
            print(*corpus_lines(build), *learned, "", *cost_lines(build, ran), "", sep="\n")
            print(f"The steps' output, with a copy of the text, is in {build.work}")
            if not args.until:
                print(f"Wrote {args.out} ({args.out.stat().st_size:,} bytes)")


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # Work is spread by process. Threads inside NumPy would only compete with it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if argv and argv[0] in COMMANDS:
            return int(importlib.import_module(COMMANDS[argv[0]]).main(argv[1:]) or 0)
        build_thesaurus(make_parser().parse_args(argv))
        return 0
    except KeyboardInterrupt:
        print("se-build: interrupted; the same command resumes a build", file=sys.stderr)
        return 130
    except ModuleNotFoundError as error:
        problem = f"{error.name} is not installed; se-build needs the extra se-lint[builder]"
        problem += ", and Python 3.13 or older" * (error.name == "gensim")
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except SeLintError as error:
        problem = str(error)
    print(f"se-build: {problem}", file=sys.stderr)
    return 2
