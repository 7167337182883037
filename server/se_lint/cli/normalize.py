"""se-thesaurus normalize."""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial

from se_lint.cli.terminal import read_lines, say, standard_input
from se_lint.config.resolver import Profile, Resolver
from se_lint.errors import SeLintError
from se_lint.findings import Edit, apply_edits
from se_lint.storage import MAX_FILE_BYTES, decode, read_bytes, require_size, write_atomically
from se_lint.text.filetypes import file_type_of, file_type_of_language
from se_lint.text.lines import split_lines

# Markdown, so that code in backticks and fences is left alone.
DEFAULT_TYPE = "markdown"
OPAQUE_TYPES = {
    "unknown": "its type is not known; name one with --type",
    "data": "it is data; name its text with --field, or its type with --type",
    "notebook": "notebooks are not normalized",
}

# (text, file type) -> text
Normalize = Callable[[str, str], str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", default=["-"], metavar="FILE", help="default: standard input")
    parser.add_argument(
        "--fold",
        action="store_true",
        help="also rewrite inflections, other names and abbreviations, for search and text mining",
    )
    parser.add_argument(
        "--field",
        action="append",
        metavar="NAME",
        help="read JSON Lines, and rewrite this field of each object; may be repeated",
    )
    parser.add_argument(
        "--type",
        metavar="LANGUAGE",
        help=f"the type of the text; default: by the file's name, and {DEFAULT_TYPE} for input and fields",
    )
    parser.add_argument("--write", action="store_true", help="rewrite the files instead of printing")


def run(args: argparse.Namespace, resolver: Resolver) -> int:
    from se_lint.normalization.normalizer import Normalizer
    from se_lint.project.texts import ProjectSearch

    @cache
    def normalizer(profile: Profile) -> Normalizer:
        return Normalizer(resolver.thesaurus_of(profile), profile.settings, args.fold)

    file_type = args.type and file_type_of_language(args.type)
    if args.type and not file_type:
        raise SeLintError(f"unknown file type {args.type!r}")
    if args.write and "-" in args.paths:
        raise SeLintError("--write needs files, not standard input")
    for path in args.paths:
        absolute = os.path.abspath(path)
        normalize = normalizer(resolver.profile_for(absolute)).normalize
        if args.write and not args.field:
            project = ProjectSearch.around(resolver, absolute)
            if barrier := project.barrier(absolute):
                say(f"se-thesaurus: {path}: left as it is: nothing is rewritten {barrier.describe()}")
                continue
            normalize = partial(normalize, path=absolute, project=project)
        if args.field and not args.write:
            _stream_records(path, args.field, partial(normalize, file_type=file_type or DEFAULT_TYPE))
        else:
            _rewrite_whole(
                path, args, file_type or (None if args.field else resolver.mapped_type(absolute)), normalize
            )
    return 0


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def _rewrite_whole(path: str, args: argparse.Namespace, file_type: str | None, normalize: Normalize) -> None:
    data = standard_input().read(MAX_FILE_BYTES + 1) if path == "-" else read_bytes(path)
    require_size(_name_of(path), len(data))
    try:
        source = decode(data)
    except SeLintError as error:
        raise SeLintError(f"{_name_of(path)}: {error}") from None
    if "\0" in source.text:
        raise SeLintError(f"{_name_of(path)}: binary, or UTF-16 with no byte order mark")
    if args.field:
        lines = split_lines(source.text)
        text = "".join(_records(path, lines, args.field, lambda t: normalize(t, file_type or DEFAULT_TYPE)))
    else:
        file_type = file_type or (DEFAULT_TYPE if path == "-" else file_type_of(path, source.text))
        if file_type in OPAQUE_TYPES:
            say(f"se-thesaurus: {path}: left as it is: {OPAQUE_TYPES[file_type]}")
        text = normalize(source.text, file_type)
    if not args.write:
        sys.stdout.buffer.write(source.encode(text))
    elif text != source.text:
        write_atomically(path, source.encode(text), expected=data)
        say(f"Rewrote {path}")


def _stream_records(path: str, fields: list[str], change: Callable[[str], str]) -> None:
    try:
        stream = standard_input() if path == "-" else open(path, "rb")  # noqa: SIM115
    except OSError as error:
        raise SeLintError(f"{path}: cannot read: {error.strerror}") from None
    with stream:
        for line in _records(path, read_lines(stream, _name_of(path)), fields, change):
            sys.stdout.buffer.write(line.encode(errors="surrogateescape"))


def _records(
    path: str, lines: Iterable[str], fields: list[str], change: Callable[[str], str]
) -> Iterator[str]:

    rewriter = FieldRewriter(fields)
    for number, line in enumerate(lines, 1):
        try:
            yield rewriter.rewrite(line, change)
        except SeLintError as error:
            raise SeLintError(f"{_name_of(path)}:{number}: {error}") from None
    if rewriter.records and not rewriter.fields_seen:
        raise SeLintError(f"{_name_of(path)}: no object has text in {' or '.join(map(repr, fields))}")


# Numbers stay as text: one may have more digits than Python agrees to convert.
_DECODER = json.JSONDecoder(parse_int=len)
_SEPARATOR = re.compile(r"\s*[:,]?\s*")


class FieldRewriter:
    def __init__(self, fields: Collection[str]) -> None:
        self._fields = fields
        self.records = 0
        self.fields_seen: set[str] = set()

    def rewrite(self, line: str, change: Callable[[str], str]) -> str:
        """Raises SeLintError, with no place in it, if the line is neither blank nor a JSON object."""
        if not line.strip():
            return line
        try:
            if not isinstance(_DECODER.decode(line), dict):
                raise SeLintError("not a JSON object")
        except json.JSONDecodeError as error:
            raise SeLintError(f"not valid JSON: {error.msg} (column {error.pos + 1})") from None
        except RecursionError:
            raise SeLintError("JSON nested too deeply") from None
        self.records += 1
        return apply_edits(line, self._edits(line, change))

    def _edits(self, line: str, change: Callable[[str], str]) -> Iterator[Edit]:
        position = _skip(line, line.index("{") + 1)
        while line[position] != "}":
            key, end = _DECODER.raw_decode(line, position)
            start = _skip(line, end)
            value, end = _DECODER.raw_decode(line, start)
            if key in self._fields and isinstance(value, str):
                self.fields_seen.add(key)
                if (new := change(value)) != value:
                    # Escapes stay escapes, which also keeps a lone surrogate writable.
                    yield Edit(start, end, json.dumps(new, ensure_ascii="\\u" in line[start:end]))
            position = _skip(line, end)


def _skip(line: str, position: int) -> int:
    separator = _SEPARATOR.match(line, position)
    assert separator
    return separator.end()
