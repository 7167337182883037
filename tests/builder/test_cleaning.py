import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from se_builder.corpus.markup import CLEANERS, clean
from se_builder.corpus.records import Record


@pytest.mark.parametrize(
    ("markup", "text", "cleaned"),
    [
        ("text", "See https://example.org/a?b or www.example.org now", "See\tor\tnow"),
        ("text", "Ask me@example.org at 10.0.0.1:80", "Ask\tat"),
        ("text", "react@16.2 and @Override in v1.2.3.4", "react@16.2 and @Override in v1.2.3.4"),
        ("text", "cafe\u0301 soft\u00adware\u2028next\x00", "café software\tnext"),
        ("markdown", "Wrapped\nline\n\n> quoted\n\n    code\n\n- *one*\n- `two`", "Wrapped line\tone\t`two`"),
        ("markdown", "Call __init__ ![alt](a.png)<!-- note -->", "Call __init__"),
        ("markdown", f"Before `{'x ' * 50}` after", "Before\tafter"),
        ("markdown", "<details>\nInside\n</details>", "Inside"),
        (
            "html",
            "<p>A <b>b</b>old\n<code>x &lt; 1</code></p><pre><code>y</code></pre>Z",
            "A bold `x < 1`\tZ",
        ),
        ("html", "<blockquote><p>Quoted</p></blockquote>Own<![oops]>", "Own"),
        ("mail", "Mine\n\n-----Original Message-----\nTheirs", "Mine"),
        ("mail", "Try:\n\n    code()\n\n- one\n- two", "Try:\t- one\t- two"),
        ("wikitext", "{{Box|a=b}}A [[cat]]s [[File:a.png|x]]\n== Head ==\n{|\n|cell\n|}", "A cats\tHead"),
    ],
)
def test_markup_long_code_quotes_and_addresses_go(markup, text, cleaned):
    assert clean(Record(text, markup)) == cleaned


PIECES = [
    *"<>[]{}|`*_&#=!-: \n\r\t\x0b\x85\ud800",
    "<code>",
    "</code>",
    "<pre>",
    "<![",
    "```",
    "a",
    "http://",
]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(sorted(CLEANERS)), st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_becomes_one_line_of_utf_8(markup, text):
    cleaned = clean(Record(text, markup, title="Title"))
    assert cleaned.encode().decode().splitlines() == [cleaned]
    assert cleaned.startswith("Title")
