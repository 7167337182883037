"""Decides which findings the project has asked not to see."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate

from se_lint.rules.directives import Directive, find_directives
from se_lint.rules.finding import Finding
from se_lint.rules.settings import Settings, word_key
from se_lint.text.spans import Kind

LONGEST_NAME = 100


class Stretches:
    """Stretches of a text, which may overlap."""

    def __init__(self, stretches: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(stretch for stretch in stretches if stretch[0] < stretch[1])
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def touch(self, start: int, end: int) -> bool:
        before_end = bisect_right(self._starts, end - 1)
        return before_end > 0 and self._reach[before_end - 1] > start


def spellings(finding: Finding, text: str) -> list[str]:
    """What a person might list to accept the finding: its text, or the name or compound that holds it."""
    forms = [finding.text, finding.text.removesuffix("'s").removesuffix("’s")]
    before = text[max(0, finding.start - LONGEST_NAME) : finding.start][::-1]
    after = text[finding.end : finding.end + LONGEST_NAME]
    tail = r"\w*" if finding.kind is Kind.NAME else r"\w*(?:[-'’]\w+)*"
    left, right = re.match(tail, before), re.match(tail, after)
    if left and right:
        forms.append(left[0][::-1] + finding.text + right[0])
    return list(dict.fromkeys(forms))


def covered_by(directive: Directive, text: str) -> list[tuple[int, int]]:
    if not directive.pattern:
        return [directive.covers]
    try:
        return [match.span() for match in re.finditer(directive.pattern, text)]
    except (re.error, OverflowError, RecursionError):
        # As in cspell, a pattern that cannot be read silences nothing.
        return []


class Silencer:
    def __init__(self, text: str, settings: Settings) -> None:
        self.text = text
        self.settings = settings
        self.directives = find_directives(text)
        ignored = [(directive.start, directive.end) for directive in self.directives]
        ignored += (
            match.span() for pattern in settings.ignore_patterns for match in re.finditer(pattern, text)
        )
        self._ignored = Stretches(ignored)
        by_target: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for directive in self.directives:
            covered = covered_by(directive, text)
            for target in directive.targets or [""]:
                by_target[target] += covered
        self._by_target = {target: Stretches(stretches) for target, stretches in by_target.items()}

    def is_ignored(self, finding: Finding) -> bool:
        """By a setting other than the accepted words, or for being part of a directive."""
        patterns = self.settings.word_patterns
        return (
            finding.kind not in self.settings.kinds
            or self._ignored.touch(finding.start, finding.end)
            or any(re.search(pattern, form) for pattern in patterns for form in spellings(finding, self.text))
        )

    def accepted_as(self, finding: Finding) -> set[str]:
        """The accepted words that cover the finding."""
        words = self.settings.words
        return (
            {key for key in map(word_key, spellings(finding, self.text)) if key in words} if words else set()
        )

    def targets(self, finding: Finding) -> list[str]:
        """Those by which a directive could name the finding. The empty one stands for everything."""
        return ["", finding.rule, *map(word_key, spellings(finding, self.text))]

    def is_directed_away(self, finding: Finding) -> bool:
        return bool(self._by_target) and any(
            target in self._by_target and self._by_target[target].touch(finding.start, finding.end)
            for target in self.targets(finding)
        )

    def silences(self, finding: Finding) -> bool:
        return self.is_ignored(finding) or bool(self.accepted_as(finding)) or self.is_directed_away(finding)

    def idle_directives(self, findings: Iterable[Finding]) -> list[Directive]:
        """The directives that silence none of these findings."""
        by_target = defaultdict(list)
        for finding in findings:
            for target in self.targets(finding):
                by_target[target].append((finding.start, finding.end))
        found = defaultdict(
            lambda: Stretches(()), {key: Stretches(spans) for key, spans in by_target.items()}
        )
        return [
            directive
            for directive in self.directives
            if directive.covers != (0, 0)
            and not any(
                found[target].touch(*stretch)
                for stretch in covered_by(directive, self.text)
                for target in directive.targets or [""]
            )
        ]
