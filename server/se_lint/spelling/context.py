"""What the judge is shown of one use of a word: its place, its name, its neighbours and its file."""

from functools import lru_cache
from math import log1p
from typing import NamedTuple

from se_lint.english import GRAMMAR_WORDS
from se_lint.spelling.index import is_document
from se_lint.spelling.suspects import Suspect, shape_of
from se_lint.spelling.tokens import words_in
from se_lint.text.document import Document
from se_lint.text.foreign import ENGLISH_WORDS, FOREIGN_WORDS, is_foreign_passage
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Lexicon

# Trees cut a feature at a threshold, so alike values stand together: from language to code.
KINDS = (
    *(Kind.PROSE, Kind.DOC_COMMENT, Kind.COMMENT, Kind.EXAMPLE_COMMENT, Kind.STRING, Kind.NAME),
    *(Kind.PARAMETER, Kind.LINK, Kind.FRAGMENT, Kind.INLINE_CODE, Kind.COMMENTED_CODE, Kind.EXAMPLE),
    *(Kind.LABEL, Kind.CODE),
)
MARKS = (" \t\n", ",;:!?)", "*([{", "]}", "\"'“”‘’", "`", "-", "_", ".", "/", "=<>|+#", "$%&\\", "@")
FAMILIAR_WEIGHT = 150

_LETTERS = Pattern(r"[^\W\d_]{2,}")
_CREDIT_BEFORE = Pattern(r"(?i)\b(?:thanks|by|mr|dr|van|von|de[nr]?|le|authors?|copyright|\(c\))\W{1,3}$")
_INITIAL = Pattern(r"(?:^|\W)[A-Z]\.(?:\W|$)")
_CITATION = Pattern(r"et al\b|\b(?:19|20)\d\d\b|(?<!\w)@\w|<\S+@|(?i:author|copyright|thanks|contribut)")
_ABOUT_MISTAKES = Pattern(r"(?i)typo|spell|did you mean|suggest|instead of|renam|unknown|invalid|[-=]>")
_LANGUAGE_CODES = (
    "af|ar|az|bg|bn|bs|ca|cs|cy|da|de|el|eo|es|et|eu|fa|fi|fr|ga|gl|he|hi|hr|hu|hy|id|is|it|ja|ka|kk|ko|lt|lv"
    "|mk|ms|nb|nl|nn|no|oc|pt|ro|ru|sk|sl|sq|sr|sv|sw|th|tr|uk|uz|vi|zh|pl"
)
_MESSAGES = Pattern(r"(?i)locale|i18n|l10n|lang|translat|messages")
_LANGUAGE_CODE = Pattern(rf"(?i)(?:^|[/._-])(?:{_LANGUAGE_CODES})(?:[-_][a-z]{{2,4}})?[/.]")
_TEST = Pattern(r"(?i)test|spec(?!i)|bench")
_SAMPLE = Pattern(r"(?i)fixture|test_?data|snap|golden|corpus|/data/|resources/|expected|\.csv$")
_HISTORY = Pattern(r"(?i)change|history|news|release|authors|credits|contributors|thanks|mailmap")
_SETTINGS_TYPES = ("json", "yaml", "toml", "xml", "ini", "properties", "list", "unknown")


class FileFeatures(NamedTuple):
    in_document: bool
    in_settings: bool
    in_test: bool
    in_sample: bool
    in_history: bool
    in_translation: int
    in_messages: bool
    in_foreign_text: bool


def _translation_signs(path: str, file_type: str) -> int:
    """1 for a language's code in the path, and 2 if the path or the file type also suggests messages."""
    # Only the English side of a gettext catalog is read.
    if file_type == "gettext" or not _LANGUAGE_CODE.regex.search(path):
        return 0
    return 1 + bool(_MESSAGES.regex.search(path) or file_type in _SETTINGS_TYPES or is_document(file_type))


def is_in_another_language(suspect: Suspect, file: FileFeatures) -> bool:
    """Whether the words around it say so, or it is a message for another language with no English near."""
    is_message = suspect.kind in (Kind.STRING, Kind.LABEL) and file.in_messages
    # Other languages have words of one letter.
    letters = [
        it for it in f"{suspect.left[-60:]} {suspect.right[:60]}".split() if len(it) == 1 and it.isalpha()
    ]
    return (is_message or suspect.is_prose) and is_foreign_passage(
        [*suspect.nearby_words(), *letters], is_message
    )


def is_plainly_foreign(suspect: Suspect, file: FileFeatures) -> bool:
    """Whether both its file and its passage are in another language, where most words would need judging."""
    return (file.in_foreign_text or file.in_messages) and is_in_another_language(suspect, file)


def file_features(document: Document, path: str) -> FileFeatures:
    signs = _translation_signs(path, document.file_type)
    is_named_for_language = signs == 2 and _LANGUAGE_CODE.regex.match(path.rpartition("/")[2])
    return FileFeatures(
        is_document(document.file_type),
        document.file_type in _SETTINGS_TYPES,
        bool(_TEST.regex.search(path)),
        bool(_SAMPLE.regex.search(path)),
        bool(_HISTORY.regex.search(path)),
        signs,
        signs > 0 and bool(_MESSAGES.regex.search(path) or is_named_for_language),
        document.is_foreign,
    )


class ContextFeatures(NamedTuple):
    kind: int
    is_prose: bool
    shape: int
    standing: int
    mark_before: int
    mark_after: int
    line_mark: int
    starts_sentence: bool
    is_scheme: bool
    # The name that the word is part of.
    parts: int
    part_position: int
    unusual_parts: int
    name_length: int
    has_digit: bool
    possessive: bool
    # The words on each side.
    shape_before: int
    shape_after: int
    weight_before: float
    weight_after: float
    grammar_neighbours: int
    # People's names.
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
    other_language: bool
    rare_share: float
    letter_share: float
    line_words: int
    about_mistakes: bool


def mark_class(character: str) -> int:
    """The start and end of a paragraph count as a space."""
    return next((at for at, marks in enumerate(MARKS) if character in marks), -1)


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
        self._traits = lru_cache(maxsize=1 << 13)(self._traits_of)

    def _traits_of(self, written: str) -> tuple[bool, ...]:
        word, lexicon = written.lower(), self._lexicon
        entry = lexicon.entry(word)
        # No list has José, who says nothing of the language that speaks of him.
        is_accented_name = written.istitle() and not word.isascii()
        is_rare = entry.weight < FAMILIAR_WEIGHT and not 0 < entry.dictionary <= 35 and written[1:].islower()
        return (
            person_likeness(written, lexicon) > 0,
            written.istitle(),
            lexicon.is_english(word) or is_accented_name,
            word in ENGLISH_WORDS,
            word in FOREIGN_WORDS or (written.islower() and not word.isascii()),
            is_rare and not (is_accented_name or entry.is_likely_typo),
        )

    def features(self, suspect: Suspect, file: FileFeatures) -> ContextFeatures:
        word, lexicon, left, right = suspect.word, self._lexicon, suspect.left, suspect.right
        neighbours = suspect.before, suspect.after
        own_line = left.rpartition("\n")[2], right.partition("\n")[0]
        line, parts = " ".join(own_line), words_in(suspect.name)
        nearby = [it for it in suspect.nearby_words() if it.lower() != word]
        people, capitals, english, function, foreign, rare = map(
            sum, zip((False,) * 6, *map(self._traits, nearby), strict=True)
        )
        shapes = [-2 if it == PAUSE else shape_of(it) for it in neighbours]
        weights = [-1 if it in ("", PAUSE) else log1p(lexicon.entry(it.lower()).weight) for it in neighbours]
        return ContextFeatures(
            KINDS.index(suspect.kind),
            suspect.is_prose,
            suspect.shape,
            suspect.standing,
            mark_class(left[-1:]),
            mark_class(right[:1]),
            mark_class(own_line[0].lstrip()[:1]),
            suspect.starts_sentence,
            right.startswith("://"),
            len(parts),
            (parts[0] != word) + (parts[-1] == word),
            sum([part != word and not lexicon.is_english(part) for part in parts]),
            len(suspect.name),
            any(map(str.isdigit, suspect.name)),
            suspect.name.endswith(("'s", "’s")),
            shapes[0],
            shapes[1],
            weights[0],
            weights[1],
            sum([it.lower() in GRAMMAR_WORDS for it in neighbours]),
            person_likeness(suspect.before, lexicon),
            person_likeness(suspect.after, lexicon),
            bool(_CREDIT_BEFORE.regex.search(left[-14:])),
            bool(_INITIAL.regex.search(left[-5:]) or _INITIAL.regex.search(right[:5])),
            len(_CITATION.regex.findall(line)),
            people / (len(nearby) + 1),
            capitals / (len(nearby) + 1),
            len(nearby),
            (english + 0.8) / (len(nearby) + 1),
            function,
            foreign,
            is_in_another_language(suspect, file),
            rare / (len(nearby) + 1),
            (sum(map(len, _LETTERS.regex.findall(line))) + 2) / (len("".join(line.split())) + 3),
            min(12, len(line.split())),
            bool(_ABOUT_MISTAKES.regex.search(line)),
        )
