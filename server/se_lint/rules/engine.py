"""The core: text in, findings out. The command and the editor both call it."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from itertools import chain
from types import ModuleType

from se_lint.rules.context import Context
from se_lint.rules.finding import Finding, Severity
from se_lint.rules.fixes import is_fixable
from se_lint.rules.settings import RULES, Settings
from se_lint.text.document import Document

# For one file. With more, it is no text that anyone will correct.
MOST_FINDINGS = 100_000
PRECEDENCE = {
    pair: rank for rank, pair in enumerate((severity, rule) for severity in Severity for rule in RULES)
}


def check(document: Document, context: Context) -> list[Finding]:
    choose = partial(select, text=document.text, settings=context.settings, file_type=document.file_type)
    findings: list[Finding] = []
    for found in _piece_by_piece(document, context):
        findings += found
        if len(findings) > MOST_FINDINGS and len(findings := choose(findings)) > MOST_FINDINGS:
            last = findings[MOST_FINDINGS - 1]
            message = f"{last.describe()}; checking stopped here, at the limit of {MOST_FINDINGS:,} findings"
            return [*findings[: MOST_FINDINGS - 1], last._replace(message=message)]
    return choose(findings)


def run_rules(document: Document, context: Context) -> list[Finding]:
    """Everything that the rules report, in no order, before anything is silenced."""
    return [*chain.from_iterable(_piece_by_piece(document, context))]


def _piece_by_piece(document: Document, context: Context) -> Iterator[list[Finding]]:
    severities = context.settings.rules
    names = [rule.replace("-", "_") for rule in severities]
    if "misspelling" in severities and context.settings.forbidden:
        # First, so that the project's own correction wins over the speller's.
        names.insert(0, "forbidden")
    modules = [*map(_module, names)]

    def run(piece: Document, whole_file: bool) -> list[Finding]:
        return [
            found
            if found.severity is severities[found.rule]
            else found._replace(severity=severities[found.rule])
            for module in modules
            if getattr(module, "WHOLE_FILE", False) == whole_file
            for found in module.check(piece, context)
        ]

    yield run(document, whole_file=True)
    for piece in document.pieces():
        yield run(piece, whole_file=False)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"se_lint.rules.{name}")


def select(findings: list[Finding], text: str, settings: Settings, file_type: str = "") -> list[Finding]:
    """The findings to show, of which only the safe ones are left fixable."""
    return pin(unsilenced(findings, text, settings), text, file_type)


def unsilenced(findings: list[Finding], text: str, settings: Settings) -> list[Finding]:
    """The findings to show, in the order of the text, and with no two overlapping."""
    if not findings:
        return []
    from se_lint.rules.silence import Silencer

    silencer = Silencer(text, settings)
    return _without_overlaps((finding for finding in findings if not silencer.silences(finding)), len(text))


def pin(findings: list[Finding], text: str, file_type: str) -> list[Finding]:
    """Takes the automatic fix from those that something else depends on."""
    if not findings:
        return []
    from se_lint.rules.pinned import Pins

    pins = Pins(text, file_type)
    return [f._replace(clear_winner=False) if is_fixable(f) and pins.holds(f) else f for f in findings]


def _without_overlaps(findings: Iterable[Finding], length: int) -> list[Finding]:
    taken = bytearray(length)
    kept = []
    for finding in sorted(findings, key=lambda f: (PRECEDENCE[f.severity, f.rule], f.start - f.end, f.start)):
        if taken.find(1, finding.start, finding.end) < 0:
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            kept.append(finding)
    return sorted(kept)
