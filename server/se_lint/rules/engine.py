"""The core: text in, findings out. The command and the editor both call it."""

from collections.abc import Iterable
from importlib import import_module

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
    findings: list[Finding] = []
    for rule, severity in context.settings.rules.items():
        modules = [rule.replace("-", "_")]
        if rule == "misspelling" and context.settings.forbidden:
            # First, so that the project's own correction wins over the speller's.
            modules.insert(0, "forbidden")
        for module in modules:
            findings += (
                finding if finding.severity is severity else finding._replace(severity=severity)
                for finding in import_module(f"se_lint.rules.{module}").check(document, context)
            )
    return findings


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
