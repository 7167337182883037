"""Word formation: "unparking" and "copiable" are in no list, and are still words."""

import re
from collections.abc import Iterator

from se_lint.thesaurus.lexicon import MISSPELLED, TRUSTED, Lexicon

PREFIXES = (
    *("un", "re", "de", "pre", "non", "sub", "mis", "dis", "co", "over", "under", "auto", "multi"),
    *("inter", "super", "post", "meta", "semi", "anti", "micro", "pseudo"),
)
SUFFIXES = (
    *("s", "es", "ed", "ing", "er", "ers", "or", "ors", "able", "ables", "ability", "ness", "less", "ly"),
    *("ish", "ful", "ize", "ized", "izes", "izing", "izer", "ization", "ise", "ised", "ify", "ified"),
    *("ification", "ity", "ee", "ees", "ion", "ions", "ation", "ally", "al", "wise", "like", "y"),
)
VOWELS = "aeiouy"
SHORTEST_HALF = 3
_COINAGE = r"(?:un|re|de|non|sub|auto)(.{5,})|(.{4,}[^e])(?:i[sz](?:e|ed|es|ing|ation)|ness|less)"
_BRITISH_ENDING = r"(?<=[a-z]{3}[iy])s(?=(?:e|ed|es|ers?|ing|able|ations?)$)"


def stems(word: str) -> Iterator[str]:
    """What the word would be without a suffix, under English's spelling rules."""
    for suffix in SUFFIXES:
        if not word.endswith(suffix) or len(stem := word[: -len(suffix)]) < 3:
            continue
        before_vowel = suffix[0] in VOWELS
        ends_in_consonant_y = stem[-1] == "y" and stem[-2] not in VOWELS
        if suffix == "es":
            regular = stem.endswith(("s", "x", "z", "ch", "sh", "o"))
        elif suffix == "s":
            regular = not ends_in_consonant_y and not stem.endswith(("s", "x", "z", "ch", "sh"))
        else:
            regular = not (before_vowel and stem[-1] == "e") and not (ends_in_consonant_y and suffix == "ed")
        if regular:
            yield stem
        if before_vowel and suffix != "es":
            yield stem + "e"
            if stem[-1] == stem[-2]:
                yield stem[:-1]
        if stem[-1] == "i" and suffix != "s":
            yield stem[:-1] + "y"


def _sound_weight(word: str, lexicon: Lexicon) -> int:
    entry = lexicon.entry(word)
    return entry.weight if entry.flags & TRUSTED or 0 < entry.dictionary <= 50 else 0


def is_overregular(word: str, lexicon: Lexicon) -> bool:
    """Whether it gives a listed verb an ending that the lists spell otherwise: `splitted`, `occured`."""
    if lexicon.entry(word).dictionary in range(1, 71) or not word.endswith(("s", "ed", "ing")):
        return False
    plain = re.sub("(?:e?s|ed|ing)$", "", word)
    forms = {plain + "ing", plain + plain[-1:] + "ing", plain[:-1] + "ing", plain.removesuffix("e") + "ing"}
    return len(plain) > 2 and any(0 < lexicon.entry(form).dictionary <= 35 for form in forms)


def best_stem(word: str, lexicon: Lexicon) -> tuple[int, str]:
    """The weight and text of the commonest word that this one extends with a suffix."""
    return max(((_sound_weight(stem, lexicon), stem) for stem in stems(word)), default=(0, ""))


def best_base(word: str, lexicon: Lexicon) -> tuple[int, str]:
    """The same for a prefix."""
    bases = (word[len(prefix) :] for prefix in PREFIXES if word.startswith(prefix))
    return max(((_sound_weight(base, lexicon), base) for base in bases if len(base) > 2), default=(0, ""))


def best_compound(word: str, lexicon: Lexicon) -> tuple[int, int]:
    """The weight of the rarer half, and the cut, for the best reading as two words joined."""
    cuts = (
        (min(left, _sound_weight(word[cut:], lexicon)), cut)
        for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1)
        if (left := _sound_weight(word[:cut], lexicon))
    )
    return max(cuts, default=(0, 0))


def is_british_form(word: str, lexicon: Lexicon) -> bool:
    """The word lists lack many an -ise form whose -ize form is common: "deserialising"."""
    if len(word) < 8 or not ("is" in word or "ys" in word):
        return False
    american = re.sub(_BRITISH_ENDING, "z", word)
    # In `bufsise`, `size` is a word and no suffix.
    if american == word or "siz" in american:
        return False
    entry = lexicon.entry(american)
    return bool(entry.flags & TRUSTED) or (entry.weight >= 25 and not entry.flags & MISSPELLED)


def is_verbed_name(word: str) -> bool:
    """Programmers inflect a keyword with an apostrophe: "await'd", "xor'ing"."""
    return word.endswith(("'d", "'ed", "'ing"))


def is_plain_coinage(word: str, lexicon: Lexicon) -> bool:
    """A living affix on an everyday word: `unparking`, `genericized`. Slips seldom fall out so neatly."""
    found = re.fullmatch(_COINAGE, word)
    bases = (base for base in found.groups() if base) if found else ()
    return any(0 < lexicon.entry(base).dictionary <= 40 for base in bases)


def is_naming_convention(part: str, meant: str) -> bool:
    """A k dodges a keyword (`subklass`), and a final f takes a format string (`IsTypef`)."""
    return meant in (part.replace("k", "c"), part.removesuffix("f"))
