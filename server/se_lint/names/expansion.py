"""Expands the abbreviations in a name, from the thesaurus, the habits of code, and the words around it."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from se_lint.names.model import Profiles, WordForm, describe
from se_lint.names.parts import parts
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container, Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import choose_expansion, is_ordinary

# Evidence for a sense, in levels of the number of packages that put it next to the same neighbour.
EACH_RANK = 4
FITS_TAG = 10
# A word that this level of packages use, such as "gtk" or "mutex", is a word in its own right.
ESTABLISHED = 9
# As modifiers, as in outStream, these are no prepositions.
AS_MODIFIERS = {"in": "input", "out": "output"}


class Nearby:
    def __init__(self, text: str) -> None:
        self.names = [[part.lower() for part in parts(name)] for name in re.findall(r"\w+", text)]
        self._joined = "".join(f" {' '.join(name)}" for name in self.names) + " "

    def spells_out(self, sense: str) -> bool:
        return f" {sense.lower().replace('-', ' ')} " in self._joined

    def with_initials(self, word: str) -> str | None:
        """The name that `sb` is short for in `StringBuilder sb`."""
        for name in self.names:
            if len(name) == len(word) > 1 and "".join(part[0] for part in name if len(part) > 1) == word:
                return " ".join(name)
        return None

    def longer_forms(self, word: str) -> list[str]:
        """Words that start with this one, or give it when they lose letters, as widget gives wdg."""
        has_vowels = any(letter in "aeiou" for letter in word[1:])
        return [
            part
            for name in self.names
            for part in name
            if len(part) > len(word) + 1
            and part[0] == word[0]
            and (part.startswith(word) or (not has_vowels and len(word) > 2 and _holds_in_order(part, word)))
        ]


def _holds_in_order(word: str, letters: str) -> bool:
    rest = iter(word)
    return all(letter in rest for letter in letters)


class Expander:
    def __init__(self, model: Container, profiles: Profiles, thesaurus: Thesaurus) -> None:
        self._profiles = profiles
        self._thesaurus = thesaurus
        # By place (any, first or last), then by abbreviation: its senses in code, the usual one first.
        self._senses: dict[str, dict[str, list[str]]] = json.loads(bytes(model.section("abbreviations")))
        self._team = Concepts.of_files(thesaurus.layers[:-1])
        self._is_ordinary = lru_cache(1 << 16)(lambda word: is_ordinary(thesaurus, word))
        self._is_listed = lru_cache(1 << 16)(
            lambda word: FormKind.ABBREVIATION in thesaurus.view(Concepts).kinds(word)
        )
        self._is_plain = lru_cache(1 << 16)(self._needs_no_look)
        self._is_verb = lru_cache(1 << 12)(self._reads_as_verb)

    def expand(self, words: Sequence[str], tags: Sequence[str], nearby: str) -> list[str]:
        around = Nearby(nearby) if nearby else None
        lower = [word.lower() for word in words]
        return [
            word
            if not around and self._is_plain(word)
            else self._expand(words, lower, index, tags[index], around)
            for index, word in enumerate(lower)
        ]

    def _needs_no_look(self, word: str) -> bool:
        is_in_table = word in AS_MODIFIERS or any(word in table for table in self._senses.values())
        return self._is_ordinary(word) and not self._team.files and not is_in_table

    def _expand(
        self, words: Sequence[str], lower: list[str], index: int, tag: str, around: Nearby | None
    ) -> str:
        word = lower[index]
        is_teams = self._team.files and FormKind.ABBREVIATION in self._team.kinds(word)
        if is_teams and (term := self._from_thesaurus(words[index], lower, around)):
            return term
        senses = self._senses_in_code(words, word, index)
        if around:
            if spelled_out := [sense for sense in senses if around.spells_out(sense)]:
                senses = spelled_out
            elif (len(words) == 1 or not self._is_ordinary(word)) and (name := around.with_initials(word)):
                return name
        if senses:
            return senses[0] if len(senses) == 1 else self._likeliest(senses, lower, index, tag)
        if tag == "NM" and word in AS_MODIFIERS and index + 1 < len(words):
            return AS_MODIFIERS[word]
        if len(word) < 2 or not word.isalnum() or word.isdigit() or self._is_ordinary(word):
            return word
        return self._from_surroundings(words[index], lower, around) or word

    def _from_surroundings(self, written: str, words: list[str], around: Nearby | None) -> str | None:
        word = written.lower()
        if around and self._profiles.of(word).packages < ESTABLISHED + 2 * (len(word) < 4):
            is_english = self._thesaurus.view(Lexicon).is_english
            if longer := [form for form in around.longer_forms(word) if is_english(form)]:
                return min(longer, key=len)
        # In code, two letters are mostly somebody's initials for something that prose never abbreviates.
        if (len(word) > 2 or around) and self._is_listed(word):
            term = self._from_thesaurus(written, words, around)
            if term and (len(word) > 2 or (around and around.spells_out(term))):
                return term
        return None

    def _senses_in_code(self, words: Sequence[str], word: str, index: int) -> list[str]:
        first, last = self._senses["first"], self._senses["last"]
        # Hungarian prefixes are written small: mName and m_name, but not M_PI. In p1, the letter is the name.
        if index == 0 and word in first and words[0].islower() and words[1:] and not words[1].isdigit():
            return first[word]
        # "t" alone is anything, and the E of KEY_E is a letter.
        is_last = index == len(words) - 1 and (index > 0 or word != "t")
        if is_last and word in last and (words[index].islower() or not words[0].isupper()):
            return last[word]
        return self._senses["any"].get(word, [])

    def _likeliest(self, senses: list[str], words: list[str], index: int, tag: str) -> str:
        """Other names show which sense goes with these neighbours: "dir path", but "sort direction"."""
        pair, usual = self._profiles.pair, self._senses["any"]
        before, after = words[index - 1] if index else "", "".join(words[index + 1 : index + 2])
        befores, afters = ([word, *usual.get(word, ())[:2]] for word in (before, after))

        def evidence(rank: int) -> int:
            spelled = senses[rank].split()
            left = max(pair(word, spelled[0]) for word in befores) if before else 0
            right = max(pair(spelled[-1], word) for word in afters) if after else 0
            return left + right + FITS_TAG * (self._is_verb(senses[rank]) == (tag == "V")) - EACH_RANK * rank

        return senses[max(range(len(senses)), key=evidence)]

    def _reads_as_verb(self, sense: str) -> bool:
        word = describe(sense, self._profiles.of(sense))
        return word.verb >= 3 or word.profile.forms == WordForm.VERB

    def _from_thesaurus(self, written: str, words: list[str], around: Nearby | None) -> str | None:
        context = " ".join([*words, *(part for name in around.names for part in name)] if around else words)
        concept = choose_expansion(self._thesaurus, written, context)
        return concept.term if concept else None
