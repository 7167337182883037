"""Phrases that differ only in the form of one part: "EF migrations" and "Entity Framework migrations"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from se_builder.mining.abbreviations import Expansion
from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.morphology import BEFORE_VERSION

LIKENESS = 0.72
LEAST_PART_LIKENESS = 0.5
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
        if expansion.likeness >= LEAST_PART_LIKENESS:
            longer[expansion.short][fold(expansion.name)] = FormKind.ABBREVIATION

    for key, candidate in forms.items():
        words = BEFORE_VERSION.sub(" ", key).split() if candidate.is_term else []
        found = [
            (forms.uses(other), other, kind)
            for at, word in enumerate(words if len(words) > 1 else ())
            for name, kind in longer.get(word, {}).items()
            if (other := " ".join([*words[:at], name, *words[at + 1 :]])) in forms and name not in key
            if forms[other].is_term and forms.likeness(key, other) >= LIKENESS
        ]
        if found:
            uses, other, kind = max(found)
            if candidate.uses > USUAL_RATIO * uses:
                yield Link(other, key, FormKind.ALIAS)
            else:
                yield Link(key, other, kind)
