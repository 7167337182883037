"""What a thesaurus says about one software concept."""

from enum import StrEnum
from typing import NamedTuple


class FormKind(StrEnum):
    TERM = "term"
    # Another spelling, which the term can always replace: "node js".
    VARIANT = "variant"
    # Another name that is right as it stands: "Apache Spark" and "Spark".
    ALIAS = "alias"
    INFLECTION = "inflection"
    MISSPELLING = "misspelling"
    ABBREVIATION = "abbreviation"


# On the way from the term to a form, the link that changes most decides the form's kind.
BY_CHANGE = (
    FormKind.TERM,
    FormKind.VARIANT,
    FormKind.INFLECTION,
    FormKind.ALIAS,
    FormKind.ABBREVIATION,
    FormKind.MISSPELLING,
)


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
    # Edges of the synonym graph, as positions in `forms`: the first comes from the second.
    links: tuple[tuple[int, int], ...] = ()

    @property
    def uses(self) -> int:
        """Uses in the corpus, of all forms together."""
        return sum(form.uses for form in self.forms)

    def texts(self, *kinds: FormKind) -> list[str]:
        """The forms of these kinds, most used first."""
        chosen = [form for form in self.forms if form.kind in kinds]
        return [form.text for form in sorted(chosen, key=lambda form: -form.uses)]

    def source_of(self, form: Form) -> Form:
        """The form that this one comes from: `checkboxes` for `chekboxes`."""
        sources = (self.forms[b] for a, b in self.links if self.forms[a].text == form.text)
        return next(sources, self.forms[0])


class Sense(NamedTuple):
    """One reading of a form: a concept, and the place that the form has in it."""

    concept: Concept
    form: Form
    # Which of the thesaurus's files gives this reading; 0 is the topmost.
    layer: int = 0


def fold(form: str) -> str:
    """The key that a form is looked up by: case is ignored, and a hyphen counts as a space."""
    return " ".join(form.lower().replace("-", " ").split())
