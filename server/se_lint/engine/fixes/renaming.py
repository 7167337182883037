"""Fixes a name everywhere in its project, or refuses. It goes by the text, so it wants positive evidence:
every occurrence must be of a sort that is known to follow the definition.
"""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from se_lint.engine.fixes.line_shape import LineShapes, site_of
from se_lint.engine.fixes.reasons import FixRefused, ProjectFile, ProjectTexts, Reason, words_of
from se_lint.engine.fixes.second_reader import Role, SecondReading, is_reserved
from se_lint.engine.fixes.uses import (
    DATA_TYPES,
    TYPE_HEADER,
    NameUse,
    attributes_above,
    is_in_comment,
    is_local,
    owner_of,
)
from se_lint.findings import Edit, Finding
from se_lint.text.document import Document
from se_lint.text.languages import LANGUAGES
from se_lint.text.scanning import Pattern
from se_lint.text.spans import SAFE_TO_REWRITE, Kind, span_holding


class Renaming(NamedTuple):
    old: str
    new: str
    # For each file, the text that was searched and the edits to it.
    changes: dict[str, tuple[str, list[Edit]]]


# What these define is known to a database, another program or an environment.
_SHARED_WITH_OTHERS = {
    "sql": "a database",
    "protobuf": "the programs that exchange these messages",
    "graphql": "the schema's clients",
    "toml": "whatever reads this file",
    "dockerfile": "whoever runs the image",
}
_HYPHENATED_TYPES = ("css", "scss", "make", "lisp")
_IMPORT = Pattern(
    r"""(?mx) ^[ \t]*+ (?: from\ (?P<python>\S++)\ import\ (?P<names>\([^()]*+\)|.*)
    | (?:import|export)\ (?P<script>[^;'"()=]{0,2000}?)\ from\ ["'](?P<module>[^"']++)
    | (?:const|let|var|local)\ (?P<required>[^=;]{0,2000}+)=\ ?require\(?\ ?["'](?P<path>[^"']++)
    | (?:pub\ )?(?:import|use|using)\ (?:static\ )?(?P<other>\([^()]*+\)|[^\n;{]*+(?:\{[^;]*+)?) )"""
)
_MARK_OF_OVERRIDING = Pattern(
    r"@Override|\b(?:override|extern|native|external|declare)\b|@objc|no_mangle|@IB[AO]"
)
_MARK_OF_DATA = Pattern(
    r"(?i)serializ|serde|codable|json|xml|yaml|bson|\b(?:entity|column|schema)\b|datacontract"
    r"|derive\([^)]*(?:parser|args|row)"
)
# Bases that call no method by a name that could be misspelled.
_PLAIN_BASES = frozenset(
    {
        "object",
        "Object",
        "ABC",
        "ABCMeta",
        "Generic",
        "Protocol",
        "Exception",
        "Error",
        "RuntimeException",
        "T",
    }
    | {
        "ValueError",
        "RuntimeError",
        "StandardError",
        "NamedTuple",
        "Enum",
        "IDisposable",
        "Equatable",
        "Hashable",
    }
)
# Where a string stands for a name of the program's own.
_REFLECTION = Pattern(
    r"(?:__all__|__slots__|attr\b|patch\b|parametrize|usefixtures|spyOn|\bsend\b|respond_to|getMethod|getDeclared"
    r"|method_exists|dataProvider|MethodSource)(?>[^()\[\]]*+[(\[])[^()\[\]]*+\Z"
)


def plan_rename(
    path: str, document: Document, finding: Finding, replacement: str, project: ProjectTexts
) -> Renaming:
    """Renames the name that holds the finding, with `replacement` in the finding's place.

    Raises FixRefused. The document counts in place of what the project has at that path.
    """
    text = document.text
    start, end = whole_name(document, finding.start, finding.end)
    old, new = text[start:end], text[start : finding.start] + replacement + text[finding.end : end]
    try:
        return _Renamer(ProjectFile(path, document), start, old, new, finding.text, project).plan()
    except _Refusal as refusal:
        raise FixRefused(f"`{old}` is not renamed to `{new}`: {refusal}") from None


def whole_name(document: Document, start: int, end: int) -> tuple[int, int]:
    letter = r"[\w-]" if document.file_type in _HYPHENATED_TYPES else r"\w"
    before = re.match(f"{letter}*", document.text[max(0, start - 200) : start][::-1])
    after = re.compile(f"{letter}*").match(document.text, end)
    assert before and after
    return start - len(before[0]), after.end()


class _Refusal(Exception):
    pass


class _Renamer:
    def __init__(
        self, home: ProjectFile, start: int, old: str, new: str, typo: str, project: ProjectTexts
    ) -> None:
        self._home, self._start = home, start
        self._old, self._new, self._typo = old, new, typo
        self._project = project
        self._readings: dict[str, SecondReading] = {}
        self._file_type = home.document.file_type
        self._letter = r"[\w-]" if self._file_type in _HYPHENATED_TYPES else r"\w"

    def plan(self) -> Renaming:
        old, new = self._old, self._new
        if not re.fullmatch(rf"(?!\d){self._letter}+", new) or is_reserved(new, self._file_type):
            raise _Refusal("that is a keyword, a built-in or no name at all")
        if self._file_type in _SHARED_WITH_OTHERS:
            raise _Refusal(f"it is also known to {_SHARED_WITH_OTHERS[self._file_type]}")
        self._require_no_file()
        uses = list(self._uses(old))
        definitions = [use for use in uses if use.kind is Kind.NAME and use.is_code]
        for use in uses:
            self._require_changeable(use)
        for use in definitions:
            self._require_own_definition(use, uses)
        for use in uses:
            self._require_following(use, definitions)
        self._require_no_derived_names()
        self._require_no_dispatch()
        self._require_free({use.file.path for use in uses})
        if blind_spot := self._project.blind_spot():
            raise _Refusal(f"not all could be searched ({blind_spot})")
        changes: dict[str, tuple[str, list[Edit]]] = {}
        for use in uses:
            changes.setdefault(use.file.path, (use.file.document.text, []))[1].append(
                Edit(use.start, use.end, new)
            )
        return Renaming(old, new, changes)

    def _files_with(self, letters: str) -> Iterator[ProjectFile]:
        yield self._home
        yield from (file for file in self._project.with_letters(letters) if file.path != self._home.path)

    def _uses(self, name: str, pattern: str = "") -> Iterator[NameUse]:
        letter = self._letter
        # After an escape such as \n, a name starts although a letter stands before it.
        whole = re.compile(pattern or rf"(?:(?<!{letter})|(?<=\\[nrt])){re.escape(name)}(?!{letter})")
        for file in self._files_with(name):
            text = file.document.text
            for match in whole.finditer(text):
                start, end = match.span()
                span = span_holding(file.document.spans, start)
                before = re.split(r"[\r\n]", text[max(0, start - 300) : start])[-1]
                after = re.split(r"[\r\n]", text[end : end + 300])[0]
                yield NameUse(file, start, end, span and span[2], before, after)

    def _require_no_file(self) -> None:
        squeezed = words_of(self._old)
        for path in self._project.paths():
            parts = re.split("[/.]", path) if self._typo.lower() in path.lower() else []
            if any("".join(words_of(part)) == "".join(squeezed) for part in parts):
                raise _Refusal(f"{path} is named for it")

    def _require_changeable(self, use: NameUse) -> None:
        path, document = use.file
        barrier = self._project.barrier(path) or (
            None if self._project.can_write(path) else Reason.UNWRITABLE
        )
        if barrier:
            raise _Refusal(f"it also stands {barrier.describe()}, at {use}")
        site = site_of(document, use.start, use.end, use.kind or Kind.PROSE)
        if LineShapes(document).has_fixed_width(
            site._replace(word=self._old), len(self._new) - len(self._old)
        ):
            raise _Refusal(f"it also stands {Reason.LAYOUT.describe()}, at {use}")

    def _require_own_definition(self, use: NameUse, uses: list[NameUse]) -> None:
        """The project must be free to choose the name: no library calls it, and no outside data has it."""
        text = use.file.document.text
        lines = use.lines()
        own = f"{attributes_above(lines)} {use.before} {use.after}"
        # An override of the project's own method has a second definition, which has no such mark.
        if _MARK_OF_OVERRIDING.regex.search(own) and not any(self._is_original(other) for other in uses):
            raise _Refusal(f"it overrides or declares a name from elsewhere, at {use}")
        if self._file_type in ("shell", "make") and (
            re.search(r"\bexport ", use.before) or "?=" in use.after[:4]
        ):
            raise _Refusal(f"it is a variable of the environment, at {use}")
        if re.search(r"(?:const|let|var) \{[^{}]*\Z|\(\{[^{}]*\Z", use.before):
            raise _Refusal(f"it is also the key of an object that may come from elsewhere, at {use}")
        is_method = bool(
            re.match(r"(?:<[^()]*>)?\s*\(", use.after) or re.search(r"\bdef (?:self\.)?\Z", use.before)
        )
        is_parameter = use.before.count("(") > use.before.count(")") and not re.search(
            r"\b(?:class|record) ", use.before
        )
        if is_parameter:
            if re.search(r"@(?:\w*Param|PathVariable|app\.|router\.)|\[From[A-Z]", own):
                raise _Refusal(f"requests name this parameter, at {use}")
            is_injected = re.search(r"def (?:test|pytest_)\w*+\([^()]*+\Z", "\n".join(lines[-20:]))
            if is_injected and not any(other.before.endswith(("def ", '"', "'")) for other in uses):
                raise _Refusal(f"pytest fills this parameter by its name, at {use}")
            return
        owner = owner_of(lines, is_field=bool(re.search(r"(?:\bself\.|\bthis\.|@)\Z", use.before)))
        if owner is None:
            return
        header = TYPE_HEADER.regex.search(owner[-1])
        assert header
        if not is_method and _MARK_OF_DATA.regex.search(f"{attributes_above(owner)} {owner[-1]} {own}"):
            raise _Refusal(f"it is a key of stored or exchanged data, at {use}")
        is_exported_field = self._file_type == "go" and not is_method and self._old[0].isupper()
        if is_exported_field and re.search(r"encoding/|yaml|toml|template\"", text):
            raise _Refusal(f"it may be a key of stored or exchanged data, at {use}")
        is_private = self._old.startswith(("_", "test")) or re.search(
            r"\bprivate\b|@Test|\[(?:Fact|Test|Theory)", own
        )
        if not is_private and (base := self._foreign_base(header, set())):
            raise _Refusal(
                f"its class derives from {base}, which is not the project's and may use the name, at {use}"
            )

    def _is_original(self, use: NameUse) -> bool:
        lines = use.lines()
        marks = f"{attributes_above(lines)} {use.before} {use.after}"
        return use.kind is Kind.NAME and not _MARK_OF_OVERRIDING.regex.search(marks)

    def _foreign_base(self, header: re.Match[str], seen: set[str]) -> str | None:
        bases = header["trait"] or re.sub(
            r"<[^<>]*+>|\[[^\[\]]*+\]|\bwhere .*|[{#].*|//.*", "", header["bases"] or ""
        )
        if self._file_type != "python":
            bases = re.sub(r"\([^()]*+\)", "", bases)
        for base in sorted(set(re.findall(r"\b[A-Z]\w*+(?![.:]+\w)", bases)) - _PLAIN_BASES - seen):
            seen.add(base)
            headers = [
                found
                for use in self._uses(base)
                if use.is_code and (found := TYPE_HEADER.regex.search(use.before + base + use.after))
                if base in (found["name"], found["alias"])
            ]
            if not headers:
                return str(base)
            for found in headers:
                if further := self._foreign_base(found, seen):
                    return further
        return None

    def _require_following(self, use: NameUse, definitions: list[NameUse]) -> None:
        """Raises unless the occurrence means what the project defines."""
        document, before = use.file.document, use.before
        is_document = bool(LANGUAGES[document.file_type].reader) and document.file_type not in DATA_TYPES
        if re.search(r"://\S*\Z", before):
            raise _Refusal(f"it also stands in a URL, at {use}")
        if use.kind in SAFE_TO_REWRITE or (is_document and document.file_type != "html"):
            return
        if self._file_type in _HYPHENATED_TYPES or is_in_comment(use):
            return
        if document.file_type in DATA_TYPES:
            modules = "|".join(re.escape(_stem(definition.file.path)) for definition in definitions)
            if not re.search(rf"\b(?:{modules})[.:#]+\Z", before) or "\0" in document.text:
                raise _Refusal(f"it also stands in data or settings, at {use}")
            return
        if self._is_quoted(use):
            if not self._is_named_by_string(use, definitions):
                raise _Refusal(f"a string has it, perhaps as a key of outside data, at {use}")
            return
        if module := self._foreign_module(use):
            raise _Refusal(f"it also comes from {module}, which is not the project's, at {use}")
        if re.search(r"[\w)\]?](?:\.|->)\Z", before) and use.kind is not Kind.NAME:
            if all(map(is_local, definitions)):
                raise _Refusal(f"it is also a member of something that the project does not define, at {use}")
        elif use.kind is not Kind.NAME and (callee := self._foreign_callee(use)):
            raise _Refusal(
                f"it is also a key or an argument of {callee}, which may not be the project's, at {use}"
            )

    def _is_quoted(self, use: NameUse) -> bool:
        path, document = use.file
        if use.kind in (Kind.STRING, Kind.LABEL):
            return True
        # A template's attributes hold code.
        if use.kind is Kind.NAME or document.file_type == "html":
            return False
        if path not in self._readings:
            self._readings[path] = SecondReading(document.text, document.file_type, path)
        return self._readings[path].role(use.start, use.end) is Role.STRING

    def _is_named_by_string(self, use: NameUse, definitions: list[NameUse]) -> bool:
        """In a placeholder, in a message, or as the argument of reflection."""
        before, after = use.before, use.after
        if re.search(r"(?:\{|\$|\\\()[\w.(\[ !]*\Z", before) and not re.search(r"/\{\Z", before):
            return True
        if _REFLECTION.regex.search(use.file.document.text, max(0, use.start - 2000), use.start):
            return True
        if any(before.endswith(f"{_stem(definition.file.path)}.") for definition in definitions):
            return True
        is_query = re.search(r"(?i)\b(?:select|insert into|update|where|order by)\b", before)
        is_word = not re.search(r"[/?&=-]\Z", before) and not re.match(r"[/=-]\w", after)
        return use.kind is Kind.STRING and is_word and not is_query

    def _foreign_module(self, use: NameUse) -> str | None:
        """The module outside the project from which the name, or what it is a member of, is imported."""
        chain = re.search(r"(\w++)(?>(?:\.|::)\w++)*(?:\.|::)\Z", use.before)
        wanted = chain[1] if chain else self._old
        for found in _IMPORT.regex.finditer(use.file.document.text):
            names = found["names"] or found["script"] or found["required"] or found["other"] or ""
            # With `import a as b`, only `a` is the module's.
            if not chain:
                names = re.sub(r"\bas \w++", "", names)
            for line in names.splitlines() if found["other"] and names.startswith("(") else [names]:
                module = (found["python"] or found["module"] or found["path"] or line).strip()
                if re.search(rf"\b{re.escape(wanted)}\b", line) and not self._is_own_module(module):
                    return module
        return None

    def _is_own_module(self, module: str) -> bool:
        if re.match(r"\.|[@~#]/|(?:crate|self|super)::", module):
            return True
        parts = re.findall(r"\w++", module.partition(" as ")[0].replace("-", "_"))
        known = {_stem(name).replace("-", "_") for path in self._project.paths() for name in path.split("/")}
        known.add(_stem(self._home.path))
        # A Go or Java path starts with a domain, so its end tells. Elsewhere, a package's top does.
        if self._file_type in ("go", "java", "kotlin", "scala", "csharp", "php"):
            return not known.isdisjoint([part for part in parts if part != self._old][-1:])
        return bool(parts) and parts[0] in known

    def _foreign_callee(self, use: NameUse) -> str | None:
        """For a keyword argument or a key: what is given it, unless the project defines that."""
        file_type, text = use.file.document.file_type, use.file.document.text
        is_script = file_type in ("javascript", "typescript", "tsx")
        head = text[max(0, use.start - 2000) : use.start]
        if not re.search(r"[({,]\s*\Z", head) or not re.match(
            r" ?=(?!=)|:(?!:)" + r"|\s*[,}]" * is_script, use.after
        ):
            return None
        depth = 0
        for at in range(len(head) - 1, -1, -1):
            depth += (head[at] in ")]}") - (head[at] in "([{")
            if depth < 0:
                if is_script:
                    is_object = head[at] == "{" and re.search(r"(?:[(,:=\[]|return)\s*\Z", head[:at])
                    return (
                        "an object" if is_object and not re.search(r"exports\s*=\s*\Z", head[:at]) else None
                    )
                callee = re.search(r"(\w++)(?:\.new)?\s*\Z", head[:at])
                if callee is None:
                    return "an object" if head[at] == "{" and file_type == "ruby" else None
                is_known = callee[1] in ("cls", "Self", "self", "format", "func", "fn", "function", "new")
                return (
                    None
                    if is_known or any(it.kind is Kind.NAME for it in self._uses(callee[1]))
                    else callee[1]
                )
        return None

    def _require_no_derived_names(self) -> None:
        """Tools turn `--max-size` into max_size, `size` into getSize, and "size" into on_size."""
        ours = "".join(words_of(self._old))
        others: dict[str, list[NameUse]] = {}
        for use in self._uses(self._typo, rf"(?i)(?<![\w-])(?=[\w-]*?{re.escape(self._typo)})[\w-]++"):
            name = use.file.document.text[use.start : use.end]
            theirs = "".join(words_of(name))
            is_related = theirs in ours or re.fullmatch(rf"(?:get|set|is|has|with)?{ours}", theirs)
            is_ours = self._old in re.split("-" if self._letter == r"\w" else " ", name) and name[0] != "-"
            if is_related and not is_ours:
                others.setdefault(name, []).append(use)
        for name, uses in others.items():
            is_defined = any(use.kind is Kind.NAME and use.is_code for use in uses)
            for use in uses:
                is_told = use.kind in (*SAFE_TO_REWRITE, Kind.STRING) or is_in_comment(use)
                is_document = use.file.document.file_type in ("markdown", "mdx", "rst", "asciidoc", "text")
                is_whole_string = use.before.endswith(("'", '"')) and use.after.startswith(("'", '"'))
                if not (is_told or is_document) and (is_whole_string or not is_defined):
                    raise _Refusal(f"`{name}` may be tied to it, at {use}")

    def _require_no_dispatch(self) -> None:
        """A program may put a name together, as in `getattr(self, "visit_" + kind)`."""
        if prefix := re.match(r"_*+[A-Za-z]++_", self._old):
            for use in self._uses(prefix[0], rf"""(?<=["'`:]){prefix[0]}(?=["'`]\s*+[+.]|%s|[#$]?\{{)"""):
                if use.file.document.file_type == self._file_type:
                    raise _Refusal(f"names that start with `{prefix[0]}` are put together, at {use}")

    def _require_free(self, changed: set[str]) -> None:
        family = LANGUAGES[self._file_type].definitions
        # A variable of one function cannot meet a name in a file that is not changed.
        is_confined = self._is_confined()
        for use in self._uses(self._new):
            path, document = use.file
            language = LANGUAGES[document.file_type]
            is_near = path in changed or (language.definitions == family and not is_confined)
            is_program = language.syntax or document.file_type in ("html", "notebook")
            if is_near and is_program and use.is_code and not (is_in_comment(use) or self._is_said(use)):
                raise _Refusal(f"that name is taken, at {use}")

    def _is_said(self, use: NameUse) -> bool:
        return self._is_quoted(use) and not use.before.endswith(("{", "$"))

    def _is_confined(self) -> bool:
        return all(is_local(use) for use in self._uses(self._old) if use.kind is Kind.NAME)


def _stem(path: str) -> str:
    return os.path.basename(path).partition(".")[0]
