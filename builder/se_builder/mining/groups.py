"""Step 6 of the paper: the graph of forms, cut into groups that each have a representative term."""

from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from se_builder.mining.forms import Forms
from se_builder.mining.synonyms import Link
from se_lint.thesaurus.concept import FormKind

# A form that is reached through another must still be this like the representative term.
BRIDGE_LIKENESS = 0.35
# An inflected form represents its group only if it is this many times commoner than its base: "settings".
INFLECTED_RATIO = 4
# On the way from the term to a form, the link that changes most decides the form's kind.
BY_CHANGE = (FormKind.TERM, FormKind.VARIANT, FormKind.INFLECTION, FormKind.ALIAS, FormKind.MISSPELLING)


class Member(NamedTuple):
    kind: FormKind
    # The key of the form that it is linked to; its own for the representative term.
    source: str


# By key, the representative term first, and each form after its source.
Group = dict[str, Member]


def make_groups(forms: Forms, links: Iterable[Link]) -> list[Group]:
    """The groups of linked forms. Each form keeps only its first link, so one bad link cannot chain far."""
    graph: nx.Graph[str] = nx.Graph()
    first: dict[str, Link] = {}
    for link in links:
        if first.setdefault(link.form, link) is link:
            graph.add_edge(link.form, link.source, kind=link.kind)

    def standing(key: str) -> tuple[bool, float, str]:
        kind = first[key].kind if key in first else None
        # Code is a poor name for a concept, if prose has another.
        discount = INFLECTED_RATIO if kind is FormKind.INFLECTION or "_" in key else 1
        return kind not in (FormKind.MISSPELLING, FormKind.VARIANT), forms.uses(key) / discount, key

    groups = []
    for component in nx.connected_components(graph):
        while component:
            term = max(component, key=standing)
            group = {term: Member(FormKind.TERM, term)}
            for source, key in nx.bfs_edges(graph, term):
                if source not in group or key not in component:
                    continue
                kind = graph.edges[source, key]["kind"]
                if (
                    source == term
                    or kind is FormKind.MISSPELLING
                    or forms.likeness(key, term) >= BRIDGE_LIKENESS
                ):
                    group[key] = Member(max(kind, group[source].kind, key=BY_CHANGE.index), source)
            component -= group.keys()
            if standing(term)[0]:
                groups.append(group)
    return groups
