"""Signs that a writer meant a word just as it stands: a name, a quotation, a coinage, an idiom."""

import re

from se_lint.engine.fixes.line_shape import Site
from se_lint.engine.fixes.reasons import words_of
from se_lint.english import DETERMINERS, PREPOSITIONS, unsuffixed
from se_lint.findings import Finding
from se_lint.text.document import Document
from se_lint.text.noise import Standing
from se_lint.text.scanning import Pattern
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import Lexicon, Ngrams
from se_lint.thesaurus.written import WrittenForms

_LANGUAGE_NAME = (
    r"French|German|Spanish|Portuguese|Italian|Dutch|Swedish|Danish|Norwegian|Finnish|Polish|Czech|Romanian"
    r"|Catalan|Turkish|Indonesian|Latin|Greek|Russian|Hungarian|Esperanto|Afrikaans|Welsh|Irish|Swahili"
)
_TALK_OF_WORDS = Pattern(rf"(?i:typo|spel[lt]|renam)|{_LANGUAGE_NAME}")
# What stands between a wrong word and the right one, in either order.
_CONTRAST = r"\W*?(?:[-=]>|→|\b(?:not|instead of|rather than|should be|vs|in favou?r of|is now)\b)\W*+"
# Words that introduce another as a word.
_CITING = Pattern(
    rf"""(?x) \b(?: (?:(?:mis)?spel(?:led|t|lings?)|typos?) (?:\ (?:as|like|such\ as))?
    | (?:the|a)\ word | (?:also|so)[ -](?:called|known\ as) | named | dubbed | a\.?k\.?a\.?
    | (?:{_LANGUAGE_NAME}) (?:\ (?:word|term) | [:,] | (?:\ word)?\ for\ [^.]{{1,30}}?\ is | ,?\ it\ is)
    ) :?\ \Z"""
)
_CITED = Pattern(
    rf"[^.]{{0,60}}?[\[(]sic!?[\])]| (?:is|in) (?:the )?(?:{_LANGUAGE_NAME})\b| \((?:{_LANGUAGE_NAME})\b"
)
_OPEN_QUOTATION = Pattern(
    r"""(?:(?<![^\s(\[])["']|[“‘])(?=\w)(?>[^"'”’]++|(?<=\w)['’](?=\w))*+\Z|(?<![^\s(\[])["'“‘]\Z"""
)
_TALK_OF_MESSAGES = Pattern(
    r"(?i)error|message|warning|exception|output|print|says|\bfail|\blog(?:s|ged)?\b|repl[yi]"
)
_BEFORE_A_PERSON = Pattern(
    r"""(?x) (?: \b(?:Dr|Mrs?|Ms|Prof|Sir)\.? | (?<![\w.])[A-Z]\. | \([Cc]\) | © | \b(?:19|20)\d\d,?
    | (?i:\b(?:by|(?:thanks|kudos|credits?)(?:\ to)?|thank\ you|authors?|cc|ask|van|von|de|der|del))[:,]?
    ) \ \Z"""
)
_AFTER_A_PERSON = Pattern(
    r" et al|, [A-Z]\.|,? \(?(?:19|20)\d\d\b| ?[<(\[]\S*@| (?:wrote|said|reported|suggested|noticed|who)\b"
)
# A longer name seldom happens to lie one typo from a word.
LONGEST_CHANCE_LIKENESS = 8
# In percent of a word's uses.
USUALLY = 50
SHORTEST_HALF = 4
SHORT_WORD = 5
# Uses of two words in a row that make it likely that only a space is missing.
COMMON_PAIR = 100
SURE_OF_A_REAL_WORD = 0.98
EVERYDAY_LIST_SIZE = 50
_COINAGE = Pattern(
    r"([a-z]{3,}?)(?:ification|if(?:y|ie[ds]|ying)|i[sz](?:e[drs]?|ing|ation)|ness|less|ish|esque)"
)
# The start of a clause that may end in a preposition: "the host to copy from".
_STRANDING = Pattern(r"(?i)\b(?:to|you|we|they|it|that|which|where|what|who)(?: \w++){1,2} \Z")


def seems_deliberate(site: Site, finding: Finding, document: Document, thesaurus: Thesaurus) -> bool:
    typed, meant, lexicon = finding.text, finding.suggestions[0], thesaurus.view(Lexicon)
    if _is_cited(site, site.corrected(finding)):
        return True
    if finding.rule != "misspelling":
        return False
    # A name that a changelog says was renamed is the old one.
    if site.word != typed and re.search(r"(?i)renam|typo|spel[lt]|deprecat", site.line):
        return True
    first, *others = typed.lower().split()
    if others == [first]:
        return first in PREPOSITIONS - {"to", "of"} and bool(_STRANDING.regex.search(site.before))
    if lexicon.is_english(first) and site.standing is not Standing.FREE:
        # The other locale's spelling in `background-color`.
        return True
    if site.word.istitle():
        return _may_be_a_name(site, meant, document, lexicon)
    if site.word.isupper():
        return not _is_shouted(site)
    is_recased = typed.islower() and meant.istitle() and thesaurus.view(WrittenForms).accepts(meant.lower())
    return _is_coined(typed, meant, lexicon) or (
        is_recased and _may_be_no_product(site, meant, document, lexicon)
    )


def is_a_guess(site: Site, finding: Finding, thesaurus: Thesaurus) -> bool:
    """Whether something else was as likely meant, although the word is surely wrong."""
    typed, meant, lexicon = finding.text.lower(), finding.suggestions[0].lower(), thesaurus.view(Lexicon)
    if typed.split() == ["the", "the"]:
        # The first one is often a typo for `to`, which deleting it would hide.
        before, count = "".join(site.before.lower().split()[-1:]), thesaurus.view(Ngrams).count
        return count(f"{before} to") > count(f"{before} the") / 2
    if not (typed.isalpha() and meant.isalpha()) or finding.confidence == 1 or typed == meant:
        return False
    # The rest of the word may stand beside it, and `re` makes a new word of any verb.
    beside = "".join(words_of(site.before)[-1:]) + typed, typed + "".join(words_of(site.after)[:1])
    if meant in beside or (typed.startswith("re") and len(typed) > 6 and lexicon.is_english(typed[2:])):
        return True
    # A regular ending on the correction's own stem makes a new word: `subclassers` are not `subclasses`.
    if typed[-2:] != meant[-2:] and any(map(lexicon.is_trusted, {*unsuffixed(typed)} & {*unsuffixed(meant)})):
        return True
    # Whoever types a whole ending meant it: `distinguing` is not `distinguish`.
    if len(typed) > 6 and typed.endswith("ing") and not meant.endswith(("ing", "ings", "ign")):
        return True
    if typed == f"{meant}a" and thesaurus.view(Ngrams).count(f"{meant} a") >= COMMON_PAIR:
        return True
    entry, surplus = lexicon.entry(typed), len(typed) - len(meant)
    if lexicon.is_english(typed):
        return finding.confidence < SURE_OF_A_REAL_WORD
    # Letters too many are more often part of another word, unless people are known to type them.
    if surplus > 2 or (surplus == 2 and not entry.software):
        return True
    cuts = range(SHORTEST_HALF, len(typed) - SHORTEST_HALF + 1)
    halves = [
        (typed[:cut], typed[cut:]) for cut in cuts if all(map(lexicon.is_english, (typed[:cut], typed[cut:])))
    ]
    if any(thesaurus.view(Ngrams).count(" ".join(pair)) >= COMMON_PAIR for pair in halves):
        return True
    # A short term or a pun, such as `ponyfill`, may differ from a word in one letter by chance.
    is_substitution = not surplus and sum(map(str.__ne__, typed, meant)) == 1
    return is_substitution and not entry.explained and (bool(halves) or len(typed) <= SHORT_WORD)


def _is_cited(site: Site, right: str) -> bool:
    """Whether the sentence is about the word, or quotes a message that has it."""
    before = " ".join([*site.above[-1:], site.before.lstrip()])
    is_respelled = site.word.lower() != right.lower()
    if _CITED.regex.match(site.after) or (is_respelled and _CITING.regex.search(before)):
        return True
    # As in a changelog that names a typo and its correction.
    rest, word = f"{site.before} {site.after}", rf"(?<![\w']){re.escape(right)}(?![\w'])"
    is_beside = right.lower() not in site.word.lower().split() or not is_respelled
    if is_beside and right.lower() in rest.lower() and re.search(word, rest, re.IGNORECASE * is_respelled):
        is_contrast = re.search(rf"(?i){word}{_CONTRAST}\Z", site.before) or re.match(
            rf"(?i)(?:{_CONTRAST}|\W++to\W++){word}", site.after
        )
        if is_contrast or _TALK_OF_WORDS.regex.search(rest):
            return True
    quotation = _OPEN_QUOTATION.regex.search(before)
    return bool(quotation and _TALK_OF_MESSAGES.regex.search(before[: quotation.start()] + site.after))


def _may_be_a_name(site: Site, meant: str, document: Document, lexicon: Lexicon) -> bool:
    """A capital needs a cause other than that the word is someone's name."""
    if not lexicon.is_english(meant.lower()):
        return False
    before = " ".join([*site.above[-1:], site.before.lstrip()])
    if _BEFORE_A_PERSON.regex.search(before) or _AFTER_A_PERSON.regex.match(site.after):
        return True
    if len(site.word) > LONGEST_CHANCE_LIKENESS:
        return False
    previous, following = re.search(r"([^\W\d_]++) \Z", before), re.match(r" ([^\W\d_]++)", site.after)
    neighbours = [match[1] for match in (previous, following) if match and match[1].istitle()]
    if not all(lexicon.is_english(word.lower()) for word in neighbours):
        return True
    starts_a_clause = not site.before.strip() or re.fullmatch(r"\s*+[@\\]\w++ .*", site.before)
    if neighbours or starts_a_clause or not previous or previous[1] in DETERMINERS | {"a"}:
        return False
    return not _is_usual_with_capital(meant, document, lexicon)


def _is_usual_with_capital(word: str, document: Document, lexicon: Lexicon) -> bool:
    return lexicon.entry(word.lower()).capitalized >= USUALLY or word in document.distinct_words


def _may_be_no_product(site: Site, meant: str, document: Document, lexicon: Lexicon) -> bool:
    """For a word that is both ordinary and a product's name: one may bootstrap a cluster."""
    if site.line == site.word or not 0 < lexicon.entry(meant.lower()).dictionary <= EVERYDAY_LIST_SIZE:
        return False
    has_object = site.after.lower().split()[:1] in [[word] for word in (*DETERMINERS, "a", "it", "itself")]
    is_ordinary_here = meant.lower() in document.distinct_words
    return has_object or is_ordinary_here or not _is_usual_with_capital(meant, document, lexicon)


def _is_shouted(site: Site) -> bool:
    """Capitals among capitals are emphasis. Alone, they may be an acronym or a constant."""
    return len(re.findall(r"\b[A-Z]{2,}\b", f"{site.before[-20:]} {site.after[:20]}")) >= 2


def _is_coined(typed: str, meant: str, lexicon: Lexicon) -> bool:
    """A word with a living suffix, which the fix would take from another stem: `rustification`."""
    found = _COINAGE.regex.fullmatch(typed)
    return bool(found and typed[1:] == meant[1:] and lexicon.is_trusted(found[1]))
