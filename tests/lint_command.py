"""Runs se-lint in a folder, as its tests do."""

import contextlib
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from se_lint.cli.lint import main

COMMAND = str(Path(sys.executable).with_name("se-lint"))
GIT_ENVIRONMENT = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull} | {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "test"), ("EMAIL", "test@example.org"))
}


class Done(NamedTuple):
    status: int
    out: str
    err: str


class Folder:
    def __init__(self, path):
        self.path = Path(path)

    def __truediv__(self, name):
        return self.path / name

    def write(self, files):
        for name, content in files.items():
            (self / name).parent.mkdir(parents=True, exist_ok=True)
            (self / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def lint(self, *arguments, stdin=b""):
        """In this process, which is many times quicker than starting one."""
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
        streams = {"stdin": io.TextIOWrapper(io.BytesIO(stdin), "utf-8"), "stdout": out, "stderr": err}
        with contextlib.chdir(self.path), mock.patch.multiple(sys, **streams):
            status = main(list(arguments))
        return Done(status, *(s.buffer.getvalue().decode(errors="surrogateescape") for s in (out, err)))

    def rows(self, *arguments, **options):
        done = self.lint("--format", "json", *arguments, **options)
        assert done.status in (0, 1), done.err
        return [json.loads(line) for line in done.out.splitlines()]

    def flagged(self, *arguments, **options):
        return [f"{row['path']}:{row['line']}:{row['text']}" for row in self.rows(*arguments, **options)]

    def run(self, *command, env=None, **options):
        variables = os.environ | GIT_ENVIRONMENT | (env or {})
        return subprocess.run(
            command, cwd=self.path, env=variables, capture_output=True, text=True, **options
        )

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self):
        if not (self / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--message", "Save the work")
        return self
