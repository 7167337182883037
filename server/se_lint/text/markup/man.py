"""Manual pages, in the man and mdoc macros."""

from se_lint.text.code.comments import comment_group
from se_lint.text.scanning import GAP, PIECE, STYLE, Markup, carve
from se_lint.text.spans import Kind, Span

_FONT = r"\\f(?:\[\w*+\]|\(..|.)"
_MAN = Markup(
    {
        r'\\"(?P<comment>.*)': comment_group,
        # Bold marks what is typed as it stands, and one word in italics a placeholder.
        r"\\f(?:B|\(C.|\[[BC]\w*+\]|C|I(?=[^\s\\]*+\\))(?>[^\\\n]++|\\[^f\n])*+": PIECE,
        _FONT: STYLE,
        r"\\(?:\([el][mnq]|\(rq|\[[el][mnq]\]|\[rq\]|[ ~])": GAP,
        r"\\(?:[&%,/:|^c]|s[-+]?\d)": STYLE,
        r"\\(?:[*n]?(?:\(..|\[[^\[\]\n]*+\])|[*n].|[hvwlDoN]'[^'\n]*+'|.)": PIECE,
    },
    {
        r"""[.']\s?(?:nf|EX|Vb|EQ|TS|Bd -(?:literal|unfilled))\b"""
        r"""(?>\n(?![.'] ?(?:fi|EE|Ve|EN|TE|Ed)\b)|.++)*+""": GAP,
        r"\.(?:de|ig|am)1?\b(?>\n(?!\.\.)|.++)*+": GAP,
        r"\.S[Hh] \"?(?:SYNOPSIS|AUTHORS?|SEE ALSO)\b(?>\n(?!\.S[Hh])|.++)*+": GAP,
        r"\.(?:S[HShs]|Nd)\b": GAP,
        r"\.TP\b.*+\n.*": GAP,
        r"""(?<=\n)[.'](?!\\").*""": GAP,
    },
)


def man_spans(text: str) -> list[Span]:
    return carve(_MAN, text, Kind.PROSE)
