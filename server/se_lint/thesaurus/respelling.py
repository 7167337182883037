"""Which spelling of a term should stand in a sentence: by the corpus, and by a project's preference."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from math import inf, prod
from typing import NamedTuple

from se_lint.english import GRAMMAR_WORDS, with_s
from se_lint.thesaurus.concept import Concept, FormKind, Sense, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon, Ngrams
from se_lint.thesaurus.senses import Mention, scan
from se_lint.thesaurus.written import WrittenForms, is_name, looks_like_code

# How many times commoner the term must be than a spelling that it replaces.
# "OS X" is nearly as common as "OSX", and a "list view" may be meant as such.
SLIGHTLY, CLEARLY = 1.2, 3
# Words are meant as one name if they stand together this many times more often than by chance.
LEAST_LIFT = 10
# A word that this many packages have in their prose is part of the trade's language: GitHub.
PROSE_PACKAGES = 10
# Whoever writes something like a name with this many uses means that name.
FAMOUS_USES = 1500
# A name has no plural, so a phrase with this many plurals for each singular is a common noun: a UI kit.
COUNTED_SHARE = 1 / 40
PROGRAM_WITH_VERSION = re.compile(r"[a-z]+-?\d[\d.]*")


class Respelling(NamedTuple):
    right: str
    # Whether it is a team's own decision, which needs no weighing.
    is_chosen: bool = False


class Respeller:
    """Says which spellings of a name are plainly wrong. The case of a single word is left to `term-case`."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._concepts = thesaurus.view(Concepts)
        self._lexicon = thesaurus.view(Lexicon)
        self._forms = thesaurus.view(WrittenForms)
        self.judge = lru_cache(maxsize=thesaurus.remembered // 6)(self._judge)

    def is_one_name(self, phrase: str) -> bool:
        """Whether it is to be judged whole. "My nodejs app" must not hide its `nodejs`."""
        return bool(self.judge(phrase)) or self._forms.is_official(phrase)

    def _judge(self, written: str) -> Respelling | None:
        sense = next(iter(self._concepts.listed_senses(written)), None)
        if sense is None or sense.form.kind is FormKind.MISSPELLING or written == sense.concept.term:
            return None
        term, is_teams = sense.concept.term, self._concepts.files[sense.layer].is_glossary
        if is_teams and self._is_replaced(written, sense):
            right = in_place_of(written, term) if fold(written) != fold(term) else term
            return Respelling(right, True) if right != written else None
        right = self._forms.written_form(written)
        if written.isalnum() and right.lower() == written.lower():
            return None
        if written in (right, right[:1].upper() + right[1:]) and not is_name(right.partition(" ")[0]):
            return None
        if written == right or not self._is_wrong(written, right, sense):
            return None
        return Respelling(in_place_of(written, right) if is_name(right) else right, is_teams)

    @staticmethod
    def _is_replaced(written: str, sense: Sense) -> bool:
        """A spelling that differs from its term only in case or by a hyphen must be matched exactly."""
        return sense.form.kind is FormKind.VARIANT or written in sense.concept.texts(FormKind.VARIANT)

    def _is_wrong(self, written: str, right: str, sense: Sense) -> bool:
        if not is_name(right) or looks_like_code(written + right) or self._forms.is_official(written):
            return False
        # A hyphen or a dot makes an adjective or a package's name: "SQL-Server tables", docker-compose.
        is_program = PROGRAM_WITH_VERSION.fullmatch(written.lower()) and " " in right
        has_more_marks = any(written.count(mark) > right.count(mark) for mark in "-.")
        if has_more_marks or is_program or self._has_a_common_noun(written, right):
            return False
        if self._concepts.is_teams(sense):
            return not self._is_plain_english(written)
        if not (self._forms.is_official(right) or self._is_famous(written, right, sense.concept)):
            return False
        words = fold(written).split()
        if len(words) == 1:
            # It may be a file, or a variable's member: app.js, chart.js.
            is_file = written.islower() and self._lexicon.is_english(written.partition(".")[0])
            return not is_file or sense.concept.uses >= FAMOUS_USES
        if is_counted(words, sense.concept) or self._is_commoner_apart(words, right):
            return False
        if len(right.split()) >= len(written.split()):
            if self._is_plain_english(written):
                return False
        elif (words[-1].isdigit() or self._lexicon.is_english(words[-1])) and _lead(
            sense.concept, written
        ) < CLEARLY:
            return False
        is_marked = all(word[0].isupper() for word in written.split())
        return is_marked or self._lift(words, sense.concept) >= LEAST_LIFT

    def _is_commoner_apart(self, words: list[str], right: str) -> bool:
        """Whatever a table says, most people write VS Code in two words."""
        together = self._lexicon.entry(right.lower()).software
        return 0 < together < self._thesaurus.view(Ngrams).count(" ".join(words))

    def _is_famous(self, written: str, right: str, concept: Concept) -> bool:
        """Without a table's word for it, a name may be someone's class: an "event emitter" is no fault."""
        entry, is_recased = self._lexicon.entry(right.lower()), written.lower() == right.lower()
        if not is_recased and _lead(concept, written) < SLIGHTLY:
            return False
        if entry.packages >= max(PROSE_PACKAGES, entry.code_packages * 0.8):
            return True
        if concept.uses < FAMOUS_USES or is_recased or " " in right:
            return False
        # A thesaurus that was built without tables has only fame to go by.
        is_guessed = not self._concepts.files[-1].official and not self._is_plain_english(written)
        return " " not in written or is_guessed

    def _has_a_common_noun(self, written: str, right: str) -> bool:
        """Its case is a heading's affair ("REST Client"), and its spelling the locale's ("MIT licence")."""
        is_english, words, own = self._lexicon.is_english, written.split(), right.split()
        if len(own) > 1 and own[-1].islower() and is_english(own[-1]):
            return True
        pairs = zip(words, own, strict=True) if len(words) == len(own) > 1 else ()
        return any(word.lower() != it.lower() and is_english(word.lower()) for word, it in pairs)

    def _is_plain_english(self, written: str) -> bool:
        """Whether it is a phrase of everyday words, which the writer did not mark as a name."""
        words = written.lower().split()
        is_everyday = all(
            self._lexicon.is_english(it) and self._lexicon.entry(it).capitalized < 50 for it in words
        )
        return len(words) > 1 and is_everyday and written[1:].islower()

    def _lift(self, words: list[str], concept: Concept) -> float:
        """How many times more often the words stand together than by chance. It is low for "next js"."""
        total = self._lexicon.totals.software
        by_chance = total * prod(self._lexicon.entry(word).software / total for word in words)
        # Words too rare to meet by chance need no uses to show it.
        return (_uses(concept, words) + 1) / by_chance if by_chance else inf

    def is_odd(self, written: str) -> bool:
        """Whether it is a clearly rare way to write an English word: "e-mail", "pre defined"."""
        sense = next(iter(self._concepts.listed_senses(written)), None)
        if sense is None or sense.form.kind is not FormKind.VARIANT or is_name(written[1:]):
            return False
        term, words = sense.concept.term, fold(written).split()
        # The hyphen of "re-sort" tells it from "resort", and "set up" is no "setup".
        if "".join(words) != term or words[0] == "re" or not GRAMMAR_WORDS.isdisjoint(words):
            return False
        # Two words may have their own meanings: "a key board member".
        if " " in written and all(map(self._lexicon.is_english, words)):
            return False
        return self._lexicon.is_english(term) and _lead(sense.concept, written) >= CLEARLY


def _uses(concept: Concept, words: list[str]) -> int:
    return sum(form.uses for form in concept.forms if fold(form.text).split() == words)


def is_counted(words: list[str], concept: Concept) -> bool:
    """Whether the phrase is a common noun, by its plural."""
    plural = [*words[:-1], with_s(words[-1])] if len(words[-1]) > 1 else []
    return _uses(concept, plural) > COUNTED_SHARE * _uses(concept, words)


def _lead(concept: Concept, written: str) -> float:
    """How many uses the term has for each use of this spelling."""
    uses = sum(form.uses for form in concept.forms if form.text.lower() == written.lower())
    return concept.forms[0].uses / max(1, uses)


class PreferredTerms:
    def __init__(
        self,
        preferred: Mapping[str, str],
        concepts: Concepts | None,
        is_whole: Callable[[str], object] = bool,
        is_of_interest: Callable[[str], object] = bool,
    ) -> None:
        """Without `concepts`, only the project's own forms are found.

        A phrase of the thesaurus that fails `is_whole` is passed over, so that its words are found.
        So is a single word that fails `is_of_interest`, which saves time.
        """
        self._concepts = concepts
        self._is_whole = is_whole
        self._is_of_interest = is_of_interest
        self._terms = {fold(term): term for term in preferred.values()}
        self._wanted = {fold(form): term for form, term in preferred.items()}
        keys = self._keys = self._terms.keys() | self._wanted.keys()
        self._openings = {key[:at] for key in keys for at, letter in enumerate(key) if letter == " "}
        self.probe = lru_cache(100_000)(self._probe_both)

    def mentions(self, text: str, start: int, end: int) -> Iterator[Mention]:
        return scan(self.probe, text, start, end)

    def _probe_both(self, words: str) -> tuple[str, bool]:
        known, goes_on = self._concepts.probe(words) if self._concepts else ("", False)
        if known and not (self._is_whole if " " in words else self._is_of_interest)(words):
            known = ""
        if not self._keys:
            return known, goes_on
        key = fold(words)
        return key if key in self._keys else known, goes_on or key in self._openings

    def wanted_for(self, written: str) -> str | None:
        """What the project wants in place of the form, perhaps itself. None if it has no say."""
        key = fold(written)
        term = self._wanted.get(key)
        if term is None:
            return written if key in self._terms else None
        return in_place_of(written, term)

    def term_of(self, concept: Concept) -> str:
        return self._wanted.get(fold(concept.term), concept.term)


def in_place_of(written: str, term: str) -> str:
    """The term, with the capitals that the written form has for its place in a sentence or a heading."""
    if written == written.lower():
        return term
    if term != term.lower():
        # "Invalid UTF8" opens a sentence with an ordinary word.
        opening = term.partition(" ")[0]
        keeps_capital = opening.islower() and written.startswith(f"{opening.title()} ")
        return term[0].upper() + term[1:] if keeps_capital else term
    if written.isupper():
        return term.upper() if len(written) > len(term) / 2 + 1 else term
    if " " in written and written.istitle():
        return " ".join(word[:1].upper() + word[1:] for word in term.split())
    return term[:1].upper() + term[1:] if written[0].isupper() else term
