"""The candidate forms of a corpus, with all that is known of each, and which of them are software terms.

The paper's vocabulary misses terms that are also common words, and phrases below its threshold, and it takes
in phrases such as "works fine". Here a term must be used as a noun phrase, which the counts alone can show.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from se_builder.concepts.contexts import BLOCK, GramUsage, Meanings, Vectors, unit
from se_builder.corpus.grams import BREAK, END, Array, Grams
from se_builder.runtime.build import Build
from se_builder.terms.phrases import FUNCTION_WORDS, among, well_formed
from se_builder.terms.specificity import Terms
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.lexicon import OFFENSIVE, PROPER, Lexicon

LEAST_DOCUMENTS = 3
OBJECT_OPENERS = ("the", "a", "an", "it", "this", "my", "them", "your")
# Words that count, point or judge. They begin no name, and end none.
VAGUE_WORDS = frozenset(
    """
    above all almost already always appropriate around below certain correct corresponding different few
    following given here inside instead like many now one only particular proper same several similar
    specific still three two unable various well whole wrong
    """.split()  # noqa: SIM905
)
# A word followed by an object opener in this share of its uses is a verb.
VERB_SHARE = 0.08
# A word that ends a noun phrase in this share of its uses is a noun.
NOUN_SHARE = 0.07
# An everyday word that is a noun less often than this is just talk: "want", "think".
TALK_NOUN_SHARE = 0.003
# How many times commoner than by chance the words of a loose, a firm and a fixed phrase come together.
LOOSE, FIRM, FIXED = 3, 60, 300
# What `_topicality` must reach for a word, and for a phrase, that is not specific by equation 2.
TOPICAL_WORD, TOPICAL_PHRASE = 0.0, -0.45
# The technicality of contexts: from here on they are plainly about software, and below it they are chat.
TECHNICAL, CHAT = 0.5, 0.15
# An English word is a team's term only if the team uses it this many times more than other developers do.
TEAM_RATIO = 8
# Talk is this many times commoner in discussions than in edited docs.
CHATTY_RATIO = 5
# A word that follows one other word in this share of its uses is mostly the end of a longer name.
BORROWED_SHARE = 0.4
COMMONEST_LIST = 10
RARE_RATE = 2e-6
FITTED_WORDS = 20_000
DIGIT_NAME = re.compile(r"\d+-?(?!st$|nd$|rd$)([a-z][a-z0-9]*)")
NAME_SHARE = 0.25


def choose_terms(build: Build, grams: Grams, usage: GramUsage, meanings: Meanings, lexicon: Lexicon) -> Array:
    """Whether each gram is a term."""
    terms = Terms(build.folder("terms-software"))
    settings = build.settings
    seen_enough = (grams.counts >= settings.min_count) & (grams.documents >= LEAST_DOCUMENTS)
    is_specific = terms.specificity >= settings.specificity
    technicality = _technicality(grams, usage, meanings, is_specific)
    topicality = _topicality(grams, terms, technicality)

    words = slice(grams.word_count)
    list_size, offensive = np.zeros(grams.word_count, int), np.zeros(grams.word_count, bool)
    usual_rate, edited_rate = np.zeros((2, grams.word_count))
    for word in np.flatnonzero(seen_enough[words]).tolist():
        entry = lexicon.entry(grams.words[word])
        list_size[word], offensive[word] = entry.dictionary, entry.flags & OFFENSIVE
        usual_rate[word] = entry.software / max(1, lexicon.totals.software)
        edited_rate[word] = (entry.reference + 1) / (lexicon.totals.reference + 1)
    listed = (list_size > 0) & (list_size <= 50)
    uses = grams.counts[words]
    is_noun = np.bincount(grams.last_words, usage.as_noun, grams.word_count) + 1 >= NOUN_SHARE * (uses + 4)
    is_verb = _uses_before(grams, OBJECT_OPENERS) >= VERB_SHARE * (uses + 20)
    is_name = usage.cases[:, 1:].sum(axis=1) >= 0.4 * (usage.cases.sum(axis=1) + 2)
    is_function, is_vague = among(grams, FUNCTION_WORDS), among(grams, VAGUE_WORDS)

    # The commonest verbs stand among technical words in any question: "want".
    chat = np.where(list_size == COMMONEST_LIST, 1.5 * CHAT, CHAT)
    is_talk = listed & (usage.as_noun[words] < TALK_NOUN_SHARE * uses) & (technicality[words] < chat)
    # A rare word that is about as rare in general text is only someone's example: "carrot".
    is_rare = uses < RARE_RATE * grams.total
    is_talk |= listed & is_rare & (terms.specificity[words] < 2) & (technicality[words] < CHAT)
    # An encyclopedia has little talk, so "yeah" and "maybe" look specific beside it. Manuals have as little.
    is_chatty = uses / max(1, grams.total) > CHATTY_RATIO * edited_rate
    is_adverb = listed & np.array([word.endswith("ly") for word in grams.words])
    is_talk |= (
        (list_size > 0) & (is_chatty | is_adverb) & ~is_name & ~is_noun & (technicality[words] < 2 * CHAT)
    )
    is_term = np.zeros(len(grams), bool)
    # A product's name may only ever be the subject of a sentence.
    is_free = (usage.alone[words] > 0) | (list_size == 0) & (grams.documents[words] >= 2 * settings.min_count)
    # Nano Banana gives "banana" its capitals and its technical contexts, which makes no term of the fruit.
    is_borrowed = listed & is_name & (terms.specificity[words] < 1)
    is_borrowed &= _most_uses_after_a_word(grams, ~is_function) >= BORROWED_SHARE * uses
    is_term[words] = (is_specific[words] & is_free) | (
        (topicality[words] + is_name * technicality[words].clip(0) >= TOPICAL_WORD)
        & (usage.as_noun[words] >= settings.min_count)
        & ~is_borrowed
    )
    if build.is_overlay:
        is_talk |= listed & (uses / max(1, grams.total) < TEAM_RATIO * usual_rate)
    is_term[words] &= ~(is_function | is_vague | is_talk)

    runs = np.flatnonzero(seen_enough & (usage.alone >= 2) & (grams.lengths > 1))
    runs = runs[well_formed(grams, runs) & (is_specific[runs] | (topicality[runs] >= TOPICAL_PHRASE))]
    parts, last = grams.parts[runs], grams.last_words[runs]
    first, bond, as_noun = parts[:, 0], lift(grams, runs), usage.as_noun[runs]
    is_fixed = (bond >= FIXED) & (as_noun >= 10)
    is_established = (bond >= FIRM) & (as_noun >= 5)
    is_technical = (terms.specificity[words] >= 3) | is_name
    is_technical[: END + 1] = False
    # "Django fixtures": a product, and a part of it.
    is_part = (
        ((is_name | ~listed) & is_term[words] & (technicality[words] >= TECHNICAL))[first]
        & (is_term[last] & is_noun[last] & (grams.lengths[runs] == 2))
        & (bond >= LOOSE / 2)
    )
    is_bound = (as_noun >= 2) & (bond >= FIRM) | (as_noun >= 3) & (bond >= LOOSE) | (as_noun >= 8)
    is_term[runs] = (
        (is_bound | is_part)
        & (is_fixed | ~(is_function[parts].any(axis=1) | is_vague[first] | is_vague[last]))
        & (is_established | is_noun[last] | ~listed[last])
        & (is_established | ~is_verb[first] | (as_noun >= 0.25 * grams.counts[runs]) & is_noun[first])
        & (is_established | (is_noun | is_name | is_technical)[first])
        & (is_established | is_technical[parts].any(axis=1))
    )
    is_term &= seen_enough & ~(terms.stopped & ~_is_digit_name(grams))
    is_term[is_term] = ~offensive[grams.parts[is_term]].any(axis=1)
    return is_term


def _technicality(grams: Grams, usage: GramUsage, meanings: Meanings, is_specific: Array) -> Array:
    """From about 0 to 1, how much each gram's contexts resemble those of software-specific nouns.

    General text has its own use for "electron" and "bison", so only their contexts show what they are here.
    """
    fitted = np.arange(END + 1, min(grams.word_count, FITTED_WORDS))
    wanted = is_specific[fitted] & (usage.as_noun[fitted] >= NOUN_SHARE / 2 * grams.counts[fitted])
    vectors = np.column_stack([meanings.of(fitted), np.ones(len(fitted), np.float32)])
    weights = np.linalg.solve(vectors.T @ vectors + np.eye(vectors.shape[1]), vectors.T @ wanted)
    technicality = np.zeros(len(grams), np.float32)
    for start in range(0, len(meanings.ids), BLOCK):
        block = slice(start, start + BLOCK)
        vectors = meanings.vectors[block].astype(np.float32)
        technicality[meanings.ids[block]] = vectors @ weights[:-1].astype(np.float32) + weights[-1]
    return technicality


def _topicality(grams: Grams, terms: Terms, technicality: Array) -> Array:
    """Specificity, in powers of ten, which technical contexts and wide use can make up for."""
    per_million = np.maximum(grams.counts, 1) * (1e6 / max(grams.total, 1))
    specificity = np.log10(np.clip(terms.specificity, 1e-3, 1e3))
    return np.asarray(specificity + 2 * technicality + 0.2 * np.clip(np.log10(per_million) - 0.7, -1, 1))


def _is_digit_name(grams: Grams) -> Array:
    """The paper's stop rules drop all that starts with a digit, and so 3D and 7zip along with 10mb.

    A quantity's unit follows many numbers, and the letters of a name follow few.
    """
    tails = [match[1] if (match := DIGIT_NAME.fullmatch(word)) else "" for word in grams.words]
    uses: Counter[str] = Counter()
    for word, tail in enumerate(tails):
        if tail:
            uses[tail] += int(grams.counts[word])
    is_name = [
        bool(tail) and grams.counts[word] >= NAME_SHARE * uses[tail] for word, tail in enumerate(tails)
    ]
    return np.asarray(np.array(is_name, bool)[grams.parts[:, 0]])


def _uses_before(grams: Grams, followers: Collection[str]) -> Array:
    pairs = slice(*grams.level_starts[1:3])
    uses = grams.counts[pairs] * among(grams, followers)[grams.last_words[pairs]]
    return np.bincount(grams.parts[pairs, 0], uses, grams.word_count)


def _most_uses_after_a_word(grams: Grams, is_counted: Array) -> Array:
    pairs = slice(*grams.level_starts[1:3])
    most = np.zeros(grams.word_count, np.int64)
    np.maximum.at(most, grams.last_words[pairs], grams.counts[pairs] * is_counted[grams.parts[pairs, 0]])
    return most


def lift(grams: Grams, runs: Array) -> Array:
    """How many times commoner than by chance each run's last word follows the rest: exp(PMI)."""
    beginnings = grams.keys[runs - grams.word_count] >> 32
    chance = grams.counts[beginnings].astype(float) * grams.counts[grams.last_words[runs]] / grams.total
    return np.asarray(grams.counts[runs] / chance)


WELL_WRITTEN = re.compile(r"\.?[a-z0-9]+(?:\+\+|#)?(?:(?:[-_. ]| \.|::|\+\+)[a-z0-9]+(?:\+\+|#)?)*")
LONGEST_FORM = 48
# With this many uses, half of what a form's vector holds is noise.
NOISY_USES = 20
# What to expect of two forms that are related in spelling, before their contexts are seen.
USUAL_SIMILARITY, USUAL_SPREAD = 0.6, 0.25
CHANCE_SPREAD = 0.17
LARGEST_COMMON_LIST = 50
# Shares of uses with capitals that mark an acronym, and with any capital that mark a name.
ACRONYM_SHARE, CAPITAL_SHARE = 0.3, 0.4
FREQUENT_RATE, WIDESPREAD_RATE, WIDESPREAD_USES = 1e-4, 1e-5, 500


@dataclass(slots=True)
class FormStats:
    """The texts that share a look-up key: "front-end" and "front end"."""

    # The gram ids of the texts, commonest first.
    grams: tuple[int, ...]
    uses: int
    is_term: bool
    # Uses as a whole noun phrase.
    as_noun: int = 0
    # For an official name, the weight of the tables that list it.
    listed_weight: float = 0.0
    # How tables write it, in lower case. If the corpus lacks it, its gram is BREAK, which has no vector.
    text: str = ""


class Forms(Mapping[str, FormStats]):
    """Candidates by look-up key, commonest first."""

    def __init__(self, grams: Grams, meanings: Meanings, cases: Array, lexicon: Lexicon) -> None:
        self.grams = grams
        self.lexicon = lexicon
        self._meanings = meanings
        self._cases = cases
        self._candidates: dict[str, FormStats] = {}

    @classmethod
    def of(cls, build: Build, lexicon: Lexicon, rare: Iterable[str]) -> Self:
        """Every gram that has a vector, and the `rare` words."""
        grams, usage = Grams(build.folder("count-software")), GramUsage(build.folder("usage"))
        meanings = Meanings(build.folder("meanings"))
        forms = cls(grams, meanings, usage.cases, lexicon)
        is_term = choose_terms(build, grams, usage, meanings, lexicon)
        ids = np.union1d(meanings.ids, np.array([grams.word_ids[word] for word in rare], np.int32))
        ids = np.union1d(ids, np.flatnonzero(is_term))
        ids = ids[grams.documents[ids] >= build.settings.min_documents]
        ids = ids[np.argsort(-grams.counts[ids], kind="stable")]
        found: dict[str, FormStats] = {}
        rows = zip(
            ids.tolist(), grams.texts(ids), grams.counts[ids].tolist(), is_term[ids].tolist(), strict=True
        )
        for gram, text, uses, term in rows:
            if len(text) <= LONGEST_FORM and WELL_WRITTEN.fullmatch(text):
                candidate = found.setdefault(fold(text), FormStats((), 0, False))
                candidate.grams += (gram,)
                candidate.uses += uses
                candidate.is_term |= term
                candidate.as_noun += int(usage.as_noun[gram])
        forms._candidates = dict(sorted(found.items(), key=lambda item: -item[1].uses))
        return forms

    def add_term(self, text: str, listed_weight: float) -> None:
        """A name from a table, in lower case, which the corpus may lack."""
        gram = self.grams.find(text)
        rare = FormStats((gram or BREAK,), int(self.grams.counts[gram]) if gram else 1, True, text=text)
        stats = self._candidates.setdefault(fold(text), rare)
        if gram and gram not in stats.grams:
            stats.grams += (gram,)
            stats.uses += int(self.grams.counts[gram])
        stats.is_term, stats.listed_weight = True, listed_weight
        if listed_weight:
            stats.text = text

    def listed_weight(self, key: str) -> float:
        return self[key].listed_weight if key in self else 0.0

    def __getitem__(self, key: str) -> FormStats:
        return self._candidates[key]

    def __contains__(self, key: object) -> bool:
        return key in self._candidates

    def __iter__(self) -> Iterator[str]:
        return iter(self._candidates)

    def __len__(self) -> int:
        return len(self._candidates)

    def uses(self, key: str) -> int:
        candidate = self._candidates.get(key)
        return candidate.uses if candidate else 0

    def texts(self, key: str) -> list[tuple[str, int]]:
        """How the key is written, with hyphens or spaces, and how often."""
        ids = [gram for gram in self[key].grams if gram != BREAK]
        uses = {self[key].text: 1} if self[key].text else {}
        return list(
            (uses | dict(zip(self.grams.texts(ids), self.grams.counts[ids].tolist(), strict=True))).items()
        )

    def vectors(self, keys: list[str]) -> Vectors:
        return self._meanings.of([self[key].grams[0] for key in keys])

    def reliability(self, key: str) -> float:
        """The cosine to expect between the form's vector and one from endless text."""
        uses = self.grams.documents[self[key].grams[0]]
        return math.sqrt(uses / (uses + NOISY_USES))

    def similarity(self, one: str, other: str) -> float:
        """The cosine that endless text would give. For rare forms it stays near what is usual."""
        first, second = self.vectors([one, other])
        signal = self.reliability(one) * self.reliability(other) * bool(first.any() and second.any())
        noise = (CHANCE_SPREAD / USUAL_SPREAD) ** 2 * (1 - signal**2)
        return (signal * float(first @ second) + noise * USUAL_SIMILARITY) / (signal**2 + noise)

    def vector_of_words(self, words: Sequence[str]) -> Vectors:
        """The mean of the words' vectors, in which common words count for less."""
        known = [word for word in words if word in self and word not in FUNCTION_WORDS]
        weights = [1 / (1 + 2000 * self.uses(word) / self.grams.total) for word in known]
        return unit(np.array(weights, np.float32) @ self.vectors(known))

    def cosine_with_name(self, short: str, key: str) -> float:
        """A rare name is judged partly by its words."""
        vector = self.vector_of_words(key.split())
        if key in self:
            vector = unit(vector + 3 * self.reliability(key) * self.vectors([key])[0])
        return float(self.vectors([short])[0] @ vector)

    def lift(self, key: str) -> float:
        """How many times commoner than by chance a phrase's last word follows the rest: exp(PMI)."""
        gram = self[key].grams[0]
        # A hyphen binds more firmly than a space.
        return FIXED if gram < self.grams.word_count else float(lift(self.grams, np.array([gram]))[0])

    def case_shares(self, key: str) -> tuple[float, float, float]:
        """The shares of a word's uses that are Capitalized, UPPER and miXed. Zero for a phrase."""
        gram = self[key].grams[0]
        if gram >= len(self._cases):
            return 0.0, 0.0, 0.0
        lower, capitalized, upper, mixed = self._cases[gram].tolist()
        total = lower + capitalized + upper + mixed + 1
        return capitalized / total, upper / total, mixed / total

    def is_english(self, word: str, largest_list: int = LARGEST_COMMON_LIST) -> bool:
        entry = self.lexicon.entry(word)
        return 0 < entry.dictionary <= largest_list and not entry.flags & PROPER

    def is_english_phrase(self, key: str) -> bool:
        return all(map(self.is_english, key.split()))

    def is_plain_word(self, word: str, largest_list: int = LARGEST_COMMON_LIST) -> bool:
        """English, and used as such. The word lists also have "db" and "svn"."""
        return self.is_english(word, largest_list) and not self.is_in_capitals(word)

    def is_in_capitals(self, word: str) -> bool:
        return word in self and sum(self.case_shares(word)[1:]) >= ACRONYM_SHARE

    def is_name(self, key: str) -> bool:
        """A term with a word that is mostly written with a capital, or that English lacks."""
        if key not in self or not self[key].is_term:
            return False
        return bool(self[key].listed_weight and " " not in key) or any(
            word in self
            and word[0] not in "0123456789"
            and (sum(self.case_shares(word)) >= CAPITAL_SHARE or not self.lexicon.entry(word).dictionary)
            for word in key.split()
        )

    def is_widespread(self, key: str) -> bool:
        return self.uses(key) > max(WIDESPREAD_USES, WIDESPREAD_RATE * self.grams.total)

    def is_frequent(self, key: str) -> bool:
        return self.uses(key) > FREQUENT_RATE * self.grams.total
