"""Abbreviations that no one defined: a usual way of shortening fits the letters, and the meanings agree."""

import math
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import product

import numpy as np

from se_builder.concepts.abbreviations import Expansion
from se_builder.concepts.alignment import (
    VOWELS,
    alignment_cost,
    initials_of,
    is_numeronym,
    words_of,
)
from se_builder.concepts.forms import FIRM, Forms
from se_builder.corpus.grams import END, Array, Grams
from se_lint.english import LINKING_WORDS

SHORT_FORM = re.compile(r"\d?[a-z][a-z0-9+#]{1,9}")
LEAST_USES = 5
# Of the names with its first letter, a short form is compared with the closest in meaning.
CLOSEST, CLOSEST_TO_COMMON, COMMON_USES = 20, 120, 500
LEAST_SIMILARITY = 0.4
BLOCK = 500
# Candidates for `sense_model`: how far below a rule's similarity, from how many uses, and how many.
NEAR_MISS, VETOED, NEAR_MISS_USES, MOST_CANDIDATES = 0.25, 0.8, 60, 4
# The similarity that initials need, by their number. The more there are, the less often they fit by chance.
INITIALS_SIMILARITY = {2: 0.74, 3: 0.62, 4: 0.45}
LEAST_INITIALS_SIMILARITY = 0.15
# Meeting this many times more often than by chance is worth this much similarity.
COOCCURRENCE_RATIO, COOCCURRENCE_WORTH = 20, 0.45
# From this many meetings on, the similarity does not matter: it shows only the usual sense.
TELLING_MEETINGS = 5
# A word this common can be part of a compound.
PART_RATE = 2e-6
DERIVING_ENDING = re.compile(r"(e?s|e?d|ing|e?rs?|ors?|ions?|ations?|ments?|able|ly|al|y|e|ive|ity|ize)")
CONSONANTS = re.compile(r".[^aeiou\d]+")


def found_expansions(forms: Forms, shorts: Sequence[str], names: Sequence[str]) -> Iterator[Expansion]:
    """For each short form, the name that it fits best, any that it is seen with, and the near misses."""
    shorts = [short for short in shorts if SHORT_FORM.fullmatch(short) and forms.uses(short) >= LEAST_USES]
    terms = [name for name in names if forms[name].is_term and forms.uses(name) >= 2 * LEAST_USES]
    fits: defaultdict[str, list[tuple[float, str, float, float]]] = defaultdict(list)
    initials = list(_by_initials(forms, shorts, names))
    yield from _by_cooccurrence(forms, initials)
    for short, name, cosine, needed in (*initials, *_by_meaning(forms, shorts, terms)):
        # A very common short form is near many names by chance, and its full name is seldom that rare.
        needed += 0.05 * max(0, math.log10(forms.uses(short) / forms.uses(name)) - 1.5)
        if math.isnan(margin := cosine - needed) or short in re.split("[ .]", name):
            continue
        # Where the rules know no way to shorten so, a common short form still gets its closest names.
        nearness = margin if math.isfinite(margin) or forms.uses(short) < NEAR_MISS_USES else cosine - VETOED
        if nearness >= -NEAR_MISS * (1 if forms.uses(short) >= NEAR_MISS_USES else 0.4):
            fits[short].append((nearness + 0.02 * math.log(forms.uses(name)), name, cosine, margin))
    for short, found in fits.items():
        found.sort(key=lambda fit: (fit[3] >= 0, fit), reverse=True)
        for rank, (_, name, cosine, margin) in enumerate(found[:MOST_CANDIDATES]):
            yield Expansion(short, forms.texts(name)[0][0], cosine, 0, margin >= 0 and rank == 0, margin)


# A short form, a name, the cosine that they have, and the cosine that they need.
Trial = tuple[str, str, float, float]


def _by_initials(forms: Forms, shorts: Sequence[str], names: Sequence[str]) -> Iterator[Trial]:
    wanted = set(shorts)
    phrases: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        if " " in name:
            for initials in wanted.intersection(_initials(name.split())):
                phrases[initials].append(name)
    for short, rivals in sorted(phrases.items()):
        cosines = forms.vectors(rivals) @ forms.vectors([short])[0]
        for at in np.flatnonzero(cosines >= LEAST_INITIALS_SIMILARITY).tolist():
            yield short, rivals[at], float(cosines[at]), _needed_of_initials(forms, short, rivals[at])


def _by_cooccurrence(forms: Forms, trials: Sequence[Trial]) -> Iterator[Expansion]:
    """Initials that stand near their phrase. This finds minor senses, which a vector hides."""
    firm = {
        name: (short, cosine, needed - cosine <= COOCCURRENCE_WORTH)
        for short, name, cosine, needed in trials
        if math.isfinite(needed) and forms[name].is_term and forms.lift(name) >= FIRM / 2
        if not forms.is_plain_word(short, 70)
    }
    pairs = [(forms[name].grams[0], forms[short].grams[0]) for name, (short, *_) in firm.items()]
    meetings = cooccurrences(forms.grams, pairs)
    for (name, (short, cosine, is_close)), met in zip(firm.items(), meetings, strict=True):
        by_chance = forms.uses(name) * WINDOW * forms.uses(short) / forms.grams.total
        if met >= max(1 if is_close else TELLING_MEETINGS, COOCCURRENCE_RATIO / 4 * by_chance):
            is_accepted = bool(met >= max(1 + (len(short) == 2), COOCCURRENCE_RATIO * by_chance))
            yield Expansion(short, forms.texts(name)[0][0], cosine, 0, is_accepted, meetings=int(met))


def _initials(words: Sequence[str]) -> Iterator[str]:
    def letters(word: str) -> Sequence[str]:
        if word[0].isdigit():
            return [word]
        return [*initials_of(word), ""] if word in LINKING_WORDS else initials_of(word)

    return map("".join, product(*map(letters, words)))


def _needed_of_initials(forms: Forms, short: str, name: str) -> float:
    words = name.split()
    if any(word.startswith(short) or (len(word) == 1 and word not in "ac0123456789") for word in words):
        return math.inf
    in_capitals = forms.is_in_capitals(short)
    # A set phrase gets an acronym. Words that merely happen to stand together do not.
    firmness = min(4.0, max(-6.0, math.log2(1 + forms.lift(name)) - 9))
    return (
        INITIALS_SIMILARITY[min(len(short) + short[0].isdigit(), 4)]
        - 0.025 * firmness
        + 0.07 * (not in_capitals)
        - 0.1 * (in_capitals and len(short) > 3 and forms[name].is_term)
        + 0.2 * forms.is_plain_word(short)
        + 0.08 * (not forms[name].as_noun)
        + 0.15 * (len(short) == 2 and forms.uses(name) < 30)
    )


def _by_meaning(forms: Forms, shorts: Sequence[str], names: Sequence[str]) -> Iterator[Trial]:
    least_uses = PART_RATE * forms.grams.total
    words = (word for word in forms if 2 < len(word) < 12 and word.isalpha())
    parts = {word for word in words if forms.uses(word) > least_uses or forms.is_english(word, 20)}
    parts -= {"ing", "ion", "tion", "ment", "able"}
    by_initial: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for name in names:
        for letter in initials_of(name.partition(" ")[0]):
            # Apart, or the phrases that hold a short form would crowd out the word that it stands for.
            by_initial[letter, " " in name].append(name)
    for (letter, _), rivals in sorted(by_initial.items()):
        vectors = forms.vectors(rivals)
        starting = [short for short in shorts if short[0] == letter]
        for start in range(0, len(starting), BLOCK):
            block = starting[start : start + BLOCK]
            for short, cosines in zip(block, forms.vectors(block) @ vectors.T, strict=True):
                close = np.flatnonzero(cosines >= LEAST_SIMILARITY)
                most = CLOSEST if forms.uses(short) < COMMON_USES else CLOSEST_TO_COMMON
                for at in close[np.argsort(-cosines[close], kind="stable")[:most]].tolist():
                    if _is_subsequence(short, rivals[at]):
                        yield short, rivals[at], float(cosines[at]), _needed(forms, short, rivals[at], parts)


def _is_subsequence(short: str, name: str) -> bool:
    """A quick test that passes all that could be aligned."""
    letters = iter(name)
    return len(name) > len(short) and all(
        letter in letters for letter in short if letter not in "x0123456789"
    )


def _needed(forms: Forms, short: str, name: str, parts: Container[str]) -> float:
    """Infinite if no rule shortens so, and NaN if the letters do not even fit."""
    if is_numeronym(short, name):
        return 0.0
    cost = alignment_cost(short, name, parts)
    if math.isinf(cost) or re.findall(r"\d+", short) != re.findall(r"\d+", name):
        return math.nan
    if " " in name:
        return _needed_of_phrase(forms, short, name, cost)
    if len(name) == len(short) + 1:
        # A vowel dropped to fit a file's extension: `yml`, `jpg`.
        drops_vowel = len(short) == 3 and CONSONANTS.fullmatch(short) and not CONSONANTS.fullmatch(name[:3])
        return 0.72 if drops_vowel and not forms.is_english(name) else math.inf
    if not name.isalpha() or 5 * forms.uses(name) < forms.uses(short):
        return math.inf
    if name.startswith(short):
        return _needed_of_clipping(forms, short, name, parts)
    if forms.is_plain_word(short):
        return math.inf
    if cost <= 0.16 * (len(short) - 1):
        # The initials of a compound's parts: js, qpc.
        return 0.52 if forms.uses(name) >= 100 * LEAST_USES else 0.75
    if (
        forms.is_english(short, 20)
        or len(short) == 2
        or len(short) > 0.65 * len(name)
        or forms.uses(name) < 50 * LEAST_USES
    ):
        return math.inf
    is_word = forms.is_english(name, 70)
    if CONSONANTS.fullmatch(short):
        return 0.58 if is_word else 0.68
    # The start of a word, and its end or a consonant on the way: ctor, recv.
    has_end = short[-2:] == name[-2:] or (name.startswith(short[:-1]) and short[-1] not in VOWELS)
    return 0.7 if is_word and has_end else math.inf


def _needed_of_phrase(forms: Forms, short: str, name: str, cost: float) -> float:
    """A piece from the start of each word: elisp, cumsum, msvc."""
    words = words_of(name)
    # "Dockerd" is a name of its own, and so are most that merely add a letter or two to a word.
    is_coined = any(len(word) > 2 and word in short and len(short) - len(word) < 2 for word in words[:-1])
    if forms.is_in_capitals(short) and len(words) == 2 and short == words[0] + words[1][0]:
        # An acronym that grew by an initial: PCIe.
        return 0.85
    if is_coined or short in words or forms.is_plain_word(short) or cost == 0 or len(short) > 0.7 * len(name):
        return math.inf
    if 3 * forms.uses(name) < forms.uses(short) and any(len(word) > 2 and word in short for word in words):
        # So is one that keeps a whole word, and is much the commoner: RSpec.
        return math.inf
    if cost <= 0.3 and len(short) > 3 and LINKING_WORDS.isdisjoint(words):
        return 0.62
    if len(short) > 3 and 10 * forms.uses(name) >= forms.uses(short) and _is_made_of_starts(short, words):
        return 0.75 + 0.1 * (forms.lift(name) < 30)
    return math.inf


def _is_made_of_starts(letters: str, words: Sequence[str]) -> bool:
    if not words:
        return not letters
    ends = range(1, len(letters) + 1)
    return any(
        words[0].startswith(letters[:end]) and _is_made_of_starts(letters[end:], words[1:]) for end in ends
    )


def _needed_of_clipping(forms: Forms, short: str, name: str, parts: Container[str]) -> float:
    rest = name.removeprefix(short)
    if rest in parts or forms.is_english(short, 20) or forms.uses(name) < 20 * LEAST_USES:
        return math.inf
    if (forms.is_english(short, 60) or len(short) > 4) and DERIVING_ENDING.fullmatch(
        rest.removeprefix(short[-1])
    ):
        return math.inf
    if not forms.is_english(name, 70):
        # A product's name is often another's with more added: SQLite, HTML5.
        is_clipped = forms.uses(name) >= 5 * forms.uses(short) and 2 * len(short) <= len(name)
        is_trimmed = forms.uses(name) >= forms.uses(short) >= COMMON_USES and len(short) > 4 and rest != "js"
        return 0.62 if is_clipped else 0.88 if is_trimmed else math.inf
    if forms.case_shares(short)[0] >= 0.3:
        # A name in its own right: Mac, Tor.
        return math.inf
    # Between common words a low cosine is still far above chance.
    are_common = forms.uses(short) >= 100 * LEAST_USES and forms.uses(name) >= 1000 * LEAST_USES
    return (0.43 if are_common else 0.58) + 0.08 * forms.is_english(short, 35) + 0.15 * (len(short) == 2)


WINDOW = 50


def cooccurrences(grams: Grams, pairs: Sequence[tuple[int, int]]) -> Array:
    """For each distinct phrase and a word, by gram id: the documents that have the word near the phrase."""
    phrases, words = np.array(pairs, np.int32).reshape(-1, 2).T
    pair_of = np.full(len(grams), -1, np.int32)
    pair_of[phrases] = np.arange(len(phrases))
    counts = np.zeros(len(phrases), np.int64)
    for path in grams.streams:
        stream = np.load(path)
        document = np.cumsum(stream == END, dtype=np.int32)
        for found in grams.locate(stream):
            starts = np.flatnonzero(pair_of[found] >= 0)
            pair = pair_of[found[starts]]
            around = np.clip(starts[:, None] + np.arange(-WINDOW, WINDOW), 0, len(stream) - 1)
            use, offset = np.nonzero(stream[around] == words[pair, None])
            use = use[document[around[use, offset]] == document[starts[use]]]
            met = np.unique(np.column_stack([pair[use], document[starts[use]]]), axis=0)
            np.add.at(counts, met[:, 0], 1)
    return counts
