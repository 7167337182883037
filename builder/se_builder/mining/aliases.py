"""Names with a word that adds nothing: "Apache Spark" is Spark, and "sails.js" is Sails."""

import re
from collections import Counter
from collections.abc import Iterator

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.thesaurus.concept import FormKind

# Words that say what kind of thing a name names.
KIND_WORD = re.compile(
    r"(.{2,}?)(?:[ .]?js|[ ]?lang| (?:programming )?language| framework| library| protocol| ide)"
)
KIND_LIKENESS = 0.65
OWNER_LIKENESS = 0.8
LEAST_USES = 12
# The owner stands before the name in this share of its uses, and of those that follow any other name.
OWNER_SHARE = 0.02
OWNER_SHARE_OF_NAMES = 0.6


def alias_links(forms: Forms) -> Iterator[Link]:
    owned: list[tuple[str, str]] = []
    after_names: Counter[str] = Counter()
    for key, candidate in forms.items():
        if not candidate.is_term:
            continue
        if (match := KIND_WORD.fullmatch(key)) and _is_name(forms, match[1]):
            if forms.likeness(key, match[1]) >= KIND_LIKENESS:
                yield Link(key, match[1], FormKind.ALIAS)
            continue
        owner, _, name = key.partition(" ")
        if name and _is_name(forms, owner) and _is_name(forms, name):
            after_names[name] += candidate.uses
            owned.append((owner, name))
    for owner, name in owned:
        key = f"{owner} {name}"
        least = max(LEAST_USES, OWNER_SHARE * forms.uses(name), OWNER_SHARE_OF_NAMES * after_names[name])
        # In "Django admin" the second word is the common one, and the two are not the same.
        is_known_owner = 3 * forms.uses(owner) >= forms.uses(name)
        if forms.uses(key) >= least and is_known_owner and forms.likeness(key, name) >= OWNER_LIKENESS:
            yield Link(key, name, FormKind.ALIAS)


def _is_name(forms: Forms, key: str) -> bool:
    """A term with a word that is mostly written with a capital, or that English lacks."""
    if key not in forms or not forms[key].is_term or key[0].isdigit():
        return False
    return any(
        word in forms
        and word[0].isalpha()
        and (sum(forms.case_shares(word)) >= 0.4 or not forms.lexicon.entry(word).dictionary)
        for word in key.split()
    )
