"""Expands the abbreviations in a name, from the thesaurus, the habits of code, and the words around it."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from se_lint.names.parts import parts
from se_lint.names.profiles import Profiles
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.container import Container
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import choose_expansion, is_ordinary
from se_lint.thesaurus.stack import Thesaurus

# Evidence for a sense, in levels of the number of packages that put it next to the same neighbour.
EACH_RANK = 4
# A word that this level of packages use, such as "gtk" or "mutex", is a word in its own right.
ESTABLISHED = 9


class Nearby:
    """The words and names in the text around a name."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.names = [[part.lower() for part in parts(name)] for name in re.findall(r"\w+", text)]
        self._joined = "".join(f" {' '.join(name)}" for name in self.names) + " "

    def spells_out(self, sense: str) -> bool:
        return f" {sense.lower().replace('-', ' ')} " in self._joined

    def with_initials(self, word: str) -> str | None:
        """The name that `sb` is short for in `StringBuilder sb`."""
        for name in self.names:
            if len(name) == len(word) > 1 and all(len(part) > 1 for part in name):
                if "".join(part[0] for part in name) == word:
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
        self._listed = lru_cache(1 << 16)(self._is_listed)

    def expand(self, words: Sequence[str], nearby: str) -> list[str]:
        around = Nearby(nearby) if nearby else None
        lower = [word.lower() for word in words]
        return [self._expand(words, lower, index, around) for index in range(len(words))]

    def _expand(self, words: Sequence[str], lower: list[str], index: int, around: Nearby | None) -> str:
        word = lower[index]
        if self._team.files and FormKind.ABBREVIATION in self._team.kinds(word):
            if term := self._from_thesaurus(words[index], lower, around):
                return term
        senses = self._senses_in_code(words, word, index)
        if around:
            if spelled_out := [sense for sense in senses if around.spells_out(sense)]:
                senses = spelled_out
            elif (len(word) == 2 or not self._is_ordinary(word)) and (name := around.with_initials(word)):
                if not self._is_ordinary(word) or len(words) == 1:
                    return name
        if senses:
            return senses[0] if len(senses) == 1 else self._likeliest(senses, lower, index)
        if len(word) < 2 or not word.isalnum() or word.isdigit() or self._is_ordinary(word):
            return word
        if around and self._profiles.of(word).packages < ESTABLISHED + 2 * (len(word) < 4):
            is_english = self._thesaurus.view(Lexicon).is_english
            if longer := [form for form in around.longer_forms(word) if is_english(form)]:
                return min(longer, key=len)
        return (self._listed(word) and self._from_thesaurus(words[index], lower, around)) or word

    def _senses_in_code(self, words: Sequence[str], word: str, index: int) -> list[str]:
        # Hungarian prefixes are written small: mName and m_name, but not M_PI.
        if index == 0 and len(words) > 1 and word in self._senses["first"] and words[0].islower():
            return self._senses["first"][word]
        if index == len(words) - 1 and word in self._senses["last"] and words[index].islower():
            if index or word != "t":
                return self._senses["last"][word]
        return self._senses["any"].get(word, [])

    def _likeliest(self, senses: list[str], words: list[str], index: int) -> str:
        """Other names show which sense goes with these neighbours: "dir path", but "scroll direction"."""
        pair = self._profiles.pair
        before, after = words[index - 1] if index else "", "".join(words[index + 1 : index + 2])

        def evidence(rank: int) -> int:
            spelled = senses[rank].split()
            return pair(before, spelled[0]) + pair(spelled[-1], after) - EACH_RANK * rank

        return senses[max(range(len(senses)), key=evidence)]

    def _is_listed(self, word: str) -> bool:
        return FormKind.ABBREVIATION in self._thesaurus.view(Concepts).kinds(word)

    def _from_thesaurus(self, written: str, words: list[str], around: Nearby | None) -> str | None:
        context = " ".join([*words, *(part for name in around.names for part in name)] if around else words)
        concept = choose_expansion(self._thesaurus, written, context)
        return concept.term if concept else None
