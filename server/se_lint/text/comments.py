"""The prose in a comment, told from the doc markup, examples, pragmas and dead code around it.

One table serves every language: projects mix Javadoc, Doxygen, Markdown and Sphinx freely.
"""

import re

from se_lint.text.inline import (
    BACKTICKS,
    CODE_TAGS,
    DOCTEST,
    ENTITIES,
    FENCE,
    FIELDS,
    PARAMETER,
    ROLE,
    TAGS,
    directive,
    example,
    example_spans,
    literal_block,
)
from se_lint.text.scanning import (
    CODE,
    GAP,
    PIECE,
    Markup,
    Pattern,
    Rows,
    block_end,
    carve,
    either,
    filled,
    indent_at,
    last_group,
    line_end,
    match_end,
    merged,
)
from se_lint.text.spans import Kind, Region
from se_lint.text.strings import FUNCTION_WORD, string_spans

# What a tool reads, up to any reason that follows.
_PRAGMA = (
    r"(?:noqa\b|type: ?ignore|pragma\b|nosec\b|NOSONAR|NOLINT|nolint\b|noinspection\b|shellcheck [a-z]+="
    r"|(?:es|ts|style|swift|yaml|markdown|ox|js)[lh]int[-: ](?:dis|en|ign|[\w/@-]++:)|@jsx|-\*-"
    r"|(?:prettier|biome|deno-lint)-ignore|(?:istanbul|[cv]8|hadolint) ignore|clang-format o|go:[a-z]"
    r"|\+[a-z]++[: =]|\# source(?:Mapping)?URL|globals? \w++[,:]|\$[A-Z]\w++:|webpack[A-Z]|SBATCH|compdef"
    r"|~[\^|]* [A-Z]|name: ?[\w-]++(?:[(!^$*<#]| :|(?= ?\n))"
    r"|:name [\w-]++ :|\+(?:goose|migrate) |migrate:|changeset \S++:|rollback .*;|liquibase |swagger:"
    r"|(?:pylint|pyright|mypy|ruff|flake8|fmt|isort|rubocop|phpcs|lint|vim?|coding"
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
_DOC_TAG = Pattern(
    rf"""(?x) .(?: (?:code|verbatim|dot)\b(?P<example>(?>[^@\\]++|[@\\](?!end))*+) | f[$\[][^$\]]*+
    | (?P<tag>(?i:{_NAMING_TAG}))(?:\[[a-z,\ ]*+\])?[ \t]++
      (?>{_BRACES}\s*+|\[[^\[\]\n]*+\]\ ++|[^\s$]++\ ++(?=&?\$))?(?P<name>\S++)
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


_QUOTED = Pattern(r'"((?>[^"\\\n]++|\\.)*+)"?')
_BLANK_LINES = Pattern(r"\s*\n")
_UP_TO_TAG = Pattern(r"(?>\n(?![ \t]*+@\w++\s).*+)*+")


def _has_sentence(text: str, start: int, end: int) -> bool:
    return any(match["words"] for match in _SENTENCE.regex.finditer(text, start, end))


def _doc_tag(match: re.Match[str], spans: list[Region]) -> int | None:
    tag = _DOC_TAG.regex.match(match.string, match.start())
    if tag and tag["example"]:
        spans += example_spans(match.string, *tag.span("example"))
    elif tag and tag["name"]:
        is_parameter = "param" in tag["tag"].lower() or tag["tag"].startswith("arg")
        spans.append((*tag.span("name"), Kind.PARAMETER if is_parameter else Kind.INLINE_CODE))
    return tag.end() if tag else None


def _code_line(match: re.Match[str], spans: list[Region]) -> int | None:
    text, start = match.string, match.start()
    end = line_end(text, start + 1)
    if not _CODE_SIGN.regex.search(text[start:end]) or _has_sentence(text, start, end):
        return None
    remarks = [span for span in example_spans(text, start + 1, end) if span[2] is Kind.EXAMPLE_COMMENT]
    quoted = _QUOTED.regex.finditer(text, start, end)
    strings = [span for string in quoted for span in string_spans(text, [string.span(1)]) if " " in string[1]]
    spans += filled(text, start + 1, end, merged(remarks, strings), Kind.COMMENTED_CODE)
    return end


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
    # A statement with no sign of code, such as `break`, is known by the line after it.
    after = line_end(text, end + 1) if indent_at(text, end + 1) >= own and deeper >= 4 else end
    if not _CODE_SIGN.regex.search(text[line:after]):
        return None
    if _has_sentence(text, line, end) and not text.startswith(("//", "#"), line + own):
        return None
    end = block_end(text, line, own - 1)
    spans += example_spans(text, line, end)
    return end


def _example(match: re.Match[str], spans: list[Region]) -> int:
    """What follows @example: a fence, which is cut out anyway, or an indented block, or all up to a tag."""
    text = match.string
    line = match_end(_BLANK_LINES, text, match.end())
    if text.startswith("```", line + indent_at(text, line)):
        return match.end()
    indent = indent_at(text, match.start() + 1)
    is_indented = indent_at(text, line) > indent
    end = block_end(text, match.end(), indent) if is_indented else match_end(_UP_TO_TAG, text, match.end())
    spans += example_spans(text, match.end(), end)
    return end


_INLINE: Rows = {
    rf"{ROLE}(?=`)": GAP,
    r"::(?=[ \t]*+\n[ \t]*+\n)": literal_block,
    # Quotation marks as GNU writes them, which would pair up wrongly as backticks.
    r"``?([^`'\s]++|(?<=``)[^`'\n]++(?=''))''?(?![\w`])(?![^`\n]*+`(?!\w))": CODE,
    **BACKTICKS,
    r"\{@link\w*+\s++[^\s(){}]++(?>\([^()]*+\))?\s(?=\w++ [\w -]++\})": GAP,
    r"\{@(?:link\w*+|code)\s++([^{}\n]++)\}": CODE,
    rf"\{{(?=@){_BRACES[2:]}": PIECE,
    r"<code\b[^<>]*+>?((?>[^<]++|<(?!/?(?:pre|code)\b))*+)</(?:code>)?": CODE,
    r"<pre\b>?((?>[^<]++|<(?!/pre))*+)": example,
    **CODE_TAGS,
    **TAGS,
    **ENTITIES,
    r"@(?<![^\s*({]@)(?=\w)": _doc_tag,
    r"\\(?<![^\s*({]\\)(?=\w)": _doc_tag,
    r"\]\([^\s()]*+\)": GAP,
    r"\]\[[^\[\]\n]*+\]": GAP,
    r"\[([\w.:*#]++)\](?![(\[])": CODE,
    r"\+(?<![\w+]\+)([\w.:#?!]++)\+": CODE,
    r"\|(?<![\w|]\|)(\w++)\|": CODE,
    r"\#[ ]?(?:noqa|type:|pylint:|pragma|nosec).*": GAP,
}
_LINES: Rows = {
    r"(?=\n)(?>\n[ \t]*+(?=\n))*+": _indented_block,
    **FENCE,
    r"@example\b.*": _example,
    # A tag's lone argument, as in `@group slow`, is a name.
    r"@(?!returns?|brief|summary|todo|note)\w++ ++[\w-]++(?= ?\n)": GAP,
    # docopt makes a program's options of this.
    r"[Uu]sage:((?>\s++[a-z%$]\S*+(?=.*?(?: -|[<\[])| \S++\n).*+)++)": example,
    rf"[@\\]{_CODE_TAG}[ \t].*": GAP,
    r"[@\\](?:see|file)[ \t](?![A-Za-z][a-z]*+ [a-z]++ [a-z])\s?\S*+": GAP,
    r"/// [a-z]++(?>\n(?![ \t]*+///).*+)*+": GAP,  # A script's metadata
    r"\.\. ++(?P<directive>[\w:-]+?)::(?=\s)": directive,
    r"\[[^\[\]\n]++\]: *+\S++(?=\n)": GAP,
    **DOCTEST,
    r"iex>(.*+(?>\n[ \t]*+\S.*+)*+)": example,
    **FIELDS,
    _PRAGMA: GAP,
    # A parameter as NumPy, Google and Swift document it.
    r"\*{0,2}([a-z_]\w*+)(?:(?>, \w++)*+ : \S++(?>(?:,| or| of) \S++)*+(?=\n)"
    r"|(?> \([^()\n]*+\))?:(?=\s))": PARAMETER,
    r"- (?:Parameter |(?=[a-z]))(\w++):": PARAMETER,
    _MAYBE_CODE: _code_line,
}
_NOT_THREE_WORDS = r"(?![A-Za-z][a-z]*+,? [a-z]++[,.]? [a-z]++[,.]? [a-z])"
_MARKUP = Markup(_INLINE, _LINES, _NOT_THREE_WORDS)
# OCaml's, in which square brackets hold code.
_ODOC = Markup(
    {
        r"\{(?:@\w++[^\[\n]*+)?\[((?>[^\]]++|\](?!\}))*+)(?:\]\})?": example,
        r"\{v\s((?>[^v]++|v(?!\}))*+)(?:v\})?": example,
        r"\{(?:[!:%]|m |math\s)[^{}]*+\}": GAP,
        r"\{(?:[biev^_-]|\d(?::\S++)?|[uo]l|li|[LCR])\s": GAP,
        r"\[((?>[^\[\]]++|\[[^\[\]]*+\])*+)\]": CODE,
        r"\}": GAP,
        **_INLINE,
    },
    {row: action for row, action in _LINES.items() if row is not _MAYBE_CODE},
    _NOT_THREE_WORDS,
)


# Most comments are lines of words, with at most some code in backticks, and need only a small table.
_PLAIN = Pattern(
    r"(?>[ \t]*+(?!import|no[^t]|compdef|globals? |js[hl]int|pragma|\w++ ignore)[A-Za-z][a-z]*+ "
    r"(?>[A-Za-z\d ,.'!?]++|`[^`'\s]++`(?!`))*+(?:\n[ \t]*+(?://+|\#+)(?= \w)|\Z))++\Z"
)
_INLINE_CODE = Markup(BACKTICKS)


def comment_spans(
    text: str, start: int, end: int, kind: Kind, leader: str = "", in_fence: bool = False
) -> list[Region]:
    """The spans of the comment whose content is text[start:end], and whose lines may begin with `leader`."""
    if not in_fence and _PLAIN.regex.fullmatch(text, start, end):
        return carve(_INLINE_CODE, text, kind, start, end) if "`" in text[start:end] else [(start, end, kind)]
    body = text[start:end]
    column = 0
    if "\n" in body:
        # Line the first line up with the rest, and blank the leaders, so that indents can be compared.
        before = text[max(start - 60, 0) : start]
        column = len(before) - before.rfind("\n") - 1
        if leader in ("*", "(*"):
            body = body.replace(" * ", "   ").replace(" *\n", "  \n").replace(" *\t", "  \t")
        elif leader:
            body = body.replace(leader, " " * len(leader))
    head = ("\n```\n" if in_fence else "\n") + " " * column
    shift = start - len(head)
    spans: list[Region] = []
    for low, high, found in carve(_ODOC if leader == "(*" else _MARKUP, f"{head}{body}\n", Kind.PROSE):
        low, high = max(low + shift, start), min(high + shift, end)
        if low < high:
            spans.append((low, high, kind if found is Kind.PROSE else found))
    return spans


def comment_group(match: re.Match[str], spans: list[Region]) -> int:
    """Handles markup whose last group is a comment."""
    spans += comment_spans(match.string, *last_group(match), Kind.COMMENT)
    return match.end()
