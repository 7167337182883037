"""What every reader yields."""

from typing import NamedTuple

# Characters. Wikipedia's limit for a page is a tenth of it.
LONGEST_RECORD = 20_000_000


class Record(NamedTuple):
    text: str
    # A key of `cleaning.markup.CLEANERS`.
    markup: str = "text"
    title: str = ""
    tags: tuple[str, ...] = ()
    # For a file of a folder, the subfolder that it lies under.
    package: str = ""


class BadRecord(NamedTuple):
    # Within its source, such as "line 12".
    place: str
    reason: str


class BadSource(Exception):
    """Nothing more can be read. Whoever knows the source's name adds it to the message."""


def too_long(line: int) -> BadSource:
    return BadSource(f"line {line}: a record is longer than {LONGEST_RECORD:,} characters")
