"""YAML's scalars, which are told from comments and from each other by their place in a line."""

import re

from se_lint.text.code.lexer import Syntax
from se_lint.text.code.strings import string_spans
from se_lint.text.code.syntax import read, skip
from se_lint.text.scanning import Pattern, block_end, line_end
from se_lint.text.spans import Kind, Span

_PLAIN = r"""[^\s\[\]{}"'#|>]"""
# Keys whose values are commands or expressions.
_SCRIPT_KEY = Pattern(r"(?i)(?:run|script|command|cmd|shell|args|entry|\bif|when|test|query|expr|regex)\Z")


_KEY_NAME = Pattern(r"[A-Za-z_][\w-]*+")
_KEY_PART = Pattern(r"\w{3,}+")


def _scalar(match: re.Match[str], spans: list[Span]) -> int:
    text, key = match.string, match["key"]
    start, end = match.span("plain")
    if key and _KEY_NAME.regex.fullmatch(key):
        spans += [(*part.span(), Kind.NAME) for part in _KEY_PART.regex.finditer(text, *match.span("key"))]
    if match["block"]:
        # A block is indented by more than its key, or than the dash of its item.
        parent = match["lead"] if key else match["lead"].rstrip() or match["lead"]
        start = line_end(text, match.end())
        end = block_end(text, start, len(parent) - (not key))
    if text.find(" ", start, end) > 0 and not (key and _SCRIPT_KEY.regex.search(key[-12:])):
        spans += string_spans(text, [(start, end)])
    return max(end, match.end())


# Maps whose keys are names of packages.
PACKAGE_LISTS = skip(r"\n(?P<parent> *+)(?:dev_)?dependencies:(?>\n(?P=parent) ++[\w-]++: ?\S*+(?=\n))++")

# Starts at the line end before the value's line. Quoted scalars and comments are left to other rules.
SCALARS: Syntax = read(
    rf"""\n(?>---[ ]++)?(?P<lead>[ \t]*+(?>[-?][ ]++)*+)
    (?>(?P<key>"[^"\n]*+"|'[^'\n]*+'|{_PLAIN}(?>[^:\#\n]++|:(?!\s)|(?<![ ])\#)*+):(?=\s)[ \t]*+)?+
    (?>[&!]\S*+[ \t]*+)*+
    (?:(?P<block>[|>])|(?P<plain>{_PLAIN}(?>[^\#\n]++|(?<!\s)\#)*+)|(?(key)|(?!)))""".replace("\n    ", ""),
    _scalar,
)
