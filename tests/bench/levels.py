"""How time and memory grow from a level of 256x256 cells to one of ten times as many, for each kind of input."""

import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from harness import RETROCONV, milliseconds, peak_mib, scratch_folder, table
from tiled_maps import ENCODINGS, assemble, chunked_layer, layer, save_json_map, save_map, save_tiles, tile_set

SIZES = [(256, 256), (1024, 640)]
SIDE, TILES = 16, 64


def save_inputs(gids, tiles):
    """Returns each form's name and file."""
    size = gids.shape[::-1]
    chunks = {(x, y): gids[y:y + 16, x:x + 16] for y in range(0, size[1], 16) for x in range(0, size[0], 16)}
    Path("level.txt").write_text("".join("".join(row) + "\n" for row in np.where(gids, "#", ".")))
    np.savetxt("level.csv", gids - 1, "%d", ",")
    colors, slots = np.unique(np.concatenate([tiles[:1] * 0, tiles]).reshape(-1, 4), axis=0, return_inverse=True)
    picture = Image.fromarray(assemble(slots.astype(np.uint8).reshape(-1, SIDE, SIDE), gids), "P")
    picture.putpalette(colors[:, :3].ravel().tolist())
    picture.save("level.png", transparency=0, compress_level=1)
    forms = {"maze text": "level.txt", "CSV": "level.csv", "PNG": "level.png"}
    for encoding in ENCODINGS:
        forms[f"TMX, {encoding}"] = save_map(f"{encoding}.tmx", size, tile_set(side=SIDE),
                                             layer(gids, encoding=encoding), side=SIDE)
    forms["TMX, infinite"] = save_map("infinite.tmx", size, tile_set(side=SIDE), chunked_layer(chunks, encoding="zlib"),
                                      side=SIDE, more='infinite="1"')
    forms["JSON"] = save_json_map("level.json", gids, side=SIDE)
    return forms


def commands(form, path):
    if form != "PNG":
        yield "mapbits", [path, *(["--solid-layer", "Tiles"] if form[:3] in ("TMX", "JSO") else []), "-o", "out.bin"]
    if form != "maze text":
        yield "png2gba", [path, *(["--tile-image", "tiles.png"] if form == "CSV" else []), "--metatile", "16x16",
                          "-o", "tiles.bin", "--out-map", "out.bin"]


def check(command, gids):
    if command == "mapbits":
        assert Path("out.bin").read_bytes() == np.packbits(gids != 0, axis=1).tobytes()
    else:
        pairs = np.unique(np.fromfile("out.bin", "<u2").astype(np.int64) << 16 | gids.ravel())
        assert len(pairs) == len(np.unique(pairs >> 16)) == TILES + 1


def main():
    tiles, figures = save_tiles(count=TILES, side=SIDE), {}
    for width, height in SIZES:
        gids = np.random.default_rng(1).integers(0, TILES + 1, (height, width))
        for form, path in save_inputs(gids, tiles).items():
            for command, words in commands(form, path):
                words = [RETROCONV, command, *words]
                subprocess.run(words, check=True)
                check(command, gids)
                figures.setdefault((command, form), []).append((milliseconds(words, 20), peak_mib(words)))
    table(["Command", "Input", "256x256, ms", "1024x640, ms", "Growth", "256x256, MiB", "1024x640, MiB", "Growth"],
          [[*key, small[0], large[0], large[0] / small[0], small[1], large[1], large[1] / small[1]]
           for key, (small, large) in sorted(figures.items())])


if __name__ == "__main__":
    with scratch_folder():
        main()
