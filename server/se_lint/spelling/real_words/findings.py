"""Each verdict comes from the raw text around a word. A file is parsed only to confirm a finding."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from se_lint.english import AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS, PRONOUNS
from se_lint.spelling.features import FeatureExtractor
from se_lint.spelling.real_words.judge import RealWordJudge, as_counted
from se_lint.spelling.real_words.model import MODEL_PATH, Repair, UsageModel
from se_lint.spelling.real_words.scan import ARTICLES, LEAST_ARTICLE_SHARE, PAUSE_MARKS, PairScan
from se_lint.spelling.real_words.windows import REACH, Window, text_around, window_at
from se_lint.spelling.typos import Correction
from se_lint.text.document import Document
from se_lint.text.foreign import is_foreign_passage
from se_lint.text.noise import Standing, standing
from se_lint.text.raw_tokens import stretches
from se_lint.text.spans import Kind
from se_lint.thesaurus.file import Container, Thesaurus
from se_lint.thesaurus.lexicon import PAUSE, Ngrams

if TYPE_CHECKING:
    from se_lint.text.skim import Sieve

# The places of the words that passed the sieve, if there was one.
Sifted = list[tuple[int, int]] | None

# Calling a real word wrong needs this chance, whatever the user's minimum. Another reading needs the second.
LEAST_CHANCE, LEAST_CHANCE_TO_SUGGEST = 0.91, 0.3
# For what rules decide. Only a sure finding is fixed unasked.
SURE, LIKELY = 0.995, 0.92
# Of an article that no writer chooses.
ARTICLE_CHANCE = 0.98

# Grammar never doubles the first kind. The second may end one phrase and start the next: "log in in time".
NEVER_DOUBLED = frozenset(
    ("the", "and", "of", "be", "are", "was", "from", "with", "will", "should", "would", "must", "when")
)
SELDOM_DOUBLED = frozenset(
    ("a", "an", "to", "in", "is", "for", "on", "or", "by", "as", "if", "we", "can", "not", "has")
)
DOUBLED_FUNCTION_WORDS = NEVER_DOUBLED | SELDOM_DOUBLED
LEAST_LIFT_TO_FIX = -1.0
ENDING_SHARE, CLAUSE_SHARE = 0.03, 0.06
LEAST_USES_OF_JOINED_CONTEXT = 10
# Before these, "a" is a variable or a label.
_NEVER_AFTER_ARTICLE = AUXILIARIES | CONJUNCTIONS | PREPOSITIONS
_SUBJECTS = DETERMINERS | PRONOUNS | {"a"}
_WORD = re.compile(r"[a-z'’]++(?!\w|[-./:@]+\w)")
_ONE_GAP = re.compile(r" |[ \t]*(?:\r\n?|\n)[ \t]*")


class Doubt(NamedTuple):
    """A finding, if it proves to stand in running text."""

    start: int
    end: int
    suggestions: tuple[str, ...]
    confidence: float
    is_sure: bool = False


def _is_word(token: str) -> bool:
    return token.islower() and token.replace("'", "").isalpha()


def _nearby_words(text: str, start: int, end: int) -> list[str]:
    return re.findall(r"[^\W\d_]+", " ".join(text_around(text, start, end)))


def _starts_sentence(window: Window) -> bool:
    return window.starts_line or not (window.before[-1].isalnum() or window.before in "`,")


class RealWordChecker:
    def __init__(self, thesaurus: Thesaurus, file: Container | None = None) -> None:
        self.model = UsageModel(file or Container(MODEL_PATH, is_installed=True))
        self._scan = PairScan(self.model, thesaurus.remembered)
        self.judge = RealWordJudge(self.model, thesaurus)
        self._count = thesaurus.view(Ngrams).count
        self._fit = thesaurus.view(FeatureExtractor).fit
        # Licence headers and copied comments repeat their windows.
        self._chances = lru_cache(maxsize=1 << 11)(self._window_chances)

    def _article_chance(self, window: Window) -> float:
        following = window.following
        share = self.model.article_share(window.word.lower(), following)
        is_letter = window.word.lower() == "a" and (
            following.lower() in _NEVER_AFTER_ARTICLE
            or len(following) == 1
            or (window.before in ":=-'\"" and not _is_word(window.right[1]))
            or (window.ends_line and not _is_word(window.before))
        )
        return ARTICLE_CHANCE - share / 2 if share < LEAST_ARTICLE_SHARE and not is_letter else 0.0

    def _window_chances(self, window: Window) -> dict[str, float]:
        chances, typed = self.judge.chances(window), window.word.lower()
        if typed in ARTICLES and (chance := self._article_chance(window)):
            # In `read an write` the article is wrong, but no article was meant.
            other = max(chances.values(), default=0.0)
            chances = {meant: max(it, chance) if it == other > 0.5 else it for meant, it in chances.items()}
            chances["an" if typed == "a" else "a"] = chance * (1 - other if other > 0.5 else 1)
        if form := self.model.right_forms.get(typed):
            chances[form] = LIKELY
        return chances

    def _doubled_chance(self, window: Window) -> float:
        word, count = window.word.lower(), self._count
        before, after = as_counted(window.before), as_counted(window.right[1])
        # `a a a` is sample data.
        if word in (before, after) or (len(after) == 1 and after not in ("a", PAUSE)):
            return 0.0
        if word in DOUBLED_FUNCTION_WORDS:
            # `of of.` talks about the word.
            if after in ("", PAUSE) and window.right[1][0] != "`":
                return 0.0
            if word in NEVER_DOUBLED:
                # In `And and Or` the first is a name, and in `path the the file` it stands for another word.
                is_plain = after and (window.word.islower() or window.right[1].islower())
                fits = min(self._fit(before, word), self._fit(word, after)) >= LEAST_LIFT_TO_FIX
                return SURE if is_plain and fits else LIKELY
            # `log in` often ends a clause, so a second `in` may start the next phrase.
            return LIKELY * (count(f"{before} {word} {PAUSE}") <= ENDING_SHARE * count(f"{before} {word}"))
        # In `said that that was all` a clause opens, and the second is its subject.
        opens_clause = count(f"{before} that the") > CLAUSE_SHARE * count(f"{before} that")
        if word == "that" and opens_clause:
            return LIKELY * (after in _SUBJECTS)
        # `@param name name of` and `struct list list` are no sentences. `at index index.` names a variable.
        if window.ends_line or not (_is_word(window.word) and _is_word(after)):
            return 0.0
        if before == "the" and count(f"{word} {after}"):
            return LIKELY
        is_sentence = all(map(_is_word, window.left[-2:])) and window.left[0] not in "@\\:"
        return LIKELY * (is_sentence and count(f"{before} {word} {after}") > 0)

    def _joined_chance(self, window: Window) -> float:
        before, left, right, after = map(as_counted, (window.before, window.word, *window.right[:2]))
        joined, count, fit = left + right, self._count, self._fit
        uses = min(count(f"{before} {joined}"), count(f"{joined} {after}"))
        gain = fit(before, joined) + fit(joined, after) - fit(before, left) - fit(right, after)
        return LIKELY * (uses >= LEAST_USES_OF_JOINED_CONTEXT and gain > 0)

    @cached_property
    def sieve(self) -> "Sieve":
        from se_lint.spelling.real_words.sieve import PairSieve

        return PairSieve(self.model)

    def suspects(
        self, text: str, first: int, last: int, sifted: Sifted = None
    ) -> Iterator[tuple[Repair, int, Window]]:
        """The words that the scan stops at, by their offsets. Each is the first of what may be wrong."""
        second = -1
        starts = None if sifted is None else [at - first for at, _ in sifted if first <= at < last]
        for repairs, start, word, next_start in self._scan.pairs(text[first:last], starts):
            start += first
            if start == second:
                repairs &= ~Repair.FIRST
            # `Action action` declares a variable.
            if word[0].isupper() and word.lower() not in DOUBLED_FUNCTION_WORDS:
                repairs &= ~Repair.DOUBLED
            if repairs & ~Repair.SECOND:
                yield from self._in_window(repairs, start, window_at(text, start, start + len(word)))
            if repairs & Repair.SECOND and (found := _WORD.match(text, first + next_start)):
                window = window_at(text, *found.span())
                if window.before == word:
                    yield Repair.FIRST, (second := found.start()), window

    def _in_window(self, repairs: int, start: int, window: Window) -> Iterator[tuple[Repair, int, Window]]:
        """What remains of the scan's suspicions, now that it is known what follows the word."""
        typed, after = window.word.lower(), window.after
        confirmed = self.model.repairs(typed, PAUSE if after in PAUSE_MARKS else after)
        if typed in ARTICLES and self._article_chance(window):
            confirmed |= Repair.FIRST
        if window.word.islower() or _starts_sentence(window):
            for repair in (Repair.FIRST, Repair.JOIN, Repair.DOUBLED):
                if repair & repairs & confirmed:
                    yield repair, start, window

    def _two_words(self, text: str, repair: Repair, start: int, window: Window) -> Iterator[Doubt]:
        end = start + len(window.word)
        if (gap := _ONE_GAP.match(text, end, end + REACH)) and text.startswith(window.after, gap.end()):
            is_doubled = repair is Repair.DOUBLED
            chance = self._doubled_chance(window) if is_doubled else self._joined_chance(window)
            meant = text[start:end] + ("" if is_doubled else window.after)
            # Across lines, a fix would join them.
            is_sure = chance == SURE and gap[0] == " "
            yield Doubt(start, gap.end() + len(window.after), (meant,), chance, is_sure)

    def _one_word(self, text: str, start: int, window: Window) -> Iterator[Doubt]:
        chances, end = self._chances(window), start + len(window.word)
        ranked = sorted(chances, key=lambda meant: (-chances[meant], meant))
        if likely := [meant for meant in ranked if chances[meant] >= LEAST_CHANCE_TO_SUGGEST]:
            written = (meant.capitalize() if window.word[0].isupper() else meant for meant in likely)
            left, right = text[max(0, start - REACH) : start], text[start : end + REACH]
            curly = "’" in re.split("[\r\n]", left)[-1] + re.split("[\r\n]", right)[0]
            suggestions = tuple(meant.replace("'", "’") if curly else meant for meant in written)
            yield Doubt(start, end, suggestions, min(chances[likely[0]], ARTICLE_CHANCE))

    def doubts(self, text: str, start: int, end: int, sifted: Sifted = None) -> list[Doubt]:
        found: list[Doubt] = []
        for first, last in stretches(text, start, end):
            # A pair may straddle the cut.
            for repair, at, window in self.suspects(text, first, min(len(text), last + 2 * REACH), sifted):
                if repair is Repair.FIRST:
                    found += self._one_word(text, at, window)
                else:
                    found += self._two_words(text, repair, at, window)
        likely = sorted({it for it in found if it.confidence >= LEAST_CHANCE and start <= it.start < end})
        return [it for number, it in enumerate(likely) if not _has_better_neighbour(text, likely, number)]


def _has_better_neighbour(text: str, doubts: list[Doubt], number: int) -> bool:
    """Changing either word of a bad pair mends it, so only the likelier change is reported."""
    own = doubts[number]
    for other in doubts[max(0, number - 2) : number + 3]:
        left, right = sorted((own, other))
        is_next = left.end >= right.start or _ONE_GAP.fullmatch(text, left.end, right.start)
        if is_next and (other.confidence, other) > (own.confidence, own):
            return True
    return False


def kind_of_running_text(document: Document, start: int, end: int) -> Kind | None:
    """None unless the words stand free in English prose, a comment or a string."""
    if not (span := document.running_text_at(start, end)):
        return None
    offset = max(span[0], start - 2 * REACH)
    own = document.text[offset : min(span[1], end + 2 * REACH)]
    for word in re.finditer(r"\S+", document.text[start:end]):
        if standing(own, start - offset + word.start(), start - offset + word.end()) is not Standing.FREE:
            return None
    return (
        None if is_foreign_passage(_nearby_words(document.text, start, end), document.is_foreign) else span[2]
    )


def find_real_word_errors(document: Document, thesaurus: Thesaurus) -> Iterator[Correction]:
    if document.file_type == "data":
        return
    checker = thesaurus.view(RealWordChecker)
    sifted = document.skimmed.words(checker.sieve) if document.skimmed else None
    for doubt in () if sifted == [] else checker.doubts(document.text, *document.extent, sifted):
        start, end, suggestions, confidence, is_sure = doubt
        if kind := kind_of_running_text(document, start, end):
            yield Correction(start, end, kind, suggestions, confidence, is_sure)
