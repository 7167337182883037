"""What touches a word decides whether it is language."""

import pytest

import se_lint


@pytest.mark.parametrize(
    ("file_type", "text", "is_found"),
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
def test_marks_beside_a_word(file_type, text, is_found):
    found = [finding.text.lower() for finding in se_lint.check(text, file_type)]
    assert found == ["enviroment"] * is_found
