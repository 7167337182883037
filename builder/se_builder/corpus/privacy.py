"""Rewrites private text so that it holds only everyday words, and words that the team uses as terms.

No list of patterns knows every way to write a password or a host. So a word stays on positive evidence:
it stands free in running prose, in several different contexts, and is not known as a value. Every later
step reads only what is left, so no section of a thesaurus can hold anything else.
"""

import re
import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path

import numpy as np

from se_builder.corpus.counting import count_words, save_array, word_of
from se_builder.corpus.grams import END, Array
from se_builder.corpus.secrets import CREDENTIAL_TALK, PASSWORD_TALK, SecretRole, remove_secrets, values_in
from se_builder.runtime.build import Build, scratch
from se_lint.english import ADVERBS, CONJUNCTIONS, PREPOSITIONS
from se_lint.errors import SeLintError
from se_lint.storage import replace_file
from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PROPER, Lexicon

ADMITTED = "admitted.words"
# The different contexts in which a word must be used as a term,
LEAST_CONTEXTS = 3
# and how many it needs for each one in which it is a value. A product may lend its name to a host.
CONTEXTS_AGAINST = {SecretRole.HOST: 4, SecretRole.USER: 8, SecretRole.KEY: 8, SecretRole.PASSWORD: 25}
# What follows one of these is a value, whatever it is the value of.
COPULAS = ("is", "was", "are", "be", "equals")
# They begin a further part of the sentence, which can vary while the word's own use stays the same.
ADJUNCT_STARTS = PREPOSITIONS | ADVERBS | CONJUNCTIONS
# Too few copies to make a term or a phrase, so a bot or a pasted passage proves nothing.
COPIES_OF_A_SENTENCE = 2
# A word this common in public text about software tells nothing of a team.
EVERYDAY_RATE, EVERYDAY_LIST = 4e-6, 50

SENTENCE_END = re.compile(r"(\t|(?<=[.!?]) )")
# A word of prose, with its punctuation. Anything else makes it a part of a path, an address or a setting.
FREE_WORD = re.compile(rf"""[("“'‘*]*(`?)({TOKEN.pattern})\1[)"”'’*.,;:?!]*""", re.VERBOSE)
# Names with more digits are numbered machines and passwords, and those with dots are hosts.
NAME_SHAPE = re.compile(r"(?!(?:\D*\d){2})\w+(?:(?:[-'/&]|::)\w+)*(?:\.js|\+\+|#)?")
SMALL_NUMBER = re.compile(r"\d\d?(?:\.\d\d?)?")
DIGITS = re.compile(r"\b(?=\w*\d)\w+")
PARTS = re.compile(r"[^\W_]+")
GAPS = re.compile(r" ?\t[ \t]*")

# For each role, and None for the use as a term: each word's contexts, as hashes.
Uses = dict[SecretRole | None, dict[str, set[int]]]


class PublicWords:
    """What the default thesaurus knows, and so is nobody's secret."""

    def __init__(self) -> None:
        thesaurus = Thesaurus()
        self._lexicon, self.terms = thesaurus.view(Lexicon), thesaurus.view(Concepts)
        self.is_everyday = cache(self._is_everyday)

    def is_english(self, word: str, largest_list: int = 70) -> bool:
        entry = self._lexicon.entry(word)
        return 0 < entry.dictionary <= largest_list and not entry.flags & PROPER

    def is_known(self, word: str) -> bool:
        return bool(self._lexicon.entry(word).dictionary or self._lexicon.is_trusted(word))

    def _is_everyday(self, word: str) -> bool:
        is_frequent = self._lexicon.entry(word).software >= EVERYDAY_RATE * self._lexicon.totals.software
        return (is_frequent and self.is_english(word, EVERYDAY_LIST)) or bool(SMALL_NUMBER.fullmatch(word))


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=7).digest())


def _stem(token: str) -> str:
    return word_of(token).removesuffix("'s")


def uses_as_terms(document: str, public: PublicWords) -> Iterator[tuple[str, str]]:
    """Each uncommon word that stands free in a sentence, with the English words beside it."""
    follows_a_password = False
    for sentence in SENTENCE_END.split(document)[::2]:
        is_telling = not (follows_a_password or CREDENTIAL_TALK.search(sentence))
        follows_a_password = bool(PASSWORD_TALK.search(sentence))
        if not is_telling:
            continue
        words = [_stem(free[2]) if (free := FREE_WORD.fullmatch(run)) else "" for run in sentence.split()]
        # Other names and numbers are what varies in a template, so they make no context different.
        frame = [word if public.is_english(word) else "" for word in words]
        for at, word in enumerate(words if len(words) > 2 else ()):
            if word and not public.is_everyday(word):
                before, after = frame[at - 1] if at else "", frame[at + 1] if at + 1 < len(words) else ""
                if (before or after) and before not in COPULAS:
                    # A sentence's last word is mostly an adjunct too: "today".
                    is_adjunct = after in ADJUNCT_STARTS or at + 2 == len(words)
                    yield word, f"{before} _ {'' if is_adjunct else after}"


def study_shard(folder: Path, shard: Path) -> Uses:
    """Leaves the shard without what is plainly secret, and a hash of each of its sentences."""
    public, sentences = PublicWords(), []
    uses: Uses = {role: defaultdict(set) for role in (None, *SecretRole)}
    with shard.open(encoding="utf-8", newline="\n") as lines, replace_file(folder / shard.name) as out:
        for document in (line.removesuffix("\n") for line in lines):
            for role, value, context in values_in(document):
                for word in {_stem(value), *PARTS.findall(value.lower())}:
                    uses[role][word].add(_hash(DIGITS.sub("", context.lower())))
            left = remove_secrets(document)
            for word, context in uses_as_terms(left, public):
                uses[None][word].add(_hash(context))
            sentences += [_hash(DIGITS.sub("", it.lower())) for it in SENTENCE_END.split(left)[::2]]
            out.write(f"{left}\n".encode())
    save_array(folder / f"{shard.stem}.sentences", np.array(sentences, np.int64))
    return uses


def admit(words: list[str], studies: list[Uses], public: PublicWords) -> list[str]:
    def contexts(role: SecretRole | None, word: str) -> int:
        return len(set().union(*(uses[role].get(word, ()) for uses in studies)))

    def outweighs_its_values(word: str) -> bool:
        against = max(weight * contexts(role, word) for role, weight in CONTEXTS_AGAINST.items())
        return public.is_everyday(word) or contexts(None, word) >= against

    def is_term(word: str) -> bool:
        return (
            contexts(None, word) >= LEAST_CONTEXTS
            and (bool(NAME_SHAPE.fullmatch(word)) or bool(public.terms.kinds(word)))
            and all(map(outweighs_its_values, {word, *PARTS.findall(word)}))
        )

    return [word for word in words if public.is_everyday(stem := _stem(word)) or is_term(stem)]


def first_copies(hashes: Array) -> Array:
    """Whether each sentence is among the first of its copies."""
    order = np.argsort(hashes, kind="stable")
    kept = np.ones(len(hashes), bool)
    later = order[COPIES_OF_A_SENTENCE:]
    kept[later] = hashes[later] != hashes[order[: len(later)]]
    return kept


def keep_admitted(out: Path, shard: Path) -> None:
    """Each document keeps its line, though nothing may be left on it."""
    admitted = load_admitted(out)
    is_kept = iter(np.load(shard.with_suffix(".kept")).tolist())
    with shard.open(encoding="utf-8", newline="\n") as lines, replace_file(out / shard.name) as file:
        for line in lines:
            pieces = SENTENCE_END.split(line.removesuffix("\n"))
            pieces[::2] = [sentence if next(is_kept) else "\t" for sentence in pieces[::2]]
            text = TOKEN.sub(
                lambda token: token[0] if word_of(token[0]) in admitted else "\t", "".join(pieces)
            )
            file.write(GAPS.sub("\t", text).encode() + b"\n")


def load_admitted(folder: Path) -> set[str]:
    return set((folder / ADMITTED).read_bytes().decode().split("\n"))


def redact_corpus(corpus: str, build: Build, out: Path) -> None:
    cleaned, folder = build.folder(f"clean-{corpus}"), scratch(out)
    originals = sorted(cleaned.glob("*.txt"))
    studies = build.map(partial(study_shard, folder), originals, "uses")
    shards = [folder / shard.name for shard in originals]
    words, (_, documents) = count_words(build, shards, folder)
    least = build.settings.min_documents
    shared = [words[number] for number in np.flatnonzero(documents >= least) if number > END]
    if corpus == "software" and not shared:
        raise SeLintError(
            f"no word occurs in {least} documents (each file of docs or code is one); "
            "give more text, or lower --min-documents"
        )
    (out / ADMITTED).write_bytes("\n".join(admit(shared, studies, PublicWords())).encode())
    hashes = [np.load(shard.with_suffix(".sentences")) for shard in shards]
    kept = first_copies(np.concatenate([np.empty(0, np.int64), *hashes]))
    for shard, own in zip(
        shards, np.split(kept, np.cumsum([len(it) for it in hashes], dtype=int)), strict=False
    ):
        save_array(shard.with_suffix(".kept"), own)
    build.map(partial(keep_admitted, out), shards, "terms")
    for packages in cleaned.glob("*.packages"):
        shutil.copy(packages, out)


def is_harmless_name(name: str, admitted: set[str], public: PublicWords) -> bool:
    """Whether a source's name may be recorded. A mailbox may be named after its owner or its address."""
    words = PARTS.findall(name.lower())
    return not re.search("[.@]", name) and all(it in admitted or public.is_everyday(it) for it in words)
