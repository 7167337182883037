"""The entry to this package: the project and the baseline of any path, beside its settings."""

import os
from collections.abc import Iterator

from se_lint.config.layers import Options
from se_lint.config.resolver import Resolver, is_too_wide
from se_lint.findings import Finding, locate
from se_lint.project.baseline import Baseline
from se_lint.project.files import content_skip_reason
from se_lint.project.project import Project
from se_lint.rules.table import Context
from se_lint.spelling.index import ProjectEvidence


class Workspace(Resolver):
    """After a change of config, a new one takes over the projects of the `previous` one."""

    def __init__(self, options: Options | None = None, previous: "Workspace | None" = None) -> None:
        super().__init__(options)
        self._baselines: dict[str, Baseline] = {}
        self._projects: dict[str, Project] = {}
        self._previous_projects: dict[str, Project] = (
            previous._previous_projects | previous._projects if previous else {}
        )

    def baseline(self, baseline_path: str) -> Baseline:
        if baseline_path not in self._baselines:
            self._baselines[baseline_path] = Baseline(baseline_path)
        return self._baselines[baseline_path]

    def project_at(self, root: str, lone: bool = False) -> Project:
        """The project rooted at a folder, or that of a lone file."""
        if root not in self._projects:
            if project := self._previous_projects.pop(root, None):
                project.move_to(self)
            self._projects[root] = project or Project(self, root, lone)
        return self._projects[root]

    def looked_at(self) -> Iterator[str]:
        """The files that results rest on, though they may never have been opened or may not exist."""
        yield from (*self.reader.paths, *self._baselines, self.user_layer.origin)
        for project in self._projects.values():
            yield from project.disk.sizes

    # The methods below take any path, which need not exist.

    def skip_reason(self, path: str, text: str) -> str | None:
        path = os.path.abspath(path)
        return self.exclusion(path) or content_skip_reason(path, text)

    def project_for(self, path: str, folder: str | None = None) -> Project:
        """`folder` is the root if the path lies in it and has no config or repository above."""
        path = os.path.abspath(path)
        root = self.folder_of(path).root
        if not root and folder:
            folder = os.path.abspath(folder)
            if path.startswith(os.path.join(folder, "")) and not is_too_wide(folder):
                root = folder
        return self.project_at(root or path, lone=not root)

    def context_for(self, path: str, folder: str | None = None) -> Context:
        """It reads the whole project, if that is still to do."""
        profile = self.profile_for(os.path.abspath(path))
        project = self.project_for(path, folder)
        evidence = ProjectEvidence(project.index(), project.name_of(os.path.abspath(path)))
        return Context(profile.settings, self.thesaurus_of(profile), evidence)

    def without_baseline(self, path: str, text: str, findings: list[Finding]) -> list[Finding]:
        path = os.path.abspath(path)
        baseline_path = self.baseline_path(path)
        if not (findings and baseline_path and path in self.baseline(baseline_path)):
            return findings
        return [new.finding for new in self.baseline(baseline_path).new(path, locate(text, findings))]
