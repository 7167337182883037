"""What is distributed carries the notices and credits that the data's licences ask for."""

import shutil
import subprocess
import tarfile
import zipfile
from importlib.metadata import files
from pathlib import Path

import pytest

NOTICES = [b"Copyright 2000-2011 by Kevin Atkinson", b"WordNet 3.0 Copyright", b"# Credits", b"MIT License"]


def missing_from(texts):
    together = b"".join(texts)
    return [notice for notice in NOTICES if notice not in together]


def test_the_installed_package():
    assert missing_from(file.read_binary() for file in files("se-lint") if "licenses" in file.parts) == []


@pytest.mark.e2e
def test_the_source_distribution_and_the_wheel_built_from_it(tmp_path):
    subprocess.run(
        [shutil.which("uv"), "build", "--out-dir", tmp_path, Path(__file__).parents[1]], check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert missing_from(wheel.read(name) for name in wheel.namelist() if "/licenses/" in name) == []
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert missing_from(sdist.extractfile(member).read() for member in sdist if member.isfile()) == []
