"""Which findings a project has asked not to see: by its config, and by directives in comments.

The directives are se-lint's own, and those of cspell, codespell and typos.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cached_property
from itertools import accumulate, filterfalse
from typing import NamedTuple

from se_lint.engine.user_patterns import (
    CSPELL_PATTERNS,
    PatternError,
    find_spans,
    from_javascript,
    pattern_fault,
)
from se_lint.findings import Finding
from se_lint.rules.table import Settings, word_key
from se_lint.text.lines import LineIndex
from se_lint.text.spans import Kind


class SlowDirective(PatternError):
    """The pattern that takes too long is a directive's, so other files can still be checked."""


class Scope(Enum):
    LINE = "ignore"
    NEXT_LINE = "ignore-next-line"
    BLOCK = "off"
    BLOCK_END = "on"
    FILE = "ignore-file"
    # Addressed to another checker, and silences nothing but its own text.
    OTHER = "other"


class Directive(NamedTuple):
    # Where it is written.
    start: int
    end: int
    # The stretch of text in which it silences findings.
    covers: tuple[int, int]
    # Lower-case words and rule names. With none, it silences everything.
    targets: frozenset[str] = frozenset()
    # Which checker it is addressed to, and what it says, in lower case.
    tool: str = "se-lint"
    verb: str = ""
    # For cspell's verbs that take no words: a pattern, or the names of dictionaries or languages.
    argument: str = ""


OWN_VERBS = {scope.value: scope for scope in Scope if scope is not Scope.OTHER} | {
    "ignore-line": Scope.LINE,
    "disable-line": Scope.LINE,
    "disable-next-line": Scope.NEXT_LINE,
    "disable": Scope.BLOCK,
    "enable": Scope.BLOCK_END,
    "disable-file": Scope.FILE,
}
CODESPELL_VERBS = {"ignore": Scope.LINE, "ignore-next-line": Scope.NEXT_LINE}
LANGUAGE_VERBS = ("local", "locale", "language")
TAKING_NO_WORDS = ("ignoreregexp", "includeregexp", "dictionary", "dictionaries", *LANGUAGE_VERBS)
# The recipes in typos' manual share cspell's `spellchecker:` prefix.
CSPELL_VERBS = {
    "disable-line": Scope.LINE,
    **dict.fromkeys(["disable-next-line", "disable-next", "ignore-next-line"], Scope.NEXT_LINE),
    **dict.fromkeys(["disable", "off"], Scope.BLOCK),
    **dict.fromkeys(["enable", "on"], Scope.BLOCK_END),
    **dict.fromkeys(["ignore", "ignoreword", "ignorewords", "ignore-word", "ignore-words"], Scope.FILE),
    **dict.fromkeys(["word", "words", "localwords", *TAKING_NO_WORDS], Scope.FILE),
    **dict.fromkeys(["flag", "flagword", "flagwords", "forbid", "forbidword", "forbidwords"], Scope.OTHER),
}
VERBS = {"se-lint": OWN_VERBS, "codespell": CODESPELL_VERBS}

# It starts at the colon, because a search for a literal is many times faster than one for a choice of words.
COLON = (
    r"(?i):(?:(?:(?<=se-lint:)|(?<=spell:)|(?<=spellchecker:)|(?<=spell-checker:))"
    r":?[ \t]*(?P<verb>[a-z][a-z_-]*(?<!-))|(?-i:(?<=LocalWords:)))"
)
TOOL = r"(?i)(?<!\w)(?<!\w-)(?:se-lint|codespell|c?spell(?:-?checker)?|LocalWords)\Z"
# cspell reads to the end of the line. In a notebook, that is the end of the string that holds the line.
CSPELL_ARGUMENTS = r'(?m)(?:(?!-->|\*/\r?$|\\n",?\r?$)[^\r\n]){0,4000}'
ARGUMENTS = r"(?:(?!--|\*/|\*\)|[#%-]\}|\?>|%>|\\n|\s\#|\s//)[^\r\n]){0,4000}"
TARGET = r"\w(?:[\w'’.+#-]*[\w+#])?"
LOOK_BEHIND = 80


def directive(scope: Scope, *targets: str) -> str:
    """The text of a directive, to be wrapped in a comment."""
    return " ".join(["se-lint:", scope.value, *targets])


def find_directives(text: str) -> list[Directive]:
    directives: list[Directive] = []
    open_blocks: list[int] = []
    lines = None
    for scope, found in _written(text):
        if scope is Scope.BLOCK_END:
            for index in open_blocks:
                block = directives[index]
                directives[index] = block._replace(covers=(block.start, found.end))
            open_blocks.clear()
        elif scope is Scope.BLOCK:
            open_blocks.append(len(directives))
            found = found._replace(covers=(found.start, len(text)))
        elif scope is Scope.FILE:
            found = found._replace(covers=(0, len(text)))
        elif scope is not Scope.OTHER:
            lines = lines or LineIndex(text)
            line = lines.position(found.start)[0]
            if scope is Scope.NEXT_LINE:
                line += 1
                # Formatters put a blank line after a comment in Markdown.
                start, end = lines.span(line)
                line += not text[start:end].strip()
            start, end = lines.span(line)
            # The words that codespell is to pass on the next line also pass on this one.
            if found.tool == "codespell" and found.targets:
                start = lines.span(lines.position(found.start)[0])[0]
            found = found._replace(covers=(start, end))
        directives.append(found)
    return directives


def _written(text: str) -> Iterator[tuple[Scope, Directive]]:
    """Each directive with its scope, covering nothing as yet."""
    # `str.lower` takes twelve bytes for each character of a text that is not all ASCII.
    lowered = text.encode("ascii", "ignore").lower()
    names_a_speller = b"spell" in lowered and (b"spell:" in lowered or b"checker:" in lowered)
    if not names_a_speller and b"se-lint:" not in lowered and "LocalWords:" not in text:
        return
    for match in re.finditer(COLON, text):
        before = text[max(0, match.start() - LOOK_BEHIND) : match.start()]
        if not (prefix := re.search(TOOL, before)):
            continue
        tool = prefix[0].lower() if prefix[0].lower() in VERBS else "cspell"
        verb = (match["verb"] or "localwords").lower().replace("_", "")
        scope = VERBS.get(tool, CSPELL_VERBS).get(verb)
        if scope is None or not _can_open(before[: prefix.start()], tool):
            continue
        takes_line = tool == "cspell" and scope in (Scope.FILE, Scope.OTHER)
        rest = re.compile(CSPELL_ARGUMENTS if takes_line else ARGUMENTS).match(text, match.end())
        assert rest is not None
        start, end = match.start() - len(prefix[0]), match.end() + len(rest[0].rstrip())
        found = Directive(start, end, (0, 0), tool=tool, verb=verb)
        if verb in TAKING_NO_WORDS:
            found = found._replace(argument=rest[0].strip())
        elif tool == "codespell":
            listed = re.match(r"(?:[ \t]+([\w,'’-]+))?", rest[0])
            found = found._replace(targets=_targets(listed and listed[1]))
        elif tool == "se-lint" or scope is Scope.FILE:
            found = found._replace(targets=_targets(rest[0]))
        # cspell's `ignore` with no words ignores nothing.
        if takes_line and not (found.targets or found.argument):
            scope = Scope.OTHER
        yield scope, found


def _targets(arguments: str | None) -> frozenset[str]:
    return frozenset(map(word_key, re.findall(TARGET, arguments or "")))


def _can_open(before: str, tool: str) -> bool:
    """A directive in backticks, or ours in quotes or in mid-sentence, is only being talked about."""
    if before.endswith("`"):
        return False
    if tool == "se-lint" and before.endswith(('"', "'")) and not before.endswith(('"""', "'''")):
        return False
    last = before.rstrip(" \t")[-1:]
    return tool not in VERBS or not last.isalnum() or before.split()[-1].lower() in ("rem", "dnl")


LONGEST_NAME = 100
# Scripts that leave no space around a Latin word, from Thai to Chinese and Korean, are never part of a name.
UNSPACED_SCRIPTS = r"[\u0e00-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uffdc\U00020000-\U0003ffff]"


class Stretches:
    """Stretches of a text, which may overlap."""

    def __init__(self, stretches: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(stretch for stretch in stretches if stretch[0] < stretch[1])
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def touch(self, start: int, end: int) -> bool:
        before_end = bisect_right(self._starts, max(start, end - 1))
        return before_end > 0 and self._reach[before_end - 1] > start


def _widened(finding: Finding, text: str, tail: str = r"\w*") -> str:
    """The finding with the rest of the name that holds it, or with whatever `tail` matches on each side."""

    def reach(side: str) -> str:
        found = re.match(tail, side if side.isascii() else re.sub(UNSPACED_SCRIPTS, " ", side))
        return found[0] if found else ""

    before = text[max(0, finding.start - LONGEST_NAME) : finding.start]
    return reach(before[::-1])[::-1] + finding.text + reach(text[finding.end : finding.end + LONGEST_NAME])


def spellings(finding: Finding, text: str) -> list[str]:
    """What a person might list to accept the finding: its text, or the name or compound that holds it."""
    forms = [finding.text, finding.text.removesuffix("'s").removesuffix("’s"), _widened(finding, text)]
    if finding.kind is not Kind.NAME:
        forms.append(_widened(finding, text, r"\w*(?:[-'’]\w+)*"))
    return list(dict.fromkeys(forms))


class Silencer:
    """It raises PatternError for a user's pattern that takes too long."""

    def __init__(self, text: str, settings: Settings) -> None:
        self.text = text
        self.settings = settings
        self.directives = [self._with_dictionaries(directive) for directive in find_directives(text)]
        self._by_line: dict[int, Stretches] = {}
        by_target: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for directive in self.directives:
            covered = self._covered_by(directive)
            for target in directive.targets or [""]:
                by_target[target] += covered
        self._by_target = {target: Stretches(stretches) for target, stretches in by_target.items()}

    def _with_dictionaries(self, directive: Directive) -> Directive:
        if not directive.verb.startswith("dictionar"):
            return directive
        names, named = re.split(r"[\s,]+", directive.argument), self.settings.named_words
        words = frozenset(word for name in names for word in named.get(name, ()))
        return directive._replace(targets=words, argument="") if words else directive

    def _covered_by(self, directive: Directive) -> list[tuple[int, int]]:
        argument = directive.argument
        if directive.verb == "ignoreregexp":
            return self._matches_of(directive)
        if directive.verb in LANGUAGE_VERBS:
            is_foreign = re.match(r"[A-Za-z]{2}(?![a-z])", argument) and not re.search(
                r"(?i)\ben(?![a-z])", argument
            )
            return [directive.covers] if is_foreign else []
        return [] if argument else [directive.covers]

    def _matches_of(self, directive: Directive) -> list[tuple[int, int]]:
        written = re.search(r"/.*/[gimuy]*", directive.argument) or re.match(
            r"(?:\\ |\S)*", directive.argument
        )
        source = written[0] if written else ""
        pattern = CSPELL_PATTERNS.get(source.lower(), from_javascript(source))
        # As in cspell, a pattern that cannot be read matches nothing.
        own = [pattern] if pattern and not pattern_fault(pattern) else []
        try:
            return self._matches(self.settings.named_patterns.get(source.lower(), own))
        except PatternError:
            raise SlowDirective(f"the directive's pattern `{source}` takes too long; simplify it") from None

    def _matches(self, patterns: Iterable[str]) -> list[tuple[int, int]]:
        return [span for pattern in patterns for span in find_spans(pattern, self.text)]

    @cached_property
    def _ignored(self) -> Stretches:
        written = [(directive.start, directive.end) for directive in self.directives]
        return Stretches(written + self._matches(self.settings.ignore_patterns))

    @cached_property
    def _included(self) -> Stretches | None:
        if written := [it for it in self.directives if it.verb == "includeregexp" and it.argument]:
            return Stretches(span for directive in written for span in self._matches_of(directive))
        patterns = self.settings.include_patterns
        return Stretches(self._matches(patterns)) if patterns else None

    @cached_property
    def _lines(self) -> LineIndex:
        return LineIndex(self.text)

    def _ignored_in_line(self, finding: Finding) -> bool:
        number = self._lines.position(finding.start)[0]
        if number not in self._by_line:
            start, end = self._lines.span(number)
            line = self.text[start:end].rstrip()
            spans = [span for pattern in self.settings.line_patterns for span in find_spans(pattern, line)]
            spans += [(0, len(line))] * (line in self.settings.ignored_lines)
            self._by_line[number] = Stretches((start + low, start + high) for low, high in spans)
        return self._by_line[number].touch(finding.start, finding.end)

    @cached_property
    def _ways_to_ignore(self) -> list[Callable[[Finding], object]]:
        """Only those that are in use, as an editor asks about every finding after every edit."""
        settings, ignored, included = self.settings, self._ignored, self._included
        ways: list[tuple[object, Callable[[Finding], object]]] = [
            (len(settings.kinds) < len(Kind), lambda it: it.kind not in settings.kinds),
            (self.directives or settings.ignore_patterns, lambda it: ignored.touch(it.start, it.end)),
            (included, lambda it: included and not included.touch(it.start, it.end)),
            (settings.line_patterns or settings.ignored_lines, self._ignored_in_line),
            (settings.word_patterns or settings.name_patterns, self._fits_a_pattern),
        ]
        return [way for is_used, way in ways if is_used]

    def is_ignored(self, finding: Finding) -> bool:
        """By a setting other than the accepted words, or for being part of a directive."""
        return any(way(finding) for way in self._ways_to_ignore)

    def _fits_a_pattern(self, finding: Finding) -> bool:
        words, names = self.settings.word_patterns, self.settings.name_patterns
        return any(find_spans(pattern, finding.text) for pattern in words) or any(
            find_spans(pattern, _widened(finding, self.text)) for pattern in names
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

    def unsilenced(self, findings: list[Finding]) -> list[Finding]:
        if self.settings.words:
            findings = [*filterfalse(self.accepted_as, findings)]
        if self._by_target:
            findings = [*filterfalse(self.is_directed_away, findings)]
        return [*filterfalse(self.is_ignored, findings)] if findings and self._ways_to_ignore else findings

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
            and (directive.verb == "ignoreregexp" or not directive.argument)
            and not any(
                found[target].touch(*stretch)
                for stretch in self._covered_by(directive)
                for target in directive.targets or [""]
            )
        ]
