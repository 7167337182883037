"""Counts which article stands before each word, and learns how words that start alike sound."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import marisa_trie

from se_lint.spelling.real_words.model import sound_key

_ARTICLE = re.compile(r" a(n?) [*\[\"]*([^\s*\]\"]+)")
# A word's own counts weigh against this many uses at its prefix's share. So do a prefix's words.
PRIOR_USES, PRIOR_WORDS = 1.5, 1.0
# Counts that change the share by less are not stored.
LEAST_CHANGE = 0.03


def count_articles(texts: Iterable[str]) -> dict[str, list[float]]:
    """The uses of "a" and "an" before each key. One text's habit counts for less than several texts'."""
    counts: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for text in texts:
        own: dict[str, list[int]] = defaultdict(lambda: [0, 0])
        for (n, token), uses in Counter(_ARTICLE.findall(text)).items():
            own[sound_key(token)][len(n)] += uses
        for key, (a, an) in own.items():
            weight = (a + an) ** -0.5
            counts[key][0] += a * weight
            counts[key][1] += an * weight
    counts.pop("", None)
    return counts


def _shares(
    prefix: str, keys: list[str], counts: dict[str, list[float]], prior: float, stored: float
) -> Iterator[tuple[str, float]]:
    if prefix.endswith("$"):
        a, an = counts[prefix]
        share = (an + PRIOR_USES * prior) / (a + an + PRIOR_USES)
    else:
        # A word that is seldom seen says little. Yet one that is common says no more about the others.
        votes = [(counts[key][1] / sum(counts[key]), min(1, sum(counts[key]) / 4)) for key in keys]
        weight = PRIOR_WORDS if len(keys) > 1 else 1e9
        share = (sum(vote * it for vote, it in votes) + weight * prior) / (
            sum(it for _, it in votes) + weight
        )
    if prefix and abs(share - stored) >= LEAST_CHANGE:
        yield prefix, (stored := share)
    longer = defaultdict(list)
    for key in keys if not prefix.endswith("$") else ():
        longer[key[: len(prefix) + 1]].append(key)
    for start, group in longer.items():
        yield from _shares(start, group, counts, share if prefix else 0.5, stored)


def article_sections(counts: dict[str, list[float]]) -> dict[str, bytes]:
    shares = dict(_shares("", sorted(counts), counts, 0.5, -1))
    keys = marisa_trie.Trie(sorted(shares))
    return {
        "articles.keys": keys.tobytes(),
        "articles.shares": bytes(round(255 * shares[keys.restore_key(at)]) for at in range(len(keys))),
    }
