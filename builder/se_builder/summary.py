"""What a build learned, and what each step cost."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from se_builder.corpus.cleaning import load_reports
from se_builder.pipeline import CORPORA
from se_builder.runtime.build import Build
from se_builder.runtime.steps import Cost, cost_of
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container, Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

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
    default = Thesaurus()
    # Words such as "use" and "file" would head the list for any corpus.
    telling = [
        c.term for c in concepts if not (c.term.islower() and default.view(Lexicon).is_english(c.term))
    ]
    yield "Top terms: " + ", ".join(telling[:TOP_TERMS])
    if build.is_overlay and (new := [term for term in telling if term not in default.view(Concepts)]):
        yield f"New to the default thesaurus: {len(new):,} ({', '.join(new[:TOP_TERMS])})"
    forms = [(form, concept.term) for concept in concepts for form in concept.forms[1:]]
    forms.sort(key=lambda pair: -pair[0].uses)
    counts = Counter(form.kind for form, _ in forms)
    for kind in FormKind:
        if counts[kind]:
            samples = [f"{form.text} -> {term}" for form, term in forms if form.kind is kind][:SAMPLE_FORMS]
            plural = kind + ("es" if kind.endswith("s") else "s")
            yield f"{plural.capitalize()}: {counts[kind]:,} ({', '.join(samples)})"


def cost_lines(build: Build, ran: dict[str, bool]) -> Iterator[str]:
    yield f"{'step':<18}{'seconds':>9}{'CPU':>9}{'peak MB':>9}"
    costs = {name: cost_of(build.folder(name)) for name in ran}
    seconds, cpu_seconds, megabytes = zip(*costs.values(), strict=True)
    costs["total"] = Cost(sum(seconds), sum(cpu_seconds), max(megabytes))
    for name, cost in costs.items():
        note = "" if ran.get(name, True) else "  reused"
        yield f"{name:<18}{cost.seconds:>9.1f}{cost.cpu_seconds:>9.1f}{cost.peak_megabytes:>9}{note}"
