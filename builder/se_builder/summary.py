"""What a build learned, and what each step cost."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from se_builder.build import Build
from se_builder.cleaning.step import load_reports
from se_builder.pipeline import CORPORA
from se_builder.steps import cost_of
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.container import Container
from se_lint.thesaurus.stack import Thesaurus

TOP_TERMS = 15
SAMPLE_FORMS = 5


def corpus_lines(build: Build) -> Iterator[str]:
    for corpus in CORPORA:
        if reports := load_reports(build.folder(f"clean-{corpus}")):
            documents, words = sum(r.documents for r in reports), sum(r.words for r in reports)
            bad = sum(report.bad_records for report in reports)
            skipped = f", {bad:,} bad record{'s' * (bad > 1)} skipped" if bad else ""
            yield f"{corpus.capitalize()} text: {documents:,} documents, {words:,} words{skipped}"


def learned_lines(build: Build, out: Path) -> Iterator[str]:
    concepts = sorted(Concepts.of_files([Container(out)]), key=lambda concept: (-concept.uses, concept.term))
    yield f"Terms: {len(concepts):,}"
    yield "Top terms: " + ", ".join(concept.term for concept in concepts[:TOP_TERMS])
    if build.is_overlay:
        known = Thesaurus().view(Concepts)
        new = [concept.term for concept in concepts if concept.term not in known]
        yield f"New to the default thesaurus: {len(new):,} ({', '.join(new[:TOP_TERMS])})"
    forms = [(form, concept.term) for concept in concepts for form in concept.forms[1:]]
    forms.sort(key=lambda pair: -pair[0].uses)
    counts = Counter(form.kind for form, _ in forms)
    for kind in FormKind:
        if counts[kind]:
            samples = [f"{form.text} -> {term}" for form, term in forms if form.kind is kind][:SAMPLE_FORMS]
            yield f"{kind.capitalize()}s: {counts[kind]:,} ({', '.join(samples)})"


def cost_lines(build: Build, ran: dict[str, bool]) -> Iterator[str]:
    yield f"{'step':<18}{'seconds':>9}{'CPU':>9}{'peak MB':>9}"
    for name, fresh in ran.items():
        seconds, cpu_seconds, megabytes = cost_of(build.folder(name))
        yield f"{name:<18}{seconds:>9.1f}{cpu_seconds:>9.1f}{megabytes:>9}{'' if fresh else '  reused'}"
