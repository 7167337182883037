"""`--explain`: the speller's verdict on a word, and what the config says of it."""

import os
from collections.abc import Iterator

from se_lint.config.patterns import short_path
from se_lint.engine.user_patterns import find_spans
from se_lint.errors import SeLintError
from se_lint.project.files import open_file
from se_lint.project.workspace import Workspace
from se_lint.rules.table import word_key
from se_lint.run.checking import Run
from se_lint.spelling.explain import ExplainedFile, explain
from se_lint.spelling.index import ProjectEvidence
from se_lint.text.document import Document
from se_lint.thesaurus.concept import fold

LONGEST_WORD = 200


def _sources(workspace: Workspace, word: str, searched: list[str]) -> Iterator[ExplainedFile]:
    sought = word.lower().replace("’", "'").partition("'")[0]
    for path, project in sorted(Run(workspace, searched).projects.items()):
        if (
            document := open_file(path, None, workspace.mapped_type(path)).document
        ) and sought in document.text.lower():
            evidence = ProjectEvidence(project.index(), project.name_of(path))
            least = workspace.profile_for(path).settings.min_confidence
            yield ExplainedFile(short_path(path), document, evidence, least)


def explain_word(workspace: Workspace, word: str, path: str, searched: list[str]) -> Iterator[str]:
    """`path` is the file whose settings and project count. The word's uses are sought in `searched`."""
    word = word.strip()
    if not 0 < len(word) <= LONGEST_WORD:
        raise SeLintError(f"--explain needs a word of 1 to {LONGEST_WORD} characters")
    settings, thesaurus, project = workspace.context_for(path)
    alone = ExplainedFile(
        "", Document(f"This is about {word} and how it is used.", "text"), project, settings.min_confidence
    )
    yield from explain(word, _sources(workspace, word, searched), alone, thesaurus)
    key = word_key(word)
    layers = workspace.profile_for(os.path.abspath(path)).layers[::-1]
    if key in settings.words:
        origin = next(layer.words[key] for layer in layers if key in layer.words)
        yield f"It is never reported here: {short_path(origin)} accepts it."
    if key in settings.forbidden:
        origin = next(layer.origin for layer in layers if key in layer.forbidden)
        yield f"It is always reported here: {short_path(origin)} forbids it."
    if fold(word) in settings.preferred:
        origin = next(layer.origin for layer in layers if fold(word) in layer.preferred)
        yield f"{short_path(origin)} prefers `{settings.preferred[fold(word)]}`."
    for layer in layers:
        for pattern in (
            *layer.ignore_patterns,
            *layer.line_patterns,
            *layer.word_patterns,
            *layer.name_patterns,
        ):
            if find_spans(pattern, word):
                yield f"It is never reported here: it matches `{pattern}` in {short_path(layer.origin)}."
    if "misspelling" not in settings.rules:
        yield "The misspelling rule is off here."
