"""The constructs that the syntax of a language is put together from."""

import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cached_property
from re import escape
from typing import NamedTuple

from se_lint.text.scanning import (
    Pattern,
    last_group,
    line_end,
    match_end,
)
from se_lint.text.spans import Kind, Region

Stretch = tuple[int, int]


class Tokens:
    """What the lexer has found so far in one text."""

    def __init__(self, text: str, is_example: bool) -> None:
        self.text = text
        # Code in a document is often a fragment.
        self.is_example = is_example
        # The content of each comment, with its kind and what may start its lines.
        self.comments: list[tuple[int, int, Kind, str]] = []
        # Each string, with the pieces of its content.
        self.strings: list[tuple[int, int, list[Stretch]]] = []
        # The content of literals that cannot be keys or docstrings, such as here-documents.
        self.texts: list[Stretch] = []
        # Names and injections, which need no more work.
        self.regions: list[Region] = []
        # All that is not plain code.
        self.hidden: list[Stretch] = []
        # For each comment's end, where the code before it ends.
        self.code_ends: dict[int, int] = {}
        # What the text has declared of its own syntax.
        self.settings: dict[str, str] = {}

    def code_end(self, position: int) -> int:
        """Where the code before `position` ends, back past white space and comments."""
        while position and self.text[position - 1].isspace() and position not in self.code_ends:
            position -= 1
        return self.code_ends.get(position, position)

    @cached_property
    def last_lines(self) -> dict[str, int]:
        """The last place of each line's text, without its indent."""
        return {line[1]: line.start() for line in re.finditer(r"\n[ \t]*+(.*)", self.text)}


# For a token that no regex can settle: returns its end, or None if it is none. May add to the tokens.
TokenReader = Callable[[re.Match[str], Tokens], int | None]


class TokenRole(Enum):
    SKIP = auto()  # Hides what would otherwise open a comment or a string
    TOKEN = auto()  # A string of one word, such as a key, which can pass for code
    COMMENT = auto()
    STRING = auto()
    ENTER = auto()  # Opens a mode, such as a string with code inside it
    LEAVE = auto()
    SWITCH = auto()  # Leaves one mode for another


class TokenRule(NamedTuple):
    role: TokenRole
    # The lengths of the delimiters around the content.
    opener: int = 0
    closer: int = 0
    kind: Kind = Kind.COMMENT
    # What may start each line of a comment.
    leader: str = ""
    mode: str = ""
    reader: TokenReader | None = None
    # What makes a program of the comment that it follows.
    unless_before: Pattern | None = None


class Mode(NamedTuple):
    rules: Mapping[str, TokenRule]
    # Whether what lies between its tokens is the content of a string.
    is_string: bool = False
    # Whether the rules for code hold in it too.
    is_code: bool = False


class Syntax(NamedTuple):
    """One construct of a language: the rules that find it in code, and any modes that they open."""

    rules: Mapping[str, TokenRule]
    modes: Mapping[str, Mode] = {}


SKIP, TOKEN, COMMENT, STRING, ENTER, LEAVE, SWITCH = TokenRole


def skip(*patterns: str) -> Syntax:
    return Syntax(dict.fromkeys(patterns, TokenRule(SKIP)))


def read(pattern: str, reader: TokenReader) -> Syntax:
    return Syntax({pattern: TokenRule(SKIP, reader=reader)})


def line_comment(mark: str, *doc_marks: str, after: str = "", unless: str = "", rest: str = ".*+") -> Syntax:
    """A run of line comments. `after` must match the character before the mark, `unless` not what follows."""
    rules = {}
    for leader in (*doc_marks, mark):
        guard = f"(?<={after}{escape(leader)})" if after else ""
        opener = escape(leader) + guard + (f"(?!{unless})" if unless else "")
        other = "".join(f"(?!{escape(doc)})" for doc in doc_marks if leader == mark)
        pattern = rf"{opener}{rest}(?>\n[ \t]*+{other}{opener}{rest})*+"
        kind = Kind.COMMENT if leader == mark else Kind.DOC_COMMENT
        rules[pattern] = TokenRule(COMMENT, len(leader), kind=kind, leader=leader)
    return Syntax(rules)


def _up_to(closer: str, escapes: str = "", multiline: bool = True) -> str:
    stops = escape(closer[0] + escapes) + ("" if multiline else r"\n")
    branches = [f"[^{stops}]++"]
    if escapes:
        branches.append(f"{escape(escapes)}(?s:.)")
    if len(closer) > 1:
        branches.append(f"{escape(closer[0])}(?!{escape(closer[1:])})")
    return f"(?>{'|'.join(branches)})*+"


def block_comment(
    opener: str, closer: str, *doc_openers: str, nested: bool = False, literals: str = "", leader: str = "*"
) -> Syntax:
    """`literals` matches what may hide the marks even within a comment."""
    source = f"({escape(opener)})|{escape(closer)}" if nested else escape(closer)
    marks = Pattern(f"{source}|{literals}" if literals else source)

    def reader(match: re.Match[str], tokens: Tokens) -> int:
        depth = 1
        for mark in marks.regex.finditer(match.string, match.start() + len(opener)):
            depth += 1 if mark.lastindex else -(mark[0] == closer)
            if not depth:
                return mark.end()
        return len(match.string)

    kinds = {**dict.fromkeys(doc_openers, Kind.DOC_COMMENT), opener: Kind.COMMENT}
    return Syntax(
        {
            escape(mark): TokenRule(COMMENT, len(mark), len(closer), kind, leader, reader=reader)
            for mark, kind in kinds.items()
        }
    )


def unless_before(code: str, comments: Syntax) -> Syntax:
    pattern = Pattern(code)
    return Syntax({mark: rule._replace(unless_before=pattern) for mark, rule in comments.rules.items()})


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

    `code` maps each pattern that opens an interpolation to its closing bracket or to another mode, or to ""
    if the pattern is text after all.
    """
    closer = closer or opener
    start = escape(opener) + prefix
    body = _up_to(closer, escapes, multiline)
    whole = TokenRule(STRING, len(opener), len(closer))
    token = {}
    if len(opener) == 1 and not prefix:
        token = {rf"{start}[\w./:%+*-]*+{start}(?!{start})": TokenRule(TOKEN)}
    if not code:
        return Syntax({**token, f"{start}{body}{escape(closer)}": whole, f"{start}{body}": TokenRule(SKIP)})
    inside = {
        pattern: TokenRule(ENTER, mode=bracket) if bracket else TokenRule(SKIP)
        for pattern, bracket in code.items()
    }
    if escapes:
        inside[f"{escape(escapes)}(?s:.)"] = TokenRule(SKIP)
    inside[escape(closer)] = TokenRule(LEAVE)
    if not multiline:
        inside[r"\n"] = TokenRule(LEAVE)
    # Most such strings hold no more code than a name in braces, and need no mode.
    stops = escape(closer[0] + escapes)
    end = f"(?!{'|'.join(code)}){escape(closer)}(?!{escape(closer[0])})"
    plain = rf"{start}(?>[^{stops}{{(`\n]++|\{{[\w.:!]*+\}}|\((?<!\$\())*+{end}"
    return Syntax(
        {**token, plain: whole, start: TokenRule(ENTER, mode=start)}, {start: Mode(inside, is_string=True)}
    )


def fenced_string(opener: str, closer: str) -> Syntax:
    """A raw string. In `closer`, {} stands for the opener's last group."""

    def reader(match: re.Match[str], tokens: Tokens) -> int:
        text = match.string
        mark = closer.replace("{}", text[slice(*last_group(match))])
        end = text.find(mark, match.end())
        if end < 0:
            return len(text)
        tokens.texts.append((match.end(), end))
        return end + len(mark)

    return read(opener, reader)


def heredoc(opener: str, *, indented: bool = False, code_follows: bool = False) -> Syntax:
    """A here-document. `opener` has a group named `tag`. Its body starts on the next line.

    The closing tag has a line to itself, and no indent unless the opener has `-` or `~`, or with `indented`.
    """
    openers = Pattern(opener)

    def is_shift(match: re.Match[str], tokens: Tokens) -> bool:
        """`a <<b` opens nothing unless a line closes it."""
        tag = match["tag"]
        is_doubtful = match[0][2] not in "<~'\"" and not (
            tag.isupper() and tag[0].isalpha() and tokens.is_example
        )
        return is_doubtful and tokens.last_lines.get(tag, 0) < match.end()

    def reader(match: re.Match[str], tokens: Tokens) -> int | None:
        if is_shift(match, tokens):
            return None
        text = match.string
        position = line_end(text, match.end())
        for pending in openers.regex.finditer(text, match.start(), position):
            if is_shift(pending, tokens):
                continue
            tag, may_indent = pending["tag"], indented or pending[0][2] in "-~"
            for line in _LINE.regex.finditer(text, position):
                content = line[1].lstrip() if may_indent else line[1]
                rest = content[len(tag) :][:1]
                if content.startswith(tag) and (not rest or (code_follows and not f"a{rest}".isidentifier())):
                    tokens.texts.append((position, line.start()))
                    position = line.end() - len(content) + len(tag)
                    break
            else:
                return len(text)
        return position

    return read(opener, reader)


_LINE = Pattern(r"\n(.*)")
_BEFORE_OPERAND = Pattern(
    r"(?<![\w.$@])(?:return|typeof|case|in|of|yield|await|else|elsif|do|void|default|delete|throw|instanceof"
    r"|if|unless|when|then|while|until|and|or|not)\Z"
)
_CONDITION_START = Pattern(r"\b(?:if|while|for|with) ?\Z")
# How far back to look for the start of a name or a condition.
_REACH = 200


def expects_operand(tokens: Tokens, position: int) -> bool:
    """Whether a `/`, `%` or `<` here opens a literal, as it is no place for an operator."""
    text, end = tokens.text, tokens.code_end(position)
    before = text[end - 1 : end]
    if before.isalnum():
        return bool(_BEFORE_OPERAND.regex.search(text, max(end - 10, 0), end))
    if before == "}":  # Of a block if the line ends there, and else of a value
        return "\n" in text[end:position] or not text[position + 1].isspace()
    if before == ")":
        depth = 0
        for start in range(end - 1, max(end - _REACH, 0), -1):
            if not (depth := depth + (text[start] == ")") - (text[start] == "(")):
                return bool(_CONDITION_START.regex.search(text, max(start - 6, 0), start))
    # An operator that ends its operand, as in i++ and TypeScript's x!.
    if text.endswith(("++", "--"), 0, end) or (
        before == "!" and (text[end - 2].isalnum() or text[end - 2] in ")]")
    ):
        return False
    return before in "(,=:[!&|?{};+-*%<>~^" or text.endswith("...", 0, end)


_COMMAND = Pattern(r"(?<![\w$@%])[a-z_]\w*+[?!]?[ \t]++\Z")
_TAKES_PATTERN = Pattern(r"\b(?:split|grep|map|match|scan|g?sub)[?!]? ?\Z")


def is_argument(tokens: Tokens, position: int) -> bool:
    """For languages whose calls need no brackets: whether an operand may start here."""
    text, reach = tokens.text, max(position - 40, 0)
    if expects_operand(tokens, position):
        return True
    if text[position + 1] in " =\n":
        return text[reach:position].endswith(("split ", "grep "))
    return bool(
        _COMMAND.regex.search(text, reach, position) or _TAKES_PATTERN.regex.search(text, reach, position)
    )


def regex_literal(*, multiline: bool = False, as_argument: bool = False, classes: bool = True) -> Syntax:
    """With `classes`, a slash within square brackets does not end it."""
    parts = r"[^/\\\[\n#]++|\\(?s:.)|" + (
        r"\[(?>[^\]\\\n]++|\\.)*+\]?|\#" if classes else r"\#\{[^{}\n]*+\}|[\[#]"
    )
    one_line = Pattern(f"(?>{parts})*+")
    lines = Pattern(rf"(?>{parts}|\n)*+") if multiline else one_line

    def reader(match: re.Match[str], tokens: Tokens) -> int | None:
        text, start = match.string, match.start()
        if expects_operand(tokens, start):
            end = match_end(lines, text, start + 1)
        elif as_argument and (is_argument(tokens, start) or "\n" in text[tokens.code_end(start) : start]):
            end = match_end(one_line, text, start + 1)
        else:
            return None
        if text.startswith("/", end):
            return end + 1
        # It was an operator after all. A long stretch is still passed over, so that it is read only once.
        return end if end - start > _REACH else None

    return read("/", reader)


def _element_start(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.start()
    if not expects_operand(tokens, start) and not text[max(start - 2, 0) : start].isspace():
        return None
    # <T>(a: T) => T is the type of a function, unless a closing tag follows.
    generic = _GENERIC_FUNCTION.regex.match(text, start)
    return None if generic and text.find(f"</{generic[1]}", start, start + 2000) < 0 else match.end()


_GENERIC_FUNCTION = Pattern(r"<([A-Z]\w*+)>\(")
_IN_ELEMENT = {r"\{": TokenRule(ENTER, mode="}")}
JSX = Syntax(
    {
        r"<(?<![\w<]<)(?=>|[A-Za-z][\w.:-]*+(?!,| extends | =|(?<=<const) )[\s/><])": TokenRule(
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
                r"<(?>[^<>]++|<[^<>]*+>)*+>": TokenRule(SKIP),
                r"/>": TokenRule(LEAVE),
                r">": TokenRule(SWITCH, mode="children"),
            }
        ),
        "children": Mode(
            {**_IN_ELEMENT, r"</[^<>]*+>": TokenRule(LEAVE), r"<": TokenRule(ENTER, mode="tag")},
            is_string=True,
        ),
    },
)

# A field of Python's f-strings and C#'s $-strings: code, and after a colon the text of a format.
FIELD = Syntax(
    {},
    {
        "field": Mode(
            {
                **{escape(opener): TokenRule(ENTER, mode=closer) for opener, closer in ("()", "[]", "{}")},
                ":": TokenRule(SWITCH, mode="format"),
                r"\}": TokenRule(LEAVE),
            },
            is_code=True,
        ),
        "format": Mode({r"\{": TokenRule(ENTER, mode="field"), r"\}": TokenRule(LEAVE)}),
    },
)


def bracketed(start: str, opener: str, closer: str) -> Syntax:
    """What follows `start` up to the matching bracket, with no comments or strings in it."""
    enter = TokenRule(ENTER, mode=start)
    return Syntax({start: enter}, {start: Mode({escape(opener): enter, escape(closer): TokenRule(LEAVE)})})


_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}


def delimited_end(text: str, start: int, nests: bool = True, code: str = "") -> int:
    """The end of a literal of Ruby or Perl, whose delimiter, of the writer's choice, is at `start`.

    `code` matches an interpolation.
    """
    opener = text[start]
    closer = _PAIRS.get(opener, opener)
    depth, code = 1, code and f"{code}|"
    for mark in re.compile(rf"{code}\\(?s:.)|[{escape(opener)}{escape(closer)}]").finditer(text, start + 1):
        depth += -1 if mark[0] == closer else nests and mark[0] == opener
        if not depth:
            return mark.end()
    return len(text)


SHEBANG = skip(r"\#!(?<=\A\n\#!).*")
CHARACTER = skip(r"'(?:[^'\\\n]|\\.[^'\n]{0,9}+)'")
# For languages in which a name may end with an apostrophe.
UNPRIMED_CHARACTER = skip(r"'(?<![\w']')(?:[^'\\\n]|\\.[^'\n]{0,9}+)'")
