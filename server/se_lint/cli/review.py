"""Lets a person review fixes: as a patch for `git apply` and `patch -p1`, or one finding at a time."""

import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from operator import eq
from typing import Any

from se_lint.cli.formats import with_its_line
from se_lint.cli.terminal import Painter, count, printable, say
from se_lint.config.edit import add_project_word
from se_lint.engine.fixes.reasons import FixRefused
from se_lint.errors import SeLintError
from se_lint.findings import Finding, Located
from se_lint.rules.table import word_key
from se_lint.run.checking import FileResult
from se_lint.run.fixing import FileChange, Fixer
from se_lint.text.spans import SAFE_TO_REWRITE, Kind


class LineMatcher(SequenceMatcher[str]):
    """Fixes seldom add or remove a line. Then lines pair off in order, without difflib's quadratic search."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self.old, self.new = old, new
        super().__init__(None, *((old, new) if len(old) != len(new) else ((), ())))

    def get_opcodes(self) -> list[Any]:
        if len(self.old) != len(self.new):
            return super().get_opcodes()
        opcodes = []
        end = 0
        for is_same, lines in groupby(map(eq, self.old, self.new)):
            start, end = end, end + len(list(lines))
            opcodes.append(("equal" if is_same else "replace", start, end, start, end))
        return opcodes


def unified_diff(name: str, change: FileChange, paint: Painter) -> Iterator[str]:
    bom = "\ufeff" if change.original.bom and change.original.codec == "utf-8" else ""
    old, new = (re.findall(r"[^\n]*+\n|[^\n]+", bom + text) for text in (change.original.text, change.text))

    is_for_the_eye = sys.stdout.isatty() or paint("bold", "") != ""

    def lines(mark: str, style: str | None, part: list[str]) -> Iterator[str]:
        for line in part:
            body = mark + line.removesuffix("\n")
            # A patch for a program must be exact. One for the eye must not drive the terminal.
            if is_for_the_eye:
                body = "\t".join(map(printable, body.removesuffix("\r").split("\t")))
            yield (paint(style, body) if style else body) + "\n"
            if not line.endswith("\n"):
                yield "\\ No newline at end of file\n"

    yield paint("bold", f"--- {_header_name('a/' + name)}\n+++ {_header_name('b/' + name)}") + "\n"
    for hunk in LineMatcher(old, new).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        ranges = f"-{old_start + 1},{old_end - old_start} +{new_start + 1},{new_end - new_start}"
        yield paint("dim", f"@@ {ranges} @@") + "\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                yield from lines(" ", None, old[old_start:old_end])
            else:
                yield from lines("-", "error", old[old_start:old_end])
                yield from lines("+", "good", new[new_start:new_end])


def _header_name(name: str) -> str:
    """As git writes it: quoted if it holds a control character, and closed by a tab if it holds a space."""
    escaped = re.sub(
        r'[\x00-\x1f\x7f-\x9f"\\]', lambda match: "".join(f"\\{byte:03o}" for byte in match[0].encode()), name
    )
    return f'"{escaped}"' if escaped != name else name + "\t" * (" " in name)


MOST_CHOICES = 5
CAUTIONS = {
    Kind.NAME: "This is a name: it changes wherever the project has it.",
    Kind.STRING: "This is a string, which a program may depend on.",
}


class Interview:
    def __init__(self, fixer: Fixer, paint: Painter) -> None:
        self.fixer = fixer
        self.run = fixer.run
        self.paint = paint
        self.added: set[str] = set()
        self.has_quit = False
        # Answers given for every later finding of a text. One given in prose does not reach into code.
        self._standing: dict[tuple[str, bool], str | None] = {}

    def review(self, name: str, result: FileResult) -> None:
        """Hands the fixer what the user chooses."""
        for located in result.findings:
            if self.has_quit or word_key(located.finding.text) in self.added:
                continue
            # A renaming may have mended it meanwhile.
            if (finding := self.fixer.moved(result, located.finding)) is None:
                continue
            key = finding.text, finding.kind in SAFE_TO_REWRITE
            choice = (
                self._standing[key] if key in self._standing else self._ask(name, result.path, located, key)
            )
            if choice is not None:
                self._apply(result, finding, choice)

    def _apply(self, result: FileResult, finding: Finding, choice: str) -> None:
        try:
            if finding.kind is Kind.NAME:
                renaming = self.fixer.rename(result, finding, choice)
                say(f"Renamed `{renaming.old}` to `{renaming.new}` in {count(len(renaming.changes), 'file')}")
            else:
                self.fixer.replace(result, finding, choice)
        except FixRefused as refusal:
            say(f"se-lint: {refusal}")

    def _ask(self, name: str, path: str, located: Located, key: tuple[str, bool]) -> str | None:
        finding = located.finding
        sys.stdout.writelines(with_its_line(name, located, self.paint))
        if finding.kind in CAUTIONS:
            print(CAUTIONS[finding.kind])
        choices = {str(n): word for n, word in enumerate(finding.suggestions[:MOST_CHOICES], 1)}
        menu = [f"[{number}] {printable(word) or '(remove)'}" for number, word in choices.items()]
        print("  ".join([*menu, "[e]dit  [s]kip  [a]dd to words  [q]uit  (end with ! for all like it)"]))
        while True:
            typed = self._read("> ").lower()
            answer = typed.removesuffix("!").strip()
            choice = choices.get({"y": "1"}.get(answer, answer))
            if answer == "e":
                choice = self._read("replace with: ") or None
            elif answer == "q":
                self.has_quit = True
            elif answer == "a":
                self._add(path, finding.text)
            elif choice is None and answer not in ("s", "n", ""):
                print("Answer with a number, or e, s, a or q.")
                continue
            if typed.endswith("!"):
                self._standing[key] = choice
            print()
            return choice

    def _read(self, prompt: str) -> str:
        try:
            return input(prompt).strip()
        except (EOFError, KeyboardInterrupt):
            self.has_quit = True
            return ""

    def _add(self, path: str, word: str) -> None:
        try:
            config = add_project_word(self.run.workspace, path, word, self.run.projects[path].root)
        except SeLintError as error:
            say(f"se-lint: {error}")
        else:
            self.added.add(word_key(word))
            say(f"Added `{word}` to {config}")
