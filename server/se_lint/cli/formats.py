"""The output formats. Each turns findings, with the paths to show for them, into pieces of text."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from se_lint import __version__
from se_lint.cli.terminal import Painter, printable, width
from se_lint.findings import Located
from se_lint.rules.table import RULES

Rows = Iterable[tuple[str, Located]]

# Their readers want paths relative to the repository.
FOR_CI = frozenset({"sarif", "github", "gitlab"})
SARIF_LEVELS = {"error": "error", "warning": "warning", "information": "note"}
GITHUB_LEVELS = {"error": "error", "warning": "warning", "information": "notice"}
GITLAB_LEVELS = {"error": "major", "warning": "minor", "information": "info"}


def _message(located: Located) -> str:
    cell = " (cell {}, line {})".format(*located.cell) if located.cell else ""
    return printable(located.finding.describe()) + cell


def as_line(rows: Rows, paint: Painter) -> Iterator[str]:
    for path, located in rows:
        finding = located.finding
        place = paint("bold", f"{printable(path)}:{located.line}:{located.column}:")
        severity = paint(finding.severity, f"{finding.severity}:")
        yield f"{place} {severity} {_message(located)} {paint('dim', f'[{finding.rule}]')}\n"


def as_text(rows: Rows, paint: Painter) -> Iterator[str]:
    for path, located in rows:
        yield from as_line([(path, located)], paint)
        before, word = printable(located.before).lstrip(), printable(located.finding.text)
        if located.column != located.end_column or located.line != located.end_line:
            number = f"{located.line:>5}"
            underline = paint(located.finding.severity, "^" * max(1, width(word)))
            yield f"{paint('dim', number + ' |')} {before}{word}{printable(located.after).rstrip()}\n"
            yield f"{paint('dim', ' ' * len(number) + ' |')} {' ' * width(before)}{underline}\n"


def as_json(rows: Rows, paint: Painter) -> Iterator[str]:
    for path, located in rows:
        finding = located.finding
        row = {
            "path": path,
            "line": located.line,
            "column": located.column,
            "end_column": located.end_column,
            "text": finding.text,
            "rule": finding.rule,
            "severity": finding.severity,
            "suggestions": finding.suggestions,
            "confidence": round(finding.confidence, 3),
            "fixable": located.not_fixed == "",
            "kind": finding.kind,
            "message": finding.describe(),
        }
        if located.not_fixed:
            row["not_fixed"] = located.not_fixed
        if located.end_line != located.line:
            row["end_line"] = located.end_line
        if located.cell:
            row.update(zip(("cell", "cell_line", "cell_column"), located.cell, strict=True))
        yield json.dumps(row) + "\n"


def as_github(rows: Rows, paint: Painter) -> Iterator[str]:
    for path, located in rows:
        finding = located.finding
        file = path.translate({ord(c): f"%{ord(c):02X}" for c in "%\r\n:,"})
        place = f"file={file},line={located.line},endLine={located.end_line}"
        # GitHub takes columns only within one line, and its last column is inclusive.
        if located.line == located.end_line:
            place += f",col={located.column},endColumn={max(located.column, located.end_column - 1)}"
        message = _message(located).replace("%", "%25")
        yield f"::{GITHUB_LEVELS[finding.severity]} {place},title=se-lint ({finding.rule})::{message}\n"


def _with_fingerprints(rows: Rows) -> Iterator[tuple[str, Located, str]]:
    """Each is unique in the report, and stays the same when lines move."""
    from se_lint.project.baseline import entry_of
    from se_lint.storage import digest_of

    seen: Counter[str] = Counter()
    for path, located in rows:
        identity = ascii([path, entry_of(located)])
        seen[identity] += 1
        digest = digest_of(f"{identity}{seen[identity]}".encode())
        yield path, located, f"{digest:032x}"


def _json_items(items: Iterable[dict[str, Any]]) -> Iterator[str]:
    for number, item in enumerate(items):
        yield (",\n" if number else "\n") + json.dumps(item)


def as_gitlab(rows: Rows, paint: Painter) -> Iterator[str]:
    yield "["
    yield from _json_items(
        {
            "description": _message(located),
            "check_name": located.finding.rule,
            "fingerprint": fingerprint,
            "severity": GITLAB_LEVELS[located.finding.severity],
            "location": {"path": path, "lines": {"begin": located.line, "end": located.end_line}},
        }
        for path, located, fingerprint in _with_fingerprints(rows)
    )
    yield "\n]\n"


def as_sarif(rows: Rows, paint: Painter) -> Iterator[str]:
    rules = [{"id": name, "shortDescription": {"text": rule.summary}} for name, rule in RULES.items()]
    run = {
        "tool": {"driver": {"name": "se-lint", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [],
    }
    frame = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    opening, _, closing = json.dumps(frame).rpartition("[]")
    yield opening + "["
    yield from _json_items(_sarif_result(*row) for row in _with_fingerprints(rows))
    yield f"\n]{closing}\n"


def _sarif_result(path: str, located: Located, fingerprint: str) -> dict[str, Any]:
    from urllib.parse import quote

    finding = located.finding
    artifact = {"uri": quote(path, errors="surrogateescape")}
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), located[1:5], strict=True))
    # In a SARIF message, braces mark placeholders and square brackets mark links.
    text = _message(located).translate({ord("{"): "{{", ord("}"): "}}", ord("["): "\\[", ord("]"): "\\]"})
    result = {
        "ruleId": finding.rule,
        "level": SARIF_LEVELS[finding.severity],
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"seLint/v1": fingerprint},
    }
    if located.not_fixed == "":
        replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestions[0]}}
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
        ]
    return result


WRITERS: dict[str, Callable[[Rows, Painter], Iterator[str]]] = {
    "text": as_text,
    "line": as_line,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_github,
    "gitlab": as_gitlab,
}
