"""Recognizes what stands in prose but is not language: URLs, paths, hashes, escapes and the like."""


def is_plain_word(text: str, start: int, end: int) -> bool:
    """Whether text[start:end] stands as language, so that it is safe to rewrite."""
    return not text[start - 1 : start].strip("( \t\r\n")
