"""Everything that shapes a thesaurus, as fields that are also options. The defaults are the paper's."""

import argparse
import dataclasses
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

Value = TypeVar("Value")


def setting(
    default: Value,
    help: str,
    *,
    least: float = 0,
    most: float = math.inf,
    choices: Sequence[str] | None = None,
) -> Value:
    """A dataclass field that is also an option."""
    metadata = {"help": help, "limits": (least, most), "choices": choices}
    return dataclasses.field(default=default, metadata=metadata)


def bounded(kind: type[int] | type[float], least: float, most: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = kind(text)
        if not (least <= value <= most and math.isfinite(value)):
            limits = f"{least} or more" if most == math.inf else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be {limits}")
        return value

    return number


def add_options(parser: argparse.ArgumentParser, settings: type[Any], sized: Sequence[str]) -> None:
    """Options that the user leaves out stay out of the parsed namespace."""
    group = parser.add_argument_group("settings")
    for field in dataclasses.fields(settings):
        default = "follows the corpus's size" if field.name in sized else field.default
        details: dict[str, Any]
        if isinstance(field.default, bool):
            details = {"action": argparse.BooleanOptionalAction}
        elif isinstance(field.default, int | float):
            details = {"type": bounded(type(field.default), *field.metadata["limits"]), "metavar": "N"}
        else:
            details = {"choices": field.metadata["choices"]}
        group.add_argument(
            "--" + field.name.replace("_", "-"),
            default=argparse.SUPPRESS,
            help=f"{field.metadata['help']} (default: {default})".replace("%", "%%"),
            **details,
        )


@dataclass(frozen=True)
class MiningSettings:
    method: str = setting(
        "typed", "how forms are found: our typed forms, or the paper's rules", choices=("typed", "paper")
    )
    paper_neighbours: int = setting(20, "paper: related terms searched for forms of each term", least=1)
    paper_max_distance: int = setting(4, "paper: the most edits between synonyms")
    paper_min_similarity: float = setting(1 / 3, "paper: equation 6 must exceed this for synonyms")


# The paper cuts 1.76 billion words into 11 slices.
WORDS_PER_SLICE = 160_000_000


@dataclass(frozen=True)
class BuildSettings(MiningSettings):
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


def choose_settings(given: dict[str, Any], words: int) -> BuildSettings:
    public: dict[str, Any] = {"min_documents": 1} if given.get("public") else {}
    return BuildSettings(**sized_defaults(words) | public | given)
