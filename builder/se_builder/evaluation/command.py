"""`se-build evaluate`: the paper's evaluation, on given gold files."""

import argparse
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from se_builder.concepts.mining import concepts_by_paper
from se_builder.evaluation.names import NAME_GOLD_FILES, has_gold, report
from se_builder.evaluation.thesaurus import (
    Score,
    abbreviation_coverage,
    by_thesaurus,
    draw_sample,
    labelled_precision,
    plain_words,
    porter_stemming,
    read_questions,
    synonym_coverage,
    tag_consistency,
    tag_coverage,
    wordnet_lemmatization,
)
from se_builder.runtime.build import Build
from se_lint.errors import SeLintError
from se_lint.thesaurus.concept import KEYS, concept_sections
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import DEFAULT_PATH, Container, Thesaurus, write_container

Measure = Callable[[Concepts, Path], Iterable[tuple[str, Score]]]

GOLD_FILES: dict[str, Measure] = {
    "so_tags.tsv": tag_coverage,
    "wikipedia_abbreviations.tsv": abbreviation_coverage,
    "so_tag_synonyms.tsv": synonym_coverage,
}
ALL_GOLD = ", ".join([*GOLD_FILES, *NAME_GOLD_FILES])
WORDNET = Path("/usr/share/wordnet")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="se-build evaluate", description="Measure a thesaurus. Prints Markdown."
    )
    add = parser.add_argument
    add("--thesaurus", type=Path, default=Path(DEFAULT_PATH), metavar="FILE", help="default: the shipped one")
    add("--gold", type=Path, metavar="DIR", help=f"a folder with any of {ALL_GOLD}")
    add(
        "--posts",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="tagged questions, for tag consistency",
    )
    add(
        "--wordnet",
        type=Path,
        default=WORDNET,
        metavar="DIR",
        help=f"WordNet's database (default: {WORDNET})",
    )
    add(
        "--work",
        type=Path,
        metavar="DIR",
        help="a build's work folder: also measure the paper's method on it",
    )
    add("--labelled", type=Path, metavar="FILE", help="a sample whose last column says yes or no")
    add("--no-names", action="store_true", help="skip the files of identifiers in --gold, which take longest")
    add("--sample", type=int, metavar="SEED", help="only print a random sample of pairs, to be labelled")
    return parser


def main(argv: Sequence[str]) -> int:
    parser = make_parser()
    options = parser.parse_args(argv)
    if not (options.gold or options.posts or options.labelled or options.sample is not None):
        parser.error("give --gold, --posts, --labelled or --sample")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            for line in _report(options, Path(scratch)):
                print(line)
        except FileNotFoundError as error:
            raise SeLintError(f"{error.filename}: {error.strerror}") from None
    return 0


def _report(options: argparse.Namespace, scratch: Path) -> Iterator[str]:
    ours = _alone(dict(_sections(options.thesaurus, "concepts.")), scratch / "ours")
    if options.sample is not None:
        yield from draw_sample(ours.view(Concepts), options.sample)
        return
    measures = [(measure, options.gold / name) for name, measure in GOLD_FILES.items() if options.gold]
    measures = [(measure, path) for measure, path in measures if path.exists()]
    has_names = options.gold and not options.no_names and has_gold(options.gold)
    if options.gold and not measures and not has_names:
        raise SeLintError(f"{options.gold}: holds none of {ALL_GOLD}")
    methods = {"This thesaurus": ours}
    if options.work:
        methods["Paper's method"] = _alone(
            concept_sections(concepts_by_paper(Build.open(options.work))), scratch / "paper"
        )
    if measures:
        yield from _table({
            method: dict(row for measure, path in measures for row in measure(thesaurus.view(Concepts), path))
            for method, thesaurus in methods.items()
        })  # fmt: skip
    if options.labelled:
        yield from _table({"This thesaurus": dict(labelled_precision(ours.view(Concepts), options.labelled))})
    if options.posts:
        yield from _table(_tag_consistency(options.posts, methods, options.wordnet), "Tag consistency")
    if has_names:
        is_shipped = options.thesaurus.samefile(DEFAULT_PATH)
        yield report(options.gold, Thesaurus([] if is_shipped else [options.thesaurus]))


def _sections(path: Path, prefix: str) -> Iterator[tuple[str, bytes]]:
    container = Container(path)
    if KEYS not in container:
        raise SeLintError(f"{path}: the thesaurus has no concepts")
    return (
        (name, bytes(container.section(name))) for name in container.section_names if name.startswith(prefix)
    )


def _alone(concepts: Mapping[str, bytes], path: Path) -> Thesaurus:
    """A thesaurus with these concepts in place of the shipped ones, which must not help it."""
    with path.open("wb") as file:
        write_container(file, {}, dict(_sections(Path(DEFAULT_PATH), "")) | dict(concepts))
    return Thesaurus(default=path)


def _tag_consistency(
    posts: Sequence[Path], methods: Mapping[str, Thesaurus], wordnet: Path
) -> dict[str, dict[str, str]]:
    if not (wordnet / "index.noun").exists():
        raise SeLintError(f"{wordnet}: no WordNet database; install Debian's wordnet-base, or give --wordnet")
    normalizations = {
        "No normalization": plain_words,
        "Porter stemming": porter_stemming(),
        "WordNet lemmas": wordnet_lemmatization(wordnet),
    } | {method: by_thesaurus(thesaurus) for method, thesaurus in methods.items()}
    columns: dict[str, dict[str, str]] = {method: {} for method in normalizations}
    for path in posts:
        if not (questions := read_questions(path)):
            raise SeLintError(f"{path}: holds no tagged questions")
        scores = {name: tag_consistency(questions, it).percent for name, it in normalizations.items()}
        plain = scores["No normalization"]
        for method, score in scores.items():
            gain = "" if method == "No normalization" else f" ({score - plain:+.1f})"
            columns[method][f"{path.name}, {len(questions):,} questions"] = f"{score:.1f}%{gain}"
    return columns


def _table(columns: Mapping[str, Mapping[str, object]], corner: str = "Measure") -> Iterator[str]:
    yield f"| {' | '.join([corner, *columns])} |"
    yield "| --- " * (1 + len(columns)) + "|"
    for row in next(iter(columns.values())):
        yield f"| {' | '.join([row, *(str(cells[row]) for cells in columns.values())])} |"
    yield ""
