import pytest

from se_lint.text.extract import lexer_of, may_have_comments
from se_lint.text.languages import LANGUAGES

OPENERS = ["#", "//", "/*", "--", ";", "%", "{-", "(*", "<!--", "=begin", "'", "!", "REM", "::"]


@pytest.mark.parametrize("file_type", [name for name, language in LANGUAGES.items() if language.syntax])
def test_no_comment_is_ruled_out_in_advance(file_type):
    for opener in OPENERS:
        code = f"\n{opener} some plain words\n=end */ -}} *) -->\n"
        has_comment = any("comment" in kind for _, _, kind in lexer_of(file_type).example(code))
        assert may_have_comments(f"\n{opener}", file_type) or not has_comment
