"""MDX: Markdown with modules, JSX and expressions, and without HTML, autolinks or indented code.

What is not Markdown is found first and masked, and the rest goes to the Markdown parser.
"""

import re

from se_lint.text.comments import comment_spans
from se_lint.text.inline import expression_end, statements_end
from se_lint.text.markup.html import attribute_spans
from se_lint.text.markup.markdown import body_spans, fence_spans, front_matter
from se_lint.text.scanning import START, Pattern, has_letter, line_end, overlap, word_end, word_start
from se_lint.text.spans import Injection, Kind, Region

_CONTAINERS = r"(?>[ \t>]++|[-*+] |\d{1,9}[.)] )*+"
_CONSTRUCT = Pattern(
    rf"""(?x) \n (?P<module>(?=(?:import|export)[ ]))
    | \n (?-x:{_CONTAINERS}) (?P<fence>```++(?![^`\n]*+`)|~~~++)
    | \\. | \$\$[^$]*+\$\$ | (?P<ticks>`++)
    | (?P<comment><!--) | (?P<tag></?(?=[^\W\d]|>)) | (?P<expression>\{{)"""
)
_IN_TAG = Pattern(r"""[{<>]|"[^"]*+"|'[^']*+'""")
_TICKS_OR_BLOCK = Pattern(r"`++|\n[ \t>]*+(?=\n|```|~~~|[-*+] |\#|\|)")
_ENDS_BLOCK = Pattern(r"\s*+(?:\Z|\#|```|~~~|---|[<{].*[>}]\s*+\Z)")
_INDENT = Pattern(r"\n([ \t]++)")
# Stands for an inline element or expression. To the parser it is punctuation, as their own marks are.
_MASK = "%"


def mdx_spans(text: str) -> list[Region]:
    head, start = front_matter(text)
    syntax = _Syntax(text)
    syntax.scan(start)
    parts, position = [], 0
    allowed: list[Region] = []
    for low, high in syntax.masked:
        is_block = text.endswith("\n", 0, _blank_before(text, low)) and _ONLY_SYNTAX.regex.match(text, high)
        parts += [text[position:low], ("\n" if is_block else _MASK) * (high - low)]
        # An expression shows something, so the letters next to it are no whole word.
        allowed.append((position, word_start(text, low, position) if text[low] == "{" else low, Kind.PROSE))
        position = high
    allowed.append((position, len(text), Kind.PROSE))
    allowed = [
        (word_end(text, low, high) if text[low - 1] == "}" else low, high, kind)
        for low, high, kind in allowed
    ]
    # Indents mean nothing, so they move to the end of the line before.
    source = _INDENT.regex.sub(lambda line: "\t" * len(line[1]) + "\n", "".join([*parts, text[position:]]))
    source = source.replace("<", _MASK)
    prose = overlap(body_spans(text, source, start), [span for span in allowed if span[0] < span[1]])
    return sorted(head + prose + syntax.spans, key=START)


_ONLY_SYNTAX = Pattern(r"[ \t]*+[\n<{]")


def _blank_before(text: str, position: int) -> int:
    while text[position - 1] in " \t":
        position -= 1
    return position


class _Syntax:
    """Finds code blocks, modules, tags and expressions, in one pass."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.masked: list[tuple[int, int]] = []
        self.spans: list[Region] = []
        # What is never closed is text. This keeps the search for its end from being made again.
        self._unclosed: set[str] = set()
        self._no_ticks: dict[int, int] = {}

    def scan(self, position: int) -> None:
        while match := _CONSTRUCT.regex.search(self._text, position):
            position, construct = match.end(), match.lastgroup
            if construct == "ticks":
                position = self._code_end(match)
            elif construct and construct not in self._unclosed:
                start = match.start(construct)
                if end := getattr(self, f"_{construct}")(start, position):
                    self.masked.append((start, end))
                    position = end

    def _code_end(self, opener: re.Match[str]) -> int:
        if self._no_ticks.get(len(opener[0]), 0) < opener.end():
            reached = len(self._text)
            for mark in _TICKS_OR_BLOCK.regex.finditer(self._text, opener.end()):
                if mark[0] == opener[0]:
                    return mark.end()
                if mark[0][0] == "\n":
                    reached = mark.start()
                    break
            self._no_ticks[len(opener[0])] = reached
        return opener.end()

    def _fence(self, start: int, position: int) -> int:
        text, marks = self._text, self._text[start:position]
        content = line_end(text, position)
        closer = re.compile(rf"\n[ \t>]*+{marks}{marks[0]}*+[ \t]*+(?=\n)").search(text, content)
        content_end, end = closer.span() if closer else (len(text) - 1, len(text) - 1)
        if text.startswith("mdx-code-block", position):  # Docusaurus unwraps this
            self.spans.append((content, content_end, Injection("mdx")))
        elif content + 1 < content_end:
            self.spans += fence_spans(text, start, content + 1, content_end)
        return end

    def _module(self, start: int, position: int) -> int | None:
        text = self._text
        above = text[text.rfind("\n", 0, start - 1) + 1 : start - 1]
        if not _ENDS_BLOCK.regex.match(above) and not (self.masked and self.masked[-1][1] == start - 1):
            return None  # The line goes on with a paragraph
        end = statements_end(text, start)
        self.spans.append((start, end, Injection("javascript")))
        return end

    def _comment(self, start: int, position: int) -> int | None:
        end = self._text.find("-->", position)
        if end < 0:
            self._unclosed.add("comment")
            return None
        if " " in self._text[position:end].strip():
            self.spans += comment_spans(self._text, position, end, Kind.COMMENT)
        return end + 3

    def _expression(self, start: int, position: int) -> int | None:
        end = None if "expression" in self._unclosed else expression_end(self._text, start)
        if end is None:
            self._unclosed.add("expression")
        elif " " in self._text[position:end] and has_letter(self._text, position, end):
            self.spans.append((position, end - 1, Injection("javascript")))
        return end

    def _tag(self, start: int, position: int) -> int | None:
        text, count, attributes = self._text, len(self.spans), start
        while (token := _IN_TAG.regex.search(text, position)) and token[0] != "<":
            position = token.end()
            if token[0] in "{>":
                self.spans += attribute_spans(text, attributes, token.start())
            if token[0] == ">":
                return position
            if token[0] == "{":
                position = attributes = self._expression(token.start(), position) or position
        if not token:
            self._unclosed.add("tag")
        del self.spans[count:]
        return None
