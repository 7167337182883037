"""Compares se-lint's lexers with tree-sitter's parsers on real projects.

    python benchmarks/readers.py PROJECT... [--show LANGUAGE]

A project is a git repository, which may be bare. Up to 40 files a language are drawn from each, and those
that tree-sitter cannot parse are left out. `--show` prints what a language gets wrong.
"""

import argparse
import random
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from tree_sitter import Node, Query, QueryCursor
from tree_sitter_language_pack import get_language, get_parser

from se_lint.text.extract import extract, lexer_of
from se_lint.text.filetypes import file_type_of, is_generated
from se_lint.text.languages import LANGUAGES
from se_lint.text.spans import Kind

FILES_PER_LANGUAGE = 40
LARGEST_FILE = 100_000

_JS = """variable_declarator.name function_declaration.name function_expression.name class_declaration.name
    generator_function_declaration.name method_definition.name arrow_function.parameter
    catch_clause.parameter for_in_statement.left array_pattern. rest_pattern. pair_pattern.value """
_TS = """required_parameter.pattern optional_parameter.pattern interface_declaration.name
    enum_declaration.name type_alias_declaration.name public_field_definition.name property_signature.name
    method_signature.name abstract_class_declaration.name enum_body.name enum_assignment.name
    type_parameter.name"""
_C = """init_declarator.declarator declaration.declarator field_declaration.declarator enumerator.name
    parameter_declaration.declarator pointer_declarator.declarator array_declarator.declarator
    preproc_def.name function_declarator.declarator preproc_function_def.name preproc_params.
    type_definition.declarator """
# Where the grammar puts a name that is being defined: the type of its parent, and its field there, if any.
DEFINITIONS = {
    "python": """function_definition.name class_definition.name parameters. lambda_parameters.
        assignment.left default_parameter.name typed_parameter. typed_default_parameter.name
        list_splat_pattern. pattern_list. dictionary_splat_pattern. tuple_pattern. for_statement.left
        for_in_clause.left as_pattern_target. named_expression.name""",
    "javascript": _JS + "formal_parameters. assignment_pattern.left field_definition.property",
    "typescript": _JS + _TS,
    "tsx": _JS + _TS,
    "java": """variable_declarator.name class_declaration.name interface_declaration.name
        enum_declaration.name record_declaration.name method_declaration.name formal_parameter.name
        catch_formal_parameter.name enum_constant.name enhanced_for_statement.name resource.name
        lambda_expression.parameters inferred_parameters. instanceof_expression.name""",
    "kotlin": """variable_declaration. class_declaration. object_declaration. function_declaration.
        parameter. class_parameter. enum_entry. type_alias.""",
    "go": """function_declaration.name method_declaration.name type_spec.name parameter_declaration.name
        variadic_parameter_declaration.name field_declaration.name method_elem.name var_spec.name
        const_spec.name short_var_declaration.left range_clause.left""",
    "rust": """function_item.name function_signature_item.name struct_item.name enum_item.name
        trait_item.name enum_variant.name type_item.name const_item.name static_item.name mod_item.name
        macro_definition.name field_declaration.name parameter.pattern let_declaration.pattern
        closure_parameters. tuple_pattern. for_expression.pattern""",
    "c": _C,
    "cpp": _C + "reference_declarator. alias_declaration.name optional_parameter_declaration.declarator",
    "csharp": """variable_declarator.name class_declaration.name interface_declaration.name
        enum_declaration.name struct_declaration.name record_declaration.name method_declaration.name
        property_declaration.name parameter.name enum_member_declaration.name foreach_statement.left
        declaration_expression.name declaration_pattern.name catch_declaration.name
        local_function_statement.name""",
    "swift": """class_declaration.name protocol_declaration.name function_declaration.name parameter.name
        pattern.bound_identifier enum_entry.name typealias_declaration.name lambda_parameter.name""",
    "ruby": """method.name singleton_method.name class.name module.name method_parameters. block_parameters.
        optional_parameter.name keyword_parameter.name splat_parameter.name block_parameter.name
        assignment.left left_assignment_list. lambda_parameters.""",
    "php": """function_definition.name method_declaration.name class_declaration.name
        interface_declaration.name trait_declaration.name simple_parameter.name
        property_promotion_parameter.name property_element.name const_element. enum_case.name
        assignment_expression.left""",
}
# se-lint leaves out the names that someone else chose: those of overrides, imports, prototypes and macros.
_BORROWED = re.compile(
    rb"(?:[^({=]|\(\w*\))*?\b[Oo]verride\b|"
    rb"extern [^\"]|(?:TYPED_)?TEST\w*\(|[^{]*\) *(?:const *)?override\b|[^;\n]* = require\b"
)
_DIRECTIVE = re.compile(r"#!|//[a-z]+:\w")
_NAME = re.compile(r"[$@#]*([A-Za-z_]\w{2,})[?!=]?")
_WORD = re.compile(r"[A-Za-z]{3,}")


def files_of(project: str) -> Iterator[tuple[str, str, str]]:
    """The path, type and text of each file that is drawn."""
    listing = subprocess.check_output(["git", "-C", project, "ls-tree", "-rlz", "HEAD"]).decode(
        errors="replace"
    )
    by_type = defaultdict(list)
    for _, blob, size, path in re.findall(r"(100\d+) blob (\w+) +(\d+)\t([^\0]+)", listing):
        if int(size) < LARGEST_FILE and not re.search("vendor|third.?party|fixtures|testdata", path):
            by_type[file_type_of(path)].append((blob, path))
    with subprocess.Popen(
        ["git", "-C", project, "cat-file", "--batch"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=-1,
    ) as git:
        for file_type, files in by_type.items():
            if not LANGUAGES[file_type].tree_sitter or not LANGUAGES[file_type].syntax:
                continue
            for blob, path in random.Random(0).sample(files, min(len(files), FILES_PER_LANGUAGE)):
                git.stdin.write(f"{blob}\n".encode())
                git.stdin.flush()
                content = git.stdout.read(int(git.stdout.readline().split()[2]) + 1)
                # One byte for each character, so that the parser's offsets are ours.
                text = re.sub("[^\0-\x7f]", "x", content.decode("utf-8-sig", "replace").replace("\r", ""))
                if not is_generated(path, text):
                    yield path, file_type, text


@cache
def query(grammar: str, kinds: str) -> Query:
    language = get_language(grammar)
    known = {
        language.node_kind_for_id(number)
        for number in range(language.node_kind_count)
        if language.node_kind_is_visible(number) and language.node_kind_is_named(number)
    }
    return Query(language, " ".join(f"({kind}) @node" for kind in known if re.fullmatch(kinds, kind)))


def nodes(root: Node, grammar: str, kinds: str) -> list[Node]:
    return QueryCursor(query(grammar, kinds)).captures(root).get("node", [])


def is_borrowed(node: Node) -> bool:
    owner = node.parent
    for _ in range(4):
        if owner is None or owner.type.endswith(("block", "body", "compound_statement")):
            return False
        if owner.type == "impl_item":
            return owner.child_by_field_name("trait") is not None
        is_prototype = owner.type == "function_declarator" and not re.search(
            "function_definition", f"{owner.parent.type} {owner.parent.parent and owner.parent.parent.type}"
        )
        if is_prototype or (owner.parent and "list" not in owner.type and _BORROWED.match(owner.text[:200])):
            return True
        owner = owner.parent
    return False


def defined_names(root: Node, file_type: str) -> dict[str, int]:
    """Each name that the file defines, with its first place."""
    fields = defaultdict(list)
    for place in DEFINITIONS[file_type].split():
        fields[place.partition(".")[0]].append(place.partition(".")[2])
    names = {}
    for parent in nodes(root, LANGUAGES[file_type].tree_sitter, "|".join(fields)):
        for field in fields[parent.type]:
            children = parent.children_by_field_name(field) if field else parent.named_children
            for child in children:
                for node in child.named_children if child.type == "expression_list" else [child]:
                    is_name = re.search(
                        "identifier|variable_name|^name|constant|instance_variable", node.type
                    )
                    name = is_name and _NAME.fullmatch(node.text.decode())
                    if (
                        name
                        and name[1] not in ("self", "cls", "this", "constructor")
                        and not is_borrowed(node)
                    ):
                        names.setdefault(name[1], node.start_byte)
    return names


def compare(file_type: str, text: str) -> Iterator[tuple[str, int | None]]:
    """Each thing that is counted, with its place if it is a fault."""
    grammar = LANGUAGES[file_type].tree_sitter
    root = get_parser(grammar).parse(text.encode()).root_node
    if root.has_error:
        return
    yield "files", None
    real = [
        (node.start_byte, node.end_byte) for node in nodes(root, grammar, r"\w*comment|haddock|marginalia")
    ]
    is_comment, is_ours = bytearray(len(text) + 1), bytearray(len(text) + 1)
    # The grammars leave a comment within the text of a macro or a recipe.
    unparsed = [(node.start_byte, node.end_byte) for node in nodes(root, grammar, "preproc_arg|shell_text")]
    for start, end in real + unparsed:
        is_comment[start:end] = b"\1" * (end - start)
    for start, end, _, _ in lexer_of(file_type).tokens(f"\n{text}\n").comments:
        is_ours[start - 1 : end - 1] = b"\1" * (end - start)
    for start, end in real:
        if (word := _WORD.search(text, start, end)) and not _DIRECTIVE.match(text, start):
            yield "comments", None
            if not is_ours[word.start()]:
                yield "comments missed", start
    spans = extract(text, file_type)
    for start, end, kind in spans:
        wrong = kind is Kind.COMMENT and [
            w for w in _WORD.finditer(text, start, end) if not is_comment[w.start()]
        ]
        if wrong:
            yield "not comments", wrong[0].start()
    if file_type in DEFINITIONS:
        found = {text[start:end] for start, end, kind in spans if kind is Kind.NAME}
        for name, start in defined_names(root, file_type).items():
            yield "names", None
            if name not in found:
                yield "names missed", start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+")
    parser.add_argument("--show", nargs="*", default=[], metavar="LANGUAGE")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for project in options.projects:
        for path, file_type, text in files_of(project):
            for what, place in compare(file_type, text):
                counts[file_type][what] += 1
                if place is not None and (file_type in options.show or options.show == ["all"]):
                    line = text.rfind("\n", 0, place) + 1
                    shown = f"{text[max(line, place - 70) : place].lstrip()}▶{text[place : place + 50]}"
                    print(file_type, what, f"{project}:{path}", shown.partition("\n")[0], sep="\t")
    print("| Language | Files | Comments | Missed | Taken for a comment | Names | Missed |")
    print("| --- | --: | --: | --: | --: | --: | --: |")
    for file_type, count in sorted(counts.items(), key=lambda row: -row[1]["files"]):
        cells = [f"{count['files']:,}"]
        for what in ("comments", "names"):
            share = f"{count[f'{what} missed'] / count[what]:.1%}" if count[what] else ""
            cells += [f"{count[what]:,}" if count[what] else "", share]
        cells.insert(3, str(count["not comments"]))
        print(f"| {file_type} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
