"""What a definition looks like in each language."""

from se_lint.text.code.definitions import EVERY_WORD, NAME_LAST, Definition, Definitions, Place, name_first
from se_lint.text.scanning import Pattern, either, keyword

ANY, STATEMENT, FOREIGN_BLOCK = Place


def _modifiers(words: str) -> str:
    return rf"(?>{either(words)}[ \t]++)*+"


_ANNOTATION = r"@[\w.:]++(?>\([^()]*+\))?"
_ANNOTATIONS = rf"(?>{_ANNOTATION}[ \t]++)*+"
_PLAIN = name_first()
# Takes the next line with it, as the name there is the supertype's.
_OVERRIDE = {rf"@(?:\w++\.)?[Oo]verride\b\s*+(?>{_ANNOTATION}\s*+)*+[^\n(]*+": ANY}
_TARGETS = r"LIST(\w++(?>, ?\w++)*+)"

PYTHON = Definitions(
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
JAVASCRIPT = Definitions(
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

C = Definitions(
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
JAVA = Definitions(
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
KOTLIN = Definitions(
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
SWIFT = Definitions(
    {
        rf"{_SWIFT_MODIFIERS}(?:func NAME|init\??)GENERICSPARAMETERS": name_first(r"\w++\s(?=\w++:)"),
        rf"{_SWIFT_MODIFIERS}(?:let|var|class|struct|enum|protocol|actor|typealias|associatedtype) NAME": ANY,
        rf"case {_TARGETS}(?=[\n(]| = )": EVERY_WORD,
        r"for NAME in": ANY,
    },
    braces=True,
)

_GO_FIELDS = Pattern(r"\n[ \t]*+(\w++)(?=[ \t]++[^\s\"]|[,(])")
GO = Definitions(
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
RUST = Definitions(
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

RUBY = Definitions(
    {
        r"(?:private )?def (?:self\.)?NAME[?!=]?(?:PARAMETERS)?": _PLAIN,
        r"(?:class|module) (?>\w++::)*+NAME": ANY,
        r"@{0,2}NAME (?:\|\|)?=(?![=~>])": ANY,
        r"attr_(?:reader|writer|accessor) LIST(.*)": EVERY_WORD,
    },
    {r" \|(?:(?<=do \|)|(?<=\{ \|))LIST([\w, ]++)\|": EVERY_WORD},
)

_PHP_MODIFIERS = _modifiers("public private protected static final abstract readonly var")
PHP = Definitions(
    {
        rf"{_PHP_MODIFIERS}function &?NAME ?PARAMETERS": Pattern(r"\$(\w++)"),
        rf"{_PHP_MODIFIERS}(?:class|interface|trait|enum|const) NAME": ANY,
        rf"(?=[a-z]){_PHP_MODIFIERS}(?!return|echo|yield|throw|print)(?>[\w?|\\]++ )?\$NAME(?=;| =)": ANY,
        r"\$(?:this->)?NAME = ": ANY,
    },
    braces=True,
)

R = Definitions({r"LIST([\w.]++) <- ": Pattern(r"(\w++)")})
PERL = Definitions({r"sub NAME": ANY, r"(?:my|our) (?:[$@%]NAME|PARAMETERS)": EVERY_WORD})
LUA = Definitions(
    {
        r"(?:local )?function (?>\w++[.:])*+NAME ?PARAMETERS": _PLAIN,
        rf"local {_TARGETS}(?! *+= *+require)": EVERY_WORD,
    }
)
# A variable that is set for one command is that command's.
SHELL = Definitions(
    {
        r"function NAME": ANY,
        r"NAME ?\(\)": ANY,
        r"(?:(?:local|export|readonly|declare|typeset)(?> -\w++)*+ )?NAME=(?![^\s(]*+ ++[a-z])": ANY,
        r"(?:local|for) NAME": ANY,
    },
    braces=True,
)
SQL = Definitions(
    {
        r"(?i:create (?:or replace |temporary |unique )?(?:(?:table (?:if not exists )?(?>\w++\.)?NAME\s*+"
        r"PARAMETERS)))": name_first(after=r"(?=\s++\w)(?<!(?i:primary|foreign))(?<!(?i:constraint))"),
        r"(?i:create (?:or replace |materialized |unique )?(?:view|index|function|procedure|trigger|type) "
        r"(?:if not exists )?)(?>\w++\.)?NAME": ANY,
    }
)
CSS = Definitions(
    {
        r"(?:--|\$|@(?:mixin|keyframes|function) )LIST([\w-]++)": Pattern(r"(\w++)"),
        r"LIST([^{};\n]++)(?:\{|(?<=,))": Pattern(r"(?<=[.#-])([A-Za-z]\w*+)"),
    }
)
DOCKERFILE = Definitions({r"(?:ARG|ENV) NAME": ANY, r"FROM \S++ (?i:as) NAME": ANY})
MAKE = Definitions({r"(?<=\n)NAME[ \t]*+(?:[:?]?=|:)": ANY})
PROTOBUF = Definitions(
    {r"(?:message|enum|service|rpc|oneof) NAME": ANY, r"(?!option )(?>[\w.<>,]++ (?!=))*+NAME = \d": ANY}
)


TOML = Definitions(
    {
        # Tables whose keys are names of packages, or words to accept.
        r"\[(?=[^\]\n]*?(?:dependenc|requir|packages|words|identifiers|forbidden|preferred|libraries|"
        r"versions|sources|extras|features))[^\n]*+(?>\n(?!\[).*+)*+": ANY,
        r"LIST([\w-]++) *+=": EVERY_WORD,
    }
)


def after_keywords(words: str) -> Definitions:
    """For a language whose definitions each start a line with a keyword."""
    return Definitions({rf"{either(words)} ++NAME": ANY})
