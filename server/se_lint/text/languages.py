"""The one table of file types: what each is called, and how it is read. A new language is one entry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from se_lint.text.code import special
from se_lint.text.code.syntax import (
    CHARACTER,
    JSX,
    SHEBANG,
    Syntax,
    block_comment,
    fenced_string,
    heredoc,
    line_comment,
    regex_literal,
    skip,
    string,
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
DOLLAR_BRACE = {r"\$\{": "}"}
HASH_BRACE = {r"\#\{": "}"}


def _python() -> list[Syntax]:
    formatted = r"(?:(?<=\W[fFtT]{0})|(?<=\W[fF][rR]{0})|(?<=\W[rR][fF]{0}))"
    fields = {r"\{\{": "", r"\\N\{": "", r"\\(?=\{)": "", r"\{(?>[^{}'\"()\n]++)\}": "", r"\{": "}"}
    literals: list[Syntax] = []
    for quote in ('"""', "'''", '"', "'"):
        multiline = len(quote) == 3
        literals.append(string(quote, multiline=multiline, prefix=formatted.format(quote), code=fields))
        literals.append(string(quote, multiline=multiline))
    return [*HASH, *literals]


def _javascript(*more: Syntax) -> list[Syntax]:
    return [
        SHEBANG,
        line_comment("//"),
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
        fenced_string(r'"(?<=R")(?P<fence>[^\s()\\"]{0,16}+)\(', '){}"'),
        string('"'),
        CHARACTER,
    ]


def _kotlin() -> list[Syntax]:
    return [
        *NESTING_COMMENTS,
        skip(r"`[^`\n]*+`"),
        string('"""', escapes="", multiline=True, code={**DOLLAR_BRACE, '"(?=""")': ""}),
        string('"', code=DOLLAR_BRACE),
        CHARACTER,
    ]


def _dart(*more: Syntax) -> list[Syntax]:
    quotes = ('"""', "'''", '"', "'")
    return [
        SHEBANG,
        *C_COMMENTS,
        *(
            string(quote, escapes="", multiline=len(quote) > 1, prefix=rf"(?<=\Wr{quote})")
            for quote in quotes
        ),
        *(string(quote, multiline=len(quote) > 1, code=DOLLAR_BRACE) for quote in quotes),
        *more,
    ]


def _csharp() -> list[Syntax]:
    fields = {r"\{\{": "", r"\{": "}"}
    return [
        *C_COMMENTS,
        special.DIRECTIVE_MESSAGE,
        string('"', escapes="", multiline=True, prefix=r'(?:(?<=\$@")|(?<=@\$"))', code={'""': "", **fields}),
        string('"', escapes="", multiline=True, prefix='(?<=@")', code={'""': ""}),
        fenced_string('"(?P<fence>""++)', '"{}'),
        string('"', prefix=r'(?<=\$")', code=fields),
        string('"'),
        CHARACTER,
    ]


def _shell() -> list[Syntax]:
    substitutions = {r"\$\(": ")", r"`[^`]*+`": "", r"\$\{(?>[^{}]++|\{[^{}]*+\})*+\}": ""}
    return [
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
        ".tex .ltx .latex plaintex", comment="%", reader="typesetting.latex_spans", pygments="tex"
    ),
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
        ".js .mjs .cjs .jsx javascriptreact node nodejs",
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
        syntax=_kotlin,
        definitions="kotlin",
        pygments="scala",
        tree_sitter="scala",
    ),
    "groovy": Language(
        ".groovy .gradle /jenkinsfile*",
        comment="//",
        syntax=lambda: _dart(regex_literal()),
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
        syntax=lambda: [
            # The comment before `import "C"` is a C program.
            skip(r'/\*(?>[^*/]++|\*(?!/)|/(?!\*))*+\*/\s*+import "C"', r"//(?:[a-z]++:\w|export |line ).*"),
            skip(r'//(?<=\n\n//)(?>.*+\n//)*+.*+\nimport "C"'),
            skip(r"// ?(?:Unordered o|O)utput:.*+(?>\n[ \t]*+//.*+)*+"),
            line_comment("//", unless=r"[a-z]++:\w|export | ?(?:Unordered o|O)utput:"),
            block_comment("/*", "*/"),
            string('"'),
            string("`", escapes="", multiline=True),
            CHARACTER,
        ],
        definitions="go",
        pygments="go",
        tree_sitter="go",
    ),
    "rust": Language(
        ".rs",
        comment="//",
        syntax=lambda: [
            *NESTING_COMMENTS,
            fenced_string(r'r(?:(?<!\wr)|(?<=\W[bc]r))(?P<fence>\#*+)"', '"{}'),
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
            skip(r'\#"""\n(?>[^"]++|"(?!""\#))*+(?:"""\#)?'),
            fenced_string(r'\#(?<!\#\#)(?P<fence>\#*+)"', '"#{}'),
            skip(r"\#/(?>[^/]++|/(?!\#))*+"),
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
            heredoc(
                r"""<<(?<![\w)]<<)(?:[~-]["'`]?|["'`]|(?=[A-Z_]|e(?:o[a-z]|nd)))(?P<tag>[\w.-]+?(?=["'`])|\w++|[^\w\s"']{1,8}+(?=["']))"""
            ),
            *(string(quote, multiline=True, code=HASH_BRACE) for quote in '"`'),
            string("'", multiline=True),
            special.RUBY_PERCENT,
            regex_literal(multiline=True),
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
            heredoc(r"""<<<[ \t]*+["']?(?P<tag>\w++)""", is_loose=True),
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
            heredoc(
                r"""<<~?(?: ?["'`]|\\|(?=[A-Za-z_]))"""
                r"""(?P<tag>[\w. -]+?(?=["'`])|\w++|[^\w\s"']{1,8}+(?=["']))"""
            ),
            *special.PERL_QUOTES,
            *LONG_QUOTES,
            string("`", multiline=True),
            regex_literal(multiline=True),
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
            block_comment("--[[", "]]"),
            line_comment("--", "---", unless=r"\[=*+\["),
            fenced_string(r"\[(?P<fence>=*+)\[", "]{}]"),
            *QUOTES,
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
            skip("`[^`]*+`"),
            fenced_string(r'"(?<=\W[rR]")(?P<fence>-*+)\(', '){}"'),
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
            *(string(quote, multiline=True, code={r"\$\(": ")"}) for quote in ('"""', '"', "`")),
            CHARACTER,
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
            special.ELIXIR_SIGIL,
        ],
        definitions="defp? defmodule defmacrop?",
        pygments="elixir",
        tree_sitter="elixir",
    ),
    "erlang": Language(
        ".erl .hrl",
        comment="%",
        syntax=lambda: [SHEBANG, line_comment("%"), skip(r"\$\\?."), *LONG_QUOTES],
        pygments="erlang",
        tree_sitter="erlang",
    ),
    "haskell": Language(
        ".hs .elm .purs",
        comment="--",
        syntax=lambda: [
            skip(r"\{-\#[^#]*+\#-\}", r"\[\w++\|(?>[^|\[]++|\|(?!\])|\[(?!\w++\|))*+\|\]"),
            block_comment("{-", "-}", "{-|", nested=True),
            line_comment("--", after=r"[\s\w)]", unless=r"-*+[!#$%&*+./<=>?@^|~]"),
            string('"""', multiline=True),
            string('"'),
            CHARACTER,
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
            block_comment("#|", "|#"),
            skip(r"\\.", r'\?[";]'),
            string('"', multiline=True),
        ],
        pygments="common-lisp",
        tree_sitter="commonlisp",
    ),
    "shell": Language(
        ".sh .bash .zsh .ksh .bats .fish .zsh-theme .bashrc .zshrc .profile .bash_profile .envrc /pkgbuild"
        " shellscript shell-script dash ash",
        comment="#",
        syntax=_shell,
        definitions="shell",
        pygments="bash",
        tree_sitter="bash",
    ),
    "powershell": Language(
        ".ps1 .psm1 .psd1 pwsh",
        comment="#",
        syntax=lambda: [
            block_comment("<#", "#>"),
            SHEBANG,
            line_comment("#", after=r"[\s;]", unless="[Rr]equires"),
            skip("`."),
            fenced_string(r"""@(?P<fence>["'])(?=\n)""", "\n{}@"),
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
        syntax=lambda: [block_comment("/*", "*/"), skip(r"""url\([^()"'\n]*+\)"""), *QUOTES],
        definitions="css",
        pygments="css",
        tree_sitter="css",
    ),
    "scss": Language(
        ".scss .sass .less",
        comment="//",
        syntax=lambda: [*C_COMMENTS, skip(r"""url\([^()"'\n]*+\)"""), *QUOTES],
        definitions="css",
        pygments="scss",
        tree_sitter="scss",
    ),
    "yaml": Language(
        ".yaml .yml .cff .clang-format .clang-tidy dockercompose github-actions-workflow",
        comment="#",
        syntax=lambda: [
            special.YAML_PACKAGE_LISTS,
            special.YAML_SCALARS,
            line_comment("#", after=r"\s"),
            string('"', multiline=True, prefix=r'(?<=[\s\[{,:]")'),
            string("'", escapes="", multiline=True, prefix=r"(?<=[\s\[{,:]')", code={"''": ""}),
        ],
        pygments="yaml",
        tree_sitter="yaml",
    ),
    "toml": Language(
        ".toml /pipfile",
        comment="#",
        syntax=lambda: [
            line_comment("#"),
            string('"""', multiline=True),
            string("'''", escapes="", multiline=True),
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
        syntax=lambda: [special.INI_VALUE, *special.whole_line_comments("#", ";")],
        pygments="ini",
        tree_sitter="ini",
    ),
    "list": Language(
        ".gitignore .gitattributes .dockerignore .npmignore .eslintignore .prettierignore .helmignore .env"
        " /.env* .mailmap /codeowners /manifest.in /robots.txt ignore dotenv pip-requirements requirements",
        comment="#",
        syntax=lambda: [skip(r'="[^"]*+"'), *special.whole_line_comments("#")],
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
        ".mk .mak .am /makefile* /gnumakefile /justfile makefile",
        comment="#",
        syntax=lambda: [
            SHEBANG,
            skip(r"\n[\w$(][^\n#=:;]*+:[^\n#=;]*+;.*"),  # A recipe on its rule's line
            skip(
                r"\n(?:export |override )?define\b(?>\n(?!endef)|.++)*+",
                r"\n\t(?![ \t@]*+\#)(?>[^\\\n]++|\\(?s:.))*+",
                r"\\.",
            ),
            skip(r"\$\((?>[^()\n]++|\([^()\n]*+\))*+\)"),
            line_comment("#", after=r"[\s@]"),
        ],
        definitions="make",
        pygments="make",
        tree_sitter="make",
    ),
    "cmake": Language(
        ".cmake /cmakelists.txt",
        comment="#",
        syntax=lambda: [
            block_comment("#[[", "]]"),
            line_comment("#", unless=r"\[=*+\["),
            skip(r"\\."),
            fenced_string(r"\[(?P<fence>=*+)\[", "]{}]"),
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
            heredoc(r"<<-?(?P<tag>\w++)", is_loose=True),
            string('"', code=DOLLAR_BRACE),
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
        ".csv .tsv .jsonl .ndjson .geojson .svg .pem .crt .cer .key .pub .asc .sig .po .pot .xlf .xliff "
        ".map .snap .log .diff .patch .dic .aff .bib .eps .ps .pdf .rtf .dat .hex .sln .pbxproj /go.mod "
        "/authors* /contributors* /maintainers /thanks /credits /owners /record git-rebase gitrebase"
    ),
    "unknown": Language("", reader="plain.unknown_spans"),
}


def comment_syntax(file_type: str) -> tuple[str, str] | None:
    """The opener and the closer of a comment. The closer is empty if the line's end does its job."""
    opener, _, closer = LANGUAGES.get(file_type, LANGUAGES["unknown"]).comment.partition(" ")
    return (opener, closer) if opener else None
