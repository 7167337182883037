"""Names with a part that adds nothing: "Apache Spark" is Spark, and "sails.js" is Sails."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_builder.mining.termhood import FIRM
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.morphology import IDLE_VERSION_PART, squash

# Parts that say what kind of thing a name names: those that are nearly spelling, and whole words.
KIND_ENDING = re.compile(r"(.{2,}?)(?:[ .]?js|[ ]?lang| (?:programming )?language|\.(?:exe|com|org|io|xml))")
KIND_WORD = re.compile(r"(.{3,}?) (?:framework|library|protocol|ide|engine|toolkit)")
ENDING_LIKENESS, WORD_LIKENESS = 0.58, 0.75
# Two names that are both this common live side by side for a reason: Angular and AngularJS.
HOUSEHOLD_RATE = 1e-4
# A last word that follows a name in this share of its uses completes it: "Bezier curve".
COMPLETING_SHARE, COMPLETING_API_SHARE = 0.45, 0.06
COMPLETING_LIKENESS = 0.78
NEARLY_ALL = 0.85
OWNER_LIKENESS = 0.68
# No other owner may have more than this share of the first one's uses before a name.
RIVAL_SHARE = 0.25
# A platform is this many times commoner than its parts: "Android WebView", but not "PHP MySQL".
PLATFORM_RATIO = 12
# An owner that is no platform stands right before the name in this share of the places where the two meet.
FIXED_ORDER = 0.85
# An owner is a maker if that share is typically this high, and then less will do for any one product.
MAKER_ORDER, MAKERS_NAME_ORDER = 0.9, 0.7
HOUSEHOLD_ORDER, HOUSEHOLD_LIKENESS = 0.93, 0.85
USUAL_SHARE = 0.6
JOINERS = ("and", "in", "on", "with", "using", "from", "to", "for", "or")
VERSION = re.compile(r"v?\d[\d.x]*")


def alias_links(forms: Forms) -> Iterator[Link]:
    by_letters = {squash(key): key for key in reversed(list(forms))}
    for key, candidate in forms.items():
        if (plain := IDLE_VERSION_PART.sub("", key)) != key:
            source = by_letters.get(squash(plain))
            if source and forms[source].is_term and forms.likeness(key, source) >= ENDING_LIKENESS:
                yield Link(key, source, FormKind.ALIAS)
        elif candidate.is_term and (source := _without_idle_part(forms, key, by_letters[squash(key)])):
            yield Link(key, source, FormKind.ALIAS)
    yield from _owner_links(forms)


def _without_idle_part(forms: Forms, key: str, spelling: str) -> str | None:
    """`spelling` is the commonest form with the key's letters."""
    if key.startswith(".") and _is_name(forms, key[1:]) and forms.likeness(key, key[1:]) >= OWNER_LIKENESS:
        return key[1:]
    if (match := KIND_ENDING.fullmatch(key)) and (name := match[1]) in forms:
        if forms.uses(spelling) > forms.uses(name) > HOUSEHOLD_RATE * forms.grams.total:
            return None
        if not forms.is_english(name):
            return name if forms[name].is_term and forms.likeness(key, name) >= ENDING_LIKENESS else None
        # "Underscore" often means Underscore.js, and "chart" seldom means Chart.js.
        is_usual = _is_name(forms, name) or (key.endswith("js") and 8 * forms.uses(key) >= forms.uses(name))
        return name if is_usual and forms.likeness(key, name) >= WORD_LIKENESS else None
    if (match := KIND_WORD.fullmatch(key)) and _is_name(forms, name := match[1]):
        return name if forms.likeness(key, name) >= WORD_LIKENESS else None
    name, _, last = key.rpartition(" ")
    if last in forms and _is_name(forms, name) and (last == "api" or not _is_name(forms, last)):
        share = COMPLETING_API_SHARE if last == "api" else COMPLETING_SHARE + 0.2 * (" " in name)
        is_rare = forms.uses(name) < HOUSEHOLD_RATE * forms.grams.total
        if is_rare and forms.uses(key) >= share * forms.uses(name):
            return name if _likeness_apart(forms, key, name) >= COMPLETING_LIKENESS else None
    return None


def _likeness_apart(forms: Forms, phrase: str, part: str) -> float:
    """The likeness of a phrase to those uses of its part that lie outside it."""
    likeness, share = min(1, forms.likeness(phrase, part)), forms.uses(phrase) / forms.uses(part)
    if share >= NEARLY_ALL:
        return likeness
    return (likeness - share) / math.sqrt(1 - 2 * share * likeness + share**2)


def _owner_links(forms: Forms) -> Iterator[Link]:
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for key in forms:
        words = key.split()
        for cut in range(1, min(3, len(words))):
            owner, name = " ".join(words[:cut]), " ".join(words[cut:])
            is_link = cut == 2 and words[1] == "on" and forms[key].is_term and forms.cohesion(key) > 100
            if _is_name(forms, name) and (is_link or _is_name(forms, owner)):
                owners[name].append(owner)
    makers = _makers(forms, owners)
    for name, found in owners.items():
        uses = {owner: forms.uses(f"{owner} {name}") for owner in found}
        for owner in found:
            if 2 * uses[owner] < uses[found[0]] and not _are_one_owner(forms, owner, found[0], name):
                continue
            # "ListView ArrayAdapter" does not dispute "Android ArrayAdapter", nor "PHP Solr" "Apache Solr".
            rivals = (
                other
                for other in found
                if other != owner and uses[other] >= RIVAL_SHARE * uses[owner]
                if PLATFORM_RATIO * forms.uses(other) >= forms.uses(owner)
                if other in makers or owner not in makers
            )
            if all(_are_one_owner(forms, owner, other, name) for other in rivals) and _owns(
                forms, owner, name, owner in makers
            ):
                yield Link(f"{owner} {name}", name, FormKind.ALIAS)


def _makers(forms: Forms, owners: Mapping[str, list[str]]) -> set[str]:
    """The owners that nearly always stand right before their names: Apache and Adobe, but not PHP."""
    orders: defaultdict[str, list[float]] = defaultdict(list)
    for name, found in owners.items():
        if " " not in name and forms.uses(f"{found[0]} {name}") >= 10:
            orders[found[0]].append(_fixedness(forms, found[0], name))
    return {owner for owner, shares in orders.items() if len(shares) >= 3 and median(shares) >= MAKER_ORDER}


def _fixedness(forms: Forms, owner: str, name: str) -> float:
    """Of the places where the two meet, the share in which they stand as one name."""
    count, together = forms.grams.count, forms.uses(f"{owner} {name}")
    joined = (f"{one} {word} {other}" for one, other in ((owner, name), (name, owner)) for word in JOINERS)
    return together / (together + count(f"{name} {owner}") + sum(map(count, joined)) + 1)


def _are_one_owner(forms: Forms, one: str, other: str, name: str) -> bool:
    if one not in forms or other not in forms:
        return False
    return forms.likeness(one, other) >= 0.65 and forms.likeness(f"{one} {name}", f"{other} {name}") >= 0.8


def _owns(forms: Forms, owner: str, name: str, is_maker: bool) -> bool:
    key = f"{owner} {name}"
    is_word = all(map(forms.is_english, name.split()))
    if forms.likeness(key, name) < OWNER_LIKENESS + 0.15 * is_word:
        return False
    if owner not in forms:
        return True
    # In "Titanium SDK version" the last two words are no name.
    is_loose = " " in name and not VERSION.fullmatch(name.rpartition(" ")[2]) and forms.cohesion(name) < FIRM
    is_named = " " in owner or (sum(forms.case_shares(owner)) >= 0.25 and not owner.endswith("ed"))
    if is_loose or not is_named:
        return False
    if forms.uses(owner) >= PLATFORM_RATIO * forms.uses(name):
        return True
    # In "Django admin" the second word is the common one, and the two are not the same.
    if 3 * forms.uses(owner) < forms.uses(name) or 150 * forms.uses(key) < forms.uses(name):
        return False
    fixedness = _fixedness(forms, owner, name)
    if forms.uses(name) > HOUSEHOLD_RATE * forms.grams.total:
        # So common a name has many uses, and few of them need be its owner's: "Visual C++", "jQuery Ajax".
        return is_maker and fixedness >= HOUSEHOLD_ORDER and forms.likeness(key, name) >= HOUSEHOLD_LIKENESS
    if is_maker:
        return fixedness >= MAKERS_NAME_ORDER
    # A Pi is a Raspberry Pi, but Lion is not Mountain Lion.
    return fixedness >= FIXED_ORDER and forms.uses(key) >= USUAL_SHARE * forms.uses(name)


def _is_name(forms: Forms, key: str) -> bool:
    """A term with a word that is mostly written with a capital, or that English lacks."""
    if key not in forms or not forms[key].is_term or VERSION.fullmatch(key.partition(" ")[0]):
        return False
    return any(
        word in forms
        and not word[0].isdigit()
        and (sum(forms.case_shares(word)) >= 0.4 or not forms.lexicon.entry(word).dictionary)
        for word in key.split()
    )
