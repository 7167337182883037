"""A spell checker that knows software. The names in `__all__` are its Python API."""

__version__ = "0.2.0"

# Not imported from typing, which every command would then load before its first line.
TYPE_CHECKING = False

__all__ = [
    "Concept",
    "FileResult",
    "Finding",
    "Form",
    "FormKind",
    "Name",
    "SeLintError",
    "Sense",
    "Severity",
    "Thesaurus",
    "check",
    "check_paths",
    "complete",
    "concepts",
    "expand",
    "find_terms",
    "fix",
    "glossary",
    "lookup",
    "normalize",
    "read_name",
    "related",
    "senses",
    "split_name",
    "written_form",
]

if TYPE_CHECKING:
    from se_lint.api.checking import FileResult, Finding, Severity, check, check_paths, fix, normalize
    from se_lint.api.terms import (
        Concept,
        Form,
        FormKind,
        Name,
        SeLintError,
        Sense,
        complete,
        concepts,
        expand,
        find_terms,
        glossary,
        lookup,
        read_name,
        related,
        senses,
        split_name,
        written_form,
    )
    from se_lint.api.terms import UsersThesaurus as Thesaurus
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        # The lighter module comes first, so that a look-up does not load the checker.
        for module in ("terms", "checking") if name in __all__ else ():
            own_name = "UsersThesaurus" if name == "Thesaurus" else name
            if own_name in (exports := vars(import_module(f"se_lint.api.{module}"))):
                globals()[name] = exports[own_name]
                return exports[own_name]
        raise AttributeError(f"module 'se_lint' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
