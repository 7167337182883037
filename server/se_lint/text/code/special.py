"""Constructs that only one language has, and that no pattern alone can read."""

import re

from se_lint.text.code.syntax import (
    ENTER,
    LEAVE,
    SKIP,
    Mode,
    Syntax,
    TokenRule,
    Tokens,
    delimited_end,
    is_argument,
    line_comment,
    read,
    skip,
    string,
)
from se_lint.text.scanning import (
    Pattern,
    block_end,
    indent_at,
    line_end,
    match_end,
)
from se_lint.text.spans import Embedding, Injection, Kind

_INTERPOLATION = r"\#\{(?>[^{}\n]++|\{[^{}\n]*+\})*+\}"


def _percent_literal(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.start()
    starts_line = text[tokens.code_end(start) : start].count("\n") and text[start + 1] != "="
    if not (match.end() - start > 2 or starts_line or is_argument(tokens, start)):
        return None
    is_raw = text[start + 1] in "qwis" or match[0][-1] == "#"
    end = delimited_end(text, match.end() - 1, code="" if is_raw else _INTERPOLATION)
    if text[start + 1] not in "wWiIrxs":
        tokens.texts.append((match.end(), end - 1))
    return end


RUBY_PERCENT = read(r"%(?<![\w)\]]%)[qQwWiIrxs]?[^\w\s]", _percent_literal)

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
    read(rf"{operator}(?<![\w$@%:>&*#-]{operator})(?:\#|,(?!\s)|\s*+(?!=>)[^\w\s,;)}}\]#])", _quote_like)
    for operator in ("q", "qq", "qw", "qr", "qx", "m", "s", "tr", "y")
]


def _pod(match: re.Match[str], tokens: Tokens) -> int:
    text = match.string
    cut = text.find("\n=cut", match.start())
    end = len(text) if cut < 0 else line_end(text, cut + 1)
    tokens.regions.append((match.start(), end, Injection("pod", Embedding.DOCUMENTATION)))
    return end


POD = read(r"=(?<=\n=)[a-z]", _pod)


_PHP_OPENER = Pattern(r"<\?(?!xml)")


def _outside_php(match: re.Match[str], tokens: Tokens) -> int | None:
    text, start = match.string, match.end()
    opener = _PHP_OPENER.regex.search(text, start)
    # An example in a document often has no opening tag.
    if not opener and not match.start() and tokens.is_example:
        return None
    end = opener.start() if opener else len(text)
    tokens.regions.append((start, end, Injection("html", Embedding.OUTPUT)))
    return end


OUTSIDE_PHP = [read(r"\n(?<=\A\n)", _outside_php), read(r"\?>", _outside_php)]


def _sigil(match: re.Match[str], tokens: Tokens) -> int:
    text, (start, content) = match.string, match.span()
    is_raw = text[start + 1].isupper()
    if match[0].endswith(('"""', "'''")):
        closer = re.compile(rf"\n[ \t]*+{match[0][-3:]}").search(text, content)
        content_end, end = closer.span() if closer else (len(text), len(text))
    else:
        end = delimited_end(text, content - 1, nests=False, code="" if is_raw else _INTERPOLATION)
        content_end = end - 1
    if match[0][1] in "sScC":
        tokens.texts.append((content, content_end))
    elif match[0][1] in "HLE":
        tokens.regions.append((content, content_end, Injection("html", Embedding.OUTPUT)))
    return end


SIGIL = read(r"""~(?:[a-z]|[A-Z][A-Z\d]*+)(?:"{3}|'{3}|["'/|(\[{<])""", _sigil)

_BODY_START = Pattern(r"(?i)\b(?:as|do(?: language \w++)?)\s*+\Z")
_OTHER_LANGUAGE = Pattern(r"(?i)\blanguage\s++'?+(?!sql|plpgsql)")


def _dollar_quote(match: re.Match[str], tokens: Tokens) -> int:
    """The body of a function is more SQL, with comments of its own. Any other such literal is data."""
    text, (start, content) = match.string, match.span()
    if (
        text[max(start - 10, 0) : start].lower() == "delimiter "
    ):  # MySQL's client then ends statements with it
        tokens.settings["delimiter"] = match[0]
    if match[0] == tokens.settings.get("delimiter"):
        return content
    closer = text.find(match[0], content)
    if closer < 0:
        return len(text)
    end = closer + len(match[0])
    around = text[max(start - 300, 0) : start].rpartition(";")[2], text[end : end + 100].partition(";")[0]
    if _BODY_START.regex.search(around[0][-40:]) and not any(map(_OTHER_LANGUAGE.regex.search, around)):
        tokens.regions.append((content, closer, Injection("sql")))
    return end


SQL_DOLLAR_QUOTE = read(r"\$(?:(?<!\w\$)|(?<=END\$)(?=\$))(?:[^\W\d]\w*+)?\$", _dollar_quote)


def _oracle_quote(match: re.Match[str], tokens: Tokens) -> int:
    closer = match[0][-1].translate(str.maketrans("([{<", ")]}>")) + "'"
    end = match.string.find(closer, match.end())
    return len(match.string) if end < 0 else end + 2


ORACLE_QUOTE = read(r"'(?:(?<=\W[qQ]')|(?<=\W[nN][qQ]'))\S", _oracle_quote)


_RECIPE = Pattern(r"(?>[^\\\n]++|\\(?s:.))*+")


def _recipe_prefix(match: re.Match[str], tokens: Tokens) -> int:
    tokens.settings["prefix"] = match["prefix"] or " " * ("+" in match[0] or "$" in match[0])
    return match.end()


def _prefixed_recipe(match: re.Match[str], tokens: Tokens) -> int | None:
    is_recipe = match.string[match.end()] == tokens.settings.get("prefix")
    return match_end(_RECIPE, match.string, match.end()) if is_recipe else None


MAKE_RECIPES = [
    read(r"\n\.RECIPEPREFIX *+[:+?]*+= *+(?:\$.*+|(?P<prefix>[^\s#]?))", _recipe_prefix),
    skip(rf"\n\t(?![ \t@]*+\#){_RECIPE.source}"),
    # A recipe on its rule's line.
    skip(rf"\n[\w$(%.][^\n#=:;]*+:[^\n#=;]*+;{_RECIPE.source}"),
    read(r"\n(?=[^\w\n\t#$.])", _prefixed_recipe),
]

_SAID_IN_RECIPE = Pattern(r"""(?m)^[ \t@]++\#(?!!)(.*)|"([^"\n]*+)"|'([^'\n]*+)'""")


def _just_recipe(match: re.Match[str], tokens: Tokens) -> int:
    """Its lines may be in any language, so nothing in them is known to be a comment."""
    tokens.regions += [
        (*part.span(), Kind.NAME) for part in _KEY_PART.regex.finditer(match.string, *match.span("recipe"))
    ]
    for said in _SAID_IN_RECIPE.regex.finditer(match.string, *match.span("body")):
        tokens.texts.append(said.span(said.lastindex or 0))
    return match.end()


JUST_RECIPE = read(
    r"""\n@?(?P<recipe>[\w-]++)(?>[^\n:#"'`]++|"(?>[^"\\\n]++|\\.)*+"|'[^'\n]*+'|`[^`\n]*+`)*+:(?![=:])"""
    r"(?P<body>.*+(?>\n++[ \t].*+)*+)",
    _just_recipe,
)


_DEFINING = Pattern(r"\b(?:fun|class|va[lr]|object|def) (?:\w++\.)?\Z")


def _backtick_name(match: re.Match[str], tokens: Tokens) -> int:
    """Kotlin's tests are named by sentences."""
    if _DEFINING.regex.search(match.string, max(match.start() - 60, 0), match.start()):
        words = _KEY_PART.regex.finditer(match.string, *match.span())
        tokens.regions += [(*word.span(), Kind.NAME) for word in words if word.string[word.end()] != "'"]
    return match.end()


BACKTICK_NAME = read(r"`[^`\n]*+`", _backtick_name)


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


_TEMPLATE_LINE = Pattern(r"\n[ \t]*+\{[{%](?![^\n]*?\}: ).*")
_PLAIN_LINE = Pattern(
    r"(?>\n[ \t]*+(?=\n))*+\n( *+)(?!\{[{%]|---)[^\s#](?>[^:#\n]++|:(?!\s)|(?<!\s)\#)*+(?!:)"
)


def _parent_indent(text: str, line: int) -> int:
    """That of the key above a block whose mark has a line to itself."""
    above = text.rfind("\n", 0, line) + 1
    return indent_at(text, above) if text.endswith(":", 0, line) else -1


def _scalar(match: re.Match[str], tokens: Tokens) -> int:
    text, key = match.string, match["key"]
    start, end = match.span("plain")
    if key and key.isidentifier():
        if len(key) > 2:
            tokens.regions.append((*match.span("key"), Kind.NAME))
    elif key and _KEY_NAME.regex.fullmatch(key):
        tokens.regions.extend(
            [(*part.span(), Kind.NAME) for part in _KEY_PART.regex.finditer(text, *match.span("key"))]
        )
    # A value's further lines are indented by more than its key, or its item's dash.
    parent = len(match["lead"] if key else match["lead"].rstrip() or match["lead"]) - (not key)
    if match["block"]:
        start = line_end(text, match.end())
        if (mark := text.find(" #", match.end(), start)) >= 0:
            tokens.comments.append((mark + 2, start, Kind.COMMENT, "#"))
        parent = parent if key or match["lead"].strip() else _parent_indent(text, match.start())
        end = block_end(text, start, parent)
        # A template's statement, which is gone before the YAML is read, ends nothing.
        while statement := _TEMPLATE_LINE.regex.match(text, end):
            end = block_end(text, statement.end(), parent)
    elif match["plain"]:
        while (line := _PLAIN_LINE.regex.match(text, end)) and len(line[1]) > parent:
            end = line.end()
    if text.find(" ", start, end) < 0:
        if end - start > 3 and text[start:end].istitle() and text[start:end].isalpha():
            tokens.regions.append((start, end, Kind.LABEL))
    elif not (key and _SCRIPT_KEY.regex.search(key[-12:])):
        tokens.texts.append((start, end))
    return max(end, match.end())


# Maps whose keys are names of packages.
_YAML_PACKAGE_LISTS = skip(
    r"\n(?P<parent> *+)(?:dev_)?dependencies:(?>\n(?P=parent) ++[\w-]++: ?\S*+(?=\n))++"
)

# Starts at the line end before the value's line. Quoted scalars and comments are left to other rules.
_YAML_SCALARS = read(
    rf"""\n(?>---[ ]++)?(?P<lead>[ \t]*+(?>[-?][ ]++)*+)
    (?>(?P<key>"[^"\n]*+"|'[^'\n]*+'|{_PLAIN}(?>[^:\#\n]++|:(?!\s)|(?<![ ])\#)*+):(?=\s)[ \t]*+)?+
    (?>[&!]\S*+[ \t]*+)*+
    (?:(?P<block>[|>])|(?P<plain>{_PLAIN}(?>[^\#\n]++|(?<!\s)\#)*+)|(?(key)|(?!)))""".replace("\n    ", ""),
    _scalar,
)

_YAML_COMMENT = line_comment("#", after=r"\s")
_YAML_QUOTES = [
    string('"', multiline=True, prefix=r'(?<=[\s\[{,:]")'),
    string("'", escapes="", multiline=True, prefix=r"(?<=[\s\[{,:]')", code={"''": ""}),
]
_FLOW = {
    r"\{\{(?>[^{}]++|\}(?!\}))*+\}\}": TokenRule(SKIP),
    **dict.fromkeys((r"\[", r"\{"), TokenRule(ENTER, mode="flow")),
}
# Within brackets, lines mean nothing, and a quote opens a string only at the start of a scalar.
_YAML_FLOW = Mode(
    {
        **_FLOW,
        r"[\]}]": TokenRule(LEAVE),
        **{pattern: rule for part in (_YAML_COMMENT, *_YAML_QUOTES) for pattern, rule in part.rules.items()},
        r"(?:[&!][^\s\[\]{},]*+|\?\s)": TokenRule(SKIP),
        r"[^\s\[\]{},:#'\"](?>[^\[\]{},:#]++|:(?![\s\[\]{},])|(?<!\s)\#)*+": TokenRule(SKIP),
    }
)
YAML = [_YAML_PACKAGE_LISTS, _YAML_SCALARS, _YAML_COMMENT, *_YAML_QUOTES, Syntax(_FLOW, {"flow": _YAML_FLOW})]
