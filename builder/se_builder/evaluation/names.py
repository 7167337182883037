"""Measures the tagging, splitting and expansion of names, on whichever gold files a folder holds."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from se_builder.evaluation.taggers import (
    ENGLISH_TAGGER,
    TABLE,
    Row,
    Tagging,
    accuracy_table,
    english_tags,
    has_english_tagger,
    mistake_table,
    our_tags,
    recorded_tags,
    tukey_table,
)
from se_builder.evaluation.thesaurus import Score
from se_builder.training.name_models import TaggedName, labelled_runs, read_rows, read_tagged
from se_lint.names.parts import parts
from se_lint.names.reader import NameReader
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.senses import choose_expansion

TAGGED, SPLIT, EXPANDED = NAME_GOLD_FILES = "pos_*.tsv", "split_*.tsv", "identifier_abbreviations.tsv"


def has_gold(folder: Path) -> bool:
    return any(any(folder.glob(pattern)) for pattern in NAME_GOLD_FILES)


def report(gold: Path, thesaurus: Thesaurus) -> str:
    """The measurements, in Markdown."""
    reader = thesaurus.view(NameReader)
    return "\n\n".join([*_tagging(gold, reader), *_splitting(gold, reader), *_expansion(gold, thesaurus)])


def _markdown(rows: Sequence[Row]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def _share(outcomes: Sequence[bool]) -> str:
    return str(Score(sum(outcomes), len(outcomes)))


def _is_blind(text: str, byte: int) -> bool:
    """The half of a measuring set that is kept out of development, so that it guides no choice."""
    return hashlib.sha256(text.lower().encode()).digest()[byte] % 2 == 1


def _tagging(gold: Path, reader: NameReader) -> Iterator[str]:
    sets = {path: names for path in sorted(gold.glob(TAGGED)) if (names := read_tagged(path))}
    ours = our_tags([name for names in sets.values() for name in names], reader, gold)
    has_english = has_english_tagger()
    if sets and not has_english:
        yield f"{ENGLISH_TAGGER} is left out: it is not installed (Debian: liblingua-en-tagger-perl)."
    if sets:
        header = ["Tag", "Penn Treebank", "CLAWS7", "SWUM and POSSE"]
        yield "## Table I: the tags in which taggers are compared"
        yield _markdown([header, *([tag, *columns] for tag, columns in TABLE.items())])
    for path, names in sets.items():
        taggings = {"se-lint": [ours[name] for name in names], **recorded_tags(read_rows(path))}
        if has_english:
            taggings["Lingua"] = english_tags(names, with_subject=False)
            taggings["Lingua+I"] = english_tags(names, with_subject=True)
        yield f"## Tagging: {path.name}"
        yield from _comparison("All names", names, taggings, None)
        yield from _comparison("Function names", names, taggings, "function")
        blind = [tuple(ours[name]) == name.tags for name in names if _is_blind(" ".join(name.words), 0)]
        yield f"Identifiers that se-lint tags right in the blind half: {_share(blind)}."


def _comparison(
    title: str, names: Sequence[TaggedName], taggings: dict[str, Tagging], context: str | None
) -> Iterator[str]:
    chosen = [index for index, name in enumerate(names) if context in (None, name.context)]
    if not chosen:
        return
    right = [list(names[index].tags) for index in chosen]
    given = {tagger: [tagging[index] for index in chosen] for tagger, tagging in taggings.items()}
    yield f"### {title} ({len(chosen):,})"
    yield _markdown(accuracy_table(right, given))
    yield _markdown(mistake_table(right, given))
    if len(given) > 1 and len(chosen) > 1:
        yield _markdown(tukey_table(right, given))


def _splitting(gold: Path, reader: NameReader) -> Iterator[str]:
    learned = {"".join(words).lower() for words in labelled_runs()}
    table = [
        ["Set", "Case and separators alone", "se-lint", "Blind half", "Blind half, no run from training"]
    ]
    for path in sorted(gold.glob(SPLIT)):
        rows = [(row["identifier"], row["words"].lower()) for row in read_rows(path, "identifier", "words")]
        plain = [" ".join(parts(name)).lower() == words for name, words in rows]
        ours = [(name, " ".join(reader.split(name)).lower() == words) for name, words in rows]
        blind = [(name, right) for name, right in ours if _is_blind(name, 1)]
        new = [(name, right) for name, right in blind if learned.isdisjoint(map(str.lower, parts(name)))]
        table.append(
            [path.name, _share(plain), *(_share([right for _, right in some]) for some in (ours, blind, new))]
        )
    if table[1:]:
        yield from ("## Splitting", _markdown(table))


def _expansion(gold: Path, thesaurus: Thesaurus) -> Iterator[str]:
    path = gold / EXPANDED
    if not path.exists():
        return
    reader = thesaurus.view(NameReader)
    # The abbreviation, the right expansion, ours, and the thesaurus's alone.
    cases = []
    for row in read_rows(path, "abbreviation", "expansion", "identifier"):
        short = row["abbreviation"].lower()
        if not row["expansion"].startswith("mathvariable;"):
            name = reader.read(row["identifier"])
            found = dict(zip(map(str.lower, name.words), name.expansions, strict=True)).get(short, short)
            concept = choose_expansion(thesaurus, row["abbreviation"], " ".join(name.words))
            cases.append(
                (short, fold(row["expansion"]), fold(found), fold(concept.term) if concept else short)
            )
    table = [["Abbreviations", "Right", "Right, of those expanded", "Right by the thesaurus alone"]]
    for title, shortest, longest in [("All", 1, 99), ("One or two characters", 1, 2), ("Longer", 3, 99)]:
        some = [case for case in cases if shortest <= len(case[0]) <= longest]
        table.append(
            [
                title,
                _share([found == right for _, right, found, _ in some]),
                _share([found == right for short, right, found, _ in some if found != short]),
                _share([alone == right for _, right, _, alone in some]),
            ]
        )
    yield from ("## Expansion", _markdown(table))
