"""What touches a word decides whether it is language."""

import re

import pytest

from se_lint.text.document import Document
from se_lint.text.noise import Standing, standing


@pytest.mark.parametrize(
    ("file_type", "text", "is_language"),
    [
        ("markdown", "Type a ` and the enviroment opens.\n\nThen run `make`.", True),
        ("text", "Run `make the enviroment\nnow` first.", False),
        ("text", "Run `make the enviroment now' first.", False),
        ("python", "#Start here.\n#Enviroment is ready.\n", True),
        ("python", "#start here\n#enviroment is not ready\n", True),
        ("sql", "--Start here.\n--Enviroment is ready.\n", True),
        ("text", "Pass --enviroment to the tool, or join #enviroment.", False),
        ("text", "If it fails,enviroment variables are shown.", True),
        ("text", "The columns are name,enviroment,size.", False),
        ("asciidoc", "See <<setup,the enviroment>> first.", True),
        ("c", "// It is a '\\n'-enviroment here.", True),
        ("markdown", "It is a `PATH`-enviroment here.", True),
        ("text", "Pass '-enviroment' to it.", False),
        ("text", "|name|enviroment|size|", True),
        ("text", "Match name|enviroment|size here.", False),
        ("c", 'puts("%s enviroment\\n");', True),
    ],
)
def test_marks_beside_a_word(file_type, text, is_language):
    prose = Document(text, file_type).prose
    places = [word.span() for word in re.finditer("(?i)enviroment", prose)]
    assert places
    assert all((standing(prose, *place) is not Standing.NOISE) == is_language for place in places)
