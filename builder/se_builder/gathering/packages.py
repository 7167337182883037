"""Debian's source packages: the edited docs and code of each, SCOWL's word lists, and WordNet."""

import re
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from se_builder.gathering.repositories import run_tool

DOCS = {".md", ".mdx", ".rst", ".adoc", ".pod", ".txt"}
CODE = {
    *(".py", ".js", ".ts", ".tsx", ".java", ".kt", ".scala", ".go", ".rs", ".c", ".h", ".cc", ".cpp"),
    *(".hpp", ".cs", ".rb", ".php", ".swift", ".sh", ".pm", ".lua", ".ex", ".hs"),
}
# Tests misspell on purpose, translations are not English, and vendored code would be counted twice.
LEFT_OUT = re.compile(
    r"(^|/)(\w*tests?\w*|specs?|fixtures?|vendor\w*|third.?party|3rd.?party|deps|external|node_modules|dist"
    r"|locales?|translations?|i18n|l10n|po|lang|languages|data|drivers|arch|debian)/"
    r"|[._-](test|spec|min|pb)\.|spell|typo|words|dict\.|changelog|authors|thanks|licen[cs]e",
    re.IGNORECASE,
)
# So that no large package outweighs the rest.
BUDGET = {"docs": 2_500_000, "code": 1_200_000}
LARGEST_FILE = {"docs": 300_000, "code": 80_000}


class Apt:
    """apt with sources and lists of its own, which needs no root and changes nothing on the machine."""

    def __init__(self, source: str, folder: Path) -> None:
        for name in ("parts", "lists/partial", "cache"):
            (folder / name).mkdir(parents=True, exist_ok=True)
        (folder / "sources.list").write_text(f"deb {source}\ndeb-src {source}\n")
        places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "parts"}
        places |= {"State::Lists": "lists", "Cache": "cache"}
        self._command = ["apt-get", "-qq", *(f"-oDir::{key}={folder / it}" for key, it in places.items())]
        run_tool(*self._command, "update")

    def _source_files(
        self, package: str, version: str, scratch: Path
    ) -> Iterator[tuple[tarfile.TarFile, tarfile.TarInfo]]:
        """The upstream files, each named by its path below the archive's top folder."""
        options = ("source", "--download-only", "--only-source", f"{package}={version}")
        run_tool(*self._command, *options, folder=scratch)
        for path in sorted(scratch.glob("*.tar.*z*"), key=lambda path: -path.stat().st_size):
            if ".debian." not in path.name and path.suffix != ".asc":
                with tarfile.open(path, "r|*") as archive:
                    for member in filter(tarfile.TarInfo.isfile, archive):
                        yield archive, member.replace(name="/".join(Path(member.name).parts[1:]), deep=False)

    def unpack_text(self, package: str, version: str, scratch: Path, out: Path) -> None:
        spent: Counter[str] = Counter()
        for archive, member in self._source_files(package, version, scratch):
            suffix = Path(member.name).suffix
            kind = "docs" if suffix in DOCS else "code" if suffix in CODE else None
            if not kind or LEFT_OUT.search(member.name):
                continue
            if member.size <= LARGEST_FILE[kind] and spent[kind] < BUDGET[kind]:
                spent[kind] += member.size
                archive.extract(member, out, filter="data")

    def _unpack_built(self, package: str, version: str, scratch: Path) -> Path:
        run_tool(*self._command, "download", f"{package}={version}", folder=scratch)
        run_tool("dpkg-deb", "--extract", next(scratch.glob("*.deb")), scratch / "built")
        return scratch / "built"

    def unpack_wordnet(self, package: str, version: str, scratch: Path, out: Path) -> None:
        (self._unpack_built(package, version, scratch) / "usr/share/wordnet").rename(out)

    def unpack_word_lists(self, package: str, version: str, scratch: Path, out: Path) -> None:
        """The lists are in the built package, and the words never to suggest only in its source."""
        (self._unpack_built(package, version, scratch) / "usr/share/dict" / package).rename(out)
        for archive, member in self._source_files(package, version, scratch):
            if member.name.startswith("misc/"):
                archive.extract(member, out, filter="data")
