"""Times se-lsp as an editor sees it: its launch, edits and requests, and its memory.

Each file is cut to 10,000 lines and is a project by itself; the first is also timed in a copy of Python's
library, with a cold cache. The default files are code from that library, the READMEs of the installed
packages, and a text with 1,000 typos.
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.metadata import distributions
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import psutil
from timing import print_table, tool

LINES = 10_000
LIBRARY = Path(sysconfig.get_path("stdlib"))
NOT_SOURCE = ("site-packages", "test", "__pycache__", "lib-dynload", "config-*")
# Ends each typed phrase, for completion.
UNFINISHED = " in postgr"
# As an editor asks for code actions when the cursor moves.
UNBIDDEN: dict[str, Any] = {"diagnostics": [], "triggerKind": 2}
LITERALS: dict[str, Any] = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}


class Client:
    """Speaks the protocol by hand, so that none of the time is a client library's."""

    def __init__(self, path: Path, text: str) -> None:
        self.uri = path.as_uri()
        self.version = 1
        self._requests = 0
        started = time.perf_counter()
        # An installed package has its bytecode; an editable one gets it on the first run.
        cache = tempfile.mkdtemp(dir=path.parents[1])
        environment = os.environ | {"XDG_CACHE_HOME": cache, "PYTHONDONTWRITEBYTECODE": ""}
        self._server = psutil.Popen(
            [tool("se-lsp")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.request(
            "initialize",
            capabilities={"workspace": {"applyEdit": True}, "textDocument": {"codeAction": LITERALS}},
            rootUri=path.parent.as_uri(),
            initializationOptions={"delay": 0},
        )
        self._send(method="initialized", params={})
        item = {"uri": self.uri, "languageId": "", "version": 1, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": item})
        self.findings = len(self._diagnostics())
        self.launch_seconds = time.perf_counter() - started

    def _send(self, **message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self, is_awaited: Callable[[Any], bool]) -> Any:
        while True:
            length = int(self._server.stdout.readline().partition(b":")[2])
            while self._server.stdout.readline().strip():
                pass
            message = json.loads(self._server.stdout.read(length))
            if "error" in message or message.get("method") == "window/showMessage":
                raise SystemExit(f"se-lsp failed: {message}")
            if is_awaited(message):
                return message

    def _diagnostics(self) -> Any:
        message = self._receive(lambda message: message.get("params", {}).get("version") == self.version)
        return message["params"]["diagnostics"]

    def request(self, method: str, **params: Any) -> Any:
        self._requests += 1
        self._send(id=self._requests, method=method, params=params)
        return self._receive(lambda message: message.get("id") == self._requests)["result"]

    def edit(self, line: int, start: int, end: int, text: str) -> None:
        self.version += 1
        change = {"range": {"start": position(line, start), "end": position(line, end)}, "text": text}
        document = {"uri": self.uri, "version": self.version}
        self._send(
            method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]}
        )
        self._diagnostics()

    def megabytes(self) -> float:
        return float(self._server.memory_info().rss / 1e6)

    def cpu_seconds(self) -> float:
        return float(sum(self._server.cpu_times()[:2]))

    def loop_cpu_seconds(self) -> float:
        """Of the thread that serves edits, without the one that reads the project. Only Linux is so exact."""
        exact = Path(f"/proc/{self._server.pid}/schedstat")
        return int(exact.read_text().split()[0]) / 1e9 if exact.exists() else self.cpu_seconds()

    def close(self) -> None:
        self._server.communicate()


def position(line: int, character: int) -> dict[str, int]:
    return {"line": line, "character": character}


def milliseconds(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> float:
    started = time.perf_counter()
    function(*arguments, **keywords)
    return (time.perf_counter() - started) * 1000


def percentiles(times: list[float]) -> str:
    return f"{statistics.median(times):.1f} / {statistics.quantiles(times, n=20, method='inclusive')[-1]:.1f}"


def launch(path: Path, text: str, launches: int) -> list[object]:
    wall, cpu = [], []
    for _ in range(launches):
        client = Client(path, text)
        wall.append(client.launch_seconds)
        cpu.append(client.cpu_seconds())
        client.close()
    return [text.count("\n"), client.findings, statistics.median(wall), statistics.median(cpu)]


def phrases(chance: random.Random) -> Iterator[str]:
    """Ever new text from Python's manual, with a slip, so that no cache makes typing cheap."""
    manual = re.findall(r"(?:\b[a-z]+ ){5}[a-z]{6,}\b", " ".join(topics.values()))
    while True:
        phrase = chance.choice(manual)
        at = len(phrase) - chance.randrange(2, 6)
        yield f" # {phrase[:at]}{phrase[at + 1]}{phrase[at]}{phrase[at + 2 :]}{UNFINISHED}"


def session(path: Path, text: str, edit_count: int) -> list[object]:
    """Types a phrase at the end of a random line, one character an edit, takes it back, and goes on."""
    client, lines, chance = Client(path, text), text.split("\n"), random.Random(0)
    document = {"uri": client.uri}
    edits: list[float] = []
    edits_cpu = []
    actions, hovers, completions, memory = [], [], [], []
    for phrase in phrases(chance):
        line = chance.randrange(len(lines))
        start = len(lines[line].encode("utf-16-le")) // 2
        end = start + len(phrase)
        for column, character in enumerate(phrase, start):
            before = client.loop_cpu_seconds()
            edits.append(milliseconds(client.edit, line, column, column, character))
            edits_cpu.append((client.loop_cpu_seconds() - before) * 1000)
        slip = position(line, end - len(UNFINISHED) - 1)
        where = {"range": {"start": slip, "end": slip}, "context": UNBIDDEN}
        for times, method, params in [
            (actions, "codeAction", where),
            (hovers, "hover", {"position": slip}),
            (completions, "completion", {"position": position(line, end)}),
        ]:
            times.append(
                milliseconds(client.request, f"textDocument/{method}", textDocument=document, **params)
            )
        edits.append(milliseconds(client.edit, line, start, end, ""))
        memory.append(client.megabytes())
        if len(edits) >= edit_count:
            break
    cpu_per_edit = client.cpu_seconds() / len(edits) * 1000
    client.close()
    thirds = " / ".join(f"{memory[at]:.0f}" for at in (len(memory) // 10, len(memory) // 2, -1))
    return [
        len(edits),
        *map(percentiles, (edits, edits_cpu, actions, hovers, completions)),
        cpu_per_edit,
        thirds,
    ]


def default_texts() -> dict[str, str]:
    modules = ("argparse", "typing", "inspect", "zipapp", "tarfile")
    code = "".join((LIBRARY / f"{name}.py").read_text(encoding="utf-8") for name in modules)
    packages = sorted((each.metadata for each in distributions()), key=lambda package: package["Name"])
    packages.sort(key=lambda package: "markdown" not in package.get("Description-Content-Type", ""))
    readmes = "\n".join(package.json.get("description", "") for package in packages)
    typos = "".join(
        f"Step {n}: we {'receive' if n % 10 else 'recieve'} the next file.\n" for n in range(LINES)
    )
    return {"library.py": code, "readmes.md": readmes, "typos.txt": typos}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--edits", type=int, default=10_000, help="for each file (default: %(default)s)")
    parser.add_argument("--launches", type=int, default=5, help="for each file (default: %(default)s)")
    options = parser.parse_args()
    texts = {path.name: path.read_text(encoding="utf-8") for path in options.files} or default_texts()

    with tempfile.TemporaryDirectory() as scratch:

        def saved(name: str, lines: int, in_library: bool = False) -> tuple[str, Path, str]:
            path = Path(tempfile.mkdtemp(dir=scratch), name)
            text = "".join(f"{line}\n" for line in texts[name].split("\n")[:lines])
            path.write_text(text, encoding="utf-8")
            if in_library:
                shutil.copytree(LIBRARY, path.parent / "lib", ignore=shutil.ignore_patterns(*NOT_SOURCE))
            return name + ", in Python's library" * in_library, path, text

        first = next(iter(texts))
        large = [*(saved(name, LINES) for name in texts), saved(first, LINES, in_library=True)]
        print_table(
            ["file", "lines", "findings", "launch to first diagnostics, s", "CPU, s"],
            ([label, *launch(*file, options.launches)] for label, *file in [saved(first, 200), *large]),
        )
        print("Times are in ms, as median / 95th percentile, with no delay before a check.\n")
        header = ["file", "edits", "edit to diagnostics", "its CPU", "code action", "hover", "completion"]
        print_table(
            [*header, "all CPU, for each edit", "MB after a tenth / half / all"],
            ([label, *session(*file, options.edits)] for label, *file in large),
        )


if __name__ == "__main__":
    main()
