"""What a thesaurus says about one concept, and how a file stores it (see docs/file-format.md)."""

import json
import math
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import marisa_trie

from se_lint.thesaurus.file import Container


class FormKind(StrEnum):
    TERM = "term"
    # Another spelling, which the term can always replace: "node js".
    VARIANT = "variant"
    # Another name that is right as it stands: "Apache Spark" and "Spark".
    ALIAS = "alias"
    INFLECTION = "inflection"
    MISSPELLING = "misspelling"
    ABBREVIATION = "abbreviation"


# On the way from the term to a form, the link that changes most decides the form's kind.
BY_CHANGE = (
    FormKind.TERM,
    FormKind.VARIANT,
    FormKind.INFLECTION,
    FormKind.ALIAS,
    FormKind.ABBREVIATION,
    FormKind.MISSPELLING,
)


class Form(NamedTuple):
    text: str
    kind: FormKind
    # Uses in the corpus. For an abbreviation with several senses, the uses in this sense.
    uses: int


class Concept(NamedTuple):
    # The representative term, as people write it: "Visual C++".
    term: str
    # The representative term comes first.
    forms: tuple[Form, ...]
    # Representative terms of the concepts closest in meaning, closest first.
    related: tuple[str, ...] = ()
    # Lower-case words that tend to stand near this concept; they choose an abbreviation's sense.
    cues: tuple[str, ...] = ()
    # Edges of the synonym graph, as positions in `forms`: the first comes from the second.
    links: tuple[tuple[int, int], ...] = ()

    @property
    def uses(self) -> int:
        """Uses in the corpus, of all forms together."""
        return sum(form.uses for form in self.forms)

    def texts(self, *kinds: FormKind) -> list[str]:
        """The forms of these kinds, most used first."""
        chosen = [form for form in self.forms if form.kind in kinds]
        return [form.text for form in sorted(chosen, key=lambda form: -form.uses)]

    def source_of(self, form: Form) -> Form:
        """The form that this one comes from: `checkboxes` for `chekboxes`."""
        sources = (self.forms[b] for a, b in self.links if self.forms[a].text == form.text)
        return next(sources, self.forms[0])


class Sense(NamedTuple):
    """One reading of a form: a concept, and the place that the form has in it."""

    concept: Concept
    form: Form
    # Which of the thesaurus's files gives this reading; 0 is the topmost.
    layer: int = 0


def fold(form: str) -> str:
    """The key that a form is looked up by: case is ignored, and a hyphen counts as a space."""
    return " ".join(form.lower().replace("-", " ").split())


KEYS = "concepts.keys"
KINDS = "concepts.kinds"
RANKS = "concepts.ranks"
OFFSETS = "concepts.offsets"
ENTRIES = "concepts.entries"
OFFICIAL = "written.official"

KEYS_PER_BLOCK = 32
# Far above any real block, and low enough that a crafted one cannot fill the memory.
MAX_BLOCK_BYTES = 1 << 24
# Stored numbers are positions in these two tuples, so their order is part of the format.
KIND_ORDER = (
    FormKind.TERM,
    FormKind.VARIANT,
    FormKind.INFLECTION,
    FormKind.MISSPELLING,
    FormKind.ABBREVIATION,
    FormKind.ALIAS,
)
# Set beside the kind bits of a representative term, if its concept has spelling variants.
HAS_VARIANTS = 1 << len(KIND_ORDER)
STYLES: tuple[Callable[[str], str], ...] = (str, str.title, str.upper, lambda key: key.replace(" ", "-"))


def kind_bits(*kinds: FormKind) -> int:
    return sum(1 << KIND_ORDER.index(kind) for kind in set(kinds))


def concept_sections(concepts: Iterable[Concept]) -> dict[str, bytes]:
    """The sections that store the concepts. Their order does not affect the result."""
    ordered = sorted(
        (c._replace(forms=(c.forms[0]._replace(text=c.term), *c.forms[1:])) for c in concepts),
        key=lambda concept: (-concept.uses, concept),
    )
    keys = marisa_trie.Trie(sorted({fold(form.text) for concept in ordered for form in concept.forms}))
    kinds, ranks = bytearray(len(keys)), bytearray(len(keys))
    entries: list[list[Any]] = [[] for _ in range(len(keys))]
    for concept in ordered:
        home = keys[fold(concept.term)]
        entries[home].append(_record(concept, keys))
        ranks[home] = max(ranks[home], min(255, 1 + int(8 * math.log2(1 + concept.uses))))
        kinds[home] |= HAS_VARIANTS * bool(concept.texts(FormKind.VARIANT))
        for form in concept.forms:
            number = keys[fold(form.text)]
            kinds[number] |= kind_bits(form.kind)
            if number != home and home not in entries[number]:
                entries[number].append(home)
    lines = [json.dumps(entry, separators=(",", ":"))[1:-1] for entry in entries]
    blocks = [
        zlib.compress("\n".join(lines[first : first + KEYS_PER_BLOCK]).encode(), 9, -zlib.MAX_WBITS)
        for first in range(0, len(lines), KEYS_PER_BLOCK)
    ]
    return {
        KEYS: keys.tobytes(),
        KINDS: bytes(kinds),
        RANKS: bytes(ranks),
        OFFSETS: struct.pack(f"<{len(blocks) + 1}I", *accumulate(map(len, blocks), initial=0)),
        ENTRIES: b"".join(blocks),
    }


def _record(concept: Concept, keys: marisa_trie.Trie) -> list[list[Any]]:
    home = fold(concept.term)

    def reference(text: str) -> int | str:
        key = fold(text)
        for style, write in enumerate(STYLES):
            if write(key) == text and key in keys:
                return style + len(STYLES) * (0 if key == home else 1 + int(keys[key]))
        return text

    record: list[list[Any]] = [
        [
            value
            for form in concept.forms
            for value in (reference(form.text), KIND_ORDER.index(form.kind), int(form.uses))
        ],
        [reference(term) for term in concept.related],
        [int(position) for link in concept.links for position in link],
        list(concept.cues),
    ]
    while not record[-1]:
        record.pop()
    return record


class ConceptFile:
    """The concepts of one thesaurus file. Keys are numbered by the trie that holds them."""

    def __init__(self, container: Container) -> None:
        self._container = container
        self.keys = container.trie(KEYS)
        self.kinds = self._column(KINDS)
        self._block = lru_cache(maxsize=512)(self._read_block)
        self.is_glossary = container.is_glossary

    @cached_property
    def official(self) -> marisa_trie.Trie:
        """The names that a table or a glossary vouches for, as written. A mined thesaurus may have none."""
        return self._container.trie(OFFICIAL) if OFFICIAL in self._container else marisa_trie.Trie()

    @property
    def ranks(self) -> memoryview:
        """For each key, the logarithm of its concept's uses, or 0 if it is no representative term."""
        return self._column(RANKS)

    def _column(self, name: str) -> memoryview:
        column = self._container.section(name)
        if len(column) != len(self.keys):
            raise self._container.damaged(f"section {name} has the wrong length")
        return column

    def concepts_with(self, key: str) -> list[Concept]:
        """The concepts that have a form with this key, and any that share their term's key with one."""
        number = self.keys.get(key)
        if number is None:
            return []
        own, pointers = self._entry(number)
        return own + [concept for home in pointers for concept in self._entry(home)[0]]

    def __iter__(self) -> Iterator[Concept]:
        for number, rank in enumerate(self.ranks):
            if rank:
                yield from self._entry(number)[0]

    def _entry(self, number: int) -> tuple[list[Concept], list[int]]:
        try:
            block, line = divmod(number, KEYS_PER_BLOCK)
            items = json.loads(f"[{self._block(block)[line]}]")
            pointers = [item for item in items if isinstance(item, int)]
            if not all(0 <= home < len(self.kinds) for home in pointers):
                raise IndexError
            return [self._concept(number, *item) for item in items if not isinstance(item, int)], pointers
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError, zlib.error, struct.error):
            raise self._container.damaged(f"section {ENTRIES} is malformed") from None

    def _read_block(self, block: int) -> list[str]:
        start, end = struct.unpack_from("<II", self._container.section(OFFSETS), 4 * block)
        packed = self._container.section(ENTRIES)[start:end]
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, MAX_BLOCK_BYTES).decode().split("\n")

    def _concept(self, home: int, forms: Any, related: Any = (), links: Any = (), cues: Any = ()) -> Concept:
        def text(reference: int | str) -> str:
            if isinstance(reference, str):
                return _printable(reference)
            number, style = divmod(reference, len(STYLES))
            return _printable(STYLES[style](self.keys.restore_key(number - 1 if number else home)))

        decoded = tuple(
            Form(text(reference), KIND_ORDER[kind], max(0, int(uses)))
            for reference, kind, uses in zip(forms[::3], forms[1::3], forms[2::3], strict=True)
        )
        positions = [range(len(decoded))[position] for position in links]
        return Concept(
            decoded[0].text,
            decoded,
            tuple(map(text, related)),
            tuple(map(str, cues)),
            tuple(zip(positions[::2], positions[1::2], strict=True)),
        )


def _printable(text: str) -> str:
    """Terms end up in terminals and in users' files, where a line break or an escape would do harm."""
    return text if text.isprintable() else "".join(filter(str.isprintable, text))
