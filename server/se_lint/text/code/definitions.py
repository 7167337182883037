"""Finds names where they are defined, in code whose comments and strings are blanked."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from se_lint.text.scanning import (
    Pattern,
    Scanner,
    block_end,
    either,
    indent_at,
    keyword,
    previous_character,
    word_start,
)
from se_lint.text.spans import Kind, Region


class Position(Enum):
    ANY = auto()
    # Not after an open bracket or a comma, where the same text is a keyword argument or a key.
    STATEMENT = auto()
    # Opens a block whose members have the names that another's API gave them.
    FOREIGN_BLOCK = auto()
    # The name stands just before the pattern.
    AFTER_NAME = auto()


class Members(NamedTuple):
    """For a pattern that opens an indented block: finds the names in the block."""

    pattern: Pattern
    # Whether more deeply indented lines count too.
    is_deep: bool = False


# Where the definition may stand, and the pattern whose groups are the names in its list, if it has one.
Definition = Position | Pattern | Members

_NESTED = r"[^()]*+"
for _ in range(3):
    _NESTED = rf"(?>[^()]++|\({_NESTED}\))*+"

_PLACEHOLDERS = {
    "NAME": r"\$?+((?!\d)\w++)",
    "PARAMETERS": rf"\(({_NESTED})\)",
    "MEMBERS": r"\{((?>[^{}]++|\{[^{}]*+\})*+)\}",
    "GENERICS": r"(?><(?>[^<>;=-]++|[=-]>?|<(?>[^<>;=-]++|[=-]>?|<(?>[^<>;]++|<[^<>;]*+>)*+>)*+>){0,60}+>)?",
}


class _Row(NamedTuple):
    place: Position
    # How many groups before the end of the row's pattern its name is; 0 if it has none.
    name: int
    items: Pattern | None = None
    members: Members | None = None


class Definitions:
    """Patterns for definitions, tried at the start of each line or else anywhere.

    In a pattern, NAME stands for a defined name. PARAMETERS (in round brackets), MEMBERS (in braces) and
    LIST(...) stand for a list of them, which the row's own pattern takes apart. GENERICS is an optional <T>.
    A pattern has at most a name and then a list, and no other group may capture.
    With `braces`, a statement that follows `{` or `;` counts as a line too.
    No definition reaches across the end of a `divider`, so the code between two can be read alone.
    """

    def __init__(
        self,
        lines: Mapping[str, Definition],
        anywhere: Mapping[str, Definition] | None = None,
        *,
        only: str = "",
        braces: bool = False,
        divider: str = "",
    ) -> None:
        self._tables = (anywhere or {}, lines)
        self._only = only
        self._braces = braces
        self._divider = Pattern(divider or (r"\n\}(?=\n)" if braces else r"\Z"))

    @cached_property
    def _scanners(self) -> list[Scanner[_Row]]:
        anywhere, lines = (
            {_expand(pattern): _row(pattern, row) for pattern, row in table.items()} for table in self._tables
        )
        # Apart, since the engine finds one literal much faster than any of several.
        return [
            Scanner({}, lines, self._only),
            *(Scanner({pattern: row}) for pattern, row in anywhere.items()),
        ]

    def sections(self, source: str) -> list[int]:
        """Where each starts, and where the last one ends."""
        return [0, *(found.end() for found in self._divider.regex.finditer(source)), len(source)]

    def spans(self, source: str) -> list[Region]:
        code = source.replace("{ ", "{\n").replace("; ", ";\n") if self._braces else source
        found: set[tuple[int, int]] = set()
        statement, foreign_block, after_name = Position.STATEMENT, Position.FOREIGN_BLOCK, Position.AFTER_NAME
        for scanner in self._scanners:
            actions, foreign_end, foreign_line = scanner.actions, 0, ""
            for match in scanner.regex.finditer(code):
                place, name, items, members = actions[match.lastgroup]
                if place is statement:
                    if previous_character(code, match.start()) in ("(", ",", "[", "{"):
                        continue
                elif place is after_name:
                    start = word_start(code, match.start(), 0)
                    if code[start - 1] != "." and not code[start].isdigit():
                        found.add((start, match.start()))
                elif place is foreign_block and source[match.end()] == "\n":
                    foreign_end, foreign_line = _block(source, match)
                if members:
                    found.update(_member_names(source, match, members))
                row_end = match.lastindex or 0
                if name and not (
                    match.start() < foreign_end and _starts_member(source, match.start(), foreign_line)
                ):
                    found.add(match.span(row_end - name))
                if items:
                    start, end = match.span(row_end - 1)
                    if end - start > 2:
                        found.update([item.span(1) for item in items.regex.finditer(code, start, end)])
        kind = Kind.NAME
        return [(start, end, kind) for start, end in found if end - start > 2]


_FIRST_LINE = Pattern(r"\s*(\n[ \t]*+)\S")
_LONGEST_HEADER = 300


def _block(source: str, header: re.Match[str]) -> tuple[int, str]:
    """Where the block that follows ends, and the line end and indent before each of its members."""
    first = _FIRST_LINE.regex.match(source, header.end())
    line = source.rfind("\n", max(header.start() - _LONGEST_HEADER, 0), header.start() + 1)
    if not first or line < 0:
        return 0, ""
    return block_end(source, header.end(), indent_at(source, line + 1)), first[1]


def _starts_member(source: str, position: int, line_start: str) -> bool:
    return source.startswith(line_start, position) and source[position + len(line_start)] not in " \t"


def _member_names(source: str, header: re.Match[str], members: Members) -> list[tuple[int, int]]:
    end, line_start = _block(source, header)
    return [
        member.span(1)
        for member in members.pattern.regex.finditer(source, header.end(), end + 1)
        if members.is_deep or _starts_member(source, member.start(), line_start)
    ]


def _row(pattern: str, definition: Definition) -> _Row:
    groups = re.findall("NAME|PARAMETERS|MEMBERS|LIST", pattern)
    name = len(groups) if groups[:1] == ["NAME"] else 0
    if isinstance(definition, Members):
        return _Row(Position.ANY, name, members=definition)
    return _Row(Position.ANY, name, definition) if isinstance(definition, Pattern) else _Row(definition, name)


def _expand(pattern: str) -> str:
    for placeholder, source in _PLACEHOLDERS.items():
        pattern = pattern.replace(placeholder, source)
    return pattern.replace("LIST(", "(")


_BRACKETED = (
    r"[(\[{<](?>[^()\[\]{}<>]++|[(\[{<](?>[^()\[\]{}<>]++|[(\[{<][^()\[\]{}<>]*+[)\]}>])*+[)\]}>])*+[)\]}>]"
)
_ITEM_REST = rf"(?>[^,(\[{{<]++|{_BRACKETED}|[^,])*+,?"


def name_first(before: str = "", after: str = "") -> Pattern:
    """For lists such as `a: int, b = f(c, d)`. `before` matches one modifier."""
    modifiers = rf"(?>(?:{before})\s*+)*+" if before else ""
    return Pattern(rf"\s*+{modifiers}[*&.$]*+(?:(?!self\b|\d)(\w++){after})?{_ITEM_REST}")


# For lists such as `const char *a, Map<K, V> b = c`.
NAME_LAST = Pattern(
    rf"(?>[^\w,=(\[{{<]++|{_BRACKETED}|\w++(?!\s*+(?:[,=]|\Z|\[\w*+\]\s*+(?:,|\Z))))*+"
    rf"(?:(?:(?<=[\w>\]?*&.]\s)|(?<=[*&]))(\w++))?{_ITEM_REST}"
)
EVERY_WORD = Pattern(r"(?<![\w.])(?!mut\b|ref\b|\d)(\w++)(?![.(\[])")


ANY, STATEMENT, FOREIGN_BLOCK, AFTER_NAME = Position

# What a definition looks like, under the key that languages give.
_DEFINITIONS: dict[str, Definitions] = {}


def _modifiers(words: str) -> str:
    return rf"(?>{either(words)}[ \t]++)*+"


_ANNOTATION = r"@[\w.:]++(?>\([^()]*+\))?"
_ANNOTATIONS = rf"(?>{_ANNOTATION}[ \t]++)*+"
_PLAIN = name_first()
# Takes the next line with it, as the name there is the supertype's.
_OVERRIDE = {rf"@(?:\w++\.)?[Oo]verride\b\s*+(?>{_ANNOTATION}\s*+)*+[^\n(]*+": ANY}
_TARGETS = r"LIST(\w++(?>, ?\w++)*+)"
# What follows the first name of a declaration such as `int a = f(b, c), *d;`.
_MORE_DECLARED = rf"(?=LIST( ?[=,\[](?>[^;(){{}}]{{1,50}}+|\({_NESTED}\)|\{{[^{{}};]*+\}}){{1,60}}+);)"
_DECLARED = Pattern(
    rf"\s*+[*&$]*+(?:(?!\d)(\w++)(?=\s*+(?:[=,\[]|\Z)))?(?>[^,(\[{{]++|\({_NESTED}\)|\{{[^{{}}]*+\}}|\[[^\[\]]*+\]|[^,])*+,?"
)
_ENUM_CONSTANTS = Members(Pattern(r"\n[ \t]*+([A-Z][A-Z\d_]*+|[A-Z]\w*+(?=,))(?=[(,;\n]| \{)"))

_DEFINITIONS["python"] = Definitions(
    {
        r"(?:async )?def NAME(?>\[[^()]*+)?(?:PARAMETERS)?": _PLAIN,
        r"(?:self\.|cls\.)?NAME(?: ?=(?!=)|(?<!else)(?<!try)(?<!except)(?<!finally): ?[\w\"])": STATEMENT,
        r"(?:class|type) NAME": ANY,
        r"\(?LIST(\w++(?>, ?\*?\w++)++)\)? = ": EVERY_WORD,
        r"(?:(?:async )?with|except|\)) .*(?<= as )NAME:": ANY,
        **_OVERRIDE,
    },
    {
        rf"{keyword('for')} LIST([\w, ()*]{{1,200}}?) in\b": EVERY_WORD,
        rf"{keyword('lambda')} LIST([^:\n]{{1,200}}+):": _PLAIN,
        r" := ": AFTER_NAME,
    },
    only=r"(?=[\w@()])(?!(?:if|return|elif|raise|else)\b|(?>self\.)?+\w++[(.\[])",
    divider=r"\n(?=\n *+(?:def |class |@))",
)

_JS_PARAMETERS = name_first(rf"{_ANNOTATION}|(?:public|private|protected|readonly|override)\s")
_JS_MODIFIERS = _modifiers(
    "export default declare async static public private protected readonly abstract get set"
)
_TYPE_MEMBERS = Members(Pattern(r"[\n{(,;]\s?[ \t]*+(?:readonly )?\$?(?!\d)(\w++)(?=\??:)"), is_deep=True)
_DECLARED_TYPE = name_first(after=r"(?= extends | = |,)")
_DEFINITIONS["javascript"] = Definitions(
    {
        rf"{_JS_MODIFIERS}(?:const )?enum NAME\s*+MEMBERS": _PLAIN,
        r"(?:let|var) LIST(\w++(?>, \w++)++)(?=\n)": EVERY_WORD,
        rf"(?:for ?\( ?)?(?:const|let|var) NAME(?! = require\(){_MORE_DECLARED}": _DECLARED,
        rf"{_JS_MODIFIERS}(?:for ?(?:await )?\()?"
        r"(?:const|let|var|class|interface|namespace|type(?= \w++(?:<| =))) NAME(?! = require\()": ANY,
        rf"{_JS_MODIFIERS}(?:for ?\()?(?:const|let|var) \[LIST([\w, .]++)": Pattern(r"(\w++)"),
        r"(?:export )?declare (?:module|global)\b.*\{(?=\n)": FOREIGN_BLOCK,
        rf"{_JS_MODIFIERS}(?!(?:if|for|while|switch|catch|with|function|return)\b)[#*]?(?:constructor|NAME)"
        r"\??GENERICS ?PARAMETERS(?= ?\{|: )": _JS_PARAMETERS,
        r"(?:this\.|exports\.|\w++\.prototype\.)NAME = ": ANY,
        r"(?=(?:static|public|private|protected|readonly) |#)"
        rf"{_JS_MODIFIERS}#?NAME(?=[?!]?:| =|;)": ANY,
        r"(?!default:)NAME\??: [^\n,(}]*+(?<=;)": ANY,
    },
    {
        rf"{keyword('function')}(?<!declare function)[ *]*+(?:NAME)?GENERICS ?PARAMETERS": _JS_PARAMETERS,
        r"\(LIST((?>[^()]++|\([^()]*+\)){1,30}+)\)(?>: [\w<>\[\]., |]++)? ?(?:=>|(?<==)>)": _JS_PARAMETERS,
        r" =>(?<=\w =>)": AFTER_NAME,
        r"\?:(?<=\w\?:) ": AFTER_NAME,
        r"\(\[LIST([\w, ]++)\](?:, \w++)?\) =>": EVERY_WORD,
        rf"{keyword('catch')} ?\(NAME": ANY,
        # The new name in `const { theirs: ours } =`.
        r"\{(?:(?<=const \{)|(?<=let \{)|(?<=\(\{))LIST([^{}]++)\}(?:\) =>| =)": Pattern(
            r"(?:: |\.\.\.)(\w++)"
        ),
        rf"{keyword('class')}\b[^{{}};]{{0,300}}+\{{": Members(
            Pattern(rf"\n[ \t]*+{_ANNOTATIONS}{_JS_MODIFIERS}#?(?!\d)(\w++)(?=[?!]?:| =|;|\n)")
        ),
        rf"{keyword('interface')} \w++GENERICS[^{{}};]{{0,300}}+\{{": _TYPE_MEMBERS,
        rf"{keyword('type')} \w++GENERICS =(?:[^{{}};\n]{{0,300}}+\{{|(?=\n))": _TYPE_MEMBERS,
        r"\{(?:(?<=: \{)|(?<=<\{))LIST((?>\s*+\w++: [\w<>\[\] |]++[;\n])++)": Pattern(r"(\w++):"),
        # A type on one line.
        r"(?:class|interface|type) \w++GENERICS(?: =)? \{LIST([^{}]{1,300}+)\}": Pattern(
            r"(?:\n|(?<=, ))(?:readonly )?(\w++)(?=\??:| = )"
        ),
        # The parameters of a generic type or function.
        r"<LIST(\s*+[A-Z]\w*+(?: extends | = )(?>[^<>;]++|<[^<>;]*+>){0,30}+)": _DECLARED_TYPE,
    },
    only=r"(?=[\w#*$])(?!(?:if|return|else|case|import)\b|(?>this\.|exports\.)?+\w++\.(?!prototype))",
    braces=True,
)

_NOT_A_TYPE = either(
    "return else new delete throw goto case await yield import package using namespace friend extern assert "
    "asm co_return co_await sizeof if while for do in is as from where select extends implements throws"
)
# The modifiers and the type that come before a declared name.
_TYPE = (
    rf"(?>(?!{_NOT_A_TYPE}\b|override\b)[A-Za-z_][\w:.]*+(?<!:)GENERICS(?>::\w++)?(?>\[,*+\]|\?)*+"
    r"(?>[ \t]++[*&]*+|[*&]++)[ \t]*+(?=[A-Za-z_]))++"
)
_BODY = r"(?=\s*+(?>(?:const|noexcept|final)\s*+)*+(?:[{:]|->|=>|throws\b|where\b))"
_TYPE_NAMES: dict[str, Definition] = {
    rf"{_modifiers('typedef public private protected internal static')}enum(?: class)?(?: NAME)?"
    r"(?=[\w :]*+\s*+MEMBERS)": name_first(_ANNOTATION + r"|\[[^\[\]]*+\]|\#.*"),
    rf"{_modifiers('typedef public private protected internal static final abstract sealed partial')}"
    r"(?:class|struct|union|@?interface|namespace) (?:[A-Z_]++ (?=[A-Z]))?NAME"
    r"(?=GENERICS\s*+(?:[{:]|extends|implements|final))": ANY,
}
_VARIABLE_END = r"(?=\s*+(?:[=;,\[{]|: |in\b))"

# Calls, assignments and control flow, which most lines are.
_NO_STATEMENT = (
    r"(?=[\w#}@<])"
    r"(?!\w++(?:\.(?![A-Z])|\[(?![,\]])|[;,)]|->| [-+|&]?=)"
    r"|(?:if|return|else|case|while)\b|(?<!\n)(?!for|using|try|[A-Z])\w++ ?\()"
)

_DEFINITIONS["c"] = Definitions(
    {
        r"\#[ \t]*+define[ \t]++NAME(?:PARAMETERS)?": EVERY_WORD,
        r"\}\s*+(?!return|break|continue)NAME;": ANY,
        **_TYPE_NAMES,
        r"using NAME =": ANY,
        rf"(?=[^\n;,]*+,)(?:for ?\()?{_TYPE}NAME{_MORE_DECLARED}": _DECLARED,
        rf"(?:(?:for ?\(|extern \"C\" |__attribute__ ?\(\([^;{{}}\n]{{0,80}}?\)\) )?"
        rf"{_TYPE}(?>\w++::)*+|(?<=\n)(?![A-Z_]++\b)(?>\w++::)*+(?=\w++ ?\())"
        rf"NAME(?:{_VARIABLE_END}|:\d| ?PARAMETERS{_BODY})": NAME_LAST,
        # A variable that a constructor makes. The arguments of a prototype would have types.
        rf"(?<!\n){_TYPE}NAME ?\((?![\w:<> ]++[*&]|(?!new )[\w:<>]++ \w|\)|void\)|[A-Z]\w*+[,)])": ANY,
        r"[\w *]++\(\*NAME\) ?\(": ANY,
    },
    {r"\](?:(?<=\[\])|(?<=[&=]\])|(?<=this\]))PARAMETERS": NAME_LAST},
    only=_NO_STATEMENT,
    braces=True,
)
_DEFINITIONS["java"] = Definitions(
    {
        **_OVERRIDE,
        **_TYPE_NAMES,
        r"(?:public|private|protected|internal) \w++PARAMETERS": NAME_LAST,
        r"[A-Z]\w*+PARAMETERS(?= \{| throws)": NAME_LAST,
        rf"(?=[^\n;,]*+,){_TYPE}NAME{_MORE_DECLARED}": _DECLARED,
        rf"(?:(?:for|foreach|try|using) ?\(|(?:await )?using (?=var)|"
        rf"\w++ (?:static )?extern |[\w ]*+(?=<)(?<= )GENERICS )?{_ANNOTATIONS}{_TYPE}"
        rf"NAME(?:{_VARIABLE_END}|GENERICS ?PARAMETERS)": NAME_LAST,
    },
    {
        rf"{keyword('enum')} \w++[^{{}};]{{0,300}}+\{{": _ENUM_CONSTANTS,
        rf"{keyword('catch')} ?\([\w.| ]{{1,200}}? NAME\)": ANY,
        r"[(,=]\s*+(?![A-Z])NAME [-=]>": ANY,
        r"\(LIST([\w, ]++)\) [-=]>": Pattern(r"(\w++)(?=,|\Z)"),
        r" (?:out|is|instanceof) (?!not |null)[\w.]++GENERICS\?? (?!and |or |when )NAME": ANY,
        r"\(out [\w.]++ NAME": ANY,
    },
    only=_NO_STATEMENT,
    braces=True,
)

_KOTLIN_MODIFIERS = _ANNOTATIONS + _modifiers(
    "public private protected internal open abstract final sealed data inline suspend const lateinit "
    "operator infix inner value annotation companion case implicit lazy actual expect external tailrec"
    " enum fun(?=\\x20interface)"
)
_KOTLIN_PARAMETERS = name_first(
    rf"{_ANNOTATION}|(?:va[lr]|vararg|noinline|crossinline|private|public|protected|internal)\s", "(?=:)"
)
_DEFINITIONS["kotlin"] = Definitions(
    {
        rf"{_KOTLIN_MODIFIERS}enum class NAME(?=[^{{}}\n]*+MEMBERS)": _PLAIN,
        rf"{_KOTLIN_MODIFIERS}(?:fun|def|class|interface|object|trait|typealias) GENERICS ?"
        r"(?>\w++GENERICS\??\.)*+NAMEGENERICS(?:PARAMETERS)?": _KOTLIN_PARAMETERS,
        rf"{_KOTLIN_MODIFIERS}va[lr] (?>\w++\.)*+NAME": ANY,
        r"for \(NAME in": ANY,
        r"(?:va[lr] |for \()\(LIST([\w, ]++)\)": EVERY_WORD,
        rf"{_KOTLIN_MODIFIERS}constructorPARAMETERS": _KOTLIN_PARAMETERS,
    },
    {
        r"\{\n\(?LIST((?!else|is |in |null|true|false)[a-z_][\w, ]*+)\)? ?->": EVERY_WORD,
        rf"{keyword('enum')} class [^{{}};]{{0,300}}+\{{": _ENUM_CONSTANTS,
        rf"{keyword('catch')} \(NAME:": ANY,
    },
    braces=True,
)

_SWIFT_MODIFIERS = _ANNOTATIONS + _modifiers(
    r"public private(?:\(set\))? fileprivate internal open static final mutating lazy weak indirect "
    r"convenience required nonisolated package dynamic unowned while class(?=\x20(?:func|var)) if guard"
)
_DEFINITIONS["swift"] = Definitions(
    {
        rf"{_SWIFT_MODIFIERS}(?:func NAME|init\??) ?GENERICS ?PARAMETERS": name_first(r"\w++\s(?=\w++:)"),
        rf"{_SWIFT_MODIFIERS}(?:let|var|class|struct|enum|protocol|actor|typealias|associatedtype) NAME": ANY,
        rf"case {_TARGETS}(?=[\n(]| = )": EVERY_WORD,
        r"for (?:try )?(?:await )?(?:case let )?\(?LIST([\w, ]{1,200}?)\)? in\b": EVERY_WORD,
        r"(?:let|var) \(LIST([\w, ]++)\)": EVERY_WORD,
    },
    {
        r"\{\n(?:\[[^\[\]]*+\] )?\(?(?!for )LIST(\w++(?>, \w++)*+)\)? in\b": EVERY_WORD,
        r"let(?:(?<=\(let)|(?<=[,e] let)) NAME": ANY,
    },
    braces=True,
)

_GO_PARAMETERS = name_first(after=r"(?=\s++\S|,)")
_GO_MEMBERS = Members(Pattern(r"\n[ \t]*+(\w++)(?=[ \t]++[^\s\"]|[,(])"))
_DEFINITIONS["go"] = Definitions(
    {
        r"func (?>\([^()]*+\) )?NAME(?>\[[^()]*+)?PARAMETERS": _GO_PARAMETERS,
        r"type NAME": ANY,
        r"[A-Z]\w*+\(LIST((?>\w++, )*+\w++ [\w*\[.][^()]*+)": _GO_PARAMETERS,  # A method of an interface
        r"(?:var|const|type) \(": Members(Pattern(r"\n[ \t]*+(\w++)(?!:)")),
        rf"(?:var|const) {_TARGETS}": EVERY_WORD,
        rf"(?:(?:if|for|switch|case|\}} else if) )?{_TARGETS} :=": EVERY_WORD,
    },
    {
        rf"{keyword('struct')} \{{": _GO_MEMBERS,
        rf"{keyword('interface')} \{{": _GO_MEMBERS,
        # In a list of bare types, none is followed by another word.
        r"\((?=(?>\w++, )*+\w++ [\w*\[.])(?:(?<=func\()|(?<=func \()|(?<=\) \())"
        r"LIST([^()]*+)": _GO_PARAMETERS,
    },
    braces=True,
)

_PUB = r"(?>pub(?>\([^()]*+\))? )?"
_RUST_ITEMS = name_first(r"\#\[[^\[\]]*+\]|pub\b(?>\([^()]*+\))?|&?mut\s")
_EXTERN = r'extern (?:"\w++" )?'
_DEFINITIONS["rust"] = Definitions(
    {
        rf"(?:unsafe )?(?:impl\b[^{{}};\n]* for [^{{}};]{{0,300}}+|{_EXTERN})\{{(?=\n)": FOREIGN_BLOCK,
        rf"{_PUB}{_modifiers('const async unsafe default')}(?:{_EXTERN})?"
        "fn NAMEGENERICSPARAMETERS": _RUST_ITEMS,
        rf"{_PUB}(?:struct|enum|union) NAMEGENERICS(?: ?MEMBERS)?": _RUST_ITEMS,
        rf"(?:{_PUB}(?:trait|type|mod|const|static|macro_rules!)|let|for) (?:mut )?"
        r"NAME(?![(]|::| \{ \w)": ANY,
        r"let \(LIST([\w, &()]++)[=:]": EVERY_WORD,
        r"for \(LIST([\w, &]++)\) in": EVERY_WORD,
    },
    {
        r"\|(?:(?<=[(=]\|)|(?<=[,=e] \|))LIST([^|\n;]{1,200}+)\|": Pattern(
            r"(?:(?<=\|)|[,(&] ?|mut )(?!mut |ref )([a-z_]\w*+)(?=[,:)]|\Z)"
        ),
        r"\$NAME:(?:expr|ident|ty|tt|pat|path|literal|block|stmt|item|meta|vis|lifetime)\b": ANY,
        r"let (?:Some|Ok|Err)\((?:mut |ref )?LIST([a-z_]\w*+)\)": EVERY_WORD,
        **{
            rf"{keyword(word)} \w++[^{{}};]{{0,500}}+\{{": Members(
                Pattern(rf"\n[ \t]*+{_PUB}(\w++)(?=:(?!:)|[,(]| [{{=])"), is_deep=word == "enum"
            )
            for word in ("struct", "enum")
        },
    },
    braces=True,
)

_DEFINITIONS["ruby"] = Definitions(
    {
        r"(?:private )?def (?:self\.)?NAME[?!=]?(?:PARAMETERS)?": _PLAIN,
        r"(?:class|module) (?>\w++::)*+NAME": ANY,
        r"(?:(?:if|unless|while|elsif) \(?)?@{0,2}NAME ++(?:\|\|)?=(?![=~>])": ANY,
        r"LIST(@?\w++(?>, ?[*@]?\w++)++) = ": EVERY_WORD,
        r"attr_(?:reader|writer|accessor) LIST(.*)": EVERY_WORD,
    },
    {
        r"\|(?:(?<=do \|)|(?<=\{ \|)|(?<=\{\|))LIST([\w, ()*&]++)\|": EVERY_WORD,
        r"->\(LIST([^()]++)\)": _PLAIN,
    },
)

_PHP_MODIFIERS = _modifiers("public private protected static final abstract readonly var")
_DEFINITIONS["php"] = Definitions(
    {
        rf"{_PHP_MODIFIERS}function &?NAME ?PARAMETERS": Pattern(r"\$(\w++)"),
        rf"{_PHP_MODIFIERS}(?:class|interface|trait|enum|const) NAME": ANY,
        rf"(?=[a-z]){_PHP_MODIFIERS}(?!return|echo|yield|throw|print)(?>[\w?|\\]++ )?\$NAME(?=;| =)": ANY,
        r"\$(?:this->)?NAME = ": ANY,
        r"case NAME(?: =|;)": ANY,
    },
    {
        r"f(?:unction|n) ?PARAMETERS": Pattern(r"\$(\w++)"),
        r"\$(?<=[( ]\$)NAME = ": ANY,
        r" as LIST([$&\w =>]++)\)": Pattern(r"\$(\w++)"),
    },
    braces=True,
)

_DEFINITIONS["r"] = Definitions({r"LIST([\w.]++) <- ": Pattern(r"(\w++)")})
_DEFINITIONS["perl"] = Definitions({r"sub NAME": ANY, r"(?:my|our) (?:[$@%]NAME|PARAMETERS)": EVERY_WORD})
_DEFINITIONS["lua"] = Definitions(
    {
        r"(?:local )?function (?>\w++[.:])*+NAME ?PARAMETERS": _PLAIN,
        rf"local {_TARGETS}(?! *+= *+require)": EVERY_WORD,
    }
)
# A variable that is set for one command is that command's.
_DEFINITIONS["shell"] = Definitions(
    {
        r"function NAME": ANY,
        r"NAME ?\(\)": ANY,
        r"(?:(?:local|export|readonly|declare|typeset)(?> -\w++)*+ )?NAME="
        r'(?:(?="  [a-z])|(?![^\s(]*+ ++[a-z]))': ANY,
        r"(?:local|for) NAME": ANY,
    },
    braces=True,
)
_DEFINITIONS["sql"] = Definitions(
    {
        r"(?i:create (?:or replace |temporary |unique )?(?:(?:table (?:if not exists )?(?>\w++\.)?NAME\s*+"
        r"PARAMETERS)))": name_first(after=r"(?=\s++\w)(?<!(?i:primary|foreign))(?<!(?i:constraint))"),
        r"(?i:create (?:or replace |materialized |unique )?(?:view|index|function|procedure|trigger|type) "
        r"(?:if not exists )?)(?>\w++\.)?NAME": ANY,
    }
)
_DEFINITIONS["css"] = Definitions(
    {
        r"(?:--|\$|@(?:mixin|keyframes|function) )LIST([\w-]++)": Pattern(r"(\w++)"),
        r"LIST([^{};\n]++)(?:\{|(?<=,))": Pattern(r"(?<=[.#-])([A-Za-z]\w*+)"),
    }
)
_DEFINITIONS["dockerfile"] = Definitions({r"(?:ARG|ENV) NAME": ANY, r"FROM \S++ (?i:as) NAME": ANY})
_DEFINITIONS["make"] = Definitions({r"(?<=\n)NAME[ \t]*+(?:[:?]?=|:)": ANY})
_DEFINITIONS["protobuf"] = Definitions(
    {r"(?:message|enum|service|rpc|oneof) NAME": ANY, r"(?!option )(?>[\w.<>,]++ (?!=))*+NAME = \d": ANY}
)


_DEFINITIONS["toml"] = Definitions(
    {
        # Tables whose keys are names of packages, or words to accept.
        r"\[(?=[^\]\n]*?(?:dependenc|requir|packages|words|identifiers|forbidden|preferred|libraries|"
        r"versions|sources|extras|features))[^\n]*+(?>\n(?!\[).*+)*+": ANY,
        r"LIST([\w-]++) *+=": EVERY_WORD,
    }
)


_DEFINITIONS["fish"] = Definitions({r"(?:function|for|set(?> --?\w++)*+) NAME": ANY})
_DEFINITIONS["just"] = Definitions({r"(?:export |alias )?LIST([\w-]++) *+:=": EVERY_WORD})
_DEFINITIONS["nix"] = Definitions({r"(?:let )?NAME = (?![\w.]*callPackage)": ANY})
_DEFINITIONS["ocaml"] = Definitions(
    {
        r"(?:let(?:%[\w.]++|[*+])?(?: rec)?|and) "
        r"(?!open\b|module\b|exception\b)LIST([\w ~?']++)[=:(]": EVERY_WORD,
        r"(?:val|external|exception|method|class|module(?: type| rec)?"
        r"|type(?: nonrec)?(?: '\w++| \([^()]*+\))?) NAME": ANY,
        r"(?:mutable )?NAME : ": ANY,
        r"\| NAME(?= of |\n)": ANY,
    },
    {r"[{;] (?:mutable )?NAME : ": ANY},
)
_DEFINITIONS["solidity"] = Definitions(
    {
        r"(?:function|event|error|modifier) NAME ?PARAMETERS": NAME_LAST,
        r"constructor ?PARAMETERS": NAME_LAST,
        r"enum NAME\s*+MEMBERS": _PLAIN,
        r"(?:(?:abstract )?contract|interface|library|struct|modifier|type) NAME": ANY,
        rf"(?:for \()?(?!pragma|emit|revert){_TYPE}NAME(?=\s*+[=;])": ANY,
        r"mapping ?\([^;\n]{1,200}\)(?> (?:public|private|internal))? NAME;": ANY,
    },
    braces=True,
)


@cache
def definitions_of(key: str) -> Definitions | None:
    """The key names a set of patterns above, or else lists the keywords that start a definition."""
    if " " in key:
        return Definitions({rf"{either(key)} ++NAME": ANY})
    return _DEFINITIONS[key] if key else None
