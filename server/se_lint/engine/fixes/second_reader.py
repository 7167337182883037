"""Reads a text again, with parsers that share nothing with those in `text`. A fix needs both to agree.

Python is read by `tokenize` and other code by Pygments, each loaded on first use and run only as far as is
asked. In a document, a plain scan of lines finds the examples, whose code is then read in its turn.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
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
# Their lexers take ordinary text for Text. In any other language, Text is code that has no colour.
_MARKUP = ("html", "xml", "rst", "latex", "man")
# In these, a string in the right place is documentation, which only our own reader can tell.
_STRINGS_AS_DOCS = ("elixir", "julia", "lisp", "graphql", "rust", "erlang")
# In these, a value needs no quotes.
_BARE_VALUES = ("yaml", "ini", "html", "xml", "javascript", "tsx", "markdown", "mdx")


class SecondReading:
    def __init__(self, text: str, file_type: str, path: str = "") -> None:
        self._file_type = file_type
        self._dropped = (
            [m.start() - n for n, m in enumerate(re.finditer("\r\n", text))] if "\r" in text else []
        )
        self._crlf = [at + n for n, at in enumerate(self._dropped)]
        self._text = (
            text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "\n", text[:1] == "\ufeff")
        )
        self._rest = _stretches(self._text + "\n", file_type, os.path.splitext(path)[1].lower())
        self._ends: list[int] = []
        self._roles: list[Role] = []

    def _read_past(self, offset: int) -> None:
        ends, roles = self._ends, self._roles
        while not ends or ends[-1] <= offset:
            end, role = next(self._rest, (max(offset, len(self._text)) + 1, Role.CODE))
            if roles and roles[-1] is role:
                ends[-1] = end
            else:
                ends.append(end)
                roles.append(role)

    def role(self, start: int, end: int) -> Role:
        """That of the letters of text[start:end]; CODE if they differ."""
        start, end = (offset - bisect_left(self._crlf, offset) for offset in (start, end))
        self._read_past(end)
        letters = (at for at in range(start, end) if self._text[at].isalnum())
        roles = {self._roles[bisect_right(self._ends, at)] for at in letters}
        return roles.pop() if len(roles) == 1 else Role.CODE

    def confirms(self, start: int, end: int, kind: Kind) -> bool:
        role = self.role(start, end)
        if kind is Kind.STRING:
            return role is Role.STRING or (role is Role.TEXT and self._file_type in _BARE_VALUES)
        if role is Role.STRING:
            return kind is Kind.DOC_COMMENT and self._file_type in _STRINGS_AS_DOCS
        return role is not Role.CODE

    def outline(self) -> list[str]:
        """The code, less what people wrote into it. A fix must leave it as it is."""
        self._read_past(len(self._text))
        stretches = zip([0, *self._ends], self._ends, self._roles, strict=False)
        pieces = (self._text[start:end] for start, end, role in stretches if role is Role.CODE)
        return " ".join(pieces).split()


def _stretches(text: str, file_type: str, extension: str = "") -> Iterator[Stretch]:
    if file_type == "python":
        return _python(text)
    if file_type == "notebook":
        return _notebook(text)
    if file_type in ("markdown", "mdx", "asciidoc", "text", "commit", "pod"):
        return _document(text, file_type)
    if file_type == "list":
        return _lexed(text, "properties")
    lexer = _DIALECTS.get(extension) or LANGUAGES.get(file_type, LANGUAGES["unknown"]).pygments
    if file_type == "cpp" and extension in ("", ".h") and re.search(r"(?m)^@(?:interface|protocol)", text):
        lexer = _DIALECTS[".m"]
    return _lexed(text, lexer, file_type in _MARKUP) if lexer else iter(())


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


def _document(text: str, file_type: str) -> Iterator[Stretch]:
    at = 0
    if front_matter := _FRONT_MATTER.regex.match(text):
        yield from _embedded(text, *front_matter.span(2), "yaml" if front_matter[1] == "---" else "toml")
        at = front_matter.end()
    opener = _LISTING if file_type == "asciidoc" else _OPENER
    while found := opener.regex.search(text, at):
        parts, at = found.groupdict(), found.end()
        if parts.get("module"):
            if file_type == "mdx":
                yield found.start(), Role.TEXT
                yield (at := _end_of_module(text, at)), Role.CODE
            continue
        if parts.get("directive") and not parts["directive"].startswith(_CODE_DIRECTIVES) and " " in found[0]:
            continue
        if fence := parts["fence"]:
            closer = rf"(?m)^[ \t>]*+{re.escape(fence)}{re.escape(fence[0])}*+[ \t]*+$"
        else:
            closer = f"(?:end|/ ?){parts['tag']}" if parts["tag"] else f"</{parts['element']}"
        closed = re.compile(closer).search(text, at)
        start, (end, at) = at, closed.span() if closed else (len(text), len(text))
        yield found.start(), Role.TEXT
        if (
            parts.get("directive", "")
            and not parts["label"]
            and not file_type_of_language(parts["directive"][:-1])
        ):
            yield end, Role.TEXT
            continue
        language = {"script": "js", "style": "css"}.get(parts.get("element") or "") or parts.get("language")
        label = (parts.get("directive") or "}")[:-1] if not parts["label"] else parts["label"]
        yield from _embedded(text, start, end, language or label or parts.get("more") or "")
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
