"""Where the user's own words and the cache are kept."""

import os


def user_words_path() -> str:
    from platformdirs import user_config_dir

    return os.path.join(user_config_dir("se-lint", appauthor=False), "words.txt")


def cache_folder() -> str:
    from platformdirs import user_cache_dir

    return os.environ.get("SE_LINT_CACHE_DIR") or user_cache_dir("se-lint", appauthor=False)
