"""Reports a term in the wrong case: `Github`, `json`, `MYSQL`.

It asks three things, the cheapest first: whether the spelling can be called wrong at all, whether it is
the project's own name for something, and whether it stands here as a word of a sentence.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from se_lint.english import DETERMINERS, GRAMMAR_WORDS
from se_lint.findings import Finding
from se_lint.names.parts import parts
from se_lint.rules.table import Context
from se_lint.spelling.suspects import TokenFilter
from se_lint.text.document import Document
from se_lint.text.noise import Standing, standing
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind, Span
from se_lint.text.tokens import blank_between_words, is_whole_word, starts_of
from se_lint.thesaurus.concepts import Concepts
from se_lint.thesaurus.file import Thesaurus
from se_lint.thesaurus.lexicon import PROPER, Entry, Lexicon
from se_lint.thesaurus.written import WrittenForms

if TYPE_CHECKING:
    from se_lint.text.skim import Sieve

RULE = "term-case"
CONFIDENCE = 0.95
NEARBY = 60
# With no table to vouch for it, a name must make up this share of developers' words,
FAMOUS_SHARE = 1 / 80_000
# and one with inner capitals must stand in the prose of this many packages, as few classes do.
PROSE_PACKAGES = 10
# So few letters, or a word of this list, can be many things, whatever the tables say: San, sid, dino.
FEW_LETTERS = 3
COMMON_LIST_SIZE = 50
# In percent of its uses. A name with no other capital than its first may well have none: webpack.
SELDOM_CAPITALIZED = 40
# A name that no table has is settled by so many uses, of which so many percent have capitals.
SETTLED_USES, SETTLED_CAPITALIZED = 150, 75


_HELD_SHIFT = Pattern(r"[A-Z]{2}(?<=[a-z]..)[a-z]{2,}")
_LETTER_CASES = bytes(
    ord("A" if 65 <= byte <= 90 else "a" if 97 <= byte <= 122 else " ") for byte in range(256)
)


def _is_acronym(name: str) -> bool:
    return name.removesuffix("s").isupper()


class WrongCases:
    """Which spellings are wrong, whatever their project and sentence."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._forms = thesaurus.view(WrittenForms)
        self._lexicon = thesaurus.view(Lexicon)
        self.right_for = lru_cache(maxsize=thesaurus.remembered // 6)(self._right_for)
        self.in_tokens = TokenFilter(self._wrong_among, thesaurus.remembered)

    @cached_property
    def sieve(self) -> "Sieve":
        from se_lint.rules.term_sieve import TermSieve

        return TermSieve(self._forms.checked_words, _stands_apart)

    def _wrong_among(self, tokens: set[str]) -> dict[str, set[str]]:
        blanked = blank_between_words(" ".join(tokens))
        words = blanked.split()
        suspects = self._forms.among(words)
        if b"aAAaa" in blanked.encode("latin-1").translate(_LETTER_CASES):
            suspects += filter(_HELD_SHIFT.regex.search, words)
        wrong = set(filter(self.right_for, suspects))
        holders = {token for word in wrong for token in tokens if word in token}
        found = ((token, wrong.intersection(blank_between_words(token).split())) for token in holders)
        return {token: held for token, held in found if held}

    def _right_for(self, word: str) -> str:
        """How the word is written, or "" if it may stay."""
        forms = self._forms
        if forms.accepts(word):
            released = _HELD_SHIFT.regex.sub(self._release, word)
            return released if released != word and word != forms.written_form(word) else ""
        right = forms.written_form(word)
        if self._is_teams(right):
            return right
        entry = self._lexicon.entry(word.lower())
        is_distinct = len(right) > FEW_LETTERS and not (
            right.istitle() and 0 < entry.dictionary <= COMMON_LIST_SIZE
        )
        is_product = is_distinct and forms.is_official(right)
        if self._is_settled(word, right, entry):
            return right
        if word.islower() and entry.software and self._is_right_in_lower_case(right, entry):
            return ""
        if right.islower() or not (is_product or self._is_famous(right)) or re.fullmatch("[A-Z]{2}s", word):
            return ""
        if _is_acronym(right) and not is_product and forms.accepts(word.lower()):
            # Its capitals only make it stand out: Readme, ToDo.
            return ""
        if word.istitle() and entry.capitalized < 35 and self._is_descriptive(right):
            # An ordinary word has a capital in a heading: Chatbot, Datetime.
            return ""
        if word[1:].islower():
            return right
        # The writer chose these capitals. They may make a constant, or another's name: UNICODE, CorDA.
        if word.isupper() and len(word) <= FEW_LETTERS and right[0].isupper():
            # Or another acronym: MIB is no MiB.
            return ""
        if right.istitle() and (word.isupper() or not forms.is_official(right)):
            return ""
        return right if not (word.isupper() or right.istitle()) or self._is_famous(right) else ""

    def _is_settled(self, word: str, name: str, entry: Entry) -> bool:
        """With no table to go by, the corpus may leave no doubt of a name's inner capitals: JBoss, DDL."""
        is_careless = word.islower() or (word.istitle() and not _is_acronym(name))
        has_inner_capitals = name[0].isupper() and not name.istitle() and len(name) >= FEW_LETTERS
        is_usual = entry.software >= SETTLED_USES and entry.capitalized >= SETTLED_CAPITALIZED
        # As a class, it would be in more packages' code than prose.
        is_spoken_of = entry.packages >= entry.code_packages and not 0 < entry.dictionary <= 80
        return is_careless and has_inner_capitals and is_usual and is_spoken_of

    def _is_right_in_lower_case(self, name: str, entry: Entry) -> bool:
        """Most writers leave both in lower case, but a webview is a thing, and NumPy only a name."""
        if name.istitle():
            # A kind of file is a thing too: a makefile.
            return entry.capitalized < SELDOM_CAPITALIZED or name.endswith("file")
        # So is a type, which code has more often than prose: a bigint.
        if self._is_descriptive(name) and entry.code_packages > max(PROSE_PACKAGES, entry.packages):
            return True
        return entry.capitalized < 50 and (self._is_descriptive(name) or not self._forms.is_official(name))

    def _is_descriptive(self, name: str) -> bool:
        entries = [self._lexicon.entry(piece.lower()) for piece in parts(name) if len(piece) > 2]
        return len(entries) > 1 and all(entry.packages >= PROSE_PACKAGES for entry in entries)

    def _is_teams(self, name: str) -> bool:
        concepts = self._thesaurus.view(Concepts)
        return len(concepts.files) > 1 and any(map(concepts.is_teams, concepts.listed_senses(name)[:1]))

    def _is_famous(self, name: str) -> bool:
        entry = self._lexicon.entry(name.lower())
        if (
            name.istitle()
            and entry.flags & PROPER
            and 0 < entry.dictionary <= COMMON_LIST_SIZE
            and len(name) > 5
        ):
            return True
        senses = self._thesaurus.view(Concepts).listed_senses(name)
        uses = max(entry.software, senses[0].form.uses if senses else 0)
        if uses < FAMOUS_SHARE * self._lexicon.totals.software or re.match("[a-z]{2,}[A-Z][a-z]", name):
            return False
        is_compound = bool(re.search("[a-z][A-Z][a-z]|[A-Z]{2}[a-z]{2}", name))
        return not is_compound or entry.packages >= max(PROSE_PACKAGES, entry.code_packages * 0.8)

    def _release(self, part: re.Match[str]) -> str:
        """A shift key held too long makes `DateTIme`. In toCString the second capital starts a word."""
        word, is_english = part[0].lower(), self._lexicon.is_english
        follows_initials = any(is_english(rest) for rest in (word[1:], word[2:]) if len(rest) > 2)
        return word.title() if is_english(word) and not follows_initials else part[0]


def _wrong_words(document: Document, cases: WrongCases) -> list[tuple[int, int]]:
    text, (first, last) = document.text, document.extent
    if document.skimmed:
        places = document.skimmed.words(cases.sieve)
        return [(start, end) for start, end in places if end <= last and cases.right_for(text[start:end])]
    return [
        (start, start + len(word))
        for word in set().union(*cases.in_tokens(document.tokens).values())
        for start in starts_of(word, text, first, last)
        if is_whole_word(text, start, start + len(word))
    ]


def _in_sentences(document: Document, context: Context) -> Iterator[tuple[int, int]]:
    """Where a finding may stand, told from the raw text alone."""
    text, places = document.text, _wrong_words(document, context.thesaurus.view(WrongCases))
    preferred = set(" ".join(context.settings.preferred.values()).split()) if places else ()
    for start, end in places:
        if text[start:end] not in preferred and _may_be_a_term(text, start, end, context):
            yield start, end


def _may_be_a_term(text: str, start: int, end: int, context: Context) -> bool:
    return _stands_apart(text, start, end) and _is_meant_as_name(text, start, end, context)


def check(document: Document, context: Context) -> Iterator[Finding]:
    text, cases = document.text, context.thesaurus.view(WrongCases)
    for start, end in sorted(_in_sentences(document, context)):
        word, kind = text[start:end], document.kind_of_word(start, end)
        right = cases.right_for(word)
        if not kind or _is_projects_own(text, (start, end, kind), right, context):
            continue
        # Another language has words of its own, but writes GitHub as English does.
        if (_is_acronym(right) or right.istitle()) and len(word) < 6 and document.is_foreign:
            continue
        is_fixed, message = context.settings.fixes_case, f"`{word}` is written `{right}`"
        yield Finding(start, end, word, RULE, (right,), kind, CONFIDENCE, is_fixed, message)


def _is_projects_own(text: str, span: Span, right: str, context: Context) -> bool:
    """Whether the writer may mean a name from the project's code."""
    start, end, kind = span
    word = text[start:end]
    if kind is Kind.STRING and (word[0].islower() or _is_acronym(right)):
        return True
    if kind is not Kind.PROSE and word.isupper():
        return True
    if not (context.project.usage if word.islower() else context.project.name)(word).code_files:
        return False
    if word.islower():
        # Every project has a `url`. Its manual still speaks of a URL, but a comment may mean the variable.
        # In a doc comment, "the url path" does not.
        following = _WORD_AFTER.regex.match(text, end)
        is_modifier = following is not None and following[1].lower() not in GRAMMAR_WORDS
        return kind is Kind.COMMENT or (kind is Kind.DOC_COMMENT and not is_modifier)
    # A type is often called Json or Uri, and a manual seldom means the project's own Github.
    return kind is not Kind.PROSE or _is_acronym(right) or not word[0].isupper() or word.isupper()


# What may follow a word, and what may not stand before it. They spare most words in code a closer look.
_APART = Pattern(r"""\Z|\s|[-/,'’*_\]"”]|(?!\?:)[.;:!?)]++(?:[\s"*\]]|\Z)|</|[^\0-\u2dff]""")
_TOUCHES = Pattern(r"(?<=[0-9A-Za-z.$@`\\])|(?<=\w_)")
_WORD_BEFORE = Pattern(r"(?:^|[\s(\[])([A-Za-z][a-z']*|[A-Z]+)(,?) [(\[]?$")
_WORD_AFTER = Pattern(r" ([A-Za-z][a-z']*)(?![\w(=/-]|\.\w)")
# Signs, before and after a word, that it is a command, a package or something else with an exact name.
_NAME_BEFORE = Pattern(
    r"""(?x)
    (?: (?:^|\s)[$%] | \s--?[a-z][\w-]* | [:@]param | \S\ [=|]
      | \b(?: [Ii]mport | install | named | called | cd | man | [Rr]un(?:s|ning)? | parameter | argument
          | type | extension | provider | package | module | option | flag | target | feature
          | def | user )
    ) \ +$
    | \w\([^()]*$ | \[[\w, ]*,\ $ | @(?:see|requires)\b
    | \bsudo\ | \#!/ | \w\ =\ [^#/;]*$
    | (?:\b[a-z][\w-]*,\ ){2}$
    """
)
_NAME_AFTER = Pattern(
    r"""(?x)
    \ +
    (?: --?[A-Za-z] | [-+=<>${] | [.~]*/\w | [\w-]+\.[a-z]{1,4}\b(?<!e\.g)(?<!i\.e)
      | (?: (?:[a-z]+\ )? (?: (?:sub)?command | option | flag | plugin | package | module )
          | binary | executable | crate | gem | folder | directory | dir | repo(?:sitory)? | image | chart
          | label | branch | prefix | suffix | extra | arg(?:ument)? | param(?:eter)? | keyword
          | variable | attribute | property | field | key | method | function | class | struct | helper
          | feature | section | block | element | user | group | target | task | scheme | column | directive
          | macro | trait | setting | type | run | input | output | tag | middleware | preset | builder
          | value | object | dependenc(?:y|ie) | namespace | global | import | reporter | as\ a
        ) s?\b
    )
    | (?:,\ [a-z][\w-]*){2} (?: [,)] | \ (?:and|or)\ )
    """
)
# These follow a product's name as often as a package's: "the PostgreSQL adapter".
_PRODUCT_AFTER = Pattern(r" +(?:adapter|backend|container|driver|extension|provider)s?\b")
# After an acronym, these show a package or a type of that name: "Update url to 2.1", "the Json type".
_THING_AFTER = Pattern(r" (?:to v?\d+\.\d|(?:library|d?type|class|struct|enum|do)\b)")
# After a hyphen, these make an adjective of a term, and no package's name: "linux-specific".
_ADJECTIVE = Pattern(r"-(?:[a-z]{3,}ed|like|specific|style|compatible|aware|friendly|only)\b(?!-)")
_VERSION = Pattern(r" \d+(?:\.\d+)?[ ,]")
_LINE_BREAK = Pattern(r"[\r\n]")
# These stand before the name of a format, a protocol or a system, and seldom before a variable.
_BEFORE_A_FORMAT = DETERMINERS | {"a", "as", "in", "into", "over", "to", "via"}


def _stands_apart(text: str, start: int, end: int) -> bool:
    return bool(_APART.regex.match(text, end)) and not _TOUCHES.regex.match(text, start)


def _line_around(text: str, start: int, end: int) -> tuple[str, str]:
    split = _LINE_BREAK.regex.split
    return split(text[max(0, start - NEARBY) : start])[-1], split(text[end : end + NEARBY])[0]


def _is_mostly_capitalized(word: str, context: Context) -> bool:
    is_acronym = _is_acronym(context.thesaurus.view(WrittenForms).written_form(word))
    return (
        not is_acronym
        and context.thesaurus.view(Lexicon).entry(word.lower()).capitalized >= SELDOM_CAPITALIZED
    )


def is_exact_name(text: str, start: int, end: int, context: Context) -> bool:
    """Whether something shows that a name is a command's, a package's or a value, and so spelled exactly."""
    written, (before, after) = text[start:end], _line_around(text, start, end)
    if before.endswith("-") or (
        after.startswith("-") and written.islower() and not _ADJECTIVE.regex.match(after)
    ):
        return True
    if not written[0].islower() or " " in written:
        return False
    following = _WORD_AFTER.regex.match(after)
    return bool(
        _NAME_AFTER.regex.match(after)
        or (_PRODUCT_AFTER.regex.match(after) and not _is_mostly_capitalized(written, context))
        or _NAME_BEFORE.regex.search(before)
        or (following and context.thesaurus.view(WrittenForms).is_command(written, following[1].lower()))
    )


def _is_meant_as_name(text: str, start: int, end: int, context: Context) -> bool:
    """Whether the words stand in a sentence, and not as a command, a package, a value or a label."""
    written = text[start:end]
    before, after = _line_around(text, start, end)
    right = context.thesaurus.view(WrittenForms).written_form(written)
    if written.isupper():
        # A line in capitals is a heading or a licence, and "IOS XR" is a name of its own.
        fits = bool(re.search(r"\b[a-z]{2}", f"{before[-12:]} {after[:12]}")) and not after[1:3].isupper()
    elif written[0].islower():
        fits = _is_in_running_text(written, before, after, context) and not is_exact_name(
            text, start, end, context
        )
    else:
        # A value or a member of a list of types has no sentence around it: `kind: Cpu`, "- Toml".
        is_alone = not (_WORD_BEFORE.regex.search(before[-24:]) or _WORD_AFTER.regex.match(after))
        fits = (
            not re.match(r" ?(?:=|::)", after)
            and not before.endswith(":: ")
            and not (is_alone and _is_acronym(right))
        )
    if _is_acronym(right) and _THING_AFTER.regex.match(after):
        return False
    if not fits or _is_in_a_persons_name(written, right, before, context):
        return False
    place = standing(text, start, end)
    if place is Standing.HYPHENATED:
        is_brand = not written.islower() and not written.isupper() and not _is_acronym(right)
        return not before.endswith("-") and (is_brand or bool(_ADJECTIVE.regex.match(after)))
    return place is Standing.FREE


def _is_in_a_persons_name(written: str, right: str, before: str, context: Context) -> bool:
    """A surname can spell an acronym: Xiao Gui."""
    found = written.istitle() and _is_acronym(right) and _WORD_BEFORE.regex.search(before[-24:])
    if not found or not found[1].istitle() or found[2]:
        return False
    return not context.thesaurus.view(Lexicon).is_english(found[1].lower())


def _is_in_running_text(written: str, before: str, after: str, context: Context) -> bool:
    left, right = _WORD_BEFORE.regex.search(before[-24:]), _WORD_AFTER.regex.match(after)
    is_versioned = bool(_VERSION.regex.match(after)) and before.endswith(", ")
    if (
        is_versioned
        and not left
        and not _is_acronym(context.thesaurus.view(WrittenForms).written_form(written))
    ):
        return True
    # The scope of a commit or of a changelog's entry opens its line: "cmake: fix the build".
    if not (left or right) or (after.startswith(":") and len(before.split()) < 2):
        return False
    forms, lexicon = context.thesaurus.view(WrittenForms), context.thesaurus.view(Lexicon)
    previous, following = (found[1].lower() if found else "" for found in (left, right))
    if not left:
        # It opens a line or a sentence, as a command, a key or a parameter also does.
        is_variable = _is_acronym(forms.written_form(written))
        return not is_variable and following in GRAMMAR_WORDS and not re.search(r"[^\s>*#/.!?-] *$", before)
    if not lexicon.is_trusted(previous) or before[-1:] + after[:1] in ("[]", "()"):
        return False
    # A list of identifiers has nothing to hold it together: `haxe html idris ini`.
    nearby = f"{before[-30:]} {after[:30]}".split()[1:-1]
    if len(nearby) > 4 and all(it.islower() and it not in GRAMMAR_WORDS for it in nearby):
        english = sum(lexicon.is_english(it.strip(",.:;")) for it in nearby)
        if 2 * english <= len(nearby):
            return False
    if not _is_acronym(forms.written_form(written)) or not context.project.usage(written).code_files:
        return True
    # "If url is empty" speaks of a variable. "The url" and "a json file" do not.
    if previous in GRAMMAR_WORDS and previous not in _BEFORE_A_FORMAT:
        return bool(following) and following not in GRAMMAR_WORDS
    return True
