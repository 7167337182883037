"""Step 6 of the paper: the graph of forms, cut into groups that each have a representative term."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import networkx as nx

from se_builder.concepts.forms import Forms
from se_builder.concepts.variants import Link
from se_lint.english import IDLE_VERSION_PART, squash
from se_lint.thesaurus.concept import BY_CHANGE, FormKind

# A form that is reached through another must still be this like the representative term.
BRIDGE_SIMILARITY, REWORDED_BRIDGE_SIMILARITY = 0.5, 0.7
# An inflected form represents its group only if it is this many times commoner than its base: "settings".
# A name of several words only has to be the commoner: "Windows Forms".
INFLECTED_RATIO = 4
# A noun represents its verb unless that is this many times commoner: "configuration".
NOUN_RATIO = 3
# A full name represents its group unless its short name is this many times commoner: "Windows XP".
FULL_NAME_RATIO = 3.5
MOST_LISTED_WEIGHT = 8
SAME_OWNER_SIMILARITY = 0.7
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
    elif (kind is FormKind.INFLECTION and not (" " in key and forms.is_name(key))) or "_" in key:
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


def _are_other_versions(one: str, other: str) -> bool:
    """UTF-8 and UTF-16 may each be called UTF, which does not make them one."""
    first, second = (re.sub(r"\D", "", IDLE_VERSION_PART.sub("", key)) for key in (one, other))
    return bool(first and second) and first != second


def _are_siblings(forms: Forms, one: str, other: str) -> bool:
    """Azure and Elastic each have a Kubernetes Service, while AWS and Amazon have one RDS."""
    (first, *rest), (second, *others) = one.split(), other.split()
    if not rest or rest != others or first not in forms or second not in forms or first[0] == second[0]:
        return False
    return forms.similarity(first, second) < SAME_OWNER_SIMILARITY


def _group_around(forms: Forms, graph: "nx.Graph[str]", term: str, free: set[str]) -> Group:
    group = {term: Member(FormKind.TERM, term)}
    for source, key in nx.bfs_edges(graph, term):
        if source not in group or key not in free:
            continue
        if _are_other_versions(key, term) and graph.edges[source, key]["kind"] is not FormKind.MISSPELLING:
            continue
        if source != term and _are_siblings(forms, key, term):
            continue
        step = graph.edges[source, key]["kind"]
        kind = max(step, group[source].kind, key=BY_CHANGE.index)
        if kind is FormKind.ABBREVIATION and len(key) >= len(term):
            kind = FormKind.ALIAS
        # A frequent name has many uses, which must not come in by a side door: "Android SDKs".
        is_reworded = step in REWORDING and squash(key) != squash(source)
        is_common = forms.is_frequent(term) or (key.endswith(" " + source) and forms.is_widespread(term))
        if is_reworded and source != term and is_common and len(key) > len(term):
            continue
        needed = REWORDED_BRIDGE_SIMILARITY if kind in REWORDING else BRIDGE_SIMILARITY
        is_safe = source == term or step in (FormKind.MISSPELLING, FormKind.VARIANT)
        if is_safe or forms.similarity(key, term) >= needed:
            group[key] = Member(kind, source)
    return group
