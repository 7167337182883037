"""Finds names where they are defined, in code whose comments and strings are blanked."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from se_lint.text.scanning import (
    Pattern,
    Scanner,
    either,
    keyword,
    previous_character,
)
from se_lint.text.spans import Kind, Region


class Position(Enum):
    ANY = auto()
    # Not after an open bracket or a comma, where the same text is a keyword argument or a key.
    STATEMENT = auto()
    # Opens a block whose members have the names that another's API gave them.
    FOREIGN_BLOCK = auto()


# Where the definition may stand, and the pattern whose groups are the names in its list, if it has one.
Definition = Position | Pattern

_NESTED = r"[^()]*+"
for _ in range(3):
    _NESTED = rf"(?>[^()]++|\({_NESTED}\))*+"

_PLACEHOLDERS = {
    "NAME": r"((?!\d)\w++)",
    "PARAMETERS": rf"\(({_NESTED})\)",
    "MEMBERS": r"\{((?>[^{}]++|\{[^{}]*+\})*+)\}",
    "GENERICS": r"(?><(?>[^<>;{}]++|<(?>[^<>;{}]++|<[^<>;{}]*+>)*+>)*+>)?",
}


class _Row(NamedTuple):
    place: Position
    # How many groups before the end of the row's pattern its name is; 0 if it has none.
    name: int
    items: Pattern | None


class Definitions:
    """Patterns for definitions, tried at the start of each line or else anywhere.

    In a pattern, NAME stands for a defined name. PARAMETERS (in round brackets), MEMBERS (in braces) and
    LIST(...) stand for a list of them, which the row's own pattern takes apart. GENERICS is an optional <T>.
    A pattern has at most a name and then a list, and no other group may capture.
    With `braces`, a statement that follows `{` or `;` counts as a line too.
    """

    def __init__(
        self,
        lines: Mapping[str, Definition],
        anywhere: Mapping[str, Definition] | None = None,
        *,
        only: str = "",
        braces: bool = False,
    ) -> None:
        self._tables = (anywhere or {}, lines)
        self._only = only
        self._braces = braces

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

    def spans(self, source: str) -> list[Region]:
        code = source.replace("{ ", "{\n").replace("; ", ";\n") if self._braces else source
        found: list[tuple[int, int]] = []
        statement, foreign_block = Position.STATEMENT, Position.FOREIGN_BLOCK
        for scanner in self._scanners:
            actions, foreign_end = scanner.actions, 0
            for match in scanner.regex.finditer(code):
                place, name, items = actions[match.lastgroup]
                if place is statement:
                    if previous_character(code, match.start()) in ("(", ",", "[", "{"):
                        continue
                elif place is foreign_block and match.start() >= foreign_end and source[match.end()] == "\n":
                    indent = match[0][: -len(match[0].lstrip())]
                    foreign_end = code.find(f"{indent}}}", match.end()) % len(code)
                row_end = match.lastindex or 0
                if name and not (foreign_end and match.start() < foreign_end):
                    found.append(match.span(row_end - name))
                if items:
                    start, end = match.span(row_end - 1)
                    if end - start > 2:
                        found += [item.span(1) for item in items.regex.finditer(code, start, end)]
        kind = Kind.NAME
        distinct = found if len(self._scanners) == 1 else set(found)
        return [(start, end, kind) for start, end in distinct if end - start > 2]


def _row(pattern: str, definition: Definition) -> _Row:
    groups = re.findall("NAME|PARAMETERS|MEMBERS|LIST", pattern)
    name = len(groups) if groups[:1] == ["NAME"] else 0
    if isinstance(definition, Pattern):
        return _Row(Position.ANY, name, definition)
    return _Row(definition, name, None)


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
    return Pattern(rf"\s*+{modifiers}[*&.]*+(?:(?!self\b|\d)(\w++){after})?{_ITEM_REST}")


# For lists such as `const char *a, Map<K, V> b = c`.
NAME_LAST = Pattern(
    rf"(?>[^\w,=(\[{{<]++|{_BRACKETED}|\w++(?!\s*+(?:[,=]|\Z|\[\w*+\]\s*+(?:,|\Z))))*+"
    rf"(?:(?:(?<=[\w>\]?*&.]\s)|(?<=[*&]))(\w++))?{_ITEM_REST}"
)
EVERY_WORD = Pattern(r"(?<![\w.])(?!mut\b|ref\b|\d)(\w++)(?![.(\[])")


ANY, STATEMENT, FOREIGN_BLOCK = Position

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

_DEFINITIONS["python"] = Definitions(
    {
        r"(?:async )?def NAME(?>\[[^()]*+)?(?:PARAMETERS)?": _PLAIN,
        r"(?:self\.|cls\.)?NAME(?: ?=(?!=)|(?<!else)(?<!try)(?<!except)(?<!finally): ?[\w\"])": STATEMENT,
        r"(?:class|type) NAME": ANY,
        rf"(?:async )?for \(?{_TARGETS}": EVERY_WORD,
        r"LIST(\w++(?>, \w++)++) = ": EVERY_WORD,
        r"(?:async )?(?:with|except) .*(?<= as )NAME:": ANY,
        **_OVERRIDE,
    },
    only=r"(?=[\w@])(?!(?:if|return|elif|raise|else)\b|(?>self\.)?+\w++[(.\[])",
)

_JS_PARAMETERS = name_first(rf"{_ANNOTATION}|(?:public|private|protected|readonly|override)\s")
_JS_MODIFIERS = _modifiers("export default async static public private protected readonly abstract get set")
_DEFINITIONS["javascript"] = Definitions(
    {
        rf"{_JS_MODIFIERS}(?:const )?enum NAME\s*+MEMBERS": _PLAIN,
        rf"{_JS_MODIFIERS}(?:for ?(?:await )?\()?"
        r"(?:const|let|var|class|interface|namespace|type(?= \w++(?:<| =))) NAME(?! = require\()": ANY,
        rf"{_JS_MODIFIERS}(?:const|let|var) \[{_TARGETS}": EVERY_WORD,
        r"(?:export )?declare (?:module|global)\b.*\{(?=\n)": FOREIGN_BLOCK,
        rf"{_JS_MODIFIERS}(?!(?:if|for|while|switch|catch|with|function|return)\b)[#*]?(?:constructor|NAME)"
        r"GENERICS ?PARAMETERS(?= ?\{|: )": _JS_PARAMETERS,
        r"(?:this\.|exports\.|\w++\.prototype\.)NAME = ": ANY,
        r"(?=(?:static|public|private|protected|readonly) |#)"
        rf"{_JS_MODIFIERS}#?NAME(?=[?!]?:| =|;)": ANY,
        r"(?!default:)NAME\??: [^\n,(}]*+(?<=;)": ANY,
    },
    {
        rf"{keyword('function')}(?<!declare function)[ *]*+(?:NAME)?GENERICS ?PARAMETERS": _JS_PARAMETERS,
        r"\(LIST([^()]++)\)(?>: [\w<>\[\]]++)? =>": _JS_PARAMETERS,
    },
    only=r"(?=[\w#*])(?!(?:if|return|else|case|import)\b|(?>this\.|exports\.)?+\w++\.(?!prototype))",
    braces=True,
)

_NOT_A_TYPE = either(
    "return else new delete throw goto case await yield import package using namespace friend extern assert "
    "co_return co_await sizeof if while for do in is as from where select extends implements throws"
)
# The modifiers and the type that come before a declared name.
_TYPE = (
    rf"(?>(?!{_NOT_A_TYPE}\b|override\b)[A-Za-z_][\w:.]*+(?<!:)GENERICS(?>::\w++)?(?>\[,*+\]|\?)*+"
    r"(?>[ \t]++[*&]*+|[*&]++)[ \t]*+(?=[A-Za-z_]))++"
)
_BODY = r"(?=\s*+(?>(?:const|noexcept|final)\s*+)*+(?:[{:]|->|=>|throws\b|where\b))"
_TYPE_NAMES: dict[str, Definition] = {
    rf"{_modifiers('typedef public private protected internal static')}enum(?: class)?(?: NAME)?"
    r"[\w :]*+\s*+MEMBERS": name_first(_ANNOTATION + r"|\[[^\[\]]*+\]|\#.*"),
    rf"{_modifiers('typedef public private protected internal static final abstract sealed partial')}"
    r"(?:class|struct|union|@?interface|namespace) (?:[A-Z_]++ (?=[A-Z]))?NAME"
    r"(?=GENERICS\s*+(?:[{:]|extends|implements|final))": ANY,
}
_VARIABLE_END = r"(?=\s*+(?:[=;,\[{]|: |in\b))"

# Calls, assignments and control flow, which most lines are.
_NO_STATEMENT = (
    r"(?=[\w#}@<])(?!\w++(?:[.\[;,)]|->| [-+|&]?=)|(?:if|return|else|case|while)\b|(?<!\n)(?!for)\w++ ?\()"
)

_DEFINITIONS["c"] = Definitions(
    {
        r"\#[ \t]*+define[ \t]++NAME": ANY,
        r"\}[ \t]*+NAME;": ANY,
        **_TYPE_NAMES,
        r"using NAME =": ANY,
        r"LIST(\w++ [\w *]++,[\w, *]++;)": Pattern(r"\b(\w++)[,;]"),
        rf"(?:(?:for ?\()?{_TYPE}(?>\w++::)*+|(?<=\n)(?![A-Z_]++\b)(?=\w++ ?\())"
        rf"NAME(?:{_VARIABLE_END}| ?PARAMETERS{_BODY})": NAME_LAST,
        r"[\w *]++\(\*NAME\) ?\(": ANY,
    },
    only=_NO_STATEMENT,
    braces=True,
)
_DEFINITIONS["java"] = Definitions(
    {
        **_OVERRIDE,
        **_TYPE_NAMES,
        r"(?:public|private|protected|internal) \w++PARAMETERS": NAME_LAST,
        rf"(?:for(?:each)? ?\(|[\w ]*+(?=<)(?<= )GENERICS )?{_ANNOTATIONS}{_TYPE}"
        rf"NAME(?:{_VARIABLE_END}|GENERICS ?PARAMETERS)": NAME_LAST,
    },
    only=_NO_STATEMENT,
    braces=True,
)

_KOTLIN_MODIFIERS = _ANNOTATIONS + _modifiers(
    "public private protected internal open abstract final sealed data inline suspend const lateinit "
    "operator infix inner value annotation companion case implicit lazy"
)
_KOTLIN_PARAMETERS = name_first(
    rf"{_ANNOTATION}|(?:va[lr]|vararg|private|public|protected|internal)\s", "(?=:)"
)
_DEFINITIONS["kotlin"] = Definitions(
    {
        rf"{_KOTLIN_MODIFIERS}enum class NAME[^{{}}\n]*+MEMBERS": _PLAIN,
        rf"{_KOTLIN_MODIFIERS}(?:fun|def|class|interface|object|trait|typealias) GENERICS ?"
        r"(?>\w++GENERICS\??\.)*+NAMEGENERICS(?:PARAMETERS)?": _KOTLIN_PARAMETERS,
        rf"{_KOTLIN_MODIFIERS}va[lr] (?>\w++\.)*+NAME": ANY,
        r"for \(NAME in": ANY,
    },
    braces=True,
)

_SWIFT_MODIFIERS = _ANNOTATIONS + _modifiers(
    r"public private(?:\(set\))? fileprivate internal open static final mutating lazy weak indirect "
    r"convenience required class(?=\x20(?:func|var)) if guard"
)
_DEFINITIONS["swift"] = Definitions(
    {
        rf"{_SWIFT_MODIFIERS}(?:func NAME|init\??)GENERICSPARAMETERS": name_first(r"\w++\s(?=\w++:)"),
        rf"{_SWIFT_MODIFIERS}(?:let|var|class|struct|enum|protocol|actor|typealias|associatedtype) NAME": ANY,
        rf"case {_TARGETS}(?=[\n(]| = )": EVERY_WORD,
        r"for NAME in": ANY,
    },
    braces=True,
)

_GO_FIELDS = Pattern(r"\n[ \t]*+(\w++)(?=[ \t]++[^\s\"]|[,(])")
_DEFINITIONS["go"] = Definitions(
    {
        r"func (?>\([^()]*+\) )?NAME(?>\[[^()]*+)?PARAMETERS": name_first(after=r"(?=\s++\S|,)"),
        r"type NAME(?>\[[^\n{]*\])?(?: (?:struct|interface) ?MEMBERS)?": _GO_FIELDS,
        r"(?:var|const|type) PARAMETERS": Pattern(r"\n\t(\w++)(?!:)"),
        rf"(?:var|const) {_TARGETS}": EVERY_WORD,
        rf"(?:(?:if|for|switch) )?{_TARGETS} :=": EVERY_WORD,
    },
    braces=True,
)

_PUB = r"(?>pub(?>\([^()]*+\))? )?"
_RUST_ITEMS = name_first(r"\#\[[^\[\]]*+\]|pub\b(?>\([^()]*+\))?|&?mut\s")
_EXTERN = r'extern "? *+'
_DEFINITIONS["rust"] = Definitions(
    {
        rf"(?:unsafe )?(?:impl\b[^{{}};\n]* for [^{{}};]{{0,300}}+|{_EXTERN})\{{(?=\n)": FOREIGN_BLOCK,
        rf"{_PUB}{_modifiers('const async unsafe default')}(?:{_EXTERN})?"
        "fn NAMEGENERICSPARAMETERS": _RUST_ITEMS,
        rf"{_PUB}(?:struct|enum|union) NAMEGENERICS(?: ?MEMBERS)?": _RUST_ITEMS,
        rf"(?:{_PUB}(?:trait|type|mod|const|static|macro_rules!)|let|for) (?:mut )?"
        r"NAME(?![(]|::| \{ \w)": ANY,
        r"let \(LIST([\w, ]++)\)": EVERY_WORD,
    },
    braces=True,
)

_DEFINITIONS["ruby"] = Definitions(
    {
        r"(?:private )?def (?:self\.)?NAME[?!=]?(?:PARAMETERS)?": _PLAIN,
        r"(?:class|module) (?>\w++::)*+NAME": ANY,
        r"@{0,2}NAME (?:\|\|)?=(?![=~>])": ANY,
        r"attr_(?:reader|writer|accessor) LIST(.*)": EVERY_WORD,
    },
    {r" \|(?:(?<=do \|)|(?<=\{ \|))LIST([\w, ]++)\|": EVERY_WORD},
)

_PHP_MODIFIERS = _modifiers("public private protected static final abstract readonly var")
_DEFINITIONS["php"] = Definitions(
    {
        rf"{_PHP_MODIFIERS}function &?NAME ?PARAMETERS": Pattern(r"\$(\w++)"),
        rf"{_PHP_MODIFIERS}(?:class|interface|trait|enum|const) NAME": ANY,
        rf"(?=[a-z]){_PHP_MODIFIERS}(?!return|echo|yield|throw|print)(?>[\w?|\\]++ )?\$NAME(?=;| =)": ANY,
        r"\$(?:this->)?NAME = ": ANY,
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
        r"(?:(?:local|export|readonly|declare|typeset)(?> -\w++)*+ )?NAME=(?![^\s(]*+ ++[a-z])": ANY,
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
        r"(?:[{;] )?(?:mutable )?NAME : ": ANY,
        r"\| NAME(?= of |\n)": ANY,
    }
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
