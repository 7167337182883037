"""Adds an accepted word to the project's config or to the user's words."""

import os
from collections.abc import Callable
from typing import Any

from se_lint.config.layers import Reader, list_entries
from se_lint.config.own import read_config
from se_lint.config.resolver import CONFIG_NAMES, Folders, Resolver
from se_lint.errors import SeLintError
from se_lint.rules.table import word_key
from se_lint.storage import decode, locked, read_bytes, user_words_path, write_atomically

# Takes a path, and a function from its old text to its new one.
FileEditor = Callable[[str, Callable[[str], str]], None]


def edit_file(path: str, change: Callable[[str], str]) -> None:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with locked(path):
            before = read_bytes(path) if os.path.exists(path) else None
            source = decode(before or b"", path)
            after = source.encode(change(source.text))
            if after != before:
                write_atomically(path, after, expected=before)
    except TimeoutError:
        raise SeLintError(f"{path}: not written: another process is still writing to it") from None
    except OSError as error:
        raise SeLintError(f"{path}: not written: {error.filename}: {error.strerror}") from None


def add_project_word(
    resolver: Resolver, path: str, word: str, root: str, edit: FileEditor = edit_file
) -> str:
    """Writes to the nearest config of `path`, or to a new one at its project's `root`. Returns that file."""
    word = _tidy(word)
    # Read afresh: the config may be newer than the resolver.
    here = Folders(resolver.options._replace(isolated=False), Reader())[
        os.path.dirname(os.path.abspath(path))
    ]
    config = here.config or os.path.join(here.root or root, CONFIG_NAMES[0])
    edit(config, lambda text: _with_word(config, text, word))
    return config


def add_user_word(word: str, edit: FileEditor = edit_file) -> str:
    word = _tidy(word)

    def append(text: str) -> str:
        if word_key(word) in map(word_key, list_entries(text)):
            return text
        line_end = "\r\n" if "\r\n" in text else "\n"
        return text + ("" if text[-1:] in ("", "\n") else line_end) + word + line_end

    edit(user_words_path(), append)
    return user_words_path()


def _tidy(word: str) -> str:
    word = " ".join(word.split())
    if not word or not word.isprintable() or list_entries(word) != [word]:
        raise SeLintError(f"cannot add {word!r}: it is not a word")
    return word


def _with_word(path: str, text: str, word: str) -> str:
    import tomlkit
    from tomlkit.items import InlineTable

    before = read_config(path, text, Reader())
    if before and word_key(word) in before.words:
        return text
    uses_crlf = "\r\n" in text and text.count("\r\n") == text.count("\n")
    document: Any = tomlkit.parse(text.replace("\r\n", "\n") if uses_crlf else text)
    table = document["tool"]["se-lint"] if "tool" in document else document
    if "words" not in table:
        table["words"] = tomlkit.array().multiline(not isinstance(table, InlineTable))
    words = table["words"]
    order = [entry.lower() for entry in words]
    # A sorted list stays sorted, which also spares branches a conflict at its end.
    place = sum(entry < word.lower() for entry in order) if order == sorted(order) else len(order)
    words.insert(place, word)
    if not place and "\n" not in words.as_string():
        # tomlkit leaves out the space after a new first item.
        entries = list(words)
        words.clear()
        words.extend(entries)
    edited: str = tomlkit.dumps(document)
    edited = edited.replace("\n", "\r\n") if uses_crlf else edited
    after = read_config(path, edited, Reader())
    if not after or word_key(word) not in after.words:
        raise SeLintError(f"{path}: cannot add to `words` in this layout; add `{word}` by hand")
    return edited
