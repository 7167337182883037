"""Sections IV and V of the paper: a thesaurus's coverage, its precision, and its effect on tags."""

import csv
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from se_builder.corpus.markup import clean
from se_builder.corpus.records import Record
from se_builder.corpus.sources import read_file
from se_lint.errors import SeLintError
from se_lint.normalization.normalizer import Normalizer
from se_lint.rules.table import Settings
from se_lint.text.tokens import tokenize
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus

TAG_USES = (30, 1000)


class Score(NamedTuple):
    right: float
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.right / max(1, self.total)

    def __str__(self) -> str:
        return f"{self.percent:.1f}% of {self.total:,}"


def read_table(path: Path, *columns: str) -> list[tuple[str, ...]]:
    """Those columns of a tab-separated file with a header."""
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        if not set(columns) <= set(rows.fieldnames or ()):
            raise SeLintError(f"{path}: expected a header with the columns {', '.join(columns)}")
        return [tuple(row[column] for column in columns) for row in rows]


def tag_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    tags = read_table(path, "tag", "count")
    if not all(count.isdecimal() for _, count in tags):
        raise SeLintError(f"{path}: the count column must hold whole numbers")
    for least in TAG_USES:
        covered = [concepts.lookup(tag) is not None for tag, count in tags if int(count) >= least]
        yield f"Tags with {least:,} uses or more, covered", Score(sum(covered), len(covered))


def abbreviation_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    pairs = read_table(path, "abbreviation", "full_name")
    known = [(short, concept) for short, name in pairs if (concept := concepts.lookup(name))]
    right = sum(concept in concepts.expansions(short) for short, concept in known)
    yield "Abbreviations right, where the full name is known", Score(right, len(known))
    yield "Abbreviations right, of the whole list", Score(right, len(pairs))


def are_linked(concepts: Concepts, one: str, other: str) -> bool:
    """The two look up the same concept, or one abbreviates what the other looks up."""
    first, second = concepts.lookup(one), concepts.lookup(other)
    if first is None or second is None:
        return False
    return first == second or first in concepts.expansions(other) or second in concepts.expansions(one)


def synonym_coverage(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    pairs = read_table(path, "synonym", "master")
    linked = sum(are_linked(concepts, *pair) for pair in pairs)
    yield "Tag synonyms linked, of all pairs", Score(linked, len(pairs))
    yield (
        "Tag synonyms linked, where the synonym is known",
        Score(linked, sum(concepts.lookup(one) is not None for one, _ in pairs)),
    )


ABBREVIATIONS, SYNONYMS = 200, 400


class Pair(NamedTuple):
    kind: str
    form: str
    term: str


def pairs_of(concepts: Concepts) -> list[Pair]:
    """Each form with its representative term. Those that differ only by a hyphen would be too easy."""
    pairs = {
        Pair(form.kind, fold(form.text), fold(concept.term))
        for concept in concepts
        for form in concept.forms[1:]
    }
    return sorted(pair for pair in pairs if pair.form != pair.term)


def draw_sample(concepts: Concepts, seed: int) -> Iterator[str]:
    """The lines of a table whose last column is to be filled in with yes or no."""
    pairs, chance = pairs_of(concepts), random.Random(seed)
    yield "\t".join([*Pair._fields, "right"])
    for is_abbreviation, size in ((True, ABBREVIATIONS), (False, SYNONYMS)):
        pool = [pair for pair in pairs if (pair.kind == FormKind.ABBREVIATION) is is_abbreviation]
        for pair in chance.sample(pool, min(size, len(pool))):
            yield "\t".join([*pair, ""])


def labelled_precision(concepts: Concepts, path: Path) -> Iterator[tuple[str, Score]]:
    """The share that is right, among the labelled pairs that the thesaurus has."""
    held = set(pairs_of(concepts))
    labels = [
        (kind, right)
        for kind, *pair, right in read_table(path, *Pair._fields, "right")
        if (kind, *pair) in held
    ]
    for name, is_abbreviation in (("abbreviations", True), ("synonyms", False)):
        rights = [
            right == "yes" for kind, right in labels if (kind == FormKind.ABBREVIATION) is is_abbreviation
        ]
        yield f"Precision of {name}, on the labelled pairs", Score(sum(rights), len(rights))


# Text to its normalized words.
Normalization = Callable[[str], list[str]]

# The endings that WordNet's morphy takes off, by part of speech.
DETACHMENTS = {
    "noun": "s/ ses/s xes/x zes/z ches/ch shes/sh men/man ies/y",
    "verb": "s/ ies/y es/e es/ ed/e ed/ ing/e ing/",
    "adj": "er/ est/ er/e est/e",
}


class Question(NamedTuple):
    text: str
    tags: tuple[str, ...]


def read_questions(path: Path) -> list[Question]:
    records = (record for record in read_file(path) if isinstance(record, Record) and record.tags)
    return [Question(clean(record).replace("\t", "\n").replace("`", ""), record.tags) for record in records]


def plain_words(text: str) -> list[str]:
    """Every method ignores case and takes a hyphen for a space, so none gains by that alone."""
    return fold(" ".join(tokenize(text))).split()


def word_by_word(reduce: Callable[[str], str]) -> Normalization:
    remembered = cache(reduce)
    return lambda text: list(map(remembered, plain_words(text)))


def porter_stemming() -> Normalization:
    from gensim.parsing.porter import PorterStemmer

    return word_by_word(PorterStemmer().stem)


def wordnet_lemmatization(folder: Path) -> Normalization:
    """A word's shortest lemma in any part of speech."""

    def rows(name: str) -> list[list[str]]:
        return [line.split()[:2] for line in (folder / name).read_text().splitlines()]

    lemmas = {part: {row[0] for row in rows(f"index.{part}")} for part in DETACHMENTS}
    exceptions = {part: {row[0]: row[1] for row in rows(f"{part}.exc")} for part in DETACHMENTS}

    def lemmatize(word: str) -> str:
        found = [word]
        for part, rules in DETACHMENTS.items():
            endings = (rule.split("/") for rule in rules.split())
            stems = [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]
            found += lemmas[part].intersection(
                [exceptions[part][word]] if word in exceptions[part] else stems
            )
        return min(found, key=lambda lemma: (len(lemma), lemma == word, lemma))

    return word_by_word(lemmatize)


def by_thesaurus(thesaurus: Thesaurus) -> Normalization:
    normalizer = Normalizer(thesaurus, Settings(), fold=True)
    return lambda text: plain_words(normalizer.normalize(text, "text"))


def tag_consistency(questions: Sequence[Question], normalize: Normalization) -> Score:
    """The mean, over the questions, of the share of tags that occur in the text."""
    shares = 0.0
    for text, tags in questions:
        words = f" {' '.join(normalize(text))} "
        shares += sum(f" {' '.join(normalize(fold(tag)))} " in words for tag in tags) / len(tags)
    return Score(shares, len(questions))
