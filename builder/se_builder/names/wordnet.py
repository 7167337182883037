"""Each English word's possible parts of speech, from WordNet's database files."""

from collections import Counter, defaultdict
from pathlib import Path

from se_lint.names.profiles import Form

PARTS = {"noun": Form.NOUN, "verb": Form.VERB, "adj": Form.ADJECTIVE, "adv": Form.ADVERB}
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def _with_s(word: str) -> str:
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2] not in "aeiou" else word + "s"


def _inflections(word: str, part: str) -> dict[str, Form]:
    if part == "noun":
        return {_with_s(word): Form.PLURAL}
    if part != "verb":
        return {}
    stem = word.removesuffix("e")
    return {_with_s(word): Form.THIRD_PERSON, stem + "ed": Form.PAST, stem + "ing": Form.GERUND}


def _irregular_form(word: str, part: str) -> Form:
    if part == "verb":
        return Form.GERUND if word.endswith("ing") else Form.THIRD_PERSON if word.endswith("s") else Form.PAST
    return Form.PLURAL if part == "noun" else PARTS[part]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.forms: dict[str, int] = defaultdict(int)
        # How often each part of speech of a word occurs in WordNet's tagged text.
        self.senses: dict[str, Counter[str]] = defaultdict(Counter)
        for line in (folder / "cntlist.rev").read_text().splitlines():
            key, _, count = line.split()
            word, _, sense = key.partition("%")
            self.senses[word][SENSE_TYPES[sense[0]]] += int(count)
        for part in PARTS:
            self._read(folder, part)

    def _read(self, folder: Path, part: str) -> None:
        for line in (folder / f"index.{part}").read_text().splitlines():
            word = line.partition(" ")[0]
            # WordNet lists most short strings as symbols of elements, units or states.
            if word.isalpha() and (
                len(word) > 3 or part != "noun" or (len(word) > 1 and self.senses[word][part])
            ):
                self.forms[word] |= PARTS[part].value
                for inflected, form in _inflections(word, part).items():
                    self.forms[inflected] |= form.value
        for line in (folder / f"{part}.exc").read_text().splitlines():
            word, base = line.split()[:2]
            if word != base:
                self.forms[word] |= _irregular_form(word, part).value
                self.senses[word][part] += self.senses[base][part] // 2
