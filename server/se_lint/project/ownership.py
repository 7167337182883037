"""Which files are not the project's own writing: someone else's, or a record of what a program did."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from se_lint.config.patterns import PathPatterns, relative_to
from se_lint.config.resolver import Resolver, is_too_wide, names_in
from se_lint.engine.fixes.reasons import Reason
from se_lint.errors import SeLintError
from se_lint.storage import MAX_FILE_BYTES, read_bytes
from se_lint.text.filetypes import file_type_of
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern

Value = TypeVar("Value")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Names of folders are compared in lower case, without their dots, hyphens and underscores.
_NO_PUNCTUATION = str.maketrans("", "", "._-")
_VENDOR_FOLDERS = _words("vendor vendored thirdparty 3rdparty jspmpackages godeps")
# These may as well hold the project's own code. Another's comes with its licence.
_DEPENDENCY_FOLDERS = _words("deps dependencies external externals extern vendors bundled pods checkouts")
_DATA_FOLDERS = _words(
    "testdata testfiles testfixtures testresources testassets fixtures fixture cassettes golden goldens "
    "goldenfiles approvals approvedfiles"
)
# Anywhere, these hold data unless it is source code. Among tests, that is data too.
_RESULT_FOLDERS = _words("snapshots snaps expected baseline baselines corpus")
_INPUT_FOLDERS = _words("data resources input inputs output outputs samples assets files")
# Plain text in these is what a program reads.
_SAMPLE_FOLDERS = _INPUT_FOLDERS | _words("example examples sample bench benches benchmark benchmarks demo")
_BUILD_FOLDERS = _words("dist min")
_TEST_FOLDERS = _words("test tests testsuite unittests spec t e2e regress")
_MIGRATION_FOLDERS = _words("migrations migration migrate alembic evolutions changelog")
_SETTINGS_TYPES = _words("json yaml toml ini list")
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
    r"(?:vendored\b|(?:(?:copied|imported) (?:verbatim )?from|an? (?:\w+ )?copy of) +(?:https?:|github))"
    r"|^\W*+(?:this is|source:|origin:|from:?) +https?://\S++\s++\W*+licen[sc]e"
)
# A name with a version, and then a licence.
_LIBRARY_BANNER = Pattern(
    r"(?is)(?:(?!licen[sc]e).){0,400}?[a-z]\W{1,3}v?\d++\.\d++.{0,600}?(?:licen[sc]e|public domain)"
)
_HOLDER = Pattern(
    r"""(?ix) (?: copyright:?\ *+(?:\(c\)|©|&copy;|(?=\d{4})) | © | \(c\)\ *+(?=\d{4})
    | (?-i:(?:Copyright|\([cC]\))\ (?=[A-Z][a-z]++\ [A-Z])) )
    (?>[^\w\n]|\d|present|by\b|\n(?=\W{0,9}\d{4}))*+ (.{3,80})"""
)
_NO_HOLDER = _words(
    "the and all rights reserved inc llc ltd contributors authors others com org net gmail project team "
    "corporation foundation software free www http https its affiliates original author name owner holder"
    " copyright notice"
)
HEAD_BYTES = 3000
# The source files whose headers show who usually holds the copyright.
SAMPLE_SIZE = 200
LEAST_SAMPLE = 10
# Of those files, for a holder whom the licence does not name. Where it names nobody, fewer will do.
USUAL_SHARE = 0.1
# With a greater share of other holders, each contributor simply signs their own files.
MOST_BORROWED_SHARE = 0.2


def top_of(resolver: Resolver, path: str, root: str) -> str:
    """The folder that holds all that may depend on a file. `root` is that of the file's project."""
    here = os.getcwd()
    is_below = relative_to(here, path) and relative_to(root, here) is None and not is_too_wide(here)
    return resolver.folder_of(path).top or (here if is_below else root)


def is_legal_text(name: str, folder: str = "") -> bool:
    lower = name.lower()
    if folder.endswith((os.sep + "LICENSES", os.sep + "licenses")) and file_type_of(name) in (
        "text",
        "unknown",
    ):
        return True
    if "conduct" not in lower and not any(map(lower.__contains__, _LEGAL_NAMES)):
        return False
    # `notices.md` may be a page about them, and `license.py` a program.
    is_formal = lower.startswith(_LEGAL_NAMES[:3]) or not name.partition(".")[0].islower() or "." not in name
    if name.startswith(("LICENSE", "LICENCE", "COPYING")):
        return not LANGUAGES[file_type_of(name)].syntax
    return is_formal and bool(_LEGAL_NAME.regex.fullmatch(lower))


class Ownership:
    def __init__(self, top: str, files: Callable[[], Sequence[str]] = tuple) -> None:
        """`files` lists the project, if that is needed to tell a borrowed file by its header."""
        self._top = top
        self._files = files
        self._vendor_folders: dict[str, str | None] = {top: None}
        self._foreign_licences: dict[str, bool] = {top: False}
        self._dependencies: dict[str, bool] = {}
        self._projects: dict[str, bool] = {}
        self._patterns: dict[str, PathPatterns] = {}

    def own_files(self, files: dict[str, Value], folder: str) -> tuple[dict[str, Value], list[str]]:
        """Of the files found in a folder, those to check; and the vendored folders that were passed over."""
        own: dict[str, Value] = {}
        skipped = set()
        is_named = bool(self._vendor_folder(folder))
        for path, value in files.items():
            parent, _, name = path.rpartition(os.sep)
            if not is_named and (vendor := self._vendor_folder(parent)) and not self._claimed.matches(path):
                skipped.add(vendor)
            elif not is_legal_text(name, parent):
                own[path] = value
        return own, sorted(skipped)

    def barrier(self, path: str) -> Reason | None:
        """Why a fix may not rewrite the file."""
        parent, _, name = path.rpartition(os.sep)
        if is_legal_text(name, parent):
            return Reason.LEGAL
        if not self._claimed.matches(path) and (
            self._vendor_folder(parent)
            or self._declared("linguist-vendored").matches(path)
            or self._submodules.matches(path)
            or self._has_foreign_licence(parent)
            or self._is_among_dependencies(path)
            or self._is_another_project(parent)
            or _COPIED_NAME.regex.fullmatch(name)
            or _is_of_a_release(relative_to(self._top, path) or name)
            or self._is_borrowed(path)
        ):
            return Reason.VENDORED
        folders = (relative_to(self._top, parent) or "").split("/")
        is_built = name.endswith((".js", ".mjs", ".cjs", ".css")) and not _BUILD_FOLDERS.isdisjoint(folders)
        if is_built or _is_marked_as_output(path) or self._declared("linguist-generated").matches(path):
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
                is_foreign = self._are_others(self._licence_holders(folder))
                is_foreign = is_foreign or self._has_foreign_licence(os.path.dirname(folder))
            self._foreign_licences[folder] = is_foreign
        return self._foreign_licences[folder]

    def _is_among_dependencies(self, path: str) -> bool:
        """A folder such as `external` holds what it says if many of its files are other people's."""
        folder = self._dependency_folder(path)
        if folder and folder not in self._dependencies:
            sample = self._sample_of(folder)
            borrowed = sum(map(self._are_others, sample))
            self._dependencies[folder] = borrowed > MOST_BORROWED_SHARE * len(sample)
        return self._dependencies.get(folder, False)

    def _dependency_folder(self, path: str) -> str:
        parts = (relative_to(self._top, path) or "").split("/")[:-1]
        depth = next((n for n, part in enumerate(parts, 1) if part.lower() in _DEPENDENCY_FOLDERS), 0)
        return os.path.join(self._top, *parts[:depth], "") if depth else ""

    def _is_borrowed(self, path: str) -> bool:
        """A source file that says so, has the banner of a library's release, or another's copyright."""
        head = _head(path) if LANGUAGES[file_type_of(path)].syntax else ""
        if not head or _COPIED_HEADER.regex.search(head, 0, 600):
            return bool(head)
        if path.endswith((".js", ".css")) and re.match(r"\s*/\*[!*][^/]{0,200}?\bv?\d+\.\d+\.\d+\b", head):
            return True
        holders = _holders_of_source(path)
        if not holders and _LIBRARY_BANNER.regex.match(head):
            names = self._own_holders | _names(os.path.basename(self._top))
            return len(self._sample) >= LEAST_SAMPLE and names.isdisjoint(_names(head[:1000]))
        if not self._are_others(holders):
            return False
        return sum(map(self._are_others, self._sample)) <= max(3, MOST_BORROWED_SHARE * len(self._sample))

    def _is_another_project(self, folder: str) -> bool:
        """A folder with its own README, whose files name other holders than the rest and the licence do."""
        if folder not in self._projects:
            found = False
            if relative_to(self._top, folder):
                has_readme = any(name.lower().startswith("readme") for name in names_in(folder))
                if has_readme and (ours := self._licence_holders(self._top)):
                    inside = self._sample_of(os.path.join(folder, ""))
                    signed = [holders for holders in inside if holders]
                    is_signed = len(signed) > max(2, len(inside) / 4) and ours.isdisjoint(
                        set().union(*signed)
                    )
                    found = is_signed and sum(bool(it & ours) for it in self._sample) > 2
                found = found or self._is_another_project(os.path.dirname(folder))
            self._projects[folder] = found
        return self._projects[folder]

    def _sample_of(self, folder: str) -> list[set[str]]:
        """The holders of some of the source files whose paths start so."""
        inside = [it for it in self._files() if it.startswith(folder) and _is_source(it)]
        return [_holders_of_source(it) for it in inside[:: len(inside) // 20 + 1]]

    def _are_others(self, holders: set[str]) -> bool:
        """One word in common, among several, is only a first name."""
        shared = len(holders & self._own_holders)
        is_namesake = shared == 1 and len(holders) > 1 and holders & self._own_holders <= self._first_names
        return bool(holders and self._own_holders) and (not shared or is_namesake)

    @cached_property
    def _first_names(self) -> set[str]:
        lines = (
            line for path in self._licences(self._top) for line in _HOLDER.regex.findall(_head(path, 2**16))
        )
        people = (re.fullmatch(r"([A-Z][a-z]++) [A-Z][\w-]++\s*+", line) for line in lines)
        return {found[1].lower() for found in people if found and len(_names(found[0])) > 1}

    def _licence_holders(self, folder: str) -> set[str]:
        return {word for path in self._licences(folder) for word in _holders(_head(path, 2**16))}

    @cached_property
    def _sample(self) -> list[set[str]]:
        files = self._files()
        # A folder with a licence of its own says nothing of the rest.
        licensed = {
            os.path.dirname(path)
            for path in files
            if os.path.basename(path).lower().startswith(_LEGAL_NAMES[:3])
        }
        apart = tuple(os.path.join(folder, "") for folder in licensed - {self._top})
        sources = [
            path
            for path in files
            if _is_source(path)
            and not (path.startswith(apart) or self._dependency_folder(path))
            and not self._vendor_folder(os.path.dirname(path))
        ]
        return [_holders(_head(path)) for path in sources[:: len(sources) // SAMPLE_SIZE + 1]]

    @cached_property
    def _own_holders(self) -> set[str]:
        uses = Counter(word for holders in self._sample for word in holders)
        named = self._licence_holders(self._top)
        least = max(3, (USUAL_SHARE if named else USUAL_SHARE / 5) * len(self._sample))
        return named | {word for word, number in uses.items() if number >= least}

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


def _holders_of_source(path: str) -> set[str]:
    """A library of one file often has its licence at the end."""
    text = _head(path, MAX_FILE_BYTES)
    return _holders(text[: 3 * HEAD_BYTES]) or _holders(text[-HEAD_BYTES:])


def _holders(text: str) -> set[str]:
    """The words in the names of those who hold a copyright."""
    return _names(" ".join(_HOLDER.regex.findall(text)))


def _names(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text.lower())) - _NO_HOLDER


def _is_of_a_release(relative: str) -> bool:
    """Code or settings in a folder that is named for a version. The docs of old versions are still ours."""
    is_code = bool(LANGUAGES[file_type_of(relative)].syntax)
    return is_code and bool(re.search(r"(?:^|[/_-])v?\d++\.\d++\.\d++/", relative))


def _is_marked_as_output(path: str) -> bool:
    """A weaker mark than those that keep a file from being checked is enough to keep a fix out."""
    head = _head(path, 800).lower() if _is_source(path) else ""
    return "generated" in head and bool(
        re.search(r"(?:not|n't|never) (?:be )?(?:\w++ly )?(?:edit|modif)", head)
    )


def _is_source(path: str) -> bool:
    file_type = file_type_of(path)
    return bool(LANGUAGES[file_type].syntax) and file_type not in _SETTINGS_TYPES


def _kind_of_record(relative: str) -> Reason | None:
    """Tests compare such a file byte for byte, and migration tools keep its checksum."""
    *parts, name = relative.split("/")
    folders = [part.translate(_NO_PUNCTUATION) for part in parts]
    file_type = file_type_of(name)
    is_document = file_type in ("markdown", "mdx", "rst", "asciidoc")
    is_source = bool(LANGUAGES[file_type].definitions) and file_type not in ("sql", "css", "toml")
    is_named_so = _RECORDED_NAME.regex.search(name) and not (is_source and name.count(".") == 1)
    if is_named_so or "__snapshots__" in parts:
        return Reason.TEST_DATA
    is_readme = name.startswith("readme")
    is_guide = is_document and (folders[:1] in (["doc"], ["docs"]) or (is_readme and len(folders) < 2))
    is_test = not _TEST_FOLDERS.isdisjoint(folders) and not (is_document and "spec" in folders)
    is_markup = LANGUAGES[file_type].reader and file_type != "unknown" and not is_readme
    is_input = is_markup or not (is_source or _INPUT_FOLDERS.isdisjoint(folders))
    is_sample = file_type == "text" and not is_readme and not _SAMPLE_FOLDERS.isdisjoint(folders)
    is_result = not _RESULT_FOLDERS.isdisjoint(folders) and (is_test or not is_source)
    if not is_guide and (
        is_result or is_sample or (is_test and is_input) or not _DATA_FOLDERS.isdisjoint(folders)
    ):
        return Reason.TEST_DATA
    is_numbered = not _MIGRATION_FOLDERS.isdisjoint(folders) and _NUMBERED.regex.search(relative)
    is_migration = is_numbered or _MIGRATION_NAME.regex.search(name)
    return Reason.MIGRATION if is_migration and not is_document and file_type != "text" else None
