import json
import subprocess
import sys
from pathlib import Path

import pytest

import se_lint
from lint_command import Folder
from se_lint.names.reader import describe_name

NAME = [str(Path(sys.executable).with_name("se-thesaurus")), "--isolated", "name"]


def test_the_command_answers_each_line_before_the_next_is_sent():
    command = [*NAME, "--json", "--context", "function"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def ask(line):
            process.stdin.write(line)
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        assert ask(b"\xef\xbb\xbfgetUsrCfg\r\n") == {
            "name": "getUsrCfg",
            "words": ["get", "Usr", "Cfg"],
            "tags": ["V", "NM", "N"],
            "expansions": ["get", "user", "configuration"],
        }
        assert ask(b"\n")["words"] == []
        assert ask(b"start httpserver\n")["words"] == ["start", "httpserver"]
    assert process.returncode == 0


def hover(text, name):
    start = text.index(name)
    return describe_name(se_lint.Thesaurus(), text, start, start + len(name))


def test_hover_reads_a_name_by_what_it_names():
    assert hover("def initBuf(size):", "initBuf").startswith("**initialize buffer**\n\ninitialize (verb)")
    assert "update (verb)" in hover("timer.updateInterval(5)", "updateInterval")
    assert "update (modifier)" in hover("self.updateInterval = 5", "updateInterval")


@pytest.mark.parametrize("word", ["count", "const", "x", "0xff"])
def test_hover_is_silent_where_it_has_nothing_to_tell(word):
    assert hover("const count = x + 0xff;", word) is None


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def compilr_source(): pass", "compile"),
        ("class SourceCompilr: pass", "Compiler"),
        ("def handlr_request(): pass", "handle"),
        ("class RequestHandlr: pass", "Handler"),
    ],
)
def test_a_misspelled_part_gets_the_suggestion_that_fits_its_place(code, expected):
    [finding] = se_lint.check(code, "python")
    assert finding.suggestions[0] == expected


SOURCES = {
    "a.py": """
def customer_data(key): pass
def list_customers(): pass
def recv_message(): pass
def buffer_flush(): pass
def is_empty(): pass
def main(): pass
def __len__(self): pass
def test_customer_data(): pass
@property
def invoice_price(self): pass
user_name = invoice_table(1)
""",
    "A.java": """
class PriceTable {
    public PriceTable(int size) {}
    public String toString() {}
    public int size() {}
    public int hashCode() {}
    public boolean isEmpty() {}
    void onClick(View view) {}
    public static void main(String[] args) {}
    public static <T> Bag<T> emptyBag() {}
    @Override
    public int priceTable() {}
    void invoiceTable(int year) {}
}
""",
    "a.js": """
function userList(users) {}
function UserTable(props) {}
function maskCardNumbers(text) {}
function clickHandler(event) {}
const priceTable = (rows) => rows;
class A { get userName() {} }
""",
    "a.go": "func (u *User) EmailAddress() string {}\nfunc NewUser() {}\nfunc InvoiceTable(year int) {}\n",
    "a.rs": "fn thread_name(self, name: String) {}\nfn invoice_table(year: u32) {}\n",
    "a.c": "int key_bytes(void) {}\nint invoice_table(int year)\n{\n}\n",
}


def test_name_grammar_reports_things_and_spares_conventions(tmp_path):
    folder = Folder(tmp_path).write(SOURCES)
    assert sorted(folder.flagged("--select", "name-grammar")) == [
        "A.java:13:invoiceTable",
        "a.c:2:invoice_table",
        "a.go:3:InvoiceTable",
        "a.js:2:userList",
        "a.js:6:priceTable",
        "a.py:2:customer_data",
        "a.rs:2:invoice_table",
    ]
    assert "name-grammar" not in {row["rule"] for row in folder.rows()}
