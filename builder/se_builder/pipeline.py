"""The steps of a build, in order, with what each depends on."""

from dataclasses import fields
from functools import partial

from se_builder import written_forms
from se_builder.build import Build
from se_builder.cleaning.step import clean_sources
from se_builder.counting import count_corpus
from se_builder.mining import concepts, definitions, meanings, spellings, usage
from se_builder.mining.settings import MiningSettings
from se_builder.neighbours import find_neighbours
from se_builder.phrases import find_phrases
from se_builder.privacy.step import redact_corpus
from se_builder.sources.discovery import Source, find_sources
from se_builder.specificity import find_terms
from se_builder.speller import first_look
from se_builder.speller import steps as speller
from se_builder.steps import Step
from se_builder.vectors import train_vectors
from se_lint.spelling.trees import load_model
from se_lint.thesaurus.stack import Thesaurus

CORPORA = ("software", "general", "reference")
COUNTING = ("ngram_min_count", "min_documents", "phrase_words")
TRAINING = (
    "slices",
    "min_count",
    "dimensions",
    "window",
    "epochs",
    "negative",
    "subsample",
    "seed",
    "threads",
)


def stamps(sources: list[Source]) -> list[object]:
    return [source.stamp() for source in sources]


def cleaning_steps(build: Build) -> list[Step]:
    """They read no setting, as some settings follow from the size of what they leave."""
    steps = []
    for corpus in CORPORA:
        sources = find_sources(getattr(build, corpus), docs_only=corpus == "reference")
        steps.append(
            Step(f"clean-{corpus}", partial(clean_sources, sources), inputs=stamps(sources), resumes=True)
        )
    return steps


def privacy_steps(build: Build) -> list[Step]:
    return [
        Step(name, partial(redact_corpus, corpus), (f"clean-{corpus}",), ("min_documents",), resumes=True)
        for corpus in CORPORA
        if (name := build.text_step(corpus)) != f"clean-{corpus}"
    ]


def corpus_steps(build: Build, contrast: object) -> list[Step]:
    """Steps 1 to 4 of the paper."""
    step = partial(Step, resumes=True)

    def count(corpus: str, settings: tuple[str, ...]) -> Step:
        return step(f"count-{corpus}", partial(count_corpus, corpus), (build.text_step(corpus),), settings)

    def terms(corpus: str, *needs: str) -> Step:
        needs = (f"count-{corpus}", "count-general", *needs)
        return step(
            f"terms-{corpus}", partial(find_terms, corpus), needs, ("specificity", "min_count"), contrast
        )

    return [
        count("software", COUNTING),
        count("general", ()),
        count("reference", COUNTING),
        step("phrases", find_phrases, ("count-software",), ("phrase_discount", "phrase_threshold")),
        terms("software", "phrases"),
        terms("reference"),
        step("vectors", train_vectors, ("phrases",), TRAINING),
        step("neighbours", find_neighbours, ("phrases", "vectors"), ("neighbours", "neighbour_min_count")),
    ]


def learning_steps(build: Build, cleaning: list[Step]) -> list[Step]:
    """All that follows the cleaning."""
    software, general, reference = map(build.text_step, CORPORA)
    contrast = Thesaurus().fingerprint if build.is_overlay else None
    word_lists = build.word_lists and stamps(find_sources([build.word_lists], docs_only=True))
    # Without word lists, the default thesaurus says which words are English.
    english = [contrast, word_lists or Thesaurus().fingerprint]
    packages = cleaning[CORPORA.index("reference")].inputs
    early = corpus_steps(build, contrast)
    mining = [
        Step("definitions", definitions.run, (software, general, reference), ("min_documents",)),
        Step("usage", usage.run, (software, "count-software")),
        Step(
            "meanings",
            meanings.run,
            ("count-software", "phrases", "vectors", "definitions", "usage"),
            ("seed", "min_count"),
        ),
        Step("spellings", spellings.run, ("count-software", "meanings")),
        Step(
            "speller-words", speller.cut_words, (software, general), ("public",), [packages, bool(word_lists)]
        ),
        Step(
            "speller", speller.make_sections, ("speller-words", "spellings"), ("public",), english, version=2
        ),
    ]
    form_settings = ("min_count", "min_documents", "specificity", *(f.name for f in fields(MiningSettings)))
    return [
        *privacy_steps(build),
        *early,
        *mining,
        Step(
            "first-look",
            first_look.run,
            ("speller",),
            inputs=[load_model("words")["first_look"], first_look.read_right_words(build)],
        ),
        Step(
            "concepts",
            concepts.run,
            (*(s.name for s in early + mining), "first-look"),
            form_settings,
            english,
        ),
        Step(
            "written",
            written_forms.run,
            (software, reference, "speller", "concepts"),
            ("min_documents",),
            english,
        ),
    ]


def load_sections(build: Build) -> dict[str, bytes]:
    return written_forms.load_sections(build.folder("written")) | speller.load_sections(
        build.folder("first-look")
    )
