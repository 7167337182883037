"""Tells running language from what only looks like it: a directive, a command, sample output, a table."""

import re
from bisect import bisect_left
from functools import cached_property
from string import ascii_letters
from typing import NamedTuple

from se_lint.engine.fixes.reasons import Reason
from se_lint.english import AUXILIARIES, CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from se_lint.findings import Finding
from se_lint.text.document import Document
from se_lint.text.languages import LANGUAGES
from se_lint.text.noise import Standing, standing
from se_lint.text.scanning import Pattern
from se_lint.text.spans import Kind, span_holding

# No title, table row or command starts farther from the word.
REACH = 250
FUNCTION_WORDS = AUXILIARIES | CONJUNCTIONS | DETERMINERS | PREPOSITIONS | {"a", "it", "we", "you", "not"}


class Site(NamedTuple):
    """A word or phrase in its surroundings."""

    start: int
    end: int
    kind: Kind
    # The whole token, of which the finding may be a part.
    word: str
    # The rest of its line, without a comment's marks or the code before them.
    before: str
    after: str
    # The lines of its paragraph that stand above it, likewise.
    above: tuple[str, ...]
    standing: Standing

    @property
    def line(self) -> str:
        return f"{self.before}{self.word}{self.after}".strip()

    def corrected(self, finding: Finding) -> str:
        start, end = finding.start - self.start, finding.end - self.start
        return self.word[:start] + finding.suggestions[0] + self.word[end:]


_LEADER = Pattern(
    r"""(?x) [ \t]*+ (?: //[/!]? | /\*[*!]? | \*++ | \#++[':]? | --++(?:\ [|^])? | ;++ | %++ | <!--
    | [rR]?"{3} | [rR]?'{3} )? [ \t]*+"""
)
_CODE_BEFORE_COMMENT = Pattern(r".*\S[ \t]++(?=//|/\*|\#|--|;|%|<!--)")
_LETTERS = Pattern(r"[A-Za-z]*+")


def site_of(document: Document, start: int, end: int, kind: Kind) -> Site:
    text = document.text
    head = text[max(0, start - 40) : start]
    start -= len(head) - len(head.rstrip(ascii_letters))
    end = _end_of(_LETTERS, text, end, end + 40)
    low, high, _ = span_holding(document.spans, start) or (start, end, kind)
    # A notebook's lines are those of its JSON.
    limits = (low, high) if document.file_type == "notebook" else (0, len(text))
    *lines, before = re.split(r"\r\n?|\n", text[max(limits[0], start - 4 * REACH) : start])
    after = re.match(r"[^\r\n]*+", text[end : min(limits[1], end + REACH)])
    assert after
    before = before[-REACH:]
    if kind is Kind.STRING:
        before, rest, lines = before[max(0, len(before) - (start - low)) :], after[0][: high - end], []
    else:
        rest = after[0]
        if kind is not Kind.PROSE:
            code = before[: max(0, len(before) - (start - low))]
            is_after_code = kind is Kind.COMMENT and not code[: _end_of(_LEADER, code)].strip()
            if is_after_code and (trailing := _CODE_BEFORE_COMMENT.regex.match(code)):
                before, lines = before[trailing.end() :], []
            before, *lines = (line[_end_of(_LEADER, line) :] for line in (before, *lines))
            rest = re.sub(r"""[ \t]*+(?:\*/|-->|"{3}|'{3}).*""", "", rest)
    blank = max((number for number, line in enumerate(lines) if not line.strip(" \t`~")), default=-1)
    # Markup lies outside the span, and a term such as Node.js is judged by what touches it.
    left, right = text[max(low, start - 2 * REACH) : start], text[end : max(end, min(high, end + 2 * REACH))]
    stands = standing(f"{left}word{right}", len(left), len(left) + 4)
    return Site(start, end, kind, text[start:end], before, rest, tuple(lines[blank + 1 :]), stands)


def _end_of(pattern: Pattern, text: str, start: int = 0, end: int = 1 << 40) -> int:
    match = pattern.regex.match(text, start, end)
    return match.end() if match else start


# Words that label a remark for people, and the doc tags that are followed by a description.
_REMARK = (
    r"(?i:todo|fixme|xxx|hack|bug|notes?|nb|warn(?:ing)?|returns?|brief|summary|desc(?:ription)?|deprecated"
    r"|important|safety|caution|tip|hint|step|test|case|mark|optional|required|assert|verify|check|setup)\b"
)
_DESCRIBING_TAG = Pattern(
    rf"""(?x) [@\\:] (?: {_REMARK} | t?param | arg | argument | keyword | prop | property | [ic]?var | field
    | throws? | exception | raises? | retval | result | yield | remarks? | details? | doc | file | overview
    | discussion | abstract | attention | pre | post | see | li | option | ts-[a-z-]++ | [a-z]++(?:Note|Spec)
    | fileoverview | classdesc | issue | since | obsolete | title
    | internal | experimental | beta ) (?![\w-])"""
)
# How a line of language may open, after any bullet or rule: with a word or number, quoted or marked up.
_OPENING = Pattern(r"""(?:(?:[-+*•|#]|->) ++|[-=*#/_~]{2,}+ *+)*+(?:[\w("'`“‘*<.]|[^\0-\x7f]|\Z)""")
# With these, even a sentence is for a program: a tag, an expectation, a result, or someone's words.
_DIRECTIVE = Pattern(
    r"""(?x) [@\\][a-zA-Z] | @\s | [~^] | =>\s | [+=!][a-z] | \$[A-Z][a-z]++[A-Z] | \|\ [a-z][\w-]*+:
    | \.[A-Z]{4} | >\ \w*(?:Error|error|Warning): | [a-z]++(?>-\w++)++:\s
    | [a-z][\w-]*+(?:::?[a-z]|=[a-z\[]|>\ ) | (?:CHECK|RUN)[A-Z-]*+: | (?:[EWN]|error):\s
    | (?:ERROR|want)\ ["`] | expected-(?:error|warning|note)"""
)
# A line with no grammar is a command if it opens with a keyword or a key, as in `BEGIN name`.
_KEYWORD = Pattern(
    rf"(?!{_REMARK})(?:[A-Z]{{5,}}+ [a-z]\S*+(?: \S++)?\Z|(?:[A-Z]{{4,}}+|[A-Za-z]++(?>-\w++)++): )"
)
# What leads up to a value or a name: a key or a tag, a CSS property, a package manager, a declaration.
_KEY = Pattern(rf"[ \t-]*+(?!{_REMARK})(?:[A-Z]\w++ )?[A-Za-z][\w.-]*+ ?[:=] ?[\w./-]*+")
_BEFORE_A_NAME = Pattern(
    rf"""(?x) (?: ^[ \t]*+[@\\](?!{_REMARK})\w++[ \t]++ | \b[a-z]++(?>-[a-z]++)++:\ (?=\Z)
    | ^(?:globals?|exported)\ (?>\w++,\ )*+
    | \b(?:pip[3x]?|p?npm|yarn|apt(?:-get)?|apk|dnf|yum|brew|gem|cargo|conda|uv|poetry|composer)
      \ (?:install|add|i|run|require)\ (?>-\S++\ )*+ ) [\w-]*\Z"""
)
# What follows is compared with a program's output.
_EXPECTATION = Pattern(r"(?i)\b(?:contains|matches|expect(?:s|ed)?|prints|outputs?|std(?:out|err)):\s")
ROWS_OF_A_TABLE = 3
_PROMPT = Pattern(
    r"[ \t>]*?(?:\$ |>>> |sudo |(?:iex|irb|julia|scala|ghci|sqlite|mysql|PS)\S*> |In \[\d*\]:|Traceback \()"
)
_OUTPUT = Pattern(
    r"""(?x) [ \t>]*+ (?: (?:error|warning|fatal|panic)(?:\[\w++\])?: | [\w./-]++:\d++:
    | \[(?:ERROR|WARN|INFO|DEBUG|FATAL) | \[?\d{4}-\d\d-\d\d[T\ ]\d\d: )"""
)
_OUTPUT_IN_EXAMPLE = Pattern(
    r"[ \t]*+(?:\w*(?:Error|Exception)\b[^ ]*:|(?i:outputs?|prints?|logs|result|stdout):)"
)
_USAGE = Pattern(r"(?i)[ \t]*+(?:usage|synopsis):")
_TERM_OF_A_LIST = Pattern(r"[\w-]*+(?::(?:\s|\Z)| ?\([\w, \[\]]++\):| ++--? |  +\S|\t| ?=)")
_PLAIN_CHUNK = Pattern(r"""[(\["'“‘*_]*+[^\W\d_]++(?>['’/-][^\W_]++)*+[)\]"'”’*_.,;:!?]*+""")
_CODE_SIGN = Pattern(r"[={}$]|\w\(|;\Z")
_UNDERLINE = Pattern(r"""[^\r\n]*+(?:\r\n?|\n)[ \t]*+(([=~^"'`#*+:._-])\2{2,}+)[ \t]*+(?![^\r\n])""")
# The first group reaches to the last column.
_SIMPLE_TABLE_RULE = Pattern(
    r"(?<![^\r\n])([ \t]*+(?:=++ ++(?==))+)=++(?=[ \t]*+(?:\r\n?+|\n|\Z)[ \t]*+(.?))"
)
_LONE_WORD = Pattern(r"(?<![^\r\n])[A-Za-z'-]++(?![^\r\n])")
# So many different words, each on a line of its own, are data.
WORDS_OF_A_LIST = 5


class LineShapes:
    def __init__(self, document: Document, lone_words: bool = False) -> None:
        """With `lone_words`, a word that stands by itself counts as language, even in a list of them."""
        self._text = document.text
        self._file_type = document.file_type
        self._lone_words = lone_words

    def objection(self, site: Site, growth: int) -> Reason | None:
        """`growth` is by how much the fix would lengthen the line."""
        if not self._runs_as_language(site) or self._is_for_a_program(site) or self._is_transcript(site):
            return Reason.NOT_LANGUAGE
        if _EXPECTATION.regex.search(site.before) or self._is_table_of_values:
            return Reason.NOT_LANGUAGE
        return Reason.LAYOUT if self.has_fixed_width(site, growth) else None

    def _runs_as_language(self, site: Site) -> bool:
        # Two words with a slash between them may be a path, unless they stand in a sentence.
        is_alternative = site.standing is Standing.SLASHED and _has_grammar(site.line, 2)
        if site.standing not in (Standing.FREE, Standing.HYPHENATED) and not is_alternative:
            return False
        # An apostrophe that was typed one key late, as in `doesnt'`.
        if re.match(r"['’](?!\w)", site.after) and not re.search(r"(?<!\w)['‘]", site.before):
            return False
        # Half of a word that is broken over a line end.
        if site.after.rstrip() in ("-", "\xad") or (
            not site.before.strip() and re.search(r"[a-z][-\xad]\Z", "".join(site.above[-1:]).rstrip())
        ):
            return False
        chunks = f"{site.before}word{site.after}".split()
        plain = [chunk for chunk in chunks if _PLAIN_CHUNK.regex.fullmatch(chunk)]
        # In a table, its cell is all that stands with the word.
        cell = re.split(r"\||\t", site.before)[-1] + "word" + re.split(r"\||\t", site.after)[0]
        if len(re.findall(r"[^\W\d_]++(?>-\w++)*+", cell)) == 1 and " " not in site.word:
            if not (self._lone_words or self._is_language_alone(site)):
                return False
        elif site.kind is Kind.PROSE and not self._lone_words and _is_bare_command(site):
            return False
        if _CODE_SIGN.regex.search(site.line) and self._file_type == "text":
            return 2 * len(plain) > len(chunks) and len(plain) > 2
        # A statement, such as `int count;`.
        is_statement = site.line.endswith((";", "{")) and site.line[0].islower() and len(chunks) <= 4
        return not is_statement or _has_grammar(" ".join([*site.above[-1:], site.line]))

    def _is_language_alone(self, site: Site) -> bool:
        """A title, or the last word of a sentence. A lone word in lower case is as likely some name."""
        if self._is_word_list:
            return False
        return not site.word.islower() or site.after.startswith(".") or _has_grammar("".join(site.above[-1:]))

    @cached_property
    def _is_table_of_values(self) -> bool:
        """CSV or TSV under the name of a text file: each of its first lines has as many separators."""
        rows = self._text[: 40 * REACH].splitlines()[:-1] if self._file_type == "text" else []
        counts = {len(re.findall(r"(?<=\S)(?:[,;](?=\S)|\t)", row)) for row in rows}
        return len(rows) >= ROWS_OF_A_TABLE and len(counts) == 1 and 0 not in counts

    @cached_property
    def _is_word_list(self) -> bool:
        words = _LONE_WORD.regex.findall(self._text) if self._file_type == "text" else []
        return len(set(words)) >= WORDS_OF_A_LIST and 2 * len(words) > len(self._text.splitlines())

    def _is_for_a_program(self, site: Site) -> bool:
        before, after = site.before, site.after
        # The word of a command, or the label of a link as in `The title`_.
        if re.match(r" --?[a-z]", after) or (before.count("`") % 2 and re.match(r"[^`<]*+`_", after)):
            return True
        if site.word.islower() and _BEFORE_A_NAME.regex.search(before):
            return True
        is_value = _KEY.regex.fullmatch(before) and re.fullmatch(r"(?>[./-]?\w++)*+\s*+", after)
        if is_value and site.kind is not Kind.STRING and site.word.islower():
            return True
        is_term = re.fullmatch(r"[ \t*+|-]*+(?:[a-z]++-)*+", before) and _TERM_OF_A_LIST.regex.match(after)
        if is_term and site.word.islower() and not _has_grammar("".join(site.above[-1:]).rpartition(".")[2]):
            return True
        return site.kind not in (Kind.PROSE, Kind.STRING) and not _is_remark(site)

    def _is_transcript(self, site: Site) -> bool:
        """A command with what it printed, a line of a log, or a program's usage."""
        lines = (*site.above, site.line)
        if any(map(_PROMPT.regex.match, lines)):
            return True
        if any(map(_USAGE.regex.match, lines)) and not _has_grammar(site.line, 2):
            return True
        # The left column of a list of options, and the defaults that docopt reads from the right one.
        if re.fullmatch(r"[ \t]*+--?[a-z](?>\S++ ?(?! ))*+|.*\[default: [^\]]*+", site.before):
            return not _has_grammar(site.line) or "[default" in site.before
        if site.kind is Kind.STRING:
            return False
        if site.kind is not Kind.PROSE and LANGUAGES[self._file_type].reader:
            return any(_OUTPUT_IN_EXAMPLE.regex.match(line) for line in lines) or _is_output(site.line)
        return site.kind is Kind.PROSE and _is_output(site.line)

    def has_fixed_width(self, site: Site, growth: int) -> bool:
        """In reStructuredText, and so in docstrings, a title must fit its underline and a cell its column."""
        is_docstring = self._file_type == "python" and site.kind is Kind.DOC_COMMENT
        if not (growth and (self._file_type == "rst" or is_docstring)):
            return False
        underline = _UNDERLINE.regex.match(self._text, site.end, site.end + 2 * REACH)
        if underline and underline[1] not in ('"""', "'''"):
            return len(site.line) + growth > len(underline[1])
        if site.line.startswith("|") and site.line.endswith("|"):
            return True
        above = bisect_left(self._table_rules, (site.start, 0))
        width = self._table_rules[above - 1][1] if above else 0
        reach = max(0, site.start - width)
        return max(self._text.rfind("\n", reach, site.start), self._text.rfind("\r", reach, site.start)) >= 0

    @cached_property
    def _table_rules(self) -> list[tuple[int, int]]:
        """Each rule's offset, and the width of the fixed columns below it: none, if it ends its table."""
        rules = _SIMPLE_TABLE_RULE.regex.finditer(self._text)
        return [(rule.start(), len(rule[1]) if rule[2] not in "\r\"'" else 0) for rule in rules]


def _is_remark(site: Site) -> bool:
    """Whether a line of a comment is addressed to people."""
    line = site.line
    if _DESCRIBING_TAG.regex.match(line):
        return True
    if _DIRECTIVE.regex.match(line) or any(above.startswith(".EXAMPLE") for above in site.above[-3:]):
        return False
    if _has_grammar(line) or _has_grammar("".join(site.above[-1:])):
        return True
    is_keyed = site.kind is Kind.COMMENT and re.match(rf"(?!{_REMARK})(?:[A-Z]++ )?[a-z]++: ", line)
    return bool(_OPENING.regex.match(line)) and not (is_keyed or _KEYWORD.regex.match(line))


def _is_bare_command(site: Site) -> bool:
    """A paragraph such as `git checkout main`: no capital, no grammar and no full stop."""
    return (
        not site.above
        and bool(re.fullmatch(r"[a-z][a-z\d _/-]*+", site.line))
        and not _has_grammar(site.line)
    )


def _has_grammar(text: str, least: int = 1) -> bool:
    return sum(word in FUNCTION_WORDS for word in text.lower().split()) >= least


def _is_output(line: str) -> bool:
    return bool(_OUTPUT.regex.match(line))
