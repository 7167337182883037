"""Finds where else a project has the phrase that a fix would change.

Each occurrence is reduced to a set of keys, so that matching takes linear time however often a word stands.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from se_lint.engine.fixes.line_shape import FUNCTION_WORDS, REACH, Site
from se_lint.engine.fixes.reasons import words_of
from se_lint.text.scanning import Pattern

# The sort of match, and then its words.
Key = tuple[str, ...]

NEIGHBOURS = 3
# A phrase runs on over spaces, hyphens, commas and a line end with its comment mark.
_GAP = r"(?:,?[ \t]++|-|,?[ \t]*+(?:\r\n?|\n)[ \t]*+(?:(?://[/!]?|[#*>;]|--)[ \t]*+)?)"
_WORD = r"[^\W_]++(?>['’][^\W_]++)*+"
_FORWARDS = Pattern(rf"(?>{_GAP}{_WORD}){{0,{NEIGHBOURS}}}")
_REVERSED_GAP = r"(?:[ \t]*+(?:(?:[/!]?//|[#*>;]|--)[ \t]*+)?(?:\n\r?|\r)[ \t]*+,?|[ \t]++,?|-)"
_BACKWARDS = Pattern(rf"(?>{_REVERSED_GAP}{_WORD}){{0,{NEIGHBOURS}}}")
# With what follows them over apostrophes, which a core leaves out.
_LETTERS = Pattern(r"([A-Za-z]++)(?=((?:['’][A-Za-z]++){0,8}+))")
_ANCHOR_START = Pattern(r"(?:\#|<<|xref:)[\w%.-]*+\Z")
_HEADING = Pattern(r"[ \t>]*+(?:\#++ |=++ |<h\d)")
_HIDDEN_IN_HEADING = Pattern(r"\]\([^()]*+\)|\{[#:].*|</?\w[^<>]*+>")


class Phrase(NamedTuple):
    before: tuple[str, ...]
    core: str
    after: tuple[str, ...]

    def windows(self) -> Iterator[tuple[str, ...]]:
        """Every run of up to four words that has the core."""
        for left in range(len(self.before) + 1):
            for right in range(min(len(self.after), NEIGHBOURS - left) + 1):
                yield (*self.before[len(self.before) - left :], self.core, *self.after[:right])

    def keys(self, as_whole: str, as_part: str) -> Iterator[Key]:
        """Two phrases match if they share a telling run, or if a short one lies whole within the other."""
        whole = (*self.before, self.core, *self.after)
        if len(whole) <= NEIGHBOURS:
            yield as_whole, *whole
        for window in self.windows():
            others = [word for word in window if word != self.core]
            if len(window) > NEIGHBOURS or (len(others) > 1 and not FUNCTION_WORDS.issuperset(others)):
                yield "shared", *window
            if len(window) <= NEIGHBOURS:
                yield as_part, *window


def phrase_at(text: str, start: int, end: int) -> Phrase:
    before = _BACKWARDS.regex.match(text[max(0, start - REACH) : start][::-1])
    after = _FORWARDS.regex.match(text, end, end + REACH)
    assert before and after
    core = " ".join(words_of(text[start:end]))
    return Phrase(
        tuple(words_of(before[0][::-1])[-NEIGHBOURS:]), core, tuple(words_of(after[0])[:NEIGHBOURS])
    )


class Sought(NamedTuple):
    """What would tie another place to a fix."""

    core: str
    keys: frozenset[Key]
    # To search the project for.
    phrases: tuple[str, ...]


def sought_for(text: str, site: Site, is_typo: bool, moves_anchor: bool) -> Sought:
    """`is_typo` if the word is no word, so that it cannot stand elsewhere by chance."""
    phrase = phrase_at(text, site.start, site.end)
    keys = set(phrase.keys("fix", "other"))
    keys.discard(("other", phrase.core))
    phrases = [phrase.core]
    if is_typo:
        keys.add(("name", phrase.core))
    else:
        keys.discard(("fix", phrase.core))
        if phrase.before or phrase.after:
            phrases = [" ".join(pair) for pair in phrase.windows() if len(pair) == 2]
    if moves_anchor and len(site.line) < REACH:
        keys.add(("anchor", "".join(words_of(_HIDDEN_IN_HEADING.regex.sub("", site.line)))))
        is_underlined = re.match(r"\r?\n?[=~^-]{3}", text[site.end + len(site.after) :][:5])
        if is_typo and (is_underlined or _HEADING.regex.match(site.line)):
            keys.add(("in-anchor", phrase.core))
    return Sought(phrase.core, frozenset(keys), tuple(phrases))


class Occurrence(NamedTuple):
    start: int
    end: int
    core: str
    keys: list[Key]


def _places(text: str, cores: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The longest core at each place. One pattern for them all would try each at every word."""
    by_first_word: dict[str, list[str]] = defaultdict(list)
    for core in cores:
        by_first_word[core.partition(" ")[0]].append(core)
    covered = 0
    for letters in _LETTERS.regex.finditer(text):
        word, rest = letters.groups()
        if not (rest or word.lower() in by_first_word) or (start := letters.start()) < covered:
            continue
        spellings = accumulate(re.split("['’]", (word + rest).lower()))
        for core in sorted((it for each in spellings for it in by_first_word.get(each, ())), key=len)[::-1]:
            if found := letters if core == word.lower() else _pattern_of(core).match(text, start):
                yield start, (covered := found.end())
                break


def _pattern_of(core: str) -> re.Pattern[str]:
    words = ("['’]?".join(word) for word in core.split())
    return re.compile(r"[\W_]{1,40}+".join(words) + "(?![a-z])", re.IGNORECASE | re.ASCII)


def occurrences(text: str, cores: Iterable[str]) -> Iterator[Occurrence]:
    """The keys of each are those by which it would match a fix, if it is to stay."""
    for start, end in _places(text, cores):
        phrase = phrase_at(text, start, end)
        left, right = text[max(0, start - REACH) : start], text[end : end + REACH]
        if anchor := left[-1:] != " " and _ANCHOR_START.regex.search(left):
            rest = re.match(r"[\w%-]*+", right)
            slug = re.sub(r"%..|^xref", "", f"{anchor[0]}{text[start:end]}{rest[0] if rest else ''}")
            keys: list[Key] = [("anchor", "".join(words_of(slug))), ("in-anchor", phrase.core)]
        elif re.search(r"[^\W_]_\Z", left[-2:]) or re.match(r"_[^\W_]", right):
            continue
        else:
            keys = [*phrase.keys("other", "fix"), ("name", phrase.core)]
        yield Occurrence(start, end, phrase.core, keys)
