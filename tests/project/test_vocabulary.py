from hypothesis import given, settings
from hypothesis import strategies as st

import se_lint
from lint_command import Folder
from se_lint.spelling.vocabulary import ProjectVocabulary, collect_words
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
    edited, fresh = ProjectVocabulary(), ProjectVocabulary()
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
