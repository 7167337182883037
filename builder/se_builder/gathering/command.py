"""`se-build gather`: brings the sources that a manifest pins into one folder."""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from se_builder.gathering.benchmark import Place, folder_name, read_places, unpack
from se_builder.gathering.manifest import Manifest, RepositorySource, read_manifest
from se_builder.gathering.packages import Apt
from se_builder.gathering.readers import read_documents, read_names
from se_builder.gathering.repositories import GITHUB, Snapshot
from se_builder.gathering.typos import typo_lines
from se_builder.lexicon.entries import read_word_lists
from se_lint.errors import SeLintError

WORD_LISTS = "word-lists"
# The folders that are one package each. In the others, each package has a subfolder.
SINGLE_PACKAGES = {WORD_LISTS: Apt.unpack_word_lists, "wordnet": Apt.unpack_wordnet}
# A word of SCOWL's lists up to this size is a real word.
ENGLISH_LIST = 70


class Target(NamedTuple):
    """A file or folder to make."""

    # Below the output folder.
    path: str
    # What the manifest says of it. It is made again when that changes.
    pin: object
    # Given a scratch folder, and the path to fill.
    make: Callable[[Path, Path], None]


def _fetch(url: str, repository: str, commit: str, scratch: Path, with_history: bool = False) -> Snapshot:
    owner, _, name = repository.partition("/")
    url = url.replace("{owner}", owner).replace("{name}", name)
    return Snapshot.fetch(url, commit, scratch / folder_name(repository), with_history)


def _write_rows(rows: Iterable[object], out: Path) -> None:
    with out.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    if not out.stat().st_size:
        raise SeLintError("the reader found nothing")


def _read_repository(source: RepositorySource, folder: str, url: str, scratch: Path, out: Path) -> None:
    snapshot = _fetch(url, source.repository, source.commit, scratch, source.reader == "commits")
    if folder == "names":
        _write_rows((row._asdict() for row in read_names(source, snapshot)), out)
    else:
        _write_rows(({"text": text} for text in read_documents(source, snapshot)), out)


def _read_typos(commits: dict[str, str], word_lists: Path, url: str, scratch: Path, out: Path) -> None:
    english = {word for word, it in read_word_lists(word_lists).items() if 0 < it.size <= ENGLISH_LIST}
    if not english:
        raise SeLintError(f"gather {WORD_LISTS} first: they tell real words from others")
    histories = ((it, _fetch(url, it, commit, scratch, with_history=True)) for it, commit in commits.items())
    _write_rows((row for it, snapshot in histories for row in typo_lines(it, snapshot, english)), out)


def _unpack_project(places: list[Place], url: str, scratch: Path, out: Path) -> None:
    unpack(_fetch(url, places[0].repo, places[0].commit, scratch), places, out)


def _copy_prepared(name: str, sha256: str, folder: Path | None, scratch: Path, out: Path) -> None:
    if folder is None or not (folder / name).is_file():
        raise SeLintError("it cannot be fetched; name the folder that holds it with --prepared")
    data = (folder / name).read_bytes()
    if hashlib.sha256(data).hexdigest() != sha256:
        raise SeLintError(f"{folder / name} is not the file that the manifest pins")
    out.write_bytes(data)


def _targets(manifest: Manifest, args: argparse.Namespace) -> Iterator[Target]:
    for folder, sources in manifest.repositories.items():
        for source in sources:
            make = partial(_read_repository, source, folder, args.url)
            yield Target(f"{folder}/{source.name}.jsonl", asdict(source) | {"licence": None}, make)
    apt = cache(lambda: Apt(manifest.apt_source, args.out.absolute() / ".apt"))

    def unpack_package(folder: str, package: str, version: str, scratch: Path, out: Path) -> None:
        SINGLE_PACKAGES.get(folder, Apt.unpack_text)(apt(), package, version, scratch, out)

    for folder, versions in manifest.packages.items():
        for package, version in versions.items():
            path = folder if folder in SINGLE_PACKAGES else f"{folder}/{package}"
            yield Target(path, version, partial(unpack_package, folder, package, version))
    if manifest.typos:
        make = partial(_read_typos, manifest.typos, args.out / WORD_LISTS, args.url)
        yield Target("typos.jsonl", manifest.typos, make)
    if manifest.benchmark.splits:
        for repo, places in read_places(Path(manifest.benchmark.folder), manifest.benchmark.splits).items():
            yield Target(f"trees/{folder_name(repo)}", places, partial(_unpack_project, places, args.url))
    for folder, digests in manifest.prepared.items():
        for name, sha256 in digests.items():
            yield Target(f"{folder}/{name}", sha256, partial(_copy_prepared, name, sha256, args.prepared))


def _gather(target: Target, out: Path) -> bool:
    """Whether it had to be made. An interrupted run leaves no half of it."""
    path, stamp, pin = out / target.path, out / ".pins" / target.path, json.dumps(target.pin)
    if path.exists() and stamp.exists() and stamp.read_text() == pin:
        return False
    with tempfile.TemporaryDirectory(dir=out, prefix=".") as scratch:
        made = Path(scratch, "made").absolute()
        target.make(made.parent, made)
        if not made.exists():
            made.mkdir()
        for folder in (path.parent, stamp.parent):
            folder.mkdir(parents=True, exist_ok=True)
        if path.is_dir():
            shutil.rmtree(path)
        made.replace(path)
    stamp.write_text(pin)
    return True


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("se-build gather", description="Fetch the sources that a manifest pins.")
    add = parser.add_argument
    add("manifest", type=Path, help="such as builder/sources.toml")
    add("out", type=Path, help="the folder to fill; what it already has is not fetched again")
    add(
        "--url", default=GITHUB, help="where repositories are, or bare mirrors of them (default: %(default)s)"
    )
    add("--prepared", type=Path, metavar="DIR", help="the folder of the files that cannot be fetched")
    add("--only", nargs="+", default=[""], metavar="PATH", help="only these parts, such as names")
    args = parser.parse_args(argv)
    targets = [
        it for it in _targets(read_manifest(args.manifest), args) if it.path.startswith(tuple(args.only))
    ]
    if not targets:
        raise SeLintError(f"{args.manifest}: no source to gather")
    args.out.mkdir(parents=True, exist_ok=True)
    failures = 0
    for target in targets:
        try:
            if _gather(target, args.out):
                print(target.path, flush=True)
        except SeLintError as error:
            print(f"se-build: {target.path}: {error}", file=sys.stderr, flush=True)
            failures += 1
    print(f"{len(targets) - failures} of {len(targets)} sources are in {args.out}")
    return 2 if failures else 0
