"""The paper's steps 1 to 4 as gensim's tutorials would write them: the baseline of build.py.

It is given cleaned text, so it is not charged for reading and cleaning.
"""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gensim.models import Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

from se_builder.build import Build
from se_lint.text.tokens import tokenize


def documents(shards: list[Path]) -> Iterator[list[str]]:
    for shard in shards:
        with shard.open(encoding="utf-8") as lines:
            yield from (tokenize(line.lower()) for line in lines)


def cpu_seconds_without_training(build: Build, scratch: Path) -> dict[str, float]:
    settings, software = build.settings, build.shards("software")
    marks = [time.process_time()]

    options = {
        "min_count": settings.phrase_discount,
        "threshold": settings.phrase_threshold,
        "connector_words": ENGLISH_CONNECTOR_WORDS,
    }
    pairs = Phrases(documents(software), **options).freeze()
    fours = Phrases((pairs[words] for words in documents(software)), **options).freeze()
    counts: Counter[str] = Counter()
    with (scratch / "phrased.txt").open("w", encoding="utf-8") as out:
        for words in documents(software):
            counts.update(terms := fours[pairs[words]])
            print(*terms, file=out)
    marks.append(time.process_time())

    general = Counter(term for words in documents(build.shards("general")) for term in fours[pairs[words]])
    least_ratio = settings.specificity * counts.total() / general.total()
    terms = [term for term, n in counts.items() if n >= max(settings.min_count, least_ratio * general[term])]
    marks.append(time.process_time())

    # The search takes as long on untrained vectors as on trained ones.
    model = Word2Vec(vector_size=settings.dimensions, min_count=settings.min_count)
    model.build_vocab_from_freq(counts)
    start = time.process_time()
    sample = terms[:: 1 + len(terms) // 1000]
    for term in sample:
        model.wv.most_similar(term, topn=20)
    each = (time.process_time() - start) / len(sample)
    searched = sum(counts[term] >= settings.neighbour_min_count for term in terms)
    rows = sum(count >= settings.neighbour_min_count for count in counts.values())
    return {
        "phrases": marks[1] - marks[0],
        "terms": marks[2] - marks[1],
        # Scaled to the terms and candidates that se-build searches, so that both do the same work.
        "neighbours": each * searched * rows / len(model.wv),
    }
