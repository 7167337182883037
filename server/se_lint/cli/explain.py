"""se-lint --explain: why a word is flagged or passed."""

import os
import re
from collections.abc import Iterator

from se_lint.errors import SeLintError
from se_lint.project.workspace import Workspace
from se_lint.rules.settings import word_key
from se_lint.spelling.explain import explain
from se_lint.thesaurus.concept import fold

LONGEST_WORD = 200


def explain_word(workspace: Workspace, word: str, path: str) -> Iterator[str]:
    """`path` is the file whose settings and project count."""
    word = word.strip()
    if not 0 < len(word) <= LONGEST_WORD:
        raise SeLintError(f"--explain needs a word of 1 to {LONGEST_WORD} characters")
    settings, thesaurus, vocabulary = workspace.context_for(path)
    yield from explain(word, thesaurus, vocabulary)
    key = word_key(word)
    layers = workspace.profile_for(os.path.abspath(path)).layers[::-1]
    if key in settings.words:
        origin = next(layer.words[key] for layer in layers if key in layer.words)
        yield f"It is never reported here: {os.path.relpath(origin)} accepts it."
    if key in settings.forbidden:
        origin = next(layer.origin for layer in layers if key in layer.forbidden)
        yield f"It is always reported here: {os.path.relpath(origin)} forbids it."
    if fold(word) in settings.preferred:
        origin = next(layer.origin for layer in layers if fold(word) in layer.preferred)
        yield f"{os.path.relpath(origin)} prefers `{settings.preferred[fold(word)]}`."
    for layer in layers:
        for pattern in (*layer.ignore_patterns, *layer.word_patterns):
            if re.search(pattern, word):
                yield f"It is never reported here: it matches `{pattern}` in {os.path.relpath(layer.origin)}."
    if "misspelling" not in settings.rules:
        yield "The misspelling rule is off here."
