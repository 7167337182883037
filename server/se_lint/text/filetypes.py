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
    ".resx .wsdl .ui .pom nxml",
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
    ".env /.env* .mailmap /codeowners /manifest.in /robots.txt ignore dotenv "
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
    folder, _, name = path.replace("\\", "/").rpartition("/")
    head = text[:4000].removeprefix("\ufeff")
    if "\r" in head:
        head = head.replace("\r\n", "\n").replace("\r", "\n")
    found = _type_of_name(name)
    if head.startswith("<?xml") and found not in ("html", "data", "php"):
        return "xml"
    if found and found not in ("text", "data", "man"):
        return found
    if head.startswith("#!"):
        programs = re.findall(r"(?<![^/ !])[A-Za-z][\w.-]*+(?!\S)", head.partition("\n")[0])
        interpreter = next((program for program in programs if program != "env"), "")
        return file_type_of_language(interpreter) or "unknown"
    if found == "text":
        return _type_of_text(f"{folder.rpartition('/')[2]}/{name}".lower(), head)
    # A digit is as often a version or a rotated log as a section of the manual.
    if found == "data" or (found == "man" and (not head or re.search(r"(?m)^[.'](?:\\\"|TH|Dd|so)", head))):
        return found or ""
    return _type_of_content(head, has_extension="." in name)


def _type_of_name(name: str) -> str | None:
    types, lowered = _types(), name.lower()
    stem, dot, extension = lowered.rpartition(".")
    if found := types.get(f"/{lowered}"):
        return found
    if stem and (extension in _TEMPLATE_SUFFIXES or lowered.endswith((".rst.txt", ".md.txt"))):
        return _type_of_name(name.rpartition(".")[0])
    found = types.get(f".{extension}") if dot else None
    family = types.get(f"/{lowered[:1]}{lowered[1:].replace('-', '.').partition('.')[0]}*")
    # README.Debian is a document, but readme.ml may be a program.
    if family in ("text", "data") and dot and not name[:6].isupper():
        return found
    return family if family == "data" and found in ("text", "markdown", "rst") else found or family


def _type_of_text(place: str, head: str) -> str:
    """Much that is named as plain text is something else."""
    if ".egg-info/" in place:
        return "data"
    if ("requirements" in place or "constraints" in place) and not re.search(r"(?m)^\w+(?: [a-z]+){3}", head):
        return "list"
    if ("\n.. " in head or ":`" in head) and re.search(r"\n\.\. (?:[\w:-]+::|_[\w -]+:\n)|:[a-z]+:`", head):
        return "rst"
    if any(mark in head for mark in ("\n[source,", "\n[verse]", "\ninclude::", "\nifdef::")):
        return "asciidoc"
    return "text"


def _type_of_content(head: str, has_extension: bool) -> str:
    if head.startswith("<?php"):
        return "php"
    if "-*- C++ -*-" in head[:200] or "\n#import " in f"\n{head}":
        return "cpp"
    if has_extension or re.search(r"[={}$\\|<>;#\t]|(?m:^) *[\w-]+:|\s--?\w|\w\(", head):
        return "unknown"
    is_prose = re.search(r"[a-z] (?:[a-z]+ [a-z]+[.,:?!](?!\S)|(?:the|is|of) )", head)
    return "text" if is_prose or not head else "unknown"


def file_type_of_language(language_id: str) -> str | None:
    """The type for an editor's language id, a code fence's label or an extension."""
    types, key = _types(), language_id.lower()
    return types.get(key) or types.get(f".{key}") or types.get(key.rstrip("0123456789."))
