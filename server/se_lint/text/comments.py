"""How to write a comment in each type of file."""

from se_lint.text.languages import comment_syntax

__all__ = ["comment_syntax"]
