"""HTML, the templates that are written in it, and XML."""

import re

from se_lint.text.code.comments import comment_spans
from se_lint.text.code.strings import string_spans
from se_lint.text.inline import (
    ENTITIES,
    FOREIGN_TAGS,
    STYLE_TAGS,
    TAG_REST,
    TEMPLATE_TAGS,
)
from se_lint.text.scanning import (
    GAP,
    PIECE,
    Handler,
    Markup,
    Pattern,
    Rows,
    carve,
    either,
    line_end,
    word_end,
)
from se_lint.text.spans import Injection, Kind, Region

_CODE_ELEMENTS = either(
    "code pre tt kbd samp var script style textarea math svg xmp listing i18n "
    # DocBook and DITA
    "programlisting screen synopsis literal literallayout command filename option function varname "
    "parameter userinput computeroutput replaceable type structname structfield constant envar codeblock "
    "codeph"
)
_SHOWN_ATTRIBUTE = Pattern(r"""\s(?:alt|title|placeholder|aria-label)=(?:"([^"{<]*+)"|'([^'{<]*+)')""")
_DESCRIPTION = Pattern(r"""<meta (?=[^<>]*?[:"](?:description|title)")[^<>]*?\bcontent="([^"{<]*+)\"""")
# Comments that programs read: server-side includes, conditions, bindings and one-word markers.
_MARKER = Pattern(r"[#\[]|\s*+(?:\S*+\s*+\Z|ko |(?:include|import|inject|snippet):? \S++\s*+\Z)")
_SCRIPT_TYPE = Pattern(r"""\b(?:type|lang)=["']?(?:\w+/)?([\w+-]*)""")
_FRONT_MATTER = Pattern(r"\n---\n(?s:.*?)\n---(?=\n)")


def _comment(match: re.Match[str], spans: list[Region]) -> int:
    text, start = match.string, match.end()
    end = text.find("-->", start - 2)
    if end < 0:
        return len(text)
    if not _MARKER.regex.match(text, start, end):
        spans += comment_spans(text, start, end, Kind.COMMENT)
    return end + 3


def _code_element(match: re.Match[str], spans: list[Region]) -> int:
    text, name = match.string, match["element"].lower()
    if match[0].endswith("/>"):
        return match.end()
    is_script = name in ("script", "style")
    closer = re.compile(rf"(?i)</{'' if is_script else '?'}{name}(?=[\s>])\s*+>?").search(text, match.end())
    if not closer:
        return len(text) if is_script or name == "pre" else line_end(text, match.end())
    if not closer[0].startswith("</"):
        return closer.start()
    if is_script:
        stated = _SCRIPT_TYPE.regex.search(match[0])
        default = "javascript" if name == "script" else "css"
        known = {"ts": "typescript", "tsx": "tsx", "scss": "scss", "module": default, default: default}
        file_type = known.get(stated[1], "data") if stated else default
        spans.append((match.end(), closer.start(), Injection(file_type)))
        return closer.end()
    return word_end(text, closer.end(), len(text))


def _tag(match: re.Match[str], spans: list[Region]) -> int:
    text, (start, end) = match.string, match.span()
    if end - start > 12:
        for value in _SHOWN_ATTRIBUTE.regex.finditer(text, start, end):
            spans += string_spans(text, [value.span(value.lastindex or 0)])
        if text[start + 1] == "m" and (description := _DESCRIPTION.regex.match(text, start, end)):
            spans[:] = string_spans(text, [description.span(1)])
    return end


def _until(closer: str) -> Handler:
    def skip(match: re.Match[str], spans: list[Region]) -> int:
        end = match.string.find(closer, match.end())
        return len(match.string) if end < 0 else end + len(closer)

    return skip


_SHARED: Rows = {r"<!--": _comment, r"<!\[CDATA\[": _until("]]>"), r"<\?": _until("?>"), r"<![^<>]*+>?": GAP}
_ELEMENTS: Rows = {
    rf"<(?P<element>(?i:{_CODE_ELEMENTS}))(?![\w:.-]){TAG_REST}": _code_element,
    **FOREIGN_TAGS,
    **STYLE_TAGS,
    rf"</?[A-Za-z]{TAG_REST}": _tag,
    **ENTITIES,
    **TEMPLATE_TAGS,
}
_HTML = Markup(
    {
        **_SHARED,
        r"<%": _until("%>"),
        **_ELEMENTS,
        # Expressions of Svelte, Astro, Angular and Razor, and MathJax.
        r"\{(?>[^{}]++|\{[^{}]*+\})*+\}": PIECE,
        r"@(?<!\w@)(?:(?:if|for|foreach|while|switch|using|model|inject)\b[^<\n]*+|[\w.]++)": GAP,
        r"\$\$[^$]*+\$\$": GAP,
        r"\\[(\[](?>[^\\]++|\\(?![()\[\]]))*+\\[)\]]": GAP,
        r"```(?>[^`]++|`(?!``))*+(?:```)?": GAP,
    },
    # A statement of Razor, which has no marks around it.
    {r"(?=[\w.]++(?: [\w.]++)? ?[=(])[^<\n]*+(?<=;)(?<!&nbsp;)(?=\n)": GAP},
)
_XML = Markup({**_SHARED, **_ELEMENTS})
_DOCUMENT_ROOT = Pattern(r"<(?:para|simpara|refentry|html|topic|concept)[\s>]")


def html_spans(text: str) -> list[Region]:
    front_matter = _FRONT_MATTER.regex.match(text)
    return carve(_HTML, text, Kind.PROSE, front_matter.end() if front_matter else 0)


def xml_spans(text: str) -> list[Region]:
    """Outside DocBook and the like, an element's text is a value that a program reads."""
    spans = carve(_XML, text, Kind.PROSE)
    if _DOCUMENT_ROOT.regex.search(text):
        return spans
    kept: list[Region] = []
    for start, end, kind in spans:
        kept += string_spans(text, [(start, end)]) if kind is Kind.PROSE else [(start, end, kind)]
    return kept
