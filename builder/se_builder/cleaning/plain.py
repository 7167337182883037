"""The last stage of cleaning, which all text passes: one line, with no addresses in it."""

import re
import unicodedata

LONGEST_INLINE_CODE = 80

MAY_HAVE_ADDRESS = re.compile(r"[:@.](?:(?<=:)//|(?<=\S@)|(?<=www\.)|(?<=\d\.)\d+\.\d+\.\d)")
# Each branch starts only where a run of its characters starts, which keeps the search linear.
ADDRESS = re.compile(
    r"""
    (?<![\w+.-])[\w+.-]*+://[^\s`<>"]*+
  | (?<![\w.-])www\.[^\s`<>"]++
  | (?<![\w.%+-])[\w.%+-]++@(?=[\w-]*?[^\W\d])[\w-]++(?>[.:][\w/~-]++)*+
  | (?<![\w.])(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}\d{1,3}(?::\d+)?(?!\.?\w)
    """,
    re.VERBOSE,
)
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


def inline_code(code: str) -> str:
    """Short code is part of its sentence. Long code is dropped."""
    code = " ".join(code.replace("`", " ").split())
    return f"`{code}`" if 0 < len(code) <= LONGEST_INLINE_CODE else "\n"


def one_line(text: str) -> str:
    """A tab stands for a line break, and for an address, so that no phrase is found across either."""
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if MAY_HAVE_ADDRESS.search(text):
        text = ADDRESS.sub("\n", text)
    return "\t".join([" ".join(words) for line in text.splitlines() if (words := line.split())])
