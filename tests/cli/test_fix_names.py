"""A name is renamed everywhere or nowhere."""

import sys

import pytest

from se_lint import storage
from se_lint.errors import SeLintError

LIBRARY = "def count_recieved(box):\n    return len(box)\n"
PROGRAM = {
    "mail/__init__.py": 'from .box import count_recieved\n\n__all__ = ["count_recieved"]\n',
    "mail/box.py": LIBRARY + "\n\nclass Tray:\n    def __init__(self, max_lenght=2):\n"
    "        self.max_lenght = max_lenght\n",
    "main.py": "import mail\nfrom mail.box import Tray\n\n# See `count_recieved`.\n"
    'print(f"{mail.count_recieved([1])}", Tray(max_lenght=3).max_lenght)\n',
    "README.md": "Call `count_recieved`:\r\n\r\n```python\r\ncount_recieved([])\r\n```\r\n",
    "pyproject.toml": '[project.scripts]\ncount = "mail.box:count_recieved"\n',
}


def contents(folder, files):
    return {name: (folder / name).read_bytes().decode() for name in files}


def renamed(files):
    return {
        name: text.replace("ecieve", "eceive").replace("enght", "ength").replace("ENGHT", "ENGTH")
        for name, text in files.items()
    }


def test_a_program_works_as_before(folder):
    folder.write(PROGRAM).commit()
    assert folder.lint("--fix-names", "mail/box.py").status == 0
    assert contents(folder, PROGRAM) == renamed(PROGRAM)
    assert folder.run(sys.executable, "main.py").stdout == "1 3\n"


def test_the_diff_has_every_file_and_writes_none(folder):
    done = folder.write(PROGRAM).lint("--diff", "--fix-names")
    assert contents(folder, PROGRAM) == PROGRAM
    assert done.out.count("+++ b/") == len(PROGRAM)


def test_a_choice_renames_everywhere_and_later_choices_still_fit(folder):
    files = {"a.py": LIBRARY, "b.py": "from a import count_recieved  # It has its own enviroment.\n"}
    done = folder.write(files).lint("-i", stdin=b"e\nall\n1\n1\n")
    assert "Renamed `count_recieved` to `count_all` in 2 files" in done.err
    assert (folder / "b.py").read_text() == "from a import count_all  # It has its own environment.\n"


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.js": "export function countRecieved() {}\n",
            "b.ts": "import { countRecieved } from './a'\nlog(`${countRecieved()}`)\n",
        },
        {
            "Box.java": "interface Box {\n  int countRecieved();\n}\n",
            "Tray.java": "class Tray implements Box {\n  @Override\n  public int countRecieved() {}\n}\n",
        },
        {"a.go": "package a\n\nfunc countRecieved() {}\n", "b.go": "package a\n\nvar f = countRecieved\n"},
        {"a.rs": "pub fn count_recieved() {}\n", "b.rs": "use crate::a::count_recieved;\n"},
        {"a.h": "#define MAX_LENGHT 3\n", "b.c": '#include "a.h"\nint a[MAX_LENGHT];\n'},
        {"a.rb": "def count_recieved\nend\n", "b.rb": "send(:count_recieved)\n"},
        {"a.css": ".mail-recieved { top: 0 }\n", "b.html": '<p class="big mail-recieved">Hi</p>\n'},
        {"a.sh": 'max_lenght=3\necho "$max_lenght and ${max_lenght}"\n'},
        {"a.py": "def f(a):\n    lenght = len(a)\n    return lenght\n", "b.py": "length = 2\n"},
        {"a.py": "class A(unittest.TestCase):\n    def test_recieved(self):\n        pass\n"},
    ],
)
def test_every_use_follows(folder, files):
    done = folder.write(files).lint("--fix-names")
    assert contents(folder, files) == renamed(files), done.err


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"a.py": LIBRARY, "b.py": "count_received = 1\n"}, "that name is taken, at b.py:1"),
        ({"a.py": "def f(contineu):\n    return contineu\n"}, "keyword"),
        ({"a.py": LIBRARY, "vendor/b.py": "count_recieved()\n"}, "someone else's file"),
        ({"a.py": LIBRARY, "b.py": "# @generated\ncount_recieved()\n"}, "generated file"),
        (
            {"a.py": LIBRARY, "old/b.py": "count_recieved()\n", "se-lint.toml": 'exclude = ["old"]'},
            "excluded",
        ),
        ({"a.py": LIBRARY, "state.bin": "\0\0a count_recieved\0"}, "data"),
        ({"a.py": LIBRARY, "jobs.yml": "run: count_recieved\n"}, "data or settings"),
        ({"a.py": LIBRARY, "b.py": 'print(reply["count_recieved"])\n'}, "a key of outside data"),
        ({"a.py": LIBRARY, "b.py": "from postal import count_recieved\n"}, "comes from postal"),
        ({"a.py": LIBRARY, "b.py": "import postal\npostal.box.count_recieved()\n"}, "comes from postal"),
        ({"a.py": LIBRARY, "count_recieved.md": "Fine.\n"}, "count_recieved.md is named for it"),
        ({"a.py": "def f(reply):\n    max_lenght = reply.max_lenght\n"}, "a member of something"),
        ({"a.py": "max_lenght = 1\ncut(max_lenght=max_lenght)\n"}, "argument of cut"),
        ({"a.py": 'max_lenght = 1\nparser.add_argument("--max-lenght")\n'}, "`--max-lenght` may be tied"),
        ({"a.py": 'def on_recieved():\n    pass\n\nemit("recieved")\n'}, "`recieved` may be tied"),
        (
            {"a.py": "class A(lib.Handler):\n    def on_recieved(self):\n        pass\n"},
            "derives from Handler",
        ),
        ({"a.py": "class B(Model):\n    pass\nclass A(B):\n    max_lenght = 1\n"}, "derives from Model"),
        ({"a.js": "function f() {\n  const maxLenght = 1\n  post({ maxLenght })\n}\n"}, "key"),
        ({"a.rs": "#[derive(Serialize)]\nstruct A {\n    max_lenght: u8,\n}\n"}, "stored or exchanged"),
        ({"a.py": "def test_it(max_lenght):\n    pass\n"}, "pytest fills"),
        ({"a.py": 'def on_recieved():\n    pass\n\nglobals()["on_" + event]()\n'}, "put together"),
        ({"a.sql": "CREATE TABLE a (max_lenght int);\n"}, "a database"),
        ({"a.sh": "export MAX_LENGHT=3\n"}, "environment"),
    ],
)
def test_a_refusal_changes_nothing_and_says_why(folder, files, why):
    done = folder.write(files).lint("--fix-names")
    assert contents(folder, files) == files
    assert done.status == 1
    assert why in done.err and "not safe to rename" in done.err


def test_two_typos_of_one_name_are_not_merged(folder):
    folder.write({"a.py": "max_lenght = 1\nmax_legnth = 2\nprint(max_lenght, max_legnth)\n"}).lint(
        "--fix-names"
    )
    assert folder.run(sys.executable, "a.py").stdout == "1 2\n"


def test_a_read_only_use_or_piped_input_stops_it(folder):
    files = {"se-lint.toml": "", "a.py": LIBRARY, "b.py": "count_recieved([])\n"}
    done = folder.write(files).lint("--fix-names", "--stdin-filename", "a.py", stdin=LIBRARY.encode())
    assert done.out == LIBRARY and "not the input" in done.err
    (folder / "b.py").chmod(0o444)
    assert "cannot be written" in folder.lint("--fix-names").err
    assert contents(folder, files) == files


def test_if_one_file_cannot_be_written_none_is_changed(folder, monkeypatch):
    real = storage.write_atomically

    def full_disk(path, *contents):
        if path.endswith("main.py"):
            raise SeLintError(f"{path}: not written: No space left on device")
        real(path, *contents)

    monkeypatch.setattr(storage, "write_atomically", full_disk)
    done = folder.write(PROGRAM).lint("--fix-names")
    assert done.status == 2 and "must change with it" in done.err
    assert contents(folder, PROGRAM) == PROGRAM
