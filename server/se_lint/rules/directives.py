"""Comments that silence findings: se-lint's own, and those of cspell, codespell and typos."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from se_lint.rules.lines import LineIndex
from se_lint.rules.settings import word_key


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
