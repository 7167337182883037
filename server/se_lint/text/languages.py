"""The one table of file types: what each is called, and how it is read. A new language is one entry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from se_lint.text.code import special
from se_lint.text.code.syntax import (
    CHARACTER,
    FIELD,
    JSX,
    SHEBANG,
    UNPRIMED_CHARACTER,
    Syntax,
    block_comment,
    bracketed,
    fenced_string,
    heredoc,
    line_comment,
    regex_literal,
    skip,
    string,
    unless_before,
)


class Language(NamedTuple):
    # Its extensions (.x), file names (/x; /x* also with any suffix), and other names as editors, code fences
    # and shebangs give them. All in lower case.
    names: str
    # How to write a comment: the opener, and the closer unless the line's end does its job.
    comment: str = ""
    # For a document, the function in `markup` that reads it. It is imported on first use.
    reader: str = ""
    # For code, its constructs. Earlier ones win where two start alike. They are put together on first use.
    syntax: Callable[[], Sequence[Syntax]] | None = None
    # A key of `code.definitions`, or the keywords that start a definition.
    definitions: str = ""
    has_docstrings: bool = False
    # Independent parsers of the language: a lexer's alias, and a grammar's name.
    pygments: str = ""
    tree_sitter: str = ""


SLASHES = line_comment("//", "///", "//!")
C_COMMENTS = (SLASHES, block_comment("/*", "*/", "/**", "/*!"))
NESTING_COMMENTS = (SLASHES, block_comment("/*", "*/", "/**", "/*!", nested=True))
HASH = (SHEBANG, special.CELL_OPTION, line_comment("#", unless=r"\|"))
QUOTES = (string('"'), string("'"))
LONG_QUOTES = (string('"', multiline=True), string("'", multiline=True))
CSS_URL = skip(r"""\((?<=(?i:url)\()(?!\s*+["'])(?>[^()\\\n]++|\\.|\([^()\n]*+\))*+\)""", r"\\.")
DOLLAR_BRACE = {r"\$\{": "}"}
# Quotes just before the closing three are text.
MORE_QUOTES = {'"(?=""")': ""}
HASH_BRACE = {r"\#\{": "}"}


def _python() -> list[Syntax]:
    formatted = r"(?:(?<=\W[fFtT]{0})|(?<=\W[fFtT][rR]{0})|(?<=\W[rR][fFtT]{0}))"
    fields = {r"\{\{": "", r"\\N\{": "", r"\\(?=\{)": "", r"\{(?>[^{}'\"()\n]++)\}": "", r"\{": "field"}
    literals: list[Syntax] = []
    for quote in ('"""', "'''", '"', "'"):
        multiline = len(quote) == 3
        literals.append(string(quote, multiline=multiline, prefix=formatted.format(quote), code=fields))
        literals.append(string(quote, multiline=multiline))
    return [*HASH, *literals, FIELD]


def _javascript(*more: Syntax) -> list[Syntax]:
    return [
        SHEBANG,
        skip(r"//\| [\w-]++:.*"),  # A setting of a Quarto cell
        line_comment("//", unless=r"\| [\w-]++:"),
        block_comment("/*", "*/", "/**"),
        *QUOTES,
        string("`", multiline=True, code=DOLLAR_BRACE),
        regex_literal(),
        *more,
    ]


def _c() -> list[Syntax]:
    return [
        *C_COMMENTS,
        special.DIRECTIVE_MESSAGE,
        skip(r"\#[ \t]*+(?:include|import)[ \t]*+<[^<>\n]*+>"),
        fenced_string(r'"(?<=R")([^\s()\\"]{0,16}+)\(', '){}"'),
        string('"'),
        # A digit separator, and a constant of one character or several.
        skip(r"'(?<=[\da-fA-F]')(?<!u8')(?=[\da-fA-F])", r"'(?>[^'\\\n]|\\.){1,12}+'"),
    ]


def _kotlin() -> list[Syntax]:
    return [
        *NESTING_COMMENTS,
        special.BACKTICK_NAME,
        # With a prefix of dollars, it takes as many to start an interpolation.
        string(
            '"""', escapes="", multiline=True, prefix=r'(?<=\$\$""")', code={r"\$\$\{": "}", **MORE_QUOTES}
        ),
        string('"', prefix=r'(?<=\$\$")', code={r"\$\$\{": "}"}),
        string('"""', escapes="", multiline=True, code={**DOLLAR_BRACE, **MORE_QUOTES}),
        string('"', code=DOLLAR_BRACE),
        CHARACTER,
    ]


def _scala() -> list[Syntax]:
    code = {r"\$[$\"]": "", **DOLLAR_BRACE}
    return [
        *NESTING_COMMENTS,
        special.BACKTICK_NAME,
        string('"""', escapes="", multiline=True, prefix=r'(?<=\w""")', code={**code, **MORE_QUOTES}),
        string('"""', escapes="", multiline=True, code=MORE_QUOTES),
        string('"', prefix=r'(?<=\w")', code=code),
        string('"'),
        CHARACTER,
        JSX,
    ]


def _dart() -> list[Syntax]:
    quotes = ('"""', "'''", '"', "'")
    return [
        SHEBANG,
        *NESTING_COMMENTS,
        *(
            string(quote, escapes="", multiline=len(quote) > 1, prefix=rf"(?<=\Wr{quote})")
            for quote in quotes
        ),
        *(string(quote, multiline=len(quote) > 1, code=DOLLAR_BRACE) for quote in quotes),
    ]


def _go() -> list[Syntax]:
    # The comment before an import of "C" is a C program.
    cgo = r'\s*+(?:import\s*+\(?\s*+)?"C"[ \t]*+[\n/;)]'
    return [
        skip(
            r"//(?:nolint:\S++(?= //)|(?:[a-z]++:\w|export |line ).*)",
            r"// ?(?:Unordered o|O)utput:.*+(?>\n[ \t]*+//.*+)*+",
        ),
        unless_before(cgo, line_comment("//", unless=r"[a-z]++:\w|export | ?(?:Unordered o|O)utput:")),
        unless_before(cgo, block_comment("/*", "*/")),
        string('"'),
        string("`", escapes="", multiline=True),
        CHARACTER,
    ]


def _csharp() -> list[Syntax]:
    fields = {r"\{\{": "", r"\{": "field"}
    return [
        *C_COMMENTS,
        special.DIRECTIVE_MESSAGE,
        string('"', escapes="", multiline=True, prefix=r'(?:(?<=\$@")|(?<=@\$"))', code={'""': "", **fields}),
        string('"', escapes="", multiline=True, prefix='(?<=@")', code={'""': ""}),
        fenced_string('"(""++)', '"{}'),
        string('"', prefix=r'(?<=\$")', code=fields),
        string('"'),
        CHARACTER,
        FIELD,
    ]


def _shell() -> list[Syntax]:
    expansion = r"""\$\{(?>[^{}"\\]++|"(?>[^"\\{]++|\\.|\{[^{}]*+\})*+"|\\.|\{[^{}]*+\})*+\}"""
    substitutions = {r"\$\(": ")", r"`(?>[^`\\]++|\\(?s:.))*+`": "", expansion: ""}
    return [
        SHEBANG,
        line_comment("#", after=r"[\s;&]"),
        skip(
            r"\\(?s:[ \t;&]\#|(?<=\S\\)\n\#|.)",
            expansion,
            r"\(\((?>[^()\n]++|\((?>[^()\n]++|\([^()\n]*+\))*+\))*+\)\)",
            "<<<",
        ),
        skip(r"`(?>[^`\\]++|\\(?s:.))*+`?"),
        heredoc(r"""<<-?[ \t]*+\\?["']?(?P<tag>[\w.-]++(?>(?: [\w.-]++)++(?=["']))?|[!@%+]++)"""),
        string("'", multiline=True, prefix=r"(?<=\$')"),
        string("'", escapes="", multiline=True),
        string('"', multiline=True, code=substitutions),
    ]


LANGUAGES = {
    "text": Language(
        ".txt .text plaintext plain /readme* /license* /licence* /copying* /notice /news /changes "
        "/changelog /history /install /todo /faq /hacking /contributing /copyright /bugs",
        reader="plain.text_spans",
    ),
    "markdown": Language(
        ".md .markdown .mdown .mkd .mkdn .mdwn .mdc .rmd .qmd .livemd gfm quarto pandoc",
        comment="<!-- -->",
        reader="markdown.markdown_spans",
        pygments="markdown",
    ),
    "mdx": Language(".mdx markdown.mdx", comment="{/* */}", reader="mdx.mdx_spans"),
    "rst": Language(
        ".rst .rest restructuredtext", comment="..", reader="lightweight.rst_spans", pygments="rst"
    ),
    "asciidoc": Language(".adoc .asciidoc", comment="//", reader="lightweight.asciidoc_spans"),
    "html": Language(
        ".html .htm .xhtml .vue .svelte .heex .eex .gohtml .mustache .gsp .aspx "
        ".hbs .handlebars .erb .ejs .njk .twig .liquid .jsp .cshtml .razor .docbook .dbk "
        ".dita .sgml htmldjango django-html eruby mhtml",
        comment="<!-- -->",
        reader="html.html_spans",
        pygments="html",
    ),
    "astro": Language(".astro", comment="<!-- -->", reader="html.astro_spans"),
    "xml": Language(
        ".xml .xsd .xsl .xslt .xaml .plist .csproj .vbproj .fsproj .vcxproj .props .targets .nuspec .resx "
        ".wsdl .ui .pom nxml",
        comment="<!-- -->",
        reader="html.xml_spans",
        pygments="xml",
    ),
    "latex": Language(
        ".tex .ltx .latex .rnw .snw plaintex rsweave sweave",
        comment="%",
        reader="typesetting.latex_spans",
        pygments="tex",
    ),
    "typst": Language(
        ".typ", comment="//", reader="typst.typst_spans", pygments="typst", tree_sitter="typst"
    ),
    "org": Language(".org", comment="#", reader="lightweight.org_spans", pygments="org", tree_sitter="org"),
    "gettext": Language(".po .pot", reader="plain.gettext_spans", pygments="pot", tree_sitter="po"),
    "man": Language(
        ".1 .2 .3 .4 .5 .6 .7 .8 .9 .3pm .man .mdoc .roff nroff groff troff",
        comment='.\\"',
        reader="typesetting.man_spans",
        pygments="groff",
    ),
    "pod": Language(".pod", reader="typesetting.pod_spans"),
    "commit": Language(
        "/commit_editmsg /merge_msg /tag_editmsg /squash_msg .jjdescription gitcommit git-commit scminput "
        "jj-commit",
        reader="plain.commit_spans",
    ),
    "notebook": Language(".ipynb jupyter"),
    "python": Language(
        ".py .pyi .pyw .pyx .pxd .bzl .bazel .star .gyp .gypi /sconstruct /sconscript /snakefile py3 "
        "ipython pypy cython starlark",
        comment="#",
        syntax=_python,
        definitions="python",
        has_docstrings=True,
        pygments="python",
        tree_sitter="python",
    ),
    "javascript": Language(
        ".js .mjs .cjs .jsx javascriptreact ojs node nodejs",
        comment="//",
        syntax=lambda: _javascript(JSX),
        definitions="javascript",
        pygments="jsx",
        tree_sitter="javascript",
    ),
    "typescript": Language(
        ".ts .mts .cts deno ts-node bun",
        comment="//",
        syntax=_javascript,
        definitions="javascript",
        pygments="typescript",
        tree_sitter="typescript",
    ),
    "tsx": Language(
        ".tsx typescriptreact",
        comment="//",
        syntax=lambda: _javascript(JSX),
        definitions="javascript",
        pygments="tsx",
        tree_sitter="tsx",
    ),
    "java": Language(
        ".java .aidl",
        comment="//",
        syntax=lambda: [*C_COMMENTS, string('"""', multiline=True), string('"'), CHARACTER],
        definitions="java",
        pygments="java",
        tree_sitter="java",
    ),
    "kotlin": Language(
        ".kt .kts",
        comment="//",
        syntax=_kotlin,
        definitions="kotlin",
        pygments="kotlin",
        tree_sitter="kotlin",
    ),
    "scala": Language(
        ".scala .sbt",
        comment="//",
        syntax=_scala,
        definitions="kotlin",
        pygments="scala",
        tree_sitter="scala",
    ),
    "groovy": Language(
        ".groovy .gradle /jenkinsfile*",
        comment="//",
        syntax=lambda: [
            SHEBANG,
            *C_COMMENTS,
            string(
                "$/",
                "/$",
                escapes="",
                multiline=True,
                prefix=r"(?<!\w\$/)",
                code={r"\$[$/]": "", **DOLLAR_BRACE},
            ),
            string('"""', multiline=True, code=DOLLAR_BRACE),
            string("'''", multiline=True),
            string('"', code=DOLLAR_BRACE),
            string("'"),
            regex_literal(multiline=True, classes=False),
        ],
        definitions="java",
        pygments="groovy",
        tree_sitter="groovy",
    ),
    "dart": Language(
        ".dart", comment="//", syntax=_dart, definitions="java", pygments="dart", tree_sitter="dart"
    ),
    "go": Language(
        ".go golang",
        comment="//",
        syntax=_go,
        definitions="go",
        pygments="go",
        tree_sitter="go",
    ),
    "rust": Language(
        ".rs",
        comment="//",
        syntax=lambda: [
            *NESTING_COMMENTS,
            fenced_string(r'r(?:(?<!\wr)|(?<=\W[bc]r))(\#*+)"', '"{}'),
            string('"', multiline=True),
            CHARACTER,
        ],
        definitions="rust",
        pygments="rust",
        tree_sitter="rust",
    ),
    "c": Language(
        ".c .glsl .hlsl .vert .frag .xs",
        comment="//",
        syntax=_c,
        definitions="c",
        pygments="c",
        tree_sitter="c",
    ),
    "cpp": Language(
        ".cpp .cc .cxx .c++ .h .hpp .hh .hxx .h++ .tcc .inl .ipp .cu .cuh .ino .mm objective-c "
        "objective-cpp objc cuda cuda-cpp",
        comment="//",
        syntax=_c,
        definitions="c",
        pygments="cpp",
        tree_sitter="cpp",
    ),
    "csharp": Language(
        ".cs .csx c# c-sharp",
        comment="//",
        syntax=_csharp,
        definitions="java",
        pygments="csharp",
        tree_sitter="csharp",
    ),
    "swift": Language(
        ".swift",
        comment="//",
        syntax=lambda: [
            *NESTING_COMMENTS,
            fenced_string(r'\#(?<!\#\#)(\#*+)"""(?=\n)', '"""#{}'),
            fenced_string(r'\#(?<!\#\#)(\#*+)"', '"#{}'),
            fenced_string(r"\#(?<!\#\#)(\#*+)/", "/#{}"),
            string('"""', multiline=True, code={r"\\\(": ")"}),
            string('"', code={r"\\\(": ")"}),
            regex_literal(),
        ],
        definitions="swift",
        pygments="swift",
        tree_sitter="swift",
    ),
    "zig": Language(
        ".zig",
        comment="//",
        syntax=lambda: [SLASHES, skip(r"\\\\.*"), string('"'), CHARACTER],
        definitions=r"(?:pub\x20)?fn (?:pub\x20)?const (?:pub\x20)?var",
        pygments="zig",
        tree_sitter="zig",
    ),
    "protobuf": Language(
        ".proto .thrift",
        comment="//",
        syntax=lambda: [*C_COMMENTS, *QUOTES],
        definitions="protobuf",
        pygments="protobuf",
        tree_sitter="proto",
    ),
    "ruby": Language(
        ".rb .rake .gemspec .ru .podspec /gemfile /rakefile /vagrantfile /podfile /fastfile /brewfile",
        comment="#",
        syntax=lambda: [
            *HASH,
            block_comment("\n=begin", "\n=end"),
            skip(
                r"\n__END__\n(?s:.*)",
                r"\$[^\w\s{]",
                r"""\?(?<![\w)\]]\?)\\?["'`#/](?![\w{])""",
                r"`(?<=[.:]`)",
            ),
            skip(r"def [`/%]", r":(?<!\w:)[/%](?=[\s,)\]])"),
            heredoc(r"""<<[~-]?["'`]?(?P<tag>(?<=["'`])[^"'`\n]++|[^\W\d]\w*+)["'`]?"""),
            *(string(quote, multiline=True, code=HASH_BRACE) for quote in '"`'),
            string("'", multiline=True),
            special.RUBY_PERCENT,
            regex_literal(multiline=True, as_argument=True, classes=False),
        ],
        definitions="ruby",
        pygments="ruby",
        tree_sitter="ruby",
    ),
    "php": Language(
        ".php .phtml",
        comment="//",
        syntax=lambda: [
            *special.OUTSIDE_PHP,
            line_comment("//", rest=r"(?>[^?\n]++|\?(?!>))*+"),
            line_comment("#", unless=r"\[", rest=r"(?>[^?\n]++|\?(?!>))*+"),
            block_comment("/*", "*/", "/**"),
            heredoc(r"""<<<[ \t]*+["']?(?P<tag>\w++)""", indented=True, code_follows=True),
            skip(r"__halt_compiler\((?s:.*)"),
            string('"', multiline=True, code={r"\{(?=\$)": "}"}),
            string("'", multiline=True),
            string("`", multiline=True),
        ],
        definitions="php",
        pygments="php",
        tree_sitter="php",
    ),
    "perl": Language(
        ".pl .pm .t",
        comment="#",
        syntax=lambda: [
            *HASH,
            special.POD,
            skip(
                r"\n__(?:END|DATA)__\b(?>\n(?!=[a-z])|.++)*+", r"""\$[#"'`/]""", r"'(?<=\w')(?<!\bq')(?=\w)"
            ),
            skip(r"""\*["'`]\s""", r"//(?==|\s)", r"sub \w++", r"\nformat \w*+ ?=\n(?>(?!\.\n).*+\n)*+"),
            heredoc(r"""<<~?(?: ?["'`]|\\)?(?P<tag>(?<=["'`])[^"'`\n]++|[^\W\d]\w*+)["'`]?"""),
            *special.PERL_QUOTES,
            *LONG_QUOTES,
            string("`", multiline=True),
            regex_literal(multiline=True, as_argument=True, classes=False),
        ],
        definitions="perl",
        pygments="perl",
        tree_sitter="perl",
    ),
    "lua": Language(
        ".lua .luau .rockspec luajit",
        comment="--",
        syntax=lambda: [
            SHEBANG,
            *(block_comment(f"--[{level}[", f"]{level}]") for level in ("", "=", "==")),
            line_comment("--", "---", unless=r"\[=*+\["),
            fenced_string(r"\[(=*+)\[", "]{}]"),
            *(string(quote, code={r"\\z\s*+": ""}) for quote in "\"'"),
            string("`", code={r"\{": "}"}),
        ],
        definitions="lua",
        pygments="lua",
        tree_sitter="lua",
    ),
    "r": Language(
        ".r rscript",
        comment="#",
        syntax=lambda: [
            SHEBANG,
            special.CELL_OPTION,
            line_comment("#", "#'", unless=r"\|"),
            skip(r"`(?>[^`\\]++|\\.)*+`", r"%[^%\n]*+%"),
            *(
                fenced_string(rf"{quote}(?<=\W[rR]{quote})(-*+)\{opener}", f"{closer}{{}}{quote}")
                for quote in "\"'"
                for opener, closer in ("()", "[]", "{}")
            ),
            *LONG_QUOTES,
        ],
        definitions="r",
        pygments="r",
        tree_sitter="r",
    ),
    "julia": Language(
        ".jl",
        comment="#",
        syntax=lambda: [
            block_comment("#=", "=#", nested=True),
            *HASH,
            *(string(quote, multiline=True, prefix=rf"(?<=\w{quote})") for quote in ('"""', '"')),
            *(string(quote, multiline=True, code={r"\$\(": ")"}) for quote in ('"""', '"', "```", "`")),
            UNPRIMED_CHARACTER,
        ],
        definitions=r"function macro module const (?:mutable\x20)?struct",
        pygments="julia",
        tree_sitter="julia",
    ),
    "elixir": Language(
        ".ex .exs",
        comment="#",
        syntax=lambda: [
            *HASH,
            skip(r"\?(?<!\w\?)\\?."),
            *(string(quote, multiline=True, code=HASH_BRACE) for quote in ('"""', "'''", '"', "'")),
            special.SIGIL,
        ],
        definitions="defp? defmodule defmacrop?",
        pygments="elixir",
        tree_sitter="elixir",
    ),
    "erlang": Language(
        ".erl .hrl",
        comment="%",
        syntax=lambda: [
            SHEBANG,
            line_comment("%"),
            skip(r"\$\\?."),
            special.SIGIL,
            skip(r'"""(?=[ \t]*+\n)(?>\n(?![ \t]*+""").*+)*+\s*+"*+'),
            *LONG_QUOTES,
        ],
        pygments="erlang",
        tree_sitter="erlang",
    ),
    "haskell": Language(
        ".hs .elm .purs",
        comment="--",
        syntax=lambda: [
            skip(r"\{-\#[^#]*+\#-\}", r"\[\w[\w.']*+\|(?>[^|\[]++|\|(?!\])|\[(?!\w[\w.']*+\|))*+\|\]"),
            block_comment("{-", "-}", "{-|", nested=True),
            line_comment("--", after=r"[\s\w)\]}\"',;(\[]", unless=r"-*+[!#$%&*+./<=>?@^|~]"),
            string('"""', multiline=True),
            string('"', code={r"\\\s++\\": ""}),
            UNPRIMED_CHARACTER,
        ],
        definitions="data newtype type",
        pygments="haskell",
        tree_sitter="haskell",
    ),
    "lisp": Language(
        ".lisp .el .scm .rkt .clj .cljs .cljc emacs-lisp elisp scheme racket clojure",
        comment=";",
        syntax=lambda: [
            line_comment(";"),
            block_comment("#|", "|#", nested=True),
            skip(r"\\.", r'\?(?<=[\s(]\?)[";]', r"\#;", r"\|(?<=[\s(\':]\|)[^\s|][^|\n]*+\|"),
            heredoc(r"\#<<(?P<tag>.++)"),
            string('"', multiline=True),
        ],
        pygments="common-lisp",
        tree_sitter="commonlisp",
    ),
    "shell": Language(
        ".sh .bash .zsh .ksh .bats .zsh-theme .bashrc .zshrc .profile .bash_profile .envrc /pkgbuild"
        " shellscript shell-script dash ash",
        comment="#",
        syntax=_shell,
        definitions="shell",
        pygments="bash",
        tree_sitter="bash",
    ),
    "fish": Language(
        ".fish",
        comment="#",
        syntax=lambda: [SHEBANG, line_comment("#", after=r"[\s;]"), skip(r"\\(?s: \#|.)"), *LONG_QUOTES],
        definitions="fish",
        pygments="fish",
        tree_sitter="fish",
    ),
    "powershell": Language(
        ".ps1 .psm1 .psd1 pwsh",
        comment="#",
        syntax=lambda: [
            block_comment("<#", "#>"),
            SHEBANG,
            line_comment("#", after=r"[\s;]", unless="[Rr]equires"),
            skip("`(?: #|.)", r"\$\{[^{}]*+\}", r"--%.*"),
            fenced_string(r"""@(["'])(?=[ \t]*+\n)""", "\n{}@"),
            string('"', escapes="`", multiline=True, code={r"\$\(": ")"}),
            string("'", escapes="", multiline=True),
        ],
        pygments="powershell",
        tree_sitter="powershell",
    ),
    "sql": Language(
        ".sql .psql .pgsql .ddl mysql plsql postgresql sqlite tsql",
        comment="--",
        syntax=lambda: [
            line_comment("--"),
            skip(r"/\*[!+](?>[^*]++|\*(?!/))*+", r'"[^"]*+"', r"`[^`]*+`"),
            # MySQL's comment, SQL Server's name, and the rows of PostgreSQL's COPY.
            skip(r"\#(?<=\s\#) .*", r"\[(?<![\w)\]]\[)\w[^\[\]\n'/-]*+(?:--|'|/\*)[^\[\]\n]*+\]"),
            skip(
                *(
                    rf"{word}(?<=(?i:from) {word})[^;\n]*+;?.*+(?>\n(?!\\\.\n).*+)*+"
                    for word in ("stdin", "STDIN")
                )
            ),
            special.ORACLE_QUOTE,
            string("'", multiline=True, prefix=r"(?<=\W[eE]')", code={"''": ""}),
            block_comment("/*", "*/"),
            special.SQL_DOLLAR_QUOTE,
            # Whether a backslash escapes a quote depends on the database: go by what follows it.
            string(
                "'",
                escapes="",
                multiline=True,
                code={"''": "", r"\\\\": "", r"\\'(?![\s,;)]|'(?![\s,;)]))": ""},
            ),
        ],
        definitions="sql",
        pygments="sql",
        tree_sitter="sql",
    ),
    "css": Language(
        ".css .pcss postcss",
        comment="/* */",
        syntax=lambda: [block_comment("/*", "*/"), CSS_URL, *QUOTES],
        definitions="css",
        pygments="css",
        tree_sitter="css",
    ),
    "scss": Language(
        ".scss .sass .less",
        comment="//",
        syntax=lambda: [
            *C_COMMENTS,
            CSS_URL,
            skip(r":(?<=\w:)//"),
            *(string(quote, code=HASH_BRACE) for quote in "\"'"),
        ],
        definitions="css",
        pygments="scss",
        tree_sitter="scss",
    ),
    "yaml": Language(
        ".yaml .yml .cff .clang-format .clang-tidy dockercompose github-actions-workflow",
        comment="#",
        syntax=lambda: special.YAML,
        pygments="yaml",
        tree_sitter="yaml",
    ),
    "toml": Language(
        ".toml /pipfile",
        comment="#",
        syntax=lambda: [
            line_comment("#"),
            string('"""', multiline=True, code=MORE_QUOTES),
            string("'''", escapes="", multiline=True, code={"'(?=''')": ""}),
            string('"'),
            string("'", escapes=""),
        ],
        definitions="toml",
        pygments="toml",
        tree_sitter="toml",
    ),
    "json": Language(
        ".json .jsonc .json5 .webmanifest .code-workspace .eslintrc .babelrc .prettierrc",
        syntax=lambda: [line_comment("//"), block_comment("/*", "*/"), *QUOTES],
        pygments="json",
        tree_sitter="json",
    ),
    "ini": Language(
        ".ini .cfg .conf .cnf .properties .editorconfig .gitconfig .gitmodules .npmrc .flake8 .pylintrc "
        ".coveragerc .service .desktop dosini java-properties",
        comment="#",
        syntax=lambda: [special.INI_VALUE, skip(r"\\\n"), *special.whole_line_comments("#", ";")],
        pygments="ini",
        tree_sitter="ini",
    ),
    "list": Language(
        ".gitignore .gitattributes .dockerignore .npmignore .eslintignore .prettierignore .helmignore .env"
        " /.env* .mailmap /codeowners /manifest.in /robots.txt ignore dotenv pip-requirements requirements",
        comment="#",
        syntax=lambda: [skip(r'="(?>[^"\\]++|\\.)*+"', "='[^']*+'"), *special.whole_line_comments("#")],
    ),
    "dockerfile": Language(
        ".dockerfile /dockerfile* /containerfile* docker",
        comment="#",
        syntax=lambda: [
            skip(r"\n\# ?(?:syntax|escape|check)=.*"),
            heredoc(r"""<<(?<!<<<)-?["']?(?P<tag>[A-Za-z_]\w*+)"""),
            *special.whole_line_comments("#"),
            *QUOTES,
        ],
        definitions="dockerfile",
        pygments="docker",
        tree_sitter="dockerfile",
    ),
    "make": Language(
        ".mk .mak .am /makefile* /gnumakefile makefile",
        comment="#",
        syntax=lambda: [
            SHEBANG,
            skip(r"\n *+(?>(?:export|override|private) )*+define\b(?>\n(?! *+endef)|.++)*+", r"\\.", r"\$\$"),
            *special.MAKE_RECIPES,
            bracketed(r"\$\(", "(", ")"),
            bracketed(r"\$\{", "{", "}"),
            line_comment("#", after=r"[\s@]"),
        ],
        definitions="make",
        pygments="make",
        tree_sitter="make",
    ),
    "just": Language(
        ".just .justfile /justfile justfile",
        comment="#",
        syntax=lambda: [
            *HASH,
            special.JUST_RECIPE,
            skip(r"```(?>[^`]++|`(?!``))*+(?:```)?", r"`[^`]*+`?"),
            *(string(quote, multiline=True) for quote in ('"""', '"')),
            *(string(quote, escapes="", multiline=True) for quote in ("'''", "'")),
        ],
        definitions="just",
    ),
    "nix": Language(
        ".nix",
        comment="#",
        syntax=lambda: [
            *HASH,
            block_comment("/*", "*/", "/**"),
            skip(r"://[\w%/?:@&=+$,.!~*'-]*+", r"'(?<=\w')'*+"),
            string('"', multiline=True, code={r"\$\$": "", **DOLLAR_BRACE}),
            string(
                "''",
                escapes="",
                multiline=True,
                code={r"''(?:['$]|\\(?s:.))": "", r"\$\$": "", **DOLLAR_BRACE},
            ),
        ],
        definitions="nix",
        pygments="nix",
        tree_sitter="nix",
    ),
    "ocaml": Language(
        ".ml .mli ocaml.interface",
        comment="(* *)",
        syntax=lambda: [
            block_comment(
                "(*", "*)", "(**", nested=True, literals=r"""'\\?"'|"(?>[^"\\\n]++|\\.)*+"?""", leader="(*"
            ),
            fenced_string(r"\{(?:%%?[\w.]++\s*+)?([a-z_]*+)\|", "|{}}"),
            string('"', multiline=True),
            UNPRIMED_CHARACTER,
        ],
        definitions="ocaml",
        pygments="ocaml",
        tree_sitter="ocaml",
    ),
    "solidity": Language(
        ".sol",
        comment="//",
        syntax=lambda: [*C_COMMENTS, *QUOTES],
        definitions="solidity",
        pygments="solidity",
        tree_sitter="solidity",
    ),
    "cmake": Language(
        ".cmake /cmakelists.txt",
        comment="#",
        syntax=lambda: [
            block_comment("#[[", "]]"),
            line_comment("#", unless=r"\[=*+\["),
            skip(r"\\."),
            fenced_string(r"\[(?<=[\s(#]\[)(=*+)\[", "]{}]"),
            string('"', multiline=True),
        ],
        pygments="cmake",
        tree_sitter="cmake",
    ),
    "terraform": Language(
        ".tf .tfvars .hcl",
        comment="#",
        syntax=lambda: [
            line_comment("#"),
            *C_COMMENTS,
            heredoc(r"<<-?(?P<tag>\w++)", indented=True),
            string('"', code={r"\$\$\{": "", r"%%\{": "", r"%\{": "}", **DOLLAR_BRACE}),
        ],
        pygments="terraform",
        tree_sitter="terraform",
    ),
    "graphql": Language(
        ".graphql .gql",
        comment="#",
        syntax=lambda: [line_comment("#"), string('"""', multiline=True), string('"')],
        definitions="type input enum interface union query mutation fragment",
        pygments="graphql",
        tree_sitter="graphql",
    ),
    "data": Language(
        ".csv .tsv .jsonl .ndjson .geojson .svg .pem .crt .cer .key .pub .asc .sig .xlf .xliff "
        ".map .snap .log .diff .patch .dic .aff .bib .eps .ps .pdf .rtf .dat .hex .sln .pbxproj /go.mod "
        "/authors* /contributors* /maintainers /thanks /credits /owners /record git-rebase gitrebase"
    ),
    "unknown": Language("", reader="plain.unknown_spans"),
}


def comment_syntax(file_type: str) -> tuple[str, str] | None:
    """The opener and the closer of a comment. The closer is empty if the line's end does its job."""
    opener, _, closer = LANGUAGES.get(file_type, LANGUAGES["unknown"]).comment.partition(" ")
    return (opener, closer) if opener else None
