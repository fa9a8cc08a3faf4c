"""Compares palettes and tiles with the peers on PATH: python3 tests/bench/fit.py [GENERATED_PICTURES]"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image

from harness import RETROCONV, corpus, scratch_folder, succeeds, table
from pictures import (CLEAR, RAW_ATTRIBUTES, RAW_MAP, draw_cgb, draw_gba, draw_nes, one_to_one, packed_rgb,
                      read)
from planted import BEST_KNOWN, KINDS, planted
from support import bgr555, save_rgb

PEER_PICTURES = 25
# Bytes in a palette and in a tile.
SIZES = {"png2gba": (32, 32), "png2gb": (8, 16), "png2chr": (4, 16)}


def counts(command):
    return [Path(name).stat().st_size // size for name, size in zip(("p.bin", "t.bin"), SIZES[command])]


def shows(command, pixels):
    width = pixels.shape[1]
    if command == "png2chr":
        return one_to_one(draw_nes(width), packed_rgb(pixels))
    shown = draw_gba(width) if command == "png2gba" else draw_cgb(width)
    return np.array_equal(np.where(shown == CLEAR, read("p.bin", "<u2")[0], shown), bgr555(pixels))


def ours(words, pixels):
    """Palettes, tiles and milliseconds for a.png, or None if it is refused. The result is checked."""
    outputs = ["--layout", "rows", *RAW_MAP] if words[0] == "png2gba" else RAW_ATTRIBUTES
    start = time.perf_counter()
    if subprocess.run([RETROCONV, *map(str, words), "a.png", *outputs], capture_output=True).returncode:
        return None
    spent = (time.perf_counter() - start) * 1000
    assert shows(words[0], pixels)
    return *counts(words[0]), spent


def superfamiconv(command, backdrop="000000"):
    """Palettes and tiles for a.png, or None."""
    mode = ["gba", "--color-zero", backdrop] if command == "png2gba" else ["gbc"]
    done = succeeds(["superfamiconv", "-M", *mode, "-i", "a.png", "-p", "p.bin", "-t", "t.bin"])
    return counts(command) if done else None


def png2asset_fits(kind):
    """It does not fail when it needs more palettes than allowed, but warns and leaves some out."""
    nes = kind.words[0] == "png2chr"
    flags = ["-noflip", "-use_nes_attributes", "-pack_mode", "nes"] if nes else ["-use_map_attributes"]
    words = ["png2asset", "a.png", "-map", *flags, "-max_palettes", str(kind.palettes), "-o", "a.c"]
    result = subprocess.run(words, capture_output=True)
    return result.returncode == 0 and b"truncating" not in result.stdout + result.stderr


def peers_fit(kind):
    """Whether SuperFamiconv, rgbgfx and png2asset fit a.png; None where one cannot be tried."""
    command = kind.words[0]
    fits = [None, None, None]
    if command != "png2chr" and shutil.which("superfamiconv"):
        made = superfamiconv(command)
        fits[0] = bool(made) and made[0] <= kind.palettes
    if command == "png2gb" and shutil.which("rgbgfx"):
        fits[1] = succeeds(["rgbgfx", "a.png", "-n", kind.palettes, "-o", "t.bin", "-p", "p.bin"])
    if command != "png2gba" and shutil.which("png2asset"):
        fits[2] = png2asset_fits(kind)
    return fits


def planted_row(kind, pictures):
    results, peers = [], []
    for seed in range(pictures):
        pixels = planted(kind, seed)
        save_rgb("a.png", pixels)
        results.append(ours(kind.words, pixels))
        if seed < PEER_PICTURES:
            peers.append(peers_fit(kind))
    times = [result[2] for result in results if result]
    return [kind.title, f"{len(times)} of {pictures}", statistics.median(times), max(times),
            *(None if fits[0] is None else f"{sum(fits)} of {len(fits)}" for fits in zip(*peers))]


def as_rgb(path):
    """Saves the picture as a.png. Returns its pixels and its backdrop: colour 0, or else the top left."""
    image = Image.open(path)
    pixels = np.array(image.convert("RGB"))
    save_rgb("a.png", pixels)
    backdrop = image.getpalette()[:3] if image.mode == "P" else pixels[0, 0]
    return pixels, "000000" if path.parent.name == "planted" else bytes(backdrop).hex()


def palette_row(name):
    best, backdrop = BEST_KNOWN[name]
    pixels, words = as_rgb(corpus() / name)[0], ["png2gba", "--backdrop", backdrop]
    results = [ours([*words, *more], pixels) for more in ([], ["--effort", 5], ["--max-palettes", best])]
    results.append(superfamiconv("png2gba", backdrop) if shutil.which("superfamiconv") else [None])
    return [Path(name).stem, best, *(result[0] if result else "fails" for result in results)]


def tile_rows():
    """Pictures that SuperFamiconv converts, with the same limit on palettes for both."""
    for pattern in "gba-bg?/*.png", "gb/gbc-*.png", "planted/gba-64-*", "planted/world*":
        for path in sorted(corpus().glob(pattern)):
            pixels, backdrop = as_rgb(path)
            words = ["png2gb", "--mode", "cgb"] if "gbc" in path.name else ["png2gba", "--backdrop", backdrop]
            theirs = superfamiconv(words[0], backdrop)
            if theirs:
                result = ours([*words, "--max-palettes", theirs[0]], pixels) or ["fails"] * 2
                yield [path.stem, result[0], theirs[0], result[1], theirs[1]]


def main():
    pictures = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    table(["Generated to fit", "Fitted", "Median ms", "Worst ms", "SuperFamiconv", "rgbgfx", "png2asset"],
          [planted_row(kind, pictures) for kind in KINDS.values()])
    table(["Palettes for", "Best known", "Default", "--effort 5", "--max-palettes", "SuperFamiconv"],
          map(palette_row, BEST_KNOWN))
    rows = list(tile_rows())
    table(["Picture", "Palettes", "SuperFamiconv", "Tiles", "SuperFamiconv"],
          [row for row in rows if row[1] != row[2] or row[3] != row[4]])
    print(f"{sum(row[1] == row[2] and row[3] == row[4] for row in rows)} more pictures come out the same.")


if __name__ == "__main__":
    with scratch_folder():
        main()
