"""Finds each word's spelling neighbours, and tells a typo from a distinct term: `mysq` from `mysqli`."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from symspellpy import SymSpell, Verbosity
from symspellpy.editdistance import AbstractDistanceComparer, DistanceAlgorithm, EditDistance

from se_builder.concepts.contexts import BLOCK, Meanings
from se_builder.concepts.forms import Forms
from se_builder.concepts.variants import Link
from se_builder.corpus.grams import Grams
from se_builder.runtime.build import Build
from se_lint.english import HISSING
from se_lint.spelling.error_model import RAREST_EDIT, ErrorModel
from se_lint.spelling.formation import best_compound, is_british_form, is_plain_coinage
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon

FILE = "neighbours.tsv"
# A word seen once has no meaning to compare, so it needs a very common neighbour, one edit away.
SEEN_ONCE_FILE = "seen-once.tsv"
SEEN_ONCE_RATIO = 2000
SHORTEST_SEEN_ONCE = 6
# A neighbour has at least this many times the word's uses.
MIN_RATIO = 4
MIN_NEIGHBOUR_USES = 12
SHORTEST_WITH_TWO_EDITS = 5
LONGEST = 30
# In choosing the best neighbour, the natural logarithm of its uses is weighed against these.
COST_OF_EDIT = 5.0
WORTH_OF_MEANING = 14.0
MOST_CANDIDATES = 8
TASKS = 2


def find_spelling_neighbours(build: Build, out: Path) -> None:
    folder = build.folder("count-software")
    grams = Grams(folder)
    meanings = Meanings(build.folder("meanings"))
    found = build.map(partial(_spelling_neighbours, folder), range(TASKS), "spelling neighbours")
    words, neighbours, edits = np.array([row for rows in found for row in rows], np.int32).reshape(-1, 3).T
    similarity = np.zeros(len(words), np.float32)
    for start in range(0, len(words), BLOCK):
        block = slice(start, start + BLOCK)
        similarity[block] = np.einsum("ij,ij->i", meanings.of(words[block]), meanings.of(neighbours[block]))
    score = np.log(grams.counts[neighbours]) - COST_OF_EDIT * edits + WORTH_OF_MEANING * similarity
    order = np.lexsort((neighbours, -score, words))
    best = order[np.unique(words[order], return_index=True)[1]]
    is_repeated = grams.counts[words[best]] > 1
    for name, chosen in ((FILE, best[is_repeated]), (SEEN_ONCE_FILE, best[~is_repeated])):
        rows = (
            (grams.words[words[at]], grams.words[neighbours[at]], f"{similarity[at]:.3f}") for at in chosen
        )
        (out / name).write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


def load_spelling_neighbours(folder: Path) -> dict[str, str]:
    """For each word with a much commoner one near it in spelling, the likeliest one. Commonest first."""
    text = "".join((folder / name).read_text(encoding="utf-8") for name in (FILE, SEEN_ONCE_FILE))
    return {word: neighbour for word, neighbour, _ in map(str.split, text.splitlines())}


class _CompiledDistance(AbstractDistanceComparer):  # type: ignore[misc]
    """symspellpy's own distance is written in Python, and would take most of the time."""

    def distance(self, one: str, other: str, limit: int) -> int:
        distance = OSA.distance(one, other, score_cutoff=limit)
        return distance if distance <= limit else -1


def _spelling_neighbours(folder: Path, task: int) -> list[tuple[int, int, int]]:
    grams = Grams(folder)
    ids = {w: n for n, w in enumerate(grams.words) if w.isalpha() and w.isascii() and 2 < len(w) <= LONGEST}
    uses = {word: int(grams.counts[number]) for word, number in ids.items()}
    return [(ids[word], ids[neighbour], edits) for word, neighbour, edits in _search(uses, task)]


def _search(uses: dict[str, int], task: int) -> Iterator[tuple[str, str, int]]:
    """Words come commonest first, so the index holds just those common enough for the word at hand."""
    comparer = EditDistance(DistanceAlgorithm.USER_PROVIDED, _CompiledDistance())
    index = SymSpell(max_dictionary_edit_distance=2, prefix_length=9, distance_comparer=comparer)
    words = list(uses)
    indexed = 0
    for word in words[task::TASKS]:
        while uses[words[indexed]] >= max(MIN_NEIGHBOUR_USES, MIN_RATIO * uses[word]):
            index.create_dictionary_entry(words[indexed], uses[words[indexed]])
            indexed += 1
        is_repeated = uses[word] > 1
        if is_repeated or len(word) >= SHORTEST_SEEN_ONCE:
            edits = 2 if is_repeated and len(word) >= SHORTEST_WITH_TWO_EDITS else 1
            for found in index.lookup(word, Verbosity.ALL, edits)[:MOST_CANDIDATES]:
                if is_repeated or found.count >= SEEN_ONCE_RATIO:
                    yield word, found.term, found.distance


# In log odds. The corpus and the spelling each have a say, and either can veto.
SURE, DOUBTFUL, VETO = 1.0, -1.0, -1.5
# A letter before or after a word is also how names are coined: jgit, dockerd.
COINAGE = 2.5
# A word with this many uses has shown its meaning, which must then be that of its neighbour: reqwest.
WELL_SEEN_USES, WELL_SEEN_SIMILARITY = 60, 0.5


def typo_odds(forms: Forms, rates: ErrorModel, word: str, meant: str) -> float:
    """Roughly the log odds that `word` is a typo for `meant`."""
    entry = forms.lexicon.entry(word)
    if 0 < entry.dictionary <= 70 or forms.lexicon.is_trusted(word):
        return -math.inf
    uses = forms.uses(word)
    # Typos of this kind should have made about as many uses as there are.
    surprise = math.log(uses) - math.log(forms.uses(meant)) - rates.log_chance(meant, word)
    similarity = min(forms.similarity(word, meant), 0.85)
    if uses >= WELL_SEEN_USES and similarity < WELL_SEEN_SIMILARITY:
        return -math.inf
    repeats = uses / forms.grams.documents[forms[word].grams[0]]
    cases = zip(forms.case_shares(word), forms.case_shares(meant), strict=True)
    return float(
        -0.9 * max(surprise, 1)
        + 9 * similarity
        + 0.5 * (min(len(word), 9) - 7)
        - 2 * math.log(repeats)
        - 4 * max(0, *(ours - theirs for ours, theirs in cases))
        - 0.7 * math.log1p(entry.code_packages)
    )


def spelling_odds(lexicon: Lexicon, rates: ErrorModel, word: str, meant: str) -> float:
    """The same odds, by the letters and the counts alone.

    The weights are a least-squares fit to a trained speller's odds. They are fixed here because the
    speller is trained on the thesaurus, which must not change whenever it is.
    """
    typed, intended = lexicon.entry(word), lexicon.entry(meant)
    rate = max(RAREST_EDIT, rates.log_chance(meant, word))
    surprise = math.log(typed.weight + 0.5) - math.log1p(intended.weight) - rate
    return (
        -4.5
        - 0.46 * max(surprise, -2)
        + 0.55 * min(len(word), 9)
        + 2.0 * (word[0] == meant[0])
        + 1.5 * (word[-1] == meant[-1])
        + 0.75 * (sorted(word) == sorted(meant))
        - 1.3 * (meant in (word[1:], word[:-1]))
        + 0.14 * math.log1p(intended.packages)
        - 0.85 * math.log1p(typed.code_packages)
        - 0.021 * (typed.capitalized or 50)
        - 0.1 * math.log1p(best_compound(word, lexicon)[0])
        - 2.3 * is_plain_coinage(word, lexicon)
        - 4.5 * is_british_form(word, lexicon)
    )


def find_misspellings(
    forms: Forms, words: Thesaurus, neighbours: Mapping[str, str]
) -> tuple[list[Link], set[str]]:
    """The sure typos, and the words too likely to be typos to pass for terms."""
    rates = ErrorModel.of(words)
    links, doubtful = [], set()
    for word, meant in neighbours.items():
        is_plural = word == meant + "s" and not meant.endswith((*HISSING, "y", "ed"))
        is_plural |= meant == word + "s" and not forms.is_english(meant, 70)
        if word not in forms or meant not in forms or is_plural:
            continue
        by_corpus = typo_odds(forms, rates, word, meant)
        if by_corpus < 2 * VETO:
            continue
        by_spelling = spelling_odds(forms.lexicon, rates, word, meant)
        odds = min(by_corpus, 3) + by_spelling - COINAGE * _is_coinage(word, meant)
        is_sure = odds >= SURE and min(by_corpus, by_spelling) >= VETO
        if is_sure and meant not in doubtful:
            links.append(Link(word, meant, FormKind.MISSPELLING))
        if is_sure or (odds >= DOUBTFUL and by_spelling >= VETO and forms.uses(word) < WELL_SEEN_USES):
            doubtful.add(word)
    return links, doubtful


def _is_coinage(word: str, meant: str) -> bool:
    added = word.replace(meant, "", 1) if word.startswith(meant) or word.endswith(meant) else ""
    return bool(added) and word not in (meant[0] + meant, meant + meant[-1])
