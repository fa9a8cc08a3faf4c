"""Replays each fuzzer's seeds and past findings."""

import subprocess

import pytest

from support import BIN, ROOT, environment

FUZZ = ROOT / "tests" / "fuzz"


@pytest.mark.parametrize("name", sorted(path.stem[:-5] for path in FUZZ.glob("*_fuzz.c")))
def test_seeds_and_findings(name):
    files = sorted((FUZZ / name).iterdir())
    result = subprocess.run([BIN.parent / f"{name}_fuzz", *files], capture_output=True, env=environment())
    assert result.returncode == 0, result.stderr
    assert files and result.stdout == b"%d replayed\n" % len(files)
