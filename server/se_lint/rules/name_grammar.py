"""Reports a function whose name reads as no action or question."""

import re
from collections.abc import Iterator

from se_lint.findings import Finding
from se_lint.names.grammar import Grammar
from se_lint.names.parts import declares_function, parts
from se_lint.rules.table import Context
from se_lint.text.document import Document

RULE = "name-grammar"
LINES_ABOVE = 400
# Properties, fixtures, routes and overrides take their names from elsewhere. These marks do not do that.
NEUTRAL_MARKS = (
    "staticmethod|classmethod|abstractmethod|abc|SuppressWarnings|Deprecated|Nullable|NonNull|inline"
)
MARK = rf"\s*(?:@|#\[|\[(?=[A-Z]))(?!{NEUTRAL_MARKS})"
ACCESSOR = r"\b(?:get|set|override|operator|macro)\s"
# Where a capital makes a function a constructor, a component or a macro, rather than public.
CAPITALIZED_FUNCTIONS = {"go", "csharp", "cpp"}
# Where the style guide has a getter named for what it gives.
NOUN_GETTERS = {"go", "rust", "ruby", "swift", "scala", "c", "cpp"}
# No parameters; or Rust's self, since its builders name a setter for what it sets.
GETTER = r"\s*\(\s*(?:(?:void)?\s*\)|&?(?:mut )?self\b)|[ \t]*(?:[\r\n:=;]|$)"


def check(document: Document, context: Context) -> Iterator[Finding]:
    text = document.text
    for start, end, kind in document.name_spans:
        if not declares_function(text, start, end) or _is_exempt(document, start, end):
            continue
        name = text[start:end]
        if context.thesaurus.view(Grammar).names_only_a_thing(name):
            message = f"`{name}` reads as a thing, not as an action or a question"
            yield Finding(start, end, name, RULE, (), kind, 0.6, False, message)


def _is_exempt(document: Document, start: int, end: int) -> bool:
    text, language = document.text, document.file_type
    name = text[start:end]
    *above, before = text[max(0, start - LINES_ABOVE) : start].split("\n")
    if name.startswith("__") or name.isupper() or text[end : end + 1] in ("?", "!"):
        return True
    if re.search(ACCESSOR, before) or any(re.match(MARK, line) for line in [*above[-1:], before]):
        return True
    # A static factory is named for what it makes: static List<T> emptyList().
    if "static " in before and set(parts(name)[-1:]) & set(parts(before)):
        return True
    if name.lstrip("_")[:1].isupper():
        is_constructor = re.fullmatch(
            rf"\s*(?:(?:public|private|protected|internal|explicit|static)\s+)*~?|.*{name}::~?", before
        )
        if is_constructor or language not in CAPITALIZED_FUNCTIONS:
            return True
    return language in NOUN_GETTERS and re.compile(GETTER).match(text, end) is not None
