"""Loads the server quickly and in little memory. Most of both goes to lsprotocol's 700 classes."""

import gc
import linecache
import sys
from importlib.util import find_spec, module_from_spec
from typing import TYPE_CHECKING

import lsprotocol

if TYPE_CHECKING:
    from se_lint.lsp.server import Server

# Each edit makes thousands of short-lived tuples, which Python's default of 700 would scan again and again.
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
# While a project is read in the background, each system call of a check must wait this long for the GIL.
THREAD_SWITCH_SECONDS = 0.0005


def _import_lsp_types() -> None:
    """attrs copies a module's globals for each class, 10 MB in all, unless `sys.modules` lacks it so far."""
    spec = find_spec("lsprotocol.types")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules[spec.name] = lsprotocol.types = module


def load_server() -> "Server":
    gc.disable()
    # asyncio does without, and this spares loading OpenSSL into a program that opens no connection.
    sys.modules["ssl"] = None  # type: ignore[assignment]
    _import_lsp_types()
    from se_lint.lsp.routes import create_server

    server = create_server()
    # It holds the source of every method that attrs wrote.
    linecache.clearcache()
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    return server
