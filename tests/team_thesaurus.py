"""A small thesaurus of invented terms, which behaves the same over any default thesaurus."""

from se_lint.thesaurus.concept import Concept, Form, FormKind, concept_sections
from se_lint.thesaurus.file import write_container
from se_lint.thesaurus.written import written_sections


def concept(term, uses=100, *, related=(), cues=(), links=(), **forms):
    """Each keyword is a kind of form, with a mapping from text to uses."""
    others = [Form(text, FormKind(kind), n) for kind, texts in forms.items() for text, n in texts.items()]
    return Concept(
        term, (Form(term, FormKind.TERM, uses), *others), tuple(related), tuple(cues), tuple(links)
    )


CONCEPTS = [
    concept(
        "ZorbHub",
        900,
        variant={"zorb hub": 40},
        misspelling={"zrobhub": 7, "zorbhbu": 3},
        abbreviation={"zhb": 60},
        alias={"the zorb": 9},
        related=["Quib.js", "flumbox"],
        links=[(1, 0), (2, 0), (3, 0), (4, 0), (5, 0)],
    ),
    concept("ZorbHub Studio", 200),
    concept("Quib.js", 500, variant={"quibjs": 90, "quib js": 30}, related=["ZorbHub"]),
    concept(
        "flumbox",
        300,
        variant={"flum-box": 100},
        inflection={"flumboxes": 80},
        misspelling={"flmubox": 4, "flmuboxes": 2},
        links=[(1, 0), (2, 0), (3, 0), (4, 2)],
    ),
    concept("queue wait quota", 50, abbreviation={"qwq": 80}, cues=["scheduler", "jobs"]),
    concept("quiet wire query", 20, abbreviation={"qwq": 20}, cues=["socket", "packet", "router"]),
    concept("parallel order sync table", 30, abbreviation={"post": 12}, cues=["shard", "replica", "ledger"]),
    concept("VRML9", 9000),
    concept("VRML", 400),
    concept("very rich model language", 5, abbreviation={"vrml9": 50}),
]


def write_thesaurus(path, concepts=CONCEPTS, replacing=None):
    written = written_sections(["ZorbHub", "Quib.js"], {"zorbhub": ["ZorbHub", "zorbhub sync"]})
    with open(path, "wb") as out:
        write_container(out, {}, concept_sections(concepts) | written | (replacing or {}))
    return path
