import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_lint.names.parts import part_spans, parts


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("countRecieved", "count Recieved"),
        ("XMLHttpRequest", "XML Http Request"),
        ("__MAX_RETRY_count__", "MAX RETRY count"),
        ("utf8string", "utf 8 string"),
        ("getIDs", "get IDs"),
        ("URLsForAPIs", "URLs For APIs"),
        ("XMLIsValid", "XML Is Valid"),
        ("getURLAsString", "get URL As String"),
        ("DBUser", "DB User"),
        ("größeÄndern", "größe Ändern"),
        ("cafe\u0301Name", "cafe\u0301 Name"),
        ("kebab-case.name", "kebab case name"),
        ("__", ""),
    ],
)
def test_parts(name, expected):
    assert parts(name) == expected.split()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("abAIsXY09_-.éÉ名", max_size=20))
def test_parts_keep_every_letter_and_digit_in_order(name):
    assert "".join(parts(name)) == "".join(filter(str.isalnum, name))
    assert [name[start:end] for start, end in part_spans(name)] == parts(name)
