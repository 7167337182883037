"""Recognizes files that a tool wrote, where a typo is not the project's to fix."""

from se_lint.text.filetypes import file_type_of
from se_lint.text.scanning import Pattern
from se_lint.text.words import distinct_words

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
