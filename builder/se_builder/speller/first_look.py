"""Takes the speller's first look at each known word in advance, which saves the checker most of its work."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from se_builder.build import Build
from se_builder.files import scratch
from se_builder.speller.entries import is_target
from se_builder.speller.sections import word_sections
from se_builder.speller.steps import load_sections, open_draft
from se_lint.spelling.speller import Speller
from se_lint.spelling.thresholds import FIRST_LOOK
from se_lint.thesaurus.lexicon import CLEARED, FREQUENT_USES, MISSPELLED, TRUSTED, Entry, Lexicon
from se_lint.thesaurus.stack import Thesaurus

# In log odds.
SURELY_MISSPELLED = 0.5
WORDS_PER_TASK = 20_000


def _is_often_met(entry: Entry) -> bool:
    return not entry.flags & TRUSTED and (entry.packages + entry.code_packages > 0 or entry.weight >= 6)


def _flags(draft: str, words: Sequence[str]) -> dict[str, int]:
    thesaurus = Thesaurus(default=draft)
    speller, is_english = thesaurus.view(Speller), thesaurus.view(Lexicon).is_english
    return {
        word: CLEARED * (odds <= FIRST_LOOK)
        | MISSPELLED * (odds >= SURELY_MISSPELLED and not is_english(word))
        for word, odds in zip(words, map(speller.odds_alone, words), strict=True)
    }


def read_right_words(build: Build) -> list[str]:
    return build.right_words.read_text(encoding="utf-8").split() if build.right_words else []


def run(build: Build, out: Path) -> None:
    sections = load_sections(build.folder("speller"))
    if draft := open_draft(sections, scratch(out)):
        entries = dict(lexicon := draft.view(Lexicon))
        words = sorted(word for word, entry in entries.items() if _is_often_met(entry))
        blocks = [words[at : at + WORDS_PER_TASK] for at in range(0, len(words), WORDS_PER_TASK)]
        for found in build.map(partial(_flags, draft.layers[-1].path), blocks, "first look"):
            for word, flags in found.items():
                entries[word] = entries[word]._replace(flags=entries[word].flags | flags)
        for word in read_right_words(build):
            # The list also has words that are right only in one package, or only in some sentences.
            if word in entries and entries[word].software >= FREQUENT_USES and not lexicon.is_english(word):
                entries[word] = entries[word]._replace(flags=entries[word].flags & ~MISSPELLED | CLEARED)
        sections |= word_sections(
            entries, [word for word, entry in entries.items() if is_target(word, entry)]
        )
    for name, data in sections.items():
        (out / name).write_bytes(data)
