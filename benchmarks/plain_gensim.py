"""The paper's steps 1 to 4 as gensim's tutorials would write them: the baseline of build.py.

It is given cleaned text, so it is not charged for reading and cleaning.
"""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

from se_builder.runtime.build import Build
from se_builder.terms.specificity import Terms
from se_builder.terms.vectors import load_spaces
from se_lint.text.tokens import tokenize

SEARCHES_TIMED = 300


def documents(shards: list[Path]) -> Iterator[list[str]]:
    for shard in shards:
        with shard.open(encoding="utf-8") as lines:
            yield from (tokenize(line.lower()) for line in lines)


def phrase_seconds(build: Build, scratch: Path) -> float:
    """CPU time to find phrases of up to four words, write the training text, and count both corpora."""
    start, software = time.process_time(), build.shards("software")
    options = {
        "min_count": build.settings.phrase_discount,
        "threshold": build.settings.phrase_threshold,
        "connector_words": ENGLISH_CONNECTOR_WORDS,
    }
    pairs = Phrases(documents(software), **options).freeze()
    fours = Phrases((pairs[words] for words in documents(software)), **options).freeze()
    counts: Counter[str] = Counter()
    with (scratch / "phrased.txt").open("w", encoding="utf-8") as out:
        for words in documents(software):
            counts.update(terms := fours[pairs[words]])
            print(*terms, file=out)
    Counter(term for words in documents(build.shards("general")) for term in fours[pairs[words]])
    return time.process_time() - start


def search_seconds(build: Build, least_uses: int) -> float:
    """CPU time of `most_similar` for each term, in the build's own vectors. A sample of calls is timed."""
    is_term, seconds = Terms(build.folder("terms-software")).is_term, 0.0
    for space in load_spaces(build.folder("vectors")):
        kept = space.counts >= least_uses
        vectors = KeyedVectors(space.vectors.shape[1])
        vectors.add_vectors(list(map(str, space.ids[kept])), space.vectors[kept])
        vectors.fill_norms()
        terms = space.ids[kept & is_term[space.ids]]
        start = time.process_time()
        for term in np.random.default_rng(0).choice(terms, SEARCHES_TIMED):
            vectors.most_similar(str(term), topn=20)
        seconds += (time.process_time() - start) / SEARCHES_TIMED * len(terms)
    return seconds
