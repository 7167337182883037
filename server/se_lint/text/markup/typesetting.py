"""The input of typesetters: LaTeX, manual pages in the man and mdoc macros, and Perl's POD."""

import re

from se_lint.text.comments import comment_group, comment_spans
from se_lint.text.scanning import (
    GAP,
    PIECE,
    STYLE,
    Markup,
    carve,
    either,
)
from se_lint.text.spans import Kind, Region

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


def _environment(match: re.Match[str], spans: list[Region]) -> int:
    closer = f"\\end{{{match['environment']}}}"
    end = match.string.find(closer, match.end())
    return len(match.string) if end < 0 else end + len(closer)


def _comment(match: re.Match[str], spans: list[Region]) -> int:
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


def latex_spans(text: str) -> list[Region]:
    return carve(_LATEX, text, Kind.PROSE)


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


def man_spans(text: str) -> list[Region]:
    return carve(_MAN, text, Kind.PROSE)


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


def pod_spans(text: str) -> list[Region]:
    return carve(_POD, text, Kind.PROSE)
