"""The commit messages of a git repository."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from se_builder.sources.record import Record
from se_lint.errors import SeLintError


def is_git_directory(path: Path) -> bool:
    return (path / "HEAD").is_file() and (path / "objects").is_dir()


class GitHistory(NamedTuple):
    name: str
    # The .git of a work tree, or a bare repository.
    path: Path

    def _log(self, *options: str) -> Iterator[bytes]:
        command = [
            "git",
            f"--git-dir={self.path}",
            "log",
            "--no-show-signature",
            "--encoding=UTF-8",
            *options,
        ]
        try:
            # A repository with no commits has no HEAD, and is simply empty.
            git = subprocess.Popen(
                [*command, "--ignore-missing", "HEAD", "--"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
            )
        except FileNotFoundError:
            raise SeLintError(f"{self.path}: git is needed to read a history, and is not installed") from None
        with git:
            yield from git.stdout or ()
            complaint = git.communicate()[1].decode(errors="replace").strip()
        if git.returncode:
            raise SeLintError(f"{self.path}: git cannot read the history: {complaint.partition(chr(10))[0]}")

    def stamp(self) -> list[object]:
        # Deepening a shallow clone adds commits without moving HEAD.
        shallow = self.path / "shallow"
        boundary = shallow.read_text() if shallow.is_file() else ""
        return [self.name, b"".join(self._log("-1", "--format=%H")).decode(), boundary]

    def read(self) -> Iterator[Record]:
        lines: list[bytes] = []
        for line in self._log("--no-merges", "--reverse", "--format=%B%n%x00"):
            if line == b"\0\n":
                subject, _, body = b"".join(lines).decode(errors="replace").partition("\n")
                yield Record(body, "mail", subject)
                lines.clear()
            else:
                lines.append(line)
