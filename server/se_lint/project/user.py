"""Where the user's own words and the cache are kept."""

import os
import sys


def _user_folder(kind: str) -> str:
    # Importing platformdirs takes a seventh of a small run, and on Linux its answer is short.
    if sys.platform == "linux":
        base = os.environ.get(f"XDG_{kind.upper()}_HOME", "")
        return os.path.join(base if os.path.isabs(base) else os.path.expanduser(f"~/.{kind}"), "se-lint")
    from platformdirs import PlatformDirs

    folders = PlatformDirs("se-lint", appauthor=False)
    return folders.user_cache_dir if kind == "cache" else folders.user_config_dir


def user_words_path() -> str:
    return os.path.join(_user_folder("config"), "words.txt")


def cache_folder() -> str:
    return os.environ.get("SE_LINT_CACHE_DIR") or _user_folder("cache")
