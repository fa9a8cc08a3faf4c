#!/usr/bin/env python3
"""LZ77 against grit's on the corpus's GBA backgrounds, in size and time; then each codec's speed."""

import random
import subprocess
from pathlib import Path

import numpy as np

from harness import (RETROCONV, corpus, geometric_mean, in_turns, milliseconds, peak_mib, scratch_folder, succeeds,
                     table)
from pictures import draw_gba, gba_source


def size(*names):
    return sum(Path(name).stat().st_size for name in names)


def unpack(packed, plain, *options):
    subprocess.run([RETROCONV, "decompress", packed, "-o", plain, *options], check=True)


def background(path):
    """A row of the table, or None for a picture with more tiles than a map can name."""
    bpp = 8 if path.name.startswith("bg8") else 4
    ours = [RETROCONV, "png2gba", path, "--bpp", bpp, "--layout", "rows", "--compress", "lz77",
            "--out-tiles", "t.lz", "--out-map", "m.lz", "--out-palette", "p.bin"]
    grit = ["grit", path, "-gt", f"-gB{bpp}", "-mRtpf" if bpp == 4 else "-mRtf", "-gzl", "-mzl", "-ftb", "-fh!",
            "-o", "g"]
    if not succeeds([*ours, "--keep-tile-order"]):
        return None
    unordered = size("t.lz", "m.lz")
    time, *peer_time = in_turns([ours, grit] if succeeds(grit) else [ours])
    unpack("t.lz", "t.bin"), unpack("m.lz", "m.bin")
    expected = gba_source(path)
    assert np.array_equal(draw_gba(expected.shape[1], bpp), expected), path
    peer = [size("g.img.bin", "g.map.bin"), *peer_time] if peer_time else [None, None]
    return [path.stem, size("t.bin", "m.bin"), peer[0], unordered, size("t.lz", "m.lz"), peer[1], time,
            peer[1] and peer[1] / time]


def backgrounds():
    rows = list(filter(None, map(background, sorted(corpus().glob("gba-bg[48]/*.png")))))
    totals = [sum(row[column] or 0 for row in rows) or None for column in range(1, 5)]
    speed = totals[1] and geometric_mean([row[-1] for row in rows])
    table(["Tiles and map", "Bytes", "grit", "In first-seen order", "retroconv", "grit, ms", "retroconv, ms",
           "Times as fast"], [*rows, ["All", *totals, None, None, speed]])
    if totals[1]:
        print(f"Below grit's total: {1 - totals[2] / totals[1]:.1%} in first-seen order, "
              f"{1 - totals[3] / totals[1]:.1%} reordered.\n")


def codecs():
    rng, rows = random.Random(1), []
    kinds = {"one byte repeated": bytes, "noise": lambda count: bytes(rng.choices(range(255), k=count)),
             "noise of two values": lambda count: bytes(rng.choices(b"ab", k=count))}
    for kind, make in kinds.items():
        for count in 400_000, 4_000_000:
            Path("in").write_bytes(make(count))
            rows.append([kind, count])
            for codec in "lz77", "rle", "huff4", "huff8", "neslib", "packbits":
                rows[-1].append(milliseconds([RETROCONV, "compress", "--codec", codec, "in", "-o", "packed"],
                                             10))
                unpack("packed", "back", "--codec", codec)
                assert Path("back").read_bytes() == Path("in").read_bytes()
            rows[-1].append(peak_mib([RETROCONV, "compress", "in", "-o", "packed"]))
    table(["compress, ms", "Bytes", "lz77", "rle", "huff4", "huff8", "neslib", "packbits", "lz77, MiB"], rows)


if __name__ == "__main__":
    with scratch_folder():
        backgrounds()
        codecs()
