"""Reads SCOWL, the English word lists."""

from pathlib import Path
from typing import NamedTuple

from se_lint.thesaurus.lexicon import AMERICAN, BRITISH, OFFENSIVE, PROPER

# SCOWL's source has these beside its lists, in misc/.
TABOO_LISTS = ("offensive.1", "offensive.2", "profane.1", "profane.3")
# A rarer variant spelling counts as a word of a larger list.
VARIANT_PENALTY = {"1": 10, "2": 25, "3": 40}


class Listing(NamedTuple):
    size: int
    flags: int


def read_word_lists(folder: Path) -> dict[str, Listing]:
    sizes: dict[str, int] = {}
    common_sizes: dict[str, int] = {}
    regions: dict[str, set[str]] = {}
    for file in sorted(folder.glob("*-*.[0-9][0-9]")):
        region = file.name.partition("-")[0]
        size = min(95, int(file.suffix[1:]) + VARIANT_PENALTY.get(region[-1], 0))
        for written in file.read_text(encoding="utf-8", errors="replace").split():
            word = written.lower()
            if not word.isascii() or (word.endswith("'s") and "contractions" not in file.name):
                continue
            sizes[word] = min(size, sizes.get(word, size))
            if written == word or "'" in word:
                common_sizes[word] = min(size, common_sizes.get(word, size))
            if size <= 70:
                regions.setdefault(word, set()).add(region)

    taboo = {word for name in TABOO_LISTS for file in folder.rglob(name) for word in file.read_text().split()}
    taboo |= {word + ending for word in taboo for ending in ("s", "es", "ed", "ing", "er", "ers", "y")}

    def flags(word: str) -> int:
        used = regions.get(word, set())
        in_us = used & {"english", "american", "variant_1"}
        in_britain = used & {"english", "british", "british_z", "british_variant_1"}
        return (
            PROPER * (common_sizes.get(word, 100) > max(sizes[word], 60))
            | AMERICAN * ("american" in used and not in_britain)
            | BRITISH * bool(in_britain and not in_us)
            | OFFENSIVE * (word in taboo)
        )

    listings = {word: Listing(size, flags(word)) for word, size in sizes.items()}
    return {word: Listing(0, OFFENSIVE) for word in taboo} | listings
