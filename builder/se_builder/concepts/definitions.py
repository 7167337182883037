"""Abbreviations that the text itself defines: "Full Name (FN)", "FN (Full Name)", "FN stands for ..."."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.concepts.alignment import alignment_cost, letters_of
from se_builder.runtime.build import Build
from se_lint.english import LINKING_WORDS
from se_lint.text.tokens import tokenize
from se_lint.thesaurus.concept import fold

CORPORA = ("software", "reference", "general")
FILE = "definitions.json"
MAX_COST = 2.0
MAX_WORDS = 9
REACH = 120

SHORT = r"[A-Za-z0-9][A-Za-z0-9+#&/-]{1,9}"
WORD = r"[A-Za-z0-9][A-Za-z0-9+#'/-]*"
WORDS = rf"{WORD}(?:(?:,? | & ){WORD}){{0,{MAX_WORDS}}}"
# Each pattern starts at a literal, which the regex engine finds quickly; the text before is matched reversed.
SHORT_AFTER = re.compile(rf"""\((?:aka |or |abbreviated |a\.k\.a\.? )?["“`]?({SHORT})["”`]?[),;]""")
NAME_AFTER = re.compile(rf"""\((?:aka |short for |i\.e\.,? )?(?:the |an? )?["“]?({WORDS})["”]?[),;]""")
EXPLAINED = re.compile(
    rf"""\ (?:(?:which\ )?(stands\ for|is\ short\ for|is\ an\ (?:acronym|abbreviation)\ (?:for|of)|means)
    |[-–—=]|--)
    \ (?:the\ |an?\ )?["“]?({WORDS.replace(" ", "[ ]")})""",
    re.VERBOSE,
)
LABELLED = re.compile(r": ((?:[A-Z][A-Za-z-]+ (?:(?:of|and|for) )?){1,6}[A-Z][a-z]+)")
REVERSED_WORDS = re.compile(r"""\ ?["”]?([A-Za-z0-9+#'/&, -]+)""")
REVERSED_SHORT = re.compile(r"""\ ?,?["”`]?([A-Za-z0-9+#&/-]{2,10})(?![\w.])""")


class Definition(NamedTuple):
    short: str
    name: str
    # Documents that give this definition, in each corpus.
    software: int
    reference: int
    general: int
    # Whether someone wrote it with capitals on both sides, as in "Full Name (FN)".
    is_formal: bool
    # The words around the definitions, commonest first.
    context: list[str]

    @property
    def documents(self) -> int:
        return self.software + self.reference + self.general


class Sighting(NamedTuple):
    short: str
    name: str
    is_formal: bool
    context: list[str]


def gather_definitions(build: Build, out: Path) -> None:
    documents: dict[tuple[str, str], Counter[str]] = {}
    contexts: dict[tuple[str, str], Counter[str]] = {}
    formal = set()
    shards = [(corpus, shard) for corpus in CORPORA for shard in build.shards(corpus)]
    found = build.map(_read_shard, [shard for _, shard in shards], "definitions")
    for (corpus, _), sightings in zip(shards, found, strict=True):
        for short, name, is_formal, context in sightings:
            documents.setdefault((short, name), Counter())[corpus] += 1
            contexts.setdefault((short, name), Counter()).update(context)
            if is_formal:
                formal.add((short, name))
    rows = [
        [
            *pair,
            *(seen[corpus] for corpus in CORPORA),
            pair in formal,
            [*dict(contexts[pair].most_common(80))],
        ]
        for pair, seen in sorted(documents.items())
    ]
    (out / FILE).write_text(json.dumps(rows), encoding="utf-8")


def load_definitions(folder: Path) -> list[Definition]:
    return [Definition(*row) for row in json.loads((folder / FILE).read_text(encoding="utf-8"))]


def _read_shard(shard: Path) -> list[Sighting]:
    with shard.open(encoding="utf-8", newline="\n") as documents:
        return [sighting for document in documents for sighting in find_definitions(document)]


def find_definitions(document: str) -> list[Sighting]:
    """Each pair that the document defines, once, in lower case."""
    found: dict[tuple[str, str], Sighting] = {}
    for at, short, names in _candidates(document):
        if name := _best_name(short, names):
            is_formal = _has_capitals(short) and all(
                not word.islower() or word in LINKING_WORDS for word in name.split()
            )
            # "Content Delivery Networks (CDNs)" defines the singular.
            if short.endswith("s") and short[:-1].isupper() and name.endswith("s"):
                if name.endswith(("ies", "ses", "xes", "hes")):
                    continue
                short, name = short[:-1], name[:-1]
            context = tokenize(document[max(0, at - 2 * REACH) : at + 2 * REACH].lower())[1:-1]
            pair = short.lower(), name.lower().replace(",", "")
            found.setdefault(pair, Sighting(*pair, is_formal, context))
    return list(found.values())


def _candidates(document: str) -> Iterator[tuple[int, str, list[str]]]:
    """Places that look like a definition: the short form, and the stretches that may be its full name."""

    def before(pattern: re.Pattern[str], end: int) -> str:
        match = pattern.match(document[max(0, end - REACH) : end][::-1])
        return match[1][::-1] if match else ""

    def beginnings(text: str) -> list[str]:
        words = text.split()
        return [" ".join(words[:length]) for length in range(2, len(words) + 1)]

    for match in SHORT_AFTER.finditer(document):
        # With no space before it, a bracket is a function call.
        if document[match.start() - 1 : match.start()] == " " or _has_capitals(match[1]):
            words = before(REVERSED_WORDS, match.start()).split()[-MAX_WORDS:]
            yield match.start(), match[1], [" ".join(words[start:]) for start in reversed(range(len(words)))]
    for match in NAME_AFTER.finditer(document):
        yield match.start(), before(REVERSED_SHORT, match.start()), [match[1]]
    for match in EXPLAINED.finditer(document):
        short = before(REVERSED_SHORT, match.start())
        if match[1] or _has_capitals(short):
            yield match.start(), short, beginnings(match[2])
    for match in LABELLED.finditer(document):
        if _has_capitals(short := before(REVERSED_SHORT, match.start())):
            yield match.start(), short, [match[1]]


def _has_capitals(short: str) -> bool:
    return sum(map(str.isupper, short)) >= 2 or (short.isupper() and len(short) > 2)


def _best_name(short: str, names: list[str]) -> str | None:
    """The stretch that `short` abbreviates most plainly. Without capitals, only initials count."""
    lower = short.lower()
    letters = letters_of(lower)
    if sum(map(str.isalpha, letters)) < 2:
        return None
    best, least = None, MAX_COST if _has_capitals(short) else 0.25
    for name in names:
        if name[0].lower() != letters[0] and letters[0] != "x":
            continue
        words = fold(name).split()
        if not words or words[0] in LINKING_WORDS or words[-1] in LINKING_WORDS or lower in words:
            continue
        # A capital inside a word starts a word: "HyperText".
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
        cost = min(alignment_cost(lower, text) for text in {name.lower(), spaced})
        if cost < least and not name.endswith(","):
            best, least = name, cost
    return best
