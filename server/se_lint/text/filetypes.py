"""Which kind of file a path or an editor's language id stands for."""

import re
from functools import cache

# Each type's extensions (.x), file names (/x; /x* also with any suffix), and other names as editors, code
# fences and shebangs give them. All in lower case.
FILE_TYPES = {
    "text": ".txt .text plaintext plain /readme* /license* /licence* /copying* /notice /news /changes "
    "/changelog /history /install /todo /faq /hacking /contributing /copyright /bugs",
    "markdown": ".md .markdown .mdown .mkd .mkdn .mdwn .mdc .rmd .qmd .livemd gfm quarto pandoc",
    "mdx": ".mdx markdown.mdx",
    "rst": ".rst .rest restructuredtext",
    "asciidoc": ".adoc .asciidoc",
    "html": ".html .htm .xhtml .vue .svelte .astro .hbs .handlebars .erb .ejs .njk .twig .liquid .jsp "
    ".cshtml .razor .docbook .dbk .dita .sgml htmldjango django-html eruby mhtml",
    "xml": ".xml .xsd .xsl .xslt .xaml .plist .csproj .vbproj .fsproj .vcxproj .props .targets .nuspec "
    ".resx .wsdl .ui .pom .config nxml",
    "latex": ".tex .ltx .latex plaintex",
    "man": ".1 .2 .3 .4 .5 .6 .7 .8 .9 .3pm .man .mdoc .roff nroff groff troff",
    "pod": ".pod",
    "commit": "/commit_editmsg /merge_msg /tag_editmsg /squash_msg .jjdescription gitcommit git-commit "
    "scminput jj-commit",
    "notebook": ".ipynb jupyter",
    "python": ".py .pyi .pyw .pyx .pxd .bzl .bazel .star .gyp .gypi /sconstruct /sconscript /snakefile "
    "py3 ipython pypy cython starlark",
    "javascript": ".js .mjs .cjs .jsx javascriptreact node nodejs",
    "typescript": ".ts .mts .cts deno ts-node bun",
    "tsx": ".tsx typescriptreact",
    "java": ".java .aidl",
    "kotlin": ".kt .kts",
    "scala": ".scala .sbt",
    "groovy": ".groovy .gradle /jenkinsfile*",
    "dart": ".dart",
    "go": ".go golang",
    "rust": ".rs",
    "c": ".c .glsl .hlsl .vert .frag .xs",
    "cpp": ".cpp .cc .cxx .c++ .h .hpp .hh .hxx .h++ .tcc .inl .ipp .cu .cuh .ino .mm objective-c "
    "objective-cpp objc cuda cuda-cpp",
    "csharp": ".cs .csx c# c-sharp",
    "swift": ".swift",
    "zig": ".zig",
    "protobuf": ".proto .thrift",
    "ruby": ".rb .rake .gemspec .ru .podspec /gemfile /rakefile /vagrantfile /podfile /fastfile /brewfile",
    "php": ".php .phtml",
    "perl": ".pl .pm .t",
    "lua": ".lua .luau .rockspec luajit",
    "r": ".r rscript",
    "julia": ".jl",
    "elixir": ".ex .exs",
    "erlang": ".erl .hrl",
    "haskell": ".hs .elm .purs",
    "lisp": ".lisp .el .scm .rkt .clj .cljs .cljc emacs-lisp elisp scheme racket clojure",
    "shell": ".sh .bash .zsh .ksh .bats .fish .zsh-theme .bashrc .zshrc .profile .bash_profile .envrc "
    "/pkgbuild shellscript shell-script dash ash",
    "powershell": ".ps1 .psm1 .psd1 pwsh",
    "sql": ".sql .psql .pgsql .ddl mysql plsql postgresql sqlite tsql",
    "css": ".css .pcss postcss",
    "scss": ".scss .sass .less",
    "yaml": ".yaml .yml .cff .clang-format .clang-tidy dockercompose github-actions-workflow",
    "toml": ".toml /pipfile",
    "json": ".json .jsonc .json5 .webmanifest .code-workspace .eslintrc .babelrc .prettierrc",
    "ini": ".ini .cfg .conf .cnf .properties .editorconfig .gitconfig .gitmodules .npmrc .flake8 .pylintrc "
    ".coveragerc .service .desktop dosini java-properties",
    "list": ".gitignore .gitattributes .dockerignore .npmignore .eslintignore .prettierignore .helmignore "
    ".env /.env* .mailmap /codeowners /manifest.in /robots.txt /requirements.txt ignore dotenv "
    "pip-requirements requirements",
    "dockerfile": ".dockerfile /dockerfile* /containerfile* docker",
    "make": ".mk .mak .am /makefile* /gnumakefile /justfile makefile",
    "cmake": ".cmake /cmakelists.txt",
    "terraform": ".tf .tfvars .hcl",
    "graphql": ".graphql .gql",
    "data": ".csv .tsv .jsonl .ndjson .geojson .svg .pem .crt .cer .key .pub .asc .sig .po .pot .xlf .xliff "
    ".map .snap .log .diff .patch .dic .aff .bib .eps .ps .pdf .rtf .dat .hex .sln .pbxproj /go.mod "
    "/authors* /contributors* /maintainers /thanks /credits /owners /record git-rebase gitrebase",
    "unknown": "",
}

_TEMPLATE_SUFFIXES = ("in", "dist", "example", "sample")


@cache
def _types() -> dict[str, str]:
    return {key: name for name, keys in FILE_TYPES.items() for key in (name, *keys.split())}


def file_type_of(path: str, text: str = "") -> str:
    """The type that the file's name stands for, or failing that its first lines."""
    types = _types()
    folder, _, name = path.replace("\\", "/").lower().rpartition("/")
    stem, dot, extension = name.rpartition(".")
    if found := types.get(f"/{name}"):
        return found
    if stem and extension in _TEMPLATE_SUFFIXES:
        return file_type_of(f"{folder}/{stem}", text)
    if extension == "txt":
        return _type_of_txt(folder, stem)
    found = types.get(f".{extension}") if dot else None
    # A digit is as often a version or a rotated log as a section of the manual.
    if found == "man" and text and not re.search(r"(?m)^\.(?:TH|SH|Dd|Sh|so)\b", text[:20_000]):
        found = None
    family = types.get(f"/{name[: name.find('.', 1)] if stem else name}*")
    if family == "data" and found in (None, "markdown", "rst"):
        return family
    return found or family or _type_of_content(text[:2000].removeprefix("\ufeff"), has_extension=bool(dot))


def _type_of_txt(folder: str, stem: str) -> str:
    if re.search(r"(?:^|[-_./])(?:requirements|constraints)(?:$|[-_.])", stem) or folder.endswith(
        "requirements"
    ):
        return "list"
    if stem.endswith((".rst", ".md")):
        return file_type_of(stem)
    return "data" if _types().get(f"/{stem}*") == "data" or folder.endswith(".egg-info") else "text"


def _type_of_content(head: str, has_extension: bool) -> str:
    if head.startswith("#!"):
        programs = re.findall(r"(?<![^/ ])([A-Za-z][a-z-]*)[\d.]*(?!\S)", re.split("[\r\n]", head)[0])
        return next(filter(None, (_types().get(program) for program in programs)), "unknown")
    if head.startswith("<?xml"):
        return "xml"
    if head.startswith("<?php"):
        return "php"
    if "-*- C++ -*-" in head[:200]:
        return "cpp"
    if has_extension or re.search(r"[={}$\\|<>;#\t]|(?:^|[\r\n]) *[\w-]+:|\s--?\w|\w\(", head):
        return "unknown"
    return "text" if not head or re.search(r"[a-z] [a-z]+ [a-z]+[.,:?!](?!\S)", head) else "unknown"


def file_type_of_language(language_id: str) -> str | None:
    """The type for an editor's language id, a code fence's label or an extension."""
    types, key = _types(), language_id.lower()
    return types.get(key) or types.get(f".{key}") or types.get(key.rstrip("0123456789"))
