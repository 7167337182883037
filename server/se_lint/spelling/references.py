"""Finds the names in docs that the project lacks, though it has one that is a letter away.

Their words are all real ones, as in `crate_connection`, so only the project can tell that they are wrong.
"""

import re
from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

from se_lint.names.parts import part_spans
from se_lint.spelling.context import KINDS, file_features, mark_class
from se_lint.spelling.error_model import ErrorModel, only_edit, shared_start
from se_lint.spelling.index import ProjectEvidence, is_document
from se_lint.spelling.suspects import CONTEXT_REACH, Prefilter, TokenFilter, span_of
from se_lint.spelling.tokens import bare
from se_lint.text.document import Document
from se_lint.text.raw_tokens import AFTER_CODE, BEFORE_CODE
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind
from se_lint.text.tokens import starts_of
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

SHORTEST_REFERENCE = 8
REFERRING_KINDS = (Kind.INLINE_CODE, Kind.EXAMPLE, Kind.PARAMETER, Kind.LINK)

_COMPOUND = Pattern(r"[A-Za-z]*?[a-z][A-Z][A-Za-z_]*|[A-Za-z]+[_-][A-Za-z_-]+")
# Apart, since the engine finds one literal much faster than either of two.
_IN_A_COMMENT = [
    re.compile(rf"{opener}([A-Za-z_-]{{{SHORTEST_REFERENCE},}}+)") for opener in ("`", r"param (?:\S+ \$?)??")
]
_IN_A_LINK = Pattern(rf"\]\((?:[\w.-]*+[/#])*+([A-Za-z_-]{{{SHORTEST_REFERENCE},}}+)")
_APART, _ENDS = re.compile(r"(?<!\w)(?<!\w-)"), re.compile(r"(?![\w-])")
_DEFINES = Pattern(r"\b(?:def|class|const|let|var|val|fn|func|function|type|struct|interface) $")


class Reference(NamedTuple):
    # The span of the word that differs, and what the project's name has in its place.
    start: int
    end: int
    kind: Kind
    correction: str
    name: str
    project_name: str


class ReferenceFeatures(NamedTuple):
    kind: int
    length: int
    parts: int
    mark_before: int
    is_called: bool
    is_defined: bool
    uses_in_file: int
    name_documents: int
    # The project's name.
    meant_files: float
    meant_documents: int
    meant_in_file: int
    meant_nearby: bool
    rivals: int
    # How the two differ.
    edit_rate: float
    growth: int
    same_start: int
    same_end: int
    plural: int
    changed_letters: int
    word_length: int
    word_weight: float
    weight_ratio: float
    in_document: bool
    in_test: bool
    in_history: bool
    project_size: int


def _names_in_code(thesaurus: Thesaurus) -> TokenFilter[str]:
    def find(tokens: set[str]) -> dict[str, str]:
        marked = (it for it in tokens if it[0] in (BEFORE_CODE, "-") or it[-1] == AFTER_CODE)
        return {token: name for token in marked if _is_compound(name := bare(token))}

    return TokenFilter(find, thesaurus.remembered)


def _is_compound(name: str) -> bool:
    return len(name) >= SHORTEST_REFERENCE and bool(_COMPOUND.regex.fullmatch(name))


def quoted_names(document: Document, thesaurus: Thesaurus) -> set[str]:
    """Those that may stand as code in what people read. It takes no parse to tell."""
    text = document.text
    if not is_document(document.file_type):
        return {bare(name) for pattern in _IN_A_COMMENT for name in pattern.findall(text)}
    return {*thesaurus.view(_names_in_code).in_document(document).values(), *_IN_A_LINK.regex.findall(text)}


def _rivals(name: str, project: ProjectEvidence) -> tuple[str, ...]:
    """The names that it may be a typo of, the commonest first."""
    similar = project.similar_names(name)
    # Prose puts names in the plural, and code often has both numbers.
    return () if any(it.rstrip("s_") == name.rstrip("s_") for it in similar) else similar


def _differing_words(name: str, meant: str) -> tuple[int, str, str] | None:
    """Where the one word starts that differs in more than case, and its two forms."""
    ours, theirs = part_spans(name), part_spans(meant)
    pairs = [(a[0], name[slice(*a)], meant[slice(*b)]) for a, b in zip(ours, theirs, strict=False)]
    differing = [pair for pair in pairs if pair[1].lower() != pair[2].lower()]
    return differing[0] if len(ours) == len(theirs) and len(differing) == 1 else None


def _uses_of(name: str, text: str) -> list[int]:
    return [
        at for at in starts_of(name, text) if _APART.match(text, at) and _ENDS.match(text, at + len(name))
    ]


def doubtful_references(
    document: Document, thesaurus: Thesaurus, project: ProjectEvidence
) -> Iterator[tuple[Reference, ReferenceFeatures]]:
    text, in_source = document.text, not is_document(document.file_type)
    for name in sorted(quoted_names(document, thesaurus)) if document.file_type != "data" else ():
        is_missing = _is_compound(name) and project.name(name).sources <= in_source
        rivals = project.derive(_rivals, name) if is_missing else ()
        if not rivals or not (difference := _differing_words(name, meant := rivals[0])):
            continue
        offset, word, correction = difference
        usage, theirs, starts = project.name(name), project.name(meant), _uses_of(name, text)
        # An unusual word is the speller's to judge.
        if thesaurus.view(Prefilter).unusual_words(word):
            continue
        spans = [span_of(document, start, start + len(name)) for start in starts]
        if not (edit := only_edit(correction.lower(), word.lower())) or not correction.isalpha():
            continue
        if in_source and any(not span or span[2] in (Kind.CODE, Kind.NAME, Kind.STRING) for span in spans):
            continue
        file, uses_of_meant = file_features(document, project.path), _uses_of(meant, text)
        entry, rates = thesaurus.view(Lexicon).entry, thesaurus.view(ErrorModel.of)
        is_defined = any(_DEFINES.regex.search(text, max(0, start - 12), start) for start in starts)
        for start, span in zip(starts, spans, strict=True):
            if span and span[2] in REFERRING_KINDS:
                end = start + len(name)
                features = ReferenceFeatures(
                    KINDS.index(span[2]),
                    len(name),
                    len(part_spans(name)),
                    mark_class(text[start - 1 : start]),
                    text[end : end + 1] == "(",
                    is_defined,
                    len(starts),
                    max(usage.documents, not in_source),
                    log1p(theirs.sources),
                    theirs.documents,
                    len(uses_of_meant),
                    meant
                    in text[max(0, start - 2 * CONTEXT_REACH) : end + 2 * CONTEXT_REACH].replace(name, ""),
                    len(rivals),
                    rates.rate(edit),
                    len(word) - len(correction),
                    shared_start(name, meant),
                    shared_start(name[::-1], meant[::-1]),
                    (word.lower() == correction.lower() + "s") - (correction.lower() == word.lower() + "s"),
                    len(edit.meant + edit.typed),
                    len(word),
                    log1p(entry(word.lower()).weight),
                    log1p(entry(correction.lower()).weight) - log1p(entry(word.lower()).weight),
                    file.in_document,
                    file.in_test,
                    file.in_history,
                    project.size(),
                )
                at = start + offset
                yield Reference(at, at + len(word), span[2], correction, name, meant), features
