"""After any series of edits, the diagnostics are those of se-lint on the final text."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol.types import Position

from lsp.editor import lint

PIECES = [
    *("recieve", " andriod ", " We use Github here. ", "the ", " ", "x", "count_recieved = 1"),
    *("\n", "\r\n", "\r", "\n\n", "\f", "\v", "\x1c", "\x85", "\u2028", "🎉", "é", "e\u0301", "漢"),
    *("# ", "`", '"', "\n```\n", "\n# We recieve it\n"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
edits = st.tuples(st.integers(0, 200), st.integers(0, 12), texts)


def boundary(text, offset):
    """No position lies between a CR and its LF."""
    offset = min(offset, len(text))
    return offset - (offset > 0 and text[offset - 1 : offset + 1] == "\r\n")


def test_diagnostics_equal_the_commands_findings(editors, tmp_path):
    seen = []
    numbers = count()

    @settings(max_examples=60, derandomize=True, deadline=None, database=None)
    @given(
        st.sampled_from(sorted(editors)),
        st.sampled_from(["a.md", "a.py", "a.txt"]),
        texts,
        st.lists(st.lists(edits, min_size=1, max_size=3), min_size=1, max_size=5),
    )
    def edit(encoding, name, text, batches):
        editor = editors[encoding]
        path = tmp_path / str(next(numbers)) / name
        (path.parent / ".git").mkdir(parents=True)
        uri = editor.open(path, "# We recieve it\n" + text)
        for batch in batches:
            changes = []
            for at, length, new in batch:
                start = boundary(editor.texts[uri], at % (len(editor.texts[uri]) + 1))
                changes.append(editor.change(uri, start, boundary(editor.texts[uri], start + length), new))
            editor.send(uri, *changes)
        for found in editor.diagnostics(uri):
            start = editor.offset(uri, found.range.start)
            column = start - editor.offset(uri, Position(found.range.start.line, 0))
            place = (path.parent.name, found.range.start.line + 1, column + 1)
            seen.append((*place, editor.text_in(uri, found.range), found.code, found.message))
        path.write_bytes(editor.texts[uri].encode())
        editor.close(uri)

    edit()

    # Each example is a repository of its own, so one run of the command serves them all.
    expected = [
        (
            found["path"].split("/")[-2],
            *map(found.get, ("line", "column", "text", "rule")),
            found["message"].replace("`", '"'),
        )
        for found in lint(*tmp_path.iterdir())
    ]
    assert len(expected) > 30
    assert sorted(seen) == sorted(expected)
