"""Step 6 of the paper: the graph of forms, cut into groups that each have a representative term."""

from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from se_builder.concepts.forms import Forms
from se_builder.concepts.variants import Link
from se_lint.english import squash
from se_lint.thesaurus.concept import BY_CHANGE, FormKind

# A form that is reached through another must still be this like the representative term.
BRIDGE_SIMILARITY, REWORDED_BRIDGE_SIMILARITY = 0.5, 0.7
# An inflected form represents its group only if it is this many times commoner than its base: "settings".
INFLECTED_RATIO = 4
# Less will do for a name: "Google Maps".
INFLECTED_NAME_RATIO = 1.5
# A noun represents its verb unless that is this many times commoner: "configuration".
NOUN_RATIO = 3
# A full name represents its group unless its short name is this many times commoner: "Windows XP".
FULL_NAME_RATIO = 3.5
MOST_LISTED_WEIGHT = 8
REWORDING = (FormKind.ALIAS, FormKind.ABBREVIATION)


class Member(NamedTuple):
    kind: FormKind
    # The key of the form that it is linked to; its own for the representative term.
    source: str


# By key, the representative term first, and each form after its source.
Group = dict[str, Member]


def make_groups(forms: Forms, links: Iterable[Link]) -> list[Group]:
    """The groups of linked forms. A form keeps its first respelling and its first rewording, and no more."""
    graph: nx.Graph[str] = nx.Graph()
    first: dict[str, Link] = {}
    linked: set[tuple[str, bool]] = set()
    for link in links:
        is_typo = first.setdefault(link.form, link).kind is FormKind.MISSPELLING and first[link.form] != link
        way = link.form, link.kind in REWORDING and squash(link.form) != squash(link.source)
        if way not in linked and not is_typo and not graph.has_edge(link.form, link.source):
            linked.add(way)
            graph.add_edge(link.form, link.source, kind=link.kind)

    groups = []
    for component in nx.connected_components(graph):
        while component:
            standings = {key: _standing(forms, key, first.get(key), component) for key in component}
            term = max(component, key=standings.__getitem__)
            group = _group_around(forms, graph, term, component)
            component -= group.keys()
            if standings[term][0]:
                groups.append(group)
    return groups


def _standing(forms: Forms, key: str, link: Link | None, others: set[str]) -> tuple[bool, float, str]:
    """Whether the form may represent its group, and its claim to."""
    kind, uses = link.kind if link else None, float(forms.uses(key))
    if kind is FormKind.INFLECTION and key.endswith(("ion", "ment")):
        uses *= NOUN_RATIO
    elif kind is FormKind.INFLECTION and " " in key and forms.is_name(key):
        uses /= INFLECTED_NAME_RATIO
    elif kind is FormKind.INFLECTION or "_" in key:
        # Code is a poor name for a concept, if prose has another.
        uses /= INFLECTED_RATIO
    words = key.split()
    shorter = {" ".join(part) for cut in range(1, len(words)) for part in (words[:cut], words[cut:])}
    shorter.add(" ".join(words[::2]) if len(words) == 3 else key)
    for short in (shorter | {key.removesuffix(".js")}) & others - {key}:
        if FULL_NAME_RATIO * forms.uses(key) >= forms.uses(short):
            uses = max(uses, forms.uses(short) + forms.uses(key) / forms.uses(short))
    uses *= (1 + min(forms.listed_weight(key), MOST_LISTED_WEIGHT)) ** 2
    return kind not in (FormKind.MISSPELLING, FormKind.VARIANT, FormKind.ABBREVIATION), uses, key


def _group_around(forms: Forms, graph: "nx.Graph[str]", term: str, free: set[str]) -> Group:
    group = {term: Member(FormKind.TERM, term)}
    for source, key in nx.bfs_edges(graph, term):
        if source not in group or key not in free:
            continue
        step = graph.edges[source, key]["kind"]
        kind = max(step, group[source].kind, key=BY_CHANGE.index)
        if kind is FormKind.ABBREVIATION and len(key) >= len(term):
            kind = FormKind.ALIAS
        # A frequent name has many uses, which must not come in by a side door: "Android SDKs".
        is_reworded = step in REWORDING and squash(key) != squash(source)
        if is_reworded and source != term and forms.is_frequent(term) and len(key) > len(term):
            continue
        needed = REWORDED_BRIDGE_SIMILARITY if kind in REWORDING else BRIDGE_SIMILARITY
        is_safe = source == term or step in (FormKind.MISSPELLING, FormKind.VARIANT)
        if is_safe or forms.similarity(key, term) >= needed:
            group[key] = Member(kind, source)
    return group
