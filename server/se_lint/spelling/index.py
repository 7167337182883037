"""The index of a project's raw tokens: plain data, and all that a check knows of the project."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain, compress, count, filterfalse, islice, pairwise
from operator import sub
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from se_lint.spelling.candidates import close_words
from se_lint.spelling.suspects import Prefilter
from se_lint.spelling.tokens import (
    SHORTEST_NEIGHBOUR,
    Counts,
    IndexedText,
    WordRole,
    bare,
    buckets_of,
    index_words,
    names_in,
    role_in,
    searched_words,
)
from se_lint.text.document import Document
from se_lint.text.languages import LANGUAGES
from se_lint.text.raw_tokens import (
    BEFORE_CODE,
    LINE_END,
    encoded_stretches,
    raw_tokens,
    to_tokenize,
)
from se_lint.thesaurus.file import Thesaurus

if TYPE_CHECKING:
    from se_lint.spelling.token_table import TokenTable

# What one file adds to the index: its tokens as a document, or as a source file; each unusual token
# with the token before it; and its path. Each is a set in one string, cheap to compare and to send about.
FileWords = tuple[str, ...]
NO_WORDS: FileWords = ("", "", "", "")

SHORTEST_WITH_TWO_EDITS = 9
ANSWERS_REMEMBERED = 20_000


class Usage(NamedTuple):
    """Of a word or a name. A file counts once for each token that holds it."""

    documents: int = 0
    sources: int = 0
    # Files that have it as a plain word, and source files that have it in a name or touching code.
    prose_files: int = 0
    code_files: int = 0
    # For an unusual one: the different phrases and names that hold it.
    # A pasted typo keeps its one context; a word of the project's own gets many.
    contexts: int = 0
    # The different tokens that hold it, and the files that have it as a plain word in lower case.
    tokens: int = 0
    lower_case_files: int = 0

    @property
    def files(self) -> int:
        return self.documents + self.sources


UNUSED = Usage()


def is_document(file_type: str) -> bool:
    language = LANGUAGES.get(file_type)
    return bool(language and language.reader) and file_type not in ("data", "xml", "unknown")


def _in_one_piece(path: str) -> str:
    return "?".join(path.split())


def indexed_text(document: Document, path: str) -> IndexedText:
    """`path` is relative to the project's root; its folder and file names count as names."""
    named = to_tokenize(f"/{path}".replace("/", BEFORE_CODE))
    pieces = encoded_stretches(document.text, 0, len(document.text))
    place = "" if document.file_type == "data" else _in_one_piece(path)
    return IndexedText(is_document(document.file_type), place, chain([named + next(pieces, b"")], pieces))


def collect_words(document: Document, thesaurus: Thesaurus, path: str = "") -> FileWords:
    prefilter, text = thesaurus.view(Prefilter), indexed_text(document, path)
    distinct: set[str] = set()
    contexts: set[str] = set()
    for tokens in map(raw_tokens, text.pieces):
        here = set(tokens)
        if unusual := prefilter.unusual(here):
            found = compress(count(), map(unusual.__contains__, tokens))
            contexts.update([f"{tokens[at - 1]}:{tokens[at]}" for at in found])
        distinct |= here
    own, pairs = " ".join(distinct - {LINE_END}), " ".join(contexts)
    return (own, "", pairs, text.place) if text.is_document else ("", own, pairs, text.place)


def merge_words(parts: Iterable[FileWords]) -> FileWords:
    """The words of a file, from those of its paragraphs."""
    merged = tuple(" ".join(sorted(set(" ".join(column).split()))) for column in zip(*parts, strict=True))
    return merged or NO_WORDS


@lru_cache(maxsize=1 << 12)
def _rounded(count: int) -> int:
    """To two binary digits, so that most edits change no answer, and cached findings still hold."""
    dropped = max(0, count.bit_length() - 2)
    return count >> dropped << dropped


class ProjectIndex:
    """The tokens of some files, counted. It is all in memory, and reads nothing.

    Most files of a large project are in a table, each with its `IndexedText.place`.
    """

    def __init__(
        self,
        files: Iterable[FileWords] = (),
        table: "TokenTable | None" = None,
        places: dict[str, str] | None = None,
    ) -> None:
        self.table, self._places = table, places or {}
        # The other files that have each token, as documents and as sources, each context, and each path.
        self._columns: list[Counter[str]] = [Counter() for _ in NO_WORDS]
        self._tokens_before: dict[str, set[str]] = defaultdict(set)
        self._tokens: dict[str, list[str]] = defaultdict(list)
        self._buckets: dict[str, list[str]] = defaultdict(list)
        # Of the tokens that the table lacks.
        self._token_count = 0
        self._answers: Answers = {}
        # What `ProjectEvidence.derive` has worked out, by function and word.
        self.derived: dict[object, dict[str, Worked]] = defaultdict(dict)
        self.add(*files)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_answers": {}, "derived": defaultdict(dict)}

    def add(self, *files: FileWords) -> None:
        self._add(
            *(chain.from_iterable(map(str.split, column)) for column in zip(NO_WORDS, *files, strict=True))
        )

    def replace(self, old: FileWords, new: FileWords) -> bool:
        """Counts a file's new words in place of its old ones, if any. True if they differ."""
        before, after = zip(*map(_past_shared_start, old or NO_WORDS, new or NO_WORDS), strict=True)
        if before != after:
            self._remove(*map(sub, before, after))
            self._add(*map(sub, after, before))
        return before != after

    def take_from_table(self, paths: Iterable[str]) -> bool:
        """True if it had any of the files."""
        if not self.table or not (taken := self.table.files.keys() & paths):
            return False
        self.table.remove(taken)
        for path in taken:
            del self._places[path]
        self._token_count = sum(map(self._is_new, self._columns[0].keys() | self._columns[1]))
        self.forget()
        return True

    def is_checked_from_table(self, path: str) -> bool:
        return bool(self._places.get(path))

    def forget(self) -> None:
        """Lets go of its answers, and of all that was derived from them."""
        self._answers, self.derived = {}, defaultdict(dict)

    def work_out(self, function: "InBatch[Any]", words: Collection[str]) -> "list[Worked]":
        derived = self.derived[function]
        new = sorted(filterfalse(derived.__contains__, words))
        for first in range(0, len(new), WORDS_IN_BATCH):
            batch = {word: ProjectEvidence(self) for word in new[first : first + WORDS_IN_BATCH]}
            for (word, evidence), value in zip(batch.items(), function(batch), strict=True):
                derived[word] = value, evidence.answers
        return [derived[word] for word in words]

    def _is_new(self, token: str) -> bool:
        return not (self.table and self.table.has(token))

    def _add(self, *columns: Iterable[str]) -> None:
        in_documents, in_sources, *_ = self._columns
        sizes = [*map(len, self._columns)]
        for counts, keys in zip(self._columns, columns, strict=True):
            counts.update(keys)
        # A dictionary keeps its keys in order, so the new ones are its last.
        documents, sources, new_contexts, _ = (
            [*islice(reversed(counts), len(counts) - size)]
            for counts, size in zip(self._columns, sizes, strict=True)
        )
        for context in new_contexts:
            previous, _, token = context.partition(":")
            self._tokens_before[token].add(previous)
        in_both = set(documents).intersection(sources)
        new = [
            *in_both,
            *filterfalse(in_sources.__contains__, documents),
            *filterfalse(in_documents.__contains__, sources),
        ]
        self._token_count += sum(map(self._is_new, new))
        holders, known = self._tokens, len(self._tokens)
        for token in new:
            for word in index_words(token):
                holders[word].append(token)
        for word in islice(reversed(holders), len(holders) - known):
            for bucket in buckets_of(word):
                self._buckets[bucket].append(word)
        self.forget()

    def _remove(self, documents: set[str], sources: set[str], contexts: set[str], paths: set[str]) -> None:
        *_, gone, _ = map(_take_away, self._columns, (documents, sources, contexts, paths))
        for context in gone:
            previous, _, token = context.partition(":")
            self._tokens_before[token].remove(previous)
        for token in documents | sources:
            if token in self._columns[0] or token in self._columns[1]:
                continue
            self._token_count -= self._is_new(token)
            self._tokens_before.pop(token, None)
            for word in index_words(token):
                self._tokens[word].remove(token)
                if not self._tokens[word]:
                    del self._tokens[word]
                    for bucket in buckets_of(word):
                        self._buckets[bucket].remove(word)

    def answer(self, question: str, word: str) -> tuple[Any, ...]:
        if (answer := self._answers.get((question, word))) is None:
            if len(self._answers) > ANSWERS_REMEMBERED:
                self._answers = {}
            answer = self._answers[question, word] = tuple(getattr(self, question)(word))
        return answer

    def _own_holders(self, word: str, text: str) -> list[tuple[str, Counts]]:
        """The tokens with the word and the text, and what the files outside the table add to their counts."""
        in_documents, in_sources, *_ = self._columns
        found: list[tuple[str, Counts]] = []
        for token in self._tokens.get(word, ()):
            if text in token:
                previous = self._tokens_before.get(token, _NO_TOKENS)
                contexts = len(previous - self.table.tokens_before(token) if self.table else previous)
                files = in_documents.get(token, 0), in_sources.get(token, 0)
                found.append((token, (*files, contexts, self._is_new(token))))
        return found

    def count_holders(self, word: str) -> int:
        own = self._tokens.get(word, ())
        return sum(map(self._is_new, own), self.table.count_holders(word)) if self.table else len(own)

    def usage(self, word: str) -> Usage:
        if "-" not in word:
            summed = self.table.counts_by_role(word) if self.table else ()
            return _usage_in(self._own_holders(word, "") if word in self._tokens else (), word, summed)
        if not (words := self._rarest_first(word)):
            return UNUSED
        holders = self._own_holders(words[0], "-")
        holders += self.table.hyphenated_holders(words[0]) if self.table else ()
        return _usage_in([it for it in holders if word in _hyphenated_pairs(it[0])], word)

    def _rarest_first(self, name: str) -> list[str]:
        words = searched_words(name)
        return sorted(words, key=self.count_holders) if words[1:] else words

    def name(self, name: str) -> Usage:
        """A token may be counted in two rows, and then the second has what the first lacks."""
        holders = self.table.holders_of_name(name) if self.table else []
        for word in self._rarest_first(name)[:1] if self._tokens else ():
            holders += self._own_holders(word, name)
        return _usage_in([it for it in holders if name == bare(it[0]) or name in names_in(it[0])], name)

    def similar_names(self, name: str) -> list[str]:
        pool: list[str] = []
        # One edit changes only one of two words.
        for word in self._rarest_first(name)[:2]:
            pool += filter(self._columns[1].__contains__, self._tokens.get(word, ()))
            pool += self.table.in_sources(word, len(name)) if self.table else ()
        close = [other for other, distance, _ in close_words(name, [*{*map(bare, pool)}], 1) if distance]
        return sorted(close, key=lambda other: (-self.name(other).sources, other))

    def near(self, word: str) -> list[tuple[str, int]]:
        pool: list[str] = []
        edits = 1 + (len(word) >= SHORTEST_WITH_TWO_EDITS)
        for bucket in buckets_of(word) if len(word) >= SHORTEST_NEIGHBOUR else ():
            pool += self._buckets.get(bucket, ())
            if self.table:
                pool += self.table.vocabulary.bucket(bucket, len(word) - edits, len(word) + edits)
        found = close_words(word, pool, edits)
        return sorted(
            {(other, distance) for other, distance, _ in found if distance and self.count_holders(other)}
        )

    def _paths(self, _: str) -> list[str]:
        return sorted(chain(self._columns[3], filter(None, self._places.values())))

    def first_file(self, folder: str) -> tuple[str]:
        paths = self.answer("_paths", "")
        following = "".join(paths[(at := bisect_left(paths, folder)) : at + 1])
        return (following if following.startswith(folder) else "",)

    def size(self, _: str) -> tuple[int]:
        tokens = self._token_count + (self.table.size() if self.table else 0)
        return (max(0, tokens.bit_length() - 5) // 2,)


_NO_TOKENS: frozenset[str] = frozenset()
_LOWER_CASE_PROSE, _, _CODE = map(int, WordRole)


def _hyphenated_pairs(token: str) -> Iterator[str]:
    return (f"{first}-{second}".lower() for first, second in pairwise(names_in(token)))


def _usage_in(holders: Iterable[tuple[str, Counts]], text: str, by_role: Iterable[Counts] = ()) -> Usage:
    """`by_role` has the sums for further tokens."""
    documents = sources = prose = code = contexts = tokens = lower_case = 0
    rows = [*enumerate(by_role), *[(role_in(token, text), counts) for token, counts in holders]]
    for role, (as_document, as_source, its_contexts, counts_as) in rows:
        documents += as_document
        sources += as_source
        contexts += its_contexts
        tokens += counts_as
        if role == _CODE:
            code += as_source
        else:
            prose += as_document + as_source
            lower_case += (as_document + as_source) * (role == _LOWER_CASE_PROSE)
    counts = documents, sources, prose, code, contexts, tokens, lower_case
    return tuple.__new__(Usage, map(_rounded, counts)) if tokens else UNUSED


def _past_shared_start(old: str, new: str) -> tuple[set[str], set[str]]:
    """Of two columns. While a file is typed in, only their last few words change."""
    shared = bisect_left(range(len(old)), True, key=lambda last: not new.startswith(old[: last + 1]))
    start = old.rfind(" ", 0, shared) + 1
    return set(old[start:].split()), set(new[start:].split())


def _take_away(counts: Counter[str], keys: Iterable[str]) -> list[str]:
    """Lower each key's count, and return those that are now gone."""
    gone = []
    for key in keys:
        counts[key] -= 1
        if counts[key] <= 0:
            del counts[key]
            gone.append(key)
    return gone


# By the name of a method of the index, and the word that it was asked about. They are plain values.
Answers = dict[tuple[str, str], Any]
# A derived value, with the answers that it rests on.
Worked = tuple[Any, Answers]
Derived = TypeVar("Derived")
# Takes words, each with evidence of its own, and gives a value for each.
InBatch = Callable[[dict[str, "ProjectEvidence"]], list[Derived]]
WORDS_IN_BATCH = 500


class ProjectEvidence:
    """All that a check can learn of a project. It keeps the answers, as findings stand while they do."""

    def __init__(self, index: ProjectIndex, path: str = "") -> None:
        self._index = index
        # Of the file that is checked, relative to the project's root.
        self.path = path
        self.answers: Answers = {}

    def _ask(self, question: str, word: str) -> Any:
        if (answer := self.answers.get((question, word))) is None:
            answer = self.answers[question, word] = self._index.answer(question, word)
        return answer

    def confirms(self, answers: Answers) -> bool:
        """Whether it gives the answers that an earlier check got."""
        return all(self._ask(*asked) == answer for asked, answer in answers.items())

    def afresh(self) -> "ProjectEvidence":
        """The same evidence, with no answers kept yet."""
        return ProjectEvidence(self._index, self.path)

    def derive(self, function: "Callable[[str, ProjectEvidence], Derived]", word: str) -> Derived:
        """`function(word, self)`, worked out once for all the files, so it must not look at `path`."""
        derived = self._index.derived[function]
        if word not in derived:
            evidence = ProjectEvidence(self._index)
            derived[word] = function(word, evidence), evidence.answers
        return cast(Derived, self._rely_on(derived[word]))

    def derive_all(self, function: "InBatch[Derived]", words: Collection[str]) -> list[Derived]:
        """`derive` for a function of many words."""
        return [*map(self._rely_on, self._index.work_out(function, words))]

    def _rely_on(self, worked: Worked) -> Any:
        value, answers = worked
        self.answers.update(answers)
        return value

    def usage(self, word: str) -> Usage:
        """Of a lower-case word or hyphenated pair, in any case, on its own or as a part of names."""
        return tuple.__new__(Usage, self._ask("usage", word))

    def name(self, name: str) -> Usage:
        """Of a whole word or name, in exactly this case."""
        return tuple.__new__(Usage, self._ask("name", name))

    def near(self, word: str) -> tuple[tuple[str, int], ...]:
        """The project's words that are spelled almost like the word, each with its distance."""
        return tuple(self._ask("near", word))

    def similar_names(self, name: str) -> tuple[str, ...]:
        """The names in source files that lie one edit from a name of several words, the commonest first."""
        return tuple(self._ask("similar_names", name))

    def is_first_in(self, folder: str) -> bool:
        """Whether no path in the folder sorts before this file's."""
        return self._ask("first_file", _in_one_piece(folder))[0] in ("", _in_one_piece(self.path))

    def size(self) -> int:
        """From 0 for a line of text, and one more for four times as many distinct tokens."""
        return int(self._ask("size", "")[0])
