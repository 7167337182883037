"""Names with their maker or platform before them: "Apache Spark" is Spark, but "PHP MySQL" is not MySQL."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_builder.mining.termhood import FIRM
from se_lint.thesaurus.concept import FormKind

# The likeness of the two names: what any pair needs, what an English word needs, and what settles all doubt.
LIKENESS, WORD_LIKENESS, SURE_LIKENESS = 0.68, 0.83, 0.88
# No other owner may have more than this share of an owner's uses before the name.
RIVAL_SHARE = 0.25
# A platform is this many times commoner than its parts: "Android WebView".
PLATFORM_RATIO = 8
# Shares of the places where owner and name meet, in which they stand as one name: what makes a maker,
# what each of its products needs, what a household name needs, and what any other owner needs.
MAKER_ORDER, PRODUCT_ORDER, HOUSEHOLD_ORDER, FIXED_ORDER = 0.9, 0.7, 0.93, 0.85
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
            is_title = cut == 2 and words[1] == "on" and candidate.is_term and forms.cohesion(key) > FIRM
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
    if not forms.is_english(name) and forms.likeness(key, name) >= SURE_LIKENESS:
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
    return forms.likeness(one, other) >= 0.6 and forms.likeness(f"{one} {name}", f"{other} {name}") >= 0.85


def _owns(forms: Forms, owner: str, name: str, is_maker: bool) -> bool:
    key = f"{owner} {name}"
    likeness, share = forms.likeness(key, name), forms.uses(key) / forms.uses(name)
    needed = WORD_LIKENESS if all(map(forms.is_english, name.split())) else LIKENESS
    if likeness < (needed if forms.is_name(name) else SURE_LIKENESS):
        return False
    if owner not in forms:
        return True
    # In "Titanium SDK version" the last two words are no name, and in "uncaught TypeError" the first is none.
    if " " in name:
        is_versioned = VERSION.fullmatch(name.rpartition(" ")[2])
        if share < USUAL_SHARE / 2 if is_versioned else forms.cohesion(name) < FIRM:
            return False
    if " " not in owner and (sum(forms.case_shares(owner)) < 0.25 or owner.endswith("ed")):
        return False
    if forms.is_household(name):
        # So common a name has many uses, and few of them need be its owner's: "Visual C++", "jQuery Ajax".
        is_fixed = is_maker and _fixedness(forms, owner, name) >= HOUSEHOLD_ORDER
        is_generic = " " in name or forms.case_shares(name)[1] >= 0.15
        return is_fixed and not is_generic and likeness >= SURE_LIKENESS and share >= 0.005
    if forms.uses(owner) >= PLATFORM_RATIO * forms.uses(name):
        return True
    if is_maker:
        return share >= 0.005 and _fixedness(forms, owner, name) >= PRODUCT_ORDER
    # A Pi is a Raspberry Pi, but Lion is not Mountain Lion.
    return share >= USUAL_SHARE and _fixedness(forms, owner, name) >= FIXED_ORDER
