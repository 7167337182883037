"""What a rule may consult besides the document."""

from typing import NamedTuple

from se_lint.rules.settings import Settings
from se_lint.spelling.vocabulary import Vocabulary
from se_lint.thesaurus.stack import Thesaurus


class Context(NamedTuple):
    settings: Settings
    thesaurus: Thesaurus
    vocabulary: Vocabulary
