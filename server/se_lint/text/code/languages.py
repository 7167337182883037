"""Every programming language, as a list of its constructs. Earlier ones win where two start alike."""

from collections.abc import Callable
from functools import cache

from se_lint.text.code import names, special, yaml
from se_lint.text.code.lexer import Language, Syntax
from se_lint.text.code.syntax import (
    CHARACTER,
    JSX,
    SHEBANG,
    block_comment,
    fenced_string,
    heredoc,
    line_comment,
    regex_literal,
    skip,
    string,
)

SLASHES = line_comment("//", "///", "//!")
C_COMMENTS = (SLASHES, block_comment("/*", "*/", "/**", "/*!"))
NESTING_COMMENTS = (SLASHES, block_comment("/*", "*/", "/**", "/*!", nested=True))
HASH = (SHEBANG, line_comment("#"))
QUOTES = (string('"'), string("'"))
LONG_QUOTES = (string('"', multiline=True), string("'", multiline=True))
DOLLAR_BRACE = {r"\$\{": "}"}
HASH_BRACE = {r"\#\{": "}"}


def _python() -> Language:
    formatted = r"(?:(?<=\W[fFtT]{0})|(?<=\W[fF][rR]{0})|(?<=\W[rR][fF]{0}))"
    fields = {r"\{\{": "", r"\\N\{": "", r"\\(?=\{)": "", r"\{(?>[^{}'\"()\n]++)\}": "", r"\{": "}"}
    literals: list[Syntax] = []
    for quote in ('"""', "'''", '"', "'"):
        multiline = len(quote) == 3
        literals.append(string(quote, multiline=multiline, prefix=formatted.format(quote), code=fields))
        literals.append(string(quote, multiline=multiline))
    return Language(*HASH, *literals, names=names.PYTHON, is_docstring=special.python_docstrings)


def _javascript(*more: Syntax) -> Language:
    return Language(
        SHEBANG,
        line_comment("//"),
        block_comment("/*", "*/", "/**"),
        *QUOTES,
        string("`", multiline=True, code=DOLLAR_BRACE),
        regex_literal(),
        *more,
        names=names.JAVASCRIPT,
    )


def _c() -> Language:
    return Language(
        *C_COMMENTS,
        special.DIRECTIVE_MESSAGE,
        skip(r"\#[ \t]*+(?:include|import)[ \t]*+<[^<>\n]*+>"),
        fenced_string(r'"(?<=R")(?P<fence>[^\s()\\"]{0,16}+)\(', '){}"'),
        string('"'),
        CHARACTER,
        names=names.C,
    )


def _kotlin() -> Language:
    return Language(
        *NESTING_COMMENTS,
        skip(r"`[^`\n]*+`"),
        string('"""', escapes="", multiline=True, code={**DOLLAR_BRACE, '"(?=""")': ""}),
        string('"', code=DOLLAR_BRACE),
        CHARACTER,
        names=names.KOTLIN,
    )


def _dart(*more: Syntax) -> Language:
    quotes = ('"""', "'''", '"', "'")
    return Language(
        SHEBANG,
        *C_COMMENTS,
        *(
            string(quote, escapes="", multiline=len(quote) > 1, prefix=rf"(?<=\Wr{quote})")
            for quote in quotes
        ),
        *(string(quote, multiline=len(quote) > 1, code=DOLLAR_BRACE) for quote in quotes),
        *more,
        names=names.JAVA,
    )


def _csharp() -> Language:
    fields = {r"\{\{": "", r"\{": "}"}
    return Language(
        *C_COMMENTS,
        special.DIRECTIVE_MESSAGE,
        string('"', escapes="", multiline=True, prefix=r'(?:(?<=\$@")|(?<=@\$"))', code={'""': "", **fields}),
        string('"', escapes="", multiline=True, prefix='(?<=@")', code={'""': ""}),
        fenced_string('"(?P<fence>""++)', '"{}'),
        string('"', prefix=r'(?<=\$")', code=fields),
        string('"'),
        CHARACTER,
        names=names.JAVA,
    )


def _shell() -> Language:
    substitutions = {r"\$\(": ")", r"`[^`]*+`": "", r"\$\{(?>[^{}]++|\{[^{}]*+\})*+\}": ""}
    return Language(
        SHEBANG,
        line_comment("#", after=r"[\s;&]"),
        skip(
            r"\\(?s: \#|.)",
            r"\$\{(?>[^{}\n]++|\{[^{}\n]*+\})*+\}",
            r"\(\((?>[^()\n]++|\((?>[^()\n]++|\([^()\n]*+\))*+\))*+\)\)",
            "<<<",
        ),
        skip(r"`(?>[^`\\]++|\\(?s:.))*+`?"),
        heredoc(r"""<<-?[ \t]*+\\?["']?(?P<tag>[\w.-]++(?>(?: [\w.-]++)++(?=["']))?|[!@%+]++)"""),
        string("'", multiline=True, prefix=r"(?<=\$')"),
        string("'", escapes="", multiline=True),
        string('"', multiline=True, code=substitutions),
        names=names.SHELL,
    )


def _ruby() -> Language:
    return Language(
        *HASH,
        block_comment("\n=begin", "\n=end"),
        skip(
            r"\n__END__\n(?s:.*)", r"\$[^\w\s{]", r"""\?(?<![\w)\]]\?)\\?["'`#/](?![\w{])""", r"`(?<=[.:]`)"
        ),
        skip(r"def [`/%]", r":(?<!\w:)[/%](?=[\s,)\]])"),
        heredoc(
            r"""<<(?<![\w)]<<)(?:[~-]["'`]?|["'`]|(?=[A-Z_]|e(?:o[a-z]|nd)))(?P<tag>[\w.-]+?(?=["'`])|\w++|[^\w\s"']{1,8}+(?=["']))"""
        ),
        *(string(quote, multiline=True, code=HASH_BRACE) for quote in '"`'),
        string("'", multiline=True),
        special.RUBY_PERCENT,
        regex_literal(multiline=True),
        names=names.RUBY,
    )


def _perl() -> Language:
    return Language(
        *HASH,
        special.POD,
        skip(r"\n__(?:END|DATA)__\b(?>\n(?!=[a-z])|.++)*+", r"""\$[#"'`/]""", r"'(?<=\w')(?<!\bq')(?=\w)"),
        skip(r"""\*["'`]\s""", r"//(?==|\s)", r"sub \w++", r"\nformat \w*+ ?=\n(?>(?!\.\n).*+\n)*+"),
        heredoc(
            r"""<<~?(?: ?["'`]|\\|(?=[A-Za-z_]))(?P<tag>[\w. -]+?(?=["'`])|\w++|[^\w\s"']{1,8}+(?=["']))"""
        ),
        *special.PERL_QUOTES,
        *LONG_QUOTES,
        string("`", multiline=True),
        regex_literal(multiline=True),
        names=names.PERL,
    )


# Each is put together when a file first needs it.
_LANGUAGES: dict[str, Callable[[], Language]] = {
    "python": _python,
    "javascript": lambda: _javascript(JSX),
    "typescript": _javascript,
    "tsx": lambda: _javascript(JSX),
    "java": lambda: Language(
        *C_COMMENTS, string('"""', multiline=True), string('"'), CHARACTER, names=names.JAVA
    ),
    "kotlin": _kotlin,
    "scala": _kotlin,
    "groovy": lambda: _dart(regex_literal()),
    "dart": _dart,
    "go": lambda: Language(
        # The comment before `import "C"` is a C program.
        skip(r'/\*(?>[^*/]++|\*(?!/)|/(?!\*))*+\*/\s*+import "C"', r"//(?:[a-z]++:\w|export |line ).*"),
        skip(r'//(?<=\n\n//)(?>.*+\n//)*+.*+\nimport "C"'),
        skip(r"// ?(?:Unordered o|O)utput:.*+(?>\n[ \t]*+//.*+)*+"),
        line_comment("//", unless=r"[a-z]++:\w|export | ?(?:Unordered o|O)utput:"),
        block_comment("/*", "*/"),
        string('"'),
        string("`", escapes="", multiline=True),
        CHARACTER,
        names=names.GO,
    ),
    "rust": lambda: Language(
        *NESTING_COMMENTS,
        fenced_string(r'r(?:(?<!\wr)|(?<=\W[bc]r))(?P<fence>\#*+)"', '"{}'),
        string('"', multiline=True),
        CHARACTER,
        names=names.RUST,
    ),
    "c": _c,
    "cpp": _c,
    "csharp": _csharp,
    "swift": lambda: Language(
        *NESTING_COMMENTS,
        skip(r'\#"""\n(?>[^"]++|"(?!""\#))*+(?:"""\#)?'),
        fenced_string(r'\#(?<!\#\#)(?P<fence>\#*+)"', '"#{}'),
        skip(r"\#/(?>[^/]++|/(?!\#))*+"),
        string('"""', multiline=True, code={r"\\\(": ")"}),
        string('"', code={r"\\\(": ")"}),
        regex_literal(),
        names=names.SWIFT,
    ),
    "zig": lambda: Language(
        SLASHES,
        skip(r"\\\\.*"),
        string('"'),
        CHARACTER,
        names=names.after_keywords(r"(?:pub\x20)?(?:fn|const|var)"),
    ),
    "protobuf": lambda: Language(*C_COMMENTS, *QUOTES, names=names.PROTOBUF),
    "ruby": _ruby,
    "php": lambda: Language(
        *special.OUTSIDE_PHP,
        line_comment("//", rest=r"(?>[^?\n]++|\?(?!>))*+"),
        line_comment("#", unless=r"\[", rest=r"(?>[^?\n]++|\?(?!>))*+"),
        block_comment("/*", "*/", "/**"),
        heredoc(r"""<<<[ \t]*+["']?(?P<tag>\w++)""", is_loose=True),
        string('"', multiline=True, code={r"\{(?=\$)": "}"}),
        string("'", multiline=True),
        string("`", multiline=True),
        names=names.PHP,
    ),
    "perl": _perl,
    "lua": lambda: Language(
        SHEBANG,
        block_comment("--[[", "]]"),
        line_comment("--", "---", unless=r"\[=*+\["),
        fenced_string(r"\[(?P<fence>=*+)\[", "]{}]"),
        *QUOTES,
        names=names.LUA,
    ),
    "r": lambda: Language(
        SHEBANG,
        line_comment("#", "#'"),
        skip("`[^`]*+`"),
        fenced_string(r'"(?<=\W[rR]")(?P<fence>-*+)\(', '){}"'),
        *LONG_QUOTES,
        names=names.R,
    ),
    "julia": lambda: Language(
        block_comment("#=", "=#", nested=True),
        *HASH,
        *(string(quote, multiline=True, code={r"\$\(": ")"}) for quote in ('"""', '"', "`")),
        CHARACTER,
        names=names.after_keywords(r"function macro module const (?:mutable\x20)?struct"),
    ),
    "elixir": lambda: Language(
        *HASH,
        skip(r"\?(?<!\w\?)\\?."),
        *(string(quote, multiline=True, code=HASH_BRACE) for quote in ('"""', "'''", '"', "'")),
        special.ELIXIR_SIGIL,
        names=names.after_keywords("defp? defmodule defmacrop?"),
    ),
    "erlang": lambda: Language(SHEBANG, line_comment("%"), skip(r"\$\\?."), *LONG_QUOTES),
    "haskell": lambda: Language(
        skip(r"\{-\#[^#]*+\#-\}", r"\[\w++\|(?>[^|\[]++|\|(?!\])|\[(?!\w++\|))*+\|\]"),
        block_comment("{-", "-}", "{-|", nested=True),
        line_comment("--", after=r"[\s\w)]", unless=r"-*+[!#$%&*+./<=>?@^|~]"),
        string('"""', multiline=True),
        string('"'),
        CHARACTER,
        names=names.after_keywords("data newtype type"),
    ),
    "lisp": lambda: Language(
        line_comment(";"), block_comment("#|", "|#"), skip(r"\\.", r'\?[";]'), string('"', multiline=True)
    ),
    "shell": _shell,
    "powershell": lambda: Language(
        block_comment("<#", "#>"),
        SHEBANG,
        line_comment("#", after=r"[\s;]", unless="[Rr]equires"),
        skip("`."),
        fenced_string(r"""@(?P<fence>["'])(?=\n)""", "\n{}@"),
        string('"', escapes="`", multiline=True, code={r"\$\(": ")"}),
        string("'", escapes="", multiline=True),
    ),
    "sql": lambda: Language(
        line_comment("--"),
        skip(r"/\*[!+](?>[^*]++|\*(?!/))*+", r'"[^"]*+"', r"`[^`]*+`"),
        # MySQL's comment, Oracle's string and SQL Server's name.
        skip(
            r"\#(?<=\s\#) .*",
            r"'(?<=\W[qQ]')\[(?>[^\]]++|\](?!'))*+(?:\]')?",
            r"\[(?<![\w)\]]\[)\w[^\[\]\n'-]*+(?:--|')[^\[\]\n]*+\]",
        ),
        block_comment("/*", "*/"),
        special.SQL_DOLLAR_QUOTE,
        # Whether a backslash escapes a quote depends on the database: go by what follows it.
        string(
            "'", escapes="", multiline=True, code={"''": "", r"\\\\": "", r"\\'(?![\s,;)]|'(?![\s,;)]))": ""}
        ),
        names=names.SQL,
    ),
    "css": lambda: Language(
        block_comment("/*", "*/"), skip(r"""url\([^()"'\n]*+\)"""), *QUOTES, names=names.CSS
    ),
    "scss": lambda: Language(*C_COMMENTS, skip(r"""url\([^()"'\n]*+\)"""), *QUOTES, names=names.CSS),
    "yaml": lambda: Language(
        yaml.PACKAGE_LISTS,
        yaml.SCALARS,
        line_comment("#", after=r"\s"),
        string('"', multiline=True, prefix=r'(?<=[\s\[{,:]")'),
        string("'", escapes="", multiline=True, prefix=r"(?<=[\s\[{,:]')", code={"''": ""}),
    ),
    "toml": lambda: Language(
        line_comment("#"),
        string('"""', multiline=True),
        string("'''", escapes="", multiline=True),
        string('"'),
        string("'", escapes=""),
        names=names.TOML,
    ),
    "json": lambda: Language(line_comment("//"), block_comment("/*", "*/"), *QUOTES),
    "ini": lambda: Language(special.INI_VALUE, *special.whole_line_comments("#", ";")),
    "list": lambda: Language(skip(r'="[^"]*+"'), *special.whole_line_comments("#")),
    "dockerfile": lambda: Language(
        skip(r"\n\# ?(?:syntax|escape|check)=.*"),
        heredoc(r"""<<(?<!<<<)-?["']?(?P<tag>[A-Za-z_]\w*+)"""),
        *special.whole_line_comments("#"),
        *QUOTES,
        names=names.DOCKERFILE,
    ),
    "make": lambda: Language(
        SHEBANG,
        skip(r"\n[\w$(][^\n#=:;]*+:[^\n#=;]*+;.*"),  # A recipe on its rule's line
        skip(
            r"\n(?:export |override )?define\b(?>\n(?!endef)|.++)*+",
            r"\n\t(?![ \t@]*+\#)(?>[^\\\n]++|\\(?s:.))*+",
            r"\\.",
        ),
        skip(r"\$\((?>[^()\n]++|\([^()\n]*+\))*+\)"),
        line_comment("#", after=r"[\s@]"),
        names=names.MAKE,
    ),
    "cmake": lambda: Language(
        block_comment("#[[", "]]"),
        line_comment("#", unless=r"\[=*+\["),
        skip(r"\\."),
        fenced_string(r"\[(?P<fence>=*+)\[", "]{}]"),
        string('"', multiline=True),
    ),
    "terraform": lambda: Language(
        line_comment("#"),
        *C_COMMENTS,
        heredoc(r"<<-?(?P<tag>\w++)", is_loose=True),
        string('"', code=DOLLAR_BRACE),
    ),
    "graphql": lambda: Language(
        line_comment("#"),
        string('"""', multiline=True),
        string('"'),
        names=names.after_keywords("type input enum interface union query mutation fragment"),
    ),
}


@cache
def language_of(file_type: str) -> Language | None:
    return _LANGUAGES[file_type]() if file_type in _LANGUAGES else None
