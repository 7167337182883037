"""The code actions on offer at a place in a document."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from se_lint.engine.fixes.decision import Draft, safe_edits
from se_lint.engine.incremental import LARGE_CHARACTERS
from se_lint.engine.suppression import Scope
from se_lint.findings import Edit, Finding
from se_lint.lsp.configs import Setup
from se_lint.lsp.ignore import ignore
from se_lint.lsp.terms import Term, expansions_of, term_at
from se_lint.normalization.normalizer import Normalizer
from se_lint.project.texts import ProjectSearch
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import SAFE_TO_REWRITE
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.respelling import PreferredTerms, in_place_of

QUICK_FIX = "quickfix"
FIX_ALL = "source.fixAll.se-lint"
REWRITE = "refactor.rewrite.term"
NORMALIZE = "refactor.rewrite.normalize"
ADD_WORD = "se-lint.addWord"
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
                actions += [*self._corrections(finding), *self._dismissals(finding)]
        if is_wanted(REWRITE):
            offered = {action.edits for action in actions}
            actions += (action for action in self._rewrites(start, end) if action.edits not in offered)
        # Editors ask at each move of the cursor, and normalizing reads the whole text.
        text = self._document.text
        if is_wanted(NORMALIZE) and (only or (" " in text[start:end] and len(text) < LARGE_CHARACTERS)):
            actions += self._normalization(start, end)
        if is_wanted(FIX_ALL) and (only or here):
            actions += self._safe_fixes()
        return actions

    def _safe_fixes(self) -> Iterator[Action]:
        setup = self._setup
        project = ProjectSearch.around(setup.workspace, setup.path, folder=setup.folder)
        if fixes := safe_edits(Draft(self._document, self._findings, setup.thesaurus, setup.path), project):
            yield Action("Make all safe fixes in this file", FIX_ALL, tuple(fixes))

    def _corrections(self, finding: Finding) -> Iterator[Action]:
        for rank, suggestion in enumerate(finding.suggestions):
            title = f'Change to "{suggestion}"' if suggestion else f'Remove "{finding.text}"'
            yield Action(
                title, QUICK_FIX, (Edit(finding.start, finding.end, suggestion),), finding, rank == 0
            )
        if not finding.suggestions:
            return
        word, best = finding.text.lower(), finding.suggestions[0]
        # Each occurrence has its own suggestions, which are in the case that fits there.
        same = [
            (other.kind, Edit(other.start, other.end, fitting[0]))
            for other in self._findings
            if other.text.lower() == word
            and (fitting := [text for text in other.suggestions if text.lower() == best.lower()])
        ]
        in_prose = tuple(edit for kind, edit in same if kind in SAFE_TO_REWRITE)
        if finding.kind in SAFE_TO_REWRITE and len(in_prose) > 1:
            yield Action(f'Change all {len(in_prose)} in this file to "{best}"', QUICK_FIX, in_prose, finding)
        if len(same) > max(len(in_prose), 1):
            title = f'Change all {len(same)} in this file to "{best}", in code too'
            yield Action(title, QUICK_FIX, tuple(edit for _, edit in same), finding)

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
        edits = normalizer.edits(self._document.text, self._document.file_type)
        if inside := tuple(edit for edit in edits if start <= edit.start and edit.end <= end):
            yield Action("Normalize the terms in the selection", NORMALIZE, inside)
