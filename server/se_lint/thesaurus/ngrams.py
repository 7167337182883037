"""How often two or three words follow each other. Only hashes are stored, so no text can be read back."""

from bisect import bisect_left
from zlib import crc32

from se_lint.thesaurus.lexicon import COUNTS
from se_lint.thesaurus.stack import Thesaurus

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
