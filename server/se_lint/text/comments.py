"""How to write a comment in each type of file."""

from functools import cache

_TYPES_BY_SYNTAX = {
    ("#", ""): "python ruby perl r julia elixir shell powershell yaml toml ini list dockerfile make cmake "
    "terraform graphql",
    ("//", ""): "javascript typescript tsx java kotlin scala groovy dart go rust c cpp csharp swift zig "
    "protobuf php scss asciidoc",
    ("--", ""): "sql lua haskell",
    ("%", ""): "latex erlang",
    (";", ""): "lisp",
    ("..", ""): "rst",
    ('.\\"', ""): "man",
    ("/*", "*/"): "css",
    ("{/*", "*/}"): "mdx",
    ("<!--", "-->"): "markdown html xml",
}


@cache
def comment_syntax(file_type: str) -> tuple[str, str] | None:
    """The opener and the closer of a comment. The closer is empty if the line's end does its job."""
    return next((syntax for syntax, types in _TYPES_BY_SYNTAX.items() if file_type in types.split()), None)


def may_have_comments(code: str, file_type: str) -> bool:
    """False only if it has none, in the usual syntax of its type or in a second one."""
    usual = comment_syntax(file_type) or ("#", "")
    return any(mark in code for mark in (usual[0], "#", "//", "/*", "{-", "=begin"))
