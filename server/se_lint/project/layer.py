"""What one config table says, whichever tool it was written for."""

import os
import re
from collections.abc import Iterable

from se_lint.errors import SeLintError
from se_lint.project.files import read_text
from se_lint.project.patterns import PathPatterns
from se_lint.rules.finding import Severity
from se_lint.rules.lines import split_lines
from se_lint.rules.settings import word_key
from se_lint.text.spans import Kind

LOCALES = {"en": "en", "en-us": "en-US", "en-gb": "en-GB"}


def locale_named(name: object) -> str | None:
    return LOCALES.get(str(name).lower().replace("_", "-"))


class Layer:
    """Layers apply in order: a later one's values win, and its lists add to the earlier ones."""

    def __init__(self, origin: str, paths: PathPatterns | None = None) -> None:
        self.origin = origin
        self.folder = os.path.dirname(origin)
        # The files that it applies to, if not all.
        self.paths = paths
        self.exclude: list[PathPatterns] = []
        # None turns a rule off.
        self.rules: dict[str, Severity | None] = {}
        self.kinds: dict[Kind, bool] = {}
        # Each accepted word, and the file that lists it.
        self.words: dict[str, str] = {}
        self.forbidden: dict[str, tuple[str, ...]] = {}
        self.preferred: dict[str, str] = {}
        self.locale: str | None = None
        self.ignore_patterns: list[str] = []
        self.word_patterns: list[str] = []
        self.thesauri: list[str] = []
        self.baseline: str | None = None
        self.import_peers: bool | None = None
        self.notices: list[str] = []

    def resolve(self, name: str) -> str:
        """The absolute path of a file that the config names."""
        return os.path.abspath(os.path.join(self.folder, os.path.expanduser(name.replace("\\", "/"))))

    def accept(self, words: Iterable[str], origin: str | None = None) -> None:
        self.words.update(dict.fromkeys((word_key(word.strip()) for word in words), origin or self.origin))
        self.words.pop("", None)

    def forbid(self, word: str, replacements: Iterable[str] = ()) -> None:
        if word.strip():
            self.forbidden[word_key(word.strip())] = tuple(filter(None, map(str.strip, replacements)))


class Reader:
    """Reads the files that configs name, and keeps their paths, so that an editor can watch them."""

    def __init__(self) -> None:
        self.paths: list[str] = []

    def text(self, path: str) -> str:
        self.paths.append(path)
        text = read_text(path)
        if "\0" in text:
            raise SeLintError(f"{path}: not a text file; save it as UTF-8")
        return text

    def entries(self, path: str) -> list[str]:
        return list_entries(self.text(path))


def list_entries(text: str) -> list[str]:
    """The lines of a word list, without comments and blank lines."""
    lines = (re.sub(r"(?:^|\s)#.*", "", line) if "#" in line else line for line in split_lines(text))
    return list(filter(None, map(str.strip, lines)))


def pattern_fault(pattern: str) -> str | None:
    """Why the regular expression cannot be read, if it cannot."""
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            return str(error)
    return None
