"""Signs that a writer meant a word just as it stands: a name, a quotation, a coinage, an idiom."""

import re

from se_lint.engine.fixes.line_shape import Site
from se_lint.english import DETERMINERS, PREPOSITIONS
from se_lint.findings import Finding
from se_lint.text.noise import Standing
from se_lint.text.scanning import Pattern
from se_lint.thesaurus.lexicon import Lexicon

_LANGUAGE_NAME = (
    r"French|German|Spanish|Portuguese|Italian|Dutch|Swedish|Danish|Norwegian|Finnish|Polish|Czech|Romanian"
    r"|Catalan|Turkish|Indonesian|Latin|Greek|Russian|Hungarian|Esperanto|Afrikaans|Welsh|Irish|Swahili"
)
_TALK_OF_WORDS = Pattern(
    r"(?i:typo|spel[lt]|renam|instead of|should be|rather than|deprecat|alias|correct|\bfix)|[-=]>|→|"
    + _LANGUAGE_NAME
)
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
_COINAGE = Pattern(
    r"([a-z]{3,}?)(?:ification|if(?:y|ie[ds]|ying)|i[sz](?:e[drs]?|ing|ation)|ness|less|ish|esque)"
)
# The start of a clause that may end in a preposition: "the host to copy from".
_STRANDING = Pattern(r"(?i)\b(?:to|you|we|they|it|that|which|where|what|who)(?: \w++){1,2} \Z")


def seems_deliberate(site: Site, finding: Finding, lexicon: Lexicon) -> bool:
    typed, meant = finding.text, finding.suggestions[0]
    if finding.rule != "misspelling":
        return _is_cited(site, typed, meant)
    first, *others = typed.lower().split()
    if others == [first]:
        return first in PREPOSITIONS - {"to", "of"} and bool(_STRANDING.regex.search(site.before))
    if lexicon.is_english(first) and site.standing is Standing.HYPHENATED:
        # The other locale's spelling in `background-color`.
        return True
    return (
        _is_cited(site, typed, meant)
        or (site.word.istitle() and _may_be_a_name(site, meant, lexicon))
        or (site.word.isupper() and not _is_shouted(site))
        or _is_coined(typed.lower(), meant.lower(), lexicon)
    )


def _is_cited(site: Site, typed: str, meant: str) -> bool:
    """Whether the sentence is about the word, or quotes a message that has it."""
    before = " ".join([*site.above[-1:], site.before.lstrip()])
    if _CITED.regex.match(site.after) or (typed.lower() != meant.lower() and _CITING.regex.search(before)):
        return True
    rest = f"{site.before} {site.after}"
    # As in a changelog that names a typo and its correction.
    has_correction = re.search(rf"(?i)(?<![\w']){re.escape(meant)}(?![\w'])", rest)
    if has_correction and meant.lower() not in typed.lower().split() and _TALK_OF_WORDS.regex.search(rest):
        return True
    quotation = _OPEN_QUOTATION.regex.search(before)
    return bool(quotation and _TALK_OF_MESSAGES.regex.search(before[: quotation.start()] + site.after))


def _may_be_a_name(site: Site, meant: str, lexicon: Lexicon) -> bool:
    """A capital needs a cause other than that the word is someone's name."""
    if not lexicon.is_english(meant.lower()):
        return False
    before = " ".join([*site.above[-1:], site.before.lstrip()])
    if _BEFORE_A_PERSON.regex.search(before) or _AFTER_A_PERSON.regex.match(site.after):
        return True
    previous, following = re.search(r"([^\W\d_]++) \Z", before), re.match(r" ([^\W\d_]++)", site.after)
    neighbours = [match[1] for match in (previous, following) if match and match[1].istitle()]
    if len(site.word) > LONGEST_CHANCE_LIKENESS:
        return False
    if any(not lexicon.is_english(word.lower()) for word in neighbours):
        return True
    is_mid_sentence = previous and previous[1].islower() and site.before.strip()
    return bool(previous and is_mid_sentence and not neighbours and previous[1] not in DETERMINERS | {"a"})


def _is_shouted(site: Site) -> bool:
    """Capitals among capitals are emphasis. Alone, they may be an acronym or a constant."""
    return len(re.findall(r"\b[A-Z]{2,}\b", f"{site.before[-20:]} {site.after[:20]}")) >= 2


def _is_coined(typed: str, meant: str, lexicon: Lexicon) -> bool:
    """A word with a living suffix, which the fix would take from another stem: `rustification`."""
    found = _COINAGE.regex.fullmatch(typed)
    return bool(found and typed[1:] == meant[1:] and lexicon.is_trusted(found[1]))
