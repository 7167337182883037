"""Merges the layers that apply to a file, and the options, into its settings."""

from collections.abc import Sequence

from se_lint.project.layer import Layer
from se_lint.project.options import Options
from se_lint.rules.finding import Severity
from se_lint.rules.settings import RULES, Settings
from se_lint.text.spans import Kind


def merge(layers: Sequence[Layer], options: Options) -> Settings:
    configured: dict[str, Severity | None] = {}
    kinds = dict.fromkeys(Kind, True)
    words: set[str] = set()
    forbidden: dict[str, tuple[str, ...]] = {}
    preferred: dict[str, str] = {}
    locale = "en"
    for layer in layers:
        configured |= layer.rules
        kinds |= layer.kinds
        preferred |= layer.preferred
        locale = layer.locale or locale
        # The nearer layer decides whether a word is accepted or forbidden.
        forbidden = {
            word: fix for word, fix in (forbidden | layer.forbidden).items() if word not in layer.words
        }
        words.difference_update(layer.forbidden)
        words.update(layer.words)

    defaults = dict(Settings().rules)
    if options.editor:
        defaults["variant"] = Severity.INFORMATION
    rules = defaults | configured if options.select is None else {}
    # A rule that is asked for by name is meant to fail the run, unless it has a severity of its own.
    for rule in (*(options.select or ()), *options.extend_select):
        rules[rule] = configured.get(rule) or defaults.get(rule) or Severity.ERROR
    only_preferred = bool(preferred) and options.select is None and "variant" not in rules
    if only_preferred:
        rules["variant"] = Severity.WARNING
    return Settings(
        rules={rule: severity for rule in RULES if (severity := rules.get(rule))},
        kinds=frozenset(kind for kind, wanted in kinds.items() if wanted),
        words=frozenset(words),
        preferred=preferred,
        locale=options.locale or locale,
        only_preferred=only_preferred,
        forbidden=forbidden,
        ignore_patterns=tuple(pattern for layer in layers for pattern in layer.ignore_patterns),
        word_patterns=tuple(pattern for layer in layers for pattern in layer.word_patterns),
    )
