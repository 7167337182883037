"""Rewrites shards so that they hold no secret, and no word that only a few documents use."""

import re
import shutil
from functools import partial
from pathlib import Path

import numpy as np

from se_builder.corpus.counting import count_words, word_of
from se_builder.corpus.grams import END
from se_builder.corpus.secrets import remove_secrets
from se_builder.runtime.build import Build, scratch
from se_lint.errors import SeLintError
from se_lint.storage import replace_file
from se_lint.text.tokens import TOKEN, tokenize

GAPS = re.compile(r" ?\t[ \t]*")


def scrub_shard(folder: Path, shard: Path) -> set[str]:
    text, passwords = remove_secrets(shard.read_bytes().decode())
    with replace_file(folder / shard.name) as file:
        file.write(text.encode())
    return {word_of(token) for password in passwords for token in tokenize(password) if len(token) > 3}


def keep_shared_words(out: Path, shard: Path) -> None:
    """Each document keeps its line, though nothing may be left on it."""
    shared = set((scratch(out) / "shared").read_bytes().decode().split("\n"))
    text = TOKEN.sub(
        lambda token: token[0] if word_of(token[0]) in shared else "\t", shard.read_bytes().decode()
    )
    (out / shard.name).write_bytes(GAPS.sub("\t", text).encode())


def redact_corpus(corpus: str, build: Build, out: Path) -> None:
    cleaned, folder = build.folder(f"clean-{corpus}"), scratch(out)
    originals = sorted(cleaned.glob("*.txt"))
    passwords = set().union(*build.map(partial(scrub_shard, folder), originals, "secrets"))
    shards = [folder / shard.name for shard in originals]
    words, (_, documents) = count_words(build, shards, folder)
    least = build.settings.min_documents
    shared = [words[n] for n in np.flatnonzero(documents >= least) if n > END and words[n] not in passwords]
    if corpus == "software" and not shared:
        raise SeLintError(
            f"no word occurs in {least} documents (each file of docs or code is one); "
            "give more text, or lower --min-documents"
        )
    (folder / "shared").write_bytes("\n".join(shared).encode())
    build.map(partial(keep_shared_words, out), shards, "rare words")
    for packages in cleaned.glob("*.packages"):
        shutil.copy(packages, out)
