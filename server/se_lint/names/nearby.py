"""The words and names in the text around a name, which may spell out its abbreviations."""

import re

from se_lint.names.parts import parts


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
