"""Constructs that only one language has."""

import re
from collections.abc import Callable

from se_lint.text.code.comments import comment_spans
from se_lint.text.code.lexer import Syntax
from se_lint.text.code.strings import string_spans
from se_lint.text.code.syntax import delimited_end, expects_operand, read
from se_lint.text.extract import extractor_of
from se_lint.text.scanning import Pattern, as_kind, embedded, keyword, line_end, previous_character
from se_lint.text.spans import Kind, Span

_STATEMENT_END = Pattern(r" *+\n")
# PLY reads its grammar from the docstrings of such functions.
_PARSER_RULE = Pattern(r"\s*+def [pt]_\w++\((?:self, ?)?[pt]\):")


def python_docstrings(code: str) -> Callable[[int, int], bool]:
    """Tells, for strings in the order of the file, whether each is a statement of its own."""
    depth = counted = 0

    def is_docstring(start: int, end: int) -> bool:
        nonlocal depth, counted
        if code[start] != '"' or not _STATEMENT_END.regex.match(code, end):
            return False
        line = code.rfind("\n", 0, start)
        if code[line:start].strip() not in ("", "r", "u", "R") or code[line - 1 : line] == "\\":
            return False
        if _PARSER_RULE.regex.match(code, code.rfind("\n", 0, line) + 1, line):
            return False
        before = previous_character(code, line)
        if before in ("(", "[", "{", ","):
            return False
        # Brackets are closed at each `def` and `class`, so there is no need to count from further back.
        header = max(code.rfind("def ", counted, start), code.rfind("\nclass ", counted, start))
        if header >= 0 and code[header - 1].isspace():
            depth, counted = 0, header
        between = code[counted:start]
        depth += sum(map(between.count, "([{")) - sum(map(between.count, ")]}"))
        counted = start
        return depth <= 0

    return is_docstring


def _percent_literal(match: re.Match[str], spans: list[Span]) -> int | None:
    text, start = match.string, match.start()
    is_spaced = text[start - 1].isspace() and text[start + 1] not in "=,"
    if not (match.end() - start > 2 or is_spaced or expects_operand(text, start)):
        return None
    end = delimited_end(text, match.end() - 1)
    if text[start + 1] not in "wWiIrxs":
        spans += string_spans(text, [(match.end(), end - 1)])
    return end


RUBY_PERCENT = read(r"%(?<![\w)\]]%)(?:[qQwWiIrxs][^\w\s]|[(\[{<|!/'\"=,])", _percent_literal)

_NEXT_DELIMITER = Pattern(r"\s*+(?>\#.*+\s*+)*+(?=\S)")


def _quote_like(match: re.Match[str], spans: list[Span]) -> int:
    text, operator = match.string, match[0][:-1].strip()
    end = delimited_end(text, match.end() - 1)
    if operator in ("q", "qq"):
        spans += string_spans(text, [(match.end(), end - 1)])
    elif operator in ("s", "tr", "y") and end < len(text):
        if match[0][-1] not in "([{<":
            return delimited_end(text, end - 1)
        second = _NEXT_DELIMITER.regex.match(text, end)
        return delimited_end(text, second.end()) if second else end
    return end


PERL_QUOTES = [
    read(rf"{keyword(operator)}(?<![-:>&*#]{operator})(?:\#|,(?!\s)|\s*+(?!=>)[^\w\s,;)}}\]#])", _quote_like)
    for operator in ("q", "qq", "qw", "qr", "qx", "m", "s", "tr", "y")
]


def _pod(match: re.Match[str], spans: list[Span]) -> int:
    text = match.string
    cut = text.find("\n=cut", match.start())
    end = len(text) if cut < 0 else line_end(text, cut + 1)
    spans += as_kind(embedded(extractor_of("pod"), text, match.start(), end), Kind.DOC_COMMENT)
    return end


POD = read(r"=(?<=\n=)[a-z]", _pod)


def _outside_php(match: re.Match[str], spans: list[Span]) -> int | None:
    text, start = match.string, match.end()
    end = text.find("<?", start)
    if end < 0:
        # An example in a document often has no opening tag.
        if not match.start():
            return None
        end = len(text)
    # This may be the middle of a tag or a script, so nothing in it is known to be prose.
    for low, high, _ in embedded(extractor_of("html"), text, start, end):
        spans += string_spans(text, [(low, high)])
    return end


OUTSIDE_PHP = [read(r"\n(?<=\A\n)", _outside_php), read(r"\?>", _outside_php)]


def _sigil(match: re.Match[str], spans: list[Span]) -> int:
    return delimited_end(match.string, match.end() - 1)


ELIXIR_SIGIL = read(r"~[A-Za-z][/|(\[{<]", _sigil)


def _dollar_quote(match: re.Match[str], spans: list[Span]) -> int | None:
    """The body of a function is more SQL, with comments of its own. Any other such literal is data."""
    text, start = match.string, match.start()
    if text[max(start - 20, 0) : start].rstrip().lower().endswith(("as", "do")):
        return match.end()
    if text[match.end() : match.end() + 20].lstrip().lower().startswith((";", "language")):
        return match.end()
    end = text.find(match[0], match.end())
    return len(text) if end < 0 else end + len(match[0])


SQL_DOLLAR_QUOTE = read(r"\$(?<!\w\$)[A-Za-z_]*+\$", _dollar_quote)


def _ini_value(match: re.Match[str], spans: list[Span]) -> int:
    spans += string_spans(match.string, [(match.start() + 1, match.end())])
    return match.end()


INI_VALUE = read(r"=(?>[^\\\n]++|\\(?s:.))*+", _ini_value)


def _directive_message(match: re.Match[str], spans: list[Span]) -> int:
    spans += string_spans(match.string, [match.span("message")])
    return match.end()


DIRECTIVE_MESSAGE = read(
    r"\#(?:error|warning|region) (?P<message>[A-Za-z](?>[^/\n]++|/(?![/*]))*+)", _directive_message
)


def whole_line_comments(*marks: str) -> list[Syntax]:
    """For formats in which the mark is plain text anywhere but at the start of a line."""
    return [read(rf"\n[ \t]*+{mark}(?!!).*+(?>\n[ \t]*+{mark}.*+)*+", _whole_lines) for mark in marks]


def _whole_lines(match: re.Match[str], spans: list[Span]) -> int:
    lines = match[0].lstrip()
    start = match.end() - len(lines) + 1
    spans += comment_spans(match.string, start, match.end(), Kind.COMMENT, lines[0])
    return match.end()
