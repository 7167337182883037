"""Works out the fixed text of files, and writes it."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Collection
from typing import NamedTuple

from se_lint.engine.fixes.decision import FixDraft, chosen_edit, decide
from se_lint.engine.fixes.reasons import FixRefused, Reason, reason_in_itself
from se_lint.engine.fixes.renaming import Renaming, plan_rename
from se_lint.errors import SeLintError
from se_lint.findings import Edit, Finding, apply_edits
from se_lint.project.ownership import top_of
from se_lint.project.texts import ProjectSearch
from se_lint.run.checking import FileResult, Run
from se_lint.storage import Source, decode, digest_of, read_bytes, write_together
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of
from se_lint.text.spans import SAFE_TO_REWRITE, Kind

# One fix can bring another fault to light. The limit ends a circle of corrections in a config.
MAX_PASSES = 5


class FileChange(NamedTuple):
    path: str
    original: Source
    text: str
    edits: int = 0


class Fixer:
    """Keeps the changed text of files, which later checks and searches see, until it is written."""

    def __init__(
        self, run: Run, kinds: Collection[Kind] = SAFE_TO_REWRITE, piped: tuple[str, bytes] | None = None
    ) -> None:
        """`piped` is the path and content of standard input. With it, no other file can change."""
        self.run = run
        self._kinds = kinds
        self._is_piped = piped is not None
        self._changes: dict[str, FileChange] = {}
        self._documents = {path: it for path, project in run.projects.items() if (it := project.buffer(path))}
        self._searches: dict[str, ProjectSearch] = {}
        # Each round of edits to a file since it was checked.
        self._history: dict[str, list[list[Edit]]] = defaultdict(list)
        # Files whose changes make sense only together.
        self._tied: set[str] = set()
        self._refusals: list[str] = []
        if piped and piped[0] in run.projects:
            source = decode(piped[1])
            self._changes[piped[0]] = FileChange(piped[0], source, source.text)

    def decided(self, results: list[FileResult]) -> list[FileResult]:
        """The results, with why each finding is not fixed."""
        reasons = {r.path: [reason_in_itself(it.finding, self._kinds) for it in r.findings] for r in results}
        drafts: dict[ProjectSearch, list[FixDraft]] = defaultdict(list)
        for result in results:
            path = result.path
            if all(reasons[path]):
                continue
            try:
                document = self._document(result)
            except SeLintError as error:
                self.run.errors.append(str(error))
                reasons[path] = [reason or Reason.UNWRITABLE for reason in reasons[path]]
                continue
            findings = [located.finding for located in result.findings]
            drafts[self._search(path)].append(
                FixDraft(document, findings, self.run.workspace.thesaurus_for(path), path)
            )
        for search, some in drafts.items():
            reasons.update(
                zip((draft.path for draft in some), decide(some, search, self._kinds), strict=True)
            )
        return [
            result._replace(
                findings=[
                    located._replace(not_fixed=reason or "")
                    for located, reason in zip(result.findings, reasons[result.path], strict=True)
                ]
            )
            for result in results
        ]

    def fix_until_settled(
        self, results: list[FileResult], check: Callable[[], list[FileResult]]
    ) -> tuple[list[FileResult], list[FileResult]]:
        """What was found, and what `check` finds after the changes. A second fix would change nothing."""
        first = None
        for number in range(MAX_PASSES + 1):
            results = self.decided(results)
            if number < MAX_PASSES:
                results = self._fix_once(results)
            first = results if first is None else first
            if not self._history:
                break
            self._history.clear()
            results = check()
        self.run.notices += self._refusals
        return first or [], results

    def _fix_once(self, results: list[FileResult]) -> list[FileResult]:
        self._refusals.clear()
        for result in results:
            if fixes := [located.finding for located in result.findings if located.not_fixed == ""]:
                document = self._document(result)
                self._apply(result.path, [chosen_edit(document, it, it.suggestions[0]) for it in fixes])
                if any(finding.kind is Kind.STRING for finding in fixes):
                    self._tied.add(result.path)
        if Kind.NAME not in self._kinds:
            return results
        return [
            result._replace(
                findings=[
                    it._replace(not_fixed=self._try_renaming(result, it.finding))
                    if it.not_fixed == Reason.NAME
                    else it
                    for it in result.findings
                ]
            )
            for result in results
        ]

    def _try_renaming(self, result: FileResult, finding: Finding) -> str:
        if now := self.moved(result, finding):
            try:
                self.rename(result, now, now.suggestions[0])
            except FixRefused as refusal:
                self._refusals.append(str(refusal))
                return Reason.RENAME
        return ""

    def moved(self, result: FileResult, finding: Finding) -> Finding | None:
        """The finding in the text as it is now. None if an edit has touched it."""
        start, end = finding.start, finding.end
        for edits in self._history.get(result.path, ()):
            if any(edit.start < end and start < edit.end for edit in edits):
                return None
            shift = sum(len(new) - (right - left) for left, right, new in edits if right <= start)
            start, end = start + shift, end + shift
        return finding._replace(start=start, end=end)

    def replace(self, result: FileResult, finding: Finding, replacement: str) -> None:
        """For a person's choice, and a finding that is `moved`. Raises FixRefused."""
        self._apply(result.path, [chosen_edit(self._document(result), finding, replacement)])

    def rename(self, result: FileResult, finding: Finding, replacement: str) -> Renaming:
        """Likewise, for a name."""
        path = result.path
        renaming = plan_rename(path, self._document(result), finding, replacement, self._search(path))
        if self._is_piped and (others := sorted(renaming.changes.keys() - {path})):
            raise FixRefused(
                f"`{renaming.old}` is not renamed: it also stands in {others[0]}, which is not the input"
            )
        for other, (text, _) in renaming.changes.items():
            if self._change(other).text != text:
                raise SeLintError(f"{other}: not written: the file changed after it was read")
        for other, (_, edits) in renaming.changes.items():
            self._apply(other, edits)
        self._tied.update(renaming.changes)
        return renaming

    def changes(self) -> list[FileChange]:
        return [change for _, change in sorted(self._changes.items()) if change.text != change.original.text]

    def write(self) -> list[FileChange]:
        """Returns what was written. The run is told of what could not be."""
        changes = self.changes()
        groups = [[change] for change in changes if change.path not in self._tied]
        written = []
        for group in (*groups, [change for change in changes if change.path in self._tied]):
            try:
                write_together(
                    [(path, old.encode(text), old.encode(old.text)) for path, old, text, _ in group]
                )
            except SeLintError as error:
                others = f"; nor were the {len(group) - 1} that must change with it" * (len(group) > 1)
                self.run.errors.append(f"{error}{others}")
                for change in group:
                    self._forget(change.path)
            else:
                written += group
                for path, old, text, _ in group:
                    self._changes[path] = FileChange(path, old._replace(text=text), text)
        self._tied.clear()
        return written

    def _forget(self, path: str) -> None:
        del self._changes[path], self._documents[path]
        self._history.pop(path, None)
        self._searches.clear()
        with contextlib.suppress(KeyError):
            self.run.projects[path].update(path, None)

    def _search(self, path: str) -> ProjectSearch:
        project = self.run.projects[path]
        top = top_of(self.run.workspace, path, project.root)
        if top not in self._searches:
            is_loose = project.address[1] or not (
                top == project.root or self.run.workspace.folder_of(path).top
            )
            self._searches[top] = ProjectSearch(self.run.workspace, top, self._documents, is_loose)
        return self._searches[top]

    def _change(self, path: str, digest: int | None = None) -> FileChange:
        if path not in self._changes:
            data = read_bytes(path)
            if digest not in (None, digest_of(data)):
                raise SeLintError(f"{path}: not written: the file changed after it was read")
            source = decode(data, path)
            self._changes[path] = FileChange(path, source, source.text)
        return self._changes[path]

    def _document(self, result: FileResult) -> Document:
        """Reads the file again, and makes sure that it is what was checked."""
        path = result.path
        if path not in self._documents:
            text = self._change(path, result.digest).text
            self._documents[path] = Document(text, self._type_of(path, text))
        return self._documents[path]

    def _type_of(self, path: str, text: str) -> str:
        return self.run.workspace.mapped_type(path) or file_type_of(path, text)

    def _apply(self, path: str, edits: list[Edit]) -> None:
        change = self._changes[path]
        text = apply_edits(change.text, edits)
        self._changes[path] = change._replace(text=text, edits=change.edits + len(edits))
        self._history[path].append(edits)
        file_type = self._documents[path].file_type if path in self._documents else self._type_of(path, text)
        self._documents[path] = Document(text, file_type)
        if path in self.run.projects:
            self.run.projects[path].update(path, self._documents[path])
