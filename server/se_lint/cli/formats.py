"""The output formats. Each turns findings, with the paths to show for them, into pieces of text."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from se_lint import __version__
from se_lint.cli.terminal import Painter, count, printable, width
from se_lint.errors import SeLintError
from se_lint.findings import Located
from se_lint.rules.table import RULES
from se_lint.storage import read_bytes


class FileReport(NamedTuple):
    # The path to show, and the absolute one.
    name: str
    path: str
    findings: list[Located]


Files = list[FileReport]

# Their readers want paths relative to the repository.
FOR_CI = frozenset({"sarif", "github", "gitlab"})
SARIF_LEVELS = {"error": "error", "warning": "warning", "information": "note"}
GITHUB_LEVELS = {"error": "error", "warning": "warning", "information": "notice"}
GITLAB_LEVELS = {"error": "major", "warning": "minor", "information": "info"}
UNUSED_RULES = {
    "unused-word": "An accepted word that is no longer needed.",
    "unused-directive": "A directive that silences nothing.",
}
# GitHub drops a job summary of more than 1 MiB.
MOST_SUMMARY_ROWS = 1000
MOST_SUMMARY_BYTES = 900_000
# GitHub's fingerprint of a line is a hash of this many UTF-16 units from its start, less spaces and tabs.
FINGERPRINT_UNITS = 100


def _rows(files: Files) -> Iterator[tuple[str, Located]]:
    return ((file.name, located) for file in files for located in file.findings)


def _place(path: str, located: Located) -> str:
    return f"{printable(path)}:{located.line}:{located.column}"


def _message(located: Located) -> str:
    cell = " (cell {}, line {})".format(*located.cell) if located.cell else ""
    return printable(located.finding.describe()) + cell


def as_line(files: Files, paint: Painter) -> Iterator[str]:
    for path, located in _rows(files):
        finding = located.finding
        place = paint("bold", f"{_place(path, located)}:")
        severity = paint(finding.severity, f"{finding.severity}:")
        yield f"{place} {severity} {_message(located)} {paint('dim', f'[{finding.rule}]')}\n"


def as_text(files: Files, paint: Painter) -> Iterator[str]:
    for path, located in _rows(files):
        yield from with_its_line(path, located, paint)


def with_its_line(path: str, located: Located, paint: Painter) -> Iterator[str]:
    yield from as_line([FileReport(path, "", [located])], paint)
    before, word = printable(located.before).lstrip(), printable(located.finding.text)
    if located.column != located.end_column or located.line != located.end_line:
        number = f"{located.line:>5}"
        underline = paint(located.finding.severity, "^" * max(1, width(word)))
        yield f"{paint('dim', number + ' |')} {before}{word}{printable(located.after).rstrip()}\n"
        yield f"{paint('dim', ' ' * len(number) + ' |')} {' ' * width(before)}{underline}\n"


def as_json(files: Files, paint: Painter) -> Iterator[str]:
    for path, located in _rows(files):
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


def as_github(files: Files, paint: Painter) -> Iterator[str]:
    for path, located in _rows(files):
        finding = located.finding
        file = printable(path.translate({ord(c): f"%{ord(c):02X}" for c in "%\r\n:,"}))
        place = f"file={file},line={located.line},endLine={located.end_line}"
        # GitHub takes columns only within one line, and its last column is inclusive.
        if located.line == located.end_line:
            place += f",col={located.column},endColumn={max(located.column, located.end_column - 1)}"
        # A step keeps ten annotations of each level. Of the rest, only the message shows, in the log.
        message = f"{_place(path, located)}: {_message(located)}".replace("%", "%25")
        yield f"::{GITHUB_LEVELS[finding.severity]} {place},title=se-lint ({finding.rule})::{message}\n"


def as_job_summary(files: Files) -> Iterator[str]:
    """Markdown for the page of a workflow's run, which has room for the findings that get no annotation."""
    total = sum(len(file.findings) for file in files)
    yield f"\n### se-lint: {count(total, 'finding') if total else 'no findings'}\n\n"
    yield "| place | severity | finding | rule |\n| --- | --- | --- | --- |\n" * bool(total)
    shown = size = 0
    for path, located in islice(_rows(files), MOST_SUMMARY_ROWS):
        pieces, finding = _message(located).split("`"), located.finding
        message = "".join(_as_code(it) if number % 2 else _as_plain(it) for number, it in enumerate(pieces))
        row = f"| {_as_code(_place(path, located))} | {finding.severity} | {message} | {finding.rule} |\n"
        if (size := size + len(row.encode())) > MOST_SUMMARY_BYTES:
            break
        shown += 1
        yield row
    if shown < total:
        yield f"\nThe log has the other {total - shown:,}.\n"


def _as_plain(text: str) -> str:
    return re.sub(r"[][\\`*_~<>&|$]", r"\\\g<0>", text)


def _as_code(text: str) -> str:
    """In a table, a bar needs its backslash even within a code span."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    escaped, padding = text.replace("|", "\\|"), " " * ("`" in text)
    return f"{fence}{padding}{escaped}{padding}{fence}" if text else ""


def _line_hashes(file: FileReport) -> dict[int, str]:
    """For each line with a finding, the value that GitHub's upload-sarif works out. It warns of any other."""
    try:
        text = read_bytes(file.path).decode(errors="replace")
    except SeLintError:
        return {}
    text = re.sub(r"\r\n?", "\n", text).replace(" ", "").replace("\t", "") + "\uffff"
    wanted = {located.line for located in file.findings}
    starts = (found.start() for found in re.finditer("(?m)^", text))
    seen: Counter[bytes] = Counter()
    hashes = {}
    for line, start in enumerate(islice(starts, max(wanted)), 1):
        window = text[start : start + FINGERPRINT_UNITS].ljust(FINGERPRINT_UNITS, "\0")
        units = window.encode("utf-16-le")[: 2 * FINGERPRINT_UNITS]
        seen[units] += 1
        if line in wanted:
            value = 0
            for low, high in zip(units[::2], units[1::2], strict=True):
                value = (value * 37 + low + 256 * high) % 2**64
            hashes[line] = f"{value:x}:{seen[units]}"
    return hashes


def _with_fingerprints(files: Files) -> Iterator[tuple[str, Located, str]]:
    """Each is unique in the report, and stays the same when lines move."""
    from hashlib import blake2b

    from se_lint.project.baseline import entry_of

    seen: Counter[str] = Counter()
    for path, located in _rows(files):
        identity = ascii([path, entry_of(located)])
        seen[identity] += 1
        yield path, located, blake2b(f"{identity}{seen[identity]}".encode(), digest_size=16).hexdigest()


def _json_items(items: Iterable[dict[str, Any]]) -> Iterator[str]:
    for number, item in enumerate(items):
        yield (",\n" if number else "\n") + json.dumps(item)


def as_gitlab(files: Files, paint: Painter) -> Iterator[str]:
    yield "["
    yield from _json_items(
        {
            "description": _message(located),
            "check_name": located.finding.rule,
            "fingerprint": fingerprint,
            "severity": GITLAB_LEVELS[located.finding.severity],
            "location": {"path": path, "lines": {"begin": located.line, "end": located.end_line}},
        }
        for path, located, fingerprint in _with_fingerprints(files)
    )
    yield "\n]\n"


def as_sarif(files: Files, paint: Painter) -> Iterator[str]:
    summaries = {name: rule.summary for name, rule in RULES.items()} | UNUSED_RULES
    rules = [{"id": name, "shortDescription": {"text": summary}} for name, summary in summaries.items()]
    run = {
        "tool": {"driver": {"name": "se-lint", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [],
    }
    frame = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    opening, _, closing = json.dumps(frame).rpartition("[]")
    yield opening + "["
    hashed = ((file, _line_hashes(file)) for file in files)
    yield from _json_items(
        _sarif_result(*row, hashes) for file, hashes in hashed for row in _with_fingerprints([file])
    )
    yield f"\n]{closing}\n"


def _sarif_result(
    path: str, located: Located, fingerprint: str, line_hashes: dict[int, str]
) -> dict[str, Any]:
    from urllib.parse import quote

    finding = located.finding
    artifact = {"uri": quote(path, errors="surrogateescape")}
    region = dict(zip(("startLine", "startColumn", "endLine", "endColumn"), located[1:5], strict=True))
    # In a SARIF message, braces mark placeholders and square brackets mark links.
    text = _message(located).translate({ord("{"): "{{", ord("}"): "}}", ord("["): "\\[", ord("]"): "\\]"})
    fingerprints = {"seLint/v1": fingerprint}
    if located.line in line_hashes:
        fingerprints["primaryLocationLineHash"] = line_hashes[located.line]
    result = {
        "ruleId": finding.rule,
        "level": SARIF_LEVELS[finding.severity],
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": fingerprints,
    }
    if located.not_fixed == "":
        replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestions[0]}}
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}]}
        ]
    return result


WRITERS: dict[str, Callable[[Files, Painter], Iterator[str]]] = {
    "text": as_text,
    "line": as_line,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_github,
    "gitlab": as_gitlab,
}
