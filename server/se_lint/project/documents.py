"""Opens files as documents, so that collecting a file's words and checking it take one parse."""

from array import array

from se_lint.project.contents import Opened, open_buffer, open_file
from se_lint.text.document import Document
from se_lint.text.spans import Kind

# Each takes 16 bytes. Past this many, files are parsed twice.
MOST_KEPT_SPANS = 2_000_000


class Documents:
    def __init__(self) -> None:
        # The file that is being checked: its first question may start the collecting.
        self.held: dict[str, Opened] = {}
        self._kept: dict[str, tuple[int, array[int], array[int], tuple[Kind, ...]]] = {}
        self._kept_spans = 0

    def open(self, path: str, buffer: Document | None = None) -> Opened:
        if path in self.held:
            return self.held[path]
        # A copy, so that the buffers of a large fix do not all stay parsed.
        opened = open_buffer(Document(buffer.text, buffer.file_type)) if buffer else open_file(path)
        if kept := self._kept.pop(path, None):
            digest, starts, ends, kinds = kept
            self._kept_spans -= len(kinds)
            if opened.document and digest == opened.digest:
                opened.document.spans = list(zip(starts, ends, kinds, strict=True))
        return opened

    def keep(self, path: str, digest: int, document: Document) -> None:
        """Keeps only the spans, packed: they take the most time to make and the least room."""
        spans = document.spans
        if path not in self.held and spans and self._kept_spans + len(spans) <= MOST_KEPT_SPANS:
            starts, ends, kinds = zip(*spans, strict=True)
            self._kept[path] = digest, array("I", starts), array("I", ends), kinds
            self._kept_spans += len(spans)
