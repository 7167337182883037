"""What the speller is trained on: whole projects with their typos, and single files and lines of them."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import exp
from pathlib import Path
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from se_builder.lexicon.words import package_documents
from se_lint.english import VOWELS, with_endings
from se_lint.names.parts import part_spans
from se_lint.spelling.candidates import Candidates, CandidateSearch
from se_lint.spelling.error_model import ErrorModel
from se_lint.spelling.index import ProjectEvidence, ProjectIndex, collect_words, is_document
from se_lint.spelling.references import quoted_names
from se_lint.spelling.suspects import SHORTEST_WORD, Prefilter, Suspect, find_suspects, in_shape, shape_of
from se_lint.text.document import Document
from se_lint.text.spans import Kind, Span
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import TRUSTED, Lexicon

# For each project. Made-up typos show the model all the places and shapes that the project has.
MADE_UP_TYPOS = 110
# So many more fall on software terms and the project's own words, where real ones are too few to learn from.
MADE_UP_IN_TERMS = 70
# So many are the corpus's usual misspellings of their words, where it has any.
FREQUENT_SHARE = 0.6
# So many stand at each use of the word in a file, as when a name is misspelled. Few fixed ones did.
COPIED_SHARE, MOST_COPIES = 0.5, 8
SECOND_EDIT_SHARE = 0.08
# Names that docs quote, in which one real word becomes another.
MADE_UP_REFERENCES = 4
COINING_PREFIXES = ("un", "re", "de", "pre", "non", "sub", "auto")
COINING_SUFFIXES = ("able", "ability", "er", "ize", "ized", "ify", "ish", "less", "ness")
# A file may be checked with no project around it, and so may a line. A new project has a few files.
LONE_FILES = 14
SMALL_PROJECTS = (4, 12)
LONE_LINES = 200
LARGEST_LONE_FILE = 40_000
# Larger files are mostly data, and would take most of the time.
LARGEST_FILE = 250_000

_WORD = re.compile(r"(?<![A-Za-z\\])[a-z]{3,}|[A-Z][a-z]{2,}|(?<![A-Z])[A-Z]{3,}+(?![a-z])")


class Typo(NamedTuple):
    path: str
    # None if every use in the file is one.
    start: int | None
    right: str
    is_made_up: bool = False

    def is_at(self, path: str, start: int) -> bool:
        return path == self.path and self.start in (start, None)


class Sample(NamedTuple):
    """Texts that are checked together."""

    repo: str
    # "project", "small" for a few files, "file" or "line".
    scope: str
    documents: dict[str, Document]
    # The known ones, by their lower-case words.
    typos: dict[str, Typo]
    # The unusual words to learn from, each with the paths that have it.
    paths: dict[str, list[str]]
    project: ProjectIndex

    def evidence(self, path: str = "") -> ProjectEvidence:
        return ProjectEvidence(self.project, path)


def read_table(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def _word_of(written: str) -> str:
    return written.lower().replace("’", "'").removesuffix("'s")


def _sample(
    repo: str, scope: str, documents: dict[str, Document], typos: dict[str, Typo], thesaurus: Thesaurus
) -> Sample:
    index, paths = ProjectIndex(), defaultdict(list)
    for path, document in documents.items():
        index.add(collected := collect_words(document, thesaurus, path))
        if document.file_type != "data":
            unusual = thesaurus.view(Prefilter).unusual(set(" ".join(collected[:2]).split()))
            for word in sorted({word for words in unusual.values() for word in words}):
                paths[word].append(path)
    typos = {word: typo for word, typo in typos.items() if typo.path in paths.get(word, ())}
    return Sample(repo, scope, documents, typos, dict(paths), index)


def _mistyped(word: str, rates: ErrorModel, random: Random) -> str:
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    typed = {
        left + letter + right[skip:]
        for left, right in cuts
        for letter in ["", *ascii_lowercase]
        for skip in (0, 1)
    }
    typed |= {left + right[1::-1] + right[2:] for left, right in cuts}
    options = sorted(typed - {word})
    return random.choices(options, [exp(rates.log_chance(word, option)) for option in options])[0]


def _frequent_misspellings(thesaurus: Thesaurus) -> dict[str, list[str]]:
    """By the words that were meant. They are used as those are, and as often as the error model expects."""
    found = defaultdict(list)
    for word, entry in thesaurus.view(Lexicon):
        is_typo = entry.is_likely_typo and entry.meaning >= 50 and entry.software > 3 * entry.code_packages
        for meant in thesaurus.view(Candidates).find(word)[:1] if is_typo and word.isalpha() else ():
            if word.rstrip("s") != meant.text.rstrip("s"):
                found[meant.text].append(word)
    return {meant: sorted(words) for meant, words in found.items()}


def _made_up_typos(
    documents: dict[str, Document], thesaurus: Thesaurus, random: Random
) -> Iterator[tuple[str, Typo]]:
    """Writes a typo into each of some documents."""
    lexicon, rates = thesaurus.view(Lexicon), thesaurus.view(ErrorModel.of)
    frequent = thesaurus.view(_frequent_misspellings)
    paths = [path for path, document in documents.items() if document.file_type != "data"]
    sizes = [
        min(len(documents[it].text), 20_000) * (1 + 3 * is_document(documents[it].file_type)) for it in paths
    ]
    chosen = random.choices(paths, sizes, k=MADE_UP_TYPOS + MADE_UP_IN_TERMS) if sum(sizes) else ()
    for path in dict.fromkeys(chosen):
        in_term = random.randrange(len(chosen)) < MADE_UP_IN_TERMS
        text = documents[path].text
        at = random.randrange(len(text))
        found = [
            word
            for word in _WORD.finditer(text, at, at + 2000)
            if lexicon.is_trusted(word[0].lower()) or text.count(word[0]) > 3
        ][1:-1]
        found = [it for it in found if not (in_term and lexicon.is_english(it[0].lower()))]
        if not found:
            continue
        # Real typos fall mostly in longer and rarer words.
        weights = [
            min(len(it[0]), 12) ** 2 / (lexicon.entry(it[0].lower()).weight + 3000) ** 0.3 for it in found
        ]
        (meant,) = random.choices(found, weights)
        right = meant[0].lower()
        if right in frequent and random.random() < FREQUENT_SHARE:
            (typed,) = random.choices(frequent[right], [lexicon.entry(it).software for it in frequent[right]])
        else:
            typed = _mistyped(right, rates, random)
            if len(typed) > 5 and random.random() < SECOND_EDIT_SHARE:
                typed = _mistyped(typed, rates, random)
        copies = [it for it in _WORD.finditer(text) if it[0].lower() == right]
        if not (is_copied := len(copies) <= MOST_COPIES and random.random() < COPIED_SHARE):
            copies = [meant]
        if len(typed) >= SHORTEST_WORD and not lexicon.is_trusted(typed) and not lexicon.is_english(typed):
            for it in reversed(copies):
                text = text[: it.start()] + in_shape(typed, shape_of(it[0])) + text[it.end() :]
            documents[path] = Document(text, documents[path].file_type)
            yield typed, Typo(path, None if is_copied else meant.start(), right, True)


def made_up_coinages(thesaurus: Thesaurus, random: Random) -> Iterator[str]:
    """Without end, words of an affix and a word that developers use, which lie one edit from another."""
    lexicon, near = thesaurus.view(Lexicon), cache(thesaurus.view(CandidateSearch.of).near)
    bases = sorted(
        word for word, entry in lexicon if entry.code_packages >= 30 and len(word) > 3 and word.isalpha()
    )
    # Only those that lie close to another word make a coinage that looks like a typo.
    doubtful = [base for base in bases if not lexicon.is_trusted(base)]
    while True:
        base = random.choice(doubtful if random.random() < 0.25 else bases)
        suffix = random.choice(COINING_SUFFIXES)
        # An inflected base, or a last letter that should double, would make a typo of a suffix.
        if random.random() < 0.4 or re.search("(?:s|ed|ing|[aeiou][bdgmnpt])$", base):
            word = random.choice(COINING_PREFIXES) + base
        else:
            stem = re.sub("(?<![aeiou])y$", "y" if suffix[0] == "i" else "i", base)
            word = with_endings(stem, suffix)[0] if suffix[0] in VOWELS else stem + suffix
        entry = lexicon.entry(word)
        if not (entry.flags & TRUSTED or entry.is_likely_typo) and set(near(word, 1)) - {base}:
            yield word


def made_up_references(sample: Sample, thesaurus: Thesaurus) -> Iterator[tuple[str, Document, str]]:
    """Copies of some documents, each with its path and the one name that is wrong in it."""
    lexicon, rates = thesaurus.view(Lexicon), thesaurus.view(ErrorModel.of)
    random, project = Random(sample.repo), sample.evidence()
    quoted = [
        (path, name)
        for path, document in sample.documents.items()
        if is_document(document.file_type)
        for name in sorted(quoted_names(document, thesaurus))
    ]
    tried = random.sample(quoted, min(len(quoted), 10 * MADE_UP_REFERENCES))
    for path, name in [it for it in tried if project.name(it[1]).sources][:MADE_UP_REFERENCES]:
        options = {
            name[:start] + in_shape(typed, shape_of(name[start:end])) + name[end:]: exp(
                rates.log_chance(name[start:end].lower(), typed)
            )
            for start, end in part_spans(name)
            for typed in sorted(thesaurus.view(CandidateSearch.of).near(name[start:end].lower(), 1))
            if typed.isalpha() and lexicon.is_trusted(typed)
        }
        for wrong in random.choices([*options], [*options.values()]) if options else ():
            text, file_type = sample.documents[path].text, sample.documents[path].file_type
            at = random.choice(list(re.finditer(re.escape(name), text))).start()
            yield path, Document(text[:at] + wrong + text[at + len(name) :], file_type), wrong


def _line_sample(
    repo: str, line: str, start: int, kind: Kind, word: str, typo: Typo | None, thesaurus: Thesaurus
) -> Sample:
    lead = "def " * (kind is Kind.NAME)
    text = lead + line + "():" * bool(lead)
    spans: list[Span] = [] if kind is Kind.CODE else [(len(lead), len(lead + line), kind)]
    document = Document(text, "markdown" if kind is Kind.PROSE else "python", spans)
    typos = {word: typo._replace(path="", start=len(lead) + start)} if typo else {}
    sample = _sample(repo, "line", {"": document}, typos, thesaurus)
    return sample._replace(paths={word: [""]} if word in sample.paths else {})


def _line_of(suspect: Suspect) -> tuple[str, int]:
    """The suspect's line, or its name if it is a definition, and where it starts there."""
    left, right = suspect.left.rpartition("\n")[2], suspect.right.partition("\n")[0]
    if suspect.kind is Kind.NAME:
        left = right = ""
    return left + suspect.name + right, len(left) + suspect.start - suspect.name_start


def project_samples(
    repo: str, tree: Path, places: list[dict[str, str]], thesaurus: Thesaurus
) -> list[Sample]:
    """The whole project first."""
    random = Random(repo)
    with_places = {place["path"] for place in places}
    documents = {
        path: document
        for path, document in package_documents(tree)
        if path in with_places or (len(document.text) <= LARGEST_FILE and not path.startswith(".git/"))
    }
    typos = {}
    for place in places:
        if place["kind"] != "case" and (document := documents.get(place["path"])):
            above = document.text.split("\n")[: int(place["line"]) - 1]
            start = sum(map(len, above)) + len(above) + int(place["start"])
            typos[_word_of(place["wrong"])] = Typo(place["path"], start, _word_of(place["right"]))
    free = {path: documents[path] for path in sorted(documents.keys() - {it.path for it in typos.values()})}
    typos = dict(_made_up_typos(free, thesaurus, random)) | typos
    documents |= free
    samples = [_sample(repo, "project", documents, typos, thesaurus)]

    small = [path for path, document in documents.items() if len(document.text) <= LARGEST_LONE_FILE]
    with_typos = sorted({typo.path for typo in typos.values()}.intersection(small))
    chosen = [
        path for paths in (small, with_typos) for path in random.sample(paths, min(len(paths), LONE_FILES))
    ]
    for size in SMALL_PROJECTS if with_typos else ():
        first = max(0, small.index(random.choice(with_typos)) - size // 2)
        few = {path: documents[path] for path in small[first : first + size]}
        samples.append(_sample(repo, "small", few, typos, thesaurus))
    lines = {}
    for path in dict.fromkeys(chosen):
        samples.append(_sample(repo, "file", {path: documents[path]}, typos, thesaurus))
        for suspect in find_suspects(documents[path], thesaurus.view(Prefilter), bool):
            if suspect.word not in typos or typos[suspect.word].is_at(path, suspect.start):
                lines[suspect.word] = suspect
    others = sorted(lines.keys() - typos.keys())
    for word in (*sorted(lines.keys() & typos.keys()), *random.sample(others, min(len(others), LONE_LINES))):
        samples.append(
            _line_sample(repo, *_line_of(lines[word]), lines[word].kind, word, typos.get(word), thesaurus)
        )
    return samples


def line_samples(file: Path, thesaurus: Thesaurus) -> Iterator[Sample]:
    """Typos that people fixed in other projects, each in its line or name."""
    kinds = {"prose": Kind.PROSE, "comment": Kind.COMMENT, "identifier": Kind.NAME}
    for row in map(json.loads, file.read_bytes().splitlines()):
        if row["kind"] != "case":
            word, typo = _word_of(row["wrong"]), Typo("", 0, _word_of(row["right"]))
            yield _line_sample(
                row["repo"], row["text"], row["start"], kinds[row["where"]], word, typo, thesaurus
            )
