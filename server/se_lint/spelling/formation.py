"""Word formation: "unparking" and "copiable" are in no list, and are still words."""

import re

from se_lint.english import PREFIXES, possible_gerunds, unsuffixed, with_ize
from se_lint.spelling.error_model import skeleton
from se_lint.thesaurus.lexicon import TRUSTED, Lexicon

SHORTEST_HALF = 3
_COINAGE = (
    r"(?:un|re|de|non|sub|auto)(.{5,})"
    r"|(.{4,}[^e])(?:i[sz](?:e|ed|es|ing|ation)|ness|less|ability)"
    r"|(.{4,})if(?:ying|ication)"
)
_DERIVED = r"(?:on|off|pre|over|under)(.{5,})|(?:un|non)?(.{4,}[^e]|.{3}i)(?:able|ability)"


def _sound_weight(word: str, lexicon: Lexicon) -> int:
    entry = lexicon.entry(word)
    return entry.weight if entry.flags & TRUSTED or 0 < entry.dictionary <= 50 else 0


def is_overregular(word: str, lexicon: Lexicon) -> bool:
    """Whether it gives a listed verb an ending that the lists spell otherwise: `splitted`, `occured`."""
    if lexicon.entry(word).dictionary in range(1, 71) or not word.endswith(("s", "ed", "ing")):
        return False
    plain = re.sub("(?:e?s|ed|ing)$", "", word)
    return len(plain) > 2 and any(
        0 < lexicon.entry(form).dictionary <= 35 for form in possible_gerunds(plain)
    )


def best_stem(word: str, lexicon: Lexicon) -> tuple[int, str]:
    """The weight and text of the commonest word that this one extends with a suffix."""
    return max([(_sound_weight(stem, lexicon), stem) for stem in unsuffixed(word)], default=(0, ""))


def best_base(word: str, lexicon: Lexicon) -> tuple[int, str]:
    """The same for a prefix."""
    if not word.startswith(PREFIXES):
        return 0, ""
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
    american = with_ize(word)
    # In `bufsise`, `size` is a word and no suffix.
    if american == word or "siz" in american:
        return False
    entry = lexicon.entry(american)
    return bool(entry.flags & TRUSTED) or (entry.weight >= 25 and not entry.is_likely_typo)


def is_other_spelling(word: str, other: str, lexicon: Lexicon) -> bool:
    """English lets -able join a word in several ways, and the lists have both `copiable` and `copyable`."""
    is_listed = word.endswith("able") and other.endswith("ble") and 0 < lexicon.entry(word).dictionary <= 80
    return is_listed and skeleton(word) == skeleton(other)


def is_plain_coinage(word: str, lexicon: Lexicon) -> bool:
    """A living affix on an everyday word: `unparking`, `genericized`. Typos seldom fall out so neatly."""
    found = re.fullmatch(_COINAGE, word)
    bases = (base for base in found.groups() if base) if found else ()
    # A final y turns into i before a suffix: `retriability`.
    return any(0 < lexicon.entry(re.sub("i$", "y", base)).dictionary <= 50 for base in bases)


def is_derived(word: str, lexicon: Lexicon) -> bool:
    """Whether it is a plain coinage, or is formed by more or rarer affixes: `offboarded`, `unretriable`."""
    found = re.fullmatch(_DERIVED, word)
    base = found and re.sub("i$", "y", found[1] or found[2])
    return bool(base and lexicon.is_english(base)) or is_plain_coinage(word, lexicon)
