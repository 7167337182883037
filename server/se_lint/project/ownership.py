"""Which files are not the project's own writing: someone else's, or a record of what a program did."""

import os
import re
from functools import cached_property
from typing import TypeVar

from se_lint.config.patterns import PathPatterns, relative_to
from se_lint.config.resolver import Resolver, is_too_wide, names_in
from se_lint.engine.fixes.reasons import Reason
from se_lint.errors import SeLintError
from se_lint.storage import read_bytes
from se_lint.text.filetypes import file_type_of
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern

Value = TypeVar("Value")

# Names of folders are compared in lower case, without their dots, hyphens and underscores.
_NO_PUNCTUATION = str.maketrans("", "", "._-")
_VENDOR_FOLDERS = frozenset(
    {"vendor", "vendored", "thirdparty", "3rdparty", "jspmpackages", "godeps", "licenses", "licences"}
)
# These may as well hold the project's own code. Another's comes with its licence.
_DEPENDENCY_FOLDERS = frozenset(
    {"deps", "dependencies", "external", "externals", "extern", "vendors", "bundled", "pods", "checkouts"}
)
_DATA_FOLDERS = frozenset(
    {
        "testdata",
        "testfiles",
        "testfixtures",
        "testresources",
        "testassets",
        "fixtures",
        "fixture",
        "cassettes",
    }
    | {"golden", "goldens", "goldenfiles", "approvals", "approvedfiles"}
)
# Anywhere, these hold data unless it is source code. Among tests, that is data too.
_RESULT_FOLDERS = frozenset({"snapshots", "snaps", "expected", "baseline", "baselines", "corpus"})
_INPUT_FOLDERS = frozenset(
    {"data", "resources", "input", "inputs", "output", "outputs", "samples", "assets", "files"}
)
_TEST_FOLDERS = frozenset({"test", "tests", "testsuite", "unittests", "spec", "t", "e2e", "regress"})
_MIGRATION_FOLDERS = frozenset({"migrations", "migration", "migrate", "alembic", "evolutions", "changelog"})
_LEGAL_NAMES = ("license", "licence", "copying", "copyright", "unlicense", "notice", "patents", "eula")
_LEGAL_NAME = Pattern(
    r"(?:[a-z\d.]++[-_])*?(?:(?:un)?licen[sc]es?|copying|copyright|notices?|patents|eula|code[-_]of[-_]conduct)"
    r"(?:[-_.](?:[al]?gpl|mit|apache|bsd|mpl|cc|lesser|lib|third|3rd|\d)[\w.-]*+)?(?:\.(?:txt|md|rst|markdown|adoc))?"
)
_RECORDED_NAME = Pattern(
    r"(?:^|[._-])(?:golden|approved|received|verified|expected|snap)(?:\.|\Z)|^expected[._-]|\.out\."
)
_NUMBERED = Pattern(r"(?:^|/)[vumr]?\d[\d._]*+[a-f\d]*+[_./-]|(?:^|/)versions/|\.sql\Z")
_MIGRATION_NAME = Pattern(r"^[vu]\d[\d._]*__\w|\.(?:up|down)\.sql\Z")
# A library's release, and the scripts that build tools copy into a project.
_COPIED_NAME = Pattern(
    r".*[-.]v?\d++\.\d++\.\d++.*\.(?:js|css)|gradlew(?:\.bat)?|mvnw(?:\.cmd)?|install-sh|depcomp|ax_\w++\.m4|ez_setup\.py"
)
_COPIED_HEADER = Pattern(
    r"(?im)^\W*+(?:this (?:file|code|module) (?:is|was|has been) )?"
    r"(?:vendored\b|(?:copied|imported) (?:verbatim )?from +(?:https?:|github))"
)
_HOLDER = Pattern(
    r"(?im)^\W*+(?:copyright|©)(?:\W|\d|\bc\b|present|copyright)*?(?:\d{4}|\(c\)|©)(?:\W|\d|present|by\b)*+(.{3,80})"
)
_NO_HOLDER = frozenset(
    {
        "the",
        "and",
        "all",
        "rights",
        "reserved",
        "inc",
        "llc",
        "ltd",
        "contributors",
        "authors",
        "others",
        "com",
    }
    | {
        "org",
        "gmail",
        "project",
        "team",
        "corporation",
        "foundation",
        "software",
        "free",
        "www",
        "http",
        "https",
    }
)
HEAD_BYTES = 2000


def top_of(resolver: Resolver, path: str, root: str) -> str:
    """The folder that holds all that may depend on a file. `root` is that of the file's project."""
    here = os.getcwd()
    is_below = relative_to(here, path) and relative_to(root, here) is None and not is_too_wide(here)
    return resolver.folder_of(path).top or (here if is_below else root)


def is_legal_text(name: str) -> bool:
    lower = name.lower()
    if "conduct" not in lower and not any(map(lower.__contains__, _LEGAL_NAMES)):
        return False
    # `licenses.md` may be a page about them, and `license.py` a program.
    is_formal = lower.startswith(_LEGAL_NAMES[:3]) or not name.partition(".")[0].islower() or "." not in name
    is_variant = (
        name.startswith(("LICENSE", "LICENCE", "COPYING")) and not LANGUAGES[file_type_of(name)].syntax
    )
    return is_variant or (is_formal and bool(_LEGAL_NAME.regex.fullmatch(lower)))


class Ownership:
    def __init__(self, top: str) -> None:
        self._top = top
        self._vendor_folders: dict[str, str | None] = {top: None}
        self._foreign_licences: dict[str, bool] = {top: False}

    def own_files(self, files: dict[str, Value], folder: str) -> tuple[dict[str, Value], list[str]]:
        """Of the files found in a folder, those to check; and the vendored folders that were passed over."""
        own: dict[str, Value] = {}
        skipped = set()
        is_named = bool(self._vendor_folder(folder))
        for path, value in files.items():
            parent, _, name = path.rpartition(os.sep)
            if not is_named and (vendor := self._vendor_folder(parent)) and not self._claimed.matches(path):
                skipped.add(vendor)
            elif not is_legal_text(name):
                own[path] = value
        return own, sorted(skipped)

    def barrier(self, path: str) -> Reason | None:
        """Why a fix may not rewrite the file."""
        parent, _, name = path.rpartition(os.sep)
        if is_legal_text(name):
            return Reason.LEGAL
        if not self._claimed.matches(path) and (
            self._vendor_folder(parent)
            or self._declared("linguist-vendored").matches(path)
            or self._submodules.matches(path)
            or self._has_foreign_licence(parent)
            or _COPIED_NAME.regex.fullmatch(name)
            or _is_copy(path)
        ):
            return Reason.VENDORED
        if self._declared("linguist-generated").matches(path):
            return Reason.GENERATED
        return _kind_of_record((relative_to(self._top, path) or name).lower())

    def _vendor_folder(self, folder: str) -> str | None:
        """The outermost one that holds this folder, or is it."""
        if folder not in self._vendor_folders:
            parent, _, name = folder.rpartition(os.sep)
            found = self._vendor_folder(parent) if relative_to(self._top, folder) else None
            if not found and relative_to(self._top, folder):
                names = [part.lower().translate(_NO_PUNCTUATION) for part in (name, os.path.basename(parent))]
                is_dependency = not _DEPENDENCY_FOLDERS.isdisjoint(names) and self._licences(folder)
                found = folder if names[0] in _VENDOR_FOLDERS or is_dependency else None
            self._vendor_folders[folder] = found
        return self._vendor_folders[folder]

    @staticmethod
    def _licences(folder: str) -> list[str]:
        names = (name for name in names_in(folder) if name.lower().startswith(_LEGAL_NAMES[:3]))
        return [os.path.join(folder, name) for name in names if is_legal_text(name)]

    def _has_foreign_licence(self, folder: str) -> bool:
        """The packages of one repository name the same holders of copyright as its top does."""
        if folder not in self._foreign_licences:
            is_foreign = False
            if relative_to(self._top, folder):
                theirs = self._holders(folder)
                is_foreign = bool(theirs and self._own_holders) and theirs.isdisjoint(self._own_holders)
                is_foreign = is_foreign or self._has_foreign_licence(os.path.dirname(folder))
            self._foreign_licences[folder] = is_foreign
        return self._foreign_licences[folder]

    def _holders(self, folder: str) -> set[str]:
        lines = (
            line for path in self._licences(folder) for line in _HOLDER.regex.findall(_head(path, 2**16))
        )
        return {word for line in lines for word in re.findall(r"[^\W\d_]{3,}", line.lower())} - _NO_HOLDER

    @cached_property
    def _own_holders(self) -> set[str]:
        return self._holders(self._top)

    @cached_property
    def _attributes(self) -> dict[str, list[str]]:
        """The patterns of .gitattributes by attribute, with `!` before those that unset it."""
        patterns: dict[str, list[str]] = {}
        for line in _head(os.path.join(self._top, ".gitattributes"), 2**16).splitlines():
            pattern, *attributes = line.partition("#")[0].split() or [""]
            for attribute in attributes:
                is_unset = attribute.startswith(("-", "!")) or attribute.endswith("=false")
                patterns.setdefault(attribute.lstrip("-!").partition("=")[0], []).append(
                    "!" * is_unset + pattern
                )
        return patterns

    def _declared(self, attribute: str) -> PathPatterns:
        if attribute not in self._patterns:
            self._patterns[attribute] = self._matcher(self._attributes.get(attribute, []))
        return self._patterns[attribute]

    @cached_property
    def _patterns(self) -> dict[str, PathPatterns]:
        return {}

    @cached_property
    def _claimed(self) -> PathPatterns:
        """What the project says is its own, whatever it looks like."""
        patterns = self._attributes.get("linguist-vendored", [])
        return self._matcher([pattern[1:] for pattern in patterns if pattern.startswith("!")])

    @cached_property
    def _submodules(self) -> PathPatterns:
        paths = re.findall(r"(?m)^\s*path\s*=\s*(.*\S)", _head(os.path.join(self._top, ".gitmodules"), 2**16))
        return self._matcher([f"/{path}" for path in paths])

    def _matcher(self, patterns: list[str]) -> PathPatterns:
        try:
            return PathPatterns(self._top, patterns)
        except re.error:
            return PathPatterns(self._top, [])


def _head(path: str, size: int = HEAD_BYTES) -> str:
    try:
        return read_bytes(path, size).decode(errors="replace")
    except SeLintError:
        return ""


def _is_copy(path: str) -> bool:
    """A file that says so, or that has the banner of a library's release."""
    head = _head(path) if LANGUAGES[file_type_of(path)].syntax else ""
    is_release = path.endswith((".js", ".css")) and re.match(
        r"\s*/\*[!*][^/]{0,200}?\bv?\d+\.\d+\.\d+\b", head
    )
    return bool(is_release or _COPIED_HEADER.regex.search(head[:600]))


def _kind_of_record(relative: str) -> Reason | None:
    """Tests compare such a file byte for byte, and migration tools keep its checksum."""
    *parts, name = relative.split("/")
    folders = [part.translate(_NO_PUNCTUATION) for part in parts]
    file_type = file_type_of(name)
    is_document = file_type in ("markdown", "mdx", "rst", "asciidoc")
    is_source = bool(LANGUAGES[file_type].definitions) and file_type not in ("sql", "css", "toml")
    if (
        _RECORDED_NAME.regex.search(name) and not (is_source and name.count(".") == 1)
    ) or "__snapshots__" in parts:
        return Reason.TEST_DATA
    if name.startswith("readme") and is_document and _TEST_FOLDERS.intersection(folders[-1:]):
        return None
    if {"doc", "docs"}.isdisjoint(folders[:1]) or not is_document:
        is_test = not _TEST_FOLDERS.isdisjoint(folders) and not (is_document and "spec" in folders)
        if not _DATA_FOLDERS.isdisjoint(folders) or (
            is_test and not _INPUT_FOLDERS.isdisjoint(folders) and not is_source
        ):
            return Reason.TEST_DATA
        if not _RESULT_FOLDERS.isdisjoint(folders) and (is_test or not is_source):
            return Reason.TEST_DATA
        if (
            is_test
            and LANGUAGES[file_type].reader
            and file_type != "unknown"
            and not name.startswith("readme")
        ):
            return Reason.TEST_DATA
    is_numbered = not _MIGRATION_FOLDERS.isdisjoint(folders) and _NUMBERED.regex.search(relative)
    is_migration = (
        (is_numbered or _MIGRATION_NAME.regex.search(name)) and not is_document and file_type != "text"
    )
    return Reason.MIGRATION if is_migration else None
