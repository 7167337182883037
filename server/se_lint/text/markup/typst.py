"""Typst, in which markup and code nest within each other."""

import re
from enum import Enum, auto

from se_lint.text.comments import comment_spans
from se_lint.text.inline import example_of
from se_lint.text.scanning import GAP, PIECE, STYLE, Markup, Pattern, carve, line_end, match_end, word_end
from se_lint.text.spans import Kind, Region
from se_lint.text.strings import string_spans


class _State(Enum):
    MARKUP = auto()
    # Code in brackets.
    BLOCK = auto()
    # After `#name`, which arguments, content and fields go on with if they touch it.
    CALL = auto()
    # After `#let` and the like, up to the end of the line.
    STATEMENT = auto()
    # After `#if` and the like, up to its body.
    CONDITION = auto()
    # After that body, where an `else` may follow.
    BRANCH = auto()


_NAME = r"[^\W\d][\w-]*+"
_ANYWHERE = (
    r"""(?P<comment>//|/\*)|(?P<raw>`++)|(?P<math>\$(?>[^$\\"]++|\\(?s:.)|"(?>[^"\\\n]++|\\.)*+"?)*+\$?)"""
)
_IN_MARKUP = Pattern(
    rf"\\.|https?://[^\s\]]*+|[\[\]]|\#(?:context )?(?P<code>{_NAME}|(?=[(\[{{\"]))|{_ANYWHERE}"
)
_IN_CODE = Pattern(
    rf""""(?P<string>(?>[^"\\]++|\\(?s:.))*+)"?|[()\[\]{{}};\n]|\blet (?P<name>{_NAME})|{_ANYWHERE}"""
)
_FIELDS = Pattern(rf"(?>\.{_NAME})*+")
_ELSE = Pattern(r"\s*+else\b")
_COMMENT_MARK = Pattern(r"/\*|\*/")
_COMMENT_LINES = Pattern(r"(?>\n[ \t]*+//.*+)*+")
_LABEL = Pattern(r"[\w+#-]*+")
_KEYWORDS = {
    **dict.fromkeys(("let", "set", "show", "import", "include", "return"), _State.STATEMENT),
    **dict.fromkeys(("if", "for", "while"), _State.CONDITION),
}
_TEXT = Markup(
    {
        r"\\(?:u\{\w*+\}|\S)": PIECE,
        r"-\?": PIECE,
        r"<[\w:.-]++>": GAP,
        r"@[\w:.-]++": GAP,
        r"\*": STYLE,
        r"_(?<!\w_)": GAP,
        r"_(?!\w)": GAP,
        r"~": GAP,
    }
)


def typst_spans(text: str) -> list[Region]:
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._spans: list[Region] = []
        self._states = [_State.MARKUP]

    def read(self) -> list[Region]:
        position = 0
        while position < len(self._text):
            state = self._states[-1]
            if state is _State.MARKUP:
                position = self._markup(position)
            elif state in (_State.CALL, _State.BRANCH):
                position = self._continuation(position)
            else:
                position = self._code(position)
        return self._spans

    def _markup(self, start: int) -> int:
        text, states = self._text, self._states
        marks = _IN_MARKUP.regex.finditer(text, start)
        mark = next((mark for mark in marks if mark[0][0] not in "\\h"), None)
        if text[start - 1] in ")]$`" and start:  # What stands before is a part of the word
            start = word_end(text, start, mark.start() if mark else len(text))
        self._spans += carve(_TEXT, text, Kind.PROSE, start, mark.start() if mark else len(text))
        if not mark:
            return len(text)
        if mark[0] == "[":
            states.append(_State.MARKUP)
        elif mark[0] == "]" and len(states) > 1:
            states.pop()
        elif mark[0][0] == "#":
            states.append(_KEYWORDS.get(mark["code"], _State.CALL))
            return mark.start("code") if mark["code"] == "let" else mark.end()
        return self._past(mark)

    def _continuation(self, position: int) -> int:
        text, states = self._text, self._states
        if states[-1] is _State.BRANCH:
            other = _ELSE.regex.match(text, position)
            states[-1:] = [_State.CONDITION] if other else []
            return other.end() if other else position
        position = match_end(_FIELDS, text, position)
        if text[position] in "([" or (text[position] in '{"' and text[position - 1] in "# "):
            return self._code(position)
        states.pop()
        return position

    def _code(self, position: int) -> int:
        text, states = self._text, self._states
        token = _IN_CODE.regex.search(text, position)
        if not token:
            return len(text)
        if token["string"]:
            self._spans += string_spans(text, [token.span("string")])
        elif token["name"]:
            parts = re.compile(r"\w{3,}").finditer(text, *token.span("name"))
            self._spans += [(*part.span(), Kind.NAME) for part in parts]
        elif token[0] in "([{":
            if states[-1] is _State.CONDITION and token[0] != "(":
                states[-1] = _State.BRANCH
            states.append(_State.MARKUP if token[0] == "[" else _State.BLOCK)
        elif token[0] in ")]};\n" and states[-1] is not _State.BLOCK:
            states.pop()
            return token.start()
        elif token[0] in ")}":
            states.pop()
        return self._past(token)

    def _past(self, token: re.Match[str]) -> int:
        """The end of what the token opens, if that is a comment or raw text."""
        text, (start, content) = self._text, token.span()
        if token["comment"] == "//":
            end = match_end(_COMMENT_LINES, text, line_end(text, content))
            leader = "///" if text[content] == "/" else "//"
            self._spans += comment_spans(text, start + len(leader), end, Kind.COMMENT, leader)
            return end
        if token["comment"]:
            depth = 1
            for mark in _COMMENT_MARK.regex.finditer(text, content):
                if not (depth := depth + (1 if mark[0] == "/*" else -1)):
                    self._spans += comment_spans(text, content, mark.start(), Kind.COMMENT, "*")
                    return mark.end()
            return len(text)
        if not token["raw"] or token["raw"] == "``":
            return content
        end = text.find(token["raw"], content)
        if end < 0:
            return len(text)
        if token["raw"] == "`":
            self._spans.append((content, end, Kind.INLINE_CODE))
        else:
            body = match_end(_LABEL, text, content)
            self._spans += example_of(text[content:body], body, end)
        return end + len(token["raw"])
