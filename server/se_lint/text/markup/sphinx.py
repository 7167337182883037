"""The parts of reStructuredText that doc comments use too."""

import re

from se_lint.text.scanning import GAP, Pattern, block_end, either, indent_at, line_end, match_end
from se_lint.text.spans import Span

ROLE = r":(?<![\w:]:)[\w+.-]++(?>:[\w+.-]++){0,2}:"
DOCTEST = {r">>>.*+(?>\n[ \t]*+\S.*+)*+": GAP}
FIELDS = {
    rf":{either('r?type vartype meta [aA]uthors? copyright')}\b[^:\n]*+:.*": GAP,
    r":\w[^:`\n]*+:(?=\s)": GAP,
}

# Directives whose argument and body are prose.
_ADMONITION = Pattern(
    "admonition|attention|caution|centered|danger|error|hint|important|note|rubric|seealso|sidebar|tip|todo|"
    "topic|warning|(?:list-)?table|version(?:added|changed|removed)|deprecated"
)
# Directives whose body is not prose.
_LITERAL = Pattern(
    r"code|doctest|^test|math|^(?:di)?graph|ipython|jupyter|literal|uml$|diag$|^(?:raw|toctree|autosummary|index|"
    r"productionlist|plot|mermaid|prompt|console|meta|highlight|include|image|tikz|program-output)$"
)
_OPTIONS = Pattern(r".*+(?>\n[ \t]++:[\w -]++:(?=\s).*+)*+")
_SIGNATURES = Pattern(r".*+(?>\n[ \t]++(?:[^\s.]|\.[^.]).*+)*+")
_ITEM_MARK = Pattern(r"[ \t]*+(?:(?:[-*+]|[\d#]++[.)]) ++)?")
_NEXT_LINE = Pattern(r"\s*\n")


def directive_end(match: re.Match[str]) -> int:
    """Where the prose resumes after the `.. name::` that the match ends with."""
    text, name = match.string, match["directive"].lower()
    if _LITERAL.regex.search(name):
        return block_end(text, match.end(), indent_at(text, match.start() + 1))
    if _ADMONITION.regex.fullmatch(name):
        return match.end()
    has_signature = "(" in text[match.end() : line_end(text, match.end())]
    return match_end(_SIGNATURES if has_signature else _OPTIONS, text, match.end())


def literal_block(match: re.Match[str], spans: list[Span]) -> int:
    """Skips the indented block that the match, at the end of a line, announces."""
    text = match.string
    line = text.rfind("\n", 0, match.start()) + 1
    indent = len(text[line : match_end(_ITEM_MARK, text, line)].expandtabs())
    # The block ends where its own indent does, which may be deeper than the paragraph's.
    indent = max(indent, indent_at(text, match_end(_NEXT_LINE, text, match.end())) - 4)
    return block_end(text, match.end(), indent)
