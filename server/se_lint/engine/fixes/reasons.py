"""Why a finding is left to a person, and what a decision may ask about the rest of the project."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from se_lint.errors import SeLintError
from se_lint.findings import Finding
from se_lint.text.document import Document
from se_lint.text.spans import SAFE_TO_REWRITE, Kind


class Reason(StrEnum):
    """The value is what JSON reports."""

    UNSURE = "unsure"
    ADVICE = "advice"
    STRING = "string"
    NAME = "name"
    CODE = "code"
    VENDORED = "vendored"
    LEGAL = "legal"
    TEST_DATA = "test-data"
    MIGRATION = "migration"
    GENERATED = "generated"
    SIGNED = "signed"
    EXCLUDED = "excluded"
    UNWRITABLE = "unwritable"
    UNCONFIRMED = "unconfirmed"
    NOT_LANGUAGE = "not-language"
    LAYOUT = "layout"
    DELIBERATE = "deliberate"
    REPEATED = "repeated"
    SYNTAX = "syntax"
    RENAME = "rename"

    def describe(self) -> str:
        """Follows a number: "3 in strings"."""
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Reason.UNSURE: "with no sure correction",
    Reason.ADVICE: "from a rule that only advises",
    Reason.STRING: "in strings (see --fix-strings)",
    Reason.NAME: "in names (see --fix-names)",
    Reason.CODE: "in code or examples",
    Reason.VENDORED: "in someone else's file",
    Reason.LEGAL: "in a legal text",
    Reason.TEST_DATA: "in test data",
    Reason.MIGRATION: "in a migration",
    Reason.GENERATED: "in a generated file",
    Reason.SIGNED: "in a signed text",
    Reason.EXCLUDED: "in an excluded file",
    Reason.UNWRITABLE: "in a file that cannot be written",
    Reason.UNCONFIRMED: "where a second parser sees no prose",
    Reason.NOT_LANGUAGE: "in a directive, command, label or output",
    Reason.LAYOUT: "in a title or table of fixed width",
    Reason.DELIBERATE: "perhaps meant as written",
    Reason.REPEATED: "also in a string, link or code that stays",
    Reason.SYNTAX: "where the fix would change the syntax",
    Reason.RENAME: "in names that are not safe to rename",
}


def reason_in_itself(finding: Finding, kinds: Collection[Kind] = SAFE_TO_REWRITE) -> Reason | None:
    """What rules out a fix before any text is read. With None, the finding is a candidate."""
    if not (finding.clear_winner and finding.suggestions):
        return Reason.UNSURE if finding.rule == "misspelling" else Reason.ADVICE
    if finding.kind in kinds:
        return None
    return {Kind.STRING: Reason.STRING, Kind.NAME: Reason.NAME}.get(finding.kind, Reason.CODE)


class FixRefused(SeLintError):
    """A change that a person chose would do damage. The message says why, in one line."""


class ProjectFile(NamedTuple):
    path: str
    document: Document


class ProjectTexts:
    """All the files of a project, also those that are never checked. This one has none."""

    def barrier(self, path: str) -> Reason | None:
        """Why the file may not be rewritten, if it may not."""
        return None

    def can_write(self, path: str) -> bool:
        return True

    def paths(self) -> Iterable[str]:
        """Relative to the project's top, with forward slashes."""
        return ()

    def with_phrases(self, phrases: Collection[str]) -> Iterator[ProjectFile]:
        """At least the files that have one of the phrases, as `plain_words` writes them."""
        return iter(())

    def with_letters(self, letters: str) -> Iterator[ProjectFile]:
        """At least the files that have these letters in a row, in any case. Binary ones too."""
        return iter(())

    def blind_spot(self) -> str | None:
        """What the searches so far could not look into."""
        return None


_LETTERS = bytes(byte | 32 if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256))


def plain_words(data: bytes) -> bytes:
    """ASCII letters in lower case, and spaces for all else. Apostrophes go, as they do in an anchor."""
    return (data if data.isascii() else data.replace("’".encode(), b"")).translate(_LETTERS, b"'")


def words_of(text: str) -> list[str]:
    return plain_words(text.encode(errors="replace")).decode().split()
