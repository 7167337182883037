"""Names, for the public Python API."""

from functools import cache

from se_lint.names.reader import Name as Name
from se_lint.names.reader import NameReader
from se_lint.thesaurus.stack import Thesaurus

_default_thesaurus = cache(Thesaurus)


def split_name(name: str, thesaurus: Thesaurus | None = None) -> list[str]:
    """The words of an identifier, as written. A name with spaces in it is already split."""
    return (thesaurus or _default_thesaurus()).view(NameReader).split(name)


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
    return (thesaurus or _default_thesaurus()).view(NameReader).read(name, context, nearby, fine=fine)
