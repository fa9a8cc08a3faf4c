"""Draws raw outputs as the consoles would, from the hardware documents, and makes pictures to convert."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from support import bgr555, decode_tiles, load_rgba

CLEAR = -1
BLACK, WHITE, RED, GREEN, BLUE = (0, 0, 0), (255, 255, 255), (255, 0, 0), (0, 255, 0), (0, 0, 255)
RAW = ["-o", "t.bin", "--out-palette", "p.bin"]
RAW_MAP = [*RAW, "--out-map", "m.bin"]
RAW_ATTRIBUTES = [*RAW_MAP, "--out-attributes", "a.bin"]


def read(path, dtype=np.uint8):
    return np.frombuffer(Path(path).read_bytes(), dtype).astype(np.int32)


def join_tiles(tiles, columns):
    tiles = np.asarray(tiles)
    rest = tiles.shape[3:]
    return tiles.reshape(-1, columns, 8, 8, *rest).swapaxes(1, 2).reshape(-1, columns * 8, *rest)


def spread(cells, side=8):
    return np.kron(cells, np.ones((side, side), np.int32))


def flipped(tiles, across, down):
    tiles = np.where(across[:, None, None] != 0, tiles[:, :, ::-1], tiles)
    return np.where(down[:, None, None] != 0, tiles[:, ::-1], tiles)


def draw_gba(width, bpp=4, screenblocks=False, map_file="m.bin"):
    """15-bit codes, with CLEAR for slot 0."""
    entries, columns = read(map_file, "<u2"), width // 8
    if screenblocks:
        entries = entries.reshape(-1, columns // 32, 32, 32).swapaxes(1, 2).ravel()
    tiles = decode_tiles(Path("t.bin").read_bytes(), f"{bpp}bpp")[entries & 1023]
    slots = join_tiles(flipped(tiles, entries & 1024, entries & 2048), columns).astype(np.int32)
    rows = spread((entries >> 12).reshape(-1, columns)) * 16
    return np.where(slots == 0, CLEAR, read("p.bin", "<u2")[rows + slots])


def draw_nes(width):
    """NES colour numbers."""
    columns = width // 8
    slots = join_tiles(decode_tiles(Path("t.bin").read_bytes(), "nes")[read("m.bin")], columns)
    y, x = np.indices(slots.shape)
    rows = read("a.bin")[y // 32 * ((columns + 3) // 4) + x // 32] >> (y // 16 % 2 * 4 + x // 16 % 2 * 2) & 3
    return read("p.bin")[np.where(slots == 0, 0, rows * 4 + slots)]


def draw_cgb(width):
    attributes = read("a.bin")
    tiles = decode_tiles(Path("t.bin").read_bytes(), "gb")[read("m.bin") + (attributes & 8) * 32]
    slots = join_tiles(flipped(tiles, attributes & 32, attributes & 64), width // 8)
    return read("p.bin", "<u2")[spread((attributes & 7).reshape(-1, width // 8)) * 4 + slots]


def gba_source(path):
    """What the GBA should show for a PNG under the default rules."""
    image, rgba = Image.open(path), load_rgba(path)
    by_index = image.mode == "P" and "transparency" not in image.info
    return np.where(np.array(image) == 0 if by_index else rgba[..., 3] == 0, CLEAR, bgr555(rgba))


def packed_rgb(pixels):
    pixels = np.asarray(pixels).astype(np.int32)
    return pixels[..., 0] << 16 | pixels[..., 1] << 8 | pixels[..., 2]


def one_to_one(first, second):
    """Whether two pictures are the same but for the names of their colours."""
    pairs = np.unique(first.astype(np.int64) << 32 | second.astype(np.int64) & 0xffffffff)
    return len(pairs) == len(np.unique(first)) == len(np.unique(second))


def numbered_tile(number):
    """Slots 0 and 1 that spell a number. No mirror of one is another."""
    tile = np.zeros((8, 8), np.uint8)
    tile[0, :3] = 1
    tile[2:4] = np.unpackbits(np.array([number >> 8, number & 255], np.uint8)).reshape(2, 8)
    return tile


def tile_number(tile):
    return int.from_bytes(np.packbits(tile[2:4] != 0).tobytes(), "big")


def numbered_sheet(count, columns, cells=None):
    return join_tiles([numbered_tile(i % count) for i in range(cells or count)], columns)


def stripes(colors):
    """A tile of these colours."""
    return np.array([[colors[(y * 8 + x) * len(colors) // 64] for x in range(8)] for y in range(8)], np.uint8)


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def write_png(path, samples, color_type, depth, interlaced=False, extra=b""):
    """A PNG of any form. `samples` is rows x columns x channels; `extra` is chunks before the data."""
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    data = b""
    for left, top, across, down in passes if interlaced else [(0, 0, 1, 1)]:
        for row in samples[top::down, left::across]:
            bits = row.reshape(-1, 1).astype(np.int32) >> np.arange(depth - 1, -1, -1) & 1
            data += b"\0" + np.packbits(bits).tobytes() if row.size else b""
    header = struct.pack(">IIBBBBB", samples.shape[1], samples.shape[0], depth, color_type, 0, 0, interlaced)
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + extra
                           + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b""))
    return path
