"""Times png2tic on the corpus's carts and on the sample, and checks each result with the tests' own reader.

No peer writes carts. For scale, SuperFamiconv cuts the same pictures into 4bpp tiles for the GBA.
"""

import shutil
import subprocess
from pathlib import Path

import numpy as np
from harness import RETROCONV, corpus, milliseconds, scratch_folder, succeeds, table

from support import ROOT, save_rgb
from tic_cart import Cart


def timed(*words, fresh=None):
    """With `fresh`, the cart goes to standard output, so that no run finds an old one to update."""
    command = [RETROCONV, "png2tic", *words]
    if fresh:
        subprocess.run([*command, "-o", fresh], check=True)
    return milliseconds([*command, "-o", "-"] if fresh else command)


def peer(*words):
    command = ["superfamiconv", "-M", "gba", "-t", "tiles.bin", "-p", "palette.bin", *words]
    return milliseconds(command) if succeeds(command) else None


def cart_row(path):
    cart = Cart(path)
    for old in Path().glob("new-*.tic"):
        old.unlink()
    extract = timed(path, "--out-sheet", "sheet.png", "--out-tiled", "map.tmx")
    rebuild = timed("map.tmx", fresh="new-tiled.tic")
    assert Cart("new-tiled.tic").art() == cart.art()
    sheet = timed("sheet.png", fresh="new-sheet.tic")
    assert np.array_equal(Cart("new-sheet.tic").sheet(), cart.sheet())
    picture = cart.palette()[cart.draw_map(0, 0, 240, 136)]
    save_rgb("world.png", picture)
    world = timed("world.png", "--map", fresh="new-world.tic")
    new = Cart("new-world.tic")
    assert np.array_equal(new.palette()[new.draw_map(0, 0, 240, 136)], picture)
    return (path.name, extract, rebuild, sheet, peer("-i", "sheet.png", "-D", "-F", "-R"), world,
            peer("-i", "world.png", "-m", "map.bin", "-F"))


def main():
    table(["Cart, ms", "Extract", "From Tiled", "128x256 sheet", "SuperFamiconv", "1920x1088 picture",
           "SuperFamiconv"], [cart_row(path) for path in sorted(corpus().glob("tic80/*"))])
    shutil.copytree(ROOT / "samples" / "tic80", "sample", ignore=shutil.ignore_patterns("build"))
    whole = timed("sample/art/level.tmx", "sample/art/backdrop.png", "--map", "--classes",
                  "solid,ledge,thorn,gem,key,door,start,lamp", "--animations", "sample/art/hero.json", "--code",
                  "sample/game.lua", fresh="game.tic")
    assert Cart("game.tic").code.endswith(Path("sample/game.lua").read_bytes())
    table(["Job", "ms"], [["samples/tic80: Tiled map, backdrop, animations and code", whole]])


if __name__ == "__main__":
    with scratch_folder():
        main()
