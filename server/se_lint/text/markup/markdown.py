"""Markdown. pulldown-cmark finds the text, and a table cuts out what site generators add to it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pyromark

from se_lint.text.comments import comment_spans
from se_lint.text.inline import (
    ADMONITION,
    CODE_TAGS,
    ENTITIES,
    FOREIGN_TAGS,
    SETTING_FIELDS,
    SHOWN_OPTION,
    example,
    example_of,
)
from se_lint.text.markup.html import TEMPLATE_TAGS, attribute_spans, html_spans
from se_lint.text.scanning import (
    CODE,
    GAP,
    PIECE,
    SHORTEST_FRAGMENT,
    START,
    Inset,
    Markup,
    Pattern,
    Rows,
    carve,
    either,
    embedded,
    has_letter,
    line_end,
    match_end,
    merged,
    overlap,
    word_end,
    word_start,
)
from se_lint.text.spans import Embedding, Injection, Kind, Region
from se_lint.text.strings import string_spans

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
)
# The parser's tree takes fifteen times the room of its text, so it gets a very long one in parts.
PART_CHARACTERS = 100_000

# Between marks as gray-matter and Hugo take them, as Hugo's JSON, or as Pelican's bare keys.
_FRONT_MATTER = Pattern(
    r"""(?x) (?: \n | \s*?\n(?=(?:---|\+\+\+)\n\w++\ ?[:=]) )
      (?P<mark>---|\+\+\+|;;;) (?P<language>[a-z]*+) [ \t]*+
      (?P<marked>(?>\n(?!(?:(?P=mark)|\.\.\.)[ \t]*+\n).*+)*+) \n... (?=[ \t]*+\n)
    | \n (?P<json>\{\n\s*+"(?>.*+\n(?!\}))*+.*+\n\})
    | (?P<bare>\n[Tt]itle:\ .*+(?>\n[\w-]++:.*+)++) (?=\n)"""
)
_ADMONITION = Pattern(r"\n( *+)(?:!!!|\?\?\?|===)[ +](?=[ \w\"])")
# What Python, JavaScript and their tools write between double underscores.
_SPECIAL_NAME = either(
    "a?(?:enter|exit|iter|next) [ri]?(?:add|sub|mul|matmul|(?:true|floor)?div|(?:div)?mod|pow|[lr]shift|x?or)"
    " [ri]and (?:get|set|del)[a-z]*+ [a-z]*(?:name|check|hook|class|cache|state|args|defaults)(?:es|s)? init "
    "repr len str dict doc mro proto fspath builtins unicode nonzero sizeof deepcopy weakref trunc bool"
)

_ADDITIONS: Rows = {
    **TEMPLATE_TAGS,
    **CODE_TAGS,
    **FOREIGN_TAGS,
    **ENTITIES,
    r"\\_": PIECE,
    # Bold to the parser. It may still be meant as a name, so it is not rewritten.
    rf"__({_SPECIAL_NAME}|[a-z]++(?=__[(/]|__\.\w))__": CODE,
    r"__([a-z]++)__": Inset(Kind.STRING, PIECE),
    r"\]\[[^\[\]\n]*+\]": GAP,  # The label of a link that another file defines
    r"\]\([^()\[\]\n`]*+\)": GAP,
    r"\[\[[^\[\]\n`|]++\|([^\[\]\n`|]++)\]\]": Inset(Kind.STRING),  # Wikis differ on which side is shown
    r"\[[\[!^@][^\[\]\n`]*+\](?!\()": GAP,  # Wiki links, alerts, footnotes and citations
    r"\{[:#.][^{}\n`]*+\}": GAP,  # Attributes
    r"\{[\w:-]++\}(?=`)": GAP,  # MyST roles
    r":(?<![\w:]:)[a-z][\w+-]*+:(?!\w)": GAP,  # Emoji
    r"\\[(\[](?![\w ,.]*+\\[)\]])(?>[^\\`\n]++|\\(?![()\[\]]))*+\\[)\]]": GAP,  # MathJax
}
_MODULE_LINES = r"(?>\n[^\n]++)*+"
_MARKDOWN = Markup(
    _ADDITIONS,
    {
        r":::++\{(?:code|mermaid|math|toctree|literal)[\w-]*+\}.*+((?>\n(?![ \t]*+:::).*+)*+)": example,
        r"(?::::++|!!!|\?\?\?\+?) *+\{?[\w.-]*+\}?": GAP,
        **SETTING_FIELDS,  # The options of a MyST directive
        r"--8<--.*": GAP,
        r"\([\w.:-]++\)=": GAP,
        r"\[[^\[\]\n]++\]: *+\S++(?=\n)": GAP,
        # Docusaurus reads .md files as MDX.
        rf"import (?>[\w*]++,? )*+(?:\{{|(?<=from )['\"]).*{_MODULE_LINES}": GAP,
        rf"export (?:const|var|default|function|let) "
        rf"(?![a-z]++ [a-z]++ [a-z]++[ ,.\n]).*{_MODULE_LINES}": GAP,
    },
)
_TARGET = r"""<?(?P<target>[^\s<>()]*+)>?(?>\s++(?:"(?P<title>[^"\n]*+)"|['(](?P<other>[^'()\n]*+)[')]))?"""
_INLINE_TARGET = Pattern(rf"\]\({_TARGET}\)")
_DEFINITION = Pattern(rf"\n {{0,3}}\[(?!\^)(?P<label>[^\[\]\n]++)\]: *+{_TARGET}")


def markdown_spans(text: str) -> list[Region]:
    spans, start = front_matter(text)
    # The body of a MkDocs admonition is indented like that of a list item.
    return spans + body_spans(text, _ADMONITION.regex.sub(r"\n\1-   ", text), start)


def front_matter(text: str) -> tuple[list[Region], int]:
    """Its spans, and where it ends."""
    found = _FRONT_MATTER.regex.match(text)
    if not found:
        return [], 0
    group = "marked" if found["mark"] else "json" if found["json"] else "bare"
    language = found["language"] or {"+++": "toml", ";;;": "json"}.get(found["mark"], "yaml")
    settings = Injection("json" if found["json"] else language, Embedding.SETTINGS)
    return [(*found.span(group), settings)] if found[group] else [], found.end()


def body_spans(text: str, source: str, start: int) -> list[Region]:
    """`source` is the text at the same length, as the parser is to see it."""
    # One byte for each character, so that the parser's offsets are ours.
    source = source.encode("ascii", "replace").decode()
    allowed = carve(_MARKDOWN, text, Kind.PROSE, start)
    spans = overlap(_Walk(text).spans(_events(source, start)), allowed)
    # The parser keeps quiet about the definitions of links.
    targets = [*_INLINE_TARGET.regex.finditer(source, start), *_DEFINITION.regex.finditer(source, start)]
    return merged(
        spans, sorted((span for target in targets for span in _target_spans(text, target)), key=START)
    )


def _target_spans(text: str, link: re.Match[str]) -> list[Region]:
    target = link["target"]
    is_local = len(target) > 2 and not any(mark in target for mark in (":", "//", "{", "?"))
    spans: list[Region] = [(*link.span("target"), Kind.LINK)] if is_local else []
    title = link.span("title" if link["title"] else "other")
    # Tools read their settings from comments such as `[//]: # (include: name)`.
    kind = Kind.STRING if target == "#" else Kind.PROSE
    return [*spans, (*title, kind)] if title[0] >= 0 and has_letter(text, *title) else spans


# What happens, and its "start" and "end".
Event = tuple[Any, Any]
_TABLE = Pattern(r"(?>\n[^\n|]*+\|.*+)++")
_LETTERS_ONLY = {code: "a" for code in range(128) if chr(code) != "\n"}
_BRACKETED = Pattern(r"\[([^\[\]\n]++)\]")


def _events(source: str, start: int) -> Iterator[Event]:
    if len(source) > 10 * PART_CHARACTERS:
        return _events_by_parts(source, start)
    return iter(pyromark.events_with_range("\n" * start + source[start:], options=_OPTIONS))


def _as_paragraph(table: re.Match[str]) -> str:
    """A long table is plain text to the parser, as a span for each cell would take forty times its room."""
    return table[0].translate(_LETTERS_ONLY) if len(table[0]) > 10 * PART_CHARACTERS else table[0]


def _events_by_parts(source: str, start: int) -> Iterator[Event]:
    """Each part starts where a block does, and gets the definitions of the links that it uses."""
    source = _TABLE.regex.sub(_as_paragraph, source)
    labels = {link["label"].lower() for link in _DEFINITION.regex.finditer(source)}
    size = PART_CHARACTERS
    while start < len(source):
        end = min(line_end(source, start + size) + 1, len(source))
        used = labels and labels.intersection(_BRACKETED.regex.findall(source[start:end].lower()))
        head = "".join(f"[{label}]: -\n" for label in used) + "\n"
        events: list[Event] = [*pyromark.events_with_range(head + source[start:end], options=_OPTIONS)]
        shift, count = start - len(head), len(events)
        if end < len(source):
            index, tag, offset = _last_block(events)
            if offset + shift > line_end(source, start):
                count, end = index, source.rfind("\n", 0, offset + shift) + 1
            elif tag in ("CodeBlock", "HtmlBlock"):
                size *= 2
                continue
        for event, place in islice(events, count):
            yield event, {"start": place["start"] + shift, "end": place["end"] + shift}
        start, size = end, PART_CHARACTERS


def _last_block(events: list[Event]) -> tuple[int, str, int]:
    """The index, name and offset of the last block or list item that no other holds."""
    last, depth, in_list = (len(events), "", 0), 0, False
    for index, (event, place) in enumerate(events):
        if "Start" in event:
            tag = event["Start"]
            name = tag if isinstance(tag, str) else next(iter(tag))
            if not depth or (depth == 1 and in_list):
                last, in_list = (index, name, place["start"]), name in ("List", "Item")
            depth += 1
        elif "End" in event:
            depth -= 1
    return last


_SILENT_MARKUP = Pattern(r"(?>[*_~\[]|\]\([^\s()]*+\)|</?(?!br|su[bp]|t[dh]|li)\w++>)++")


class _Walk:
    """Gathers the parser's pieces of text into runs."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans: list[Region] = []
        # What was found since the last run ended.
        self._after: list[Region] = []

    def spans(self, events: Iterator[Event]) -> list[Region]:
        text, after = self._text, self._after
        kind = run_kind = Kind.PROSE
        start = end = 0
        running = False
        for event, place in events:
            if "Text" in event:
                if not running:
                    start = self._close_run((start, end, run_kind), place["start"], place["end"])
                    run_kind, running = kind, True
                end = place["end"]
                continue
            if event == "SoftBreak":
                continue
            running = False
            if "Start" in event:
                tag = event["Start"]
                if "CodeBlock" in tag or tag == "HtmlBlock":
                    after += _block_spans(text, tag, place["start"], place["end"], events)
                elif ("Link" in tag or "Image" in tag) and _is_own_label(tag):
                    kind = Kind.STRING
            elif "End" in event:
                if kind is Kind.STRING and event["End"] in ("Link", "Image"):
                    kind = Kind.PROSE
            elif "Code" in event:
                low, high = place["start"], place["end"]
                marks = high - low - len(text[low:high].lstrip("`"))
                if high - low - 2 * marks > 2:
                    after.append((low + marks, high - marks, Kind.INLINE_CODE))
            elif "InlineHtml" in event:
                low, high = place["start"], place["end"]
                is_comment = text.startswith("<!--", low)
                after += (
                    embedded(html_spans, text, low, high) if is_comment else attribute_spans(text, low, high)
                )
        self._close_run((start, end, run_kind), len(text), len(text))
        return self._spans

    def _close_run(self, run: Region, next_start: int, next_end: int) -> int:
        """Adds the run, less any part of a word that goes on past it. Returns where the next run starts."""
        text, spans = self._text, self._spans
        start, end, kind = run
        if start < end:
            whole_end = end
            if text[end - 1].isalnum() and text[end] != "\n":
                split = text[next_start : next_start + 1].isalnum() and _SILENT_MARKUP.regex.fullmatch(
                    text, end, next_start
                )
                if split:
                    next_start = word_end(text, next_start, next_end)
                if split or text[end] in "`$":
                    end = word_start(text, end, start)
            if has_letter(text, start, end):
                spans.append((start, end, kind))
            if whole_end - end >= SHORTEST_FRAGMENT and text[whole_end] == "`":
                spans.append((end, whole_end, Kind.FRAGMENT))
        if self._after:
            spans += self._after
            self._after.clear()
        if text[next_start - 1] in "`$" or text[next_start - 2 : next_start] == "`]":
            fragment_end = word_end(text, next_start, next_end)
            if fragment_end - next_start >= SHORTEST_FRAGMENT and text[next_start - 1] == "`":
                spans.append((next_start, fragment_end, Kind.FRAGMENT))
            return fragment_end
        return next_start


def _is_own_label(tag: dict[str, dict[str, str]]) -> bool:
    """Whether a link would break if its text were rewritten."""
    return next(iter(tag.values()))["link_type"] not in ("Inline", "Reference")


def _block_spans(text: str, tag: Any, start: int, end: int, events: Iterator[Event]) -> list[Region]:
    """The spans of a block of HTML or code. Uses up its events."""
    first = last = 0
    for event, place in events:
        if "End" in event:
            break
        first, last = first or place["start"], place["end"]
    if tag == "HtmlBlock":
        return embedded(html_spans, text, start, end)
    if not first or tag["CodeBlock"] == "Indented":
        return example_of("", first, last)
    return fence_spans(text, start, first, last)


_FENCE_INFO = Pattern(
    r"""(?x) [`~]++\ *+ (?:
      \{(?P<chunk>r|R|python|julia|bash|sh|sql|ojs)[\s,}]
    | (?:\{=|\{eval-)(?P<raw>html|latex|rst)\}
    | (?:\{(?!code-block|code-cell|code\})(?P<directive>[\w:-]++)\}|(?P<callout>admonish|ad-)\ ?\w*+)
    | (?:\{code[\w-]*+\})?[\ {.]*+(?P<label>[\w\#+-]*+) )"""
)
_CAPTION = Pattern(r"""\b(?:title|fig[.-](?:cap|alt)|caption) ?= ?"([^"\n]*+)\"""")
_FENCE_OPTIONS = Pattern(
    r"(?>\n[ \t>]*+:[\w-]++:(?=\s).*+)*+(?>\n[ \t]*+---(?>\n(?![ \t]*+---).*+){1,20}+\n.*+)?"
)


def fence_spans(text: str, fence: int, start: int, end: int) -> list[Region]:
    """The spans of a fenced block whose marks start at `fence`, and whose content is text[start:end]."""
    info_end = line_end(text, fence)
    info = _FENCE_INFO.regex.search(text, fence, info_end + 1)
    if not info:
        return example_of("", start, end)
    name = info["directive"] or ""
    if not info["callout"] and not (name and _is_prose_directive(name)):
        captions = _CAPTION.regex.finditer(text, info.end(), info_end)
        spans = [span for caption in captions for span in string_spans(text, [caption.span(1)])]
        # A chunk of Quarto or R Markdown is run, as source code is.
        if language := info["chunk"] or info["raw"]:
            return [*spans, (start, end, Injection(language))]
        return spans + example_of(info["label"] or name, start, end)
    is_titled = info["callout"] or ADMONITION.regex.fullmatch(name)
    spans = comment_spans(text, info.end(), info_end, Kind.PROSE) if is_titled else []
    body = max(start, min(match_end(_FENCE_OPTIONS, text, info_end), end))
    spans += [(*shown.span(1), Kind.PROSE) for shown in SHOWN_OPTION.regex.finditer(text, info_end, body + 1)]
    # Within a list or a quotation, the body's lines have a prefix that the parser would misread.
    if text[fence - 1] == "\n" and body < end:
        return [*spans, (body, end, Injection("markdown"))]
    return spans + comment_spans(text, body, end, Kind.PROSE)


def _is_prose_directive(name: str) -> bool:
    """Other names in braces may be the languages of chunks."""
    others = (
        "figure",
        "image",
        "glossary",
        "grid",
        "grid-item",
        "tab-set",
        "tabs",
        "div",
        "only",
        "container",
    )
    return bool(ADMONITION.regex.fullmatch(name)) or name in others or name.startswith("prf:")
