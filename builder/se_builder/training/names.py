"""`se-build train-names`: makes the model that splits, expands and tags names."""

import argparse
import hashlib
import json
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import marisa_trie

from se_builder.training.name_models import (
    DATA,
    TRAINING_SETS,
    labelled_runs,
    read_rows,
    splitter_sections,
    tagger_sections,
    training_names,
)
from se_builder.training.word_profiles import CodeUsage, WordNet, profile_sections
from se_lint.errors import SeLintError
from se_lint.names.model import Profiles
from se_lint.names.splitter import Runs
from se_lint.storage import replace_file
from se_lint.thesaurus.file import Container, Thesaurus, write_container
from se_lint.thesaurus.lexicon import Lexicon

NOTICE = (
    "Trained on identifiers that the SCANL lab labelled (Newman et al., JSS 2020 and TSE 2021, CC BY 4.0) "
    "and on model-labelled names. Parts of speech from WordNet 3.0, Copyright 2006 by Princeton University."
)
# A function name is a convention when this many packages call it: size, hashCode.
CONVENTION_PACKAGES = 8


def save(path: Path, sections: Mapping[str, bytes], **metadata: object) -> Container:
    with replace_file(path) as out:
        write_container(out, {"kind": "names", "notice": NOTICE, **metadata}, sections)
    return Container(path)


def _digests(files: Iterable[Path]) -> dict[str, str]:
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.is_file()}


def _abbreviations() -> bytes:
    places: dict[str, dict[str, list[str]]] = {"any": {}, "first": {}, "last": {}}
    for row in read_rows(DATA / "abbreviations.tsv"):
        places[row["place"]][row["abbreviation"]] = row["senses"].split(", ")
    return json.dumps(places, separators=(",", ":")).encode()


def train(usage: CodeUsage, wordnet: WordNet, gold: Path, out: Path, trained_on: dict[str, object]) -> None:
    sections = profile_sections(usage, wordnet)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        profiles = Profiles(save(Path(folder, "profiles"), sections))
        sections |= tagger_sections(training_names(gold), profiles)
        sections |= splitter_sections(labelled_runs(), Runs(profiles, Thesaurus().view(Lexicon)))
    sections["splitter.terms"] = (DATA / "terms.txt").read_bytes()
    sections["abbreviations"] = _abbreviations()
    called = [name for name, packages in usage.counts["calls"].items() if packages >= CONVENTION_PACKAGES]
    sections["conventions"] = marisa_trie.Trie(sorted(called)).tobytes()
    save(out, sections, trained_on=trained_on)


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("se-build train-names", description="Train the model that reads names.")
    add = parser.add_argument
    add("--code", type=Path, nargs="+", required=True, metavar="DIR", help="source, one subfolder a package")
    add("--text", type=Path, nargs="+", required=True, metavar="FILE", help="plain text about software")
    add("--gold", type=Path, required=True, metavar="DIR", help=f"holds {' or '.join(TRAINING_SETS)}")
    add(
        "--wordnet", type=Path, default=Path("/usr/share/wordnet"), metavar="DIR", help="default: %(default)s"
    )
    add("--out", type=Path, required=True, metavar="FILE", help="the model to write")
    args = parser.parse_args(argv)
    if not any((args.gold / name).exists() for name in TRAINING_SETS):
        raise SeLintError(f"{args.gold}: holds neither {' nor '.join(TRAINING_SETS)}")
    wordnet = WordNet(args.wordnet)
    usage = CodeUsage()
    packages = [package for folder in args.code for package in sorted(filter(Path.is_dir, folder.iterdir()))]
    for package in packages:
        usage.add_package(package)
    if not usage.counts["packages"]:
        raise SeLintError(f"{args.code[0]}: no source files in its subfolders")
    for path in args.text:
        usage.add_text(path.read_text(encoding="utf-8", errors="replace"))
    trained_on = {
        "labels": _digests([*(args.gold / name for name in TRAINING_SETS), *sorted(DATA.iterdir())]),
        "packages": [package.name for package in packages],
        "text_bytes": sum(path.stat().st_size for path in args.text),
        "thesaurus": Thesaurus().fingerprint,
    }
    train(usage, wordnet, args.gold, args.out, trained_on)
    print(f"wrote {args.out}: {args.out.stat().st_size:,} bytes")
    return 0
