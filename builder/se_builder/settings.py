"""Everything that shapes a thesaurus. The defaults are the paper's where it gives one."""

import math
from dataclasses import dataclass
from typing import Any

from se_builder.mining.settings import MiningSettings
from se_builder.options import setting

# The paper cuts 1.76 billion words into 11 slices.
WORDS_PER_SLICE = 160_000_000


@dataclass(frozen=True)
class Settings(MiningSettings):
    public: bool = setting(False, "the text is public: keep rare words, and skip the search for secrets")
    min_documents: int = setting(5, "keep only what occurs in this many documents; 1 with --public", least=1)
    min_count: int = setting(5, "uses that a term needs", least=1)
    ngram_min_count: int = setting(3, "uses that a run of words needs to be counted", least=1)
    phrase_words: int = setting(4, "words in the longest phrase", least=1, most=4)
    phrase_discount: int = setting(10, "delta of equation 1")
    phrase_threshold: float = setting(15.0, "a phrase's score, times the corpus's size, must exceed this")
    specificity: float = setting(10.0, "how many times commoner a term is than in general text")
    slices: int = setting(1, "parts of the corpus that get their own vectors", least=1)
    dimensions: int = setting(200, "length of a vector", least=1)
    window: int = setting(5, "words of context on each side", least=1)
    epochs: int = setting(3, "training passes over a slice", least=1)
    negative: int = setting(5, "negative samples for each word of context", least=1)
    subsample: float = setting(1e-4, "words commoner than this share are often skipped in training")
    seed: int = setting(1, "seed of the training", most=2**32 - 1)
    threads: int = setting(0, "training threads for a slice; 0 is one a core, and 1 repeats exactly")
    neighbours: int = setting(40, "closest terms kept for each term; the paper keeps 20", least=1)
    neighbour_min_count: int = setting(5, "uses that a term needs to enter the neighbour search", least=1)


def sized_defaults(words: int) -> dict[str, Any]:
    """The defaults that depend on how many words the software corpus has."""
    small = words < 2_000_000
    min_count = 3 if small else 5
    return {
        "min_count": min_count,
        "ngram_min_count": max(3, words // 100_000_000),
        "phrase_discount": 3 if small else 10,
        "slices": max(1, math.ceil(words / WORDS_PER_SLICE)),
        "dimensions": 100 if small else 200,
        "epochs": 10 if small else 5 if words < 20_000_000 else 3,
        "subsample": 1e-3 if words < 100_000 else 1e-4,
        # The search takes the square of the terms that enter it. This keeps it linear in the corpus.
        "neighbour_min_count": max(min_count, round(math.sqrt(words) / 460)),
    }


def choose_settings(given: dict[str, Any], words: int) -> Settings:
    public: dict[str, Any] = {"min_documents": 1} if given.get("public") else {}
    return Settings(**sized_defaults(words) | public | given)
