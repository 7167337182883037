"""A git repository at one commit, read without a work tree."""

import re
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path

from se_lint.errors import SeLintError

GITHUB = "https://github.com/{owner}/{name}.git"
COMMIT = re.compile(r"[0-9a-f]{40}")


def run_tool(*command: str | Path, folder: Path | None = None) -> bytes:
    done = subprocess.run(command, capture_output=True, cwd=folder)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SeLintError(f"{command[0]} failed: {complaint}")
    return done.stdout


class Snapshot:
    def __init__(self, git_directory: Path, commit: str) -> None:
        self._git = ("git", f"--git-dir={git_directory}")
        self._commit = commit

    @classmethod
    def fetch(cls, url: str, commit: str, scratch: Path, with_history: bool) -> "Snapshot":
        """A bare repository on this machine is read where it lies."""
        if Path(url, "objects").is_dir():
            return cls(Path(url), commit)
        if not COMMIT.fullmatch(commit):
            # A server gives a single commit only by its whole name.
            run_tool("git", "clone", "--quiet", "--bare", "--", url, scratch)
            return cls(scratch, commit)
        run_tool("git", "init", "--quiet", "--bare", scratch)
        depth = () if with_history else ("--depth=1",)
        run_tool("git", f"--git-dir={scratch}", "fetch", "--quiet", *depth, "--", url, commit)
        return cls(scratch, commit)

    def files(self, pattern: str) -> Iterator[tuple[str, str]]:
        for path, content in self.contents(pattern):
            yield path, content.decode("utf-8-sig", "replace").replace("\r\n", "\n") + "\n"

    def contents(self, pattern: str, largest: int = 0) -> Iterator[tuple[str, bytes]]:
        """Each matching file, shuffled, so that the first are an even sample.

        They are read blob by blob, since a checkout would apply the repository's filters and line endings.
        """
        listing = run_tool(*self._git, "ls-tree", "-rlz", self._commit).decode(errors="replace")
        entries = (entry.split(maxsplit=4) for entry in listing.split("\0")[:-1])
        blobs = {
            path: blob
            for mode, _, blob, size, path in entries
            if mode[:3] == "100" and re.fullmatch(pattern, path)
            # A partial mirror does not know the size of what it lacks.
            if not largest or (size.isdigit() and int(size) <= largest)
        }
        command = (*self._git, "cat-file", "--batch")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as git:
            assert git.stdin and git.stdout
            for path in sorted(blobs, key=lambda path: (zlib.crc32(path.encode()), path)):
                git.stdin.write(f"{blobs[path]}\n".encode())
                git.stdin.flush()
                size = git.stdout.readline().split()[-1]
                if not size.isdigit():
                    raise SeLintError(f"the repository lacks the content of {path}")
                yield path, git.stdout.read(int(size) + 1)[:-1]

    def messages(self) -> list[str]:
        """The commit messages, newest first, without those of merges and bots."""
        log = run_tool(
            *self._git, "log", "--no-merges", "--encoding=UTF-8", "-z", "--format=%an%n%B", self._commit
        )
        commits = (commit.partition("\n") for commit in log.decode(errors="replace").split("\0"))
        return [message for author, _, message in commits if not re.search(r"(?i)bot\b", author)]

    def patches(self, pattern: str) -> Iterator[tuple[str, str]]:
        """The author and message, and the patch, of each commit whose message matches, newest first."""
        commits = ("--no-merges", "-i", "-E", f"--grep={pattern}")
        layout = ("--no-renames", "-U0", "--format=%x00%x00%an %B%x00")
        log = run_tool(*self._git, "log", *commits, *layout, self._commit).decode(errors="replace")
        for commit in log.split("\0\0")[1:]:
            message, _, patch = commit.partition("\0")
            yield message, patch
