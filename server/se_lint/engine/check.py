"""The one check: text in, findings out, and no I/O. The command, the API and the server all call it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from itertools import chain, pairwise
from typing import Any

from se_lint.engine.suppression import Silencer, find_directives
from se_lint.findings import Edit, Finding, Severity, apply_edits
from se_lint.rules.table import RULES, Context, Settings
from se_lint.spelling.index import FileWords, collect_words
from se_lint.text.document import Document
from se_lint.thesaurus.file import Thesaurus

# For one file. With more, it is no text that anyone will correct.
MOST_FINDINGS = 100_000
PRECEDENCE = {
    pair: rank for rank, pair in enumerate((severity, rule) for severity in Severity for rule in RULES)
}


# Runs the rules that need the whole file if its last argument is true, and else the local ones.
Rules = Callable[[Document, Context, bool], list[Finding]]
# Yields what the first find in a document, and then what the others find in each of its parts.
Parts = Callable[[Rules, Context], Iterable[list[Finding]]]


def check(document: Document, context: Context, parts: Parts | None = None) -> list[Finding]:
    """The findings to show, in order. With `parts`, a caller that has seen most of the text can save time."""
    choose = partial(select, text=document.text, settings=context.settings, file_type=document.file_type)
    findings: list[Finding] = []
    for found in _part_by_part(document, context, parts):
        findings += found
        if len(findings) > MOST_FINDINGS and len(findings := choose(findings)) > MOST_FINDINGS:
            last = findings[MOST_FINDINGS - 1]
            message = f"{last.describe()}; checking stopped here, at the limit of {MOST_FINDINGS:,} findings"
            return [*findings[: MOST_FINDINGS - 1], last._replace(message=message)]
    return choose(findings)


def run_rules(document: Document, context: Context, parts: Parts | None = None) -> list[Finding]:
    """Everything that the rules report, in no order, before anything is silenced."""
    return [*chain.from_iterable(_part_by_part(document, context, parts))]


def _part_by_part(document: Document, context: Context, parts: Parts | None) -> Iterator[list[Finding]]:
    if parts:
        yield from parts(_run, context)
    else:
        # First, so that the project's own correction of a forbidden word wins over the speller's.
        yield _run(document, context, whole_file=True)
        yield from (_run(piece, context, whole_file=False) for piece in document.pieces())


def _run(document: Document, context: Context, whole_file: bool) -> list[Finding]:
    return [
        found if found.severity is severity else found._replace(severity=severity)
        for name, severity in context.settings.rules.items()
        if (function := RULES[name].whole_file if whole_file else RULES[name].local)
        for found in _load(function)(document, context)
    ]


@cache
def _load(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(import_module(module), function)


def select(findings: list[Finding], text: str, settings: Settings, file_type: str = "") -> list[Finding]:
    """The findings to show, with no two overlapping."""
    if not findings:
        return []
    findings = Silencer(text, settings).unsilenced(findings)
    shown = sorted(findings)
    if any(first.end > second.start for first, second in pairwise(shown)):
        shown = _without_overlaps(findings, len(text))
    return [tuple.__new__(Finding, (*found[:-1], file_type)) for found in shown]


def _without_overlaps(findings: Iterable[Finding], length: int) -> list[Finding]:
    taken = bytearray(length)
    kept = []
    for finding in sorted(findings, key=lambda f: (PRECEDENCE[f.severity, f.rule], f.start - f.end, f.start)):
        if taken.find(1, finding.start, finding.end) < 0:
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            kept.append(finding)
    return sorted(kept)


def without_directives(document: Document) -> Document:
    """As an index reads it: a directive that names a typo on its line must not vouch for it everywhere."""
    blanks = [
        Edit(d.start, d.end, " " * (d.end - d.start)) for d in find_directives(document.text) if d.targets
    ]
    return Document(apply_edits(document.text, blanks), document.file_type) if blanks else document


def file_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    return collect_words(without_directives(document), thesaurus, path)
