"""Constructs that only one language has, and that no pattern alone can read."""

import re

from se_lint.text.code.syntax import Syntax, Tokens, delimited_end, expects_operand, read, skip
from se_lint.text.scanning import (
    Pattern,
    block_end,
    keyword,
    line_end,
)
from se_lint.text.spans import Embedding, Injection, Kind


def _percent_literal(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.start()
    is_spaced = text[start - 1].isspace() and text[start + 1] not in "=,"
    if not (match.end() - start > 2 or is_spaced or expects_operand(text, start)):
        return None
    end = delimited_end(text, match.end() - 1)
    if text[start + 1] not in "wWiIrxs":
        tokens.texts.append((match.end(), end - 1))
    return end


RUBY_PERCENT = read(r"%(?<![\w)\]]%)(?:[qQwWiIrxs][^\w\s]|[(\[{<|!/'\"=,])", _percent_literal)

_NEXT_DELIMITER = Pattern(r"\s*+(?>\#.*+\s*+)*+(?=\S)")


def _quote_like(match: re.Match[str], tokens: Tokens) -> int:
    text, operator = match.string, match[0][:-1].strip()
    end = delimited_end(text, match.end() - 1)
    if operator in ("q", "qq"):
        tokens.texts.append((match.end(), end - 1))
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


def _pod(match: re.Match[str], tokens: Tokens) -> int:
    text = match.string
    cut = text.find("\n=cut", match.start())
    end = len(text) if cut < 0 else line_end(text, cut + 1)
    tokens.regions.append((match.start(), end, Injection("pod", Embedding.DOCUMENTATION)))
    return end


POD = read(r"=(?<=\n=)[a-z]", _pod)


def _outside_php(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.end()
    end = text.find("<?", start)
    if end < 0:
        # An example in a document often has no opening tag.
        if not match.start():
            return None
        end = len(text)
    tokens.regions.append((start, end, Injection("html", Embedding.OUTPUT)))
    return end


OUTSIDE_PHP = [read(r"\n(?<=\A\n)", _outside_php), read(r"\?>", _outside_php)]


def _sigil(match: re.Match[str], tokens: Tokens) -> int:
    return delimited_end(match.string, match.end() - 1)


ELIXIR_SIGIL = read(r"~[A-Za-z][/|(\[{<]", _sigil)


def _dollar_quote(match: re.Match[str], tokens: Tokens) -> int | None:
    """The body of a function is more SQL, with comments of its own. Any other such literal is data."""
    text, start = match.string, match.start()
    if text[max(start - 20, 0) : start].rstrip().lower().endswith(("as", "do")):
        return match.end()
    if text[match.end() : match.end() + 20].lstrip().lower().startswith((";", "language")):
        return match.end()
    end = text.find(match[0], match.end())
    return len(text) if end < 0 else end + len(match[0])


SQL_DOLLAR_QUOTE = read(r"\$(?<!\w\$)[A-Za-z_]*+\$", _dollar_quote)


def _ini_value(match: re.Match[str], tokens: Tokens) -> int:
    tokens.texts.append((match.start() + 1, match.end()))
    return match.end()


INI_VALUE = read(r"=(?>[^\\\n]++|\\(?s:.))*+", _ini_value)


def _directive_message(match: re.Match[str], tokens: Tokens) -> int:
    tokens.texts.append(match.span("message"))
    return match.end()


DIRECTIVE_MESSAGE = read(
    r"\#(?:error|warning|region) (?P<message>[A-Za-z](?>[^/\n]++|/(?![/*]))*+)", _directive_message
)


def _cell_option(match: re.Match[str], tokens: Tokens) -> int:
    tokens.texts.append(match.span("value"))
    return match.end()


# Quarto, knitr and nbdev read a cell's settings from such comments.
CELL_OPTION = read(r"\#\|(?> *+[\w.-]++ ?[:=])?(?P<value>.*)", _cell_option)


def whole_line_comments(*marks: str) -> list[Syntax]:
    """For formats in which the mark is plain text anywhere but at the start of a line."""
    return [read(rf"\n[ \t]*+{mark}(?!!).*+(?>\n[ \t]*+{mark}.*+)*+", _whole_lines) for mark in marks]


def _whole_lines(match: re.Match[str], tokens: Tokens) -> int:
    lines = match[0].lstrip()
    start = match.end() - len(lines) + 1
    tokens.comments.append((start, match.end(), Kind.COMMENT, lines[0]))
    return match.end()


# YAML's scalars are told from comments and from each other by their place in a line.
_PLAIN = r"""[^\s\[\]{}"'#|>]"""
# Keys whose values are commands or expressions.
_SCRIPT_KEY = Pattern(r"(?i)(?:run|script|command|cmd|shell|args|entry|\bif|when|test|query|expr|regex)\Z")


_KEY_NAME = Pattern(r"[A-Za-z_][\w-]*+")
_KEY_PART = Pattern(r"\w{3,}+")


def _scalar(match: re.Match[str], tokens: Tokens) -> int:
    text, key = match.string, match["key"]
    start, end = match.span("plain")
    if key and _KEY_NAME.regex.fullmatch(key):
        tokens.regions.extend(
            [(*part.span(), Kind.NAME) for part in _KEY_PART.regex.finditer(text, *match.span("key"))]
        )
    if match["block"]:
        # A block is indented by more than its key, or than the dash of its item.
        parent = match["lead"] if key else match["lead"].rstrip() or match["lead"]
        start = line_end(text, match.end())
        end = block_end(text, start, len(parent) - (not key))
    if text.find(" ", start, end) < 0:
        if end - start > 3 and text[start:end].istitle() and text[start:end].isalpha():
            tokens.regions.append((start, end, Kind.LABEL))
    elif not (key and _SCRIPT_KEY.regex.search(key[-12:])):
        tokens.texts.append((start, end))
    return max(end, match.end())


# Maps whose keys are names of packages.
YAML_PACKAGE_LISTS = skip(
    r"\n(?P<parent> *+)(?:dev_)?dependencies:(?>\n(?P=parent) ++[\w-]++: ?\S*+(?=\n))++"
)

# Starts at the line end before the value's line. Quoted scalars and comments are left to other rules.
YAML_SCALARS = read(
    rf"""\n(?>---[ ]++)?(?P<lead>[ \t]*+(?>[-?][ ]++)*+)
    (?>(?P<key>"[^"\n]*+"|'[^'\n]*+'|{_PLAIN}(?>[^:\#\n]++|:(?!\s)|(?<![ ])\#)*+):(?=\s)[ \t]*+)?+
    (?>[&!]\S*+[ \t]*+)*+
    (?:(?P<block>[|>])|(?P<plain>{_PLAIN}(?>[^\#\n]++|(?<!\s)\#)*+)|(?(key)|(?!)))""".replace("\n    ", ""),
    _scalar,
)
