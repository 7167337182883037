"""The se-lint command."""

import contextlib
import gc
import io
import os
import sys

from se_lint.errors import SeLintError

COULD_NOT = 2
INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    """Without `argv` this is the whole process, and ends it."""
    if argv is not None:
        return _guarded(argv)
    # A run makes millions of objects and next to no cycles: collecting or freeing them only takes time.
    gc.disable()
    # A large run loads NumPy but does no algebra, so its pool of threads would only take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from se_lint.storage import restart_in_utf8

    restart_in_utf8()
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), errors="replace"))
        elif isinstance(stream, io.TextIOWrapper):
            encoding = _encoding_for(stream)
            stream.reconfigure(encoding=encoding, errors="backslashreplace", write_through=name == "stderr")
    status = _guarded(sys.argv[1:], is_whole_process=True)
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    os._exit(status)


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """Programs that read the output expect UTF-8, not Windows' code page. A terminal shows its locale's."""
    if sys.flags.utf8_mode and sys.platform != "win32" and stream.isatty():
        import locale

        if (encoding := locale.getencoding()) not in ("ANSI_X3.4-1968", "US-ASCII"):
            return encoding
    return "utf-8"


def _guarded(argv: list[str], is_whole_process: bool = False) -> int:
    try:
        from se_lint.cli.replay import Recorder, replay

        if is_whole_process and (status := replay()) is not None:
            return status
        from se_lint.cli.options import parse_arguments

        args = parse_arguments(argv)
        from se_lint.cli.session import Session, is_repeatable

        return Session(args, Recorder() if is_whole_process and is_repeatable(args) else None).perform()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return COULD_NOT
    except SeLintError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    except Exception as fault:
        # Left alone, Python would exit with 1, which means that there are findings.
        if os.environ.get("SE_LINT_DEBUG"):
            raise
        message = f"stopped by a fault in se-lint: {fault!r} (SE_LINT_DEBUG=1 shows where)"
    from se_lint.cli.terminal import say

    with contextlib.suppress(OSError):
        say(f"se-lint: {message}")
    return COULD_NOT
