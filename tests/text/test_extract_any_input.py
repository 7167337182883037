import io
import re
import sysconfig
import tokenize
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from se_lint.text.document import Document
from se_lint.text.extract import extract
from se_lint.text.languages import LANGUAGES
from se_lint.text.markup import markdown
from se_lint.text.scanning import overlapping
from se_lint.text.spans import Kind

PIECES = [
    *"\n \t\"'`#/\\*<>{}[]()$%@&|_-=:;.\0\udc80é😀\f",
    *(
        "\n\n",
        "    ",
        "/*",
        "*/",
        "//",
        "<!--",
        "-->",
        "<pre>",
        "</a>",
        "${",
        "<<A\n",
        "\nA\n",
        '"""',
        "```py\n",
    ),
    *("::", ".. ", "@param ", "def ", "class ", "\\begin{", "=item ", "----", "](", "the quick fox", "word"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
file_types = st.sampled_from(sorted(LANGUAGES))


def contents(text, file_type):
    return [(text[start:end].split(), kind) for start, end, kind in extract(text, file_type)]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(texts, file_types)
def test_spans_are_ordered_and_the_same_with_any_line_ends(text, file_type):
    position = 0
    for start, end, _ in extract(text, file_type):
        assert position <= start < end <= len(text)
        position = end
    for line_end in ("\r\n", "\r"):
        assert contents(text.replace("\n", line_end), file_type) == contents(text, file_type)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, file_types)
def test_a_word_has_the_same_spans_when_only_its_place_is_read(text, file_type):
    whole = extract(text, file_type)
    for word in re.finditer("[a-z]+", text):
        document = Document(text, file_type)
        nearby = document.spans_around(*word.span())
        assert overlapping(nearby, *word.span()) == overlapping(whole, *word.span())
        assert document.spans == whole


@pytest.mark.parametrize(
    ("text", "is_foreign"),
    [
        ("der = das + und\n", False),
        ("# der Wert ist nicht gesetzt\n", True),
        ("# der Wert ist nicht gesetzt\n# This is the value of it\n", False),
        ("# der Wert ist nicht gesetzt\n" + "x = 1\n" * 2000 + "# This is the value of it\n", False),
    ],
    ids=["names", "comment", "mostly-english", "english-at-the-end"],
)
def test_only_a_programs_prose_makes_it_foreign(text, is_foreign):
    assert Document(text, "python").is_foreign == is_foreign


@pytest.mark.parametrize(
    ("file_type", "opener", "closer", "last"),
    [
        ("markdown", "> ", "", "\n\nlast words"),
        ("markdown", "[", "]", "\n\nlast words"),
        ("html", "<div>", "</div>", "last words"),
        ("latex", "\\emph{", "}", " last words"),
        ("javascript", "`${", "}`", "// last words"),
        ("tsx", "(<a>{", "}</a>)", "// last words"),
        ("rust", "/* ", " */", "// last words"),
        ("shell", '"$(', ')"', " # last words"),
    ],
)
def test_text_after_deep_nesting_is_found(file_type, opener, closer, last):
    text = opener * 10_000 + closer * 10_000 + last
    assert contents(text, file_type)[-1][0] == ["last", "words"]


@pytest.mark.parametrize("module", ["argparse", "doctest", "tokenize", "dataclasses"])
def test_python_comments_agree_with_tokenize(module):
    text = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_text(encoding="utf-8")
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    in_comment = set()
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT:
            start = line_starts[token.start[0] - 1] + token.start[1]
            in_comment.update(
                offset for offset in range(start, start + len(token.string)) if text[offset].isalpha()
            )
    found = {
        offset
        for start, end, kind in extract(text, "python")
        if kind is Kind.COMMENT
        for offset in range(start, end)
        if text[offset].isalpha()
    }
    assert found <= in_comment
    assert len(found) > 0.85 * len(in_comment)


BLOCKS = [
    "Some [own label] and `code`,\nand more.",
    "- an item\n\n  ```\n  code\n\n  more code\n  ```\n- another",
    "| one | two |\n|--|--|\n| `code` | a cell |\n|three|four|",
    "```\n" + "some code\n\n" * 12 + "```",
    "<pre>\nsome code\n\nmore code\n</pre>",
    "[own label]: target",
]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(BLOCKS), min_size=20, max_size=30).map("\n\n".join))
def test_long_markdown_is_read_in_parts_as_it_is_whole(text):
    def words():
        return [
            (word, kind)
            for content, kind in contents(text, "markdown")
            for word in re.findall("[a-z]+", " ".join(content))
        ]

    whole = words()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markdown, "PART_CHARACTERS", 70)
        assert words() == whole


def test_a_long_table_takes_few_spans_and_its_code_is_not_rewritten(monkeypatch):
    monkeypatch.setattr(markdown, "PART_CHARACTERS", 1000)
    text = "|a|b|\n|-|-|\n" + "|one|`two`|\n" * 2000 + "|the enviroment is ready|`use a seperate one`|\n"
    assert len(extract(text, "markdown")) < 50
    fixed = se_lint.fix(text, se_lint.check(text, "markdown"))
    assert fixed == text.replace("enviroment", "environment")


@pytest.mark.parametrize(
    ("file_type", "code"),
    [
        (
            "python",
            "class One:\n\n    @override\n    def theirs(self): pass\n\n    def own(self,\n\n arg): pass\n",
        ),
        ("c", "enum color {\n    RED,\n\n    GREEN\n}\n;\nint first(int arg) {\n}\nint second(void) {\n}\n"),
    ],
)
def test_a_definition_is_found_when_only_its_section_is_read(file_type, code):
    text = code + "\n" * 3000
    whole = extract(text, file_type)
    assert "arg" in [text[start:end] for start, end, _ in whole]
    for word in re.finditer("[A-Za-z]+", text):
        nearby = Document(text, file_type).spans_around(*word.span())
        assert overlapping(nearby, *word.span()) == overlapping(whole, *word.span())
