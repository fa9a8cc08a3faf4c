"""Input past a limit gets a quick, clear refusal, and input at one converts."""

import os
import resource
import struct
import subprocess
import zlib
from pathlib import Path

import pytest

from pictures import RAW, chunk
from support import BIN, SANITIZED, capped, environment

READERS = [["png2chr", *RAW], ["png2gba", "--bitmap", 3, "-o", "t.bin"], ["png2gba", "--lossy", *RAW],
           ["png2tic", "-o", "t.tic"], ["oamgen", "--target", "gba", *RAW], ["rom", "-o", "t.gba"]]


def black_png(width, height, rows):
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
                              + chunk(b"IDAT", zlib.compress(bytes((width // 8 + 1) * rows))) + chunk(b"IEND", b""))
    return "a.png"


@pytest.mark.parametrize("words", READERS, ids=lambda words: " ".join(map(str, words[:2])))
@pytest.mark.parametrize("width, height", [(65544, 8), (8, 2**31 - 1), (16392, 16384)])
def test_a_picture_past_the_limit(run, words, width, height):
    error = run(*words, black_png(width, height, 1), status=1, preexec_fn=capped).stderr
    assert f"the picture is {width}x{height}; the limit is" in error


@pytest.mark.parametrize("width, height", [(65536, 8), (8, 65536), (16384, 16384)])
def test_a_picture_at_the_limit(run, width, height):
    run("png2gb", black_png(width, height, height), *RAW, "--out-map", "m.bin")
    assert os.path.getsize("m.bin") == width * height // 64


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more memory")
@pytest.mark.parametrize("kind", [resource.RLIMIT_AS, resource.RLIMIT_DATA])
def test_a_small_picture_needs_little_address_space(run, kind):
    run("png2gb", black_png(512, 512, 512), *RAW, preexec_fn=lambda: resource.setrlimit(kind, (16 << 20,) * 2))
    assert os.path.getsize("t.bin") == 512 * 512 // 4


def test_padding_past_the_limit(run):
    error = run("png2gb", black_png(8, 8, 8), "--pad-to", "65536x65536", *RAW, status=1, preexec_fn=capped).stderr
    assert "the limit is" in error


@pytest.mark.parametrize("words", [["png2gba", "big", *RAW], ["mapbits", "big", "-o", "t.bin"], ["build", "big"],
                                   ["png2gba", "a.png", "--palette", "big", *RAW],
                                   ["oamgen", "big", "--target", "nes", *RAW]], ids=lambda words: words[0])
def test_a_file_past_the_limit(run, words):
    with open("big", "wb") as file:
        file.truncate((512 << 20) + 1)
    assert "big: error: the limit is 512 MiB" in run(*words, status=1, preexec_fn=capped).stderr


def test_an_endless_pipe():
    with open("/dev/zero", "rb") as zeros:
        result = subprocess.run([BIN / "png2gba", "-", *RAW], stdin=zeros, capture_output=True, text=True,
                                env=environment(), preexec_fn=capped)
    assert result.returncode == 1 and "128 MiB for a pipe" in result.stderr


def test_deep_json(run):
    Path("deep.json").write_text("[" * 1000000)
    assert "the limit for nesting" in run("oamgen", "deep.json", "--target", "nes", *RAW, status=1,
                                          preexec_fn=capped).stderr


def test_a_long_option_file(run):
    Path("options").write_text("--map " * 200000)
    assert "100000 words" in run("png2gba", "@options", status=2, preexec_fn=capped).stderr
