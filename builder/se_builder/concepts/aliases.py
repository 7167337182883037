"""Names with a part that adds nothing ("sails.js"), a maker ("Apache Spark") or one part shortened."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from statistics import median

from se_builder.concepts.abbreviations import Expansion
from se_builder.concepts.forms import FIRM, Forms
from se_builder.concepts.variants import Link
from se_lint.english import BEFORE_VERSION, IDLE_VERSION_PART, squash
from se_lint.thesaurus.concept import FormKind, fold

# Parts that say what kind of thing a name names: those that are nearly spelling, and whole words.
KIND_ENDING = re.compile(r"(\S{2,}?)(?:lang| (?:programming )?language|([ .]?js|\.(?:exe|com|org|io)))")
KIND_PLURALS = {it: f"{it}s" for it in ("framework", "protocol", "ide", "engine", "toolkit")} | {
    "library": "libraries"
}
KIND_WORD = re.compile(rf"(.{{3,}}?) ({'|'.join(KIND_PLURALS)})")
PLURAL_RATIO = 6
# A longer name for a thing has at least this share of its uses.
LONGER_NAME_SHARE = 0.008
ENDING_SIMILARITY, WORD_SIMILARITY = 0.58, 0.75
# A last word that follows a name in this share of its uses completes it: "Bezier curve".
COMPLETING_SHARE, COMPLETING_API_SHARE = 0.45, 0.06
COMPLETING_SIMILARITY = 0.78
NEARLY_ALL = 0.85
DOT_SIMILARITY = 0.68
# For a word that can be left out of the middle: "Windows Server 2003".
INNER_SIMILARITY = 0.91
LEAST_USES = 8


def alias_links(forms: Forms) -> Iterator[Link]:
    by_letters = {squash(key): key for key in reversed(list(forms))}
    for key, candidate in forms.items():
        if (plain := IDLE_VERSION_PART.sub("", key)) != key:
            source = by_letters.get(squash(plain))
            if source and forms[source].is_term and forms.similarity(key, source) >= ENDING_SIMILARITY:
                yield Link(key, source, FormKind.ALIAS)
        elif candidate.is_term and (source := _without_idle_part(forms, key, by_letters[squash(key)])):
            yield Link(key, source, FormKind.ALIAS)
        elif candidate.is_term and (source := _without_inner_word(forms, key)):
            yield Link(source, key, FormKind.ALIAS)


def _without_idle_part(forms: Forms, key: str, spelling: str) -> str | None:
    """`spelling` is the commonest form with the key's letters."""
    if key.startswith(".") and forms.is_name(key[1:]) and forms.similarity(key, key[1:]) >= DOT_SIMILARITY:
        return key[1:] if _is_usual_for(forms, spelling, key[1:]) else None
    if (match := KIND_ENDING.fullmatch(key)) and (name := match[1]) in forms:
        # Two names that are both so common live side by side for a reason: Angular and AngularJS.
        if forms.uses(spelling) > forms.uses(name) and forms.is_frequent(name):
            return None
        if match[2] and not _is_usual_for(forms, spelling, name):
            return None
        if not forms.is_english(name):
            return name if forms[name].is_term and forms.similarity(key, name) >= ENDING_SIMILARITY else None
        # "Underscore" often means Underscore.js, and "chart" seldom means Chart.js.
        is_usual = forms.is_name(name) or (key.endswith("js") and 8 * forms.uses(key) >= forms.uses(name))
        return name if is_usual and forms.similarity(key, name) >= WORD_SIMILARITY else None
    if (match := KIND_WORD.fullmatch(key)) and forms.is_name(name := match[1]):
        # There are many Rust libraries, and Selenium IDE is a product of its own.
        is_one = PLURAL_RATIO * forms.uses(f"{name} {KIND_PLURALS[match[2]]}") < forms.uses(key)
        is_one &= not forms.is_frequent(name) or match[2] in ("framework", "protocol")
        is_one &= _is_usual_for(forms, key, name)
        return name if is_one and forms.similarity(key, name) >= WORD_SIMILARITY else None
    name, _, last = key.rpartition(" ")
    if last in forms and forms.is_name(name) and (last == "api" or not forms.is_name(last)):
        share = COMPLETING_API_SHARE if last == "api" else COMPLETING_SHARE + 0.2 * (" " in name)
        is_rare = not forms.is_frequent(name)
        if is_rare and forms.uses(key) >= share * forms.uses(name):
            return name if _similarity_apart(forms, key, name) >= COMPLETING_SIMILARITY else None
    return None


def _is_usual_for(forms: Forms, longer: str, name: str) -> bool:
    """Scala.js and PDF.js are named after another thing, which is far better known."""
    if (weight := forms.listed_weight(longer)) and forms.listed_weight(name) > 2 * weight:
        return forms.uses(longer) >= 8 * LONGER_NAME_SHARE * forms.uses(name)
    return forms.uses(longer) >= LONGER_NAME_SHARE * forms.uses(name)


def _similarity_apart(forms: Forms, phrase: str, part: str) -> float:
    """The similarity of a phrase to those uses of its part that lie outside it."""
    similarity, share = min(1, forms.similarity(phrase, part)), forms.uses(phrase) / forms.uses(part)
    if share >= NEARLY_ALL:
        return similarity
    return (similarity - share) / math.sqrt(1 - 2 * share * similarity + share**2)


def _without_inner_word(forms: Forms, key: str) -> str | None:
    words = key.split()
    if len(words) != 3 or (short := f"{words[0]} {words[2]}") not in forms or not forms[short].is_term:
        return None
    least, most = sorted((forms.uses(key), forms.uses(short)))
    is_idle = words[1] == "and" or (forms.is_name(words[0]) and forms.uses(" ".join(words[:2])) >= 4 * least)
    is_alike = least >= LEAST_USES and 8 * least >= most and forms.similarity(key, short) >= INNER_SIMILARITY
    return short if is_idle and is_alike else None


# The similarity that any pair of names needs, what an English word needs, and what settles all doubt.
OWNED_SIMILARITY, OWNED_WORD_SIMILARITY, SURE_SIMILARITY = 0.68, 0.83, 0.88
# No other owner may have more than this share of an owner's uses before the name.
RIVAL_SHARE = 0.25
# A platform is this many times commoner than its parts: "Android WebView".
PLATFORM_RATIO = 8
# A widespread name is a platform's own only if the platform stands before it in this share of its uses.
PLATFORM_SHARE = 0.15
# Shares of the places where owner and name meet, in which they stand as one name: what makes a maker,
# what each of its products needs, what a frequent name needs, and what any other owner needs.
MAKER_ORDER, PRODUCT_ORDER, FREQUENT_ORDER, FIXED_ORDER = 0.9, 0.7, 0.93, 0.85
# Any other owner also stands before the name in this share of its uses.
USUAL_SHARE = 0.6
# A plain word is taken for a name only after an owner that is seen with it this often: "Git rebase".
PLAIN_WORD_USES, PLAIN_WORD_SHARE = 100, 0.035
JOINERS = ("and", "in", "on", "with", "using", "from", "to", "for", "or")
VERSION = re.compile(r"v?\d[\d.x]*")


def owner_links(forms: Forms) -> Iterator[Link]:
    owners = _owners(forms)
    makers = _makers(forms, owners)
    for name, found in owners.items():
        for owner in found:
            if _is_undisputed(forms, owner, name, found, makers) and _owns(
                forms, owner, name, owner in makers
            ):
                yield Link(f"{owner} {name}", name, FormKind.ALIAS)


def _owners(forms: Forms) -> dict[str, list[str]]:
    """For each name, the names that stand before it, the commonest pairing first."""
    owners: defaultdict[str, list[str]] = defaultdict(list)
    for key, candidate in forms.items():
        words = key.split()
        for cut in range(1, min(3, len(words))):
            owner, name = " ".join(words[:cut]), " ".join(words[cut:])
            if name not in forms or not forms[name].is_term or VERSION.fullmatch(words[cut]):
                continue
            is_usual = candidate.uses >= max(PLAIN_WORD_USES, PLAIN_WORD_SHARE * forms.uses(name))
            # "Ruby on Rails".
            is_title = cut == 2 and words[1] == "on" and candidate.is_term and forms.lift(key) > FIRM
            is_title = is_title and bool(forms.listed_weight(key))
            if (forms.is_name(name) or (is_usual and len(words) == 2)) and (is_title or forms.is_name(owner)):
                owners[name].append(owner)
    return owners


def _makers(forms: Forms, owners: Mapping[str, list[str]]) -> set[str]:
    """The owners that nearly always stand right before their names: Apache and Adobe, but not PHP."""
    orders: defaultdict[str, list[float]] = defaultdict(list)
    for name, found in owners.items():
        if " " not in name and forms.uses(f"{found[0]} {name}") >= 10 and forms.is_name(name):
            orders[found[0]].append(_fixedness(forms, found[0], name))
    return {owner for owner, shares in orders.items() if len(shares) >= 3 and median(shares) >= MAKER_ORDER}


def _fixedness(forms: Forms, owner: str, name: str) -> float:
    """Of the places where the two meet, the share in which they stand as one name."""
    count, together = forms.grams.count, forms.uses(f"{owner} {name}")
    joined = (f"{one} {word} {other}" for one, other in ((owner, name), (name, owner)) for word in JOINERS)
    return together / (together + count(f"{name} {owner}") + sum(map(count, joined)) + 1)


def _is_undisputed(forms: Forms, owner: str, name: str, found: list[str], makers: set[str]) -> bool:
    key = f"{owner} {name}"
    if 2 * forms.uses(key) < forms.uses(f"{found[0]} {name}") and not _are_one(forms, owner, found[0], name):
        return False
    if not forms.is_english(name) and forms.similarity(key, name) >= SURE_SIMILARITY:
        return True
    # "ListView ArrayAdapter" does not dispute "Android ArrayAdapter", nor "PHP Solr" "Apache Solr".
    return all(
        _are_one(forms, owner, other, name)
        for other in found
        if other != owner and forms.uses(f"{other} {name}") >= RIVAL_SHARE * forms.uses(key)
        if PLATFORM_RATIO * forms.uses(other) >= forms.uses(owner)
        if other in makers or owner not in makers or not forms.is_name(name)
    )


def _are_one(forms: Forms, one: str, other: str, name: str) -> bool:
    """Whether two owners are one, as in "AWS RDS" and "Amazon RDS"."""
    if one not in forms or other not in forms:
        return False
    return (
        forms.similarity(one, other) >= 0.6 and forms.similarity(f"{one} {name}", f"{other} {name}") >= 0.85
    )


def _owns(forms: Forms, owner: str, name: str, is_maker: bool) -> bool:
    key = f"{owner} {name}"
    similarity, share = forms.similarity(key, name), forms.uses(key) / forms.uses(name)
    needed = OWNED_WORD_SIMILARITY if all(map(forms.is_english, name.split())) else OWNED_SIMILARITY
    if similarity < (needed if forms.is_name(name) else SURE_SIMILARITY):
        return False
    if owner not in forms:
        return True
    # "Java web application" is one kind of web application, and "R dataframe" one kind of dataframe.
    if forms.is_widespread(name):
        is_english = forms.is_english_phrase(name)
        is_product = forms.listed_weight(name) and (forms.listed_weight(key) or (is_maker and not is_english))
        # No table lists Visual C++, but only its maker stands before it.
        if is_maker and " " in name and not forms.is_english(name.rpartition(" ")[2]) and not is_product:
            is_product = similarity >= SURE_SIMILARITY and _fixedness(forms, owner, name) >= FREQUENT_ORDER
        if not is_product and share < (USUAL_SHARE if is_english else PLATFORM_SHARE):
            return False
    # In "Titanium SDK version" the last two words are no name, and in "uncaught TypeError" the first is none.
    if " " in name:
        is_versioned = VERSION.fullmatch(name.rpartition(" ")[2])
        if share < USUAL_SHARE / 2 if is_versioned else forms.lift(name) < FIRM:
            return False
        if is_versioned and forms.is_english(name.partition(" ")[0], 35):
            return False
    if " " not in owner and (sum(forms.case_shares(owner)) < 0.25 or owner.endswith("ed")):
        return False
    if forms.is_frequent(name):
        # So common a name has many uses, and few of them need be its owner's: "Visual C++", "jQuery Ajax".
        is_fixed = is_maker and _fixedness(forms, owner, name) >= FREQUENT_ORDER
        is_generic = " " in name or forms.case_shares(name)[1] >= 0.15
        return is_fixed and not is_generic and similarity >= SURE_SIMILARITY and share >= 0.005
    if forms.uses(owner) >= PLATFORM_RATIO * forms.uses(name):
        return True
    if is_maker:
        return share >= 0.005 and _fixedness(forms, owner, name) >= PRODUCT_ORDER
    # A Pi is a Raspberry Pi, but Lion is not Mountain Lion.
    return share >= USUAL_SHARE and _fixedness(forms, owner, name) >= FIXED_ORDER


PARAPHRASE_SIMILARITY = 0.72
LEAST_PART_SIMILARITY = 0.5
# Beyond this ratio of uses, the abbreviated phrase is the usual name.
USUAL_RATIO = 2


def paraphrase_links(
    forms: Forms, expansions: Iterable[Expansion], aliases: Iterable[Link]
) -> Iterator[Link]:
    longer: defaultdict[str, dict[str, FormKind]] = defaultdict(dict)
    for link in aliases:
        if link.form.endswith(" " + link.source) or link.form.startswith(link.source + " "):
            longer[link.source][link.form] = FormKind.ALIAS
    for expansion in expansions:
        if expansion.similarity >= LEAST_PART_SIMILARITY:
            longer[expansion.short][fold(expansion.name)] = FormKind.ABBREVIATION

    for key, candidate in forms.items():
        words = BEFORE_VERSION.sub(" ", key).split() if candidate.is_term else []
        found = [
            (forms.uses(other), other, kind)
            for at, word in enumerate(words if len(words) > 1 else ())
            for name, kind in longer.get(word, {}).items()
            if (other := " ".join([*words[:at], name, *words[at + 1 :]])) in forms and name not in key
            # "Win forms" is WinForms, which stands for Windows Forms already.
            if other not in longer.get(squash(key), ())
            if forms[other].is_term and forms.similarity(key, other) >= PARAPHRASE_SIMILARITY
        ]
        if found:
            uses, other, kind = max(found)
            if candidate.uses > USUAL_RATIO * uses:
                yield Link(other, key, FormKind.ALIAS)
            else:
                yield Link(key, other, kind)
