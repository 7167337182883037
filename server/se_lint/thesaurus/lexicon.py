"""What the corpora and the word lists say about each lower-case word, and about words in sequence."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log2
from struct import Struct
from typing import NamedTuple
from zlib import crc32

import marisa_trie

from se_lint.thesaurus.file import Container, Thesaurus

# Flags of an entry.
TRUSTED = 1  # passes without being judged
PROPER = 2  # the word lists have it only with a capital
AMERICAN = 4
BRITISH = 8
OFFENSIVE = 16
# The two bits above these mean nothing. Some files have them set.

# From this value of `Entry.explained` on, typos account for a sixteenth of a word's uses or more.
MOSTLY_EXPLAINED = 160

# A count is stored in one byte, as its logarithm.
STEPS_PER_DOUBLING = 10
COUNTS = [round(2 ** (step / STEPS_PER_DOUBLING)) - 1 for step in range(256)]

# A team's corpus is small, so a term of theirs counts as if it were this much commoner.
TEAM_USES, TEAM_USES_EACH, TEAM_PACKAGES = 2000, 50, 10


def count_to_byte(count: float) -> int:
    return min(255, round(log2(count + 1) * STEPS_PER_DOUBLING))


class Entry(NamedTuple):
    # Uses in developers' discussions, in general text, and in the prose of edited packages.
    software: int = 0
    general: int = 0
    reference: int = 0
    # Packages that have the word in prose, and in code; at most 255.
    packages: int = 0
    code_packages: int = 0
    # The smallest SCOWL list that has it, from 10 to 95; 0 if none does.
    dictionary: int = 0
    flags: int = 0
    # Per cent of its uses inside a sentence that start with a capital.
    capitalized: int = 0
    # How far typos of a commoner word account for its uses: 10 * (log2(expected / seen) + 20).
    explained: int = 0
    # Its likeness in meaning to its commonest spelling neighbour, from 1 to 100; 0 if unknown.
    meaning: int = 0

    @property
    def weight(self) -> int:
        """How often a writer means this word. Edited text is the better evidence."""
        listed = 3 if 0 < self.dictionary <= 60 else 0
        return self.software + self.general + 3 * self.reference + 5 * self.code_packages + listed

    @property
    def is_likely_typo(self) -> bool:
        """By the corpus's counts alone, which show only a frequent typo."""
        return self.explained >= MOSTLY_EXPLAINED and not (self.flags & TRUSTED or 0 < self.dictionary <= 60)


UNSEEN = Entry()
ENTRY_SIZE = len(UNSEEN)
_FLAGS_COLUMN = Entry._fields.index("flags")
_read_row = Struct(f"{ENTRY_SIZE}B").unpack_from


def lexicon_sections(entries: Mapping[str, Entry]) -> dict[str, bytes]:
    words = marisa_trie.Trie(sorted(entries))
    ordered = (entries[words.restore_key(number)] for number in range(len(words)))
    return {
        "speller.words": words.tobytes(),
        "speller.entries": b"".join(bytes([*map(count_to_byte, entry[:3]), *entry[3:]]) for entry in ordered),
    }


class _Layer:
    def __init__(self, container: Container) -> None:
        self.words = container.trie("speller.words")
        self.entries = container.section("speller.entries")
        if len(self.entries) != len(self.words) * ENTRY_SIZE:
            raise container.damaged("its words and their entries differ in number")

    def entry(self, word: str) -> Entry:
        number = self.words.get(word) if word.isascii() else None
        if number is None:
            return UNSEEN
        row = _read_row(self.entries, number * ENTRY_SIZE)
        # `Entry._make`, without its check, which would take a third of the time.
        return tuple.__new__(Entry, (COUNTS[row[0]], COUNTS[row[1]], COUNTS[row[2]]) + row[3:])  # noqa: RUF005

    def is_trusted(self, word: str) -> bool:
        number = self.words.get(word) if word.isascii() else None
        return number is not None and bool(self.entries[number * ENTRY_SIZE + _FLAGS_COLUMN] & TRUSTED)


class Totals(NamedTuple):
    software: int
    general: int
    reference: int


class Lexicon:
    def __init__(self, thesaurus: Thesaurus) -> None:
        *overlays, default = thesaurus.layers
        self._overlays = [_Layer(layer) for layer in overlays if "speller.words" in layer]
        self._default = _Layer(default)
        self.totals = Totals(*default.section("speller.totals").cast("Q"))
        look_up = self._with_overlays if self._overlays else self._default.entry
        self.entry = lru_cache(maxsize=thesaurus.remembered // 6)(look_up)

    def _with_overlays(self, word: str) -> Entry:
        entry = self._default.entry(word)
        if entry.flags & TRUSTED and entry.software >= TEAM_USES and entry.dictionary:
            # "Data" in a team's Data Lake is still the ordinary word.
            return entry
        for layer in self._overlays:
            if (theirs := layer.entry(word)).flags & TRUSTED:
                return entry._replace(
                    software=max(entry.software, TEAM_USES + TEAM_USES_EACH * min(theirs.software, 1000)),
                    packages=max(entry.packages, TEAM_PACKAGES),
                    flags=entry.flags | TRUSTED,
                    capitalized=theirs.capitalized,
                    explained=0,
                )
        return entry

    def is_english(self, word: str) -> bool:
        entry = self.entry(word)
        return 0 < entry.dictionary <= 60 and not entry.flags & PROPER

    def is_trusted(self, word: str) -> bool:
        return bool(self.entry(word).flags & TRUSTED) if self._overlays else self._default.is_trusted(word)

    def starting_with(self, prefix: str) -> Iterator[tuple[str, Entry]]:
        """Of the default thesaurus."""
        words = self._default.words.iterkeys(prefix) if prefix.isascii() else ()
        return ((word, self._default.entry(word)) for word in words)

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        """Every word of the default thesaurus."""
        return ((word, self._default.entry(word)) for word in self._default.words)


# Stands for any punctuation that ends a clause.
PAUSE = "."


def ngram_hash(ngram: str) -> int:
    return crc32(ngram.encode())


class Ngrams:
    """The top half of a hash picks a bucket, which holds the sorted bottom halves."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        default = thesaurus.layers[-1]
        self._buckets = default.section("speller.ngram-buckets").cast("I")
        self._hashes = default.section("speller.ngram-hashes").cast("H")
        self._counts = default.section("speller.ngram-counts")

    def count(self, ngram: str) -> int:
        """The uses of lower-case words joined by spaces; 0 if they are too few to be stored."""
        bucket, rest = divmod(ngram_hash(ngram), 1 << 16)
        end = self._buckets[bucket + 1]
        found = bisect_left(self._hashes, rest, self._buckets[bucket], end)
        return COUNTS[self._counts[found]] if found < end and self._hashes[found] == rest else 0
