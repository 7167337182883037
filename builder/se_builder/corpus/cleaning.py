"""Reads each source into batches, and cleans each batch into a shard."""

import json
import marshal
from functools import partial
from pathlib import Path
from typing import NamedTuple

from se_builder.corpus.markup import clean
from se_builder.corpus.records import BadRecord, Record
from se_builder.corpus.sources import Source
from se_builder.runtime.build import Build, scratch

SHARD_CHARACTERS = 16_000_000
SMALL_SHARD_BYTES = 1_000_000
BAD_RECORDS_NAMED = 10
# Hidden, like every file that later steps do not depend on.
REPORT = ".sources.json"


class SourceBatches(NamedTuple):
    batches: list[Path]
    bad_records: int
    first_problems: list[str]


class SourceReport(NamedTuple):
    name: str
    documents: int
    words: int
    bad_records: int
    first_problems: list[str]


def read_source(folder: Path, numbered: tuple[int, Source]) -> SourceBatches:
    number, source = numbered
    batches: list[Path] = []
    problems: list[str] = []
    batch: list[tuple[object, ...]] = []
    characters = bad_records = 0

    def save_batch() -> None:
        batches.append(folder / f"{number:05}-{len(batches):05}")
        batches[-1].write_bytes(marshal.dumps(batch))
        batch.clear()

    for record in source.read():
        if isinstance(record, BadRecord):
            bad_records += 1
            if bad_records <= BAD_RECORDS_NAMED:
                problems.append(f"{record.place}: {record.reason}")
            continue
        batch.append(tuple(record))
        characters += len(record.text) + len(record.title)
        if characters >= SHARD_CHARACTERS:
            save_batch()
            characters = 0
    if batch:
        save_batch()
    return SourceBatches(batches, bad_records, problems)


def group_small(batches: list[Path]) -> list[list[Path]]:
    """A shard for each of thousands of small files would cost more than their text."""
    groups: list[list[Path]] = []
    room = 0
    for batch in batches:
        size = batch.stat().st_size
        if size > room:
            groups.append([])
            room = SMALL_SHARD_BYTES
        groups[-1].append(batch)
        room -= size
    return groups


def clean_shard(out: Path, batches: list[Path]) -> dict[Path, tuple[int, int]]:
    """Returns how many documents and words each batch gave."""
    texts, packages, sizes = [], [], {}
    for batch in batches:
        lines = []
        for record in map(Record._make, marshal.loads(batch.read_bytes())):
            if line := clean(record):
                lines.append(line + "\n")
                packages.append(record.package)
        texts.append(text := "".join(lines).encode())
        sizes[batch] = len(lines), len(lines) + text.count(b" ") + text.count(b"\t")
    shard = out / batches[0].name
    if any(texts):
        shard.with_suffix(".txt").write_bytes(b"".join(texts))
    if any(packages):
        shard.with_suffix(".packages").write_bytes("".join(name + "\n" for name in packages).encode())
    return sizes


def clean_sources(sources: list[Source], build: Build, out: Path) -> None:
    readings = build.map(partial(read_source, scratch(out)), enumerate(sources), "reading")
    groups = group_small([batch for reading in readings for batch in reading.batches])
    cleaned = build.map(partial(clean_shard, out), groups, "cleaning")
    sizes = {batch: size for shard in cleaned for batch, size in shard.items()}
    reports: dict[str, SourceReport] = {}
    for source, reading in zip(sources, readings, strict=True):
        # A large folder is read as several sources of one name.
        before = reports.get(source.name, SourceReport(source.name, 0, 0, 0, []))
        reports[source.name] = SourceReport(
            source.name,
            before.documents + sum(sizes[batch][0] for batch in reading.batches),
            before.words + sum(sizes[batch][1] for batch in reading.batches),
            before.bad_records + reading.bad_records,
            (before.first_problems + reading.first_problems)[:BAD_RECORDS_NAMED],
        )
    (out / REPORT).write_text(json.dumps(list(reports.values())))


def load_reports(folder: Path) -> list[SourceReport]:
    return [SourceReport(*report) for report in json.loads((folder / REPORT).read_text())]
