"""What a front end can ask for, over and above the config files."""

from typing import NamedTuple


class Options(NamedTuple):
    # Use an editor's default rules.
    editor: bool = False
    # Run these rules instead of the configured ones; and these as well.
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    # Laid over those in the config; the first wins.
    thesauri: tuple[str, ...] = ()
    # Read this config instead of looking for se-lint's own.
    config: str | None = None
    # Read no config, word list or baseline that these options do not name.
    isolated: bool = False
    # Patterns, relative to the current folder.
    exclude: tuple[str, ...] = ()
    locale: str | None = None
    baseline: str | None = None
    cache: bool = True
