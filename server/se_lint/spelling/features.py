"""The features that the trained models weigh. Training and checking both take them from here."""

from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

from se_lint.english import VOWELS, unsuffixed
from se_lint.spelling.candidates import Candidate
from se_lint.spelling.error_model import STEPS, LetterModel, only_edit, shared_start, skeleton
from se_lint.spelling.formation import best_base, best_compound, best_stem, is_overregular
from se_lint.spelling.priors import stands_as_a_person
from se_lint.spelling.suspects import Place, Shape, WordContext, shape_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, PROPER, TRUSTED, Lexicon, Ngrams


class RankFeatures(NamedTuple):
    """For choosing among candidates, by a weighted sum."""

    edit_rate: float
    software: float
    reference: float
    packages: float
    code_packages_in_name: float
    listed: bool
    trusted: bool
    explained: float
    two_edits: bool
    three_edits: bool
    same_start: bool
    same_letters: bool
    same_sound: bool
    two_words: bool
    name_for_lower_case: float
    name_for_capital: float
    fit_before: float
    fit_after: float


class WordFeatures(NamedTuple):
    length: int
    software: float
    general: float
    reference: float
    packages: int
    code_packages: int
    dictionary: int
    proper: bool
    capitalized: int
    meaning: int
    vowel_share: float
    stem: float
    base: float
    compound: float
    short_compound: float
    edited_share: float
    oddness: float
    oddest: int
    overregular: bool


class PairFeatures(NamedTuple):
    """About the best candidate, and how the word differs from it."""

    meant_weight: float
    meant_packages: int
    meant_dictionary: int
    meant_capitalized: int
    meant_explained: int
    distance: int
    edit_rate: float
    expected: float
    surprise: float
    software_ratio: float
    reference_ratio: float
    code_ratio: float
    same_start: int
    same_end: int
    growth: int
    edit_kind: int
    edit_vowels: int
    same_letters: bool
    meant_is_stem: bool
    two_words: bool
    added_oddness: int
    meant_software: float
    meant_length: int
    over_coinage: float
    edited_gain: float


class ContextFeatures(NamedTuple):
    place: int
    shape: int
    standing: int
    score: float
    share: float
    meant_fit_before: float
    meant_fit_after: float
    meant_fit: float
    typed_pairs: float
    shape_before: int
    shape_after: int
    name_before: int
    name_after: int
    passage_length: int
    passage_english: float
    same_sound: bool
    family: int
    beside_person: bool
    meant_in_passage: bool
    code_compound: int


FEATURES = (*WordFeatures._fields, *PairFeatures._fields, *ContextFeatures._fields)


# About one token in eight is punctuation.
PAUSE_SHARE = 0.12


class FeatureExtractor:
    """Computes the features, from one thesaurus."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._lexicon = thesaurus.view(Lexicon)
        self._ngrams = thesaurus.view(Ngrams)
        self._oddness = thesaurus.view(LetterModel).oddness
        totals = self._lexicon.totals
        self._total = totals.software + totals.general + 2 * totals.reference
        self.word = lru_cache(maxsize=1 << 12)(self._word)
        self.pair = lru_cache(maxsize=1 << 12)(self._pair)

    def uses(self, word: str) -> float:
        """A word's count on the scale of the n-gram counts."""
        if word == PAUSE:
            return self._total * PAUSE_SHARE
        entry = self._lexicon.entry(word)
        return entry.software + entry.general + 2 * entry.reference

    def fit(self, first: str, second: str) -> float:
        """The log of how much more often two words are neighbours than chance would have it."""
        if not first or not second:
            return 0.0
        by_chance = self.uses(first) * self.uses(second) / self._total
        return log((self._ngrams.count(f"{first} {second}") + 1) / (by_chance + 1))

    def rank(self, word: str, candidate: Candidate, around: WordContext) -> RankFeatures:
        _, text, entry, distance, edit_rate = candidate
        in_name = around.place > Place.PROSE
        capitalized = entry.capitalized / 100
        return RankFeatures(
            edit_rate,
            log1p(entry.software),
            log1p(entry.reference),
            log1p(entry.packages),
            log1p(entry.code_packages) * in_name,
            0 < entry.dictionary <= 60,
            bool(entry.flags & TRUSTED),
            max(0, entry.explained / 10 - 10) * (not entry.dictionary),
            distance == 2,
            distance == 3,
            text[0] == word[0],
            set(text) == set(word),
            distance > 1 and skeleton(text) == skeleton(word),
            " " in text,
            capitalized * (around.shape is Shape.LOWER and not in_name),
            capitalized * (around.shape > Shape.LOWER and not in_name),
            self.fit(around.before.lower(), text.partition(" ")[0]),
            self.fit(text.rpartition(" ")[2], around.after.lower()),
        )

    def _word(self, word: str) -> WordFeatures:
        lexicon = self._lexicon
        entry = lexicon.entry(word)
        oddness = self._oddness(word)
        return WordFeatures(
            len(word),
            log1p(entry.software),
            log1p(entry.general),
            log1p(entry.reference),
            entry.packages,
            entry.code_packages,
            entry.dictionary or 100,
            bool(entry.flags & PROPER),
            entry.capitalized or 50,
            entry.meaning,
            sum(map(word.count, VOWELS)) / len(word),
            log1p(best_stem(word, lexicon)[0]),
            log1p(best_base(word, lexicon)[0]),
            log1p(best_compound(word, lexicon)[0]),
            log1p(
                max(lexicon.entry(rest).code_packages for rest in (word[1:], word[2:], word[:-1], word[:-2]))
            ),
            log((entry.packages + entry.code_packages + 0.5) / (entry.software + 5)),
            sum(oddness) / len(oddness),
            max(oddness),
            is_overregular(word, lexicon),
        )

    def _pair(self, word: str, candidate: Candidate) -> PairFeatures:
        expected, text, meant, distance, edit_rate = candidate
        typed = self._lexicon.entry(word)
        edit = only_edit(text, word)
        kind = vowels = -1
        if edit:
            changed = edit.meant + edit.typed
            doubling = len(changed) == 1 and changed in (edit.left, edit.right)
            kind = (
                0 if len(changed) == 4 else 1 if doubling else 2 if not edit.typed else 3 if edit.meant else 4
            )
            vowels = sum(letter in VOWELS for letter in changed)
        oddness = sum(self._oddness(word))
        software_ratio = log((meant.software + 1) / (typed.software + 1))
        reference_ratio = log((meant.reference + 1) / (typed.reference + 1))
        return PairFeatures(
            log1p(meant.weight),
            meant.packages,
            meant.dictionary or 100,
            meant.capitalized,
            meant.explained,
            distance,
            edit_rate,
            expected,
            log(typed.weight + 0.5) - expected,
            software_ratio,
            reference_ratio,
            log((meant.code_packages + 1) / (typed.code_packages + 1)),
            shared_start(word, text),
            shared_start(word[::-1], text[::-1]),
            len(word) - len(text),
            kind,
            vowels,
            sorted(word) == sorted(text),
            best_stem(word, self._lexicon)[1] == text,
            " " in text,
            oddness - sum(self._oddness(text)),
            log1p(meant.software),
            len(text),
            # The odds of this typo against a new word that happens to have these letters.
            expected + oddness / STEPS,
            reference_ratio - software_ratio,
        )

    def _name_likeness(self, written: str) -> int:
        """From 0 for an ordinary word to 100 for one that is always capitalized or never seen."""
        if written in ("", PAUSE):
            return -1
        entry = self._lexicon.entry(written.lower())
        return entry.capitalized if entry.weight else 100

    def _family(self, word: str, meant: str) -> int:
        """Packages that have another form of the word. A coinage gets inflected; a typo seldom does."""
        stem = word.removesuffix("e")
        forms = {word + "s", stem + "ed", stem + "ing", stem + "er", *unsuffixed(word)}
        entries = (self._lexicon.entry(form) for form in forms if not meant.startswith(form))
        return max((it.packages + it.code_packages for it in entries if not it.dictionary), default=0)

    def _code_compound(self, word: str) -> int:
        """Packages that have the rarer half in their code, for the best cut: `projfile`, `ipvalid`."""
        entry = self._lexicon.entry
        halves = ((entry(word[:cut]), entry(word[cut:])) for cut in range(2, len(word) - 1))
        return max((min(left.code_packages, right.code_packages) for left, right in halves), default=0)

    def context(
        self, word: str, meant: str, around: WordContext, rank: RankFeatures, score: float, share: float
    ) -> ContextFeatures:
        count = self._ngrams.count
        before, after = around.before, around.after
        passage = around.passage
        is_english = self._lexicon.is_english
        return ContextFeatures(
            around.place,
            around.shape,
            around.standing,
            score,
            share,
            rank.fit_before,
            rank.fit_after,
            rank.fit_before + rank.fit_after,
            log1p(count(f"{before.lower()} {word}") + count(f"{word} {after.lower()}")),
            -2 if before == PAUSE else shape_of(before),
            -2 if after == PAUSE else shape_of(after),
            self._name_likeness(before),
            self._name_likeness(after),
            min(len(passage), 6),
            (sum(len(other) > 1 and is_english(other.lower()) for other in passage) + 0.8)
            / (len(passage) + 1),
            skeleton(word) == skeleton(meant),
            self._family(word, meant),
            stands_as_a_person(around, self._lexicon),
            meant in map(str.lower, passage),
            self._code_compound(word),
        )
