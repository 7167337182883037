"""The regular ways in which one form is made from another. The builder and look-up share them."""

import re

# A separator between digits tells 1.1 from 11, and a leading dot .net from net.
SEPARATOR = re.compile(r"(?<=[^\d])[ ._]+|(?<=.)[ ._]+(?=[^\d ._])|::")
# Version 5.0 and version 5.x are version 5.
IDLE_VERSION_PART = re.compile(r"(?<=\d)\.[0x](?![\w.])")
BEFORE_VERSION = re.compile(r"(?<=[a-z+#])(?=\d[\d.]*(?: |$))")

# Each ending, and what the base has in its place.
Endings = tuple[tuple[str, str], ...]
PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ices", "ex"), ("ices", "ix"), ("ses", "sis"), ("ves", "f"))
VERB_ENDINGS = (("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"), ("ied", "y"))
NOUNS_OF_ACTION = (("ation", "e"), ("ation", ""), ("ion", "e"), ("ion", ""), ("ication", "y"), ("ment", ""))
HISSING = ("s", "x", "z", "ch", "sh", "o")


def squash(key: str) -> str:
    return SEPARATOR.sub("", key)


def stems(word: str, endings: Endings) -> list[str]:
    return [word.removesuffix(ending) + stem_end for ending, stem_end in endings if word.endswith(ending)]


def singulars(word: str) -> list[str]:
    """What the word may be the plural of."""
    if word.endswith("ss"):
        return []
    return [
        base
        for base in stems(word, PLURALS)
        if len(base) > 1 and base[-1].isalpha() and (word != base + "es" or base.endswith(HISSING))
    ]


def plurals(word: str) -> list[str]:
    forms = (word.removesuffix(end) + ending for ending, end in PLURALS if word.endswith(end))
    return [form for form in forms if word in singulars(form)]


def verb_stems(word: str) -> list[str]:
    """What the word may be a participle of, the likeliest first."""
    found = stems(word, VERB_ENDINGS)
    # "Coding" is not from "cod", which would have doubled its last letter.
    found.sort(key=lambda stem: bool(re.search(r"(^|[^aeiou])[aeiou][^aeiouwxy]$", stem)))
    found += [stem[:-1] for stem in found if stem[-2:] == stem[-1:] * 2]
    return [stem for stem in found if len(stem) > 2]
