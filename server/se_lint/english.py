"""English as far as rules describe it: endings, affixes, function words and British spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache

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


PREPOSITIONS = frozenset(
    """about above across after against along among around as at before behind below beneath beside between
    beyond by despite down during except for from in inside into near of off on onto out outside over per
    since through throughout till to toward towards under until up upon versus via vs with within
    without""".split()  # noqa: SIM905
)
DETERMINERS = frozenset(
    """all an another any both each either enough every few fewer her his its last least less many more most
    much my neither next no none our several some such that the their these this those what whatever which
    whose your""".split()  # noqa: SIM905
)
# se-lint: ignore-next-line -- a list of words
CONJUNCTIONS = frozenset("and or nor but if unless whether because while although than".split())  # noqa: SIM905
ADVERBS = frozenset(
    """again already also always anyway ever here how just later never not now often once only soon still
    then there too twice very when why yet""".split()  # noqa: SIM905
)
AUXILIARIES = frozenset(
    """am are be been being can cannot could did do does had has have is may might must shall should were was
    will would dont""".split()  # noqa: SIM905  # se-lint: ignore dont -- as names write it
)
PRONOUNS = frozenset(
    """anybody anyone anything he him i it itself me she someone something them they us we who
    you""".split()  # noqa: SIM905
)
CONTRACTIONS = frozenset(
    """aren't can't couldn't didn't doesn't don't hasn't haven't i'd i'll i'm i've isn't it's let's shouldn't
    that's there's they're wasn't we're we've what's won't wouldn't you'll you're you've""".split()  # noqa: SIM905
)
# These may stand inside a name, as in "Ruby on Rails", and its abbreviation may pass over them.
GRAMMAR_WORDS = AUXILIARIES | CONJUNCTIONS | DETERMINERS | PREPOSITIONS | PRONOUNS | ADVERBS | {"a"}
LINKING_WORDS = frozenset("a an and as at by for from in of on over per the to with".split())  # noqa: SIM905


# British on the left. Applied in turn, they give both spellings of a word the same key.
_DIFFERENCES = (
    "our>or is>iz ys>yz tre>ter bre>ber tered>terd ll>l enc>ens ogue>og ae>e oe>e mme>m grey>gray sce>ske "
    "oul>ol ageing>aging dgem>dgm artef>artif tring>tering metriz>meteriz"
)
_REPLACEMENTS = [difference.split(">") for difference in _DIFFERENCES.split()]


@lru_cache(maxsize=1 << 10)
def locale_key(word: str) -> str:
    for british, american in _REPLACEMENTS:
        word = word.replace(british, american)
    return word


# Canada writes these the British way, the next the American way, and the rest in either.
_CANADIAN = ("our tre bre lled lling ller llor fenc cenc ogue grey oul".split(), "is ys sce".split())  # noqa: SIM905


def how_canadian(word: str) -> int:
    """Of two spellings of a word, Canada uses the one with the greater number."""
    british, american = _CANADIAN
    return sum(map(word.count, british)) - sum(map(word.count, american))


def with_ise(word: str) -> str:
    """Australia has no -ize, which Britain allows."""
    return re.sub(r"(?<=[a-z]{2}[iy])z(?=[aei][a-z]{0,7}$)", "s", word)


def with_s(word: str) -> str:
    """A regular plural, or a verb's third person."""
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2] not in "aeiou" else word + "s"


def with_endings(word: str, *endings: str) -> list[str]:
    """Each ending starts with a vowel, which takes the place of a final e."""
    return [word.removesuffix("e") + ending for ending in endings]


def possible_gerunds(word: str) -> tuple[str, ...]:
    """With its last letter kept, dropped or doubled. Only a word list can tell which is right."""
    return word + "ing", word[:-1] + "ing", word + word[-1:] + "ing"


def inflections(word: str) -> set[str]:
    """The regular ones, whether or not they exist."""
    if word.endswith("y"):
        return {word + "s", word + "ed", word[:-1] + "ies", word[:-1] + "ied"}
    return {word + "s", *with_endings(word, "es", "ed", "ing")} if len(word) > 2 else set()


PREFIXES = (
    *("un", "re", "de", "pre", "non", "sub", "mis", "dis", "co", "over", "under", "auto", "multi"),
    *("inter", "super", "post", "meta", "semi", "anti", "micro", "pseudo"),
)
SUFFIXES = (
    *("s", "es", "ed", "ing", "er", "ers", "or", "ors", "able", "ables", "ability", "ness", "less", "ly"),
    *("ish", "ful", "ize", "ized", "izes", "izing", "izer", "ization", "ise", "ised", "ify", "ified"),
    *("ification", "ity", "ee", "ees", "ion", "ions", "ation", "ally", "al", "wise", "like", "y"),
)
VOWELS = "aeiouy"
_SUFFIXES_ENDING_IN = {it[-1]: [other for other in SUFFIXES if other[-1] == it[-1]] for it in SUFFIXES}


def unsuffixed(word: str) -> Iterator[str]:
    """What the word would be without a suffix, under English's spelling rules."""
    for suffix in _SUFFIXES_ENDING_IN.get(word[-1:], ()):
        if not word.endswith(suffix) or len(stem := word[: -len(suffix)]) < 3:
            continue
        before_vowel = suffix[0] in VOWELS
        ends_in_consonant_y = stem[-1] == "y" and stem[-2] not in VOWELS
        if suffix == "es":
            regular = stem.endswith(("s", "x", "z", "ch", "sh", "o"))
        elif suffix == "s":
            regular = not ends_in_consonant_y and not stem.endswith(("s", "x", "z", "ch", "sh"))
        else:
            regular = not (before_vowel and stem[-1] == "e") and not (ends_in_consonant_y and suffix == "ed")
        if regular:
            yield stem
        if before_vowel and suffix != "es":
            yield stem + "e"
            if stem[-1] == stem[-2]:
                yield stem[:-1]
        if stem[-1] == "i" and suffix != "s":
            yield stem[:-1] + "y"


def is_verbed_name(word: str) -> bool:
    """Programmers inflect a keyword with an apostrophe: "await'd", "xor'ing"."""
    return word.endswith(("'d", "'ed", "'ing"))


_BRITISH_ENDING = r"(?<=[a-z]{3}[iy])s(?=(?:e|ed|es|ers?|ing|able|ations?)$)"


def with_ize(word: str) -> str:
    """The word with an American -ize or -yze ending in place of a British one."""
    return re.sub(_BRITISH_ENDING, "z", word)
