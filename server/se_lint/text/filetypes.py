"""Which kind of file a path or an editor's language id stands for."""

import re
from functools import cache

from se_lint.text.languages import LANGUAGES

_TEMPLATE_SUFFIXES = ("in", "dist", "example", "sample")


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
