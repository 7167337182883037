"""The open documents, and for each the findings that `se-lint` would report on its text."""

import gc
import logging

from se_lint.errors import SeLintError
from se_lint.lsp.configs import Configs, EditorWorkspace, Setup
from se_lint.lsp.messages import Messages
from se_lint.lsp.open_file import OpenFile, place_of
from se_lint.lsp.vocabularies import Vocabularies
from se_lint.project.files import MAX_FILE_BYTES
from se_lint.project.patterns import relative_to
from se_lint.rules.context import Context
from se_lint.rules.engine import unsilenced
from se_lint.rules.finding import Finding
from se_lint.spelling.vocabulary import FileWords, ProjectVocabulary, merge_words
from se_lint.text.document import Document

# The speller's caches are sized for one run over a tree. Typing would fill them with halves of words.
BLOCKS_BETWEEN_CLEANINGS = 100


def _vocabulary_of(words: FileWords) -> ProjectVocabulary:
    vocabulary = ProjectVocabulary()
    vocabulary.add(words)
    return vocabulary


class Checker:
    def __init__(self, messages: Messages, folders: list[str]) -> None:
        self.files: dict[str, OpenFile] = {}
        self.folders = folders
        # Counts the changes of any kind, and those of the settings.
        self.changes = self.reloads = 0
        self._messages = messages
        self._configs = Configs(messages)
        self._vocabularies = Vocabularies(messages, self.invalidate)
        self._findings: dict[str, list[Finding]] = {}
        self._blocks_made = 0

    def invalidate(self) -> None:
        """Any edit may change any file's findings, as the files share a vocabulary."""
        self.changes += 1
        self._findings.clear()

    def reload_if_changed(self) -> None:
        if self._configs.reload_if_changed():
            self.reloads += 1
            self.invalidate()

    def close(self, file: OpenFile) -> None:
        del self.files[file.uri]
        self.invalidate()
        self._messages.resolve(file.uri)
        setup = self.setup_of(file)
        setup.project.update(setup.path, None)
        self._configs.forget(setup.path, setup.folder)

    def opened(self, uri: str) -> OpenFile | None:
        """For a request. It polls first, as a thesaurus that was overwritten in place must not be read."""
        self.reload_if_changed()
        return self.files.get(uri)

    def setup_at(self, uri: str) -> Setup:
        return self._configs.setup_for(*place_of(uri, self.folders))

    def setup_of(self, file: OpenFile) -> Setup:
        return self.setup_at(file.notebook_uri or file.uri)

    def document(self, file: OpenFile, *, confirm: bool = False) -> Document:
        """Without `confirm`, a large text's spans may be those that `respan` expects."""
        setup, text = self.setup_of(file), file.buffer.text
        if len(text) > MAX_FILE_BYTES:
            self._messages.complain(file.uri, f"{setup.path}: not checked: over {MAX_FILE_BYTES >> 20} MB")
            return Document(text, "data")
        return file.analysis.read(text, file.file_type(setup.in_project), confirm=confirm)

    def findings(self, file: OpenFile, *, confirm: bool = False) -> list[Finding]:
        """Enough for diagnostics. A fix must `pin` them first."""
        self.reload_if_changed()
        if file.uri not in self._findings or (confirm and not file.analysis.is_confirmed):
            try:
                self._findings[file.uri] = self._check(file, confirm)
            except Exception as error:
                self._findings[file.uri] = []
                if not isinstance(error, SeLintError):
                    logging.exception("Checking %s failed", file.uri)
                    error = SeLintError(f"a check failed; the log has more: {error!r}")
                self._messages.complain(file.uri, str(error))
        return self._findings[file.uri]

    def _check(self, file: OpenFile, confirm: bool) -> list[Finding]:
        setup, text = self.setup_of(file), file.buffer.text
        path, project = setup.path, setup.project
        if setup.workspace.skip_reason(path, text):
            project.update(path, None)
            return []
        if self.document(file, confirm=confirm) is not file.analysis.document:
            return []
        self._clean_if_due()
        made = file.analysis.blocks_made
        words = self._words(file, setup)
        self._blocks_made += file.analysis.blocks_made - made
        if not self._vocabularies.has_begun(project):
            # Most of the work is the same with any vocabulary, and is quicker before a reading competes.
            file.analysis.findings(Context(setup.settings, setup.thesaurus, _vocabulary_of(words)))
        # Before the project is read, which then passes over this file.
        project.update(path, words)
        is_ready = self._vocabularies.is_ready(project)
        try:
            vocabulary = project if is_ready else _vocabulary_of(words)
            found = file.analysis.findings(Context(setup.settings, setup.thesaurus, vocabulary))
        finally:
            if not (is_ready and path in project):
                # A draft or a commit message must not vouch for words in the project's files.
                project.update(path, None)
            elif words != file.counted:
                # Another file may have been checked since this one was edited.
                file.counted = words
                self.invalidate()
        shown = unsilenced(found, text, setup.settings)
        return setup.workspace.without_baseline(path, text, shown)

    def _clean_if_due(self) -> None:
        if self._blocks_made > BLOCKS_BETWEEN_CLEANINGS:
            self._blocks_made = 0
            EditorWorkspace.forget_thesauri()
            gc.collect()

    def _words(self, file: OpenFile, setup: Setup) -> FileWords:
        name = relative_to(setup.project.root, setup.path) or ""
        if not file.notebook_uri:
            return file.analysis.words(setup.thesaurus, name)
        cells = [cell for cell in self.files.values() if cell.notebook_uri == file.notebook_uri]
        for cell in cells:
            self.document(cell)
        return merge_words(cell.analysis.words(setup.thesaurus, name) for cell in cells)
