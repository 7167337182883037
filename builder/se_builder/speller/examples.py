"""What the speller is trained on."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from se_lint.spelling.real_words import Window
from se_lint.spelling.screen import Screen
from se_lint.spelling.surroundings import Surroundings
from se_lint.spelling.suspects import Suspect, name_suspects, prose_suspects
from se_lint.text.document import Document
from se_lint.thesaurus.stack import Thesaurus


class WordExample(NamedTuple):
    source: str
    word: str
    around: Surroundings
    # The correction; "" for a word that is taken to be right.
    right: str
    vouched: float = 0.0
    weight: float = 1.0


class WindowExample(NamedTuple):
    source: str
    window: Window
    meant: str
    is_slip: bool
    weight: float = 1.0


class Examples(NamedTuple):
    words: list[WordExample]
    windows: list[WindowExample]

    def without(self, sources: Container[str]) -> "Examples":
        words = [it for it in self.words if it.source not in sources]
        return Examples(words, [it for it in self.windows if it.source not in sources])


def all_suspects(document: Document, thesaurus: Thesaurus) -> Iterator[Suspect]:
    screen = thesaurus.view(Screen)
    yield from name_suspects(document, screen)
    yield from prose_suspects(document, screen)
