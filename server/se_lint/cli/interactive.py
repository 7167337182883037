"""Asks what to do about each finding."""

import sys

from se_lint.cli.formats import as_text
from se_lint.cli.terminal import Painter, printable, say
from se_lint.errors import SeLintError
from se_lint.project.add_word import add_project_word
from se_lint.project.fixing import Change, begin_change
from se_lint.project.located import Located
from se_lint.project.run import FileResult, Run
from se_lint.rules.fixes import Edit
from se_lint.rules.settings import word_key
from se_lint.text.spans import SAFE_TO_REWRITE, Kind

MOST_CHOICES = 5
CAUTIONS = {
    Kind.NAME: "This is a name: it changes here, and not where it is used.",
    Kind.STRING: "This is a string, which a program may depend on.",
}


class Interview:
    def __init__(self, run: Run, paint: Painter) -> None:
        self.run = run
        self.paint = paint
        self.added: set[str] = set()
        self.has_quit = False
        # Answers given for every later finding of a text. One given in prose does not reach into code.
        self._standing: dict[tuple[str, bool], str | None] = {}

    def review(self, name: str, result: FileResult) -> Change | None:
        """The file with the fixes that the user chose, if any."""
        edits = []
        for located in result.findings:
            finding = located.finding
            if self.has_quit or word_key(finding.text) in self.added:
                continue
            key = finding.text, finding.kind in SAFE_TO_REWRITE
            choice = (
                self._standing[key] if key in self._standing else self._ask(name, result.path, located, key)
            )
            if choice is not None:
                edits.append(Edit(finding.start, finding.end, choice))
        return begin_change(result).with_edits(edits) if edits else None

    def _ask(self, name: str, path: str, located: Located, key: tuple[str, bool]) -> str | None:
        finding = located.finding
        sys.stdout.writelines(as_text([(name, located)], self.paint))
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
