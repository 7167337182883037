"""Times se-lsp as an editor sees it: its launch, edits and requests, and its memory.

Each file is cut to 10,000 lines and is a project by itself. With no files, Python's library
supplies code, and its built-in manual prose.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics
from typing import Any

import psutil
from timing import print_table, tool

LINES = 10_000
# Typed one character an edit, at the end of a line chosen at random, and then taken back.
SENTENCE = " # We recieve it, and store it in postgr (see `store`)."
LAUNCHES = 5


class Client:
    """Speaks the protocol by hand, so that none of the time is a client library's."""

    def __init__(self, path: Path, text: str) -> None:
        self.uri = path.as_uri()
        self.version = 1
        self._requests = 0
        started = time.perf_counter()
        environment = os.environ | {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=path.parents[1])}
        self._server = psutil.Popen(
            [tool("se-lsp")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        )
        self.request(
            "initialize",
            capabilities={"general": {"positionEncodings": ["utf-16"]}},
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


def launch(path: Path, text: str) -> list[object]:
    wall, cpu = [], []
    for _ in range(LAUNCHES):
        client = Client(path, text)
        wall.append(client.launch_seconds)
        cpu.append(client.cpu_seconds())
        client.close()
    return [path.name, text.count("\n"), client.findings, statistics.median(wall), statistics.median(cpu)]


def session(path: Path, text: str, edit_count: int) -> list[object]:
    client, lines, chance = Client(path, text), text.split("\n"), random.Random(0)
    document = {"uri": client.uri}
    edits: list[float] = []
    actions, hovers, completions, memory = [], [], [], []
    cpu = client.cpu_seconds()
    while len(edits) < edit_count:
        line = chance.randrange(len(lines))
        start = len(lines[line].encode("utf-16-le")) // 2
        for column, character in enumerate(SENTENCE, start):
            edits.append(milliseconds(client.edit, line, column, column, character))
        slip, prefix = (position(line, start + SENTENCE.index(mark)) for mark in ("cieve", " (see"))
        where = {
            "textDocument": document,
            "range": {"start": slip, "end": slip},
            "context": {"diagnostics": []},
        }
        actions.append(milliseconds(client.request, "textDocument/codeAction", **where))
        hovers.append(
            milliseconds(client.request, "textDocument/hover", textDocument=document, position=slip)
        )
        completions.append(
            milliseconds(client.request, "textDocument/completion", textDocument=document, position=prefix)
        )
        edits.append(milliseconds(client.edit, line, start, start + len(SENTENCE), ""))
        memory.append(client.megabytes())
    cpu_per_edit = (client.cpu_seconds() - cpu) / len(edits) * 1000
    client.close()
    thirds = " / ".join(f"{memory[at]:.0f}" for at in (len(memory) // 10, len(memory) // 2, -1))
    return [
        path.name,
        len(edits),
        *map(percentiles, (edits, actions, hovers, completions)),
        cpu_per_edit,
        thirds,
    ]


def default_texts() -> dict[str, str]:
    library = Path(sysconfig.get_path("stdlib"))
    modules = ("argparse", "typing", "inspect", "zipapp", "tarfile")
    code = "".join((library / f"{name}.py").read_text(encoding="utf-8") for name in modules)
    return {"library.py": code, "manual.md": "\n".join(topics.values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--edits", type=int, default=10_000, help="for each file (default: %(default)s)")
    options = parser.parse_args()
    texts = {path.name: path.read_text(encoding="utf-8") for path in options.files} or default_texts()

    with tempfile.TemporaryDirectory() as scratch:

        def saved(name: str, lines: int) -> tuple[Path, str]:
            path = Path(tempfile.mkdtemp(dir=scratch), name)
            text = "".join(f"{line}\n" for line in texts[name].split("\n")[:lines])
            path.write_text(text, encoding="utf-8")
            return path, text

        print_table(
            ["file", "lines", "findings", "launch to first diagnostics, s", "CPU, s"],
            (launch(*saved(name, lines)) for name in texts for lines in (200, LINES)),
        )
        print("Times are in ms, as median / 95th percentile, with no delay before a check.\n")
        header = ["file", "edits", "edit to diagnostics", "code action", "hover", "completion"]
        print_table(
            [*header, "CPU for each edit", "MB after a tenth / half / all"],
            (session(*saved(name, LINES), options.edits) for name in texts),
        )


if __name__ == "__main__":
    main()
