"""The constructs that the syntax of a language is put together from."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from re import escape
from typing import NamedTuple

from se_lint.text.scanning import (
    Pattern,
    line_end,
    match_end,
    previous_character,
)
from se_lint.text.spans import Kind, Region

Stretch = tuple[int, int]


class Tokens(NamedTuple):
    # The content of each comment.
    comments: list[tuple[int, int, Kind, str]]
    # Each string, with the pieces of its content.
    strings: list[tuple[int, int, list[Stretch]]]
    # The content of literals that cannot be keys or docstrings, such as here-documents.
    texts: list[Stretch]
    # Names and injections, which need no more work.
    regions: list[Region]
    # All that is not plain code.
    hidden: list[Stretch]


# For a token that no regex can settle: returns its end, or None if it is none. May add to the tokens.
TokenReader = Callable[[re.Match[str], Tokens], int | None]


class Role(Enum):
    SKIP = auto()  # Hides what would otherwise open a comment or a string
    TOKEN = auto()  # A string of one word, such as a key, which can pass for code
    COMMENT = auto()
    STRING = auto()
    ENTER = auto()  # Opens a mode, such as a string with code inside it
    LEAVE = auto()
    SWITCH = auto()  # Leaves one mode for another


class Rule(NamedTuple):
    role: Role
    # The lengths of the delimiters around the content.
    opener: int = 0
    closer: int = 0
    kind: Kind = Kind.COMMENT
    # What may start each line of a comment.
    leader: str = ""
    mode: str = ""
    reader: TokenReader | None = None


class Mode(NamedTuple):
    rules: Mapping[str, Rule]
    # Whether what lies between its tokens is the content of a string.
    is_string: bool = False


class Syntax(NamedTuple):
    """One construct of a language: the rules that find it in code, and any modes that they open."""

    rules: Mapping[str, Rule]
    modes: Mapping[str, Mode] = {}


SKIP, TOKEN, COMMENT, STRING, ENTER, LEAVE, SWITCH = Role


def skip(*patterns: str) -> Syntax:
    return Syntax(dict.fromkeys(patterns, Rule(SKIP)))


def read(pattern: str, reader: TokenReader) -> Syntax:
    return Syntax({pattern: Rule(SKIP, reader=reader)})


def line_comment(mark: str, *doc_marks: str, after: str = "", unless: str = "", rest: str = ".*+") -> Syntax:
    """A run of line comments. `after` must match the character before the mark, `unless` not what follows."""
    rules = {}
    for leader in (*doc_marks, mark):
        guard = f"(?<={after}{escape(leader)})" if after else ""
        opener = escape(leader) + guard + (f"(?!{unless})" if unless else "")
        other = "".join(f"(?!{escape(doc)})" for doc in doc_marks if leader == mark)
        pattern = rf"{opener}{rest}(?>\n[ \t]*+{other}{opener}{rest})*+"
        kind = Kind.COMMENT if leader == mark else Kind.DOC_COMMENT
        rules[pattern] = Rule(COMMENT, len(leader), kind=kind, leader=leader)
    return Syntax(rules)


def _up_to(closer: str, escapes: str = "", multiline: bool = True) -> str:
    stops = escape(closer[0] + escapes) + ("" if multiline else r"\n")
    branches = [f"[^{stops}]++"]
    if escapes:
        branches.append(f"{escape(escapes)}(?s:.)")
    if len(closer) > 1:
        branches.append(f"{escape(closer[0])}(?!{escape(closer[1:])})")
    return f"(?>{'|'.join(branches)})*+"


def block_comment(opener: str, closer: str, *doc_openers: str, nested: bool = False) -> Syntax:
    marks = Pattern(f"({escape(opener)})|{escape(closer)}" if nested else escape(closer))

    def reader(match: re.Match[str], tokens: Tokens) -> int:
        depth = 1
        for mark in marks.regex.finditer(match.string, match.start() + len(opener)):
            depth += 1 if mark.lastindex else -1
            if not depth:
                return mark.end()
        return len(match.string)

    kinds = {**dict.fromkeys(doc_openers, Kind.DOC_COMMENT), opener: Kind.COMMENT}
    return Syntax(
        {
            escape(mark): Rule(COMMENT, len(mark), len(closer), kind, "*", reader=reader)
            for mark, kind in kinds.items()
        }
    )


def string(
    opener: str,
    closer: str = "",
    *,
    escapes: str = "\\",
    multiline: bool = False,
    prefix: str = "",
    code: Mapping[str, str] | None = None,
) -> Syntax:
    """A string literal. `prefix` is a look-behind that ends with the opener.

    `code` maps each pattern that opens an interpolation to its closing bracket, or to "" if the pattern is
    text after all.
    """
    closer = closer or opener
    start = escape(opener) + prefix
    body = _up_to(closer, escapes, multiline)
    whole = Rule(STRING, len(opener), len(closer))
    token = {}
    if len(opener) == 1 and not prefix:
        token = {rf"{start}[\w./:%+*-]*+{start}(?!{start})": Rule(TOKEN)}
    if not code:
        return Syntax({**token, f"{start}{body}{escape(closer)}": whole, f"{start}{body}": Rule(SKIP)})
    inside = {
        pattern: Rule(ENTER, mode=bracket) if bracket else Rule(SKIP) for pattern, bracket in code.items()
    }
    if escapes:
        inside[f"{escape(escapes)}(?s:.)"] = Rule(SKIP)
    inside[escape(closer)] = Rule(LEAVE)
    if not multiline:
        inside[r"\n"] = Rule(LEAVE)
    # Most such strings hold no more code than a name in braces, and need no mode.
    stops = escape(closer[0] + escapes)
    plain = (
        rf"{start}(?>[^{stops}{{(`\n]++|\{{[\w.:!]*+\}}|\((?<!\$\())*+{escape(closer)}(?!{escape(closer[0])})"
    )
    return Syntax(
        {**token, plain: whole, start: Rule(ENTER, mode=start)}, {start: Mode(inside, is_string=True)}
    )


def fenced_string(opener: str, closer: str) -> Syntax:
    """A raw string. `closer` is a format for the opener's group named `fence`."""

    def reader(match: re.Match[str], tokens: Tokens) -> int:
        text, mark = match.string, closer.format(match["fence"])
        end = text.find(mark, match.end())
        if end < 0:
            return len(text)
        tokens.texts.append((match.end(), end))
        return end + len(mark)

    return read(opener, reader)


def heredoc(opener: str, *, is_loose: bool = False) -> Syntax:
    """A here-document. `opener` has a group named `tag`. Its body starts on the next line.

    The closing tag has a line to itself, and no indent unless the opener has `-` or `~`. With `is_loose`,
    it may always be indented, and code may follow it.
    """
    openers = Pattern(opener)

    def reader(match: re.Match[str], tokens: Tokens) -> int:
        text = match.string
        position = line_end(text, match.end())
        for pending in openers.regex.finditer(text, match.start(), position):
            tag, may_indent = pending["tag"], is_loose or pending[0][2] in "-~"
            for line in _LINE.regex.finditer(text, position):
                content = line[1].lstrip() if may_indent else line[1]
                if content == tag or (is_loose and content.startswith(tag) and content[len(tag)] in ";,). "):
                    tokens.texts.append((position, line.start()))
                    position = line.end() - len(content) + len(tag)
                    break
            else:
                return len(text)
        return position

    return read(opener, reader)


_LINE = Pattern(r"\n(.*)")
_BEFORE_OPERAND = Pattern(
    r"\b(?:return|typeof|case|in|of|yield|await|else|do|void|default|if|unless|when|while|and|or|not|split"
    r"|grep|map|match|scan|g?sub) ?\Z"
)


def expects_operand(text: str, position: int) -> bool:
    """Whether a `/` or `<` here opens a literal, as it is no place for an operator."""
    before = previous_character(text, position)
    if not before.isalnum():
        return before in "(,=:[!&|?{};+-*%>~^" and text[position - 2 : position] not in ("++", "--")
    return bool(_BEFORE_OPERAND.regex.search(text, max(position - 8, 0), position))


def regex_literal(*, multiline: bool = False) -> Syntax:
    source = r"(?>[^/\\\[\n]++|\\(?s:.)|\[(?>[^\]\\\n]++|\\.)*+\]?)*+/?"
    one_line = Pattern(source)
    body = Pattern(source.replace(r"\[\n]", r"\[]")) if multiline else one_line

    def reader(match: re.Match[str], tokens: Tokens) -> int | None:
        text, start = match.string, match.start()
        if expects_operand(text, start):
            return match_end(body, text, start + 1)
        if text[start - 1].isspace() and text[start + 1] not in " =\n":
            # An argument without brackets, or a statement after `if (...)`; or else a lopsided division.
            return match_end(one_line, text, start + 1)
        return None

    return read("/", reader)


def _element_start(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.start()
    # A comment can stand between the bracket and the element.
    return match.end() if expects_operand(text, start) or text[max(start - 2, 0) : start].isspace() else None


_IN_ELEMENT = {r"\{": Rule(ENTER, mode="}")}
JSX = Syntax(
    {
        r"<(?<![\w<]<)(?=>|[A-Za-z][\w.:-]*+(?!,|>\((?:\n|[^()\n]*+\)(?::| =>))| extends | =)[\s/><])": Rule(
            ENTER, mode="tag", reader=_element_start
        )
    },
    {
        "tag": Mode(
            {
                **_IN_ELEMENT,
                **line_comment("//").rules,
                **block_comment("/*", "*/").rules,
                **string('"', escapes="", multiline=True).rules,
                **string("'", escapes="", multiline=True).rules,
                r"<(?>[^<>]++|<[^<>]*+>)*+>": Rule(SKIP),
                r"/>": Rule(LEAVE),
                r">": Rule(SWITCH, mode="children"),
            }
        ),
        "children": Mode(
            {**_IN_ELEMENT, r"</[^<>]*+>": Rule(LEAVE), r"<": Rule(ENTER, mode="tag")}, is_string=True
        ),
    },
)

_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}


def delimited_end(text: str, start: int) -> int:
    """The end of a literal of Ruby or Perl, whose delimiter, of the writer's choice, is at `start`."""
    opener = text[start]
    closer = _PAIRS.get(opener, opener)
    depth = 1
    for mark in re.compile(rf"\\.|[{escape(opener)}{escape(closer)}]").finditer(text, start + 1):
        depth += -1 if mark[0] == closer else mark[0] == opener
        if not depth:
            return mark.end()
    return len(text)


SHEBANG = skip(r"\#!(?<=\A\n\#!).*")
CHARACTER = skip(r"'(?:[^'\\\n]|\\.[^'\n]{0,9}+)'")
