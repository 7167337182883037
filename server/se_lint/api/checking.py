"""Checking and rewriting text."""

import os
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from se_lint.api.terms import default_thesaurus
from se_lint.config.layers import LOCALES, Layer, Options, merge
from se_lint.engine import check as engine
from se_lint.errors import SeLintError
from se_lint.findings import Finding as Finding
from se_lint.findings import Severity as Severity
from se_lint.findings import apply_edits
from se_lint.normalization.normalizer import Normalizer
from se_lint.project.workspace import Workspace
from se_lint.rules.table import RULES, Context, Settings
from se_lint.run.checking import FileResult as FileResult
from se_lint.run.checking import Run
from se_lint.spelling.index import ProjectEvidence, ProjectIndex
from se_lint.text.document import CHARACTERS_WORTH_A_SKIM, Document, skim_together
from se_lint.text.filetypes import file_type_of_language
from se_lint.thesaurus.file import Thesaurus


def check(
    text: str,
    file_type: str = "markdown",
    *,
    select: Iterable[str] | None = None,
    words: Collection[str] = (),
    preferred: Mapping[str, str] | None = None,
    locale: str = "en",
    thesaurus: Thesaurus | None = None,
) -> list[Finding]:
    """The findings in a text, in order. No config file is read.

    `file_type` is a language's name or extension. `select` names the rules to run instead of the
    default ones, `words` are accepted, and `preferred` maps a form to the term wanted in its place.
    """
    thesaurus = thesaurus or default_thesaurus()
    settings = _settings(select, words, preferred or {}, locale, thesaurus)
    document = Document(text, _file_type(file_type))
    if len(text) >= CHARACTERS_WORTH_A_SKIM:
        skim_together([document])
    index = ProjectIndex([engine.file_words(document, thesaurus)])
    return engine.check(document, Context(settings, thesaurus, ProjectEvidence(index)))


def fix(text: str, findings: Iterable[Finding]) -> str:
    """The text with those of its findings fixed that `se-lint --fix` would fix."""
    from se_lint.engine.fixes.decision import FixDraft, safe_edits

    chosen = sorted(findings)
    if not chosen:
        return text
    document = Document(text, chosen[0].file_type or "markdown")
    return apply_edits(text, safe_edits(FixDraft(document, chosen, default_thesaurus())))


def check_paths(
    *paths: str | os.PathLike[str],
    select: Iterable[str] | None = None,
    thesauri: Iterable[str | os.PathLike[str]] = (),
    cache: bool = True,
    jobs: int = 1,
) -> list[FileResult]:
    """Check files and folders as the `se-lint` command does, with their project's config and vocabulary.

    A large run may use up to `jobs` processes.
    """
    rules = None if select is None else _rules(select)
    options = Options(select=rules, thesauri=tuple(os.fspath(path) for path in thesauri), cache=cache)
    return Run(Workspace(options), [os.fspath(path) for path in paths], jobs).check()


def normalize(
    text: str,
    file_type: str = "markdown",
    *,
    fold: bool = False,
    words: Collection[str] = (),
    preferred: Mapping[str, str] | None = None,
    thesaurus: Thesaurus | None = None,
) -> str:
    """The text with misspellings and variants of terms rewritten. Code and URLs are left alone.

    `fold` also rewrites inflections, aliases and abbreviations, for search and text mining.
    `words` are never rewritten, and `preferred` maps a form to the term wanted in its place.
    """
    pairs = tuple((preferred or {}).items())
    normalizer = _normalizer(thesaurus or default_thesaurus(), fold, pairs, frozenset(_several(words)))
    return normalizer.normalize(text, _file_type(file_type))


@lru_cache(maxsize=4)
def _normalizer(
    thesaurus: Thesaurus, fold: bool, preferred: tuple[tuple[str, str], ...], words: frozenset[str]
) -> Normalizer:
    return Normalizer(thesaurus, Settings(words=words, preferred=dict(preferred)), fold)


def _several(names: Iterable[str]) -> Iterable[str]:
    """A lone string is one name, not its letters."""
    return [names] if isinstance(names, str) else names


def _file_type(name: str) -> str:
    file_type = file_type_of_language(name)
    if file_type is None:
        raise SeLintError(f"unknown file type {name!r}")
    return file_type


def _rules(select: Iterable[str]) -> tuple[str, ...]:
    rules = tuple(_several(select))
    for rule in rules:
        if rule not in RULES:
            raise SeLintError(f"unknown rule {rule!r}; the rules are {', '.join(RULES)}")
    return rules


def _settings(
    select: Iterable[str] | None,
    words: Collection[str],
    preferred: Mapping[str, str],
    locale: str,
    thesaurus: Thesaurus,
) -> Settings:
    if locale not in LOCALES.values():
        raise SeLintError(f"unknown locale {locale!r}; the locales are {', '.join(LOCALES.values())}")
    layer = Layer("")
    layer.accept(_several(words))
    layer.prefer(preferred.items())
    layer.glossary = next((it for it in thesaurus.layers if it.is_glossary), None)
    return merge([layer], Options(select=None if select is None else _rules(select), locale=locale))
