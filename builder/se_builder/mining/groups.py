"""Step 6 of the paper: the graph of forms, cut into groups that each have a representative term."""

from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.thesaurus.concept import BY_CHANGE, FormKind
from se_lint.thesaurus.morphology import squash

# A form that is reached through another must still be this like the representative term.
BRIDGE_LIKENESS, ALIAS_BRIDGE_LIKENESS = 0.5, 0.68
# An inflected form represents its group only if it is this many times commoner than its base: "settings".
INFLECTED_RATIO = 4
# A full name represents its group unless its short name is this many times commoner: "Windows XP".
FULL_NAME_RATIO = 3.5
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
    shorter: dict[str, list[str]] = {}
    linked: set[tuple[str, bool]] = set()
    for link in links:
        is_slip = first.setdefault(link.form, link).kind is FormKind.MISSPELLING and first[link.form] != link
        way = link.form, link.kind in REWORDING and squash(link.form) != squash(link.source)
        if way not in linked and not is_slip and not graph.has_edge(link.form, link.source):
            linked.add(way)
            graph.add_edge(link.form, link.source, kind=link.kind)
            if way[1] and link.kind is FormKind.ALIAS and _is_fuller_name(link.form, link.source):
                shorter.setdefault(link.form, []).append(link.source)

    def standing(key: str) -> tuple[bool, float, str]:
        kind = first[key].kind if key in first else None
        # Code is a poor name for a concept, if prose has another.
        weight = 1 / INFLECTED_RATIO if kind is FormKind.INFLECTION or "_" in key else 1
        uses = weight * forms.uses(key)
        for short in shorter.get(key, ()):
            if FULL_NAME_RATIO * uses >= forms.uses(short):
                uses = max(uses, forms.uses(short) + 1)
        is_fit = kind not in (FormKind.MISSPELLING, FormKind.VARIANT, FormKind.ABBREVIATION)
        return is_fit, uses, key

    groups = []
    for component in nx.connected_components(graph):
        while component:
            term = max(component, key=standing)
            group = {term: Member(FormKind.TERM, term)}
            for source, key in nx.bfs_edges(graph, term):
                if source not in group or key not in component:
                    continue
                step = graph.edges[source, key]["kind"]
                kind = max(step, group[source].kind, key=BY_CHANGE.index)
                needed = ALIAS_BRIDGE_LIKENESS if kind is FormKind.ALIAS else BRIDGE_LIKENESS
                is_safe = source == term or step in (FormKind.MISSPELLING, FormKind.VARIANT)
                if is_safe or forms.likeness(key, term) >= needed:
                    group[key] = Member(kind, source)
            component -= group.keys()
            if standing(term)[0]:
                groups.append(group)
    return groups


def _is_fuller_name(key: str, source: str) -> bool:
    return f" {source} " in f" {key} " or key == source + ".js"
