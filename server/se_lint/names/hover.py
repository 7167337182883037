"""Reads a name in a document as a phrase, for an editor's hover."""

import re

from se_lint.names.contexts import context_at
from se_lint.names.reader import LONGEST_NAME, NameReader
from se_lint.thesaurus.senses import context_of
from se_lint.thesaurus.stack import Thesaurus

ROLES = {
    "N": "noun",
    "NPL": "plural noun",
    "NM": "modifier",
    "V": "verb",
    "VM": "adverb",
    "P": "preposition",
    "DT": "determiner",
    "CJ": "conjunction",
    "D": "number",
    "PRE": "prefix",
}
# Nobody needs these spelled out, and a hover on each would be a nuisance.
KEYWORDS = frozenset(
    """async bool char const def elif elsif enum extern fn func impl instanceof int mod mut pub sizeof struct
    typedef typeof val var""".split()  # noqa: SIM905
)


def describe_name(thesaurus: Thesaurus, text: str, start: int, end: int) -> str | None:
    """Markdown for the name at text[start:end]; None for a number, a keyword or a plain word."""
    if end - start > LONGEST_NAME or text[start : start + 1].isdigit() or text[start:end] in KEYWORDS:
        return None
    context = context_at(text, start, end)
    name = thesaurus.view(NameReader).read(text[start:end], context, context_of(text, start, end))
    if len(name.words) < 2 and (len(name.name) < 2 or name.phrase.lower() == "".join(name.words).lower()):
        return None
    # A team's thesaurus may hold any text, so only characters that mean nothing to Markdown are kept.
    words = [re.sub(r"[^\w+#-]+|_", " ", expansion).strip() for expansion in name.expansions]
    roles = " · ".join(f"{word} ({ROLES[tag]})" for word, tag in zip(words, name.tags, strict=True))
    return f"**{' '.join(words)}**\n\n{roles}"
