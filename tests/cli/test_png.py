"""Reading and writing PNG files: filters, chunk boundaries, damage, and sizes either side of streaming."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pictures import RAW, chunk, read
from support import bgr555, save_indexed

COLOR_TYPES = {1: 0, 3: 2, 4: 6}


def filtered(pixels, filters):
    """Rows as the PNG specification filters them, row y with filters[y % len(filters)]."""
    padded = np.pad(pixels.astype(int), ((1, 0), (1, 0), (0, 0)))
    left, above, corner = padded[1:, :-1], padded[:-1, 1:], padded[:-1, :-1]
    three = np.stack([left, above, corner])
    paeth = np.choose(np.abs(left + above - corner - three).argmin(0), three)
    predictions = [0 * left, left, above, (left + above) // 2, paeth]
    kinds = np.resize(filters, len(pixels))
    return b"".join(bytes([kind]) + (pixels[y] - predictions[kind][y]).astype(np.uint8).tobytes()
                    for y, kind in enumerate(kinds))


def save(pixels, *streams):
    height, width, channels = pixels.shape
    header = struct.pack(">IIBBBBB", width, height, 8, COLOR_TYPES[channels], 0, 0, 0)
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
                              + b"".join(chunk(b"IDAT", stream) for stream in streams) + chunk(b"IEND", b""))
    return "a.png"


def art(channels, width=61):
    """Runs of one colour, most of which the next row repeats, with stray pixels."""
    random = np.random.default_rng(channels)
    pixels = random.integers(0, 256, (10, 8, channels)).repeat(4, 0).repeat(9, 1)[:, :width]
    strays = random.random(pixels.shape) < 0.02
    pixels[strays] = random.integers(0, 256, strays.sum())
    pixels[..., 3:] |= 128
    return pixels


def assert_reads(run, path, pixels):
    run("png2gba", path, "--bitmap", 3, "--alpha-threshold", 128, "-o", "b.bin")
    rgb = pixels.repeat(3, 2) if pixels.shape[2] == 1 else pixels
    assert (read("b.bin", "<u2")[:rgb[..., 0].size] == bgr555(rgb).ravel()).all()


@pytest.mark.parametrize("width", [1, 12, 61])
@pytest.mark.parametrize("filters", [[1], [2], [3], [4], [4, 0, 3, 1, 2]], ids=str)
@pytest.mark.parametrize("channels", COLOR_TYPES)
def test_filters(run, channels, filters, width):
    pixels = art(channels, width)
    assert_reads(run, save(pixels, zlib.compress(filtered(pixels, filters))), pixels)


def test_streams_as_encoders_leave_them(run):
    pixels = art(3)
    rows = filtered(pixels, [4])
    stream = zlib.compress(rows)
    for streams in ([b"", stream[:1], stream[1:50], b"", stream[50:-2], stream[-2:], b""], [stream + bytes(3)],
                    [stream[:-4] + bytes(4)], [zlib.compress(rows + bytes(5))], [zlib.compress(rows, 0)]):
        assert_reads(run, save(pixels, *streams), pixels)


def test_damaged_rows_are_refused(run):
    pixels = art(3)
    rows = filtered(pixels, [4])
    for stream, message in ((zlib.compress(b"\5" + rows[1:]), "filter"), (zlib.compress(rows[:-1]), "enough"),
                            (zlib.compress(rows)[:-30], "enough"), (b"", "enough")):
        error = run("png2gba", save(pixels, stream), "--bitmap", 3, "-o", "b.bin", status=1).stderr
        assert "this PNG is damaged" in error and message in error


def test_a_picture_too_large_to_inflate_whole(run):
    pixels = np.tile(art(3), (35, 22, 1))
    rows = filtered(pixels, [4, 2, 3, 4, 1])
    stream = zlib.compress(rows, 1)
    assert len(rows) > 5 << 20
    assert_reads(run, save(pixels, stream[:1], b"", stream[1:5000], stream[5000:]), pixels)
    data = Path("a.png").read_bytes()
    late_filter = bytearray(rows)
    late_filter[-len(rows) // len(pixels)] = 5
    for damaged, message in ((data[:-2000], "ends too soon"), (data[:-13] + b"?" + data[-12:], "CRC"),
                             (Path(save(pixels, zlib.compress(late_filter, 1))).read_bytes(), "filter"),
                             (Path(save(pixels, zlib.compress(rows[:-1], 1))).read_bytes(), "enough")):
        Path("a.png").write_bytes(damaged)
        error = run("png2gba", "a.png", "--bitmap", 3, "-o", "b.bin", status=1).stderr
        assert "this PNG is damaged" in error and message in error


@pytest.mark.parametrize("colors", [2, 4, 16, 17])
@pytest.mark.parametrize("width", [2, 6, 14, 16])
def test_written_rows_end_inside_a_byte(run, colors, width):
    indices = np.random.default_rng(width).integers(0, colors, (5, width))
    save_indexed("a.png", indices, [(8 * i, 0, 248) for i in range(colors)])
    run("png2gba", "a.png", "--bitmap", 4, "--indices", "keep", *RAW)
    run("topng", "t.bin", "--target", "gba", "--bitmap", 4, "--width", width, "--palette", "p.bin", "-o", "back.png")
    assert (np.array(Image.open("back.png")) == indices).all()
