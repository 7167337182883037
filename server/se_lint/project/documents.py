"""Opens files as documents, so that collecting a file's words and checking it take one parse."""

from array import array

from se_lint.project.contents import Opened, open_buffer, open_file
from se_lint.text.document import Document
from se_lint.text.spans import Kind, Span

# Documents are kept whole if all of them fit, or else as packed spans. Past those, they are parsed twice.
BYTES_FOR_DOCUMENTS = 50 * 2**20
MOST_PACKED_SPANS = 2_000_000
KINDS = tuple(Kind)


class _Packed:
    def __init__(self, digest: int, spans: list[Span]) -> None:
        starts, ends, kinds = zip(*spans, strict=True)
        self.digest = digest
        self.starts, self.ends, self.kinds = (
            array("I", starts),
            array("I", ends),
            bytes(map(KINDS.index, kinds)),
        )

    def spans(self) -> list[Span]:
        return list(zip(self.starts, self.ends, map(KINDS.__getitem__, self.kinds), strict=True))


def _bytes_of(document: Document) -> int:
    """About what a document takes, once it is cut into words."""
    return 3000 + 2 * len(document.text) + 22 * len(document.prose) + 150 * len(document.spans)


class Documents:
    def __init__(self) -> None:
        # The file that is being checked: its first question may start the collecting.
        self.held: dict[str, Opened] = {}
        self._whole: dict[str, Opened] = {}
        self._packed: dict[str, _Packed] = {}
        self._bytes = self._spans = 0

    def open(self, path: str, buffer: Document | None = None) -> Opened:
        if path in self.held:
            return self.held[path]
        # A copy, so that the buffers of a large fix do not all stay parsed.
        opened = open_buffer(Document(buffer.text, buffer.file_type)) if buffer else None
        if (whole := self._whole.pop(path, None)) and whole.document:
            self._bytes -= _bytes_of(whole.document)
            if opened is None or opened.digest == whole.digest:
                return whole
        opened = opened or open_file(path)
        if packed := self._packed.pop(path, None):
            self._spans -= len(packed.kinds)
            if opened.document and packed.digest == opened.digest:
                opened.document.spans = packed.spans()
        return opened

    def keep(self, path: str, digest: int, document: Document) -> None:
        """Until the file is next opened."""
        if path in self.held:
            return
        self._whole[path] = Opened(digest, document)
        self._bytes += _bytes_of(document)
        # A large run needs the room for its vocabulary.
        while self._bytes > BYTES_FOR_DOCUMENTS and self._whole:
            path, (digest, kept, _, _) = self._whole.popitem()
            if kept and 0 < len(kept.spans) <= MOST_PACKED_SPANS - self._spans:
                self._packed[path] = _Packed(digest, kept.spans)
                self._spans += len(kept.spans)
