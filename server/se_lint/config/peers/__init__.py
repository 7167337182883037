"""Reads the configs of typos, codespell and cspell as they stand."""

import re
from importlib import import_module

from se_lint.config.layers import Layer, Reader, has_key
from se_lint.errors import SeLintError

CSPELL_ENDINGS = ("json", "jsonc", "yaml", "yml", "toml", "js", "cjs", "mjs", "ts", "cts", "mts")
OWN_FILES = {
    "typos": ["typos.toml", "_typos.toml", ".typos.toml"],
    "codespell": [".codespellrc"],
    "cspell": [
        f"{dot}{name}"
        for dot in ("", ".")
        for name in (
            *("cspell.json", "cSpell.json", "cspell.jsonc", "cspell.yaml", "cspell.yml"),
            *(f"cspell.config.{ending}" for ending in CSPELL_ENDINGS),
        )
    ],
}
# In .vscode, where cspell's extension adds words by default.
EDITOR_SETTINGS = "settings.json"
# Files in which a tool may have a section.
SHARED_FILES = {
    "typos": ["Cargo.toml", "pyproject.toml"],
    "codespell": ["pyproject.toml", "setup.cfg"],
    "cspell": ["package.json", EDITOR_SETTINGS],
}
PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
# A hook of one of the tools, unless all that follows its id is known to set nothing. Reading YAML is slow.
HOOK_WITH_OPTIONS = (
    r"""id: *["']?(?:codespell|typos|cspell)\b(?![-"'\w]*(?:\s+(?:#.*|(?:additional_dependencies|name):.*"""
    r"""|- +tomli.*|args: \[(?:[ "',]|-w\b|--write-changes|--toml[ "',=]+pyproject.toml)*+\]))*+"""
    r"\s*(?:- +(?:id|repo):|\Z))"
)
# cspell also looks in these folders.
CSPELL_FOLDERS = (".config", ".vscode")
OWN_NAMES = frozenset(name for names in OWN_FILES.values() for name in names)
ALL_NAMES = OWN_NAMES.union(*SHARED_FILES.values(), [PRE_COMMIT_CONFIG]) - {EDITOR_SETTINGS}
NAMES_IN_CSPELL_FOLDERS = frozenset({*OWN_FILES["cspell"], EDITOR_SETTINGS})


def read_peer(path: str, name: str, reader: Reader) -> list[Layer]:
    """A layer for each tool that has settings in this file."""
    try:
        text = reader.text(path)
        if name == PRE_COMMIT_CONFIG:
            importers = ["pre_commit"] if re.search(HOOK_WITH_OPTIONS, text) else []
        else:
            importers = [tool for tool in OWN_FILES if _has_settings(tool, name, text)]
        modules = [import_module(f"{__name__}.{importer}") for importer in importers]
        return [layer for module in modules for layer in module.read(path, text, reader)]
    except SeLintError as error:
        raise SeLintError(
            f"{error} (set `import-peers = false` to pass over other checkers' configs)"
        ) from None


def _has_settings(tool: str, name: str, text: str) -> bool:
    if name not in SHARED_FILES[tool]:
        return name in OWN_FILES[tool]
    if name.endswith(".json"):
        return '"cSpell.' in text if name == EDITOR_SETTINGS else bool(re.search(r'"cspell"\s*:\s*\{', text))
    return tool in text and has_key(text, tool)
