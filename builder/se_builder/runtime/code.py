"""A digest of the code that a step runs: every function, class and constant that it can reach by name.

Comments, docstrings, type annotations and layout do not count, nor does the rest of each module.
"""

import ast
import hashlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from types import FunctionType

PACKAGES = ("se_builder", "se_lint")
# They decide when and where a step runs, but not what it gives.
NEUTRAL = ("se_builder.runtime", "se_builder.settings", "se_lint.errors", "se_lint.storage")
# Stand for all of a module's definitions, and for its statements that define no name.
EVERYTHING, UNNAMED = "*", ""

# A module, and a name in it.
Symbol = tuple[str, str]
Scope = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def code_digest(step: object) -> str:
    reached: set[Symbol] = set()
    texts: set[str] = set()
    todo = list(_symbols_in(step))
    while todo:
        module, name = symbol = todo.pop()
        if symbol not in reached and module.startswith(PACKAGES) and not module.startswith(NEUTRAL):
            reached.add(symbol)
            own_texts, used = _definition(module, name)
            texts.update(own_texts)
            todo += [*used, (module, UNNAMED)]
    return hashlib.sha256("\n".join(sorted(texts)).encode()).hexdigest()


def _symbols_in(value: object) -> Iterator[Symbol]:
    """A step's function, and the functions and classes among the arguments that are bound to it."""
    if isinstance(value, partial):
        yield from _symbols_in([value.func, *value.args, *value.keywords.values()])
        return
    named = value if isinstance(value, FunctionType | type) else type(value)
    yield named.__module__, named.__qualname__.partition(".")[0]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _symbols_in(item)


@cache
def _definition(module: str, name: str) -> tuple[list[str], list[Symbol]]:
    """A name's source text, and the names that it uses."""
    statements, imports = _read(module)
    if name == EVERYTHING:
        return [], [(module, own) for own in statements]
    if name not in statements and name != UNNAMED:
        # An import, a submodule, or a builtin or local name, which leads nowhere.
        if name in imports:
            return [], [imports[name]]
        return [], [(f"{module}.{name}", EVERYTHING)] if _path_of(f"{module}.{name}") else []
    used: list[Symbol] = []
    for node in (node for statement in statements.get(name, ()) for node in ast.walk(statement)):
        if isinstance(node, ast.ImportFrom):
            used += [(node.module or "", alias.name) for alias in node.names]
        elif "import_module" in (getattr(node, "id", None), getattr(node, "attr", None)):
            used += [(other, EVERYTHING) for other in _modules_beside(module)]
        elif isinstance(node, ast.Name):
            used.append((module, node.id))
    return [ast.unparse(statement) for statement in statements.get(name, ())], used


@cache
def _read(module: str) -> tuple[dict[str, list[ast.stmt]], dict[str, Symbol]]:
    """The statements that define each name of a module, and where each imported name is from."""
    statements: defaultdict[str, list[ast.stmt]] = defaultdict(list)
    imports: dict[str, Symbol] = {}
    path = _path_of(module)
    for statement in _stripped(ast.parse(path.read_bytes() if path else "")).body:
        is_for_types = isinstance(statement, ast.If) and ast.unparse(statement.test) == "TYPE_CHECKING"
        if isinstance(statement, ast.ImportFrom):
            imports |= {it.asname or it.name: (statement.module or "", it.name) for it in statement.names}
        elif isinstance(statement, ast.Import):
            imports |= {it.asname or it.name.split(".")[0]: (it.name, EVERYTHING) for it in statement.names}
        elif isinstance(statement, Scope):
            statements[statement.name].append(statement)
        elif not is_for_types:
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            stored = [node.id for node in names if isinstance(node.ctx, ast.Store)]
            for name in stored if stored and isinstance(statement, ast.Assign | ast.AnnAssign) else [UNNAMED]:
                statements[name].append(statement)
    return dict(statements), imports


def _stripped(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | Scope) and ast.get_docstring(node) is not None:
            del node.body[0]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.AnnAssign):
            node.annotation = ast.Constant(...)
    return tree


def _folder_of(package: str) -> Path:
    top, *rest = package.split(".")
    return Path(sys.modules[top].__path__[0], *rest)


def _path_of(module: str) -> Path | None:
    place = _folder_of(module)
    if (place / "__init__.py").is_file():
        return place / "__init__.py"
    # Where file names ignore case, the class Speller is still not the module speller.
    return path if module.islower() and (path := place.with_name(place.name + ".py")).is_file() else None


def _modules_beside(module: str) -> list[str]:
    """What a module loads by a computed name lies in its own package."""
    package = module if _folder_of(module).is_dir() else module.rpartition(".")[0]
    paths = (path.relative_to(_folder_of(package)) for path in _folder_of(package).rglob("*.py"))
    return [".".join([package, *path.with_suffix("").parts]) for path in paths]
