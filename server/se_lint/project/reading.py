"""Reads a project's files for its index: a few one by one, and many into a table."""

import os
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from se_lint.config.patterns import relative_to
from se_lint.config.resolver import Resolver
from se_lint.engine.check import without_directives
from se_lint.errors import SeLintError
from se_lint.project.files import open_file
from se_lint.project.workers import Processes
from se_lint.spelling.index import FileWords, ProjectIndex, collect_words, indexed_text
from se_lint.spelling.suspects import Prefilter
from se_lint.spelling.tokens import IndexedText
from se_lint.text.document import Document

if TYPE_CHECKING:
    from se_lint.spelling.shards import PackedShard

# Files that are read together share most of their tokens.
BYTES_IN_A_BATCH = 500_000

# For each path, the text that stands in for the file, if any.
Buffers = dict[str, Document | None]


class FilesRead(NamedTuple):
    digests: dict[str, int]
    words: dict[str, FileWords]
    # If there is one, it has all the files that were read.
    new_index: ProjectIndex | None = None


def _documents(
    resolver: Resolver, buffers: Buffers, digests: dict[str, int]
) -> Iterator[tuple[str, Document]]:
    for path, buffer in buffers.items():
        digests[path], document, *_ = open_file(path, buffer, resolver.mapped_type(path))
        try:
            if document:
                yield path, without_directives(document)
        except SeLintError:
            raise
        except Exception:
            # Checking this file will fail too, and say so; the others need not.
            if os.environ.get("SE_LINT_DEBUG"):
                raise


def read_singly(resolver: Resolver, root: str, buffers: Buffers) -> FilesRead:
    reading = FilesRead({}, dict.fromkeys(buffers, ()))
    for path, document in _documents(resolver, buffers, reading.digests):
        thesaurus = resolver.thesaurus_of(resolver.profile_for(path))
        reading.words[path] = collect_words(document, thesaurus, relative_to(root, path) or "")
    return reading


# Of some files that were read together: the digest and the `IndexedText.place` of each, and their shards.
Batch = tuple[dict[str, int], dict[str, str], "list[PackedShard]"]


def read_batches(
    workers: Processes, resolver: Resolver, root: str, buffers: Buffers, sizes: dict[str, int]
) -> list[Batch]:
    # Before the workers start, so that they inherit it.
    import_module("se_lint.spelling.token_table")
    return workers.run("reading", _read_batch, resolver, root, buffers, sizes, BYTES_IN_A_BATCH)


def as_one_table(resolver: Resolver, batches: list[Batch]) -> FilesRead:
    from se_lint.spelling.shards import Shard
    from se_lint.spelling.token_table import TokenTable

    shards = [Shard.unpacked(shard) for *_, some in batches for shard in some]
    thesauri = (resolver.thesaurus_of(resolver.profile_for(shard.files[0][0])) for shard in shards)
    table = TokenTable(shards, [thesaurus.view(Prefilter) for thesaurus in thesauri])
    places = {path: place for _, some, _ in batches for path, place in some.items()}
    digests = {path: digest for some, *_ in batches for path, digest in some.items()}
    return FilesRead(digests, {}, ProjectIndex((), table, places))


def _read_batch(resolver: Resolver, root: str, buffers: Buffers) -> Batch:
    from se_lint.spelling.shards import shards_of

    digests: dict[str, int] = {}
    places: dict[str, str] = {}
    shards: list[PackedShard] = []

    def indexed(found: tuple[str, Document]) -> tuple[str, IndexedText]:
        path, document = found
        text = indexed_text(document, relative_to(root, path) or "")
        places[path] = text.place
        return path, text

    documents = _documents(resolver, buffers, digests)
    for _, some in groupby(documents, lambda it: resolver.thesaurus_of(resolver.profile_for(it[0]))):
        shards += (it.packed() for it in shards_of(map(indexed, some)))
    return digests, places, shards
