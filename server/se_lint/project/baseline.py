"""The findings that a project has agreed to live with, so that only new ones fail."""

import json
import os
import zlib
from collections import Counter
from collections.abc import Collection

from se_lint.config.patterns import short_path
from se_lint.errors import SeLintError
from se_lint.findings import Located
from se_lint.storage import read_text, write_atomically

VERSION = 1

# A rule, the finding's text, and the mark of the words around it.
BaselineEntry = tuple[str, str, str]


def entry_of(located: Located) -> BaselineEntry:
    """It holds no position, and no white space, so it survives moving and indenting."""
    around = "".join((located.before + "\0" + located.after).split())
    mark = zlib.crc32(around.encode("utf-8", "surrogatepass"))
    return located.finding.rule, " ".join(located.finding.text.split()), f"{mark:08x}"


class Baseline:
    """A file that is not there is an empty baseline."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._files: dict[str, list[BaselineEntry]] = self._read() if os.path.lexists(path) else {}

    def _read(self) -> dict[str, list[BaselineEntry]]:
        advice = "delete it and run --write-baseline"
        try:
            stored = json.loads(read_text(self.path))
            if stored["version"] > VERSION:
                raise SeLintError(f"{self.path}: written by a newer se-lint; upgrade se-lint")
            return {
                name: [(str(rule), str(text), str(mark)) for rule, text, mark in entries]
                for name, entries in stored["files"].items()
            }
        except json.JSONDecodeError as error:
            raise SeLintError(f"{self.path}:{error.lineno}: not valid JSON: {error.msg}; {advice}") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise SeLintError(f"{self.path}: not a baseline; {advice}") from None

    def _name(self, path: str) -> str:
        return short_path(path, os.path.dirname(self.path))

    def __contains__(self, path: str) -> bool:
        return self._name(path) in self._files

    def new(self, path: str, findings: list[Located]) -> list[Located]:
        """Each entry excuses one finding: that on the same line, or else the same text on an edited line."""
        unclaimed = Counter(self._files.get(self._name(path), ()))
        if not unclaimed:
            return findings
        unmatched = []
        for located in findings:
            entry = entry_of(located)
            if unclaimed[entry]:
                unclaimed[entry] -= 1
            else:
                unmatched.append((located, entry[:2]))
        loose = Counter(entry[:2] for entry in unclaimed.elements())
        new = []
        for located, rule_and_text in unmatched:
            loose[rule_and_text] -= 1
            if loose[rule_and_text] < 0:
                new.append(located)
        return new

    def record(self, path: str, findings: list[Located], selected: Collection[str] = ()) -> None:
        """After a run of only the `selected` rules, the entries of the others stay."""
        name = self._name(path)
        kept = [entry for entry in self._files.get(name, ()) if selected and entry[0] not in selected]
        self._files[name] = sorted([*kept, *map(entry_of, findings)])

    def write(self) -> None:
        """One entry a line, sorted, so that branches merge. Files that are gone are dropped."""
        folder = os.path.dirname(self.path)
        files = ",".join(
            f"\n    {json.dumps(name)}: [" + ",".join(f"\n      {json.dumps(e)}" for e in entries) + "\n    ]"
            for name, entries in sorted(self._files.items())
            if entries and os.path.exists(os.path.join(folder, name))
        )
        write_atomically(self.path, f'{{\n  "version": {VERSION},\n  "files": {{{files}\n  }}\n}}\n'.encode())
