"""Weighs the evidence of how a word is written."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from se_builder.casing.counts import CaseCounts
from se_builder.concepts.listed_names import FAMOUS
from se_lint.names.parts import parts
from se_lint.thesaurus.concept import fold
from se_lint.thesaurus.lexicon import PROPER, Entry

# The most that each source of evidence can weigh, and what one document or package of it weighs.
EVERYONE = (5.0, 0.4)
CAREFUL = (20.0, 1.0)
EDITED = (30.0, 3.0)
# Hasty writers drop capitals and seldom add them, so in their text a capital counts this many times.
HASTE = 2.0

# Shares of the weight with a capital. A term is written with one from here on,
NAME = 0.5
# and from here on lower case is an error.
SETTLED, CLEARLY_SETTLED = 0.56, 0.8
# A word with the word after it is a command, such as "php artisan", if this share has it in lower case.
COMMAND = 0.8
# A product can take over a dictionary word (Bootstrap). Everyday words (Windows) need a clearer majority.
PRODUCT, EVERYDAY_PRODUCT = 0.4, 0.6
# It has none of its old sense left when it is this many times commoner than in general text.
TAKEN_OVER, TAKEN_OVER_WITH_INNER_CAPITAL = 800, 250
COMMONEST_LIST, EVERYDAY_LIST, DICTIONARY_LIST = 10, 20, 70
# A phrase gets capitals that its words lack only if nearly all give them.
PHRASE_NAME = 0.6
# Inner capitals take effort to type, so they count this many times against other capitals.
EFFORT = 1.25
# Of the uses with a capital, the best spelling needs this share before others are called wrong.
CLEAR_SHARE = 0.3
# A second spelling with this share is right as well: Ajax and AJAX.
ALSO_RIGHT, DELIBERATE = 0.25, 0.08
# Against inner capitals, a single one is right only if it is nearly as common.
NEARLY = 0.85

LEAST_WEIGHT = 1.5
LEAST_WEIGHT_FOR_DICTIONARY_WORD = 8.0
LEAST_WEIGHT_TO_CHECK = 7.0
# Any word may be someone's name: Hubert is no typo for HuBERT.
LEAST_WEIGHT_AGAINST_ONE_CAPITAL = 15.0
# Lower case is an error only for a word in this many documents, or in this share of the commonest word's.
FAME, FAME_SHARE = 25, 1 / 25_000
FAME_BY_LENGTH = {2: 60, 3: 3, 4: 2}
LEAST_PAIRS = 5

# Against the rows of tables, the corpus has this vote on a name's spelling, in full from this weight on.
CORPUS_VOTE, FULL_VOTE_WEIGHT = 1.5, 10.0
# A listed phrase, or word, is a name if this share of its uses have the tables' capitals.
LISTED_PHRASE, LISTED_WORD, LEAST_LISTED_DOCUMENTS = 0.45, 0.2, 10
# The share of uses with the same inner capitals that overrules the tables' lower case.
CASED_NAME = 0.4
# The weight of rows that a name made of everyday words needs to be official.
GENERIC_WEIGHT = 1.25
# An official name's second spelling is right with this share of the rows, or of the corpus's uses.
ALSO_LISTED, ALSO_WRITTEN = 0.25, 0.35
# Lower case is an error for an official name from this share of capitals on.
OFFICIAL_SETTLED = 0.5
SHORTEST_OFFICIAL = 4


class CaseEvidence(NamedTuple):
    software: CaseCounts
    # Packages of edited text that use each spelling; a package that uses several shares its vote out.
    reference: Mapping[str, float]


class CaseVerdict(NamedTuple):
    # The best spelling that has a capital, and each such spelling's share among them.
    spelling: str
    shares: dict[str, float]
    capitalized: float
    weight: float


class Chooser:
    def __init__(self, evidence: CaseEvidence, entry_of: Callable[[str], Entry]) -> None:
        self._entry = entry_of
        self._everyone = _by_word(evidence.software.everyone)
        self._careful = _by_word(evidence.software.careful)
        self._edited = _by_word(evidence.reference)
        self._fame = max(FAME, FAME_SHARE * max(evidence.software.everyone.values(), default=0))
        self._commands = defaultdict(list)
        self._command_uses: defaultdict[str, float] = defaultdict(float)
        for pair, spellings in _by_word(evidence.software.pairs).items():
            word = pair.partition(" ")[0]
            plain = sum(count for text, count in spellings.items() if text.startswith(word))
            if plain >= max(LEAST_PAIRS, COMMAND * sum(spellings.values())):
                self._commands[word].append(pair)
                self._command_uses[word] += plain

    def words(self, terms: Collection[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
        """The words that are written with a capital, and the right spellings of those that can be checked."""
        forms, checks = {}, {}
        for word in sorted(self._everyone.keys() | self._edited.keys()):
            verdict = None if " " in word or len(word) < 2 else self._weigh(word)
            if verdict and self._is_name(word, verdict):
                forms[word] = verdict.spelling
                if (word in terms or not verdict.spelling.istitle()) and (
                    right := self._right(word, verdict)
                ):
                    checks[word] = right
        return forms, checks

    def term(self, term: str, written: Callable[[str], str]) -> str:
        """A lower-case term as it is written. `written` does that for one word."""
        if " " not in term:
            return written(term)
        verdict = self._weigh(term)
        if verdict and verdict.weight >= LEAST_WEIGHT and verdict.capitalized >= PHRASE_NAME:
            plain = " ".join(map(written, term.split()))
            if verdict.shares[verdict.spelling] * verdict.capitalized < PHRASE_NAME:
                return plain
            return verdict.spelling
        return " ".join(word if self._is_listed(word) else written(word) for word in term.split())

    def listed(self, text: str, spellings: Mapping[str, float]) -> str | None:
        """A lower-case name as the tables and the corpus write it. None if it is seldom a name here."""
        votes = defaultdict(float, {it: weight for it, weight in spellings.items() if it.lower() == text})
        if not votes:
            return None
        listed_weight, verdict = sum(votes.values()), self._weigh(text)
        shares = {it: share * verdict.capitalized for it, share in verdict.shares.items()} if verdict else {}
        best = max(sorted(votes), key=votes.__getitem__)
        first, *rest = re.split("[ -]", best)
        if rest and self._is_listed(first.lower()) and first.istitle() and "".join(rest).islower():
            # A heading's capital: "Computer science".
            return None
        # Framework is a company, but its capital mostly comes from longer names. Careful counts omit those.
        is_telling = sum(self._careful.get(text, {}).values()) >= LEAST_WEIGHT_FOR_DICTIONARY_WORD
        if is_telling and listed_weight < 2 * FAMOUS and self.is_ordinary(text):
            return None
        if best != text and sum(self._everyone.get(text, {}).values()) >= LEAST_LISTED_DOCUMENTS:
            # Tables also capitalize topics (Machine Learning), and hold namesakes of common words (ReadMe).
            is_phrase = rest and any(map(self._is_listed, fold(text).split()))
            needed = LISTED_PHRASE if is_phrase else LISTED_WORD / max(1, listed_weight)
            if not rest and self._is_made_of_english(text) and not _has_inner_capital(best):
                needed = LISTED_PHRASE
            elif not rest and verdict and verdict.spelling.isupper() and not best.isupper():
                needed = verdict.capitalized * CLEAR_SHARE
            elif not rest and _has_inner_capital(best) and listed_weight >= 1:
                # Such capitals are the maker's, and commands and commit messages seldom keep them.
                needed /= 4
            if sum(shares.get(it, 0) for it in votes) < needed / (2.5 if listed_weight >= FAMOUS else 1):
                return None
        trust = CORPUS_VOTE * min(1, verdict.weight / FULL_VOTE_WEIGHT) if verdict else 0
        for it, share in shares.items():
            votes[it] += trust * share * (EFFORT if _has_inner_capital(it) else 1)
        if verdict and text in votes:
            votes[text] += trust * (1 - verdict.capitalized) / HASTE
            # Lists give a tool by its command. Capitals that many trouble to type are its name: ShellCheck.
            if (
                _has_a_cased_name(verdict, verdict.spelling in spellings)
                and spellings.get(text, 0) < FAMOUS / 2
            ):
                del votes[text]
        return max(sorted(votes), key=votes.__getitem__)

    def _is_made_of_english(self, word: str) -> bool:
        halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
        is_compound = any(all(0 < self._list_size(it) <= EVERYDAY_LIST for it in two) for two in halves)
        return is_compound or self._list_size(word) > DICTIONARY_LIST

    def is_product(self, name: str, listed_weight: float) -> bool:
        """A few rows do not make a product of a class (TextBox), or of a name and a noun (Vim plugin)."""
        words = name.split()
        if len(words) > 1 and words[-1].islower() and self._is_listed(words[-1]):
            return False
        is_generic = (
            self._is_everyday(name) if len(words) == 1 else all(self._is_listed(it.lower()) for it in words)
        )
        return listed_weight >= (GENERIC_WEIGHT if is_generic else 0)

    def right_for_official(self, name: str, spellings: Mapping[str, float]) -> list[str]:
        """As `_right`, for a one-word name that tables vouch for."""
        word = name.lower()
        if not word.isalnum() or len(word) < SHORTEST_OFFICIAL or self._has_an_ordinary_sense(word, name):
            return []
        verdict = self._weigh(word) or CaseVerdict(name, {}, 0, 0)
        weight = sum(spellings.values())
        right = {name, *(it for it, votes in spellings.items() if votes >= max(1, ALSO_LISTED * weight))}
        right |= {it for it, share in verdict.shares.items() if share * verdict.capitalized >= ALSO_WRITTEN}
        if _has_inner_capital(name) and verdict.shares.get(name, 0) > verdict.shares.get(
            word.capitalize(), 0
        ):
            # Tables drop a capital in haste as others do: `Tensorflow`.
            right.discard(word.capitalize())
        if verdict.weight >= FULL_VOTE_WEIGHT and not verdict.spelling.istitle():
            right.add(verdict.spelling)
        if name.isupper() and verdict.shares.get(name.title(), 0) >= ALSO_RIGHT:
            right.add(name.title())
        # A sentence may start with a lower-case name, and a name that few know may be someone else's too.
        if name == word or (weight < FAMOUS and verdict.weight < LEAST_WEIGHT_AGAINST_ONE_CAPITAL):
            right.add(word.capitalize())
        is_clear = verdict.weight >= LEAST_WEIGHT_TO_CHECK or weight >= FAMOUS
        needed = CLEARLY_SETTLED if self._is_everyday(name) else OFFICIAL_SETTLED
        if not is_clear or self._name_share(word, verdict) < needed:
            right.add(word)
        return sorted(right if word in right else right.union(self._commands[word]))

    def _list_size(self, word: str) -> int:
        """The smallest English word list that has the word in lower case, or 0."""
        entry = self._entry(word)
        return 0 if entry.flags & PROPER else entry.dictionary

    def _has_an_ordinary_sense(self, word: str, spelling: str) -> bool:
        """Rust has. Python, for those who write about software, has none."""
        entry = self._entry(word)
        is_verb = any(self._is_listed(stem + "ing") for stem in (word, word[:-1], word + word[-1]))
        ratio = TAKEN_OVER_WITH_INNER_CAPITAL if _has_inner_capital(spelling) else TAKEN_OVER
        is_taken_over = entry.software >= ratio * (entry.general + 5) and len(word) > 4 and not is_verb
        return self._is_listed(word) and not is_taken_over

    def is_ordinary(self, word: str, listed_weight: float = 0) -> bool:
        """An English word that careful writers mostly leave in lower case, unless its product is famous."""
        if listed_weight >= 2 * FAMOUS and self._list_size(word) > EVERYDAY_LIST:
            return False
        verdict = self._weigh(word)
        return self._is_listed(word) and not (verdict and self._is_name(word, verdict))

    def _is_listed(self, word: str) -> bool:
        return 0 < self._list_size(word) <= DICTIONARY_LIST

    def _weigh(self, word: str) -> CaseVerdict | None:
        weights: defaultdict[str, float] = defaultdict(float)
        for source, (most, each), haste in (
            (self._everyone, EVERYONE, HASTE),
            (self._careful, CAREFUL, 1.0),
            (self._edited, EDITED, 1.0),
        ):
            if counts := source.get(word):
                leaning = {text: count * (1 if text == word else haste) for text, count in counts.items()}
                scale = min(most, each * sum(counts.values())) / sum(leaning.values())
                for text, count in leaning.items():
                    weights[text] += scale * count
        total = sum(weights.values())
        capitalized = total - weights.pop(word, 0)
        if not weights:
            return None
        shares = {text: weight / capitalized for text, weight in sorted(weights.items())}
        best = max(shares, key=lambda text: shares[text] * (EFFORT if _has_inner_capital(text) else 1))
        return CaseVerdict(best, shares, capitalized / total, total)

    def _is_name(self, word: str, verdict: CaseVerdict) -> bool:
        if not self._is_listed(word):
            return verdict.weight >= LEAST_WEIGHT and verdict.capitalized >= NAME
        # Edited manuals know few products, so here careful developers are the better evidence.
        careful = self._careful.get(word, {})
        uses = sum(careful.values())
        needed = EVERYDAY_PRODUCT if self._list_size(word) <= EVERYDAY_LIST else PRODUCT
        return uses >= LEAST_WEIGHT_FOR_DICTIONARY_WORD and 1 - careful.get(word, 0) / uses >= needed

    def _right(self, word: str, verdict: CaseVerdict) -> list[str]:
        """Every right spelling of the word, or none if too little is settled to call one wrong."""
        if verdict.weight < LEAST_WEIGHT_TO_CHECK or not word.isalnum() or not word.isascii():
            return []
        if (
            self._has_an_ordinary_sense(word, verdict.spelling)
            or verdict.shares[verdict.spelling] < CLEAR_SHARE
        ):
            return []
        # stringValue is a name in someone's code, and StringValue one in someone else's.
        if re.match("[a-z]{3,}[A-Z][a-z]", verdict.spelling) and self._is_listed(parts(verdict.spelling)[0]):
            return []
        right = [verdict.spelling, *(text for text in verdict.shares if _is_also_right(text, verdict))]
        # Edited text's favourite is right even where discussions outweigh it: IPsec.
        if edited := {text: votes for text, votes in self._edited.get(word, {}).items() if votes >= 1}:
            right += filter(_has_inner_capital, [max(sorted(edited), key=edited.__getitem__)])
        if verdict.weight < LEAST_WEIGHT_AGAINST_ONE_CAPITAL:
            right.append(word.capitalize())
        return sorted({*right, *(self._commands[word] if self._is_settled(word, verdict) else [word])})

    def _is_settled(self, word: str, verdict: CaseVerdict) -> bool:
        """Whether lower case is an error. Short and rare words have too many other uses for that."""
        documents = sum(self._everyone.get(word, {}).values())
        if documents < self._fame * FAME_BY_LENGTH.get(len(word), 1) or self._is_marker(verdict):
            return False
        # A "hashcode" or an "inputstream" is a thing as well as a class.
        is_doubtful = self._is_everyday(verdict.spelling) or len(word) == 2
        return self._name_share(word, verdict) >= (CLEARLY_SETTLED if is_doubtful else SETTLED)

    def _is_everyday(self, spelling: str) -> bool:
        pieces = parts(spelling)
        return len(pieces) > 1 and all(0 < self._list_size(it.lower()) <= EVERYDAY_LIST for it in pieces)

    def _name_share(self, word: str, verdict: CaseVerdict) -> float:
        """Its uses as a command, which stay right, say nothing about its uses as a name."""
        plain = self._careful.get(word, {}).get(word, 0)
        as_command = min(1, self._command_uses[word] / plain) if plain else 0
        return verdict.capitalized / max(1e-9, 1 - (1 - verdict.capitalized) * as_command)

    def _is_marker(self, verdict: CaseVerdict) -> bool:
        """TODO and README are everyday words run together, whose capitals only make them stand out."""
        word = verdict.spelling.removesuffix("s")
        halves = ((word[:cut].lower(), word[cut:].lower()) for cut in range(2, len(word) - 1))
        return word.isupper() and any(
            all(0 < self._list_size(h) <= COMMONEST_LIST for h in two) for two in halves
        )


def _has_a_cased_name(verdict: CaseVerdict, is_listed: bool) -> bool:
    share = verdict.shares[verdict.spelling]
    needed = CASED_NAME / 2 if is_listed else CASED_NAME
    is_common = share >= CLEARLY_SETTLED and share * verdict.capitalized >= needed
    return is_common and verdict.weight >= LEAST_WEIGHT_TO_CHECK and _has_inner_capital(verdict.spelling)


def _is_also_right(text: str, verdict: CaseVerdict) -> bool:
    share = verdict.shares[text]
    if verdict.spelling.istitle() and _has_inner_capital(text):
        # Nobody adds a capital in haste: DreamHost.
        return share >= DELIBERATE
    if not _has_inner_capital(verdict.spelling):
        # Few letters have many meanings: OSs and OSS, KB and kB.
        return share >= ALSO_RIGHT or (len(text) <= 3 and (text.isupper() or len(text) == 2))
    return share >= (NEARLY * verdict.shares[verdict.spelling] if text.istitle() else CLEAR_SHARE)


def _has_inner_capital(text: str) -> bool:
    return bool(re.search(r"(?<=[^\W_])[A-Z]", text)) and not text.removesuffix("s").isupper()


def _by_word(counts: Mapping[str, float] | Counter[str]) -> dict[str, dict[str, float]]:
    grouped: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for spelling, count in counts.items():
        grouped[spelling.lower()][spelling] = count
    return dict(grouped)
