"""Reads the configs of typos, codespell and cspell as they stand."""

from importlib import import_module

from se_lint.config.layers import Layer, Reader
from se_lint.errors import SeLintError

# Each tool's own files, in the order in which it reads them.
OWN_FILES = {
    "typos": ["typos.toml", "_typos.toml", ".typos.toml"],
    "codespell": [".codespellrc"],
    "cspell": [
        f"{dot}{name}"
        for dot in ("", ".")
        for name in (
            *("cspell.json", "cSpell.json", "cspell.jsonc", "cspell.yaml", "cspell.yml"),
            *(
                f"cspell.config.{end}"
                for end in ("json", "jsonc", "yaml", "yml", "toml", "js", "cjs", "mjs", "ts")
            ),
        )
    ],
}
# In .vscode, where cspell's extension adds words by default.
EDITOR_SETTINGS = "settings.json"
# Files in which a tool may have a section, and what such a file then holds.
SHARED_FILES = {
    "typos": {"Cargo.toml": "metadata.typos", "pyproject.toml": "tool.typos"},
    "codespell": {"pyproject.toml": "tool.codespell", "setup.cfg": "[codespell]"},
    "cspell": {"package.json": '"cspell"', EDITOR_SETTINGS: '"cSpell.'},
}
# cspell also looks in these folders.
CSPELL_FOLDERS = (".config", ".vscode")
OWN_NAMES = frozenset(name for names in OWN_FILES.values() for name in names)
ALL_NAMES = OWN_NAMES.union(*SHARED_FILES.values()) - {EDITOR_SETTINGS}
NAMES_IN_CSPELL_FOLDERS = frozenset({*OWN_FILES["cspell"], EDITOR_SETTINGS})


def read_peer(path: str, name: str, reader: Reader) -> list[Layer]:
    """The layers of every tool that has settings in this file."""
    layers: list[Layer] = []
    try:
        text = reader.text(path)
        for tool, sections in SHARED_FILES.items():
            if name in OWN_FILES[tool] or (name in sections and sections[name] in text):
                layers += import_module(f"{__name__}.{tool}").read(path, text, reader)
    except SeLintError as error:
        raise SeLintError(
            f"{error} (set `import-peers = false` to pass over other checkers' configs)"
        ) from None
    return layers
