"""Files of docs and code. Each is one document: its prose and comments, as the checker finds them."""

import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.cleaning.plain import inline_code, one_line
from se_builder.sources.record import LONGEST_RECORD, BadRecord, Record
from se_builder.sources.streams import open_stream, unpacked_name
from se_lint.errors import SeLintError
from se_lint.project.files import decode
from se_lint.text.extract import extract
from se_lint.text.filetypes import file_type_of
from se_lint.text.generated import is_generated
from se_lint.text.spans import SAFE_TO_REWRITE, Kind

# A line's end with the next line's comment leader.
WRAP = r"(?:\r\n?+|\n)[ \t]*+(?>[#*;>]++|//[/!]*+|--++|)[ \t]*+"
PARAGRAPH_BREAK = re.compile(rf"(?:{WRAP}){{2,}}|{WRAP}(?=[-*+@] ?\w|\d+[.)] )")
LINE_BREAK = re.compile(WRAP)
INLINE_CODE = re.compile(r"(?::[\w:]+:)?`+([^`]+)`+|<(?:code|tt)>([^<]+)</\w+>")
INLINE_MARKUP = re.compile(r"[*_\[\] ]+|\]\([^)]*\)|</?(?:a|b|i|em|strong)\b[^>]*>")
# A comment this long that many files share is a licence or a banner.
BOILERPLATE_LENGTH = 120


def between_spans(gap: str, kind: Kind) -> str:
    """What stands for the code or markup between two spans of prose."""
    if code := INLINE_CODE.fullmatch(gap.strip()):
        return gap.replace(code[0], inline_code(code[1] or code[2]))
    if not gap.strip() or (kind is not Kind.PROSE and LINE_BREAK.fullmatch(gap)):
        return gap
    return " " * (" " in gap) if not gap or INLINE_MARKUP.fullmatch(gap) else "\n\n"


def prose_of(text: str, file_type: str, seen: set[str]) -> str:
    """Paragraphs, one a line. Long comments that are in `seen` are left out, and new ones are added."""
    pieces: list[str] = []
    position, has_comments = 0, False
    for start, end, kind in extract(text, file_type):
        if kind in SAFE_TO_REWRITE:
            pieces += between_spans(text[position:start], kind), text[start:end]
            position, has_comments = end, has_comments or kind is not Kind.PROSE
    paragraphs = [LINE_BREAK.sub(" ", part) for part in PARAGRAPH_BREAK.split("".join(pieces))]
    if has_comments:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph not in seen]
        seen.update(paragraph for paragraph in paragraphs if len(paragraph) >= BOILERPLATE_LENGTH)
    return "\n".join(paragraphs)


class Documents(NamedTuple):
    name: str
    folder: Path
    # Relative to the folder, with forward slashes.
    files: list[str]

    def stamp(self) -> list[object]:
        stats = ((file, os.stat(os.path.join(self.folder, file))) for file in self.files)
        listing = ascii([(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats])
        return [self.name, hashlib.sha256(listing.encode()).hexdigest()]

    def read(self) -> Iterator[Record | BadRecord]:
        seen: set[str] = set()
        for file in self.files:
            try:
                with open_stream(self.folder / file) as stream:
                    data = stream.read(LONGEST_RECORD + 1)
            except SeLintError as error:
                yield BadRecord(file, str(error).removeprefix(f"{self.folder / file}: "))
                continue
            name, text = unpacked_name(file), decode(data).text
            if "\0" in text or is_generated(name, text):
                continue
            if len(data) > LONGEST_RECORD:
                yield BadRecord(file, f"larger than {LONGEST_RECORD:,} bytes")
                continue
            package = one_line(file.partition("/")[0]) if "/" in file else ""
            yield Record(prose_of(text, file_type_of(name, text), seen), package=package)
