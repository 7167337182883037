"""The running text of the benchmark's projects, read once and kept."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from se_lint.project.files import open_bytes
from se_lint.text.document import Document
from se_lint.text.spans import Kind, Span, span_holding

# Larger files are mostly data, and would take most of the time.
LARGEST_FILE = 300_000
# Of each project, for counting what a scan meets outside prose too.
RAW_SAMPLE_CHARACTERS = 1_500_000


class Passage(NamedTuple):
    """Whole lines as they stand in a file, with comment leaders and any code."""

    path: str
    line: int
    text: str
    spans: list[Span]
    # What people wrote in place of the word at each of these offsets.
    corrections: dict[int, str]


class ProjectText(NamedTuple):
    repo: str
    passages: list[Passage]
    raw_sample: str


def _stretches(document: Document) -> Iterator[tuple[int, int, list[Span]]]:
    """Each run of lines with running text."""
    text, first, last = document.text, 0, 0
    spans: list[Span] = []
    for span in document.prose_spans:
        start, end, kind = span
        if kind is Kind.STRING and text.count(" ", start, end) < 2:
            continue
        if start > last and (line_start := text.rfind("\n", last, start)) > last:
            yield first, last, spans
            first, spans = line_start + 1, []
        spans.append(span)
        if end > last:
            last = text.find("\n", end - 1) % (len(text) + 1)
    yield first, last, spans


def _passages(path: str, document: Document, places: Sequence[Mapping[str, str]]) -> Iterator[Passage]:
    text, line, counted = document.text, 1, 0
    corrections = {}
    for place in places:
        above = text.split("\n")[: int(place["line"]) - 1]
        corrections[sum(map(len, above)) + len(above) + int(place["start"])] = place["right"]
    for first, last, spans in _stretches(document):
        line, counted = line + text.count("\n", counted, first), first
        if spans:
            yield Passage(
                path,
                line,
                text[first:last],
                [(start - first, end - first, kind) for start, end, kind in spans],
                {at - first: right for at, right in corrections.items() if span_holding(spans, at)},
            )


def read_project(repo: str, tree: Path, places: Sequence[Mapping[str, str]]) -> ProjectText:
    passages: dict[str, Passage] = {}
    texts = []
    for file in sorted(tree.rglob("*")):
        path = file.relative_to(tree).as_posix()
        here = [place for place in places if place["path"] == path and place["kind"] == "realword"]
        if (
            path.startswith(".git/")
            or not file.is_file()
            or (file.stat().st_size > LARGEST_FILE and not here)
        ):
            continue
        opened = open_bytes(path, file.read_bytes())
        if opened.document and not opened.skipped:
            texts.append(opened.document.text)
            # A licence header or other pasted passage counts once.
            for passage in _passages(path, opened.document, here):
                if passage.corrections or passage.text not in passages:
                    passages[passage.text] = passage
    Random(repo).shuffle(texts)
    return ProjectText(repo, list(passages.values()), "\n".join(texts)[:RAW_SAMPLE_CHARACTERS])


def cached_project(repo: str, trees: Path, places: Sequence[Mapping[str, str]], cache: Path) -> ProjectText:
    name = repo.replace("/", "+")
    file = cache / f"{name}.pickle"
    if not file.exists():
        project = read_project(repo, trees / name, [place for place in places if place["repo"] == repo])
        file.write_bytes(pickle.dumps(project))
        return project
    kept: ProjectText = pickle.loads(file.read_bytes())
    return kept
