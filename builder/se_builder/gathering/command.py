"""`se-build gather`: brings the sources that a manifest pins into one folder."""

import argparse
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from se_builder.gathering.manifest import Manifest, PreparedSource, RepositorySource, read_manifest
from se_builder.gathering.packages import Apt
from se_builder.gathering.readers import read_documents, read_names
from se_builder.gathering.repositories import GITHUB, Snapshot
from se_lint.errors import SeLintError

WORD_LISTS = "word-lists"


class Target(NamedTuple):
    """A file or folder to make."""

    # Below the output folder.
    path: str
    # What the manifest says of it. It is made again when that changes.
    pin: object
    # Given a scratch folder, and the path to fill.
    make: Callable[[Path, Path], None]


def _read_repository(source: RepositorySource, folder: str, url: str, scratch: Path, out: Path) -> None:
    owner, _, name = source.repository.partition("/")
    url = url.replace("{owner}", owner).replace("{name}", name)
    snapshot = Snapshot.fetch(url, source.commit, scratch / "git", with_history=source.reader == "commits")
    if folder == "names":
        rows = (row._asdict() for row in read_names(source, snapshot))
    else:
        rows = ({"text": text} for text in read_documents(source, snapshot))
    with out.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    if not out.stat().st_size:
        raise SeLintError("the reader found nothing")


def _copy_prepared(source: PreparedSource, folder: Path | None, scratch: Path, out: Path) -> None:
    if folder is None:
        raise SeLintError("it cannot be fetched; name the folder that holds it with --prepared")
    # xz reads files that were joined as one.
    data = b"".join(map(Path.read_bytes, sorted(folder.rglob(f"{source.name}-[0-9][0-9].jsonl.xz"))))
    if hashlib.sha256(data).hexdigest() != source.sha256:
        raise SeLintError(f"its files in {folder} are missing, or are not those that the manifest pins")
    out.write_bytes(data)


def _targets(manifest: Manifest, args: argparse.Namespace) -> Iterator[Target]:
    for folder, sources in manifest.repositories.items():
        for source in sources:
            make = partial(_read_repository, source, folder, args.url)
            yield Target(f"{folder}/{source.name}.jsonl", asdict(source) | {"licence": None}, make)
    for folder, shards in manifest.prepared.items():
        for it in shards:
            yield Target(
                f"{folder}/{it.name}.jsonl.xz", it.sha256, partial(_copy_prepared, it, args.prepared)
            )
    apt = cache(lambda: Apt(manifest.apt_source, args.out.absolute() / ".apt"))

    def unpack(folder: str, package: str, version: str, scratch: Path, out: Path) -> None:
        method = apt().unpack_word_lists if folder == WORD_LISTS else apt().unpack_text
        method(package, version, scratch, out)

    for folder, versions in manifest.packages.items():
        for package, version in versions.items():
            path = folder if folder == WORD_LISTS else f"{folder}/{package}"
            yield Target(path, version, partial(unpack, folder, package, version))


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
    add("--prepared", type=Path, metavar="DIR", help="the folder of the text that cannot be fetched")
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
