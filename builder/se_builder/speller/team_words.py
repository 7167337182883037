"""Chooses the words that a team's thesaurus vouches for: its own terms, but not its typos."""

from se_builder.speller.tallies import Tally
from se_lint.spelling.neighbours import Neighbours, neighbour_tries
from se_lint.spelling.screen import SHORTEST_WORD
from se_lint.spelling.speller import Speller
from se_lint.spelling.thresholds import FIX_CHANCE
from se_lint.thesaurus.lexicon import OFFENSIVE, TEAM_USES, TRUSTED, Entry, Lexicon
from se_lint.thesaurus.stack import Thesaurus

LEAST_USES = 3
# A word is the team's own slip if its neighbour is this many times commoner in their text.
SLIP_RATIO = 10
# The shipped corpus has seen a misspelling this often, so a team that shares it has not coined a term.
NOTORIOUS_USES = 20


def team_entries(tally: Tally, shipped: Thesaurus) -> dict[str, Entry]:
    lexicon, speller = shipped.view(Lexicon), shipped.view(Speller)
    uses = {
        word: n
        for word, n in tally.uses.items()
        if n >= LEAST_USES and len(word) >= SHORTEST_WORD and word.isalpha()
    }
    neighbours = Neighbours([neighbour_tries(uses)])

    def is_slip(word: str) -> bool:
        verdict = speller.judge(word)
        if verdict.probability >= FIX_CHANCE and lexicon.entry(word).software >= NOTORIOUS_USES:
            return True
        if verdict.probability >= 0.2 and tally.uses[verdict.suggestions[0]] >= uses[word]:
            return True
        return not lexicon.is_trusted(word) and any(
            uses[it] >= SLIP_RATIO * uses[word] for it in neighbours.near(word, 1)
        )

    return {
        word: Entry(
            count,
            flags=TRUSTED,
            capitalized=round(100 * (tally.inner_capitals[word] + 0.5) / (tally.inner_uses[word] + 1)),
        )
        for word, count in uses.items()
        if not (known := lexicon.entry(word)).flags & OFFENSIVE and not lexicon.is_english(word)
        if not (known.flags & TRUSTED and known.software >= TEAM_USES) and not is_slip(word)
    }
