"""Matches paths against globs, in time that does not blow up with the glob or with the number of globs."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Generic, TypeVar

from se_lint.engine.user_patterns import PatternError, find_spans

Value = TypeVar("Value")

MOST_BRACE_CHOICES = 10_000
# With fewer globs than this, trying each is quicker than an index.
INDEXED_FROM = 64
BRACKET = r"\[[!^]?+\]?+(?>\[:\w+:\]|\\.|[^]])*+\]"
EXTGLOB = r"[!+*]\([^()/]*\)"
POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "word": "0-9A-Z_a-z",
    "xdigit": "0-9A-Fa-f",
}


def parent_of(path: str) -> str:
    """os.path.dirname for a normalized absolute path, at a fraction of the cost."""
    parent = path.rpartition(os.sep)[0]
    return parent if os.sep in parent[2:] else os.path.dirname(path)


def relative_to(folder: str, path: str) -> str | None:
    """The path below the folder, with forward slashes; None if it lies elsewhere. Both are absolute."""
    prefix = folder if folder.endswith(os.sep) else folder + os.sep
    if os.sep == "/":
        return path[len(prefix) :] if path.startswith(prefix) else None
    # On Windows, editors and shells disagree on the case of a drive letter.
    is_below = os.path.normcase(path[: len(prefix)]) == os.path.normcase(prefix)
    return path[len(prefix) :].replace(os.sep, "/") if is_below else None


def short_path(path: str, start: str = os.curdir) -> str:
    """The path as seen from `start`, with forward slashes. On another drive, it stays absolute."""
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:
        return path.replace(os.sep, "/")


def expand_braces(pattern: str) -> list[str]:
    if "{" not in pattern:
        return [pattern]
    # For each open brace, its choices so far. A choice is the list of texts that it can stand for.
    open_braces: list[list[list[str]]] = [[[""]]]

    def extend(endings: list[str]) -> None:
        starts = open_braces[-1][-1]
        if len(starts) * len(endings) > MOST_BRACE_CHOICES:
            raise PatternError(f"the pattern `{pattern}` has more than {MOST_BRACE_CHOICES:,} choices")
        open_braces[-1][-1] = [start + ending for start in starts for ending in endings]

    for token in re.findall(rf"(?s)\\.|{BRACKET}|[^\\[{{}},]+|.", pattern):
        if token == "{":
            open_braces.append([[""]])
        elif token == "," and len(open_braces) > 1:
            open_braces[-1].append([""])
        elif token == "}" and len(open_braces) > 1:
            choices = open_braces.pop()
            texts = [text for choice in choices for text in choice]
            extend(texts if len(choices) > 1 else [f"{{{text}}}" for text in texts])
        else:
            extend([token])
    return open_braces[0][0] if len(open_braces) == 1 else [pattern]


def _joined(pieces: list[str], gap: str) -> str:
    """Pieces of fixed length with gaps between. Each takes its first fit for good, so nothing backtracks."""
    if len(pieces) == 1:
        return pieces[0]
    return pieces[0] + "".join(f"(?>{gap}*?{piece})" for piece in pieces[1:-1]) + f"{gap}*{pieces[-1]}"


def _character(token: str) -> str:
    if token == "?":
        return "[^/]"
    if token[0] != "[" or len(token) == 1:
        return re.escape(token[-1])

    def member(match: re.Match[str]) -> str:
        if match[1] and match[1] not in POSIX_CLASSES:
            raise re.error(f"no such class: {match[0]}")
        return POSIX_CLASSES[match[1]] if match[1] else re.escape(match[0][-1])

    negated = token[1] in "!^"
    members = re.sub(r"\[:(\w+):\]|\\.|[^-]", member, token[1 + negated : -1])
    return f"(?!/)[{'^' * negated}{members}]"


class Glob:
    """One glob without braces, for a path written as /a/b/. It is compiled only once a path comes close."""

    def __init__(self, glob: str, extended: bool = False) -> None:
        self._glob = glob + "/*" if glob.rpartition("/")[2] == "**" else glob
        self._is_extended = extended and bool(re.search(EXTGLOB, glob))
        wildcard = rf"\\.|{BRACKET}|[*?]+"
        # Text that every matching path holds.
        self.literals = re.split(f"{EXTGLOB}|{wildcard}" if extended else wildcard, f"/{self._glob}/")
        self.longest = max(self.literals, key=len)
        if "[" in glob:
            _ = self.matches

    @cached_property
    def matches(self) -> Callable[[str], object]:
        try:
            if self._is_extended:
                return partial(find_spans, rf"\A/{self._extended(self._glob + '/')}\Z")
            return re.compile(f"/{self._plain()}").fullmatch
        except re.error as error:
            glob = self._glob.removeprefix("**/")
            raise PatternError(f"cannot read the pattern `{glob}`: {error.msg}") from None

    def _plain(self) -> str:
        runs, pieces = [""], [""]
        for token in re.findall(rf"(?s)\\.|{BRACKET}|(?<![^/])\*\*+/|\*+|.", self._glob + "/"):
            if token[0] == "*":
                (runs if token[-1] == "/" else pieces).append("")
            elif token == "/":
                runs[-1] += _joined(pieces, "[^/]") + "/"
                pieces = [""]
            else:
                pieces[-1] += _character(token)
        return _joined(runs, "(?:[^/]*+/)")

    def _extended(self, glob: str) -> str:
        """With cspell's !(a|b), +(a|b) and *(a|b), which can backtrack, and so run under a time limit."""

        def translate(match: re.Match[str]) -> str:
            token = match[0]
            if len(token) > 2 and token[-1] == ")":
                choices = "|".join(map(self._extended, token[2:-1].split("|")))
                end = "/" if match.end() == len(glob) - 1 else ""
                return f"(?!(?:{choices}){end})[^/]*" if token[0] == "!" else f"(?:{choices}){token[0]}"
            if token[0] == "*":
                return "(?:[^/]*/)*" if token[-1] == "/" else "[^/]*"
            return _character(token)

        return re.sub(rf"(?s)\\.|{EXTGLOB}|{BRACKET}|(?<![^/])\*\*+/|.", translate, glob)


class GlobIndex(Generic[Value]):
    """Finds the few globs that a path could match, each by the rarest three letters of its literal text."""

    def __init__(self, entries: Sequence[tuple[Glob, Value]]) -> None:
        self._entries = entries
        self._by_trigram: dict[str, list[int]] = defaultdict(list)
        if len(entries) >= INDEXED_FROM:
            trigrams = [{gram for text in glob.literals for gram in _trigrams(text)} for glob, _ in entries]
            counts = Counter(gram for grams in trigrams for gram in grams)
            for number, grams in enumerate(trigrams):
                self._by_trigram[min(grams, key=counts.__getitem__, default="")].append(number)

    def candidates(self, text: str) -> Sequence[tuple[Glob, Value]]:
        """In their order."""
        if not (index := self._by_trigram):
            return self._entries
        numbers = (number for gram in index.keys() & {"", *_trigrams(text)} for number in index[gram])
        return [self._entries[number] for number in sorted(numbers)]


def _trigrams(text: str) -> list[str]:
    return [text[start : start + 3] for start in range(len(text) - 2)]


class PathMatcher:
    """Picks paths below a folder, and with a folder all that it holds."""

    # Every path that it picks matches one of these, or lies in a folder that does.
    globs: Sequence[Glob] = ()

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._folders = {"": False}

    def matches(self, path: str, is_folder: bool = False) -> bool:
        relative = relative_to(self.folder, path)
        if not relative:
            return False
        parent = relative.rpartition("/")[0]
        if parent not in self._folders:
            above = ""
            for name in parent.split("/"):
                inherited, above = self._folders[above], f"{above}/{name}" if above else name
                if above not in self._folders:
                    self._folders[above] = inherited or bool(self.decide(above, True))
        return self._folders[parent] or bool(self.decide(relative, is_folder))

    def decide(self, relative: str, is_folder: bool) -> bool | None:
        """For this path itself. None if nothing speaks of it."""
        raise NotImplementedError


class PathPatterns(PathMatcher):
    """Patterns as in .gitignore, with {a,b} added. Raises PatternError for one that cannot be read."""

    def __init__(
        self, folder: str, patterns: Iterable[str], braces: bool = True, extended: bool = False
    ) -> None:
        super().__init__(folder)
        rules = []
        for pattern in patterns:
            negated, text = pattern.startswith("!"), pattern.removeprefix("!").strip()
            is_anchored = "/" in text.rstrip("/")
            for choice in expand_braces(text) if braces else [text]:
                if glob := choice.rstrip("/").removeprefix("./").lstrip("/"):
                    rule = negated, choice.endswith("/")
                    rules.append((Glob(glob if is_anchored else f"**/{glob}", extended), rule))
        self.globs = [glob for glob, (negated, _) in rules if not negated]
        # The last pattern that matches decides.
        self._rules = GlobIndex(rules[::-1])

    def decide(self, relative: str, is_folder: bool) -> bool | None:
        text = f"/{relative}/"
        for glob, rule in self._rules.candidates(text):
            if glob.longest in text and (is_folder or not rule[1]) and glob.matches(text):
                return not rule[0]
        return None


class ByPath(Generic[Value]):
    """Values that each hold for some paths, such as a config's overrides."""

    def __init__(self, entries: Sequence[tuple[PathMatcher, Value]] = ()) -> None:
        self.entries = entries
        globs = [(glob, number) for number, (paths, _) in enumerate(entries) for glob in paths.globs]
        self._index = GlobIndex(globs)

    def matching(self, path: str) -> list[Value]:
        """In their order."""
        if not self.entries:
            return []
        text = path.replace(os.sep, "/") + "/"
        close = {
            number: self.entries[number]
            for glob, number in self._index.candidates(text)
            if glob.longest in text
        }
        return [value for paths, value in close.values() if paths.matches(path)]
