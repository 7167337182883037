"""The step that gives the speller the official names, so that they pass, and typos in them are corrected."""

from pathlib import Path

import marisa_trie

from se_builder.casing.step import load_written_sections
from se_builder.concepts.listed_names import TELLING_USES
from se_builder.concepts.mining import load_listed_names
from se_builder.lexicon.entries import is_target
from se_builder.lexicon.steps import load_sections, open_draft, word_sections
from se_builder.runtime.build import Build, scratch
from se_lint.spelling.suspects import SHORTEST_WORD
from se_lint.thesaurus.concept import OFFICIAL
from se_lint.thesaurus.lexicon import TRUSTED, UNSEEN, Lexicon

# However new a name is, those who write it mean it as often as a word with this many uses.
LEAST_USES = 300
# From this `Entry.explained` on, typos should make a quarter of the uses of a listed word: `standart`.
MOST_EXPLAINED = 180


def add_official_names(words_step: str, build: Build, out: Path) -> None:
    sections = load_sections(build.folder(words_step))
    names = marisa_trie.Trie().frombytes(load_written_sections(build.folder("written"))[OFFICIAL])
    if len(names) and (draft := open_draft(sections, scratch(out))):
        lexicon = draft.view(Lexicon)
        entries = dict(lexicon)
        for name in names:
            word = name.lower()
            if word.isalpha() and len(word) >= SHORTEST_WORD and not lexicon.is_english(word):
                entry = entries.get(word) or UNSEEN._replace(capitalized=100 * (name != word))
                flags = entry.flags | TRUSTED
                entries[word] = entry._replace(
                    software=max(entry.software, LEAST_USES), flags=flags, explained=0
                )
        # One list will do for a name that the corpus uses, and not as a typo: reqwest.
        for word in load_listed_names(build.folder("concepts")):
            entry = entries.get(word, UNSEEN)
            is_used = entry.software >= TELLING_USES and entry.explained < MOST_EXPLAINED
            if is_used and len(word) >= SHORTEST_WORD and not entry.dictionary:
                entries[word] = entry._replace(flags=entry.flags | TRUSTED, explained=0)
        sections |= word_sections(
            entries, [word for word, entry in entries.items() if is_target(word, entry)]
        )
    for name, data in sections.items():
        (out / name).write_bytes(data)
