"""Cuts text into words exactly as the checker does, and counts them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from se_builder.corpus.counting import number_tokens
from se_lint.names.parts import parts
from se_lint.spelling.candidates import LONGEST_WORD
from se_lint.text.document import Document
from se_lint.text.filetypes import file_type_of, is_generated
from se_lint.text.tokens import BREAK_MARKS, PAUSE_MARKS, blank_between_words

# Tokens that survive the cut into words.
BREAK_TOKEN, PAUSE_TOKEN = "_0", "_1"
_NOT_PROSE = re.compile(r"`[^`\t\n\0]*`|https?://[^\s\0]*")


class WordStream(NamedTuple):
    # Distinct tokens as written, and the text as positions among them.
    tokens: list[str]
    numbers: NDArray[np.int32]
    # For a package: the lower-case parts of the names in its code.
    code_words: list[str]

    def save(self, path: Path) -> Path:
        np.save(path.with_suffix(".npy"), self.numbers)
        path.write_text(f"{' '.join(self.tokens)}\n{' '.join(self.code_words)}", encoding="utf-8")
        return path

    @classmethod
    def load(cls, path: Path) -> "WordStream":
        tokens, code_words = path.read_text(encoding="utf-8").split("\n")
        return cls(tokens.split(), np.load(path.with_suffix(".npy")), code_words.split())


def _stream(prose: str, code_words: list[str]) -> WordStream:
    marked = PAUSE_MARKS.sub(
        f" {PAUSE_TOKEN} ", BREAK_MARKS.sub(f" {BREAK_TOKEN} ", _NOT_PROSE.sub("\0", prose))
    )
    return WordStream(*number_tokens(blank_between_words(marked).split()), code_words)


def stream_of_shard(shard: Path, out: Path) -> Path:
    text = shard.read_text(encoding="utf-8").replace("\n", "\0").replace("\t", "\0")
    return _stream(text, []).save(out / f"{shard.parent.name}-{shard.stem}.words")


def package_documents(package: Path) -> Iterator[tuple[str, Document]]:
    for file in sorted(package.rglob("*")):
        if file.is_file():
            path = file.relative_to(package).as_posix()
            text = file.read_text(encoding="utf-8", errors="replace")
            if not is_generated(path, text):
                yield path, Document(text, file_type_of(path, text))


def _code_of(document: Document) -> str:
    text, spans = document.text, document.prose_spans
    starts = [0, *[span[1] for span in spans]]
    ends = [*[span[0] for span in spans], len(text)]
    return " ".join(map(text.__getitem__, map(slice, starts, ends)))


def stream_of_package(package: Path, out: Path) -> Path:
    # Licence headers and other pasted passages count once.
    passages: dict[str, None] = {}
    names: set[str] = set()
    for _, document in package_documents(package):
        passages.update(dict.fromkeys(document.prose.split("\0")))
        names.update(blank_between_words(_code_of(document)).split())
    code_words = {part.lower() for part in parts(" ".join(name for name in names if name.isascii()))}
    stream = _stream("\0".join(passages), sorted(word for word in code_words if word.isalpha()))
    return stream.save(out / f"package-{package.parent.name}-{package.name}.words")


_WORD = re.compile(rf"(?=.{{1,{LONGEST_WORD}}}$)[a-z]+(?:'[a-z]+)?")


class WordCounts:
    def __init__(self, streams: Iterable[Path]) -> None:
        self.uses: Counter[str] = Counter()
        # Streams that have the word in prose, and in code.
        self.spread: Counter[str] = Counter()
        self.code_spread: Counter[str] = Counter()
        # Uses after a lower-case word, which rules out sentence starts and Title Case.
        self.inner_uses: Counter[str] = Counter()
        self.inner_capitals: Counter[str] = Counter()
        for path in streams:
            self._add(WordStream.load(path))

    def _add(self, stream: WordStream) -> None:
        size = len(stream.tokens)
        is_lower = np.array([token.islower() for token in stream.tokens], bool)
        uses = np.bincount(stream.numbers, minlength=size).tolist()
        inner = np.bincount(stream.numbers[1:][is_lower[stream.numbers[:-1]]], minlength=size).tolist()
        seen = set()
        for token, token_uses, token_inner in zip(stream.tokens, uses, inner, strict=True):
            if _WORD.fullmatch(word := token.lower()):
                seen.add(word)
                self.uses[word] += token_uses
                if token_inner:
                    self.inner_uses[word] += token_inner
                    if token != word:
                        self.inner_capitals[word] += token_inner
        self.spread.update(seen)
        self.code_spread.update(word for word in stream.code_words if len(word) <= LONGEST_WORD)
