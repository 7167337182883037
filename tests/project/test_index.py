import sys

from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from lint_command import Folder
from se_lint.spelling.index import ProjectIndex, collect_words
from se_lint.text.document import Document

THESAURUS = se_lint.Thesaurus()
LINES = [
    "# the zorblax",
    "# a zorblax",
    "# zorblax",
    "get_zorblax = 1",
    "zorblax()",
    "# café zorblax",
    "zorblux = 1",
]
files = st.lists(st.sampled_from(LINES)).map(
    lambda lines: collect_words(Document("\n\n".join(lines), "python"), THESAURUS)
)


@settings(derandomize=True, database=None, deadline=None)
@given(files, files, files)
def test_replacing_a_file_s_words_is_like_counting_afresh(other, old, new):
    edited, fresh = ProjectIndex(), ProjectIndex()
    for vocabulary, words in ((edited, other), (edited, old), (fresh, other), (fresh, new)):
        vocabulary.add(words)
    edited.usage("zorblax")
    edited.replace(old, new)
    assert edited.usage("zorblax") == fresh.usage("zorblax")
    assert edited.near("zorblax") == fresh.near("zorblax")


def test_a_directive_vouches_for_nothing_in_the_command_or_the_api(tmp_path):
    text = "A seperate one. <!-- se-lint: ignore seperate -->\n\nUse a seperate folder.\n"
    Folder(tmp_path).write({"a.md": text})
    [result] = se_lint.check_paths(tmp_path / "a.md", cache=False)
    assert [located.line for located in result.findings] == [3]
    assert [located.finding for located in result.findings] == se_lint.check(text)


def test_a_check_touches_no_file(tmp_path):
    """Python's audit hook sees every file that is opened and every folder that is listed."""
    script = """import sys, se_lint
from se_lint.engine.check import check
from se_lint.project.workspace import Workspace
from se_lint.text.document import Document
context = Workspace().context_for("a.md")
check(Document("We recieve it from Github, more then once.", "markdown"), context)  # Loads code and models
touched = []
sys.addaudithook(lambda event, args: touched.append(args) if event == "open" or event[:3] == "os." else None)
found = check(Document("Call zorblaxfiy before you start.", "markdown"), context)
print(found[0].suggestions[0], touched)"""
    name = "def zorblaxify(): pass\nzorblaxify()\n# Call zorblaxify first, since zorblaxify is slow.\n"
    folder = Folder(tmp_path).write({".git/HEAD": "", "a.md": "", "b.py": name, "c.py": name})
    assert folder.run(sys.executable, "-c", script).stdout == "zorblaxify []\n"


def test_a_selected_rule_has_one_severity_in_every_interface(tmp_path):
    text = "It runs on node js.\n"
    Folder(tmp_path).write({"a.md": text})
    [result] = se_lint.check_paths(tmp_path / "a.md", select=["variant"], cache=False)
    assert [located.finding for located in result.findings] == se_lint.check(text, select=["variant"]) != []
