"""What a thesaurus says about one software concept."""

from enum import StrEnum
from typing import NamedTuple


class FormKind(StrEnum):
    TERM = "term"
    VARIANT = "variant"
    INFLECTION = "inflection"
    MISSPELLING = "misspelling"
    ABBREVIATION = "abbreviation"


class Form(NamedTuple):
    text: str
    kind: FormKind
    # Uses in the corpus. For an abbreviation with several senses, the uses in this sense.
    uses: int


class Concept(NamedTuple):
    # The representative term, as people write it: "Visual C++".
    term: str
    # The representative term comes first.
    forms: tuple[Form, ...]
    # Representative terms of the concepts closest in meaning, closest first.
    related: tuple[str, ...] = ()
    # Lower-case words that tend to stand near this concept; they choose an abbreviation's sense.
    cues: tuple[str, ...] = ()
    # Edges of the synonym graph, as positions in `forms`.
    links: tuple[tuple[int, int], ...] = ()


def fold(form: str) -> str:
    """The key that a form is looked up by: case is ignored, and a hyphen counts as a space."""
    return " ".join(form.lower().replace("-", " ").split())
