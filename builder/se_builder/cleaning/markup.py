"""Which cleaner reads which markup."""

from collections.abc import Callable

from se_builder.cleaning.html import html_text
from se_builder.cleaning.mail import mail_text
from se_builder.cleaning.markdown import markdown_text
from se_builder.cleaning.plain import one_line
from se_builder.cleaning.wikitext import wikitext_text
from se_builder.sources.record import Record

CLEANERS: dict[str, Callable[[str], str]] = {
    "text": str,
    "markdown": markdown_text,
    "html": html_text,
    "mail": mail_text,
    "wikitext": wikitext_text,
}


def clean(record: Record) -> str:
    """A record's title and prose on one line; empty if it has none."""
    text = CLEANERS[record.markup](record.text)
    return one_line(f"{record.title}\n{text}" if record.title else text)
