"""Works out the fixed text of files, and writes it."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from se_lint.engine.fixes import safe_fixes
from se_lint.errors import SeLintError
from se_lint.findings import Edit, apply_edits
from se_lint.run.checking import FileResult, Run
from se_lint.storage import Source, decode, digest_of, read_bytes, write_atomically
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of
from se_lint.text.spans import Kind

# One fix can bring another fault to light. The limit ends a circle of corrections in a config.
MAX_PASSES = 5


class FileChange(NamedTuple):
    path: str
    original: Source
    text: str
    edits: int = 0

    def with_edits(self, edits: list[Edit]) -> "FileChange":
        if self.path.endswith(".ipynb"):
            import json

            edits = [
                edit._replace(replacement=json.dumps(edit.replacement, ensure_ascii=False)[1:-1])
                for edit in edits
            ]
        return self._replace(text=apply_edits(self.text, edits), edits=self.edits + len(edits))

    def write(self) -> None:
        original = self.original
        write_atomically(self.path, original.encode(self.text), expected=original.encode(original.text))


def begin_change(result: FileResult) -> FileChange:
    """Reads the file again, and makes sure that it is what was checked."""
    data = read_bytes(result.path)
    if digest_of(data) != result.digest:
        raise SeLintError(f"{result.path}: not written: the file changed after it was read")
    source = decode(data, result.path)
    return FileChange(result.path, source, source.text)


def show_to_run(run: Run, change: FileChange) -> None:
    """The run's next check sees the changed text, written or not."""
    run.projects[change.path].update(
        change.path, Document(change.text, file_type_of(change.path, change.text))
    )


def fix_until_settled(
    run: Run,
    results: list[FileResult],
    check: Callable[[], list[FileResult]],
    kinds: Collection[Kind],
    begun: dict[str, FileChange],
) -> tuple[list[FileChange], list[FileResult]]:
    """The changes, not yet written, and what `check` finds after them. A second fix would change nothing."""
    changes = dict(begun)
    failed = set()
    for _ in range(MAX_PASSES):
        is_settled = True
        for result in results:
            edits = safe_fixes((located.finding for located in result.findings), kinds)
            if not edits or result.path in failed:
                continue
            try:
                change = changes.get(result.path) or begin_change(result)
            except SeLintError as error:
                run.errors.append(str(error))
                failed.add(result.path)
                continue
            changes[result.path] = change.with_edits(edits)
            show_to_run(run, changes[result.path])
            is_settled = False
        if is_settled:
            break
        results = check()
    return [change for _, change in sorted(changes.items()) if change.text != change.original.text], results
