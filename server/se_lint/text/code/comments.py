"""The prose in a comment, without the doc markup, examples, pragmas and dead code around it.

One table serves every language: projects mix Javadoc, Doxygen, Markdown and Sphinx freely.
"""

import re

from se_lint.text.code.strings import FUNCTION_WORD
from se_lint.text.inline import (
    BACKTICKS,
    CODE_TAGS,
    DOCTEST,
    ENTITIES,
    FENCE,
    FIELDS,
    ROLE,
    TAGS,
    directive_end,
    literal_block,
)
from se_lint.text.scanning import (
    GAP,
    PIECE,
    Markup,
    Pattern,
    block_end,
    carve,
    either,
    indent_at,
    line_end,
    match_end,
    matching,
)
from se_lint.text.spans import Kind, Region

# What a tool reads, up to any reason that follows.
_PRAGMA = (
    r"(?:noqa\b|type: ?ignore|pragma\b|nosec\b|NOSONAR|NOLINT|nolint\b|noinspection\b|shellcheck [a-z]+="
    r"|(?:es|ts|style|swift|yaml|markdown|ox|js)[lh]int[-: ](?:dis|en|ign|[\w/@-]++:)|@jsx|-\*-"
    r"|(?:prettier|biome|deno-lint)-ignore|(?:istanbul|[cv]8|hadolint) ignore|clang-format o|go:[a-z]"
    r"|\+[a-z]++[: =]|\# source(?:Mapping)?URL|globals? \w++[,:]|\$[A-Z]\w++:|webpack[A-Z]|SBATCH|compdef"
    r"|~[\^|]* [A-Z]|name: \w++ :|(?:pylint|pyright|mypy|ruff|flake8|fmt|isort|rubocop|phpcs|lint|vim?|coding"
    r"|frozen_string_literal|renovate|yaml-language-server|RUN|CHECK[\w-]*+|SPDX-[\w-]++|depends|Provides"
    r"|Required-St\w++):|(?:purgecss|type:) \S++ ?(?=\n)|js[hl]int |(?:PBS|BSUB) -"
    r"|(?!todo|fixme|note)[a-z]++:[a-z]++ \S++ ?(?=\n))"
    r"(?>[^ \n]++| (?!--? |\# |// ))*+"
)
_BRACES = r"\{(?>[^{}]++|\{(?>[^{}]++|\{[^{}]*+\})*+\})*+\}"
_NAMING_TAG = either(
    "t?param arg argument prop property throws? exception raise retval ref p a c var template typedef "
    "callback yieldparam option defgroup addtogroup ingroup section subsection page memberof class"
)
_CODE_TAG = either(
    "author sa since version type fn def name module namespace extends implements import include "
    "copyright license alias method func function link copydoc covers dataProvider package use"
)
_DOC_TAG = matching(
    rf"""(?x) .(?: (?:code|verbatim|dot)\b(?>[^@\\]++|[@\\](?!end))*+ | f[$\[][^$\]]*+
    | {_NAMING_TAG}(?:\[[a-z,\ ]*+\])?[ \t]++(?>{_BRACES}\s*+|\[[^\[\]\n]*+\]\ ++|[^\s$]++\ ++(?=&?\$))?\S++
    | [\w\\-]++(?>[ \t]++(?:{_BRACES}|\[[^\[\]\n]*+\])|\((?>[^()]++|\([^()]*+\))*+\))? )"""
)
# The start or the end of a statement. `_code_line` then judges the whole line.
_MAYBE_CODE = (
    r"(?:[\w$.>\[\]-]++(?:\((?![\w@.-]*+\):? [A-Za-z])| ?[-+|:]?=|(?> [\w./]\S*+){0,2} --?[a-z])"
    r"|[$%] |(?=.*+(?<=[;{}]))"
    r"|(?:from [\w.]++ )?import [\w.]++(?=,| as \w++\n|\n)|\# ?(?:include|define|undef|ifn?def|endif)\b"
    r"|(?:def|fn|func|function|class) \w++[(:]|(?:let|var|const|val|export) (?:mut )?\w++ ?[=:])"
)
_SENTENCE = Pattern(
    rf"""(?x) "[^"\n]*+" | (?<!\w)'[^'\n]*+'
    | (?<![^\s(])(?P<words> (?:[A-Za-z][a-z']*+,?\ ){{3}}[a-z]{{2,}}+(?![\w(=])
                          | (?!(?:if|for|in|not|and|or|is|with|from|a)\ )(?i:{FUNCTION_WORD})\ [a-z]{{2}} )"""
)
_CODE_SIGN = Pattern(r"[=(){}\[\]$#_]|\w\.\w|\s--?[a-z]|\A\s*+(?:from|import|return|def|class|use|using)\b")
_LIST_OR_FIELD = Pattern(
    r"[ \t]*+(?:[-*+•o] |\(?\w{1,2}[.)] |[@\\:]\w|\.\. |[\w*]++(?: \([^()\n]*+\))? ?:\s)"
)


_BLANK_LINES = Pattern(r"\s*\n")
_UP_TO_TAG = Pattern(r"(?>\n(?![ \t]*+@\w++\s).*+)*+")


def _has_sentence(text: str, start: int, end: int) -> bool:
    return any(match["words"] for match in _SENTENCE.regex.finditer(text, start, end))


def _code_line(match: re.Match[str], spans: list[Region]) -> int | None:
    text, start = match.string, match.start()
    end = line_end(text, start + 1)
    return end if _CODE_SIGN.regex.search(text[start:end]) and not _has_sentence(text, start, end) else None


def _indented_block(match: re.Match[str], spans: list[Region]) -> int | None:
    """After a blank line, deeper lines are an example unless they read as a list or a quotation."""
    text, start, line = match.string, match.start(), match.end() + 1
    own = indent_at(text, line)
    if own < 2:
        return None
    above = text[text.rfind("\n", 0, start) + 1 : start].expandtabs()
    deeper = own - len(above) + len(above.lstrip())
    if deeper < 2 or not above.strip() or _LIST_OR_FIELD.regex.match(text, line):
        return None
    end = line_end(text, line)
    if not _CODE_SIGN.regex.search(text[line:end]):
        return None
    if _has_sentence(text, line, end) and not text.startswith(("//", "#"), line + own):
        return None
    return block_end(text, line, own - 1)


def _example(match: re.Match[str], spans: list[Region]) -> int:
    """What follows @example: a fence, which is cut out anyway, or an indented block, or all up to a tag."""
    text = match.string
    line = match_end(_BLANK_LINES, text, match.end())
    if text.startswith("```", line + indent_at(text, line)):
        return match.end()
    indent = indent_at(text, match.start() + 1)
    if indent_at(text, line) > indent:
        return block_end(text, match.end(), indent)
    return match_end(_UP_TO_TAG, text, match.end())


def _directive(match: re.Match[str], spans: list[Region]) -> int:
    return directive_end(match)


_MARKUP = Markup(
    {
        rf"{ROLE}(?=`)": GAP,
        r"::(?=[ \t]*+\n[ \t]*+\n)": literal_block,
        # Quotation marks as GNU writes them, which would pair up wrongly as backticks.
        r"``?(?:[^`'\s]++''?|(?<=``)[^`'\n]++'')(?![\w`])(?![^`\n]*+`(?!\w))": PIECE,
        **BACKTICKS,
        r"\{@link\w*+\s++[^\s(){}]++(?>\([^()]*+\))?\s(?=\w++ [\w -]++\})": GAP,
        rf"\{{(?=@){_BRACES[2:]}": PIECE,
        r"<(?:pre|code)\b(?>[^<]++|<(?!/?(?:pre|code)\b))*+</": PIECE,
        r"<pre\b(?>[^<]++|<(?!/pre))*+": GAP,
        **CODE_TAGS,
        **TAGS,
        **ENTITIES,
        r"@(?<![^\s*({]@)(?=\w)": _DOC_TAG,
        r"\\(?<![^\s*({]\\)(?=\w)": _DOC_TAG,
        r"\]\([^\s()]*+\)": GAP,
        r"\]\[[^\[\]\n]*+\]": GAP,
        r"\[[\w.:*#]++\](?![(\[])": PIECE,
        r"\+(?<![\w+]\+)[\w.:#?!]++\+": PIECE,
        r"\|(?<![\w|]\|)\w++\|": PIECE,
        r"\#[ ]?(?:noqa|type:|pylint:|pragma|nosec).*": GAP,
    },
    {
        r"(?=\n)(?>\n[ \t]*+(?=\n))*+": _indented_block,
        FENCE: GAP,
        r"@example\b.*": _example,
        # A tag's lone argument, as in `@group slow`, is a name.
        r"@(?!returns?|brief|summary|todo|note)\w++ ++[\w-]++(?= ?\n)": GAP,
        # docopt makes a program's options of this.
        r"[Uu]sage:(?>\s++[a-z%$]\S*+(?=.*?(?: -|[<\[])| \S++\n).*+)++": GAP,
        rf"[@\\]{_CODE_TAG}[ \t].*": GAP,
        r"[@\\](?:see|file)[ \t](?![A-Za-z][a-z]*+ [a-z]++ [a-z])\s?\S*+": GAP,
        r"/// [a-z]++(?>\n(?![ \t]*+///).*+)*+": GAP,  # A script's metadata
        r"\.\. ++(?P<directive>[\w:-]+?)::(?=\s)": _directive,
        r"\[[^\[\]\n]++\]: *+\S++(?=\n)": GAP,
        **DOCTEST,
        r"iex>.*+(?>\n[ \t]*+\S.*+)*+": GAP,
        **FIELDS,
        _PRAGMA: GAP,
        # A parameter as NumPy, Google and Swift document it.
        r"\*{0,2}[a-z_]\w*+(?:(?>, \w++)*+ : \S++(?>(?:,| or| of) \S++)*+(?=\n)"
        r"|(?> \([^()\n]*+\))?:(?=\s))": GAP,
        r"- (?:Parameter \w++|[a-z]\w*+):": GAP,
        _MAYBE_CODE: _code_line,
    },
    only=r"(?![A-Za-z][a-z]*+,? [a-z]++[,.]? [a-z]++[,.]? [a-z])",
)


# Most comments are lines of words, with at most some code in backticks, and need only a small table.
_PLAIN = Pattern(
    r"(?>[ \t]*+(?!import|no[^t]|compdef|globals? |js[hl]int|pragma|\w++ ignore)[A-Za-z][a-z]*+ "
    r"(?>[A-Za-z\d ,.'!?]++|`[^`'\s]++`(?!`))*+(?:\n[ \t]*+(?://+|\#+)(?= \w)|\Z))++\Z"
)
_INLINE_CODE = Markup(BACKTICKS)


def comment_spans(text: str, start: int, end: int, kind: Kind, leader: str = "") -> list[Region]:
    """The spans of the comment whose content is text[start:end], and whose lines may begin with `leader`."""
    if _PLAIN.regex.fullmatch(text, start, end):
        return carve(_INLINE_CODE, text, kind, start, end) if "`" in text[start:end] else [(start, end, kind)]
    body = text[start:end]
    column = 0
    if "\n" in body:
        # Line the first line up with the rest, and blank the leaders, so that indents can be compared.
        before = text[max(start - 60, 0) : start]
        column = len(before) - before.rfind("\n") - 1
        if leader == "*":
            body = body.replace(" * ", "   ").replace(" *\n", "  \n").replace(" *\t", "  \t")
        elif leader:
            body = body.replace(leader, " " * len(leader))
    shift = start - column - 1
    spans: list[Region] = []
    for low, high, _ in carve(_MARKUP, f"\n{' ' * column}{body}\n", kind):
        low += shift
        high += shift
        spans.append((low if low > start else start, high if high < end else end, kind))
    return spans


def comment_group(match: re.Match[str], spans: list[Region]) -> int:
    """Handles markup whose pattern has a group named `comment`."""
    spans += comment_spans(match.string, *match.span("comment"), Kind.COMMENT)
    return match.end()
