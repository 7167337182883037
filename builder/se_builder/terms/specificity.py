"""Step 2 of the paper: terms are far commoner in software text than in general text (equation 2)."""

import re
from functools import partial
from pathlib import Path

import numpy as np

from se_builder.corpus.counting import save_array
from se_builder.corpus.grams import BREAK, END, Array, Grams
from se_builder.runtime.build import Build, scratch
from se_builder.terms.phrases import Phrases
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

# A term starts with a letter, as python and .net do, and is longer than that unless it is a language.
MEANINGFUL_START = re.compile(r"[._]*[^\W\d_]")
ONE_LETTER_TERMS = ("c", "r")
MOST_TASKS = 64


class Terms:
    """What this step left in a folder. The arrays go by gram id."""

    def __init__(self, folder: Path) -> None:
        def load(name: str) -> Array:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        # Uses in the general corpus.
        self.general = load("general")
        self.general_total = int(np.load(folder / "general_total.npy"))
        # Infinite for what the general corpus never uses.
        self.specificity = load("specificity")
        self.stopped = load("stopped")
        self.is_term = load("is_term")


def stopped_by_rules(grams: Grams) -> Array:
    """The paper's stop rules: "10mb", "1 sec" and the loop variable "i" are no terms."""
    bad_start = np.array([not MEANINGFUL_START.match(word) for word in grams.words])
    stopped = bad_start[grams.parts[:, 0]]
    stopped[: grams.word_count] |= [len(word) == 1 and word not in ONE_LETTER_TERMS for word in grams.words]
    return np.asarray(stopped)


def count_in_streams(counted: Path, folder: Path, streams: list[Path]) -> Path:
    grams, own_ids = Grams(counted), np.load(folder / "own_ids.npy")
    counts = np.zeros(len(grams), np.int64)
    for path in streams:
        for ids in grams.locate(own_ids[np.load(path)]):
            np.add.at(counts, ids[ids > END], 1)
    save_array(path := folder / streams[0].name, counts)
    return path


def counts_in_general_corpus(build: Build, counted: Path, grams: Grams, folder: Path) -> tuple[Array, int]:
    general = Grams(build.folder("count-general"))
    own_ids = np.array([grams.word_ids.get(word, BREAK) for word in general.words], np.int32)
    save_array(folder / "own_ids.npy", own_ids)
    groups = [general.streams[first::MOST_TASKS] for first in range(min(MOST_TASKS, len(general.streams)))]
    counts = np.zeros(len(grams), np.int64)
    for path in build.map(partial(count_in_streams, counted, folder), groups, "general counts"):
        counts += np.load(path)
    return counts, general.total


def counts_in_default_thesaurus(grams: Grams) -> tuple[Array, int]:
    """It counts only single words, so a run of words is taken to be as specific as its most specific."""
    lexicon = Thesaurus().view(Lexicon)
    counts = np.array([min(lexicon.entry(part).general for part in word.split("-")) for word in grams.words])
    ratios = counts / np.maximum(grams.counts[: grams.word_count], 1)
    ratios[BREAK] = np.inf
    runs = ratios[grams.parts[grams.word_count :]].min(axis=1) * grams.counts[grams.word_count :]
    return np.concatenate([counts, runs.round().astype(np.int64)]), lexicon.totals.general


def find_terms(corpus: str, build: Build, out: Path) -> None:
    counted = build.folder(f"count-{corpus}")
    grams = Grams(counted)
    if build.is_overlay:
        general, general_total = counts_in_default_thesaurus(grams)
    else:
        general, general_total = counts_in_general_corpus(build, counted, grams, scratch(out))
    specificity = np.full(len(grams), np.inf, np.float32)
    seen = general > 0
    specificity[seen] = grams.counts[seen] / general[seen] * (general_total / max(grams.total, 1))
    stopped = stopped_by_rules(grams)
    is_term = (specificity >= build.settings.specificity) & (grams.counts >= build.settings.min_count)
    is_unit = grams.lengths == 1
    if corpus == "software":
        is_unit |= Phrases(build.folder("phrases")).is_phrase
    np.save(out / "general.npy", general)
    np.save(out / "general_total.npy", general_total)
    np.save(out / "specificity.npy", specificity)
    np.save(out / "stopped.npy", stopped)
    np.save(out / "is_term.npy", is_term & is_unit & ~stopped)
