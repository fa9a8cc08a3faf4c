"""compress, decompress and --compress."""

import random
import struct
from pathlib import Path

import numpy as np
import pytest

from pictures import draw_gba, gba_source, join_tiles, numbered_sheet
from support import Asset, capped, corpus_files, save_indexed

CODECS = "lz77 lz77-wram rle huff4 huff8 diff8 diff16 stored neslib packbits".split()
GREYS = [(16 * i,) * 3 for i in range(16)]


def unpack_lz77(stream):
    """As the BIOS does for VRAM, from the format's description."""
    assert stream[0] == 0x10 and len(stream) % 4 == 0
    size, rest, out = int.from_bytes(stream[1:4], "little"), iter(stream[4:]), bytearray()
    while len(out) < size:
        for is_match in f"{next(rest):08b}":
            if len(out) < size and is_match == "1":
                length, distance = divmod(next(rest) * 256 + next(rest), 4096)
                assert 1 <= distance < len(out)
                for _ in range(length + 3):
                    out.append(out[-distance - 1])
            elif len(out) < size:
                out.append(next(rest))
    assert len(out) == size
    return bytes(out)


@pytest.mark.parametrize("codec", CODECS)
def test_any_file_comes_back(run, codec):
    rng = random.Random(1)
    for data in b"", b"ab", bytes(70000), bytes(rng.choices(range(255), k=5002)):
        Path("in.dat").write_bytes(data)
        run("compress", "--codec", codec, "in.dat", "-o", "packed.lz")
        named = ["--codec", codec] if codec in ("stored", "neslib", "packbits") else []
        assert run("decompress", *named, "packed.lz", "-o", "-").stdout == data


def test_the_default_is_lz77_that_vram_can_take(run):
    data = b"z" * 1001 + b"abc" * 50
    assert unpack_lz77(run("compress", "-", "-o", "-", stdin=data).stdout) == data


@pytest.mark.parametrize("target, data, constant", [
    ("gba", bytes(5000), 0x30),
    ("gba", bytes(range(50)) * 20, 0x10),
    ("gba", bytes(random.Random(1).choices(b"\x00\x01\x10\x11\x22\x12\x21\x02\x20", k=64)), 0x24),
    ("gba", bytes(random.Random(1).choices(range(0, 255, 17), k=4000)), 0x28),
    ("nes", bytes(5000), 1),
    ("gb", bytes(range(256)) + bytes(5000), 2),
], ids=["rle", "lz77", "huff4", "huff8", "neslib", "packbits"])
def test_best_is_the_smallest_and_says_which(run, target, data, constant):
    run("compress", "--codec", "best", "--target", target, "-", "-o", "a.json", stdin=data)
    asset = Asset("a.json")
    assert (asset["DATA_CODEC"], asset["DATA_UNPACKED_SIZE"]) == (constant, len(data))
    others = ["lz77", "rle", "huff4", "huff8"] if target == "gba" else ["packbits"]
    for codec in others:
        assert asset["DATA_SIZE"] <= len(run("compress", "--codec", codec, "-", "-o", "-", stdin=data).stdout)


@pytest.mark.parametrize("codec, stream, message", [
    ("best", b"text", "does not start with a GBA compression header"),
    ("lz77", b"\x30\4\0\0\x81a\0\0", "starts with the byte 0x10"),
    ("lz77", b"\x10\xff\xff\xff\0abc", "ends too soon"),
    ("lz77", b"\x10\4\0\0\x40a\0\1", "a match starts before the data does"),
    ("lz77", b"\x10\4\0\0\x40a\x10\0", "more than its header says"),
    ("huff8", b"\x28\4\0\0\1\x3fab\0\0\0\0", "leads out of the table"),
    ("neslib", b"\1\1\5\1\0", "no byte before it"),
    ("neslib", b"\1abc", "ends too soon"),
    ("packbits", b"\5abc", "ends too soon"),
])
def test_damaged_streams_are_named(run, codec, stream, message):
    assert message in run("decompress", "--codec", codec, "-", "-o", "out", stdin=stream, status=1).stderr
    assert not Path("out").exists()


def test_data_past_the_limit_is_refused(run):
    options = {"status": 1, "preexec_fn": capped}
    Path("large").write_bytes(bytes(1 << 24))
    Path("bomb").write_bytes(b"\x81z" * 5000000)
    assert "limit is 16777215" in run("compress", "large", "-o", "out", **options).stderr
    assert "limit" in run("decompress", "--codec", "packbits", "bomb", "-o", "out", **options).stderr


def test_an_odd_size_has_no_16_bit_differences(run):
    assert "odd" in run("compress", "--codec", "diff16", "-", "-o", "out", stdin=b"abc", status=1).stderr


def test_a_nametable_of_all_256_values_has_no_neslib_tag(run):
    save_indexed("a.png", numbered_sheet(256, 32, 960), [(0, 0, 0), (255, 255, 255)])
    error = run("png2chr", "a.png", "--map", "--compress", "rle", "-o", "a.s", status=1).stderr
    assert "the map: all 256 byte values occur" in error and "packbits" in error
    run("png2chr", "a.png", "--map", "--compress", "best", "-o", "a.json")
    assert Asset("a.json")["MAP_CODEC"] == 2


def test_tiles_for_chr_rom_stay_plain_beside_a_packed_map(run):
    save_indexed("a.png", numbered_sheet(100, 32, 960), [(0, 0, 0), (255, 255, 255)])
    run("png2chr", "a.png", "-o", "plain.chr", "--out-map", "plain.map")
    run("png2chr", "a.png", "-o", "a.chr", "--out-map", "a.rle", "--compress=rle", "--compress-tiles=none")
    assert Path("a.chr").read_bytes() == Path("plain.chr").read_bytes()
    assert run("decompress", "--codec", "neslib", "a.rle", "-o", "-").stdout == Path("plain.map").read_bytes()


def test_a_sheet_keeps_its_order_and_its_palette_stays_plain(run):
    save_indexed("a.png", numbered_sheet(300, 20), GREYS)
    run("png2gba", "a.png", "-o", "plain.json")
    run("png2gba", "a.png", "-o", "packed.json", "--compress", "lz77")
    plain, packed = Asset("plain.json"), Asset("packed.json")
    assert unpack_lz77(packed.bytes("tiles")) == plain.bytes("tiles")
    assert (packed["TILES_CODEC"], packed["TILES_UNPACKED_SIZE"]) == (0x10, 300 * 32)
    assert packed["TILES_SIZE"] == len(packed["tiles"]) and packed["palette"] == plain["palette"]


def convert_with_lz77(run, path, *options):
    """Checks the picture, leaves it unpacked in t.bin and m.bin, and returns the packed size."""
    bpp = 8 if Path(path).name.startswith("bg8") else 4
    run("png2gba", path, "--bpp", bpp, "--layout", "rows", "--compress", "lz77", "--out-tiles", "t.lz",
        "--out-map", "m.lz", "--out-palette", "p.bin", *options)
    for name in "tm":
        Path(f"{name}.bin").write_bytes(unpack_lz77(Path(f"{name}.lz").read_bytes()))
    expected = gba_source(path)
    assert np.array_equal(draw_gba(expected.shape[1], bpp), expected)
    return Path("t.lz").stat().st_size + Path("m.lz").stat().st_size


@pytest.fixture
def distant_relatives():
    """400 tiles. The second half nearly mirrors the first, which is out of LZ77's reach."""
    first = np.random.default_rng(1).integers(1, 16, (200, 8, 8))
    second = first[:, :, ::-1].copy()
    second[:, 7, 0] = second[:, 7, 0] % 15 + 1
    return save_indexed("a.png", join_tiles([*first, *second], 20), GREYS)


def test_tiles_are_ordered_for_lz77_unless_asked_not_to_be(run, distant_relatives):
    ordered = convert_with_lz77(run, distant_relatives)
    assert ordered < 0.7 * convert_with_lz77(run, distant_relatives, "--keep-tile-order")
    assert struct.unpack("<400H", Path("m.bin").read_bytes()) == tuple(range(400))


def test_ordering_adds_no_flips_under_no_flip(run, distant_relatives):
    convert_with_lz77(run, distant_relatives, "--no-flip")
    assert max(struct.unpack("<400H", Path("m.bin").read_bytes())) == 399


def test_ordering_leaves_a_given_tileset_in_place(run, distant_relatives):
    run("png2gba", distant_relatives, "--crop", "0,96,160x16", "-o", "given.4bpp")
    convert_with_lz77(run, distant_relatives, "--tileset", "given.4bpp")
    assert Path("t.bin").read_bytes().startswith(Path("given.4bpp").read_bytes())


@pytest.mark.parametrize("path", corpus_files("gba-bg4/bg4-[ds]*.png", "gba-bg8/bg8-[mv]*.png"))
def test_real_backgrounds_look_the_same(run, path):
    convert_with_lz77(run, path)
