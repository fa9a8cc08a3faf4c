"""What the benchmarks share: a scratch folder, whole-process timing and Markdown tables."""

import contextlib
import json
import math
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parent.parent))

from support import BIN  # noqa: E402

# A copy, as installing makes: Linux starts a file a little more slowly while it is cached as the linker wrote it.
INSTALLED = tempfile.TemporaryDirectory()
RETROCONV = Path(shutil.copy(BIN / "retroconv", INSTALLED.name))


def corpus():
    folder = os.environ.get("RETROCONV_CORPUS")
    return Path(folder).resolve() if folder else sys.exit("set RETROCONV_CORPUS to the folder of test art")


@contextlib.contextmanager
def scratch_folder():
    """Works in an empty folder that is removed afterwards."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        yield
        os.chdir(before)


def succeeds(words):
    """Whether the program is on PATH and runs without an error."""
    return bool(shutil.which(words[0])) and subprocess.run(list(map(str, words)),
                                                           capture_output=True).returncode == 0


def milliseconds(words, runs=100):
    """Median wall time of the whole process, by hyperfine. Slow commands get fewer runs."""
    def measure(count):
        subprocess.run(["hyperfine", "-N", "--runs", str(count), "--export-json", "hyperfine.json",
                        shlex.join(map(str, words))], check=True, capture_output=True)
        return json.loads(Path("hyperfine.json").read_text())["results"][0]["median"] * 1000

    return measure(max(3, min(runs, int(1000 / measure(1)))))


def in_turns(commands, runs=30):
    """The milliseconds of each, taken in turns so that a slow moment of the machine does not fall on one alone."""
    rounds = [[milliseconds(words, runs) for words in commands] for _ in range(5)]
    return [statistics.median(times) for times in zip(*rounds)]


def peak_mib(words):
    """Peak resident memory, by GNU time."""
    subprocess.run(["time", "-f", "%M", "-o", "peak.txt", *map(str, words)], check=True, capture_output=True)
    return int(Path("peak.txt").read_text()) / 1024


def system_calls(words):
    """How many the process makes, by strace, or None without it."""
    if succeeds(["strace", "-qq", "-o", "calls.txt", *words]):
        return len(Path("calls.txt").read_text().splitlines())


def geometric_mean(values):
    return math.exp(sum(map(math.log, values)) / len(values))


def table(heading, rows):
    """Prints a Markdown table. Floats get three significant digits, and None is left blank."""
    def cell(value):
        if isinstance(value, float):
            return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
        return "" if value is None else str(value)

    for row in (heading, ["---"] * len(heading), *rows):
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)
    print()
