"""Sections III-F and III-G of the paper as published: synonym and abbreviation rules, then groups."""

import re
from collections.abc import Mapping, Sequence

import networkx as nx
from rapidfuzz.distance import DamerauLevenshtein, LCSseq

from se_builder.concepts.alignment import letters_of, words_of
from se_builder.settings import MiningSettings
from se_lint.thesaurus.concept import Concept, Form, FormKind

DIGITS = re.compile(r"\d+")
RELATED_TERMS = 8


def are_synonyms(one: str, other: str, settings: MiningSettings) -> bool:
    distance = DamerauLevenshtein.distance(one, other, score_cutoff=settings.paper_max_distance)
    length = max(len(one), len(other))
    # Written as one division, so that jar/jsp comes to exactly 1/3 and is refused.
    similarity = (length - distance) / length
    return distance <= settings.paper_max_distance and similarity > settings.paper_min_similarity


def is_abbreviation(short: str, term: str) -> bool:
    letters, words = letters_of(short), words_of(term)
    return (
        0 < len(short) < len(term)
        and DIGITS.findall(short) == DIGITS.findall(term)
        and _draws_on_every_word(letters, words)
    )


def _draws_on_every_word(letters: str, words: Sequence[str]) -> bool:
    """The letters stand in the words in the same order, and each word has some of them."""
    if not words or not letters:
        return not words and not letters
    return any(
        LCSseq.similarity(letters[:taken], words[0]) == taken
        and _draws_on_every_word(letters[taken:], words[1:])
        for taken in range(1, len(letters) + 1)
    )


def paper_concepts(
    uses: Mapping[str, int], related: Mapping[str, Sequence[str]], settings: MiningSettings
) -> list[Concept]:
    """`related` has every software-specific term, with its closest terms; `uses` has both."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(related)
    abbreviations: dict[str, list[str]] = {}
    for term, closest in related.items():
        for other in closest[: settings.paper_neighbours]:
            if are_synonyms(term, other, settings):
                graph.add_edge(term, other)
            elif is_abbreviation(other, term):
                abbreviations.setdefault(term, []).append(other)

    groups = [sorted(group, key=lambda term: (-uses[term], term)) for group in nx.connected_components(graph)]
    representative = {term: group[0] for group in groups for term in group}
    concepts = []
    for group in sorted(groups):
        term = group[0]
        short_for = {short: member for member in reversed(group) for short in abbreviations.get(member, ())}
        kinds = dict.fromkeys(sorted(short_for), FormKind.ABBREVIATION)
        kinds |= dict.fromkeys(group, FormKind.VARIANT) | {term: FormKind.TERM}
        position = {text: at for at, text in enumerate(dict.fromkeys([*group, *kinds]))}
        edges = [*graph.edges(group), *(pair for pair in short_for.items() if pair[0] not in group)]
        nearby = (representative.get(other, term) for other in related.get(term, ()))
        concepts.append(
            Concept(
                term,
                tuple(Form(text, kinds[text], uses[text]) for text in position),
                related=tuple(other for other in dict.fromkeys(nearby) if other != term)[:RELATED_TERMS],
                links=tuple(
                    sorted((max(ends), min(ends)) for ends in ([position[t] for t in e] for e in edges))
                ),
            )
        )
    return concepts
