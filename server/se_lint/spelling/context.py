"""What the judge is shown of one use of a word: its place, its name, its neighbours and its file."""

import re
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from se_lint.english import unsuffixed, with_endings
from se_lint.spelling.error_model import skeleton
from se_lint.spelling.features import Ranked
from se_lint.spelling.index import ProjectEvidence, is_document
from se_lint.spelling.suspects import Shape, Suspect, shape_of
from se_lint.spelling.tokens import words_in
from se_lint.text.document import Document
from se_lint.text.foreign import ENGLISH_WORDS, FOREIGN_WORDS, is_foreign_passage
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon, Ngrams

# Trees cut a feature at a threshold, so alike values stand together: from language to code.
KINDS = (
    *(Kind.PROSE, Kind.DOC_COMMENT, Kind.COMMENT, Kind.EXAMPLE_COMMENT, Kind.STRING, Kind.NAME),
    *(Kind.PARAMETER, Kind.LINK, Kind.FRAGMENT, Kind.INLINE_CODE, Kind.COMMENTED_CODE, Kind.EXAMPLE),
    *(Kind.LABEL, Kind.CODE),
)
MARKS = (" \t\n", ",;:!?)", "*([{", "]}", "\"'“”‘’", "`", "-", "_", ".", "/", "=<>|+#", "$%&\\", "@")
FAMILIAR_WEIGHT = 150

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_CREDIT_BEFORE = re.compile(r"(?i)\b(?:thanks|by|mr|dr|van|von|de[nr]?|le|authors?|copyright|\(c\))\W{1,3}$")
_INITIAL = re.compile(r"(?:^|\W)[A-Z]\.(?:\W|$)")
_CITATION = re.compile(r"et al\b|\b(?:19|20)\d\d\b|(?<!\w)@\w|<\S+@|(?i:author|copyright|thanks|contribut)")
_ABOUT_MISTAKES = re.compile(r"(?i)typo|spell|did you mean|suggest|instead of|renam|unknown|invalid|[-=]>")
_LANGUAGE_CODES = (
    "af|ar|az|bg|bn|bs|ca|cs|cy|da|de|el|eo|es|et|eu|fa|fi|fr|ga|gl|he|hi|hr|hu|hy|id|is|it|ja|ka|kk|ko|lt|lv"
    "|mk|ms|nb|nl|nn|no|oc|pt|ro|ru|sk|sl|sq|sr|sv|sw|th|tr|uk|uz|vi|zh|pl"
)
_MESSAGES = re.compile(r"(?i)locale|i18n|l10n|lang|translat|messages")
_LANGUAGE_CODE = re.compile(rf"(?i)(?:^|[/._-])(?:{_LANGUAGE_CODES})(?:[-_][a-z]{{2,4}})?[/.]")
_TEST = re.compile(r"(?i)test|spec(?!i)|bench")
_SAMPLE = re.compile(r"(?i)fixture|test_?data|snap|golden|corpus|/data/|resources/|expected|\.(?:txt|csv)$")
_HISTORY = re.compile(r"(?i)change|history|news|release|authors|credits|contributors|thanks|mailmap")
_SETTINGS_TYPES = ("json", "yaml", "toml", "xml", "ini", "properties", "list", "unknown")


class FileFeatures(NamedTuple):
    in_document: bool
    in_settings: bool
    in_test: bool
    in_sample: bool
    in_history: bool
    in_translation: int
    in_foreign_text: bool


def _translation_signs(path: str, file_type: str) -> int:
    """1 for a language's code in the path, and 2 if the path or the file type also suggests messages."""
    # Only the English side of a gettext catalog is read.
    if file_type == "gettext" or not _LANGUAGE_CODE.search(path):
        return 0
    return 1 + bool(_MESSAGES.search(path) or file_type in _SETTINGS_TYPES or is_document(file_type))


def is_in_another_language(suspect: Suspect, path: str, file_type: str) -> bool:
    """Whether the words around it say so, or it is a message for another language with no English near."""
    is_message = (
        suspect.kind in (Kind.STRING, Kind.LABEL)
        and _translation_signs(path, file_type) > 0
        and bool(_MESSAGES.search(path))
    )
    # Other languages have words of one letter.
    letters = [
        it for it in f"{suspect.left[-60:]} {suspect.right[:60]}".split() if len(it) == 1 and it.isalpha()
    ]
    return (is_message or suspect.is_prose) and is_foreign_passage(
        [*suspect.nearby_words(), *letters], is_message
    )


def file_features(document: Document, path: str) -> FileFeatures:
    return FileFeatures(
        is_document(document.file_type),
        document.file_type in _SETTINGS_TYPES,
        bool(_TEST.search(path)),
        bool(_SAMPLE.search(path)),
        bool(_HISTORY.search(path)),
        _translation_signs(path, document.file_type),
        document.is_foreign,
    )


class ContextFeatures(NamedTuple):
    kind: int
    is_prose: bool
    is_definition: bool
    shape: int
    standing: int
    mark_before: int
    mark_after: int
    starts_sentence: bool
    # A capital that neither its place nor the best candidate accounts for.
    odd_capital: bool
    # The name that the word is part of.
    parts: int
    part_position: int
    unusual_parts: int
    name_contexts: int
    name_code_files: int
    corrected_name_files: int
    corrected_name_code_files: int
    # The best candidate here.
    score: float
    meant_fit_before: float
    meant_fit_after: float
    meant_fit: float
    typed_pairs: float
    meant_nearby: bool
    word_nearby: bool
    # The letter that it lacks stands just beside it, as in `[Pp]ublish` or `C:\\notes`.
    completed_nearby: bool
    same_sound: bool
    # Other forms of the word, and its halves, in edited packages and in the project.
    family: int
    family_here: int
    code_compound: int
    compound_here: int
    # People's names.
    shape_before: int
    shape_after: int
    person_before: int
    person_after: int
    after_credit: bool
    beside_initial: bool
    citation: int
    people_share: float
    capital_share: float
    # The language of the words around.
    nearby_words: int
    english_share: float
    function_words: int
    foreign_words: int
    foreign_passage: bool
    rare_share: float
    letter_share: float
    line_words: int
    about_mistakes: bool


def mark_class(character: str) -> int:
    """The start and end of a paragraph count as a space."""
    return next((at for at, marks in enumerate(MARKS) if character in marks), -1)


def _is_completed(suspect: Suspect, meant: str) -> bool:
    if meant[1:] == suspect.word:
        return bool(re.search(rf"(?i){meant[0]}[^\w\s]{{0,3}}$", suspect.left[-6:]))
    return meant[:-1] == suspect.word and bool(re.match(rf"(?i)[^\w\s]{{1,3}}{meant[-1]}\b", suspect.right))


def person_likeness(written: str, lexicon: Lexicon) -> int:
    """2 for a known name that is no product, 1 for an unknown word with a capital, 0 for other words."""
    if not written.istitle():
        return 0
    entry = lexicon.entry(written.lower())
    if entry.capitalized >= 60 and entry.general and entry.software < 20 * (entry.general + 10):
        return 2
    return int(entry.weight < 60 and not lexicon.is_english(written.lower()))


class ContextExtractor:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._lexicon = thesaurus.view(Lexicon)
        self._count = thesaurus.view(Ngrams).count
        self._traits = lru_cache(maxsize=1 << 13)(self._traits_of)

    def _traits_of(self, written: str) -> tuple[bool, ...]:
        word, lexicon = written.lower(), self._lexicon
        entry = lexicon.entry(word)
        return (
            person_likeness(written, lexicon) > 0,
            written.istitle(),
            lexicon.is_english(word),
            word in ENGLISH_WORDS,
            word in FOREIGN_WORDS or (written.islower() and not word.isascii()),
            entry.weight < FAMILIAR_WEIGHT and not 0 < entry.dictionary <= 35 and written[1:].islower(),
        )

    def _relatives(self, word: str, meant: str, project: ProjectEvidence) -> tuple[int, int, int, int]:
        """A coinage gets inflected, and a typo seldom does. A compound has two halves that code uses."""
        entry = self._lexicon.entry
        forms = {word + "s", *with_endings(word, "ed", "ing", "er"), *unsuffixed(word)}
        forms = {form for form in forms if not meant.startswith(form) and not entry(form).dictionary}
        halves = [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]
        in_code = [(min(entry(a).code_packages, entry(b).code_packages), a, b) for a, b in halves]
        packages, *best = max(in_code, default=(0, "", ""))
        return (
            max((entry(form).packages + entry(form).code_packages for form in forms), default=0),
            max((project.usage(form).contexts for form in forms), default=0),
            packages,
            min(project.usage(half).code_files for half in best) if packages else 0,
        )

    def features(self, suspect: Suspect, best: Ranked, project: ProjectEvidence) -> ContextFeatures:
        word, meant, lexicon = suspect.word, best.candidate.text, self._lexicon
        before, after, left, right = suspect.before, suspect.after, suspect.left, suspect.right
        own_line = left.rpartition("\n")[2], right.partition("\n")[0]
        line, parts = " ".join(own_line), words_in(suspect.name)
        nearby = suspect.nearby_words()
        people, capitals, english, function, foreign, rare = map(
            sum, zip((False,) * 6, *map(self._traits, nearby), strict=True)
        )
        name, corrected = project.name(suspect.name), project.name(suspect.corrected_name(meant))
        fit_before, fit_after = best.features.fit_before, best.features.fit_after
        follows = left.rstrip()[-1:].isalnum() or left.rstrip()[-1:] == ","
        in_title = any(it.istitle() and lexicon.is_english(it.lower()) for it in (before, after))
        return ContextFeatures(
            KINDS.index(suspect.kind),
            suspect.is_prose,
            suspect.kind is Kind.NAME,
            suspect.shape,
            suspect.standing,
            mark_class(left[-1:]),
            mark_class(right[:1]),
            not follows,
            suspect.is_prose
            and suspect.shape is Shape.CAPITALIZED
            and follows
            and not in_title
            and best.candidate.entry.capitalized < 60,
            len(parts),
            (parts[0] != word) + (parts[-1] == word),
            sum(part != word and not lexicon.is_english(part) for part in parts),
            max(1, name.contexts),
            name.code_files,
            corrected.files,
            corrected.code_files,
            best.score,
            fit_before,
            fit_after,
            fit_before + fit_after,
            log1p(self._count(f"{before.lower()} {word}") + self._count(f"{word} {after.lower()}")),
            best.features.in_paragraph,
            word in f"{left} {right}".lower() and word not in meant,
            _is_completed(suspect, meant),
            skeleton(word) == skeleton(meant),
            *self._relatives(word, meant, project),
            -2 if before == PAUSE else shape_of(before),
            -2 if after == PAUSE else shape_of(after),
            person_likeness(before, lexicon),
            person_likeness(after, lexicon),
            bool(_CREDIT_BEFORE.search(left[-14:])),
            bool(_INITIAL.search(left[-5:]) or _INITIAL.search(right[:5])),
            len(_CITATION.findall(line)),
            people / (len(nearby) + 1),
            capitals / (len(nearby) + 1),
            len(nearby),
            (english + 0.8) / (len(nearby) + 1),
            function,
            foreign,
            is_foreign_passage(nearby, False),
            rare / (len(nearby) + 1),
            (sum(map(len, _LETTERS.findall(line))) + 2) / (len("".join(line.split())) + 3),
            min(12, len(line.split())),
            bool(_ABOUT_MISTAKES.search(line)),
        )
