import json

import pytest

from se_lint.text.extract import extract
from se_lint.text.notebook import cell_position
from se_lint.text.spans import Kind

CELLS = [
    {"source": ["# Title\n", "A café and `code` split", "word here"], "cell_type": "markdown"},
    {"cell_type": "raw", "source": "raw text"},
    {
        "cell_type": "code",
        "outputs": [{"source": "some output", "text": ["# more output"]}],
        "source": '%pip install # magic\nprint("😀")  # a remark',
    },
    {"cell_type": "code", "source": ["%%writefile notes\n", "# not Python"]},
]


def words(text):
    return [
        (word, kind) for start, end, kind in extract(text, "notebook") for word in text[start:end].split()
    ]


@pytest.mark.parametrize("indent", [None, 1])
def test_only_whole_words_of_cell_sources_are_spans(indent):
    text = json.dumps({"cells": CELLS, "metadata": {"title": "some title"}}, indent=indent)
    prose = [(word, Kind.PROSE) for word in ("Title", "A", "and", "here")]
    prose.insert(3, ("code", Kind.INLINE_CODE))
    assert words(text) == [*prose, ("a", Kind.COMMENT), ("remark", Kind.COMMENT)]


def test_code_cells_are_in_the_kernels_language():
    cell = {"cell_type": "code", "source": "# not this\n// but this"}
    text = json.dumps({"cells": [cell], "metadata": {"kernelspec": {"language": "C++"}}})
    assert [word for word, _ in words(text)] == ["but", "this"]


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_positions_count_the_cells_own_characters(ensure_ascii):
    text = json.dumps({"cells": CELLS}, ensure_ascii=ensure_ascii)
    assert cell_position(text, text.index("and")) == (1, 2, 8)
    assert cell_position(text, text.index("remark")) == (3, 2, 17)


def test_a_cut_off_notebook_gives_what_it_holds():
    text = json.dumps({"cells": CELLS})
    assert words(text[: text.index("more output")])[0] == ("Title", Kind.PROSE)


@pytest.mark.parametrize(
    "source",
    [
        'a = ("""%s"""\n     % """\n# data\n""")',
        'a = """\n%s"""\nb = """\n# data\n"""',
        "a = !echo it's '# data'",
    ],
)
def test_a_line_within_code_is_no_magic(source):
    text = json.dumps({"cells": [{"cell_type": "code", "source": f"{source}\n!pip # magic\n# remark"}]})
    assert [word for word, kind in words(text) if kind is Kind.COMMENT] == ["remark"]
