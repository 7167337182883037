"""The core: text in, findings out. The command and the editor both call it."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from types import ModuleType

from se_lint.rules.context import Context
from se_lint.rules.finding import Finding, Severity
from se_lint.rules.fixes import is_fixable
from se_lint.rules.settings import RULES, Settings
from se_lint.text.document import Document

PRECEDENCE = {
    pair: rank for rank, pair in enumerate((severity, rule) for severity in Severity for rule in RULES)
}


def check(document: Document, context: Context) -> list[Finding]:
    return select(run_rules(document, context), document.text, context.settings, document.file_type)


def run_rules(document: Document, context: Context) -> list[Finding]:
    """Everything that the rules report, in no order, before anything is silenced."""
    severities = context.settings.rules
    names = [rule.replace("-", "_") for rule in severities]
    if "misspelling" in severities and context.settings.forbidden:
        # First, so that the project's own correction wins over the speller's.
        names.insert(0, "forbidden")
    modules = [_module(name) for name in names]
    whole = [module for module in modules if getattr(module, "WHOLE_FILE", False)]
    findings = [finding for module in whole for finding in module.check(document, context)]
    for piece in document.pieces():
        findings += (
            found for module in modules if module not in whole for found in module.check(piece, context)
        )
    return [
        f if f.severity is severities[f.rule] else f._replace(severity=severities[f.rule]) for f in findings
    ]


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"se_lint.rules.{name}")


def select(findings: list[Finding], text: str, settings: Settings, file_type: str = "") -> list[Finding]:
    """The findings to show, in the order of the text, and with no two overlapping."""
    if not findings:
        return []
    from se_lint.rules.pinned import Pins
    from se_lint.rules.silence import Silencer

    silencer = Silencer(text, settings)
    shown = _without_overlaps((finding for finding in findings if not silencer.silences(finding)), len(text))
    pins = Pins(text, file_type)
    return [f._replace(clear_winner=False) if is_fixable(f) and pins.holds(f) else f for f in shown]


def _without_overlaps(findings: Iterable[Finding], length: int) -> list[Finding]:
    taken = bytearray(length)
    kept = []
    for finding in sorted(findings, key=lambda f: (PRECEDENCE[f.severity, f.rule], f.start - f.end, f.start)):
        if taken.find(1, finding.start, finding.end) < 0:
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            kept.append(finding)
    return sorted(kept)
