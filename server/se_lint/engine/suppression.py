"""Which findings a project has asked not to see: by its config, and by directives in comments.

The directives are se-lint's own, and those of cspell, codespell and typos.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from se_lint.findings import Finding
from se_lint.rules.table import Settings, word_key
from se_lint.text.lines import LineIndex
from se_lint.text.spans import Kind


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
    # A regular expression; if given, only its matches are silenced.
    pattern: str = ""


OWN_VERBS = {scope.value: scope for scope in Scope if scope is not Scope.OTHER} | {
    "ignore-line": Scope.LINE,
    "disable-line": Scope.LINE,
    "disable-next-line": Scope.NEXT_LINE,
    "disable": Scope.BLOCK,
    "enable": Scope.BLOCK_END,
    "disable-file": Scope.FILE,
}
CODESPELL_VERBS = {"ignore": Scope.LINE, "ignore-next-line": Scope.NEXT_LINE}
# The recipes in typos' manual share cspell's `spellchecker:` prefix.
CSPELL_VERBS = {
    "disable-line": Scope.LINE,
    **dict.fromkeys(["disable-next-line", "disable-next", "ignore-next-line"], Scope.NEXT_LINE),
    **dict.fromkeys(["disable", "off"], Scope.BLOCK),
    **dict.fromkeys(["enable", "on"], Scope.BLOCK_END),
    **dict.fromkeys(["ignore", "ignoreword", "ignorewords", "ignore-word", "ignore-words"], Scope.FILE),
    **dict.fromkeys(["word", "words", "ignoreregexp"], Scope.FILE),
    **dict.fromkeys(["locale", "language", "dictionary", "dictionaries", "includeregexp"], Scope.OTHER),
}
VERBS = {"se-lint": OWN_VERBS, "codespell": CODESPELL_VERBS}

# It starts at the colon, because a search for a literal is many times faster than one for a choice of words.
COLON = (
    r"(?i):(?:(?<=se-lint:)|(?<=spell:)|(?<=spellchecker:)|(?<=spell-checker:))"
    r":?[ \t]*(?P<verb>[a-z][a-z-]*(?<!-))"
)
TOOL = r"(?i)(?<![\w-])(?:se-lint|codespell|c?spell(?:-?checker)?)\Z"
ARGUMENTS = r"(?:(?!--|\*/|\*\)|[#%-]\}|\?>|%>|\\n|\s\#|\s//)[^\r\n]){0,4000}"
TARGET = r"\w(?:[\w'’.+#-]*[\w+#])?"
LOOK_BEHIND = 80


def directive(scope: Scope, *targets: str) -> str:
    """The text of a directive, to be wrapped in a comment."""
    return " ".join(["se-lint:", scope.value, *targets])


def js_pattern(source: str) -> str:
    """A pattern as cspell writes it, with or without slashes and flags, in Python's syntax."""
    slashed = re.fullmatch(r"/(.*)/([a-z]*)", source.strip(), re.DOTALL)
    body, flags = slashed.groups() if slashed else (source, "im")
    flags = "".join(sorted(set(flags) & set("imsx")))
    return (f"(?{flags})" if flags else "") + re.sub(r"\(\?<(?=\w)", "(?P<", body).replace("[^]", r"[\s\S]")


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
            found = found._replace(covers=lines.span(line))
        directives.append(found)
    return directives


def _written(text: str) -> Iterator[tuple[Scope, Directive]]:
    """Each directive with its scope, covering nothing as yet."""
    lowered = text.lower()
    if "spell" not in lowered and "se-lint" not in lowered:
        return
    for match in re.finditer(COLON, text):
        before = text[max(0, match.start() - LOOK_BEHIND) : match.start()]
        if not (prefix := re.search(TOOL, before)):
            continue
        tool, verb = prefix[0].lower(), match["verb"].lower()
        scope = VERBS.get(tool, CSPELL_VERBS).get(verb)
        if scope is None or not _can_open(before[: prefix.start()], tool):
            continue
        rest = re.compile(ARGUMENTS).match(text, match.end())
        assert rest is not None
        found = Directive(match.start() - len(tool), match.end() + len(rest[0].rstrip()), (0, 0))
        if verb == "ignoreregexp":
            found = found._replace(pattern=js_pattern(rest[0].strip()))
        elif tool == "codespell":
            listed = re.match(r"(?:[ \t]+([\w,'’-]+))?", rest[0])
            found = found._replace(targets=_targets(listed and listed[1]))
        elif tool == "se-lint" or scope is Scope.FILE:
            found = found._replace(targets=_targets(rest[0]))
        # cspell's `ignore` with no words ignores nothing.
        if (
            tool != "se-lint"
            and scope is Scope.FILE
            and not (found.targets or (rest[0].strip() and found.pattern))
        ):
            scope = Scope.OTHER
        yield scope, found


def _targets(arguments: str | None) -> frozenset[str]:
    return frozenset(map(word_key, re.findall(TARGET, arguments or "")))


def _can_open(before: str, tool: str) -> bool:
    """A directive in backticks or quotes, or ours in mid-sentence, is only being talked about."""
    last = before.rstrip(" \t")[-1:]
    if before.endswith(("`", '"', "'")) and not before.endswith(('"""', "'''")):
        return False
    return tool not in VERBS or not last.isalnum() or before.split()[-1].lower() in ("rem", "dnl")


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
