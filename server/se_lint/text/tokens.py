"""The tokenizer that the builder and the checker share."""

import re

# Keeps c++, c#, .net, node.js, front-end and pandas.DataFrame.apply() whole.
TOKEN = re.compile(
    r"""
    (?:(?<![\w.)\]])\.(?=[^\W\d]))?
    \w++
    (?:(?:[-.'’]|::|\+\+|\(\)\.)\w++)*+
    (?:\+\+|\#(?!\w)|\(\))?
    """,
    re.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)
