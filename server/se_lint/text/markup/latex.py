"""LaTeX."""

import re

from se_lint.text.code.comments import comment_spans
from se_lint.text.scanning import GAP, PIECE, STYLE, Markup, carve, either
from se_lint.text.spans import Kind, Span

_GROUP = r"\{(?>[^{}\\]++|\\(?s:.))*+\}"
for _ in range(3):
    _GROUP = rf"\{{(?>[^{{}}\\]++|\\(?s:.)|{_GROUP})*+\}}"
_OPTION = r"\[[^\[\]]*+\]"
_ARGUMENTS = rf"(?>{_OPTION}|{_GROUP})*+"

_NOT_PROSE = either(
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|[Vv]erbatim)\*? lstlisting "
    r"minted alltt tikzpicture picture algorithmic thebibliography filecontents\*? \w*code\w* sphinxVerbatim"
)
_STYLES = either("emph text(?:bf|it|sc|sl|sf|rm|up|normal)? underline mbox")
# Commands whose argument is prose. That of any other may be a label, a file or a setting.
_PROSE_COMMANDS = either(
    "(?:sub)*section (?:sub)?paragraph chapter part (?:sub|frame)?title caption footnote(?:text)? marginpar "
    "item thanks abstract enquote todo alert"
)


def _environment(match: re.Match[str], spans: list[Span]) -> int:
    closer = f"\\end{{{match['environment']}}}"
    end = match.string.find(closer, match.end())
    return len(match.string) if end < 0 else end + len(closer)


def _comment(match: re.Match[str], spans: list[Span]) -> int:
    if not match[0].lstrip("% ").startswith(("!", "\\")):
        spans += comment_spans(match.string, match.start() + 1, match.end(), Kind.COMMENT)
    return match.end()


_LATEX = Markup(
    {
        r"%.*": _comment,
        rf"\\begin\{{(?P<environment>{_NOT_PROSE})\}}": _environment,
        r"\\(?:verb\*?|lstinline|mintinline\{\w++\})(?P<mark>[^\w\s{\[])(?>(?!(?P=mark)).)*+.?": GAP,
        rf"\\[egx]?def\b[^{{\n]*+(?>{_GROUP})?": GAP,
        rf"\\(?:href|textcolor){_GROUP}": GAP,
        rf"\\begin\{{(?:frame|\w*block)\}}(?>{_OPTION})?\{{?": GAP,  # A title follows
        rf"\\{_STYLES}\{{": STYLE,
        rf"\\{_PROSE_COMMANDS}\b\*?\{{?": GAP,
        # Accents, letters such as \ss, and hints for hyphenation.
        r"""\\["'`^~=.](?:\{\\?\w\}|\\?\w)?""": PIECE,
        r"\\(?:[cvuHkr](?:\{\w\}| \w)|(?:ss|ae|oe|aa|[oOlLi])\b(?:\{\}| )?|[-_/])": PIECE,
        rf"\{{\\(?:tt|ttfamily)\b{_GROUP[2:]}": GAP,
        r"""\{\\(?:["'`^~=.]\\?\w|\w\w?)\}""": PIECE,
        r"\\input ++[^\s{]++": GAP,
        # TeX passes over the space before an argument.
        rf"\\[A-Za-z@]++\*?(?>(?>{_OPTION})?\s(?=\{{[^\s{{}}\\]++\}}))?{_ARGUMENTS}\w*+": GAP,
        r"\\[(\[](?>[^\\]++|\\[^()\[\]])*+(?:\\[)\]])?": GAP,
        r"\\.": GAP,
        r"\$\$[^$]*+(?:\$\$)?": GAP,
        r"\$(?>[^$\\\n]++|\\.|\n(?!\n))*+\$?": PIECE,
        r"\{": STYLE,
        r"\}": STYLE,
        r"~": GAP,
        r"&": GAP,
        r"``?": GAP,
        r"''": GAP,
    }
)


def latex_spans(text: str) -> list[Span]:
    return carve(_LATEX, text, Kind.PROSE)
