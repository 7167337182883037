"""Gathers the numbers that the trained models weigh. Training and checking both take them from here."""

from functools import lru_cache
from math import log, log1p

from se_lint.spelling.candidates import Candidate
from se_lint.spelling.features import ContextEvidence, PairEvidence, RankEvidence, WordEvidence
from se_lint.spelling.formation import VOWELS, best_base, best_compound, best_stem, is_overregular, stems
from se_lint.spelling.letters import STEPS, LetterModel, skeleton
from se_lint.spelling.slips import only_slip, shared_start
from se_lint.spelling.strangers import stands_as_a_person
from se_lint.spelling.surroundings import Place, Shape, Surroundings, shape_of
from se_lint.thesaurus.lexicon import PROPER, TRUSTED, Lexicon
from se_lint.thesaurus.ngrams import PAUSE, Ngrams
from se_lint.thesaurus.stack import Thesaurus

# About one token in eight is punctuation.
PAUSE_SHARE = 0.12


class Witness:
    """Gathers evidence from one thesaurus."""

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

    def rank(self, word: str, candidate: Candidate, around: Surroundings) -> RankEvidence:
        _, text, entry, distance, slip_rate = candidate
        in_name = around.place > Place.PROSE
        capitalized = entry.capitalized / 100
        return RankEvidence(
            slip_rate,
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

    def _word(self, word: str) -> WordEvidence:
        lexicon = self._lexicon
        entry = lexicon.entry(word)
        oddness = self._oddness(word)
        return WordEvidence(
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

    def _pair(self, word: str, candidate: Candidate) -> PairEvidence:
        expected, text, meant, distance, slip_rate = candidate
        typed = self._lexicon.entry(word)
        slip = only_slip(text, word)
        kind = vowels = -1
        if slip:
            changed = slip.meant + slip.typed
            doubling = len(changed) == 1 and changed in (slip.left, slip.right)
            kind = (
                0 if len(changed) == 4 else 1 if doubling else 2 if not slip.typed else 3 if slip.meant else 4
            )
            vowels = sum(letter in VOWELS for letter in changed)
        oddness = sum(self._oddness(word))
        software_ratio = log((meant.software + 1) / (typed.software + 1))
        reference_ratio = log((meant.reference + 1) / (typed.reference + 1))
        return PairEvidence(
            log1p(meant.weight),
            meant.packages,
            meant.dictionary or 100,
            meant.capitalized,
            meant.explained,
            distance,
            slip_rate,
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
            # The odds of this slip against a new word that happens to have these letters.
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
        """Packages that have another form of the word. A coinage gets inflected; a slip seldom does."""
        stem = word.removesuffix("e")
        forms = {word + "s", stem + "ed", stem + "ing", stem + "er", *stems(word)}
        entries = (self._lexicon.entry(form) for form in forms if not meant.startswith(form))
        return max((it.packages + it.code_packages for it in entries if not it.dictionary), default=0)

    def _code_compound(self, word: str) -> int:
        """Packages that have the rarer half in their code, for the best cut: `projfile`, `ipvalid`."""
        entry = self._lexicon.entry
        halves = ((entry(word[:cut]), entry(word[cut:])) for cut in range(2, len(word) - 1))
        return max((min(left.code_packages, right.code_packages) for left, right in halves), default=0)

    def context(
        self, word: str, meant: str, around: Surroundings, rank: RankEvidence, score: float, share: float
    ) -> ContextEvidence:
        count = self._ngrams.count
        before, after = around.before, around.after
        passage = around.passage
        is_english = self._lexicon.is_english
        return ContextEvidence(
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
