"""HTML, the templates that are written in it, and XML."""

import re

from se_lint.text.comments import comment_group, comment_spans
from se_lint.text.inline import (
    ENTITIES,
    FOREIGN_TAGS,
    STYLE_TAGS,
    TAG_REST,
    example,
    example_spans,
    expression_end,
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
    has_letter,
    line_end,
    merged,
    word_end,
)
from se_lint.text.spans import Embedding, Injection, Kind, Region
from se_lint.text.strings import message_spans, string_spans

_CODE_ELEMENTS = either(
    "code pre tt kbd samp var script style textarea math svg xmp listing i18n "
    # DocBook and DITA
    "programlisting screen synopsis literal literallayout command filename option function varname "
    "parameter userinput computeroutput replaceable type structname structfield constant envar codeblock "
    "codeph"
)
_SHOWN_NAME = either(
    "alt (?:sub)?title placeholder label aria-label aria-description caption description summary heading "
    "tooltip text message hint content header"
)
_SHOWN_ATTRIBUTE = Pattern(
    rf"""\s(?:(?P<value>value)|(?:(?P<bound>:)|data-|android:|[a-z]+(?=[A-Z]))?(?i:{_SHOWN_NAME}))="""
    r"""(?:"([^"<]*+)"|'([^'<]*+)')"""
)
_BUTTON = Pattern(r"""\btype=["']?(?:submit|button|reset)""")
_TRANSLATION = Pattern(r"(?:\btrans(?:late)? |(?:\b_|gettext)\( ?)\Z")
_LOCAL_TARGET = Pattern(r"""\s(?:href|src|to)=["'](?!//)([^\s"':{}<>?]{3,}+)["']""")
_DESCRIPTION = Pattern(r"""<meta (?=[^<>]*?[:"](?:description|title)")""")
# Comments that programs read: server-side includes, conditions, bindings and one-word markers.
_MARKER = Pattern(r"[#\[]|\s*+(?:\S*+\s*+\Z|ko |(?:include|import|inject|snippet):? \S++\s*+\Z)")
_SCRIPT_TYPE = Pattern(r"""\b(?:type|lang)=["']?(?:\w+/)?([\w+-]*)""")
_FRONT_MATTER = Pattern(r"\s*?\n---[ \t]*+(?=\n)((?s:.*?))\n---[ \t]*+(?=\n)")
_BETWEEN_TAGS = Markup({rf"</?[A-Za-z]{TAG_REST}": GAP, r"&\#?\w++;": GAP})
_QUOTED = Pattern(r"""\"((?>[^"\\]++|\\.)*+)"?|'((?>[^'\\]++|\\.)*+)'?""")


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
        if has_letter(text, match.end(), closer.start()):
            spans.append((match.end(), closer.start(), Injection(file_type)))
        return closer.end()
    if name in ("pre", "programlisting", "screen", "codeblock", "listing", "xmp"):
        for start, end, _ in carve(_BETWEEN_TAGS, text, Kind.EXAMPLE, match.end(), closer.start()):
            spans += example_spans(text, start, end)
    elif name not in ("math", "svg", "i18n", "textarea"):
        spans += carve(_BETWEEN_TAGS, text, Kind.INLINE_CODE, match.end(), closer.start())
    return word_end(text, closer.end(), len(text))


def attribute_spans(text: str, start: int, end: int) -> list[Region]:
    """The values in the tag at text[start:end] that people see, and its links."""
    if text.find("=", start, end) < 0 or (
        text.startswith("<meta", start) and not _DESCRIPTION.regex.match(text, start, end)
    ):
        return []
    shown: list[Region] = []
    for attribute in _SHOWN_ATTRIBUTE.regex.finditer(text, start, end):
        low, high = attribute.span(attribute.lastindex or 0)
        if attribute["value"] and not _BUTTON.regex.search(text, start, end):
            continue
        if attribute["bound"]:
            shown += _quoted_spans(text, low, high)
        elif text.startswith(("{{", "{%"), low):
            shown += merged(_quoted_spans(text, low, high), string_spans(text, [(low, high)]))
        elif high - low > 3 and text[low:high].isalpha() and text[low:high].islower():
            shown.append((low, high, Kind.LABEL))
        else:
            shown += string_spans(text, [(low, high)])
    return merged(
        shown, [(*link.span(1), Kind.LINK) for link in _LOCAL_TARGET.regex.finditer(text, start, end)]
    )


def _tag(match: re.Match[str], spans: list[Region]) -> int:
    spans += attribute_spans(match.string, *match.span())
    return match.end()


def _quoted_spans(text: str, start: int, end: int) -> list[Region]:
    """The strings in a template's code are text to translate, captions and defaults."""
    spans: list[Region] = []
    for quoted in _QUOTED.regex.finditer(text, start, end):
        content = quoted.span(quoted.lastindex or 0)
        is_message = _TRANSLATION.regex.search(text, max(quoted.start() - 12, start), quoted.start())
        spans += message_spans(text, *content) if is_message else string_spans(text, [content])
    return spans


def _template_code(match: re.Match[str], spans: list[Region]) -> int:
    text, (start, end) = match.string, match.span()
    spans += _quoted_spans(text, start, end)
    return word_end(text, end, len(text)) if text.startswith(("{{", "<%="), start) else end


# Jinja, Liquid, Handlebars, Go templates and Hugo's shortcodes.
TEMPLATE_TAGS: Rows = {
    r"\{%-?\s*+(?:highlight|codeblock)\b[^{}]*+\}?"
    r"((?>[^{]++|\{(?!%-?\s*+end(?:highlight|codeblock)))*+)": example,
    r"\{\{<\s*+highlight\b[^{}]*+\}*+((?>[^{]++|\{(?!\{<\s*+/))*+)": example,
    r"\{\#[-+]?(\s(?>[^#{]++|\#(?!\})|\{(?!\#))*+|[^#{}\n]++)\#\}": comment_group,
    r"\{\{~?!--((?>[^-{]++|-(?!-~?\}\})|\{(?!\{!))*+)--~?\}\}": comment_group,
    r"\{\{~?!([^{}]*+)\}\}": comment_group,
    r"\{\{(?:- )?/\*((?>[^*{]++|\*(?!/)|\{(?!\{/))*+)\*/(?: -)?\}\}": comment_group,
    r"\{\{[^{}`\"']*+\}\}": PIECE,
    r"\{\{[^{}`]*+\}\}": _template_code,
    r"\{%(?>[^{}%`]++|%(?!\})|\{(?!%)|\}(?=[^\n]{0,200}?%\}))*+%?\}": _template_code,
}


def _until(closer: str) -> Handler:
    def skip(match: re.Match[str], spans: list[Region]) -> int:
        end = match.string.find(closer, match.end())
        return len(match.string) if end < 0 else end + len(closer)

    return skip


_SHARED: Rows = {r"<!--": _comment, r"<!\[CDATA\[": _until("]]>"), r"<\?": _until("?>"), r"<![^<>]*+>?": GAP}
_ELEMENTS: Rows = {
    rf"<(?P<element>(?i:{_CODE_ELEMENTS}))(?![\w:.-]){TAG_REST}": _code_element,
    **FOREIGN_TAGS,
    rf"<(?:a|span|abbr|i)(?=\s)(?=[^<>]*?(?:title|label|href)=){TAG_REST}": _tag,
    **STYLE_TAGS,
    rf"</?[A-Za-z]{TAG_REST}": _tag,
    **ENTITIES,
    **TEMPLATE_TAGS,
}
_HTML = Markup(
    {
        **_SHARED,
        r"<%(?:\#|!?--)((?>[^%]++|%(?!>))*+)(?:%>)?": comment_group,
        r"<%(?>[^%]++|%(?!>))*+(?:%>)?": _template_code,
        r"@\*(?<!\w@\*)((?>[^*@]++|\*(?!@)|@(?!\*))*+)\*@": comment_group,
        **_ELEMENTS,
        r"\{[#:/][a-z](?>[^{}]++|\{[^{}]*+\})*+\}": GAP,
        r"\{[^{}\"']*+[\"'][^{}]*+\}": _template_code,
        # Expressions of Svelte, Angular and Razor, and MathJax.
        r"\{(?>[^{}]++|\{[^{}]*+\})*+\}": PIECE,
        r"@(?<!\w@)(?:(?:if|for|foreach|while|switch|using|model|inject)\b[^<\n]*+|[\w.]++)": GAP,
        r"\$\$[^$]*+\$\$": GAP,
        r"\\[(\[](?>[^\\]++|\\(?![()\[\]]))*+\\[)\]]": GAP,
        r"```((?>[^`]++|`(?!``))*+)(?:```)?": example,
    },
    # A statement of Razor, which has no marks around it.
    {r"(?=[\w.]++(?: [\w.]++)? ?[=(])[^<\n]*+(?<=;)(?<!&nbsp;)(?=\n)": GAP},
)
_XML = Markup({**_SHARED, **_ELEMENTS})
_DOCUMENT_ROOT = Pattern(r"<(?:para|simpara|refentry|html|topic|concept)[\s>]")


def _page(markup: Markup, text: str, front_matter: Injection) -> list[Region]:
    head = _FRONT_MATTER.regex.match(text)
    spans = carve(markup, text, Kind.PROSE, head.end() if head else 0)
    return [(*head.span(1), front_matter), *spans] if head and head[1] else spans


def html_spans(text: str) -> list[Region]:
    return _page(_HTML, text, Injection("yaml", Embedding.SETTINGS))


_ANY_TAG = Pattern(rf"<(/?)(?:>|([A-Za-z][\w.:-]*+){TAG_REST})")
_VOID_ELEMENTS = ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr")


def _astro_expression(match: re.Match[str], spans: list[Region]) -> int:
    """A script, with elements in it that are read as the page is."""
    text = match.string
    end = expression_end(text, match.start()) or len(text)
    start, depth = match.end(), 0
    for tag in _ANY_TAG.regex.finditer(text, start, end):
        if not depth:
            if tag[1] or text[tag.start() - 1].isalnum():  # A type's argument
                continue
            spans.append((start, tag.start(), Injection("typescript")))
            start = tag.start()
        if tag[2] not in _VOID_ELEMENTS:
            depth += -1 if tag[1] else not tag[0].endswith("/>")
        if not depth:
            spans.append((start, tag.end(), Injection("astro")))
            start = tag.end()
    spans.append((start, end - 1, Injection("astro" if depth else "typescript")))
    spans[:] = [span for span in spans if has_letter(text, span[0], span[1])]
    return end


_ASTRO = Markup({**_SHARED, r"\{[\w.]*+\}": PIECE, r"\{": _astro_expression, **_ELEMENTS})


def astro_spans(text: str) -> list[Region]:
    return _page(_ASTRO, text, Injection("typescript"))


def xml_spans(text: str) -> list[Region]:
    """Outside DocBook and the like, an element's text is a value that a program reads."""
    spans = carve(_XML, text, Kind.PROSE)
    if _DOCUMENT_ROOT.regex.search(text):
        return spans
    kept: list[Region] = []
    for start, end, kind in spans:
        kept += string_spans(text, [(start, end)]) if kind is Kind.PROSE else [(start, end, kind)]
    return kept
