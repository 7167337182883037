"""The step that turns counts, vectors and definitions into concepts."""

import json
from pathlib import Path

import numpy as np

from se_builder.build import Build
from se_builder.files import scratch
from se_builder.grams import Grams
from se_builder.mining.paper import paper_concepts
from se_builder.mining.typed import typed_concepts
from se_builder.neighbours import Neighbours
from se_builder.specificity import Terms
from se_builder.speller.steps import load_sections, open_draft
from se_lint.thesaurus.concept import Concept, Form, FormKind
from se_lint.thesaurus.stack import Thesaurus

FILE = "concepts.jsonl"


def run(build: Build, out: Path) -> None:
    if build.settings.method == "paper":
        concepts = concepts_by_paper(build)
    else:
        # Which words are English, and how people slip: this build's own knowledge, if it stands alone.
        words = open_draft(load_sections(build.folder("first-look")), scratch(out)) or Thesaurus()
        concepts = typed_concepts(build, words)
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


def concepts_by_paper(build: Build) -> list[Concept]:
    grams, neighbours = Grams(build.folder("count-software")), Neighbours(build.folder("neighbours"))
    terms = np.flatnonzero(Terms(build.folder("terms-software")).is_term)
    closest = {term: [other for other, _ in neighbours.of(term)] for term in terms.tolist()}
    ids = np.union1d(terms, neighbours.ids).tolist()
    text = dict(zip(ids, grams.texts(ids), strict=True))
    return paper_concepts(
        {text[gram]: int(grams.counts[gram]) for gram in ids},
        {text[term]: [text[other] for other in others] for term, others in closest.items()},
        build.settings,
    )
