"""The step that turns counts, vectors and definitions into concepts: typed links, groups and senses."""

import json
from collections import Counter
from pathlib import Path

import numpy as np

from se_builder.concepts.abbreviations import Expansion, defined_expansions
from se_builder.concepts.aliases import alias_links, owner_links, paraphrase_links
from se_builder.concepts.assembly import Assembly
from se_builder.concepts.definitions import Definition, load_definitions
from se_builder.concepts.forms import Forms
from se_builder.concepts.groups import make_groups
from se_builder.concepts.listed_names import ListedName, ListedNames
from se_builder.concepts.misspellings import find_misspellings, load_spelling_neighbours
from se_builder.concepts.paper import paper_concepts
from se_builder.concepts.sense_model import judged_expansions, read_labelled_pairs
from se_builder.concepts.shortenings import found_expansions
from se_builder.concepts.variants import Link, inflection_links, spelling_links
from se_builder.corpus.grams import Grams
from se_builder.corpus.name_tables import read_name_tables
from se_builder.lexicon.steps import load_sections, open_draft
from se_builder.runtime.build import Build, scratch
from se_builder.terms.specificity import Terms
from se_builder.terms.vectors import NearestTerms
from se_lint.thesaurus.concept import Concept, Form, FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

FILE = "concepts.jsonl"
NAMES_FILE = "names.json"


def mine_concepts(build: Build, out: Path) -> None:
    names: dict[str, ListedName] = {}
    if build.settings.method == "paper":
        concepts = concepts_by_paper(build)
    else:
        # Which words are English, and how people mistype: this build's own knowledge, if it stands alone.
        words = open_draft(load_sections(build.folder("speller")), scratch(out)) or Thesaurus()
        concepts, names = typed_concepts(build, words)
    (out / NAMES_FILE).write_text(json.dumps(names), encoding="utf-8")
    with (out / FILE).open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(concept) + "\n" for concept in concepts)


def load_concepts(folder: Path) -> list[Concept]:
    with (folder / FILE).open(encoding="utf-8") as file:
        return [
            Concept(
                term,
                tuple(Form(text, FormKind(kind), uses) for text, kind, uses in forms),
                tuple(related),
                tuple(cues),
                tuple(map(tuple, links)),
            )
            for term, forms, related, cues, links in map(json.loads, file)
        ]


def load_listed_names(folder: Path) -> dict[str, ListedName]:
    return {key: ListedName(*it) for key, it in json.loads((folder / NAMES_FILE).read_bytes()).items()}


def concepts_by_paper(build: Build) -> list[Concept]:
    grams, neighbours = Grams(build.folder("count-software")), NearestTerms(build.folder("neighbours"))
    terms = np.flatnonzero(Terms(build.folder("terms-software")).is_term)
    closest = {term: [other for other, _ in neighbours.of(term)] for term in terms.tolist()}
    ids = np.union1d(terms, neighbours.ids).tolist()
    text = dict(zip(ids, grams.texts(ids), strict=True))
    return paper_concepts(
        {text[gram]: int(grams.counts[gram]) for gram in ids},
        {text[term]: [text[other] for other in others] for term, others in closest.items()},
        build.settings,
    )


def typed_concepts(build: Build, words: Thesaurus) -> tuple[list[Concept], dict[str, ListedName]]:
    neighbours = load_spelling_neighbours(build.folder("spellings"))
    forms = Forms.of(build, words.view(Lexicon), neighbours)
    typos, doubtful = find_misspellings(forms, words, neighbours)
    if build.is_overlay:
        doubtful |= {key for key in forms if FormKind.MISSPELLING in words.view(Concepts).kinds(key)}
    listed = ListedNames(read_name_tables(build.names), forms)
    doubtful = {word for word in doubtful if not listed.is_official(word)}
    typos = [link for link in typos if not listed.is_official(link.form)]
    _demote(forms, doubtful)
    listed.add_terms(doubtful)
    spellings = list(spelling_links(forms))
    _demote(forms, {link.form for link in spellings if link.kind is FormKind.VARIANT}, only_within=True)
    inflections = list(inflection_links(forms))
    aliases = [*listed.links(), *alias_links(forms), *owner_links(forms)]

    definitions = load_definitions(build.folder("definitions"))
    definitions = [it for it in definitions if doubtful.isdisjoint(fold(it.name).split())]
    expansions = _expansions(forms, definitions, doubtful, inflections, build.settings.min_documents)
    labels = read_labelled_pairs(build.labelled_pairs) if build.labelled_pairs else {}
    expansions += (it for it in listed.expansions() if doubtful.isdisjoint(fold(it.name).split()))
    expansions = judged_expansions(forms, expansions, labels)
    expansions += listed.prefix_senses()
    if build.is_overlay:
        # A guess from a small corpus's vectors must not overrule what the default thesaurus knows.
        def is_new(key: str) -> bool:
            return key not in words.view(Concepts) and not forms.is_english(key, 70)

        linked = {link.form for link in (*spellings, *inflections)}
        for key in forms.keys() - linked:
            kinds = words.view(Concepts).kinds(key)
            forms[key].is_term &= FormKind.TERM in kinds or FormKind.INFLECTION not in kinds
        aliases = [link for link in aliases if is_new(link.source)]
        expansions = [it for it in expansions if it.definitions or is_new(it.short)]
    links = (*spellings, *inflections, *aliases, *paraphrase_links(forms, expansions, aliases))
    groups = make_groups(forms, [*typos, *(link for link in links if link.source not in doubtful)])

    assembly = Assembly(forms, groups)
    assembly.add_abbreviations(expansions, definitions)
    return assembly.concepts(NearestTerms(build.folder("neighbours")), listed.topics), listed.names()


def _expansions(
    forms: Forms,
    definitions: list[Definition],
    doubtful: set[str],
    inflections: list[Link],
    min_documents: int,
) -> list[Expansion]:
    defined = list(defined_expansions(forms, definitions, min_documents))
    # `Postgres` is no plural, though some write `postgre`.
    inflected = {it.form for it in inflections if 10 * forms.uses(it.source) >= forms.uses(it.form)}
    sound = [key for key in forms if doubtful.isdisjoint(key.split())]
    shorts = [
        key for key in sound if key not in inflected and (forms[key].is_term or not forms.is_english(key))
    ]
    # "Converting" would offer letters that "convert" lacks.
    names = [key for key in sound if " " in key or key not in inflected or key.endswith(("ion", "ment"))]
    found = [*defined, *found_expansions(forms, shorts, names)]
    # "Bluetooth (BLE)" gives only the start of the name that others give in full.
    starts: Counter[tuple[str, str]] = Counter()
    for it in filter(lambda it: it.is_accepted, defined):
        words = fold(it.name).split()
        starts.update({(it.short, " ".join(words[:end])): it.definitions for end in range(1, len(words))})
    return [it for it in found if starts[it.short, fold(it.name)] <= it.definitions + 1]


def _demote(forms: Forms, wrong: set[str], only_within: bool = False) -> None:
    """A phrase that holds a wrong form is no term: as the longer match, it would hide that form."""
    for key, candidate in forms.items():
        if candidate.is_term and not candidate.listed_weight:
            words = key.split()
            spans = (
                " ".join(words[start : start + length]) for length in (1, 2) for start in range(len(words))
            )
            candidate.is_term = not any(span in wrong for span in spans if span != key or not only_within)
