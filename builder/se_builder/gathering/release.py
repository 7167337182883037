"""`se-build release`: builds what ships from the gathered sources, by the manifest's commands."""

import argparse
import glob
import os
import shlex
import subprocess
import sys
from pathlib import Path

from se_builder.gathering.manifest import read_manifest
from se_lint.errors import SeLintError


def _expand(argument: str, sources: Path) -> list[str]:
    if "*" in argument:
        return sorted(glob.glob(argument.replace("{sources}", glob.escape(str(sources))))) or [argument]
    return [argument.replace("{sources}", str(sources))]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser("se-build release", description="Build the thesaurus and the models.")
    parser.add_argument("manifest", type=Path, help="such as builder/sources.toml")
    parser.add_argument("sources", type=Path, help="the folder that `se-build gather` filled")
    parser.add_argument("parts", nargs="*", help="build only these of the manifest's parts")
    args = parser.parse_args(argv)
    commands = read_manifest(args.manifest).release
    if unknown := [part for part in args.parts if part not in commands]:
        raise SeLintError(f"no part is called {unknown[0]}; the parts are {', '.join(commands)}")
    for part, command in commands.items():
        if part in (args.parts or commands):
            arguments = [it for argument in shlex.split(command) for it in _expand(argument, args.sources)]
            print(f"Building {part}", flush=True)
            # A process of its own, as each part reads the files that the one before has just replaced.
            # With a fixed seed for hashes, no output can depend on the order of a set.
            environment = os.environ | {"PYTHONHASHSEED": "0"}
            done = subprocess.run([sys.executable, "-m", "se_builder", *arguments], env=environment)
            if status := done.returncode:
                return status
    return 0
