"""The code actions on offer at a place in a document."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from se_lint.engine.fixes.decision import chosen_edit
from se_lint.engine.fixes.reasons import FixRefused, reason_in_itself
from se_lint.engine.fixes.renaming import whole_name
from se_lint.engine.incremental import LARGE_CHARACTERS
from se_lint.engine.suppression import Scope
from se_lint.findings import Edit, Finding
from se_lint.lsp.configs import Setup
from se_lint.lsp.ignore import ignore
from se_lint.lsp.terms import Term, expansions_of, term_at
from se_lint.normalization.normalizer import Normalizer
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE, Kind
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.respelling import PreferredTerms, in_place_of

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.se-lint"
REWRITE = "refactor.rewrite.term"
NORMALIZE = "refactor.rewrite.normalize"
ADD_WORD = "se-lint.addWord"
# These search the project, which is too slow to do for each action that is merely offered.
MAKE_FIXES = "se-lint.makeFixes"
RENAME = "se-lint.renameName"
# A large selection gets the actions of its first findings only.
MOST_FINDINGS = 5
MOST_EXPANSIONS = 3


class Action(NamedTuple):
    title: str
    kind: str
    edits: tuple[Edit, ...] = ()
    finding: Finding | None = None
    is_preferred: bool = False
    # In place of edits: a command's name, and its arguments but the last, which is the document's URI.
    command: tuple[Any, ...] = ()


class Actions:
    def __init__(self, document: Document, findings: list[Finding], setup: Setup) -> None:
        self._document = document
        self._findings = findings
        self._setup = setup

    def offered(self, start: int, end: int, only: list[str] | None) -> list[Action]:
        """`only` lists the wanted kinds, each of which covers those below it."""

        def is_wanted(kind: str) -> bool:
            return only is None or any(not wanted or f"{kind}.".startswith(f"{wanted}.") for wanted in only)

        here = [found for found in self._findings if found.start <= end and start <= found.end][
            :MOST_FINDINGS
        ]
        actions: list[Action] = []
        if is_wanted(QUICK_FIX):
            for finding in here:
                actions += (
                    self._renamings(finding) if finding.kind is Kind.NAME else self._corrections(finding)
                )
                actions += self._dismissals(finding)
        if is_wanted(REWRITE):
            offered = {action.edits for action in actions}
            actions += (action for action in self._rewrites(start, end) if action.edits not in offered)
        # Editors ask at each move of the cursor, and normalizing parses the whole text.
        text = self._document.text
        if is_wanted(NORMALIZE) and (only or (" " in text[start:end] and len(text) < LARGE_CHARACTERS)):
            actions += self._normalization(start, end)
        if is_wanted(FIX_ALL) and (only or here) and not all(map(reason_in_itself, self._findings)):
            actions.append(Action("Make all safe fixes in this file", FIX_ALL, command=(MAKE_FIXES,)))
        return actions

    def _renamings(self, finding: Finding) -> Iterator[Action]:
        text = self._document.text
        start, end = whole_name(self._document, finding.start, finding.end)
        for rank, suggestion in enumerate(finding.suggestions):
            name = text[start : finding.start] + suggestion + text[finding.end : end]
            title = f'Rename to "{name}"' + " in the whole project" * self._setup.in_project
            command = (RENAME, finding.start, finding.text, suggestion)
            yield Action(title, QUICK_FIX, finding=finding, is_preferred=rank == 0, command=command)

    def _corrections(self, finding: Finding) -> Iterator[Action]:
        for rank, suggestion in enumerate(finding.suggestions):
            title = f'Change to "{suggestion}"' if suggestion else f'Remove "{finding.text}"'
            if edit := self._edit(finding, suggestion):
                yield Action(title, QUICK_FIX, (edit,), finding, rank == 0)
        if not finding.suggestions:
            return
        word, best = finding.text.lower(), finding.suggestions[0]
        # Each occurrence has its own suggestions, which are in the case that fits there.
        same = [
            (other.kind, edit)
            for other in self._findings
            if other.text.lower() == word
            and other.kind is not Kind.NAME
            and (fitting := [text for text in other.suggestions if text.lower() == best.lower()])
            and (edit := self._edit(other, fitting[0]))
        ]
        in_prose = tuple(edit for kind, edit in same if kind in SAFE_TO_REWRITE)
        if finding.kind in SAFE_TO_REWRITE and len(in_prose) > 1:
            yield Action(f'Change all {len(in_prose)} in this file to "{best}"', QUICK_FIX, in_prose, finding)
        if len(same) > max(len(in_prose), 1):
            title = f'Change all {len(same)} in this file to "{best}", outside prose too'
            yield Action(title, QUICK_FIX, tuple(edit for _, edit in same), finding)

    def _edit(self, finding: Finding, replacement: str) -> Edit | None:
        with suppress(FixRefused):
            return chosen_edit(self._document, finding, replacement)
        return None

    def _dismissals(self, finding: Finding) -> Iterator[Action]:
        word = " ".join(finding.text.split())
        for owner in ("project", "user") if self._setup.in_project else ("user",):
            whose = "the project's" if owner == "project" else "your own"
            yield Action(
                f'Add "{word}" to {whose} words', QUICK_FIX, finding=finding, command=(ADD_WORD, word, owner)
            )
        if ignoring := ignore(self._document, finding):
            edit, scope = ignoring
            where = "in this file" if scope is Scope.FILE else "on this line"
            yield Action(f'Ignore "{word}" {where}', QUICK_FIX, (edit,), finding)

    def _rewrites(self, start: int, end: int) -> Iterator[Action]:
        text = self._document.text
        term = term_at(self._document, start, self._setup.thesaurus)
        if not term or end > term.end or term.span_kind not in SAFE_TO_REWRITE:
            return
        if not is_plain_word(text, term.start, term.end):
            return
        for title, replacement in self._other_names(term, text[term.start : term.end]):
            yield Action(f'{title} "{replacement}"', REWRITE, (Edit(term.start, term.end, replacement),))

    def _other_names(self, term: Term, written: str) -> Iterator[tuple[str, str]]:
        if term.form_kind in (FormKind.TERM, FormKind.VARIANT, FormKind.ALIAS, FormKind.MISSPELLING):
            preferred = PreferredTerms(self._setup.settings.preferred, None).term_of(term.meant)
            if (better := in_place_of(written, preferred)) != written:
                yield "Use the term", better
        full_names = expansions_of(term, self._document.text, self._setup.thesaurus)[:MOST_EXPANSIONS]
        for rank, full_name in enumerate(full_names):
            # The capitals of an acronym say nothing about its place in the sentence.
            name = full_name if written.isupper() else in_place_of(written, full_name)
            yield "Expand to", name
            if rank == 0:
                yield "Expand to", f"{name} ({written})"

    def _normalization(self, start: int, end: int) -> Iterator[Action]:
        normalizer = Normalizer(self._setup.thesaurus, self._setup.settings)
        if inside := tuple(
            normalizer.edits(self._document.text, self._document.file_type, within=(start, end))
        ):
            yield Action("Normalize the terms in the selection", NORMALIZE, inside)
