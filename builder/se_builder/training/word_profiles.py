"""Profiles of words for the names model: their parts of speech in WordNet, and their use in real code."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import marisa_trie

from se_lint.english import with_endings, with_s
from se_lint.names.model import EVEN, LEANING_STEP, ROW, WordForm, WordProfile, level
from se_lint.names.parts import parts

PARTS = {"noun": WordForm.NOUN, "verb": WordForm.VERB, "adj": WordForm.ADJECTIVE, "adv": WordForm.ADVERB}
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}


def _inflections(word: str, part: str) -> dict[str, WordForm]:
    if part == "noun":
        return {with_s(word): WordForm.PLURAL}
    if part != "verb":
        return {}
    past, gerund = with_endings(word, "ed", "ing")
    return {with_s(word): WordForm.THIRD_PERSON, past: WordForm.PAST, gerund: WordForm.GERUND}


def _irregular_form(word: str, part: str) -> WordForm:
    if part == "verb":
        return (
            WordForm.GERUND
            if word.endswith("ing")
            else WordForm.THIRD_PERSON
            if word.endswith("s")
            else WordForm.PAST
        )
    return WordForm.PLURAL if part == "noun" else PARTS[part]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.forms: dict[str, int] = defaultdict(int)
        # How often each part of speech of a word occurs in WordNet's tagged text.
        self.senses: dict[str, Counter[str]] = defaultdict(Counter)
        for line in (folder / "cntlist.rev").read_text().splitlines():
            key, _, count = line.split()
            word, _, sense = key.partition("%")
            self.senses[word][SENSE_TYPES[sense[0]]] += int(count)
        for part in PARTS:
            self._read(folder, part)

    def _read(self, folder: Path, part: str) -> None:
        for line in (folder / f"index.{part}").read_text().splitlines():
            word = line.partition(" ")[0]
            # WordNet lists most short strings as symbols of elements, units or states.
            if word.isalpha() and (
                len(word) > 3 or part != "noun" or (len(word) > 1 and self.senses[word][part])
            ):
                self.forms[word] |= PARTS[part].value
                for inflected, form in _inflections(word, part).items():
                    self.forms[inflected] |= form.value
        for line in (folder / f"{part}.exc").read_text().splitlines():
            word, base = line.split()[:2]
            if word != base:
                self.forms[word] |= _irregular_form(word, part).value
                self.senses[word][part] += self.senses[base][part] // 2


SOURCE_SUFFIXES = {
    *(".c", ".h", ".cc", ".cpp", ".hpp", ".cs", ".java", ".kt", ".scala", ".go", ".rs", ".swift"),
    *(".py", ".js", ".ts", ".tsx", ".rb", ".php", ".pm", ".lua"),
}
KEEP_NAMES = bytes(byte if re.match(rb"[\w(\0]", bytes([byte])) else 32 for byte in range(256))
# Putting "I" before a word, as English taggers are helped to see a verb, here becomes a count.
FRAME = re.compile(
    r" (?:(I|we|you|can|will|should|must|cannot|don't|doesn't|didn't|how to|want to|need to|trying to)"
    r"|the|an?|my|your|each) ([a-z]++)(?![\w'])"
)
# A function's name seldom holds two verbs, so a word that stands beside one of these is likely none.
PLAIN_VERBS = {"get", "set", "is", "has", "add", "create", "init", "remove", "find", "parse", "destroy"}
FEWEST_PACKAGES = 2
FEWEST_PAIR_PACKAGES = 2
FEWEST_TEXT_USES = 8


class CodeUsage:
    """Counts by kind, then by word."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)

    def add_package(self, folder: Path) -> None:
        self.add_names(_names(folder))

    def add_names(self, names: set[str]) -> None:
        local: dict[str, list[str]] = defaultdict(list)
        for name in names:
            if not name.endswith("(") and name + "(" in names:
                continue
            words = " ".join(parts(name)).lower().split()
            local["packages"] += words
            if name.endswith("("):
                local["calls"].append("".join(words))
            if not 1 < len(words) < 10:
                continue
            local["pairs"] += map(" ".join, pairwise(words))
            local["first"].append(words[0])
            local["middle"] += words[1:-1]
            local["last"].append(words[-1])
            # Capitalized names are left out: classes and macros are called too.
            if name.lstrip("_")[:1].islower():
                kind = "function" if name.endswith("(") else "other"
                local[f"leads {kind}"].append(words[0])
                local[f"inside {kind}"] += words[1:]
            if name.endswith("("):
                for index, word in enumerate(words):
                    if word in PLAIN_VERBS:
                        local["beside verb"] += words[max(0, index - 1) : index] + words[index + 1 :]
                        break
                else:
                    local["without verb"] += words
        for word, count in Counter(local["first"]).items():
            share = count * 1000 // max(len(local["first"]), 500)
            self.counts["prefix share"][word] = max(self.counts["prefix share"][word], share)
        for kind in ("packages", "pairs", "calls"):
            self.counts[kind].update(set(local.pop(kind, ())))
        self.counts["prefixed names"].update(local["first"])
        self.counts["prefixed packages"].update(set(local["first"]))
        for kind, words in local.items():
            # The root keeps one package's habits from outweighing the rest.
            self.counts[kind].update({word: round(count**0.6) for word, count in Counter(words).items()})

    def add_text(self, text: str) -> None:
        for (subject, word), count in Counter(FRAME.findall(text)).items():
            self.counts["text verb" if subject else "text noun"][word] += count


def source_files(folder: Path) -> Iterable[Path]:
    return (path for path in sorted(folder.rglob("*")) if path.suffix in SOURCE_SUFFIXES and path.is_file())


def _names(folder: Path) -> set[str]:
    """The distinct names, each with a "(" at its end where it is called."""
    tokens: set[bytes] = set()
    for path in source_files(folder):
        source = path.read_bytes().replace(b" (", b"\0 ").replace(b"(", b"( ")
        tokens.update(source.translate(KEEP_NAMES).split())
    names = (token.decode() for token in tokens if 1 < len(token) < 60 and not token[:1].isdigit())
    # With a space before the bracket, snake_case is a call in the GNU style, and a lone word is prose.
    return {name.replace("\0", "(" if "_" in name else "") for name in names}


def _leaning(yes: int, no: int, fewest: int = 3) -> int:
    if yes + no < fewest:
        return 0
    return max(1, min(9, EVEN + round(math.log((yes + 0.5) / (no + 0.5)) / LEANING_STEP)))


def _profile(word: str, counts: dict[str, Counter[str]], wordnet: WordNet) -> WordProfile:
    senses = wordnet.senses.get(word, Counter())
    first, middle, last = counts["first"][word], counts["middle"][word], counts["last"][word]
    return WordProfile(
        forms=wordnet.forms.get(word, 0),
        english_verb=_leaning(senses["verb"], senses.total() - senses["verb"], 1),
        english_adjective=_leaning(senses["adj"], senses.total() - senses["adj"], 1),
        text_verb=_leaning(counts["text verb"][word], counts["text noun"][word]),
        leads_functions=_leaning(counts["leads function"][word], counts["leads other"][word]),
        first=_leaning(first, middle + last),
        last=_leaning(last, first + middle),
        inside_functions=_leaning(counts["inside function"][word], counts["inside other"][word]),
        beside_verbs=_leaning(2 * counts["beside verb"][word], counts["without verb"][word]),
        prefix_share=level(counts["prefix share"][word]),
        packages=level(counts["packages"][word]),
        prefixed_names=level(counts["prefixed names"][word] // max(1, counts["prefixed packages"][word])),
    )


def profile_sections(usage: CodeUsage, wordnet: WordNet) -> dict[str, bytes]:
    counts = usage.counts
    known = {word for word, count in counts["packages"].items() if count >= FEWEST_PACKAGES}
    known |= {word for word, count in counts["prefixed names"].items() if count >= 10}
    in_text = counts["text verb"] + counts["text noun"]
    known |= {
        word for word, count in in_text.items() if count >= (1 if word in wordnet.forms else FEWEST_TEXT_USES)
    }
    words = marisa_trie.Trie(word for word in known if word.isalpha())
    pairs = marisa_trie.Trie(
        pair
        for pair, count in counts["pairs"].items()
        if count >= FEWEST_PAIR_PACKAGES and pair.replace(" ", "").isalpha()
    )
    in_order = list(map(pairs.restore_key, range(len(pairs))))
    return {
        "words": words.tobytes(),
        "words.profiles": b"".join(
            ROW.pack(*_profile(words.restore_key(index), counts, wordnet)) for index in range(len(words))
        ),
        "pairs": pairs.tobytes(),
        "pairs.packages": bytes(level(counts["pairs"][pair]) for pair in in_order),
    }
