"""Reports the first use of an abbreviation that the document never spells out."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from se_lint.findings import Finding
from se_lint.rules.table import Context
from se_lint.text.document import Document
from se_lint.text.noise import is_plain_word
from se_lint.text.spans import Kind
from se_lint.thesaurus.concept import FormKind, fold
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon
from se_lint.thesaurus.senses import SenseContext, choose_expansion, choose_sense, context_of, scan
from se_lint.thesaurus.written import WrittenForms

RULE = "abbreviation"
MOST_SUGGESTIONS = 3
# An abbreviation needs no spelling out if it makes up this share of developers' words,
FAMILIAR_SHARE = 1 / 30_000
# and is this many times commoner than its full name, or stands in the prose of this many edited packages.
FAMILIAR_RATIO = 20
FAMILIAR_PACKAGES = 50
# From this length on, the start of a word explains itself: repo, config, env.
SHORTEST_CLIPPING = 3
# An ordinary word is tried as an abbreviation in this many places, which keeps the time linear and short.
MOST_TRIES = 20
PLURAL = re.compile("[A-Z]{2,}s")


def check(document: Document, context: Context) -> Iterator[Finding]:
    if document.is_foreign:
        return
    thesaurus, text = context.thesaurus, document.text
    concepts = thesaurus.view(Concepts)
    whole = SenseContext(thesaurus, document.prose)
    preferred = set(map(fold, context.settings.preferred.values()))
    probe = lru_cache(maxsize=100_000)(partial(_probe, concepts))
    tries: dict[str, int] = {}
    for span_start, span_end, kind in document.prose_spans:
        if kind is Kind.STRING:
            continue
        for start, end, key in scan(probe, text, span_start, span_end):
            if PLURAL.fullmatch(text, start, end) and key[:-1] in concepts:
                # IPs are more than one IP, and no IPS.
                key = key[:-1]
            if key not in tries:
                tries[key] = MOST_TRIES * (
                    key not in preferred and _needs_spelling_out(key, thesaurus, whole)
                )
            if not tries[key] or not is_plain_word(text, start, end):
                continue
            tries[key] -= 1
            written = text[start:end]
            if _is_defined_here(text, start, end):
                tries[key] = 0
            elif meant := choose_expansion(thesaurus, written[: len(key)], context_of(text, start, end)):
                tries[key] = 0
                sense = choose_sense(thesaurus, written, context_of(text, start, end))
                if _is_clipping(written, meant.term) or (sense and sense.form.kind is FormKind.ALIAS):
                    continue
                terms = dict.fromkeys(concept.term for concept in [meant, *concepts.expansions(key)])
                message = f"`{written}` is never spelled out; it likely stands for `{meant.term}`"
                yield Finding(
                    start, end, written, RULE, (*terms,)[:MOST_SUGGESTIONS], kind, 0.7, False, message
                )


def _probe(concepts: Concepts, words: str) -> tuple[str, bool]:
    """A phrase hides its abbreviations only if it is a name: "VS Code" does, and "DB connection" does not."""
    key, goes_on = concepts.probe(words)
    if (
        " " in key
        and " " in words
        and any(word.islower() for word in concepts.senses(key)[0].concept.term.split())
    ):
        return "", goes_on
    return key, goes_on


def _needs_spelling_out(key: str, thesaurus: Thesaurus, whole: SenseContext) -> bool:
    concepts, lexicon = thesaurus.view(Concepts), thesaurus.view(Lexicon)
    if FormKind.ABBREVIATION not in concepts.kinds(key) or len(key) < 2:
        return False
    expansions = concepts.expansions(key)
    if not expansions or any(map(whole.spell_out, expansions)):
        return False
    senses = concepts.senses(key)
    if concepts.files[senses[0].layer].is_glossary:
        return True
    name = thesaurus.view(WrittenForms).written_form(key)
    if not (name.isupper() or name.islower()) and senses[0].concept.term == name:
        # It is a name by now, whatever it once stood for: Prolog, tRPC.
        return False
    uses = sum(sense.form.uses for sense in senses)
    if uses < FAMILIAR_SHARE * lexicon.totals.software:
        return True
    in_full = max(concept.forms[0].uses for concept in expansions)
    return uses < FAMILIAR_RATIO * in_full and lexicon.entry(key).packages < FAMILIAR_PACKAGES


def _is_clipping(written: str, term: str) -> bool:
    start = written.lower().removesuffix("s")
    return len(start) >= SHORTEST_CLIPPING and term.lower().startswith(start) and " " not in term


def _is_defined_here(text: str, start: int, end: int) -> bool:
    """In "Full Name (FN)" the writer gives a sense, which the thesaurus need not know."""
    if text[start - 2 : start] != " (" or text[end : end + 1] != ")":
        return False
    before = text[max(0, start - 100) : start - 2].lower().replace("-", " ").split()
    return any(word[0] == text[start].lower() for word in before[start - end - 2 :])
