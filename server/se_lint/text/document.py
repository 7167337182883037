"""A text with its spans, shared by every rule so that it is parsed once."""

from functools import cached_property

from se_lint.text.extract import extract
from se_lint.text.spans import Span


class Document:
    def __init__(self, text: str, file_type: str) -> None:
        self.text = text
        self.file_type = file_type

    @cached_property
    def spans(self) -> list[Span]:
        return extract(self.text, self.file_type)
