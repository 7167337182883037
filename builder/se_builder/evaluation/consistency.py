"""Section V of the paper: how many of a question's tags occur in its text, before and after normalization."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gensim.parsing.porter import PorterStemmer

from se_builder.cleaning.markup import clean
from se_builder.evaluation.coverage import Score
from se_builder.sources.discovery import read_file
from se_builder.sources.record import Record
from se_lint.normalization import Normalizer
from se_lint.rules.settings import Settings
from se_lint.text.tokens import tokenize
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.stack import Thesaurus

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
