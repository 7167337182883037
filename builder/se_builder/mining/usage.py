"""How each word and run of words is used: whether it stands alone as a name, and how it is capitalized."""

import re
from collections import Counter
from pathlib import Path

import numpy as np

from se_builder.build import Build
from se_builder.grams import END, Array, Grams
from se_builder.phrases import FUNCTION_WORDS, among
from se_lint.text.tokens import TOKEN

FILE = "usage.npz"
# What follows one of these is a noun phrase.
NOUN_OPENERS = frozenset(
    [
        "a",
        "an",
        "the",
        "my",
        "your",
        "our",
        "its",
        "in",
        "on",
        "of",
        "for",
        "with",
        "from",
        "into",
        "via",
        "using",
        "about",
    ]
)
CASES = ("lower", "capitalized", "upper", "mixed", "starts a sentence")
WITH_A_CAPITAL = re.compile(r"[ \t\n(/`][a-z]*+[A-Z][^\s(/]*")


class Usage:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / FILE) as arrays:
            # By gram id: uses with punctuation or a function word on both sides.
            self.alone: Array = arrays["alone"]
            # Those of them that follow an article or a preposition.
            self.as_noun: Array = arrays["as_noun"]
            # By word id: its uses in lower case, Capitalized in mid-sentence, UPPER and miXed.
            self.cases: Array = arrays["cases"]


def run(build: Build, out: Path) -> None:
    grams = Grams(build.folder("count-software"))
    alone, as_noun = np.zeros((2, len(grams.counts)), np.int32)
    is_edge, is_opener = among(grams, FUNCTION_WORDS), among(grams, NOUN_OPENERS)
    is_edge[: END + 1] = True
    for path in grams.streams:
        stream = np.load(path)
        found, is_noun = _standing_alone(grams.locate(stream), is_edge[stream], is_opener[stream])
        np.add.at(alone, found, 1)
        np.add.at(as_noun, found[is_noun], 1)

    cases = np.zeros((len(grams.words), len(CASES)), np.int32)
    ids = grams.word_ids
    for counts in build.map(_count_cases, build.shards("software"), "letter case"):
        known = [(ids[word], case, n) for (word, case), n in counts.items() if word in ids]
        rows = np.array(known, np.int32).reshape(-1, 3)
        cases[rows[:, 0], rows[:, 1]] += rows[:, 2]
    cases[:, 0] = np.maximum(0, grams.counts[: grams.word_count] - cases.sum(axis=1))
    np.savez(out / FILE, alone=alone, as_noun=as_noun, cases=cases[:, :-1])


def _standing_alone(located: list[Array], edge: Array, opener: Array) -> tuple[Array, Array]:
    opens = np.roll(edge, 1) & ~edge
    closes = np.roll(edge, -1) & ~edge
    after_opener = np.roll(opener, 1)
    found, is_noun = [], []
    for extra, ids in enumerate(located):
        places = np.flatnonzero(opens & np.roll(closes, -extra) & (ids > 0))
        found.append(ids[places])
        is_noun.append(after_opener[places])
    return np.concatenate(found), np.concatenate(is_noun)


def _count_cases(shard: Path) -> Counter[tuple[str, int]]:
    text = "\n" + shard.read_text(encoding="utf-8").replace(". ", "\t").replace("? ", "\t")
    counts: Counter[tuple[str, int]] = Counter()
    for found, uses in Counter(WITH_A_CAPITAL.findall(text)).items():
        if (token := TOKEN.match(found, 1)) and not token[0].islower():
            counts[token[0].lower().removesuffix("()"), CASES.index(_case_of(token[0], found[0]))] += uses
    return counts


def _case_of(written: str, before: str) -> str:
    if written.isupper():
        return "upper"
    if written != written.capitalize():
        return "mixed"
    return "starts a sentence" if before in "\t\n" else "capitalized"
