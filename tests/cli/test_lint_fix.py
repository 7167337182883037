import errno
import json
import os
import re
import tempfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lint_command import Folder
from se_lint.run import fixing
from se_lint.text.lines import LineIndex

TYPO, FIXED = "Use a seperate folder.\n", "Use a separate folder.\n"
CODE = '# Use a seperate one.\ndef count_recieved():\n    return "The enviroment is ready"\n'


@pytest.mark.parametrize(
    ("bom", "codec"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "latin-1")],
)
def test_a_fix_keeps_encoding_and_line_ends(folder, bom, codec):
    text = bom + "The café.\r\nUse a seperate folder.\nOld.\rThe enviroment is ready."
    assert folder.write({"a.txt": text.encode(codec)}).lint("--fix").status == 0
    expected = text.replace("seperate", "separate").replace("enviroment", "environment")
    assert (folder / "a.txt").read_bytes() == expected.encode(codec)


def test_names_and_strings_change_only_on_request(folder):
    done = folder.write({"a.py": CODE}).lint("--fix")
    assert (folder / "a.py").read_text() == CODE.replace("seperate", "separate")
    assert done.status == 1
    assert "Fixed 1 in 1 file. Checked 1 file: 2 errors left." in done.err
    folder.lint("--fix-strings")
    assert folder.flagged() == ["a.py:2:recieved"]
    assert folder.lint("--fix-names").status == 0
    assert "def count_received()" in (folder / "a.py").read_text()


@pytest.mark.parametrize(
    ("name", "text", "is_fixed"),
    [
        ("a.txt", "Run this:\n\n  $ npm run enviroment\n", False),
        ("a.md", "Run make enviroment --force to start.\n", False),
        ("a.md", "Run make enviroment -f to start.\n", False),
        ("a.txt", "First, run this:\n\npip install -U enviroment\n", False),
        ("a.txt", "Then install the enviroment - it is large.\n", True),
        ("a.md", 'It replies "the enviroment is down" [sic].\n', False),
        ("a.md", "- Renamed the enviroment option to environment\n", False),
        ("a.md", "Each enviroment has an environment file.\n", True),
        ("a.md", "Fix a typo in the the guide.\n", True),
        ("a.txt", "apple\r\nenviroment\r\nhouse\r\nriver\r\nstone\r\n", False),
        ("a.js", "/* global enviroment */\n", False),
        ("a.md", "See [below](#the-enviroment).\n\n## The enviroment\n", False),
        ("a.md", "The enviroment\n==============\n", True),
        ("a.rst", "The enviroment\n==============\n", False),
        ("a.rst", "The enviroment\r\n===============\r\n", True),
        ("a.rst", "The enviroment\n=================\n\nSee `The enviroment`_.\n", False),
        ("a.rst", "A seperate folder\n=================\n", True),
        ("a.rst", "+----------------+\n| The enviroment |\n+----------------+\n", False),
        ("a.rst", "============== ===\nThe enviroment one\n============== ===\n", False),
        (
            "a.rst",
            "============== ===\nFirst          one\n\nThe enviroment two\n============== ===\n",
            False,
        ),
        (
            "a.rst",
            "============== ===\r\nFirst          one\r\n============== ===\r\n\r\nThe enviroment.",
            True,
        ),
        ("a.rst", "=== ===\none The enviroment\n=== ===\n", True),
    ],
)
def test_a_fix_breaks_no_command_link_title_or_table(folder, name, text, is_fixed):
    assert folder.write({name: text}).flagged()
    folder.lint("--fix")
    assert ((folder / name).read_bytes() != text.encode()) == is_fixed


def test_what_is_left_is_reported_at_its_new_place(folder):
    folder.write({"a.py": "'''Read the enviroment.'''; print('It is availabe now')\n"})
    assert folder.rows("--fix") == folder.rows() != []


def test_a_fix_keeps_permissions_and_links(folder):
    folder.write({"real.md": TYPO, "one.md": TYPO})
    (folder / "real.md").chmod(0o751)
    (folder / "link.md").symlink_to("real.md")
    os.link(folder / "one.md", folder / "two.md")
    assert folder.lint("--fix", "link.md", "one.md").status == 0
    assert (folder / "link.md").is_symlink()
    assert (folder / "real.md").stat().st_mode & 0o777 == 0o751
    assert {path.read_text() for path in folder.path.iterdir()} == {FIXED}
    assert len(os.listdir(folder.path)) == 4


def test_a_read_only_file_is_reported_and_left(folder):
    folder.write({"a.md": TYPO, "b.md": TYPO})
    (folder / "a.md").chmod(0o444)
    done = folder.lint("--fix")
    assert (done.status, (folder / "a.md").read_text(), (folder / "b.md").read_text()) == (2, TYPO, FIXED)
    assert "a.md: not written: the file is read-only" in done.err
    assert done.out.startswith("a.md:1:7")


@pytest.mark.parametrize("call", ["fsync", "write"])
def test_a_full_disk_loses_nothing(folder, monkeypatch, call):
    text = "The enviroment is ready.\n"
    folder.write({"a.md": text})
    if call == "write":
        os.link(folder / "a.md", folder.path.parent / "twin")
    real, calls = getattr(os, call), []

    def full_once(*arguments):
        calls.append(arguments)
        if len(calls) == 1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*arguments)

    monkeypatch.setattr(os, call, full_once)
    done = folder.lint("--fix")
    assert done.status == 2
    assert "a.md: not written: No space left" in done.err
    assert [path.read_text() for path in folder.path.iterdir()] == [text]


@pytest.mark.parametrize("step", ["read_bytes", "write_together"])
def test_a_file_that_changed_meanwhile_is_left(folder, monkeypatch, step):
    real = getattr(fixing, step)

    def after_an_edit(*arguments, **options):
        folder.write({"a.md": "New. " + TYPO})
        return real(*arguments, **options)

    monkeypatch.setattr(fixing, step, after_an_edit)
    done = folder.write({"a.md": TYPO}).lint("--fix")
    assert (done.status, (folder / "a.md").read_text()) == (2, "New. " + TYPO)
    assert "changed after it was read" in done.err


def test_git_applies_the_diff_to_the_same_effect_as_fix(folder):
    texts = {
        "a b.md": "\ufeff" + TYPO + "Fine.\n" * 9 + TYPO.strip(),
        "docs/crlf.txt": ("Fine.\n" + TYPO).replace("\n", "\r\n"),
        "joined.txt": "It is in the\nthe folder.\n",
    }
    done = folder.write(texts).lint("--diff")
    assert done.status == 1
    assert {name: (folder / name).read_bytes().decode() for name in texts} == texts
    (folder.path.parent / "patch").write_bytes(done.out.encode())
    folder.git("apply", "../patch")
    patched = {name: (folder / name).read_bytes() for name in texts}
    folder.write(texts).lint("--fix")
    assert patched == {name: (folder / name).read_bytes() for name in texts}
    assert b"seperate" not in b"".join(patched.values())


def test_standard_input_is_fixed_to_standard_output(folder):
    assert folder.lint("--fix", "-", stdin=TYPO.encode())[:2] == (0, FIXED)
    assert folder.lint("--fix", "-", stdin=FIXED.encode())[:2] == (0, FIXED)
    assert folder.lint("--fix", "--stdin-filename", "yarn.lock", stdin=TYPO.encode())[:2] == (0, TYPO)


def test_interactive_choices(folder):
    folder.write(
        {"a.md": TYPO * 2 + "The enviroment is availabe for Elasticsaerch.\n", "b.md": "A bad conection.\n"}
    )
    done = folder.lint("-i", stdin=b"?\n1!\ne\nset-up\na\ns\nq\n")
    assert (folder / "a.md").read_text() == FIXED * 2 + "The set-up is availabe for Elasticsaerch.\n"
    assert folder.flagged() == ["a.md:3:Elasticsaerch", "b.md:1:conection"]
    assert done.status == 1


def test_a_typed_replacement_keeps_a_notebook_valid(folder):
    folder.write({"a.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": [TYPO]}]})})
    folder.lint("-i", stdin=b'e\n"new"\n')
    assert json.loads((folder / "a.ipynb").read_text())["cells"][0]["source"] == ['Use a "new" folder.\n']


WORDS = [
    "seperate",
    "Enviroment",
    "availabe",
    "folder",
    "is",
    "Github",
    "🚀",
    "café",
    "x_lenght",
    "#",
    '"',
    "`",
]
TEXTS = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from([" a ", ", ", "\n", ".\r\n"])), max_size=12
)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(TEXTS, st.sampled_from(["a.md", "a.py", "a.txt"]))
def test_a_fix_changes_only_reported_spans_and_a_second_changes_nothing(pieces, name):
    text = "".join(word + gap for word, gap in pieces)
    with tempfile.TemporaryDirectory() as path:
        folder = Folder(path).write({name: text})
        starts, allowed, done = LineIndex(text), "", 0
        for row in folder.rows(name):
            start = starts.offset(row["line"] - 1, row["column"] - 1)
            # One fix can make the speller sure of the next.
            choices = row["suggestions"][:1] + [row["text"]] * (not row["fixable"])
            allowed += re.escape(text[done:start]) + f"(?:{'|'.join(map(re.escape, choices))})"
            done = start + len(row["text"])
        folder.lint("--fix", name)
        fixed = (folder / name).read_bytes()
        assert re.fullmatch(allowed + re.escape(text[done:]), fixed.decode())
        folder.lint("--fix", name)
        assert (folder / name).read_bytes() == fixed
