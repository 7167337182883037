"""The one decision on what may be rewritten without asking. A fix needs all of this evidence:

1. The rule is sure of its correction, and the file is the project's own writing.
2. The word stands in running language, and nothing suggests that it was meant.
3. A second reader agrees that the place is prose or a comment, and reads the same code after the fix.
4. Nothing that stays, anywhere in the project, repeats the phrase.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from se_lint.engine.fixes.intent import is_a_guess, seems_deliberate
from se_lint.engine.fixes.line_shape import LineShapes, Site, site_of
from se_lint.engine.fixes.reasons import (
    FixRefused,
    ProjectFile,
    ProjectTexts,
    Reason,
    reason_in_itself,
    words_of,
)
from se_lint.engine.fixes.repeats import Key, Occurrence, occurrences, sought_for
from se_lint.engine.fixes.second_reader import SecondReading
from se_lint.findings import Edit, Finding, apply_edits
from se_lint.text.document import Document
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern
from se_lint.text.spans import RUNNING_TEXT, SAFE_TO_REWRITE, Kind, span_holding
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.written import WrittenForms

NO_PROJECT = ProjectTexts()
# How a string holds a single and a double quotation mark, and the file types in which it does so.
_ESCAPES = {
    ("\\'", '\\"'): "python javascript typescript tsx ruby php perl lua r dart groovy css",
    (None, '\\"'): "java kotlin go rust c cpp swift json toml",
    ("''", None): "sql powershell",
    ("''", '\\"'): "yaml",
    ("&#39;", "&quot;"): "html xml",
}


class FixDraft(NamedTuple):
    """A text, and the findings whose first suggestions are proposed for it."""

    document: Document
    findings: Sequence[Finding]
    thesaurus: Thesaurus
    path: str = ""
    # Whether a word that stands alone, or in a list of words, may be rewritten.
    lone_words: bool = False


def edit_of(finding: Finding) -> Edit:
    return Edit(finding.start, finding.end, finding.suggestions[0])


def safe_edits(draft: FixDraft, project: ProjectTexts = NO_PROJECT) -> list[Edit]:
    """The edits that `--fix` would make in this one text."""
    (reasons,) = decide([draft], project)
    return [edit_of(finding) for finding, reason in zip(draft.findings, reasons, strict=True) if not reason]


def decide(
    drafts: Sequence[FixDraft], project: ProjectTexts = NO_PROJECT, kinds: Collection[Kind] = SAFE_TO_REWRITE
) -> list[list[Reason | None]]:
    """For each finding of each draft, why it is left, or None if it is to be fixed. Names are always left."""
    reasons = [[reason_in_itself(it, set(kinds) - {Kind.NAME}) for it in draft.findings] for draft in drafts]
    fixes = [fix for pair in zip(drafts, reasons, strict=True) for fix in _decide_locally(*pair, project)]
    if fixes:
        _leave_repeated(fixes, drafts, project)
    return reasons


def _decide_locally(draft: FixDraft, reasons: list[Reason | None], project: ProjectTexts) -> list["_Fix"]:
    """Fills in the reasons that the file itself gives, and returns the fixes that remain."""
    document = draft.document
    candidates = {number: it for number, it in enumerate(draft.findings) if not reasons[number]}
    if not candidates:
        return []
    barrier = project.barrier(draft.path) or _barrier_in_text(document)
    shapes = LineShapes(document, draft.lone_words)
    reading = SecondReading(
        document.text, document.file_type, draft.path, [it.start for it in candidates.values()]
    )
    fixes = []
    for number, finding in candidates.items():
        site = None if barrier else site_of(document, finding.start, finding.end, finding.kind)
        reasons[number] = _objection(site, finding, draft, shapes, reading) if site else barrier
        if site and not reasons[number]:
            fixes.append(_Fix(draft, site, reasons, number))
    # Letters in place of letters change no syntax. A quote or a lost line end might.
    risky = [fix for fix in fixes if not _keeps_punctuation(fix.finding)]
    if risky and not _parses_the_same(draft, sorted(edit_of(fix.finding) for fix in risky)):
        for fix in risky:
            fix.leave(Reason.SYNTAX)
    return [fix for fix in fixes if not fix.is_left]


# OpenPGP's cleartext, Authenticode in scripts, and a checksum of the file within the file.
_SIGNATURE = Pattern(
    r"\A\s*+-----BEGIN PGP SIGNED MESSAGE|SIG \W++Begin signature block|SignedSource<<[\da-f]{32}"
)
# A site's or a manual's generator names itself in a tag, or at the foot of each page.
_GENERATOR = Pattern(
    r"""(?i)<meta\s++name=["']?generator\b|(?:>|<!--)\s*+(?:generated|built|created) (?:by|with|using)\b"""
)
PAGE_MARGIN = 3000


def _barrier_in_text(document: Document) -> Reason | None:
    text = document.text
    if _SIGNATURE.regex.search(text):
        return Reason.SIGNED
    margins = f"{text[:PAGE_MARGIN]} {text[-PAGE_MARGIN:]}" if document.file_type == "html" else ""
    return Reason.GENERATED if "</html>" in margins.lower() and _GENERATOR.regex.search(margins) else None


def _objection(
    site: Site, finding: Finding, draft: FixDraft, shapes: LineShapes, reading: SecondReading
) -> Reason | None:
    if reason := shapes.objection(site, len(finding.suggestions[0]) - len(finding.text)):
        return reason
    if seems_deliberate(site, finding, draft.document, draft.thesaurus):
        return Reason.DELIBERATE
    if is_a_guess(site, finding, draft.thesaurus):
        return Reason.UNSURE
    if not reading.confirms(finding.start, finding.end, finding.kind):
        return Reason.UNCONFIRMED
    return Reason.SYNTAX if _closed_quote(draft.document, edit_of(finding)) else None


def _keeps_punctuation(finding: Finding) -> bool:
    before, after = (re.sub(r"[A-Za-z ]++", "", text) for text in (finding.text, finding.suggestions[0]))
    return before == after


def chosen_edit(document: Document, finding: Finding, replacement: str) -> Edit:
    """With the replacement escaped as its place needs. Raises FixRefused if it cannot be."""
    edit = Edit(finding.start, finding.end, replacement)
    if quote := _closed_quote(document, edit):
        pairs = (pair for pair, file_types in _ESCAPES.items() if document.file_type in file_types.split())
        escaped = next(pairs, (None, None))[quote == '"']
        is_raw = re.search(
            rf"\b[rR][bf]?{quote}[^{quote}\n]*\Z", document.text[max(0, edit.start - 1000) : edit.start]
        )
        if escaped is None or is_raw:
            raise FixRefused(f"`{finding.text}` is not changed to `{replacement}`: that would end the string")
        replacement = replacement.replace(quote, escaped)
    if document.file_type == "notebook":
        import json

        replacement = json.dumps(replacement, ensure_ascii=False)[1:-1]
    return edit._replace(replacement=replacement)


def _closed_quote(document: Document, edit: Edit) -> str | None:
    """The quotation mark of the literal or attribute that the edit would end, if any."""
    text = document.text
    span = span_holding(document.spans, edit.start)
    for quote in "'\"":
        if span and edit.replacement.count(quote) > text.count(quote, edit.start, edit.end):
            # Placeholders cut a literal into several spans, so its quote is sought on the whole line.
            line = re.split(r"[\r\n]", text[max(0, span[0] - 1000) : span[0]])[-1]
            marks = re.findall(r"""'{3}|"{3}|\\.|(?<![A-Za-z]{2})'|'(?![a-z])|\"""", line)
            opened = None
            for mark in marks:
                opened = None if mark == opened else opened or (mark if mark[0] != "\\" else None)
            is_free_text = span[2] is Kind.COMMENT or (span[2] is Kind.PROSE and "=" not in line)
            if opened == quote and not is_free_text and document.file_type != "notebook":
                return quote
    return None


def _parses_the_same(draft: FixDraft, edits: list[Edit]) -> bool:
    text, file_type = draft.document.text, draft.document.file_type
    before = [edit.start for edit in edits]
    shifts = accumulate((len(new) - (end - start) for start, end, new in edits), initial=0)
    after = [start + shift for start, shift in zip(before, shifts, strict=False)]
    fixed = SecondReading(apply_edits(text, edits), file_type, draft.path, after)
    return fixed.outline() == SecondReading(text, file_type, draft.path, before).outline()


class _Fix:
    def __init__(self, draft: FixDraft, site: Site, reasons: list[Reason | None], number: int) -> None:
        self.finding = finding = draft.findings[number]
        self._reasons, self._number = reasons, number
        self.place = draft.path, site.start
        typed = words_of(finding.text)
        lexicon = draft.thesaurus.view(Lexicon)
        is_typo = finding.rule == "misspelling" and len(typed) == 1 and not lexicon.is_english(typed[0])
        # Whoever means a product by `andriod` speaks of no variable.
        is_typo = is_typo and not (finding.text.islower() and finding.suggestions[0][:1].isupper())
        moves_anchor = _slug(finding.text) != _slug(finding.suggestions[0])
        # A typo in part of a word may be an identifier's own. The right one must be known, as TypeScript is.
        right = site.corrected(finding)
        is_known = (
            site.word == finding.text
            or draft.thesaurus.view(WrittenForms).written_form(right.lower()) == right
        )
        self.unseen = "" if is_known else right
        self.sought = sought_for(draft.document.text, site, is_typo, moves_anchor)

    @property
    def is_left(self) -> bool:
        return self._reasons[self._number] is not None

    def leave(self, reason: Reason = Reason.REPEATED) -> None:
        self._reasons[self._number] = reason


def _slug(words: str) -> str:
    return re.sub(r"[^\w -]", "", words.lower())


def _leave_repeated(fixes: list[_Fix], drafts: Sequence[FixDraft], project: ProjectTexts) -> None:
    waiting: dict[Key, list[_Fix]] = defaultdict(list)
    for fix in fixes:
        for key in fix.sought.keys:
            waiting[key].append(fix)
    planned = {fix.place: fix for fix in fixes}
    # The keys of each string that is to be fixed: if it is left after all, so is what repeats it.
    of_strings: dict[_Fix, list[Key]] = {}
    staying: set[Key] = {("name", "".join(words_of(name.partition(".")[0]))) for name in _names_in(project)}
    # Prose that is not fixed with it holds back only a string. To other prose it is just a second typo.
    staying_prose: set[Key] = set()
    all_cores = {fix.sought.core: fix.sought.core.split() for fix in fixes if fix.sought.core}
    unseen = {fix.unseen for fix in fixes if fix.unseen}
    for file in _files_to_search(fixes, drafts, project):
        present = set(words_of(file.document.text))
        unseen -= {name for name in unseen if name.lower() in present and name in file.document.text}
        cores = [core for core, words in all_cores.items() if present.issuperset(words)]
        shapes = LineShapes(file.document, lone_words=True)
        for occurrence in occurrences(file.document.text, cores) if cores else ():
            keys = [key for key in occurrence.keys if key in waiting and key not in staying]
            if not keys:
                continue
            if own := planned.get((file.path, occurrence.start)):
                if own.finding.kind is Kind.STRING:
                    of_strings[own] = [key for key in keys if key[0] != "name"]
                continue
            kind = _kind_of(occurrence, file, shapes, project)
            if kind is not Kind.NAME:
                keys = [key for key in keys if key[0] != "name"]
            (staying_prose if kind is Kind.PROSE else staying).update(keys)
    pending = [fix for key in staying for fix in waiting.pop(key, ())]
    pending += (f for key in staying_prose for f in waiting.get(key, ()) if f.finding.kind is Kind.STRING)
    for fix in fixes:
        if fix.unseen in unseen:
            fix.leave(Reason.CODE)
    while pending:
        if not (fix := pending.pop()).is_left:
            fix.leave()
            pending += (other for key in of_strings.get(fix, ()) for other in waiting.pop(key, ()))


def _names_in(project: ProjectTexts) -> set[str]:
    return {name for path in project.paths() for name in path.split("/")}


def _files_to_search(
    fixes: list[_Fix], drafts: Sequence[FixDraft], project: ProjectTexts
) -> Iterator[ProjectFile]:
    yield from (ProjectFile(draft.path, draft.document) for draft in drafts)
    seen = {draft.path for draft in drafts}
    phrases = {phrase for fix in fixes for phrase in (*fix.sought.phrases, fix.unseen.lower())}
    yield from (file for file in project.with_phrases(phrases) if file.path not in seen)


def _kind_of(occurrence: Occurrence, file: ProjectFile, shapes: LineShapes, project: ProjectTexts) -> Kind:
    """PROSE if it is free text that nothing depends on, NAME if it is a name in code, and else STRING."""
    document, start, end = file.document, occurrence.start, occurrence.end
    span = span_holding(document.spans, start)
    barrier = project.barrier(file.path)
    if span is None or span[2] not in RUNNING_TEXT:
        is_read = LANGUAGES[document.file_type].comment and barrier is not Reason.TEST_DATA
        return Kind.NAME if is_read and not _among_words(document.text, start, end) else Kind.STRING
    if span[2] not in SAFE_TO_REWRITE or barrier in (Reason.TEST_DATA, Reason.GENERATED, Reason.LEGAL):
        return Kind.STRING
    return Kind.STRING if shapes.objection(site_of(document, start, end, span[2]), 0) else Kind.PROSE


def _among_words(text: str, start: int, end: int) -> bool:
    """As in a message or an example's output, where no reader looked for language."""
    before = re.search(r"(?:\b[A-Za-z]++,? )*+\Z", text[max(0, start - 60) : start])
    after = re.match(r"(?:,? [A-Za-z]++\b)*+", text[end : end + 60])
    assert before and after
    return len(f"{before[0]} {after[0]}".split()) > 2
