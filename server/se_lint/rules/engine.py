"""The core: text in, findings out. The command and the editor both call it."""

from importlib import import_module

from se_lint.rules.context import Context
from se_lint.rules.finding import Finding
from se_lint.text.document import Document


def check(document: Document, context: Context) -> list[Finding]:
    settings = context.settings
    findings: list[Finding] = []
    for rule, severity in settings.rules.items():
        module = import_module(f"se_lint.rules.{rule.replace('-', '_')}")
        findings += (
            finding._replace(severity=severity)
            for finding in module.check(document, context)
            if finding.kind in settings.kinds and finding.text.lower() not in settings.words
        )
    return sorted(findings)
