"""The taggers to compare. Each gives, for each name, its tags in the SCANL set."""

import shutil
import subprocess
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from se_builder.evaluation.tagsets import TAGSETS, as_scanl
from se_builder.names.command import save
from se_builder.names.crf import tagger_sections
from se_builder.names.labels import TaggedName, training_names
from se_lint.names.reader import NameReader
from se_lint.names.tagger import TAGS, Tagger

Tagging = list[list[str]]

FOLDS = 5
RECORDED = {"swum": "SWUM", "posse": "POSSE", "stanford": "Stanford"}
ENGLISH_TAGGER = "Lingua::EN::Tagger"
PERL = f'BEGIN {{ $tagger = {ENGLISH_TAGGER}->new }} print $tagger->get_readable($_), "\\n"'
ENGLISH_COMMAND = ["perl", f"-M{ENGLISH_TAGGER}", "-ne", PERL]
LINGUA_AS_PENN = {"DET": "DT", "PRPS": "PRP$", "WPS": "WP$"}


def ours(names: Sequence[TaggedName], reader: NameReader, gold: Path) -> dict[TaggedName, list[str]]:
    """By the shipped model; but a name that it learned from goes to a model trained without that name."""
    learned = reader.model.trie("tagger.names")
    tags = {name: reader.tag(name.words, name.context) for name in names if name.key not in learned}
    for fold in range(FOLDS):
        held = [name for name in names if name not in tags and zlib.crc32(name.key.encode()) % FOLDS == fold]
        if held:
            keys = {name.key for name in held}
            rest = [name for name in training_names(gold) if name.key not in keys]
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                model = save(Path(folder, "fold"), tagger_sections(rest, reader.profiles))
                tagger = Tagger(model, reader.profiles)
                tags |= {name: tagger.tag(name.words, name.context) for name in held}
    return tags


def recorded(rows: Sequence[dict[str, str]]) -> dict[str, Tagging]:
    """Output stored in the gold file: the SCANL columns, and any column headed NAME:TAGSET."""
    taggings = {}
    for column in rows[0]:
        tagger, _, tagset = column.partition(":")
        outputs = [row[column].split() for row in rows]
        if tagset in TAGSETS:
            taggings[tagger] = [[as_scanl(tag, tagset) for tag in tags] for tags in outputs]
        elif column in RECORDED and any(outputs):
            # These columns are in the SCANL set, but for some tags left as the tagger gave them.
            tagset = "penn" if column == "stanford" else "swum"
            taggings[RECORDED[column]] = [
                [tag if tag in TAGS else as_scanl(tag, tagset) for tag in tags] for tags in outputs
            ]
    return taggings


def has_english_tagger() -> bool:
    command = ["perl", f"-M{ENGLISH_TAGGER}", "-e", ""]
    return bool(shutil.which("perl")) and not subprocess.run(command, capture_output=True).returncode


def english(names: Sequence[TaggedName], *, with_subject: bool) -> Tagging:
    """Tags each name as a sentence. `with_subject` puts "I" before the name of a function."""
    subjects = [["I"] * (with_subject and name.context == "function") for name in names]
    lines = [
        " ".join([*subject, *map(str.lower, name.words)])
        for subject, name in zip(subjects, names, strict=True)
    ]
    done = subprocess.run(
        ENGLISH_COMMAND, input="\n".join(lines) + "\n", capture_output=True, encoding="utf-8", check=True
    )
    tagging = []
    for subject, line in zip(subjects, done.stdout.splitlines(), strict=True):
        tags = [token.rpartition("/")[2] for token in line.split()[len(subject) :]]
        tagging.append([as_scanl(LINGUA_AS_PENN.get(tag, tag), "penn") for tag in tags])
    return tagging
