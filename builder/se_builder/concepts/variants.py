"""Links between forms of one term.

Closeness in spelling and meaning is not enough: encode and decode have both. Two forms are linked only if a
known way of making one from the other accounts for their whole difference, and their meanings then agree.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from se_builder.concepts.forms import Forms
from se_builder.terms.phrases import FUNCTION_WORDS
from se_lint.english import NOUNS_OF_ACTION, locale_key, singulars, squash, stems, verb_stems
from se_lint.thesaurus.concept import FormKind
from se_lint.thesaurus.lexicon import BRITISH

# The similarity in meaning that each kind of link needs.
SPACING_SIMILARITY = 0.45
REPLACEABLE_SIMILARITY = 0.65
# Beside an official name: what another spelling needs, and what plain English with its letters needs.
LISTED_SIMILARITY, PLAIN_SIMILARITY = 0.3, 0.75
PLURAL_SIMILARITY = 0.45
VERB_SIMILARITY = 0.42
# The commonest verbs have many senses, which their forms share unevenly: "sort of", "sorting".
COMMON_VERB_SIMILARITY = 0.33
DERIVED_SIMILARITY = 0.64
# A verb's own noun of action is not this many times rarer than the verb.
DERIVED_RATIO = 150
# Short strings coincide more often: "io" and "ios", "a p" and "ap".
SHORT_PENALTY = 0.15
SHORT = 4
LEAST_USES = 4
# A spelling with a piece that is no word needs this many uses, or this share of the usual spelling's.
BROKEN_USES, BROKEN_SHARE = 50, 0.1

PARTICLES = FUNCTION_WORDS | {"up", "out", "off", "down", "back", "around", "away"}


class Link(NamedTuple):
    form: str
    # What the form is made from.
    source: str
    kind: FormKind


def spelling_links(forms: Forms) -> Iterator[Link]:
    """Forms that differ in spaces and punctuation, or as British and American spelling do."""
    commonest: dict[str, str] = {}
    american = _american_spellings(forms)
    # An official name is the source of its other spellings, however common they are.
    for key in sorted(forms, key=lambda key: not forms.listed_weight(key)):
        source = commonest.setdefault(squash(" ".join(american.get(it, it) for it in key.split())), key)
        if (
            source != key
            and (forms[key].is_term or forms[source].is_term)
            and not _is_stray(forms, key, source)
        ):
            similarity = forms.similarity(key, source) - SHORT_PENALTY * (len(squash(key)) <= SHORT)
            if forms.listed_weight(source) and not _is_plain(forms, key):
                if similarity >= LISTED_SIMILARITY:
                    is_code = "_" in key or "::" in key or key.startswith(".") != source.startswith(".")
                    yield Link(key, source, FormKind.ALIAS if is_code else FormKind.VARIANT)
            elif similarity >= (
                PLAIN_SIMILARITY if _may_be_chance(forms, key, source) else SPACING_SIMILARITY
            ):
                replaceable = similarity >= REPLACEABLE_SIMILARITY and _can_replace(forms, key, source)
                yield Link(key, source, FormKind.VARIANT if replaceable else FormKind.ALIAS)


def _is_plain(forms: Forms, key: str) -> bool:
    return all(forms.is_plain_word(word) for word in key.split())


def _may_be_chance(forms: Forms, one: str, other: str) -> bool:
    """Ordinary words can have the letters of a name: "test containers", "is in"."""
    plain = [key for key in (one, other) if " " in key and _is_plain(forms, key)]
    return len(plain) == 1 and any(forms.listed_weight(key) for key in (one, other) if key not in plain)


def _is_stray(forms: Forms, key: str, source: str) -> bool:
    """A few programs' own variable (key_id), or a word that a line's end broke. Look-up needs no link."""
    pieces = [it for it in re.split("[ .]", key) if it.isalpha() and it not in re.split("[ .]", source)]
    is_broken = any(len(it) < 3 or not (forms.is_english(it, 35) or forms.listed_weight(it)) for it in pieces)
    if is_broken and re.search("[ .]", key) and not key.endswith(("js", "db", "os")):
        return forms.uses(key) < min(BROKEN_USES, BROKEN_SHARE * forms.uses(source))
    return not forms[key].is_term and " " not in key and forms.uses(key) < LEAST_USES


def _american_spellings(forms: Forms) -> dict[str, str]:
    """For each British word of the corpus, its American twin, if the corpus has that too."""
    entries = {word: forms.lexicon.entry(word) for key in forms for word in key.split()}
    listed = {word: entry.flags for word, entry in entries.items() if entry.dictionary}
    twins = {locale_key(word): word for word in reversed(listed) if not listed[word] & BRITISH}
    return {word: twins.get(locale_key(word), word) for word, flags in listed.items() if flags & BRITISH}


def _can_replace(forms: Forms, key: str, source: str) -> bool:
    """Whether `source` can stand for `key` in a sentence. "Set up" is not "setup", nor is code prose."""
    if any(mark in text for text in (key, source) for mark in ("_", "::")):
        return False
    words, source_words = key.split(), source.split()
    if len(words) == len(source_words) and "." not in key + source:
        return True
    if any(len(parts) > 1 and PARTICLES & {parts[0], parts[-1]} for parts in (words, source_words)):
        return False
    if len(words) < len(source_words):
        # ListView is the name of a class, whatever a list view is.
        return forms.case_shares(key)[2] < 0.2 and not forms.is_english(key, 60) and "." not in key
    if all(forms.is_english(word) for word in re.split("[ .]", key)):
        return " " in key and "." not in source and forms.uses(source) >= 3 * forms.uses(key)
    return True


def inflection_links(forms: Forms) -> Iterator[Link]:
    bases_of = cache(partial(_bases, forms))
    for key, candidate in forms.items():
        if not key.endswith(("s", "ing", "ed", "ion", "ment")):
            continue
        word = key.rpartition(" ")[2]
        start = key.removesuffix(word)
        # "Unit testing" is a thing, and "threads running" is a piece of a sentence.
        if start and not word.endswith("s") and not candidate.is_term:
            continue
        for base, needed in bases_of(word):
            source = start + base
            if source not in forms or not (candidate.is_term or forms[source].is_term):
                continue
            # Rails is not the plural of "rail", and "escapement" is far from "escape".
            is_lopsided = DERIVED_RATIO * min(forms.uses(key), forms.uses(source)) < max(
                forms.uses(key), forms.uses(source)
            )
            if forms.listed_weight(key) and not start and (forms.is_plain_word(source, 35) or is_lopsided):
                continue
            is_odd = needed == DERIVED_SIMILARITY or (base.endswith("ing") and not forms.is_english(word))
            if is_lopsided and is_odd and (start or forms.uses(key) < forms.uses(source)):
                continue
            if forms.similarity(key, source) >= needed + SHORT_PENALTY * (len(key) <= SHORT):
                yield Link(key, source, FormKind.INFLECTION)
                break


def _bases(forms: Forms, word: str) -> list[tuple[str, float]]:
    """What the word may be inflected from, the commonest first, with the similarity that would confirm it."""
    bases = [(base, PLURAL_SIMILARITY) for base in singulars(word) if not _is_acronym(forms, word)]
    # An English verb's forms are in the word lists, so `wraping` is a typo.
    is_listed = forms.lexicon.entry(word).dictionary
    bases += [
        (stem, COMMON_VERB_SIMILARITY if forms.is_english(stem, 20) else VERB_SIMILARITY)
        for stem in verb_stems(word)
        if is_listed or not forms.is_english(stem, 35)
    ]
    bases += [(stem, DERIVED_SIMILARITY) for stem in stems(word, NOUNS_OF_ACTION) if len(stem) > 3]
    if forms.is_english(word):
        # `Caching` is not from `cach`, however often that is typed.
        bases = [(base, needed) for base, needed in bases if forms.is_english(base, 80)]
    return sorted(bases, key=lambda base: -forms.uses(base[0]))


def _is_acronym(forms: Forms, word: str) -> bool:
    """The s of HTTPS and iOS is no plural ending, as that of APIs is; nor is that of "chartjs"."""
    if word not in forms:
        return False
    _, upper, mixed = forms.case_shares(word)
    return (upper > 0.15 and upper > mixed and not forms.is_english(word)) or word.endswith("js")
