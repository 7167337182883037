"""What the judge is shown of the two readings of one use: as a typo of its candidates, and as it stands."""

import re
from functools import lru_cache
from math import exp, log, log1p
from typing import NamedTuple

from se_lint.english import GRAMMAR_WORDS, PREFIXES, unsuffixed, with_endings
from se_lint.spelling.context import person_likeness
from se_lint.spelling.error_model import shared_start, skeleton
from se_lint.spelling.features import FeatureExtractor, Ranked
from se_lint.spelling.formation import is_derived
from se_lint.spelling.index import ProjectEvidence
from se_lint.spelling.suspects import Shape, Suspect
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon, Ngrams

# The last letters of the usual endings.
LAST_LETTERS = "sdygre"
DERIVING_SUFFIXES = ("able", "ability", "ness", "less", "ize", "ized", "ization", "ification")
# In percent of its uses, for a word that the corpus has too seldom to tell.
USUALLY_CAPITALIZED = 40


class TypoFeatures(NamedTuple):
    """As a typo. `meant` is the best candidate here."""

    score: float
    # The same for all the candidates together.
    total_score: float
    one_edit_rivals: int
    meant_fit_before: float
    meant_fit_after: float
    best_fit: float
    # The log of the share of its uses that have a capital, or that have none, as this one does.
    meant_case: float
    meant_nearby: bool
    meant_tokens: int
    # How much more the project uses it than the corpus does.
    meant_distinct: float
    meant_is_term: bool
    # What it makes of the name, and of a pair with a hyphen.
    corrected_name_files: int
    corrected_name_code_files: int
    corrected_pair_files: int
    # The thesaurus has the word as a misspelling, and no word list has it.
    listed_misspelling: bool
    same_sound: bool
    edit_position: float


class OwnFeatures(NamedTuple):
    """As a word in its own right."""

    typed_pairs: float
    typed_fit: float
    own_case: float
    word_nearby: bool
    name_contexts: int
    name_code_files: int
    pair_files: int
    # The project's words that lie one edit away, and the unusual ones among them, as in `namea` and `nameb`.
    near_words: int
    near_unusual: int
    # It is the start of the candidate, or has only some of its letters.
    truncated: bool
    abridged: bool
    # The letter that it lacks stands just beside it, as in `[Pp]ublish` or `C:\\notes`.
    completed_nearby: bool
    # Its first letter may be an option, as in `-DNAME` or `-lssl`.
    after_option: bool
    # It makes a word with a neighbour.
    joined_weight: float
    # In edited packages: its other forms, what is left without a suffix or a prefix, and its halves.
    family: int
    stem_packages: int
    base_packages: int
    code_compound: int
    # The same in the project.
    family_here: int
    base_here: int
    compound_here: int
    half_nearby: bool
    # 1 with a prefix, 2 with a suffix, and 3 if a word list has that too.
    derivation: int
    is_term: bool
    last_letter: int


class _Relatives(NamedTuple):
    forms: list[str]
    bases: list[str]
    halves: list[str]
    spreads: tuple[int, int, int, int]


def _is_completed(suspect: Suspect, meant: str) -> bool:
    if meant[1:] == suspect.word:
        return bool(re.search(rf"(?i){meant[0]}[^\w\s]{{0,3}}$", suspect.left[-6:]))
    return meant[:-1] == suspect.word and bool(re.match(rf"(?i)[^\w\s]{{1,3}}{meant[-1]}\b", suspect.right))


def _derivation(word: str, lexicon: Lexicon) -> int:
    if not is_derived(word, lexicon):
        return 0
    return 2 + (0 < lexicon.entry(word).dictionary <= 80) if word.endswith(DERIVING_SUFFIXES) else 1


def _pair_files(name: str, suspect: Suspect, project: ProjectEvidence) -> int:
    """0 if no hyphen joins the name to a word, or else one more than the files that have that pair."""
    pairs = []
    if suspect.left.endswith("-") and (head := re.search("[A-Za-z]+-$", suspect.left[-30:])):
        pairs.append(head[0] + name)
    if suspect.right.startswith("-") and (tail := re.match("-[A-Za-z]+", suspect.right)):
        pairs.append(name + tail[0])
    return max((project.usage(pair.lower()).files + 1 for pair in pairs), default=0)


class ReadingExtractor:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._lexicon = thesaurus.view(Lexicon)
        self._count = thesaurus.view(Ngrams).count
        self._fit = thesaurus.view(FeatureExtractor).fit
        self._kinds = thesaurus.view(Concepts).kinds
        self._relatives = lru_cache(maxsize=1 << 10)(self._find_relatives)

    def _case_fit(self, suspect: Suspect, capitalized: int) -> float:
        """A capital tells nothing at the start of a sentence, in a title, or in a line of capitals."""
        if not suspect.is_prose:
            return 0.0
        if suspect.shape is Shape.LOWER:
            return log((101 - capitalized) / 101)
        neighbours = (suspect.before, suspect.after)
        in_title = any(
            it.istitle() and self._lexicon.is_english(it.lower()) and not person_likeness(it, self._lexicon)
            for it in neighbours
        )
        is_chosen = not (suspect.starts_sentence or in_title)
        if suspect.shape is Shape.UPPER:
            is_chosen = not any(it.isupper() and self._lexicon.is_english(it.lower()) for it in neighbours)
        return log((capitalized + 1) / 101) * is_chosen

    def as_typo(self, suspect: Suspect, ranked: list[Ranked], project: ProjectEvidence) -> TypoFeatures:
        word, (score, candidate, features) = suspect.word, ranked[0]
        meant, name = candidate.text, suspect.corrected_name(candidate.text)
        usage, corrected = project.usage(meant), project.name(name)
        return TypoFeatures(
            score,
            score + log(sum([exp(it.score - score) for it in ranked])),
            sum([it.candidate.distance == 1 for it in ranked]),
            features.fit_before,
            features.fit_after,
            max([it.features.fit_before + it.features.fit_after for it in ranked[:3]]),
            self._case_fit(suspect, candidate.entry.capitalized),
            features.in_paragraph,
            usage.tokens,
            log(usage.files + 0.1) - log1p(candidate.entry.weight),
            bool(self._kinds(meant)),
            corrected.files,
            corrected.code_files,
            _pair_files(name, suspect, project),
            FormKind.MISSPELLING in self._kinds(word) and not 0 < self._lexicon.entry(word).dictionary <= 80,
            skeleton(word) == skeleton(meant),
            shared_start(word, meant) / len(word),
        )

    def _find_relatives(self, word: str, meant: str) -> _Relatives:
        """A coinage gets inflected, and a typo seldom does. A compound has two halves that code uses."""
        entry = self._lexicon.entry

        def spread(some: list[str]) -> int:
            return max([entry(it).packages + entry(it).code_packages for it in some], default=0)

        stems = [stem for stem in unsuffixed(word) if not meant.startswith(stem)]
        bases = [word.removeprefix(it) for it in PREFIXES if word.startswith(it) and len(word) > len(it) + 2]
        bases = [base for base in bases if not meant.endswith(base)]
        forms = {word + "s", *with_endings(word, "ed", "ing", "er"), *stems}
        unlisted = [form for form in forms if not meant.startswith(form) and not entry(form).dictionary]
        cuts = [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]
        in_code = [(min(entry(a).code_packages, entry(b).code_packages), [a, b]) for a, b in cuts]
        packages, halves = max(in_code, default=(0, []))
        spreads = spread(unlisted), spread(stems), spread(bases), packages
        return _Relatives(unlisted, bases, halves if packages else [], spreads)

    def as_it_stands(self, suspect: Suspect, meant: str, project: ProjectEvidence) -> OwnFeatures:
        word, before, after, lexicon = (
            suspect.word,
            suspect.before.lower(),
            suspect.after.lower(),
            self._lexicon,
        )
        entry, name = lexicon.entry(word), project.name(suspect.name)
        near = [other for other, distance in project.near(word) if distance == 1]
        joined = [before + word] * before.isalpha() + [word + after] * after.isalpha()
        forms, bases, halves, spreads = self._relatives(word, meant)
        letters = iter(meant)
        return OwnFeatures(
            log1p(self._count(f"{before} {word}") + self._count(f"{word} {after}")),
            self._fit(before, word) + self._fit(word, after),
            self._case_fit(suspect, entry.capitalized if entry.weight > 5 else USUALLY_CAPITALIZED),
            word in f"{suspect.left} {suspect.right}".lower() and word not in meant,
            max(1, name.contexts),
            name.code_files,
            _pair_files(suspect.name, suspect, project),
            len(near),
            len(near) - sum(map(lexicon.is_trusted, near)),
            meant.startswith(word),
            all(letter in letters for letter in word),
            _is_completed(suspect, meant),
            word[1:] == meant
            and suspect.start == suspect.name_start
            and suspect.left[-2:].strip(" \n\"'=") == "-",
            log1p(max([lexicon.entry(it).weight for it in joined], default=0)),
            *spreads,
            max([project.usage(form).contexts for form in forms], default=0),
            max([project.usage(base).files for base in bases], default=0),
            min([project.usage(half).code_files for half in halves], default=0),
            any(
                len(it) > 2 and it not in GRAMMAR_WORDS and it in map(str.lower, suspect.nearby_words())
                for it in halves
            ),
            _derivation(word, lexicon),
            bool(self._kinds(word) - {FormKind.MISSPELLING}),
            LAST_LETTERS.find(word[-1]),
        )
