"""How words are written: GitHub, PostgreSQL, macOS."""

from se_lint.thesaurus.stack import Thesaurus

FORMS = "written.forms"


class WrittenForms:
    def __init__(self, thesaurus: Thesaurus) -> None:
        self._tries = [layer.trie(FORMS) for layer in thesaurus.layers if FORMS in layer]

    def written_form(self, word: str) -> str:
        """A lower-case word as people write it. Ordinary and unknown words come back unchanged."""
        prefix = word.encode(errors="replace").decode() + "\t"
        for trie in self._tries:
            for entry in trie.iterkeys(prefix):
                return str(entry[len(prefix) :])
        return word
