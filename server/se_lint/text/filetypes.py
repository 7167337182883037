"""Which kind of file a path or an editor's language id stands for, and whether a tool wrote it."""

import re
from functools import cache

from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern
from se_lint.text.tokens import distinct_words

_TEMPLATE_SUFFIXES = ("in", "dist", "example", "sample")
_TEMPLATES = (".j2", ".jinja", ".jinja2", ".tmpl", ".tpl")
_DOUBLE_SUFFIXES = (".rst.txt", ".md.txt", *(f".html{suffix}" for suffix in _TEMPLATES))


@cache
def _types() -> dict[str, str]:
    return {key: name for name, language in LANGUAGES.items() for key in (name, *language.names.split())}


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
    if name.count(".") == 1 and name.endswith(_TEMPLATES) and re.search(r"</(?:p|div|a|li|h\d|body)>", head):
        return "html"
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
    if stem and (extension in _TEMPLATE_SUFFIXES or lowered.endswith(_DOUBLE_SUFFIXES)):
        return _type_of_name(name.rpartition(".")[0])
    found = types.get(f".{extension}") if dot else None
    family = types.get(f"/{lowered[:1]}{lowered[1:].replace('-', '.').partition('.')[0]}*")
    # README.Debian is a document, but readme.nim may be a program.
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


_LOCK_FILES = (
    *(".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", ".lock.hcl", ".lock.yml"),
    *("/npm-shrinkwrap.json", "/go.sum", "/go.work.sum", "/package.resolved", "/pylock.toml"),
)
_MINIFIED_FILES = (".min.js", ".min.mjs", ".min.css", "-min.js", ".bundle.js")
_GENERATED_FILES = (
    *(".js.map", ".css.map", ".ts.map", ".mjs.map", ".pb.go", ".pb.cc", ".pb.h", "_pb2.py", "_pb2.pyi"),
    *("_pb2_grpc.py", ".designer.cs", ".g.cs", ".g.dart", ".freezed.dart", ".tsbuildinfo", "/aclocal.m4"),
    *("/ltmain.sh", "/config.guess", "/config.sub"),
)
# The marks that tools leave in a comment at the top. Talk of generated code in general is not one.
_HEADER = Pattern(
    r"""(?imx)^[ \t]*+(?:[#;%*]++|//|/\*++|<!--|--|\.\\"|\.\.|dnl|\"{3}|\{/\*)[^\w\n<@]*+(?:
      @generated\b | <auto-?generated | .{0,100}generated.{0,200}(?-i:DO\ NOT\ (?:EDIT|MODIFY))
    | do\ not\ (?:edit|modify).{0,100}generated | code\ generated\ .{0,200}do\ not\ edit
    | (?:(?:warning|note|do\ not\ (?:edit|modify)(?:\ this\ file)?)\W{1,5})?
      (?: (?:this\ (?:\w+\ )?(?:file|code)|it)\ (?:is|was|has\ been)\ (?:an?\ )?
          (?:auto(?:matically|)[- ]?|machine[- ]|@)?generated(?:\ automatically)?
          (?:\ (?:by|from|with|using|file)\b|\W*$|\W+do)
        | (?:(?:file|code)\ )?auto(?:matically|)[- ]?generated(?:\ (?:by|from|with|file|code)\b|\W*$|\W+do)
        | (?:\S+\ )?generated\ (?:by|from|with|file|code|automatically)\b
          .{0,200}\n?.{0,200}do(?:\ not|n't)\ (?:edit|modify)
        | (?:\S+\ )?generated\ by\ (?:the\ protocol|cython|gnu\ autoconf|automake|doxygen)
        | a\ bison\ parser,\ made\ by | man\ page\ generated\ from ))"""
)
_HEADER_LENGTH = 2500
_MINIFIABLE = ("javascript", "css", "json")
# Only a word list or random data has more, and each new word takes a search.
MOST_DIFFERENT_WORDS = 100_000
TOO_MANY_WORDS = f"more than {MOST_DIFFERENT_WORDS:,} different words"
_LONG_TEXT = 10 * MOST_DIFFERENT_WORDS


def is_generated_name(path: str) -> str | None:
    """Why the file is not worth reading, if its name tells."""
    name = "/" + path.replace("\\", "/").rpartition("/")[2].lower()
    if name.endswith(_LOCK_FILES):
        return "a lock file"
    if name.endswith(_MINIFIED_FILES):
        return "minified"
    if name.endswith(_GENERATED_FILES) or ".generated." in name or name.startswith("/zz_generated"):
        return "generated"
    return None


def is_generated(path: str, text: str) -> str | None:
    """Why the file is not worth checking, such as "a lock file", "minified" or "generated"."""
    if reason := is_generated_name(path):
        return reason
    head = text[:_HEADER_LENGTH].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    lowered = head.lower()
    if "generated" in lowered or "bison" in lowered:
        mark = _HEADER.regex.search(head)
        if mark and _is_header(mark[0], file_type_of(path, text), head[: mark.start()]):
            return "generated"
    if len(text) > 1000 and file_type_of(path) in _MINIFIABLE:
        lines = max(text.count("\n"), text.count("\r")) + 1
        if len(text) > 250 * lines and text.count(" ") * 12 < len(text):
            return "minified"
    if len(text) > _LONG_TEXT and sum(map(str.isalpha, distinct_words(text))) > MOST_DIFFERENT_WORDS:
        return TOO_MANY_WORDS
    return None


def _is_header(line: str, file_type: str, before: str) -> bool:
    if line.islower() and before[-2:-1].islower():
        return False  # The rest of a sentence
    # In a document, `#` and `*` start headings and items, and a code example may quote a header.
    if file_type in ("markdown", "mdx", "rst", "asciidoc", "text"):
        return line.startswith(("<!--", "..", "//", "{/*")) and "```" not in before and "----" not in before
    return True
