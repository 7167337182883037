"""Names with a part that adds nothing: "sails.js" is Sails, and "iOS 5.0" is iOS 5."""

import math
import re
from collections.abc import Iterator

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.morphology import IDLE_VERSION_PART, squash

# Parts that say what kind of thing a name names: those that are nearly spelling, and whole words.
KIND_ENDING = re.compile(r"(\S{2,}?)(?:[ .]?js|lang| (?:programming )?language|\.(?:exe|com|org|io|xml))")
KIND_WORD = re.compile(r"(.{3,}?) (?:framework|library|protocol|ide|engine|toolkit)")
ENDING_LIKENESS, WORD_LIKENESS = 0.58, 0.75
# A last word that follows a name in this share of its uses completes it: "Bezier curve".
COMPLETING_SHARE, COMPLETING_API_SHARE = 0.45, 0.06
COMPLETING_LIKENESS = 0.78
NEARLY_ALL = 0.85
DOT_LIKENESS = 0.68
# For a word that can be left out of the middle: "Windows Server 2003".
INNER_LIKENESS = 0.91
LEAST_USES = 8


def alias_links(forms: Forms) -> Iterator[Link]:
    by_letters = {squash(key): key for key in reversed(list(forms))}
    for key, candidate in forms.items():
        if (plain := IDLE_VERSION_PART.sub("", key)) != key:
            source = by_letters.get(squash(plain))
            if source and forms[source].is_term and forms.likeness(key, source) >= ENDING_LIKENESS:
                yield Link(key, source, FormKind.ALIAS)
        elif candidate.is_term and (source := _without_idle_part(forms, key, by_letters[squash(key)])):
            yield Link(key, source, FormKind.ALIAS)
        elif candidate.is_term and (source := _without_inner_word(forms, key)):
            yield Link(source, key, FormKind.ALIAS)


def _without_idle_part(forms: Forms, key: str, spelling: str) -> str | None:
    """`spelling` is the commonest form with the key's letters."""
    if key.startswith(".") and forms.is_name(key[1:]) and forms.likeness(key, key[1:]) >= DOT_LIKENESS:
        return key[1:]
    if (match := KIND_ENDING.fullmatch(key)) and (name := match[1]) in forms:
        # Two names that are both so common live side by side for a reason: Angular and AngularJS.
        if forms.uses(spelling) > forms.uses(name) and forms.is_household(name):
            return None
        if not forms.is_english(name):
            return name if forms[name].is_term and forms.likeness(key, name) >= ENDING_LIKENESS else None
        # "Underscore" often means Underscore.js, and "chart" seldom means Chart.js.
        is_usual = forms.is_name(name) or (key.endswith("js") and 8 * forms.uses(key) >= forms.uses(name))
        return name if is_usual and forms.likeness(key, name) >= WORD_LIKENESS else None
    if (match := KIND_WORD.fullmatch(key)) and forms.is_name(name := match[1]):
        return name if forms.likeness(key, name) >= WORD_LIKENESS else None
    name, _, last = key.rpartition(" ")
    if last in forms and forms.is_name(name) and (last == "api" or not forms.is_name(last)):
        share = COMPLETING_API_SHARE if last == "api" else COMPLETING_SHARE + 0.2 * (" " in name)
        is_rare = not forms.is_household(name)
        if is_rare and forms.uses(key) >= share * forms.uses(name):
            return name if _likeness_apart(forms, key, name) >= COMPLETING_LIKENESS else None
    return None


def _likeness_apart(forms: Forms, phrase: str, part: str) -> float:
    """The likeness of a phrase to those uses of its part that lie outside it."""
    likeness, share = min(1, forms.likeness(phrase, part)), forms.uses(phrase) / forms.uses(part)
    if share >= NEARLY_ALL:
        return likeness
    return (likeness - share) / math.sqrt(1 - 2 * share * likeness + share**2)


def _without_inner_word(forms: Forms, key: str) -> str | None:
    words = key.split()
    if len(words) != 3 or (short := f"{words[0]} {words[2]}") not in forms or not forms[short].is_term:
        return None
    least, most = sorted((forms.uses(key), forms.uses(short)))
    is_idle = words[1] == "and" or (forms.is_name(words[0]) and forms.uses(" ".join(words[:2])) >= 4 * least)
    is_alike = least >= LEAST_USES and 8 * least >= most and forms.likeness(key, short) >= INNER_LIKENESS
    return short if is_idle and is_alike else None
