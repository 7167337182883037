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
ENGLISH_CAPITALS, FAMOUS_ENGLISH_CAPITALS, COINED_CAPITALS = 0.4, 0.25, 0.05
LONGEST_NAME, LONGEST_UNSEEN = 5, 3
TOPICS = 2
# The similarity that a table's alias needs: a shortening, a part of the name, and any other.
SHORT_COSINE, PART_SIMILARITY, OTHER_SIMILARITY = 0.25, 0.58, 0.83
# Words that start with a name's initials: their uses, their cosine with it, and how many make a minor sense.
PREFIXED_USES, PREFIXED_COSINE, LEAST_PREFIXED, PREFIX_SHARE = 5, 0.5, 2, 0.05
KIND_SUFFIX = re.compile(r"[ .]?(?:js|lang|language|db|css|io|framework|ui|os)")
SPOKEN_SIGNS = (("#", "sharp"), ("++", "pp"), ("++", "plusplus"), (".net", "dotnet"))


class ListedName(NamedTuple):
    # In lower case, with its hyphens.
    text: str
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
        return {text: weight for text, weight in self.spellings.items() if fold(text) == key and weight}


def _abbreviates(short: str, key: str) -> bool:
    is_short = " " not in short and len(short) <= 0.7 * len(key) and short not in re.split("[ .]", key)
    return is_short and math.isfinite(alignment_cost(short, key))


class ListedNames:
    def __init__(self, rows: Iterable[NameRow], forms: Forms) -> None:
        self._forms = forms
        by_letters: defaultdict[str, Listing] = defaultdict(Listing)
        for name, aliases, weight, topic in rows:
            if WELL_WRITTEN.fullmatch(name.lower()) and (aliases or len(fold(name).split()) <= LONGEST_NAME):
                listing = by_letters[squash(fold(name))]
                listing.weight += weight
                listing.spellings[name] += weight * (SLUG_WEIGHT if name.islower() and weight < 1 else 1)
                listing.aliases.update({fold(it) for it in aliases if WELL_WRITTEN.fullmatch(it.lower())})
                listing.topics.update(filter(None, [fold(topic)]))
        # By the key of the best spelling.
        self._listings = {self._best_key(listing): listing for listing in by_letters.values()}
        self._names = {key: it for key, it in self._listings.items() if self._is_a_name(key, it)}

    def _uses(self, key: str) -> int:
        """A run that starts with a function word is no form, however common it is: "VS Code"."""
        return max(self._forms.uses(key), self._forms.grams.count(key))

    def _best_key(self, listing: Listing) -> str:
        votes: defaultdict[str, float] = defaultdict(float)
        for text, weight in listing.spellings.items():
            votes[fold(text)] += weight
        if len(votes) == 1:
            return next(iter(votes))
        # One word in lower case is a command or a package, which says nothing of the name's spaces.
        forms = self._forms
        uses = {
            key: self._uses(key) * (sum(forms.case_shares(key)) if key.isalnum() and key in forms else 0.6)
            for key in votes
        }
        total = sum(uses.values()) + TELLING_USES / 4
        return max(votes, key=lambda key: (votes[key] + CORPUS_WEIGHT * uses[key] / total, key))

    def _is_a_name(self, key: str, listing: Listing) -> bool:
        forms, uses, weight = self._forms, self._uses(key), listing.weight
        words = key.split()
        if not listing.spellings_of(key) or key in FUNCTION_WORDS or not re.search("[a-z]", key):
            return False
        if any(forms.lexicon.entry(word).flags & OFFENSIVE for word in words):
            return False
        if len(key) == 1:
            return key in forms and forms[key].is_term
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
            least_weight = FAMOUS / 2 if forms.is_english(key, 35) else SUPPORTED
            return (weight >= least_weight and capitals >= needed) or self._is_spelled_out(key, listing)
        if len(key) < 3 or (forms.lexicon.entry(key).dictionary and weight < SUPPORTED):
            return weight >= FAMOUS
        is_lower_case = max(listing.spellings, key=listing.spellings.__getitem__).islower()
        return uses < TELLING_USES or is_lower_case or capitals >= COINED_CAPITALS or weight >= FAMOUS / 2

    def _is_spelled_out(self, key: str, listing: Listing) -> bool:
        """Go is a name however seldom it has a capital, as people write "golang" to set it apart."""
        return listing.weight >= 2 * FAMOUS and self._uses(key + "lang") >= 10 * TELLING_USES

    def _is_topic(self, key: str) -> bool:
        """English that a table has as a heading, such as "Back end". It is a term, but nobody's name."""
        if " " not in key or not self._forms.is_english_phrase(key):
            return False
        spellings = self._names[key].spellings_of(key)
        return (
            max(spellings, key=spellings.__getitem__)[1:].islower()
            or self._uses(squash(key)) > 2 * self._uses(key) + TELLING_USES
        )

    def _text(self, key: str) -> str:
        """In lower case, with the hyphens or spaces that tables and the corpus prefer."""
        votes: defaultdict[str, float] = defaultdict(float)
        for text, weight in self._names[key].spellings_of(key).items():
            votes[text.lower()] += weight
        count, total = self._forms.grams.count, self._uses(key) + TELLING_USES / 4
        return max(sorted(votes), key=lambda text: votes[text] + CORPUS_WEIGHT * count(text) / total)

    def is_official(self, key: str) -> bool:
        weight = self._names[key].weight if key in self._names and not self._is_topic(key) else 0
        return weight >= OFFICIAL or (weight >= SUPPORTED and self._uses(key) >= SUPPORTING_USES)

    def add_terms(self, doubtful: Collection[str]) -> None:
        """One list is not enough for a word that looks like a typo."""
        for key, listing in list(self._names.items()):
            if self.is_official(key) or not any(word in doubtful for word in key.split()):
                self._forms.add_term(self._text(key), listing.weight if self.is_official(key) else 0)
            else:
                del self._names[key]

    def names(self) -> dict[str, ListedName]:
        return {
            key: ListedName(self._text(key), it.spellings_of(key), self.is_official(key))
            for key, it in self._names.items()
        }

    def topics(self, key: str) -> list[str]:
        counts = self._names[key].topics if key in self._names else Counter()
        return [topic for topic, rows in counts.most_common(TOPICS) if 4 * rows >= counts.total()]

    def _aliases(self) -> Iterator[tuple[str, str, int]]:
        for key, listing in self._listings.items():
            yield from (
                (it, key, n) for it, n in sorted(listing.aliases.items()) if squash(it) != squash(key)
            )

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
        is_start = is_part and key.startswith(alias + " ") and self.is_official(alias)
        if is_start and not KIND_SUFFIX.fullmatch(key.removeprefix(alias)):
            # Linux is more than the Linux kernel, while IntelliJ is just IntelliJ IDEA.
            return not forms.is_frequent(alias) and forms.similarity(alias, key) >= OTHER_SIMILARITY
        if is_part or is_longer:
            return forms.similarity(alias, key) >= (PART_SIMILARITY if is_part else OTHER_SIMILARITY)
        if self.is_official(alias) or _abbreviates(alias, key) or _abbreviates(key, alias):
            return False
        if key in alias or set(alias.split()) & set(key.split()):
            return False
        return forms.similarity(alias, key) >= OTHER_SIMILARITY

    def prefix_senses(self) -> Iterator[Expansion]:
        """Initials that start several of a product's own words stand for it: tfvars, tfstate, Terraform."""
        forms = self._forms
        by_start = defaultdict(list)
        for word, stats in forms.items():
            if (
                stats.uses >= PREFIXED_USES
                and word.isalpha()
                and 4 < len(word) < 12
                and not forms.is_english(word, 70)
            ):
                by_start[word[:2]].append(word)
        for key in self._names:
            if key.isalpha() and forms.listed_weight(key) >= FAMOUS and forms.uses(key) >= 10 * TELLING_USES:
                for short in sorted(
                    {key[0] + key[at] for at in range(3, len(key) - 3) if forms.is_english(key[at:], 20)}
                ):
                    words = by_start[short] if short in forms and short != key[:2] else []
                    cosines = forms.vectors(words) @ forms.vectors([key])[0] if words else ()
                    if sum(cosine >= PREFIXED_COSINE for cosine in cosines) >= LEAST_PREFIXED:
                        yield Expansion(short, key, forms.cosine_with_name(short, key), share=PREFIX_SHARE)

    def expansions(self) -> Iterator[Expansion]:
        forms = self._forms
        for alias, name, rows in self._aliases():
            short, key = sorted((alias, name), key=len)
            if short not in forms or not _abbreviates(short, key):
                continue
            cosine = forms.cosine_with_name(short, key)
            needed = SHORT_COSINE + 0.15 * (len(short) == 2 or forms.is_plain_word(short, 35))
            if cosine >= needed - SHORT_COSINE / 2 and forms.uses(short) >= SUPPORTING_USES:
                text = forms.texts(key)[0][0] if key in forms else key
                yield Expansion(short, text, cosine, is_accepted=cosine >= needed, rows=rows)
