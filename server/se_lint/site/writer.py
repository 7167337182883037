"""Writes the site. Its data are scripts, since a page opened from a file may load those but fetch nothing."""

import json
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

from se_lint.errors import SeLintError
from se_lint.site.related import RelatedTerms
from se_lint.thesaurus.concept import Concept

PAGE_FILES = ("index.html", "style.css", "search.js", "views.js", "page.js")
MARKER = ".se-thesaurus-site"
CONCEPTS_PER_PART = 500


def write_site(folder: Path, concepts: Iterable[Concept], credit: str = "") -> int:
    """Returns how many concepts the site has. An earlier site is replaced; other files never are."""
    try:
        if folder.exists() and not (folder / MARKER).exists() and any(folder.iterdir()):
            raise SeLintError(f"{folder}: not empty, and not a site written before; choose another folder")
        ordered = sorted(concepts, key=lambda concept: (-concept.uses, concept.term))
        (folder / "data").mkdir(parents=True, exist_ok=True)
        (folder / MARKER).touch()
        for name in PAGE_FILES:
            (folder / name).write_bytes(files(__package__).joinpath(name).read_bytes())
        _write_data(folder / "data", ordered, credit)
    except OSError as error:
        raise SeLintError(f"{error.filename or folder}: cannot write the site: {error.strerror}") from None
    return len(ordered)


def _write_data(folder: Path, concepts: list[Concept], credit: str) -> None:
    for stale in folder.glob("part-*.js"):
        stale.unlink()
    related = RelatedTerms(concepts)
    for part, first in enumerate(range(0, len(concepts), CONCEPTS_PER_PART)):
        numbered = enumerate(concepts[first : first + CONCEPTS_PER_PART], first)
        # All that the index lacks: the forms' kinds and uses, related concepts, and the forms' sources.
        rows = [
            [[(form.kind, form.uses) for form in concept.forms], related.of(number), concept.links]
            for number, concept in numbered
        ]
        _write_call(folder / f"part-{part}.js", "receivePart", {"part": part, "rows": rows})
    lines = "\n".join("\t".join(form.text for form in concept.forms) for concept in concepts)
    index = {"lines": lines, "perPart": CONCEPTS_PER_PART, "credit": credit}
    _write_call(folder / "index.js", "receiveIndex", index)


def _write_call(path: Path, function: str, data: dict[str, Any]) -> None:
    path.write_text(f"{function}({json.dumps(data, separators=(',', ':'))});\n", encoding="ascii")
