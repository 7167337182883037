"""The open thesaurus files: a team's own, laid over the default one."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

from se_lint.thesaurus.container import Container

DEFAULT_PATH = os.path.join(os.path.dirname(__file__), "default.thesaurus")

Path = str | os.PathLike[str]
View = TypeVar("View")


class Thesaurus:
    def __init__(
        self,
        overlays: Path | Iterable[Path] = (),
        *,
        default: Path = DEFAULT_PATH,
        remembered: int = 200_000,
    ) -> None:
        """Open the default thesaurus under the given files, of which the first wins.

        `remembered` bounds the caches that grow with the distinct words of a project.
        """
        self.remembered = remembered
        paths = [overlays] if isinstance(overlays, str | os.PathLike) else overlays
        self.layers = [Container(path) for path in paths]
        for layer in self.layers:
            layer.verify()
        self.layers.append(Container(default, is_installed=default == DEFAULT_PATH))
        self._views: dict[Callable[[Thesaurus], Any], Any] = {}

    @cached_property
    def fingerprint(self) -> str:
        return "+".join(layer.fingerprint for layer in self.layers)

    def view(self, reader: "Callable[[Thesaurus], View]") -> View:
        """`reader(self)`, made on first use and kept, so that a run opens only what it needs."""
        views = self._views
        if reader not in views:
            views[reader] = reader(self)
        return cast(View, views[reader])

    def forget(self) -> None:
        """Lets go of the views, and so of all that they have cached. Other threads may go on using theirs."""
        self._views = {}
