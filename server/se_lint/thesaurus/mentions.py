"""Finds the forms of concepts in running text."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from se_lint.text.tokens import TOKEN
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.stack import Thesaurus

POSSESSIVES = ("'s", "’s")
# No form is longer than this, so text farther from a position cannot change what is found there.
REACH = 200

# For some words: their key if they are a form, or ""; and whether a longer form starts with them.
Probe = Callable[[str], tuple[str, bool]]


class Mention(NamedTuple):
    start: int
    end: int
    # The form, as `fold` gives it.
    key: str


def find_mentions(
    thesaurus: Thesaurus, text: str, start: int = 0, end: int | None = None
) -> Iterator[Mention]:
    """Forms from left to right, the longest at each place. A phrase does not cross lines or punctuation."""
    return scan(thesaurus.view(Concepts).probe, text, start, len(text) if end is None else end)


def scan(probe: Probe, text: str, start: int, end: int) -> Iterator[Mention]:
    covered = start
    for token in TOKEN.finditer(text, start, end):
        key, goes_on = probe(words := token[0])
        first, last = token.span()
        if first < covered:
            continue
        found = last
        while goes_on and text.startswith(" ", last) and (following := TOKEN.match(text, last + 1, end)):
            last = following.end()
            longer, goes_on = probe(words := text[first:last])
            if longer:
                key, found = longer, last
        if words.endswith(POSSESSIVES) and (owner := probe(words[:-2])[0]):
            key, found = owner, last - 2
        if key:
            covered = found
            yield Mention(first, found, key)


def mention_at(thesaurus: Thesaurus, text: str, offset: int) -> Mention | None:
    """The form that holds the offset, or ends at it."""
    earliest = max(0, offset - REACH)
    start = text.rfind("\n", earliest, offset) + 1 or earliest
    mentions = find_mentions(thesaurus, text, start, min(len(text), offset + REACH))
    return next((mention for mention in mentions if mention.start <= offset <= mention.end), None)
