"""The comparison of Olney, Hill, Thurber and Lemma: accuracy, the table of mistakes, and Tukey's test."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from scipy import stats

from se_builder.evaluation.name_taggers import Tagging
from se_builder.evaluation.tagsets import unify

Row = list[str]

MOST_MISTAKES = 12
ALPHA = 0.05


class Accuracy(NamedTuple):
    # For each name, the share of its words that are tagged right.
    shares: list[float]

    @property
    def by_word(self) -> float:
        return fmean(self.shares)

    @property
    def by_identifier(self) -> float:
        return fmean(share == 1 for share in self.shares)


def in_table_1(tagging: Tagging) -> Tagging:
    return [[unify(tag, "swum") for tag in tags] for tags in tagging]


def accuracy(gold: Tagging, tagging: Tagging) -> Accuracy:
    """A tagger that saw another number of words gets credit for none of them."""
    return Accuracy(
        [
            fmean(map(str.__eq__, right, given)) if len(right) == len(given) else 0.0
            for right, given in zip(gold, tagging, strict=True)
        ]
    )


def accuracy_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    rows = [["Tagger", "Words", "Identifiers", "Words, Table I tags", "Identifiers, Table I tags"]]
    for tagger, tagging in taggings.items():
        measured = accuracy(gold, tagging), accuracy(in_table_1(gold), in_table_1(tagging))
        rows.append(
            [tagger, *(f"{share:.1%}" for one in measured for share in (one.by_word, one.by_identifier))]
        )
    return rows


def mistake_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    mistakes = [
        Counter(
            f"{given} → {right}"
            for right_tags, given_tags in zip(in_table_1(gold), in_table_1(tagging), strict=True)
            if len(right_tags) == len(given_tags)
            for right, given in zip(right_tags, given_tags, strict=True)
            if right != given
        )
        for tagging in taggings.values()
    ]
    commonest = sum(mistakes, Counter[str]()).most_common(MOST_MISTAKES)
    return [
        ["Given → expected", *taggings],
        *([mistake, *(str(counts[mistake]) for counts in mistakes)] for mistake, _ in commonest),
        ["All mistakes", *(str(counts.total()) for counts in mistakes)],
    ]


def tukey_table(gold: Tagging, taggings: Mapping[str, Tagging]) -> list[Row]:
    """Tukey's range test on accuracy by word, in Table I's tags."""
    samples: Sequence[list[float]] = [
        accuracy(in_table_1(gold), in_table_1(tagging)).shares for tagging in taggings.values()
    ]
    result, taggers = stats.tukey_hsd(*samples), list(taggings)
    rows = [["Pair", "Difference, points", "p", f"Significant at {ALPHA}"]]
    for one, other in combinations(range(len(taggers)), 2):
        difference, p = 100 * result.statistic[one, other], result.pvalue[one, other]
        chance = "< 0.001" if p < 0.001 else f"{p:.3f}"
        rows.append(
            [f"{taggers[one]} - {taggers[other]}", f"{difference:+.1f}", chance, "yes" if p < ALPHA else "no"]
        )
    return rows
