"""Opens the thesaurus files that users name, which may come from anyone.

marisa-trie trusts its data, so a corrupt trie under a right checksum could end the process. Another process
reads the keys and builds the tries anew, and only those are mapped here.
"""

import io
import marshal
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

import marisa_trie

from se_lint.errors import SeLintError
from se_lint.storage import cache_folder, replace_file
from se_lint.thesaurus.file import Container, Path, write_container

TRIE_MAGIC = b"We love Marisa."
# Other sections go by the numbers of these tries' keys.
NUMBERED = ("concepts.keys", "speller.words", "speller.slips")
# A sound file needs a hundredth of this. A corrupt trie may have no end.
SECONDS_TO_START, SECONDS_PER_MEGABYTE = 60, 60
REBUILDER = """
import contextlib, itertools, marshal, sys
import marisa_trie

request = sys.stdin.buffer.read()
with contextlib.suppress(ImportError, ValueError, OSError):
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, ((1 << 30) + 200 * len(request),) * 2)
rebuilt = {}
for name, data in marshal.loads(request).items():
    theirs = marisa_trie.Trie().frombytes(data)
    numbers = dict(itertools.islice(theirs.iteritems(), len(theirs)))
    ours = marisa_trie.Trie(sorted(numbers))
    if len(ours) != len(theirs) or (name in sys.argv and dict(ours.iteritems()) != numbers):
        sys.exit(1)
    rebuilt[name] = ours.tobytes()
sys.stdout.buffer.write(marshal.dumps(rebuilt))
"""


def open_overlays(overlays: Iterable[Path | Container], cache: bool = True) -> list[Container]:
    return [it if isinstance(it, Container) else Overlay(it, cache) for it in overlays]


class Overlay(Container):
    def __init__(self, path: Path, cache: bool) -> None:
        from hashlib import sha256

        super().__init__(path)
        sections = {name: self.section(name) for name in self.section_names}
        tries = {name: bytes(it) for name, it in sections.items() if it[: len(TRIE_MAGIC)] == TRIE_MAGIC}
        # Unlike a checksum, this cannot be forged. Version 2 of marshal writes equal values alike.
        request = marshal.dumps(tries, 2)
        stored = os.path.join(cache_folder(), f"{sha256(request).hexdigest()[:32]}.tries") if cache else ""
        try:
            self._tries = Container(stored)
            self._tries.verify()
        except SeLintError:
            self._tries = Container(self.path, data=(rebuilt := self._rebuilt(request)))
            if stored:
                _store(stored, rebuilt)

    def trie(self, name: str) -> marisa_trie.Trie:
        if name not in self._tries:
            raise self.damaged(f"section {name} is {'not a trie' if name in self else 'missing'}")
        return self._tries.trie(name)

    def _rebuilt(self, request: bytes) -> bytes:
        import subprocess

        # With -P, no module is taken from the current folder.
        command = [sys.executable, "-P", "-c", REBUILDER, *NUMBERED]
        seconds = SECONDS_TO_START + SECONDS_PER_MEGABYTE * len(request) / 1e6
        try:
            done = subprocess.run(command, input=request, capture_output=True, timeout=seconds, check=True)
        except subprocess.SubprocessError:
            raise self.damaged("one of its tries is corrupt") from None
        except OSError as error:
            raise SeLintError(f"{self.path}: cannot start Python to read it: {error.strerror}") from None
        write_container(out := io.BytesIO(), {}, marshal.loads(done.stdout))
        return out.getvalue()


def _store(path: str, data: bytes) -> None:
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        with replace_file(path, 0o600, durable=False) as file:
            file.write(data)
