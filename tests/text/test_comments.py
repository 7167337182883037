import pytest

from se_lint.text.code.languages import language_of
from se_lint.text.comments import may_have_comments
from se_lint.text.filetypes import FILE_TYPES

OPENERS = ["#", "//", "/*", "--", ";", "%", "{-", "(*", "<!--", "=begin", "'", "!", "REM", "::"]


@pytest.mark.parametrize("file_type", [*filter(language_of, FILE_TYPES)])
def test_no_comment_is_ruled_out_in_advance(file_type):
    for opener in OPENERS:
        code = f"\n{opener} some plain words\n=end */ -}} *) -->\n"
        assert may_have_comments(opener, file_type) or not language_of(file_type).comments(code)
