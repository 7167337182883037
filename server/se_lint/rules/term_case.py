"""Reports a term in the wrong case: `Github`, `json`, `MYSQL`."""

import re
from collections.abc import Iterator

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.spelling.priors import is_person
from se_lint.spelling.suspects import Prefilter
from se_lint.text.document import Document
from se_lint.text.foreign import FOREIGN_WORDS
from se_lint.text.noise import Standing, chunk_around, standing
from se_lint.text.spans import Kind
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.written import WrittenForms

RULE = "term-case"
NEARBY = 60
FEW_FILES = 3
SHORT_NAME = 5

# Signs, before and after a word, that it is a command, a package or something else with an exact name.
_NAME_BEFORE = r"""(?x)
    (?: (?:^|\s)[$%>] | \s--?[a-z][\w-]* | [:@]param | \S\ [=|]
      | \b(?: import | install | named | called | cd | man )
    ) \ +$
    | \bsudo\ | \#!/ | \w\ =\ [^#/;]*$
    | (?:\b[a-z][\w-]*,\ ){2}$
"""
_NAME_AFTER = r"""(?x)
    \ +
    (?: --?[A-Za-z] | [=<${] | [.~]*/\w | [\w-]+\.[a-z]{1,4}\b(?<!e\.g)(?<!i\.e)
      | (?: (?:sub)?command | binary | executable | package | module | crate | gem | folder | directory | dir
          | repo(?:sitory)? | service | image | chart | tag | label | branch | namespace | prefix | suffix
          | arg(?:ument)? | param(?:eter)? | keyword | variable | attribute | property | field | option | flag
          | key | method | function | class | struct
        ) s?\b
    )
"""
# After a hyphen, these make an adjective of a term, and no package's name: "linux-specific".
_ADJECTIVE = r"-(?:[a-z]{3,}ed|like|specific|style|compatible|aware|friendly)\b(?!-)"
_LETTER_CASES = bytes(
    ord("A" if 65 <= byte <= 90 else "a" if 97 <= byte <= 122 else " ") for byte in range(256)
)


def check(document: Document, context: Context) -> Iterator[Finding]:
    yield from _known_terms(document, context)
    yield from _held_shift_keys(document, context)


def _finding(start: int, word: str, right: str, kind: Kind) -> Finding:
    message = f"`{word}` is written `{right}`"
    return Finding(start, start + len(word), word, RULE, (right,), kind, 0.8, message=message)


def _held_shift_keys(document: Document, context: Context) -> Iterator[Finding]:
    """`DateTIme`, but not toCString, where the second capital starts a word of its own."""
    if b"aAAaa" not in document.blanked.encode("latin-1").translate(_LETTER_CASES):
        return
    is_english = context.thesaurus.view(Lexicon).is_english

    def release(part: re.Match[str]) -> str:
        word = part[0].lower()
        follows_initials = any(is_english(rest) for rest in (word[1:], word[2:]) if len(rest) > 2)
        return word.title() if is_english(word) and not follows_initials else part[0]

    held = re.compile(r"[A-Z]{2}(?<=[a-z]..)[a-z]{2,}")
    rights = {word: held.sub(release, word) for word in filter(held.search, document.distinct_words)}
    for start, end, kind in document.occurrences({word for word, right in rights.items() if word != right}):
        word = document.text[start:end]
        if kind is not Kind.STRING and standing(document.text, start, end) is Standing.FREE:
            yield _finding(start, word, rights[word], kind)


def _known_terms(document: Document, context: Context) -> Iterator[Finding]:
    written = context.thesaurus.view(WrittenForms)
    notable = context.thesaurus.view(Prefilter).notable(document.distinct_words)
    suspects = {word for word in written.among(notable) if not written.accepts(word)}
    # Cet, Des and Mit start sentences in other languages.
    suspects = {word for word in suspects if word.lower() not in FOREIGN_WORDS}
    if suspects and context.settings.preferred:
        suspects.difference_update(" ".join(context.settings.preferred.values()).split())
    for start, end, kind in document.occurrences(suspects):
        word = document.text[start:end]
        right = written.written_form(word.lower())
        if word == right or not _is_meant_as_term(document.text, start, end, kind, written):
            continue
        if len(word) <= SHORT_NAME and word.istitle() and _follows_a_person(document.text, start, context):
            continue
        usage = context.project.usage(word)
        # A few examples in a manual that have "json" do not make it the project's own name.
        enough = max(FEW_FILES, usage.prose_files / 2) if kind is Kind.PROSE and word.islower() else 1
        if usage.code_files < enough:
            yield _finding(start, word, right, kind)


def _follows_a_person(text: str, start: int, context: Context) -> bool:
    """A surname can look like a term: `Kraft` is no typo for KRaft."""
    before = re.search(r"(\w+)\.? $", text[max(0, start - NEARBY) : start])
    return before is not None and is_person(before[1], context.thesaurus.view(Lexicon))


def _is_meant_as_term(text: str, start: int, end: int, kind: Kind, written: WrittenForms) -> bool:
    word = text[start:end]
    place = standing(text, start, end)
    if place is Standing.HYPHENATED and (word.islower() or word.isupper()):
        if text[start - 1 : start] == "-" or not re.match(_ADJECTIVE, text[end : end + NEARBY]):
            return False
    elif place not in (Standing.FREE, Standing.HYPHENATED):
        return False
    before = re.split(r"[\r\n]", text[max(0, start - NEARBY) : start])[-1]
    after = re.split(r"[\r\n]", text[end : end + NEARBY])[0]
    if word.isupper():
        # A line in capitals is a heading or a licence.
        return bool(re.search(r"\b[a-z]{2}", before[-12:] + " " + after[:12]))
    if re.fullmatch("[A-Z]{2}s", word):
        # The plural of some other abbreviation: IOs is no typo for iOS.
        return False
    if not word.islower():
        return kind is not Kind.STRING or " " in before[-1:] + after[:1]
    following = re.match(r" [\w-]+", after)
    return not (
        kind is Kind.STRING
        or (following and written.accepts(word + following[0].lower()))
        or re.search(_NAME_BEFORE, before)
        or re.match(_NAME_AFTER, after)
        or _is_label(before, after, *chunk_around(text, start, end))
    )


def _is_label(before: str, after: str, left: str, right: str) -> bool:
    """Whether the word is a whole cell, list item or link, or the key that opens a line."""
    opens = not re.search(r"[^\W\d]", before.rpartition("|")[2])
    closes = not re.search(r"\w", after.partition("|")[0]) or bool(re.match(r":| +[-:(]|  ", after))
    return (opens and closes) or (left.endswith("[") and right.startswith("]"))
