import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_lint.text.raw_tokens import SHORTEST_BLOB, without_blobs
from se_lint.text.tokens import TOKEN, tokenize


@pytest.mark.parametrize(
    "token",
    [
        *("c++", "C#", ".net", "node.js", "pandas.DataFrame.apply()", "front-end", "c++11", "GDI+", "I/O"),
        *("std::vector", "__init__", "3.11", "don’t", "a().b()", "cafe\u0301"),
    ],
)
def test_a_software_token_stays_whole(token):
    assert tokenize(f"Use ({token}), or {token}.") == ["Use", token, "or", token]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("c/c++", ["c", "c++"]),
        ("html/css", ["html", "css"]),
        ("wait...what", ["wait", "what"]),
        ("C#4.0 issue#12", ["C#", "4.0", "issue", "12"]),
        ("a+b --force 'x'", ["a", "b", "force", "x"]),
    ],
)
def test_punctuation_parts_tokens(text, tokens):
    assert tokenize(text) == tokens


@settings(derandomize=True, deadline=None)
@given(st.text("abC1_ .-+#/():'\n"))
def test_only_punctuation_is_lost(text):
    assert not any(map(str.isalnum, TOKEN.sub("", text)))
    assert all(token.split() == [token] for token in tokenize(text))


@settings(derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(["iVBOR+w0/" * 22, "ab\\n", "x" * 399, " ", "é", "\n", '"']), max_size=9).map(
        "".join
    )
)
def test_only_long_runs_of_base64_are_blanked(text):
    blob = re.compile(rf"[A-Za-z0-9+/\\_-]{{{SHORTEST_BLOB},}}")
    assert without_blobs(text) == blob.sub(lambda found: " " * len(found[0]), text)
