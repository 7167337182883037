"""The documents that the editor has open: files, drafts without a name, and notebooks' cells.

pygls has a store of its own, but it breaks lines at form feeds and misplaces edits past the end of a line.
"""

import os
import re
from bisect import bisect_right
from collections.abc import Iterable
from urllib.parse import parse_qs, unquote

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from se_lint.engine.incremental import Incremental
from se_lint.errors import SeLintError
from se_lint.findings import Edit
from se_lint.lsp.protocol import Json
from se_lint.spelling.index import FileWords, ProjectIndex
from se_lint.storage import read_text
from se_lint.text.filetypes import file_type_of, file_type_of_language
from se_lint.text.lines import LineIndex
from se_lint.text.notebook import without_magics

# For each position encoding: Python's codec, and the bytes in one unit.
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Buffer:
    def __init__(self, text: str, encoding: str) -> None:
        self._codec, self._unit_size = CODECS[encoding]
        self._lines = LineIndex(text)
        # The last offset converted and its column, so that many findings on one long line take linear time.
        self._last = (0, 0)
        # Whether the last change typed or deleted at the end of some letters, which may be half a word.
        self.is_mid_word = False

    @property
    def text(self) -> str:
        return self._lines.text

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        start, end = 0, len(self.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            start, end = self.offsets(change.range)
        text = self._lines.text = self.text[:start] + change.text + self.text[end:]
        starts = self._lines.starts
        shift = len(change.text) - (end - start)
        # The edit may join a CR to an LF at either of its ends, so its lines are indexed again in full.
        first = bisect_right(starts, max(start - 1, 0)) - 1
        later = [offset + shift for offset in starts[bisect_right(starts, end) :]]
        edited = LineIndex(text[starts[first] : later[0] if later else len(text)])
        starts[first:] = [starts[first] + offset for offset in edited.starts] + later[1:]
        self._last = (0, 0)
        cursor = start + len(change.text)
        self.is_mid_word = (start == end or not change.text) and text[cursor - 1 : cursor].isalpha()

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, stands for that end."""
        start = self._lines.offset(position.line, 0)
        # No character takes less than one unit, so the position lies within this.
        head = self.text[start : self._lines.offset(position.line, position.character)]
        fitting = bisect_right(range(len(head) + 1), position.character, key=lambda n: self._units(head[:n]))
        return start + fitting - 1

    def offsets(self, span: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(span.start), self.offset(span.end)))
        return start, end

    def _position(self, offset: int) -> Json:
        line, column = self._lines.position(offset)
        if self._lines.text.isascii():
            return {"line": line, "character": column}
        known, character = self._last
        if not offset - column <= known <= offset:
            known, character = offset - column, 0
        character += self._units(self.text[known:offset])
        self._last = (offset, character)
        return {"line": line, "character": character}

    def plain_range(self, start: int, end: int) -> Json:
        first, word = self._position(start), self._lines.text[start:end]
        if word.isascii() and word.isalpha():
            return {
                "start": first,
                "end": {"line": first["line"], "character": first["character"] + end - start},
            }
        return {"start": first, "end": self._position(end)}

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(types.Position(**self._position(start)), types.Position(**self._position(end)))

    def edit(self, uri: str, version: int | None, edits: Iterable[Edit]) -> types.TextDocumentEdit:
        changes = [types.TextEdit(self.range(start, end), text) for start, end, text in edits]
        return types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri, version), changes)

    def _units(self, text: str) -> int:
        return (
            len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._unit_size
        )


# A draft takes the settings that a file of this name would have in a workspace folder.
DRAFT_NAME = "(untitled)"


def path_of(uri: str) -> str | None:
    path = to_fs_path(re.sub(r"(?i)^file://localhost/", "file:///", uri))
    if not path:
        return None
    # pygls lowers a drive letter, and Windows itself writes it as a capital.
    drive, rest = os.path.splitdrive(os.path.abspath(path))
    return (drive.upper() if drive.endswith(":") else drive) + rest


def uri_of(path: str) -> str:
    return from_fs_path(path) or path


def _folder_of_draft(uri: str, folders: list[str]) -> str:
    """VS Code's commit box names its repository in the query. Other drafts belong to the first folder."""
    for root_uri in parse_qs(unquote(uri.partition("?")[2])).get("rootUri", ()):
        if root := path_of(root_uri):
            return root
    return folders[0] if folders else os.path.expanduser("~")


def place_of(uri: str, folders: list[str]) -> tuple[str, str | None]:
    """The path that stands for the document, and the innermost workspace folder that holds it."""
    path = path_of(uri) or os.path.join(_folder_of_draft(uri, folders), DRAFT_NAME)
    holding = (folder for folder in folders if path.startswith(os.path.join(folder, "")))
    return path, max(holding, key=len, default=None)


class OpenFile:
    def __init__(self, item: types.TextDocumentItem, encoding: str, notebook_uri: str | None = None) -> None:
        self.uri = item.uri
        self.version = item.version
        self.notebook_uri = notebook_uri
        # Of the file that holds it; None for a draft.
        self.path = path_of(notebook_uri or item.uri)
        self.buffer = Buffer(item.text, encoding)
        self.analysis = Incremental()
        # The words that it last put into its project's index.
        self.counted: FileWords = ()
        self._alone: tuple[ProjectIndex, FileWords] | None = None
        self._language = getattr(item.language_id, "value", item.language_id)

    def to_check(self, in_project: bool, mapped_type: str | None) -> tuple[str, str]:
        """Its text and type. In a project they are those that CI sees, whatever the editor takes it for."""
        text, by_language = self.buffer.text, file_type_of_language(self._language)
        if self.notebook_uri and by_language != "markdown":
            # VS Code shows a raw cell as "raw" or as plain text.
            return without_magics(text), by_language if by_language and by_language != "text" else "data"
        if self.path is None or self.notebook_uri:
            return text, by_language or "text"
        by_name = mapped_type or file_type_of(self.path, text)
        return text, by_language if by_language and by_name == "unknown" and not in_project else by_name

    def index_alone(self, words: FileWords) -> ProjectIndex:
        """Of its own words. It stands in for the project's, while that is read."""
        index, before = self._alone or (ProjectIndex(), ())
        index.replace(before, words)
        self._alone = index, words
        return index

    def drop_index(self) -> None:
        self._alone = None

    def is_unsaved(self) -> bool:
        """Editors send a text without its byte order mark, and some with other line ends."""
        try:
            saved = read_text(self.path or "")
        except SeLintError:
            saved = ""
        return saved.lstrip("\ufeff").splitlines() != self.buffer.text.lstrip("\ufeff").splitlines()

    def edit(self, edits: Iterable[Edit]) -> types.TextDocumentEdit:
        return self.buffer.edit(self.uri, self.version, edits)
