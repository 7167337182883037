"""The prose of HTML, such as the body of a Stack Exchange post."""

from html.parser import HTMLParser

from se_builder.cleaning.plain import inline_code

DROPPED = frozenset({"pre", "blockquote", "script", "style"})
CODE = frozenset({"code", "kbd", "samp", "tt"})
INLINE = frozenset({"a", "abbr", "b", "del", "em", "font", "i", "s", "span", "strike", "strong", "u"})


class ProseParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._dropping = 0
        self._code_start: int | None = None

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._dropping += tag in DROPPED
        if tag in CODE:
            self._code_start = len(self.pieces)
        elif tag not in INLINE:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._dropping -= tag in DROPPED and self._dropping > 0
        if tag in CODE and self._code_start is not None:
            self.pieces[self._code_start :] = [inline_code("".join(self.pieces[self._code_start :]))]
            self._code_start = None
        elif tag not in INLINE:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._dropping:
            self.pieces.append(data.replace("\n", " "))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read "<![" as a comment, where some releases of Python raise an error.
        return self.parse_bogus_comment(i, report)


def html_text(html: str) -> str:
    parser = ProseParser()
    parser.feed(html)
    parser.close()
    return "".join(parser.pieces)
