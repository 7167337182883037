"""Looking terms up and reading names. Without a thesaurus, a function uses the default one."""

from collections.abc import Iterable, Iterator
from functools import cache
from os import PathLike
from typing import Any

from se_lint.errors import SeLintError as SeLintError
from se_lint.names.reader import Name as Name
from se_lint.names.reader import NameReader
from se_lint.normalization.lookup import senses_of
from se_lint.text.noise import is_plain_word
from se_lint.thesaurus.concept import Concept as Concept
from se_lint.thesaurus.concept import Form as Form
from se_lint.thesaurus.concept import FormKind as FormKind
from se_lint.thesaurus.concept import Sense as Sense
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Container, Path, Thesaurus
from se_lint.thesaurus.senses import choose_expansion, choose_sense, context_of, find_mentions
from se_lint.thesaurus.written import WrittenForms


class UsersThesaurus(Thesaurus):
    def __init__(self, overlays: Path | Container | Iterable[Path | Container] = (), **options: Any) -> None:
        """Opens the default thesaurus under the given files and glossaries, of which the first wins."""
        from se_lint.config.overlays import open_overlays

        listed = [overlays] if isinstance(overlays, str | PathLike | Container) else overlays
        super().__init__(open_overlays(listed), **options)


@cache
def default_thesaurus() -> Thesaurus:
    return Thesaurus()


def glossary(text: str, name: str = "glossary") -> Container:
    """The lines of a glossary, as a layer for `Thesaurus`. An error gives `name` and the line."""
    from se_lint.config.glossary import Glossary

    entries = Glossary()
    entries.read(text, name)
    return entries.layer()


def _concepts(thesaurus: Thesaurus | None) -> Concepts:
    return (thesaurus or default_thesaurus()).view(Concepts)


def lookup(form: str, *, thesaurus: Thesaurus | None = None) -> Concept | None:
    """The concept that a term, variant, misspelling or abbreviation belongs to, or None.

    Case is ignored, a hyphen counts as a space, and a typo is read as the checker corrects it.
    """
    return next((sense.concept for sense in senses(form, thesaurus=thesaurus)), None)


def senses(form: str, *, thesaurus: Thesaurus | None = None) -> list[Sense]:
    """Every concept that has the form, each with the form's kind and uses there. `lookup` gives the first."""
    return list(senses_of(thesaurus or default_thesaurus(), form))


def expand(abbreviation: str, context: str = "", *, thesaurus: Thesaurus | None = None) -> Concept | None:
    """What the abbreviation stands for, given the text around it.

    None if it is unknown, or an ordinary word that the context gives no reason to expand.
    """
    return choose_expansion(thesaurus or default_thesaurus(), abbreviation, context)


def related(form: str, *, thesaurus: Thesaurus | None = None) -> list[Concept]:
    """The concepts closest in meaning to the form's, closest first."""
    reader = _concepts(thesaurus)
    concept = lookup(form, thesaurus=thesaurus)
    return list(filter(None, map(reader.lookup, concept.related))) if concept else []


def complete(prefix: str, limit: int = 20, *, thesaurus: Thesaurus | None = None) -> list[str]:
    """Representative terms that start with the prefix, most used first."""
    return _concepts(thesaurus).complete(prefix, limit)


def concepts(*, thesaurus: Thesaurus | None = None) -> Iterator[Concept]:
    """Every concept, in no particular order."""
    return iter(_concepts(thesaurus))


def written_form(word: str, *, thesaurus: Thesaurus | None = None) -> str:
    """The name that a word or phrase spells, as it is written. Other words come back in lower case."""
    return (thesaurus or default_thesaurus()).view(WrittenForms).written_form(word)


def find_terms(text: str, *, thesaurus: Thesaurus | None = None) -> list[tuple[int, int, Sense]]:
    """The start, end and sense of each term in plain text, outside URLs, paths and backticks."""
    thesaurus = thesaurus or default_thesaurus()
    found = []
    for start, end, _ in find_mentions(thesaurus, text):
        sense = choose_sense(thesaurus, text[start:end], context_of(text, start, end))
        if sense and is_plain_word(text, start, end):
            found.append((start, end, sense))
    return found


def split_name(name: str, thesaurus: Thesaurus | None = None) -> list[str]:
    """The words of an identifier, as written. A name with spaces in it is already split."""
    return (thesaurus or default_thesaurus()).view(NameReader).split(name)


def read_name(
    name: str,
    context: str | None = None,
    *,
    nearby: str = "",
    fine: bool = False,
    thesaurus: Thesaurus | None = None,
) -> Name:
    """The words of an identifier, with their parts of speech and their abbreviations expanded.

    `context` is "function", "class", "attribute", "parameter" or "declaration"; by default it is guessed
    from the name. `nearby` is the code or text around the name. `fine` asks for the finer tag set.
    """
    return (thesaurus or default_thesaurus()).view(NameReader).read(name, context, nearby, fine=fine)
