"""Markdown and MDX. pulldown-cmark finds the text, and a table cuts out what site generators add to it."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from se_lint.text.code.comments import comment_spans
from se_lint.text.inline import (
    CODE_TAGS,
    ENTITIES,
    FOREIGN_TAGS,
    TEMPLATE_TAGS,
)
from se_lint.text.markup.html import html_spans
from se_lint.text.scanning import (
    GAP,
    PIECE,
    Markup,
    Pattern,
    carve,
    embedded,
    has_letter,
    overlap,
    word_end,
    word_start,
)
from se_lint.text.spans import Embedding, Injection, Kind, Region, Span

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_MATH
)
_FRONT_MATTER = Pattern(r"\n(---|\+\+\+)[ \t]*+(?=\n[\w#\[\"'])(?s:(.*?))\n(?:\1|\.\.\.)[ \t]*+(?=\n)")
_ADMONITION = Pattern(r"\n( *+)(?:!!!|\?\?\?|===)[ +](?=[ \w\"])")
_FENCE_LABEL = Pattern(r"(?:\{code-(?:block|cell)\})?[\s{.]*([\w#+-]*)")
# MyST's directives whose body is prose.
_PROSE_FENCES = (
    *("{admonition}", "{attention}", "{caution}", "{danger}", "{deprecated}", "{error}", "{hint}"),
    *("{important}", "{note}", "{seealso}", "{tip}", "{versionadded}", "{versionchanged}", "{warning}"),
)

_ADDITIONS = {
    **TEMPLATE_TAGS,
    **CODE_TAGS,
    **FOREIGN_TAGS,
    **ENTITIES,
    r"\\_": PIECE,
    r"__[a-z]++__": PIECE,  # Bold to the parser, but meant as a name such as __init__
    r"\]\[[^\[\]\n]*+\]": GAP,  # The label of a link that another file defines
    r"\]\([^()\[\]\n`]*+\)": GAP,
    r"\[[\[!^@][^\[\]\n`]*+\]": GAP,  # Wiki links, alerts, footnotes and citations
    r"\{[:#.][^{}\n`]*+\}": GAP,  # Attributes
    r"\{[\w:-]++\}(?=`)": GAP,  # MyST roles
    r":(?<![\w:]:)[a-z][\w+-]*+:(?!\w)": GAP,  # Emoji
    r"\\[(\[](?![\w ,.]*+\\[)\]])(?>[^\\`\n]++|\\(?![()\[\]]))*+\\[)\]]": GAP,  # MathJax
}
_MODULE_LINES = r"(?>\n[^\n]++)*+"
_LINE_ADDITIONS = {
    r"(?::::++|!!!|\?\?\?\+?) *+\{?[\w.-]*+": GAP,
    r"--8<--.*": GAP,
    r"\([\w.:-]++\)=": GAP,
    r"\[[^\[\]\n]++\]: *+\S++(?=\n)": GAP,
    rf"import (?>[\w*]++,? )*+(?:\{{|(?<=from )['\"]).*{_MODULE_LINES}": GAP,
    rf"export (?:const|default|function|let) (?![a-z]++ [a-z]++ [a-z]++[ ,.\n]).*{_MODULE_LINES}": GAP,
}
_MARKDOWN = Markup(_ADDITIONS, _LINE_ADDITIONS)
_MDX = Markup(
    {
        r"\{/\*": GAP,
        r"\{(?>[^{}`]++|`[^`]*+`|\{(?>[^{}]++|\{[^{}]*+\})*+\})*+\}": PIECE,
        r"<[A-Z](?>[^<>{}`]++|\{(?>[^{}]++|\{[^{}]*+\})*+\})*+>": GAP,
        r"`[^`\n]++`": GAP,
        **_ADDITIONS,
    },
    _LINE_ADDITIONS,
)


def markdown_spans(text: str) -> list[Region]:
    return _spans(text, _MARKDOWN)


def mdx_spans(text: str) -> list[Region]:
    return _spans(text, _MDX)


def _spans(text: str, additions: Markup) -> list[Region]:
    spans: list[Region] = []
    start = 0
    if text.startswith(("\n---", "\n+++")) and (front_matter := _FRONT_MATTER.regex.match(text)):
        settings = Injection("yaml" if front_matter[1] == "---" else "toml", Embedding.SETTINGS)
        spans.append((*front_matter.span(2), settings))
        start = front_matter.end()
    # One byte for each character, so that the parser's offsets are ours.
    source = "\n" * start + text[start:].encode("ascii", "replace").decode()
    # The body of a MkDocs admonition is indented like that of a list item.
    source = _ADMONITION.regex.sub(r"\n\1-   ", source)
    return spans + overlap(
        _commonmark_spans(text, source, additions is _MDX), carve(additions, text, Kind.PROSE, start)
    )


def _commonmark_spans(text: str, source: str, is_mdx: bool) -> list[Region]:
    spans: list[Region] = []
    kind = Kind.PROSE
    # The run of text that is being gathered, and whether the next piece of text continues it.
    start = end = 0
    run_kind, running = kind, False
    events: Iterator[tuple[Any, Any]] = pyromark.events_with_range(source, options=_OPTIONS)
    for event, place in events:
        if "Text" in event:
            if not running:
                start = _close_run(text, spans, (start, end, run_kind), place["start"], place["end"])
                run_kind, running = kind, True
            end = place["end"]
            continue
        if event == "SoftBreak":
            continue
        running = False
        if "InlineHtml" in event and " alt=" in event["InlineHtml"]:
            start = end = _close_run(text, spans, (start, end, run_kind), place["end"], place["end"])
            spans += embedded(html_spans, text, place["start"], place["end"])
        if "Start" not in event:
            if kind is Kind.STRING and "End" in event and event["End"] in ("Link", "Image"):
                kind = Kind.PROSE
            continue
        tag = event["Start"]
        if "CodeBlock" in tag or tag == "HtmlBlock":
            start = end = _close_run(text, spans, (start, end, run_kind), place["end"], place["end"])
            spans += _block_spans(text, tag, place["start"], place["end"], events)
            if is_mdx and tag == {"CodeBlock": "Indented"}:  # MDX has no such thing
                spans += comment_spans(text, place["start"], place["end"], Kind.PROSE)
        elif ("Link" in tag or "Image" in tag) and _is_own_label(tag):
            kind = Kind.STRING
    _close_run(text, spans, (start, end, run_kind), len(text), len(text))
    return spans


def _is_own_label(tag: dict[str, dict[str, str]]) -> bool:
    """Whether a link would break if its text were rewritten."""
    return next(iter(tag.values()))["link_type"] not in ("Inline", "Reference")


_SILENT_MARKUP = Pattern(r"(?>[*_~\[]|\]\([^\s()]*+\)|</?(?!br|su[bp]|t[dh]|li)\w++>)++")


def _close_run(text: str, spans: list[Region], run: Span, next_start: int, next_end: int) -> int:
    """Adds the run, less any part of a word that goes on past it. Returns where the next run starts."""
    start, end, kind = run
    if start < end:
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
    if text[next_start - 1] in "`$" or text[next_start - 2 : next_start] == "`]":
        return word_end(text, next_start, next_end)
    return next_start


def _block_spans(
    text: str, tag: Any, start: int, end: int, events: Iterator[tuple[Any, Any]]
) -> list[Region]:
    """The spans of a block of HTML or code. Uses up its events."""
    lines = []
    for event, place in events:
        if "End" in event:
            break
        lines.append(place)
    if tag == "HtmlBlock":
        return embedded(html_spans, text, start, end)
    if not lines or tag["CodeBlock"] == "Indented":
        return []
    info, start, end = tag["CodeBlock"]["Fenced"], lines[0]["start"], lines[-1]["end"]
    if info.startswith(_PROSE_FENCES):
        return comment_spans(text, start, end, Kind.PROSE)
    label: re.Match[str] | None = _FENCE_LABEL.regex.match(info)
    return [(start, end, Injection(label[1] if label else "", Embedding.EXAMPLE))]
