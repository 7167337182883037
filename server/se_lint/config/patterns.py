"""Path patterns, in the syntax of .gitignore with {a,b} added."""

import os
import re
from collections.abc import Iterable

GLOB_PART = r"\\.|(?<![^/{,])\*\*+/|\*+|\[[!^]?+\]?+[^]]*\]|\{[^{}]*,[^{}]*\}|."


def parent_of(path: str) -> str:
    """os.path.dirname for a normalized absolute path, at a fraction of the cost."""
    parent = path.rpartition(os.sep)[0]
    return parent if os.sep in parent[2:] else os.path.dirname(path)


def relative_to(folder: str, path: str) -> str | None:
    """The path below the folder, with forward slashes; None if it lies elsewhere. Both are absolute."""
    prefix = folder if folder.endswith(os.sep) else folder + os.sep
    return path[len(prefix) :].replace(os.sep, "/") if path.startswith(prefix) else None


def _translate(glob: str, star: str) -> str:
    def part(match: re.Match[str]) -> str:
        text = match[0]
        if text[0] == "*":
            if text.endswith("/"):
                return "(?:.*/)?"
            whole_segment = match.end() == len(glob) and glob[: match.start()][-1:] in ("", "/")
            return ".+" if len(text) > 1 and whole_segment else star
        if text == "?":
            return "[^/]"
        if text[0] == "{" and len(text) > 1:
            return "(?:" + "|".join(_translate(choice, star) for choice in text[1:-1].split(",")) + ")"
        if text[0] == "[" and len(text) > 2:
            members = re.sub(r"[\[&~|]", r"\\\g<0>", text[1:-1])
            return "[^/" + members[1:].replace("]", r"\]") + "]" if members[0] in "!^" else f"[{members}]"
        return re.escape(text[-1] if text[0] == "\\" else text)

    return re.sub(GLOB_PART, part, glob)


class PathPatterns:
    """Raises re.error for a pattern that cannot be read. With `star_crosses_folders`, `*` is the shell's."""

    def __init__(self, folder: str, patterns: Iterable[str], star_crosses_folders: bool = False) -> None:
        self.folder = folder
        # The last pattern that matches decides, so they are kept last first.
        self._rules: list[tuple[re.Pattern[str], bool, bool]] = []
        for pattern in reversed(list(patterns)):
            negated = pattern.startswith("!")
            glob = pattern.removeprefix("!").strip()
            only_folders = glob.endswith("/")
            glob = glob.rstrip("/")
            prefix = "" if "/" in glob else "(?:.*/)?"
            body = _translate(glob.removeprefix("./").lstrip("/"), ".*" if star_crosses_folders else "[^/]*")
            self._rules.append((re.compile(prefix + body, re.DOTALL), negated, only_folders))
        self._folders = {"": False}

    def matches(self, path: str, is_folder: bool = False) -> bool:
        """Whether the path, or a folder above it, matches."""
        relative = relative_to(self.folder, path)
        if not relative:
            return False
        parent = relative.rpartition("/")[0]
        if parent not in self._folders:
            ends = [match.start() for match in re.finditer("/", relative)]
            self._folders[parent] = any(self._decide(relative[:end], True) for end in ends)
        return self._folders[parent] or self._decide(relative, is_folder)

    def _decide(self, relative: str, is_folder: bool) -> bool:
        for pattern, negated, only_folders in self._rules:
            if (is_folder or not only_folders) and pattern.fullmatch(relative):
                return not negated
        return False
