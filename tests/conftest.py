"""Fixtures for the end-to-end tests, which run the built commands as a user would."""

import os
import subprocess
from pathlib import Path

import pytest

from support import BIN, environment


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's art."""
    folder = os.environ.get("RETROCONV_CORPUS")
    if not folder:
        pytest.skip("RETROCONV_CORPUS is not set")
    return Path(folder)


@pytest.fixture(scope="session")
def run():
    """run("png2gba", "a.png", "-o", "a.c", status=0) checks the exit status; stderr is text, stdout bytes."""

    def run_command(*words, status=0, stdin=b"", **options):
        result = subprocess.run([BIN / "retroconv", *map(str, words)], input=stdin, capture_output=True,
                                timeout=300, env=environment(), **options)
        result.stderr = result.stderr.decode(errors="replace")
        assert result.returncode == status, result.stderr
        return result

    return run_command
