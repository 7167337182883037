"""Reads a text again, with parsers that share nothing with those in `text`. A fix needs both to agree.

Python is read by `tokenize` and other code by Pygments, each loaded on first use and run only as far as is
asked. In a document, a plain scan of lines finds the examples, whose code is then read in its turn.
"""

import os
import re
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from itertools import count
from typing import Any

from se_lint.text.filetypes import file_type_of_language
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind


class Role(Enum):
    CODE = auto()
    TEXT = auto()
    COMMENT = auto()
    DOCSTRING = auto()
    STRING = auto()


# Where a stretch ends, and its role. It starts where the one before it ended.
Stretch = tuple[int, Role]

# Extensions whose language shares our reader with another, but not its lexer.
_DIALECTS = {
    **dict.fromkeys((".clj", ".cljs", ".cljc"), "clojure"),
    **dict.fromkeys((".m", ".mm"), "objective-c++"),
    **{f".{name}": name for name in ("less", "sass", "fish", "elm", "thrift", "properties", "json5")},
    **{".el": "emacs-lisp", ".scm": "scheme", ".rkt": "racket", ".erb": "rhtml", ".twig": "html+twig"},
}
# Languages that have no lexer, and one whose comments and strings are like theirs.
_STAND_INS = {"list": "properties", "astro": "html", "just": "python"}
# In these, a value needs no quotes.
_BARE_VALUES = ("yaml", "ini", "html", "xml", "javascript", "tsx", "markdown", "mdx")


# Their lexers are slow, and only a line with one of these marks can change how later lines are read.
_LINE_BY_LINE = ("c", "cpp", "java", "csharp", "go")
_LASTING_MARK = Pattern(r"""/\*|\*/|`|\\\Z|"(?<=[R@$"]")|\)\w{0,16}"|\#[ \t]*+(?:if|el|endif)""")
# Of the processor. A lexer needs a tenth of this, unless broken code makes it search ahead at every word.
# What it has not read by then is unconfirmed.
SECONDS_TO_START, SECONDS_PER_MEGABYTE = 3, 30


class SecondReading:
    def __init__(self, text: str, file_type: str, path: str = "", about: Iterable[int] | None = None) -> None:
        """`about` has the offsets that will be asked about, if they are known."""
        self._file_type = file_type
        self._crlf = [match.start() for match in re.finditer("\r\n", text)]
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "\n", text[:1] == "\ufeff")
        wanted = None if about is None else sorted(map(self._offset, about))
        if wanted is not None and file_type in _LINE_BY_LINE:
            text = _without_idle_lines(text, wanted)
        self._text = text
        self._rest = _stretches(text + "\n", file_type, path, wanted)
        self._seconds_left = SECONDS_TO_START + SECONDS_PER_MEGABYTE * len(text) / 1e6
        self._ends: list[int] = []
        self._roles: list[Role] = []

    def _offset(self, original: int) -> int:
        return original - bisect_left(self._crlf, original)

    def _read_past(self, offset: int) -> None:
        ends, roles = self._ends, self._roles
        deadline = time.thread_time() + self._seconds_left
        for number in count():
            if ends and ends[-1] > offset:
                break
            if number % 16 == 0 and time.thread_time() > deadline:
                self._rest = iter(())
            end, role = next(self._rest, (max(offset, len(self._text)) + 1, Role.CODE))
            if roles and roles[-1] is role:
                ends[-1] = end
            else:
                ends.append(end)
                roles.append(role)
        self._seconds_left = deadline - time.thread_time()

    def role(self, start: int, end: int) -> Role:
        """That of the letters of text[start:end]; CODE if they differ."""
        start, end = self._offset(start), self._offset(end)
        self._read_past(end)
        letters = (at for at in range(start, end) if self._text[at].isalnum())
        roles = {self._roles[bisect_right(self._ends, at)] for at in letters}
        return roles.pop() if len(roles) == 1 else Role.CODE

    def confirms(self, start: int, end: int, kind: Kind) -> bool:
        role = self.role(start, end)
        if kind is Kind.STRING:
            return role is Role.STRING or (role is Role.TEXT and self._file_type in _BARE_VALUES)
        return role not in (Role.CODE, Role.STRING)

    def outline(self) -> list[str]:
        """The code, less what people wrote into it. A fix must leave it as it is."""
        self._read_past(len(self._text))
        stretches = zip([0, *self._ends], self._ends, self._roles, strict=False)
        pieces = (self._text[start:end] for start, end, role in stretches if role is Role.CODE)
        return " ".join(pieces).split()


def _without_idle_lines(text: str, wanted: list[int]) -> str:
    """The same length, with spaces for the lines that are not wanted and cannot open or close anything."""
    lines = text.split("\n")
    start, is_continued = 0, False
    for number, line in enumerate(lines):
        end = start + len(line)
        is_wanted = bisect_left(wanted, start) < bisect_right(wanted, end)
        if not (is_wanted or is_continued or line.count('"') % 2 or _LASTING_MARK.regex.search(line)):
            lines[number] = " " * len(line)
        start, is_continued = end + 1, line.endswith("\\")
    return "\n".join(lines)


def _stretches(
    text: str, file_type: str, path: str = "", wanted: list[int] | None = None
) -> Iterator[Stretch]:
    stem, extension = os.path.splitext(path.lower())
    # A template such as config.yml.erb writes what its first extension says.
    written = file_type_of_language(os.path.splitext(stem)[1][1:]) if file_type == "html" else None
    if written and written != "html":
        return _stretches(text, written, stem)
    language = LANGUAGES.get(file_type, LANGUAGES["unknown"])
    if file_type == "python":
        return _python(text)
    if file_type == "notebook":
        return _notebook(text)
    lexer = _DIALECTS.get(extension) or language.pygments or _STAND_INS.get(file_type)
    if file_type == "markdown" or (language.reader and not lexer and file_type != "unknown"):
        return _document(text, file_type, wanted)
    if file_type == "cpp" and extension in ("", ".h") and re.search(r"(?m)^@(?:interface|protocol)", text):
        lexer = _DIALECTS[".m"]
    # A lexer of markup takes ordinary text for Text. In any other language, Text is code with no colour.
    return _lexed(text, lexer, is_markup=bool(language.reader)) if lexer else iter(())


def _python(text: str) -> Iterator[Stretch]:
    import io
    import tokenize

    starts = [0, 0, *(match.end() for match in re.finditer("\n", text))]
    is_first_in_statement = True
    # Strings that open a statement. They are a docstring if they also end it.
    opening: list[tuple[int, int]] = []
    try:
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            name = tokenize.tok_name[token.type]
            if name in ("NL", "INDENT", "DEDENT", "ENDMARKER"):
                continue
            is_text = name in ("STRING", "COMMENT") or name.endswith("STRING_MIDDLE")
            if is_text:
                start, end = (starts[line] + column for line, column in (token.start, token.end))
            if name == "STRING" and is_first_in_statement:
                opening.append((start, end))
                continue
            for left, right in opening:
                yield left, Role.CODE
                yield right, Role.DOCSTRING if name in ("NEWLINE", "COMMENT") else Role.STRING
            opening.clear()
            if is_text:
                yield start, Role.CODE
                yield end, Role.COMMENT if name == "COMMENT" else Role.STRING
            if name != "COMMENT":
                is_first_in_statement = name == "NEWLINE"
    except (tokenize.TokenError, SyntaxError, ValueError):
        return


@cache
def _lexer(alias: str) -> Any:
    from pygments.lexers import get_lexer_by_name

    # The options turn off lists of library functions, which take long to load.
    return get_lexer_by_name(alias, stdlibhighlighting=False, func_name_highlighting=False)


@cache
def _role_of(token_type: Any, is_markup: bool) -> Role:
    name = f"{token_type}.".removeprefix("Token.")
    if name.startswith("Comment."):
        return Role.CODE if name.startswith(("Comment.Preproc", "Comment.Hashbang")) else Role.COMMENT
    if name.startswith("Literal.String.Doc."):
        return Role.DOCSTRING
    if name.startswith(("Literal.String.", "Literal.Scalar.")):
        is_code = name.startswith(
            ("Literal.String.Interpol", "Literal.String.Regex", "Literal.String.Symbol")
        )
        return Role.CODE if is_code else Role.STRING
    is_text = name == "Text." or name.startswith(
        ("Generic.Heading", "Generic.Sub", "Generic.Emph", "Generic.Str")
    )
    return Role.TEXT if is_markup and is_text else Role.CODE


def _lexed(text: str, alias: str, is_markup: bool = False) -> Iterator[Stretch]:
    end = 0
    for start, token_type, value in _lexer(alias).get_tokens_unprocessed(text):
        # A lexer that hands a part to another may give offsets within that part, or leave out an indent.
        if not text.startswith(value, end):
            if start < end or not text.startswith(value, start):
                continue
            yield (end := start), Role.CODE
        end += len(value)
        yield end, _role_of(token_type, is_markup)


def is_reserved(name: str, file_type: str) -> bool:
    """Whether the language has the name already, as a keyword or a built-in."""
    alias = LANGUAGES[file_type].pygments
    opening = "<?php " if file_type == "php" else ""
    tokens = _lexer(alias).get_tokens_unprocessed(f"{opening}{name} \n") if alias else ()
    reserved = ("Token.Keyword", "Token.Operator.Word", "Token.Name.Builtin", "Token.Name.Exception")
    return any(value == name and str(token_type).startswith(reserved) for _, token_type, value in tokens)


def _notebook(text: str) -> Iterator[Stretch]:
    from se_lint.text.notebook import cell_sources

    for source, file_type, raw_offset in cell_sources(text):
        yield raw_offset(0), Role.CODE
        for end, role in _stretches(source + "\n", file_type):
            yield raw_offset(min(end, len(source))), role


_FRONT_MATTER = Pattern(r"\n?(---|\+\+\+) *+\n(?=\s*+(?:[\w.-]++ ?[:=]|[#\[]))(?s:(.*?\n))(?:\1|\.\.\.) *+\n")
# What opens a block of code or data, wherever it stands: a fence, a site generator's tag, or HTML.
_OPENER = Pattern(
    r"""(?mx) ^(?>[ \t>]++|[-*+]\ |\d++[.)]\ )*+ (?:
      (?P<fence>`{3,}+(?!.*`)|~{3,}+(?=.*\w)) [ {.]*+ (?P<directive>(?<=\{)[\w:-]++\})?
        \ *+ (?P<label>[\w#+-]*+) .*
    | \{(?:%-?|\{[<%]) \ *+ (?P<tag>highlight|codeblock) \ ++ "? (?P<language>[\w#+-]*+) .*
    | <(?P<element>pre|script|style)\b (?!.*</(?P=element)) .*
    | (?P<module>(?<![^\n]) (?:import|export) \ ) ) """
)
_LISTING = Pattern(
    r"(?m)^(?:\[source, ?(?P<label>[\w#+-]*+).*\n)?(?P<fence>-{4}|\.{4}|\+{4}|`{3})(?P<more>\w*+)$"
)
_CODE_DIRECTIVES = ("code", "sourcecode", "literalinclude", "eval", "math", "raw", "mermaid", "toctree")


def _document(text: str, file_type: str, wanted: list[int] | None) -> Iterator[Stretch]:
    at = 0
    if front_matter := _FRONT_MATTER.regex.match(text):
        yield from _embedded(text, *front_matter.span(2), "yaml" if front_matter[1] == "---" else "toml")
        at = front_matter.end()
    opener = _LISTING if file_type == "asciidoc" else _OPENER
    # The fences that hold prose, as MyST's {note} does, and that are still open.
    around: list[str] = []
    while found := opener.regex.search(text, at):
        parts, at = {name: value for name, value in found.groupdict().items() if value}, found.end()
        fence, directive = parts.get("fence"), parts.get("directive", "")[:-1]
        if "module" in parts:
            if file_type == "mdx":
                yield found.start(), Role.TEXT
                yield (at := _end_of_module(text, at)), Role.CODE
        elif fence and around[-1:] == [found[0].strip(" \t>")]:
            around.pop()
        elif (
            fence
            and directive
            and not (directive.startswith(_CODE_DIRECTIVES) or file_type_of_language(directive))
        ):
            around.append(fence)
        else:
            if fence:
                closer = rf"(?m)^[ \t>]*+{re.escape(fence)}{re.escape(fence[0])}*+[ \t]*+$"
            else:
                closer = f"(?:end|/ ?){parts['tag']}" if "tag" in parts else f"</{parts['element']}"
            closed = re.compile(closer).search(text, at)
            start, (end, at) = at, closed.span() if closed else (len(text), len(text))
            labels = parts.get("language"), parts.get("label"), parts.get("more"), directive
            label = {"script": "js", "style": "css"}.get(parts.get("element", "")) or next(
                filter(None, labels), ""
            )
            yield found.start(), Role.TEXT
            if wanted is None or bisect_left(wanted, start) < bisect_right(wanted, end):
                yield from _embedded(text, start, end, label)
            yield at, Role.CODE
    yield len(text), Role.TEXT


def _end_of_module(text: str, start: int) -> int:
    """An import or export of MDX goes on to a blank line that stands outside all brackets."""
    depth = 0
    for mark in re.compile(r"[(\[{]|[)\]}]|\n[ \t]*+\n").finditer(text, start):
        if mark[0].isspace() and depth <= 0:
            return mark.start()
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
    return len(text)


def _embedded(text: str, start: int, end: int, label: str) -> Iterator[Stretch]:
    yield start, Role.CODE
    file_type = file_type_of_language(label) or "unknown"
    if LANGUAGES[file_type].syntax:
        # An example is often a fragment, which `tokenize` would refuse, or PHP with no opening tag.
        lexer = _DIALECTS.get(f".{label}") or {"clojure": label}.get(label) or LANGUAGES[file_type].pygments
        opening = "<?php " if file_type == "php" and "<?" not in text[start:end] else ""
        for stop, role in _lexed(opening + text[start:end] + "\n", lexer or "properties"):
            yield max(start, min(start + stop - len(opening), end)), role
    yield end, Role.CODE
