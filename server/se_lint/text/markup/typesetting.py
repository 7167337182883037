"""The input of typesetters: LaTeX and Sweave, manual pages in the man and mdoc macros, and Perl's POD."""

import re

from se_lint.text.comments import comment_group, comment_spans
from se_lint.text.inline import example, example_of, example_spans
from se_lint.text.scanning import (
    CODE,
    GAP,
    PIECE,
    STYLE,
    Markup,
    Pattern,
    carve,
    either,
)
from se_lint.text.spans import Injection, Kind, Region
from se_lint.text.strings import FUNCTION_WORD

_GROUP = r"\{(?>[^{}\\]++|\\(?s:.))*+\}"
for _ in range(3):
    _GROUP = rf"\{{(?>[^{{}}\\]++|\\(?s:.)|{_GROUP})*+\}}"
_FLAT_GROUP = r"\{(?>[^{}]++|\{[^{}]*+\})*+\}"
_OPTION = r"\[[^\[\]]*+\]"
_ARGUMENTS = rf"(?>{_OPTION}|{_GROUP})*+"

_NOT_PROSE = either(
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|[Vv]erbatim)\*? lstlisting "
    r"minted alltt tikzpicture picture algorithmic thebibliography filecontents\*? \w*code\w* sphinxVerbatim"
)
_STYLES = either("emph text(?:bf|it|sc|sl|sf|rm|up|normal)? underline mbox uline hl")
# Commands whose argument is prose, and whose option is too.
_TITLES = either(
    "(?:sub)*section (?:sub)?paragraph chapter part (?:sub|frame|framesub)?title (?:sub)?caption item"
)
# Commands whose argument is prose after so many others.
_PROSE_AFTER = [
    either(
        "footnote(?:text)? margin(?:par|note) sidenote thanks abstract enquote (?:block|text)quote todo "
        "alert epigraph [fh]box (?:make|frame)box centerline only uncover visible structure note keywords "
        "text intertext texorpdfstring hyperref makecell thead shortstack sout textsu(?:per|b)script"
    ),
    either(
        "href textcolor colorbox parbox raisebox scalebox rotatebox captionof hyper(?:link|target) "
        "(?:block|text)cquote newtheorem"
    ),
    either("multicolumn multirow fcolorbox resizebox"),
]
_SETTINGS = rf"(?><[^<>\n]*+>|{_OPTION})*+"
_ARGUMENT = Pattern(f"{_GROUP}|{_OPTION}")
_SETTING_VALUE = Pattern(rf"(?<==){_FLAT_GROUP}")
_SENTENCE = Pattern(rf"(?i)(?:[a-z]{{2}},? |[{{\[]){FUNCTION_WORD} [a-z]{{2}}|[{{\[][a-z]++(?> [a-z]++){{2}}")
_TEXT_IN_MATH = Pattern(r"\\(?:text|mbox|intertext)\{(?=[^{}$\\ ]*+ )([^{}$\\]*+)\}")


def _command(match: re.Match[str], spans: list[Region]) -> int:
    """An argument of any other command may be a label, a file or a setting, so it is never rewritten."""
    text = match.string
    if " " in match[0] and not match[0].startswith(
        ("\\cite", "\\label", "\\ref", "\\bib", "\\use", "\\author")
    ):
        for argument in _ARGUMENT.regex.finditer(text, *match.span()):
            is_settings = "=" in argument[0][:30]
            for part in _SETTING_VALUE.regex.finditer(text, *argument.span()) if is_settings else [argument]:
                if not _SENTENCE.regex.search(part[0]):
                    continue
                found = carve(_LATEX, text, Kind.STRING, part.start() + 1, part.end() - 1)
                spans += [
                    (low, high, Kind.STRING if kind is Kind.PROSE else kind) for low, high, kind in found
                ]
    return match.end()


def _math(match: re.Match[str], spans: list[Region], end: int = 0) -> int:
    end = end or match.end()
    spans += [
        (*words.span(1), Kind.PROSE)
        for words in _TEXT_IN_MATH.regex.finditer(match.string, match.start(), end)
    ]
    return end


def _environment(match: re.Match[str], spans: list[Region]) -> int:
    text, name = match.string, match["environment"]
    closer = f"\\end{{{name}}}"
    end = text.find(closer, match.end())
    if end < 0:
        return len(text)
    if name == "minted":
        spans += example_of(match[0].rpartition("{")[2].rstrip("}"), match.end(), end)
    elif any(word in name.lower() for word in ("verbatim", "listing", "code", "alltt")):
        spans += example_spans(text, match.end(), end)
    else:
        _math(match, spans, end)
    return end + len(closer)


def _chunk(match: re.Match[str], spans: list[Region]) -> int:
    if match["chunk"]:
        spans.append((*match.span("chunk"), Injection("r")))
    return match.end()


def _comment(match: re.Match[str], spans: list[Region]) -> int:
    if not match[0].lstrip("% ").startswith(("!", "\\")):
        spans += comment_spans(match.string, match.start() + 1, match.end(), Kind.COMMENT)
    return match.end()


_LATEX = Markup(
    {
        r"%.*": _comment,
        rf"\\begin\{{(?P<environment>{_NOT_PROSE})\}}(?>{_OPTION})?(?>\{{\w++\}})?": _environment,
        r"<<(?<=\s<<)(?>[^<>\n]++|<(?!<)|>(?!>))*+>>=.*+"
        r"(?P<chunk>(?>\n(?![ \t]*+(?:@\s|<<[^<\n]*>>=)).*+)*+)(?>\n[ \t]*+@.*)?": _chunk,
        r"\\(?:texttt|lstinline|code)\{([^{}]*+)\}": CODE,
        r"\\(?:verb\*?|lstinline|mintinline\{\w++\})(?P<mark>[^\w\s{\[])((?>(?!(?P=mark)).)*+).?": CODE,
        rf"\\[egx]?def\b[^{{\n]*+(?>{_GROUP})?": GAP,
        rf"\\begin\{{(?:frame|\w*block)\}}(?>{_OPTION})?\{{?": GAP,  # A title follows
        rf"\\{_STYLES}\{{": STYLE,
        rf"\\{_TITLES}\b\*?\{{?": GAP,
        **{
            rf"\\{names}\b\*?{_SETTINGS}(?>{_FLAT_GROUP}{_SETTINGS}){{{count}}}\{{?": GAP
            for count, names in enumerate(_PROSE_AFTER)
        },
        # Accents, letters such as \ss, and hints for hyphenation.
        r"""\\["'`^~=.](?:\{\\?\w\}|\\?\w)?""": PIECE,
        r"\\(?:[cvuHkr](?:\{\w\}| \w)|(?:ss|ae|oe|aa|[oOlLi])\b(?:\{\}| )?|[-_/])": PIECE,
        rf"\{{\\(?:tt|ttfamily)\b{_GROUP[2:]}": GAP,
        r"""\{\\(?:["'`^~=.]\\?\w|\w\w?)\}""": PIECE,
        r"\\input ++[^\s{]++": GAP,
        rf"\\begin\{{tabular\}}{_FLAT_GROUP}": GAP,
        # TeX passes over the space before an argument.
        rf"\\[A-Za-z@]++\*?(?>(?>{_OPTION})?\s(?=\{{[^\s{{}}\\]++\}}))?{_ARGUMENTS}\w*+": _command,
        r"\\[(\[](?>[^\\]++|\\[^()\[\]])*+(?:\\[)\]])?": _math,
        r"\\.": GAP,
        r"\$\$[^$]*+(?:\$\$)?": _math,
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
        r"C<([^<>]*+)>": CODE,
        rf"<(?<=[CLFXEZ]<){_CONTENT}": PIECE,
        # Italics and bold around one word mark a parameter, an option or a program.
        **{rf"{code}<[^\s<>]*+>": PIECE for code in "IB"},
        **{f"{code}<": GAP for code in "IBS"},
    },
    {
        rf"\n[ \t]++(\S{_PARAGRAPH})": example,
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
