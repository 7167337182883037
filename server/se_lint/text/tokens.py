"""The tokenizer that the builder and the checker share."""

import re

# Keeps c++, c#, .net, node.js, front-end, I/O and pandas.DataFrame.apply() whole.
TOKEN = re.compile(
    r"""
    (?<![\w/])[A-Za-z][/&][A-Za-z](?![\w/+\#-]|\.\w)
  | (?:(?<![\w.)\]])\.(?=[^\W\d]))?
    \w[\w\u0300-\u036f]*+
    (?>(?:[-.'’]|::|\+\+|\(\)\.)\w[\w\u0300-\u036f]*+)*+
    (?:\+\+ | \(\) | \#(?:(?!\w)|(?<=\b[CcFf]\#)) | \+(?<=[A-Za-z]{2}\+)(?!\w))?
    """,
    re.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    return TOKEN.findall(text)
