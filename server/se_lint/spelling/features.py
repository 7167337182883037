"""What the models are shown of a word, wherever it stands. Training and checking both take it from here."""

from functools import lru_cache
from math import log, log1p
from typing import NamedTuple

from se_lint.english import VOWELS, unsuffixed
from se_lint.spelling.candidates import Candidate
from se_lint.spelling.error_model import STEPS, LetterModel, only_edit, shared_start, skeleton
from se_lint.spelling.formation import best_base, best_compound, best_stem, is_overregular, is_plain_coinage
from se_lint.spelling.index import Usage
from se_lint.spelling.suspects import Shape, Suspect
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
    same_end: bool
    same_letters: bool
    same_sound: bool
    keeps_ending: bool
    two_words: bool
    name_for_lower_case: float
    name_for_capital: float
    fit_before: float
    fit_after: float
    fit_between: float
    in_project: bool
    project_files: float
    # The same, for a word that only the project vouches for.
    own_files: float
    own_contexts: float
    in_paragraph: bool
    makes_a_project_name: bool


class Ranked(NamedTuple):
    score: float
    candidate: Candidate
    features: RankFeatures


class UsageFeatures(NamedTuple):
    """What takes only a look-up: the word's counts in the corpora and in the project."""

    length: int
    software: float
    general: float
    reference: float
    packages: int
    code_packages: int
    edited_share: float
    dictionary: int
    proper: bool
    capitalized: int
    meaning: int
    explained: int
    likely_typo: bool
    oddness: float
    oddest: int
    project_size: int
    files: int
    documents: int
    sources: int
    code_files: int
    prose_files: int
    lower_case_files: int
    contexts: int
    tokens: int


class WordFeatures(NamedTuple):
    """How the word may have been formed."""

    vowel_share: float
    stem: float
    base: float
    compound: float
    short_compound: float
    overregular: bool
    coinage: bool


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
    # One is the other with an ending, a k for a c (`klass`), or a letter more at its start or end.
    inflected: int
    k_for_c: bool
    added_letter: int


class ProjectFeatures(NamedTuple):
    """How the project uses the best candidate, beside the word."""

    meant_files: float
    meant_contexts: int
    meant_code_files: int
    meant_prose_files: int
    file_ratio: float
    # The log of how often the project's uses of the candidate should come out as this word.
    expected_here: float
    margin: float
    rivals: int


WORD_FEATURES = (
    *UsageFeatures._fields,
    *WordFeatures._fields,
    *PairFeatures._fields,
    *ProjectFeatures._fields,
)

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

    def outer_fit(self, suspect: Suspect, meant: str) -> float:
        """The log ratio of the counts of the triples that hold `meant` to what pairs imply."""
        count, total, runs = self._ngrams.count, 0.0, []
        left, right = (
            suspect.left.lower().split()[-2:],
            [it.rstrip(".,;:") for it in suspect.right.lower().split()[:2]],
        )
        for words, near, run in (
            (left, suspect.before, [*left, meant]),
            (right, suspect.after, [meant, *right]),
        ):
            if len(words) == 2 and near.lower() in words:
                runs.append(run)
        if suspect.before and suspect.after:
            runs.append([suspect.before.lower(), meant, suspect.after.lower()])
        for run in runs:
            implied = count(" ".join(run[:2])) * count(" ".join(run[1:])) / (self.uses(run[1]) + 1)
            total += log((count(" ".join(run)) + 1) / (implied + 1))
        return total

    def rank(self, suspect: Suspect, candidate: Candidate, usage: Usage, is_name: bool) -> RankFeatures:
        """`usage` is the candidate's, and `is_name` whether it makes the suspect a name of the project."""
        _, text, entry, distance, edit_rate = candidate
        word, in_name, is_own = suspect.word, not suspect.is_prose, not entry.flags & TRUSTED
        capitalized = entry.capitalized / 100 * (not in_name)
        return RankFeatures(
            edit_rate,
            log1p(entry.software),
            log1p(entry.reference),
            log1p(entry.packages),
            log1p(entry.code_packages) * in_name,
            0 < entry.dictionary <= 60,
            not is_own,
            max(0, entry.explained / 10 - 10) * (not entry.dictionary),
            distance == 2,
            distance == 3,
            text[0] == word[0],
            text[-1] == word[-1],
            set(text) == set(word),
            distance > 1 and skeleton(text) == skeleton(word),
            word.endswith(("ed", "ing")) and text[-2:] == word[-2:],
            " " in text,
            capitalized * (suspect.shape is Shape.LOWER),
            capitalized * (suspect.shape > Shape.LOWER),
            self.fit(suspect.before.lower(), text.partition(" ")[0]),
            self.fit(text.rpartition(" ")[2], suspect.after.lower()),
            log1p(
                self._ngrams.count(f"{suspect.before} {text} {suspect.after}".lower()) if suspect.after else 0
            ),
            usage.files > 0,
            log1p(usage.files),
            log1p(usage.files) * max(0, 8 - log1p(entry.weight)) / 8,
            log1p(usage.contexts) * is_own,
            text not in word and text in f"{suspect.left} {suspect.right}".lower(),
            is_name,
        )

    def usage(self, word: str, usage: Usage, project_size: int) -> UsageFeatures:
        entry, oddness = self._lexicon.entry(word), self._oddness(word)
        return UsageFeatures(
            len(word),
            log1p(entry.software),
            log1p(entry.general),
            log1p(entry.reference),
            entry.packages,
            entry.code_packages,
            log((entry.packages + entry.code_packages + 0.5) / (entry.software + 5)),
            entry.dictionary or 100,
            bool(entry.flags & PROPER),
            entry.capitalized or 50,
            entry.meaning,
            entry.explained,
            entry.is_likely_typo and entry.meaning >= 50,
            sum(oddness) / len(oddness),
            max(oddness),
            project_size,
            max(1, usage.files),
            usage.documents,
            usage.sources,
            usage.code_files,
            usage.prose_files,
            usage.lower_case_files,
            max(1, usage.contexts),
            max(1, usage.tokens),
        )

    def _word(self, word: str) -> WordFeatures:
        lexicon = self._lexicon
        rests = (word[1:], word[2:], word[:-1], word[:-2])
        return WordFeatures(
            sum(map(word.count, VOWELS)) / len(word),
            log1p(best_stem(word, lexicon)[0]),
            log1p(best_base(word, lexicon)[0]),
            log1p(best_compound(word, lexicon)[0]),
            log1p(max(lexicon.entry(rest).code_packages for rest in rests)),
            is_overregular(word, lexicon),
            is_plain_coinage(word, lexicon),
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
            (text in unsuffixed(word)) - (word in unsuffixed(text)),
            word.replace("k", "c") == text,
            ord(word[0]) - 96 if word[1:] == text else 96 - ord(word[-1]) if word[:-1] == text else 0,
        )


def project_features(usage: Usage, meant: Usage, ranked: list[Ranked]) -> ProjectFeatures:
    files = log1p(meant.files)
    return ProjectFeatures(
        files,
        meant.contexts,
        meant.code_files,
        meant.prose_files,
        files - log1p(max(1, usage.files)),
        files + ranked[0].candidate.edit_rate,
        min(10, ranked[0].score - ranked[1].score) if ranked[1:] else 10,
        len(ranked),
    )
