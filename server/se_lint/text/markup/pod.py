"""Perl's POD."""

from se_lint.text.scanning import GAP, PIECE, Markup, carve
from se_lint.text.spans import Kind, Span

_PARAGRAPH = r".*+(?>\n[ \t]*+\S.*+)*+"
_CONTENT = r"(?><++\s(?>[^<>]++|<(?!<)|(?<!\s)>|>(?!>))*+>++|(?>[^<>]++|<[^<>]*+>)*+>)"
_POD = Markup(
    {
        rf"<(?<=[CLFXEZ]<){_CONTENT}": PIECE,
        # Italics and bold around one word mark a parameter, an option or a program.
        **{rf"{code}<[^\s<>]*+>": PIECE for code in "IB"},
        **{f"{code}<": GAP for code in "IBS"},
    },
    {
        rf"\n[ \t]++\S{_PARAGRAPH}": GAP,
        r"=begin\b(?>\n(?!=end)|.++)*+(?:\n=end.*)?": GAP,
        r"=cut\b(?>\n(?!=[a-z])|.++)*+": GAP,
        rf"=(?:for|encoding|over)\b{_PARAGRAPH}": GAP,
        r"=(?:item|head\d) ++[a-z_$@%-]\S*+(?=\n)": GAP,
        r"=(?:item|head\d) [^\n(<$]*+[($].*": GAP,
        r"=[a-z]\w*+": GAP,
    },
)


def pod_spans(text: str) -> list[Span]:
    return carve(_POD, text, Kind.PROSE)
