"""Runs the regular expressions that users write, none of which may hang a check."""

import re
import time
from functools import lru_cache
from typing import Any

from se_lint.errors import SeLintError

# A pattern starts with this much time. Each search adds to it by the length of its text, many times what a
# sound pattern takes, so one that is slow on every file is refused too.
RESERVE_SECONDS = 2.0
SECONDS_PER_SEARCH = 0.002
SECONDS_PER_CHARACTER = 2e-6
LEAST_SECONDS = 0.05
# The library writes a counted repeat out in full, and has no time limit for that.
MOST_PARTS = 200_000

CHARACTER_CLASS = r"\[\^?+\]?+(?>\[:\^?\w+:\]|\\.|[^]])*+\]"
TOKEN = rf"(?s)\\[pPN]\{{[^}}]*\}}|\\.|{CHARACTER_CLASS}|\{{(?:(\d+)(?:,\d*)?|,\d*)\}}|."

_reserves: dict[str, float] = {}


class PatternError(SeLintError):
    """A user's pattern cannot be read, or takes too long."""


def pattern_fault(pattern: str) -> str | None:
    """Why the regular expression cannot be read, if it cannot."""
    import warnings

    if _size(pattern) > MOST_PARTS:
        return "it repeats too often"
    # Asking `re` first spares most runs the loading of the other library, which reads all that `re` does.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError):
            compiled = _compiled(pattern)
            return compiled if isinstance(compiled, str) else None
    return None


def find_spans(pattern: str, text: str) -> list[tuple[int, int]]:
    """Where the pattern matches. Any thread may call it."""
    compiled = _compiled(pattern)
    if isinstance(compiled, str):
        raise PatternError(f"cannot read the pattern `{pattern}`: {compiled}")
    allowed = _reserves.get(pattern, RESERVE_SECONDS) + SECONDS_PER_SEARCH + SECONDS_PER_CHARACTER * len(text)
    started = time.thread_time()
    try:
        return _search(compiled, text, allowed)
    except (TimeoutError, MemoryError):
        started -= allowed
        raise PatternError(f"the pattern `{pattern}` takes too long; simplify it") from None
    finally:
        _reserves[pattern] = min(
            max(allowed - (time.thread_time() - started), LEAST_SECONDS), RESERVE_SECONDS
        )


def _search(compiled: Any, text: str, seconds: float) -> list[tuple[int, int]]:
    started, timeout = time.thread_time(), seconds
    while True:
        try:
            return [match.span() for match in compiled.finditer(text, timeout=timeout)]
        except TimeoutError:
            # The library goes by the clock, so on a busy machine a sound pattern needs another turn.
            if time.thread_time() - started > seconds / 2:
                raise
            timeout *= 2


@lru_cache(maxsize=4096)
def _compiled(pattern: str) -> Any:
    """The compiled pattern, or else why there is none."""
    import regex

    if _size(pattern) > MOST_PARTS:
        return "it repeats too often"
    # Elsewhere a brace that starts no count is plain text. This library reads `{s}` as a fuzzy match.
    escaped = re.sub(TOKEN, lambda token: r"\{" if token[0] == "{" else token[0], pattern)
    try:
        return regex.compile(escaped)
    except RecursionError:
        return "it is nested too deeply"
    except (regex.error, OverflowError, ValueError, LookupError) as error:
        return str(error)


def _size(pattern: str) -> int:
    """The number of its parts, with each counted repeat written out."""
    if "{" not in pattern:
        return len(pattern)
    groups, last = [0], 1
    for token in re.finditer(TOKEN, pattern):
        if token[1]:
            groups[-1] = min(groups[-1] + last * int(token[1][:9]), MOST_PARTS + 1)
        elif token[0] == "(":
            groups.append(0)
        else:
            last = groups.pop() if token[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)


# What cspell's predefined patterns cover, by lower-case name. An empty one covers no words.
CSPELL_PATTERNS = {
    "everything": r".+",
    "cstylecomment": r"(?<!\w:)//.*|/\*(?s:.*?)\*/",
    "string": r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\[\s\S]|[^`\\])*+`""",
    "phpheredoc": r"""<<<["']?(\w++)(?s:.+?)\n\1;""",
    "urls": r'(?i)(?:ftp|https?)://[^"\s]+',
    "href": r'(?i)\bhref\s*=\s*"[^"\n]*"',
    "escapecharacters": r"(?i)\\[abfnrtv]",
    "markdown-link": r"\]\([^\s)]+",
    "markdown-link-reference": r"(?<=\])\[[^]\n]+\]",
    "markdown-link-footer": r"\[[^][\n]+\]:(?: \S*)?",
    **dict.fromkeys(
        [
            "base64",
            "base64multiline",
            "base64singleline",
            "commithash",
            "commithashlink",
            "csshexvalue",
            "cstylehexvalue",
            "email",
            "hashstrings",
            "hexvalues",
            "html-symbol-entity",
            "markdown-anchor",
            "publickey",
            "rsacert",
            "sha",
            "spellcheckerdisable",
            "spellcheckerdisableblock",
            "spellcheckerdisableline",
            "spellcheckerdisablenext",
            "spellcheckerignoreindocsetting",
            "sshrsa",
            "unicoderef",
            "uuid",
        ],
        "",
    ),
}


def from_javascript(source: str) -> str:
    """A pattern as cspell writes it, with or without slashes and flags, in Python's syntax."""
    slashed = re.fullmatch(r"(?s)/(.*)/([a-z]*)", source.strip())
    body, flags = slashed.groups() if slashed else (source.strip(), "im")

    def escape(token: re.Match[str]) -> str:
        text = token[0]
        if text.startswith(r"\u{") and "u" in flags:
            return rf"\U{text[3:-1]:0>8}"
        if text.startswith(r"\k<"):
            return f"(?P={text[3:-1]})"
        # JavaScript takes an escape that it does not know for the letter itself.
        return text[1:] if len(text) == 2 and text[1] in "aeghijlmoqyzACEFGHIJKLMNOQRTUVXYZ" else text

    def respell(token: re.Match[str]) -> str:
        text = token[0]
        if text in ("[^]", "[]", "$"):
            return {"[^]": r"[\s\S]", "[]": "(?!)", "$": r"(?=\r?$)" if "m" in flags else r"\Z"}[text]
        if text == "(?<":
            return "(?P<"
        return re.sub(escapes, escape, text).replace("[:", r"[\:")

    escapes = r"\\u\{[0-9A-Fa-f]{1,6}\}|\\k<\w+>|\\."
    body = re.sub(rf"{escapes}|\[(?>\\.|[^]])*+\]|\(\?<(?=\w)|\$", respell, body)
    kept = "".join(sorted(set(flags) & set("imx")))
    return f"(?{kept}){body}" if kept and body else body
