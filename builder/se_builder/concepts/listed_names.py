"""What tables of names add to the corpus: terms, their written forms, and their aliases.

Tables know how a name is written, but nearly every English word is some product's name. So the corpus
decides whether a word is used as that name, and whether an alias means it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from se_builder.concepts.abbreviations import Expansion
from se_builder.concepts.alignment import alignment_cost
from se_builder.concepts.forms import WELL_WRITTEN, Forms
from se_builder.concepts.variants import Link
from se_builder.corpus.name_tables import NameRow
from se_builder.terms.phrases import FUNCTION_WORDS
from se_lint.english import squash
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.lexicon import OFFENSIVE

# The summed weight of rows at which a name is official: with the corpus's support, and without.
SUPPORTED, OFFICIAL = 0.5, 0.75
SUPPORTING_USES = 3
# From here on a name is well known, and one word of a table cannot be all there is to it.
FAMOUS = 3.0
# Lists often give a repository's name, which has lost its capitals.
SLUG_WEIGHT = 0.4
# In choosing between "Tailwind CSS" and "TailwindCSS", all the corpus's uses weigh as much as this.
CORPUS_WEIGHT = 1.5
# A word with this many uses shows how it is meant. The shares with a capital that make it a name:
TELLING_USES = 40
ENGLISH_CAPITALS, FAMOUS_ENGLISH_CAPITALS, COINED_CAPITALS = 0.4, 0.25, 0.1
LONGEST_NAME, LONGEST_UNSEEN = 5, 3
TOPICS = 2
# The similarity that a table's alias needs: a shortening, a part of the name, and any other.
SHORT_COSINE, PART_SIMILARITY, OTHER_SIMILARITY = 0.25, 0.58, 0.8
# A table's row counts as this many documents that define the abbreviation.
DEFINITIONS_PER_ROW = 3
KIND_SUFFIX = re.compile(r"[ .]?(?:js|lang|language|db|css|io|framework|ui|os)")
SPOKEN_SIGNS = (("#", "sharp"), ("++", "pp"), ("++", "plusplus"), (".net", "dotnet"))


class ListedName(NamedTuple):
    # The weight of each way to write it.
    spellings: dict[str, float]
    is_official: bool


@dataclass
class Listing:
    """The rows whose names have the same letters."""

    weight: float = 0.0
    spellings: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    aliases: Counter[str] = field(default_factory=Counter)
    topics: Counter[str] = field(default_factory=Counter)

    def spellings_of(self, key: str) -> dict[str, float]:
        return {text: weight for text, weight in self.spellings.items() if fold(text) == key}


def _abbreviates(short: str, key: str) -> bool:
    is_short = " " not in short and len(short) <= 0.7 * len(key) and short not in key.split()
    return is_short and math.isfinite(alignment_cost(short, key))


class ListedNames:
    def __init__(self, rows: Iterable[NameRow], forms: Forms) -> None:
        self._forms = forms
        by_letters: defaultdict[str, Listing] = defaultdict(Listing)
        for name, aliases, weight, topic in rows:
            if WELL_WRITTEN.fullmatch(name.lower()) and len(fold(name).split()) <= LONGEST_NAME:
                listing = by_letters[squash(fold(name))]
                listing.weight += weight
                listing.spellings[name] += weight * (SLUG_WEIGHT if name.islower() and weight < 1 else 1)
                listing.aliases.update({fold(it) for it in aliases if WELL_WRITTEN.fullmatch(it.lower())})
                listing.topics.update(filter(None, [fold(topic)]))
        # By the key of the best spelling.
        self._listings = {self._best_key(listing): listing for listing in by_letters.values()}
        self._names = {key: it for key, it in self._listings.items() if self._is_a_name(key, it)}

    def _uses(self, key: str) -> int:
        return self._forms.uses(key) or self._forms.grams.count(key)

    def _best_key(self, listing: Listing) -> str:
        votes: defaultdict[str, float] = defaultdict(float)
        for text, weight in listing.spellings.items():
            votes[fold(text)] += weight
        total = sum(map(self._uses, votes)) + TELLING_USES / 4
        return max(votes, key=lambda key: (votes[key] + CORPUS_WEIGHT * self._uses(key) / total, key))

    def _is_a_name(self, key: str, listing: Listing) -> bool:
        forms, uses, weight = self._forms, self._uses(key), listing.weight
        words = key.split()
        if not weight or key in FUNCTION_WORDS or not re.search("[a-z]", key):
            return False
        if any(forms.lexicon.entry(word).flags & OFFENSIVE for word in words):
            return False
        if len(words) > 1:
            if weight >= OFFICIAL or (weight >= SUPPORTED and uses >= SUPPORTING_USES):
                return True
            # One list's entry with spaces in it is mostly an article's title.
            is_slug = any(" " not in text for text in listing.spellings_of(key))
            return is_slug and len(words) <= LONGEST_UNSEEN and not forms.is_english_phrase(key)
        capitals = sum(forms.case_shares(key)) if key in forms else 0.0
        if forms.is_english(key, 70):
            if uses < TELLING_USES:
                return weight >= OFFICIAL and not forms.is_english(key, 35)
            needed = FAMOUS_ENGLISH_CAPITALS if weight >= FAMOUS else ENGLISH_CAPITALS
            return (weight >= SUPPORTED and capitals >= needed) or self._is_spelled_out(key, listing)
        if len(key) < 3 or (forms.lexicon.entry(key).dictionary and weight < SUPPORTED):
            return weight >= FAMOUS
        is_lower_case = max(listing.spellings, key=listing.spellings.__getitem__).islower()
        return uses < TELLING_USES or is_lower_case or capitals >= COINED_CAPITALS or weight >= FAMOUS / 2

    def _is_spelled_out(self, key: str, listing: Listing) -> bool:
        """Go is a name however seldom it has a capital, as people write "golang" to set it apart."""
        return listing.weight >= 2 * FAMOUS and self._uses(key + "lang") >= 10 * TELLING_USES

    def is_official(self, key: str) -> bool:
        weight = self._names[key].weight if key in self._names else 0
        return weight >= OFFICIAL or (weight >= SUPPORTED and self._uses(key) >= SUPPORTING_USES)

    def add_terms(self, doubtful: Collection[str]) -> None:
        """One list is not enough for a word that looks like a typo."""
        for key, listing in list(self._names.items()):
            if self.is_official(key) or not any(word in doubtful for word in key.split()):
                text = max(spellings := listing.spellings_of(key), key=spellings.__getitem__)
                self._forms.add_term(text.lower(), listing.weight if self.is_official(key) else 0)
            else:
                del self._names[key]

    def names(self) -> dict[str, ListedName]:
        return {
            key: ListedName(it.spellings_of(key), self.is_official(key)) for key, it in self._names.items()
        }

    def topics(self, key: str) -> list[str]:
        counts = self._names[key].topics if key in self._names else Counter()
        return [topic for topic, rows in counts.most_common(TOPICS) if 4 * rows >= counts.total()]

    def _aliases(self) -> Iterator[tuple[str, str, int]]:
        for key, listing in self._listings.items():
            if key in self._names or not listing.weight or " " in key:
                yield from ((it, key, n) for it, n in listing.aliases.items() if squash(it) != squash(key))

    def links(self) -> Iterator[Link]:
        forms = self._forms
        by_letters = defaultdict(list)
        for key in forms:
            by_letters[squash(key)].append(key)
        for key in filter(self.is_official, self._names):
            for sign, sound in SPOKEN_SIGNS:
                spoken = by_letters.get(squash(key.replace(sign, sound)), ()) if sign in key else ()
                yield from (Link(it, key, FormKind.ALIAS) for it in spoken)
        for alias, key, _ in self._aliases():
            if alias in forms and self.is_official(key) and self._is_alias(alias, key):
                yield Link(alias, key, FormKind.ALIAS)

    def _is_alias(self, alias: str, key: str) -> bool:
        forms = self._forms
        if (forms.is_english_phrase(alias) and not forms.is_name(alias)) or len(alias) < 4:
            return False
        if re.findall(r"\d+", alias) != re.findall(r"\d+", key):
            return False
        if squash(alias).startswith(squash(key)):
            # Anything else after a name makes a narrower one: "Twitch bot".
            rest = squash(alias).removeprefix(squash(key))
            is_other_name = forms.listed_weight(alias) >= FAMOUS / 2
            is_kind = bool(KIND_SUFFIX.fullmatch(rest)) and not is_other_name
            return is_kind and (forms.is_english(key) or forms.similarity(alias, key) >= PART_SIMILARITY)
        is_part = set(alias.split()) < set(key.split()) or key.removesuffix(".js") == alias
        is_longer = set(key.split()) < set(alias.split())
        if is_part or is_longer:
            return forms.similarity(alias, key) >= (PART_SIMILARITY if is_part else OTHER_SIMILARITY)
        if self.is_official(alias) or _abbreviates(alias, key) or set(alias.split()) & set(key.split()):
            return False
        return forms.similarity(alias, key) >= OTHER_SIMILARITY

    def expansions(self) -> Iterator[Expansion]:
        forms = self._forms
        for short, key, rows in self._aliases():
            if short not in forms or not _abbreviates(short, key):
                continue
            cosine = forms.cosine_with_name(short, key)
            if cosine >= SHORT_COSINE + 0.15 * (len(short) == 2 or forms.is_plain_word(short, 35)):
                text = forms.texts(key)[0][0] if key in forms else key
                yield Expansion(short, text, cosine, DEFINITIONS_PER_ROW * rows)
