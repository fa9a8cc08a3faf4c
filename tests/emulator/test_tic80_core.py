"""What TIC-80 itself draws from png2tic's carts."""

from pathlib import Path

import numpy as np
import pytest

from support import save_indexed, save_rgb
from tic80_core import Tic80
from tic_cart import DEFAULTS, chunk

RANDOM = np.random.default_rng(80)
PALETTE = RANDOM.integers(0, 256, (16, 3))


def shown(run, drawing, *words):
    Path("main.lua").write_text(f"function TIC()\n{drawing}\nend\n")
    run("png2tic", *words, "--code", "main.lua", "-o", "a.tic")
    with Tic80("a.tic") as tic:
        return tic.run(3).rgb()


@pytest.mark.parametrize("bpp", [4, 2, 1])
def test_a_picture_of_the_map(run, bpp):
    tiles = RANDOM.integers(0, 1 << bpp, (200, 8, 8))
    picture = PALETTE[tiles[RANDOM.integers(0, 200, (17, 30))].swapaxes(1, 2).reshape(136, 240)]
    save_rgb("a.png", picture)
    drawing = f"poke4(2 * 0x3FFC, {8 // bpp}) map(5, 9)"
    assert np.array_equal(shown(run, drawing, "a.png", "--map", "--map-at", "5,9", "--bpp", bpp), picture)


@pytest.mark.parametrize("bpp", [4, 2, 1])
def test_frames_by_their_table(run, bpp):
    frames = RANDOM.integers(0, 1 << bpp, (120, 240))
    save_indexed("a.png", frames, PALETTE[:1 << bpp].tolist(), transparency=0)
    drawing = f"""poke4(2 * 0x3FFC, {8 // bpp})
        for i, f in ipairs(a_sprites.frames) do
            spr(f.id, (i - 1) % 6 * 40, (i - 1) // 6 * 24, -1, 1, 0, 0, f.w, f.h)
        end"""
    words = "--animations", "a.png", "--frame", "40x24", "--sprite-base", 0, "--bpp", bpp
    assert np.array_equal(shown(run, drawing, *words)[:120], PALETTE[frames])


def test_another_bank_over_the_defaults_with_long_code(run):
    sheet = RANDOM.integers(0, 16, (256, 128))
    save_indexed("a.png", sheet, PALETTE.tolist())
    Path("a.tic").write_bytes(chunk(DEFAULTS, b"", 5))
    drawing = "sync(0, 5)" + " " * 70000 + "spr(256, 0, 0, -1, 1, 0, 0, 16, 16)"
    assert np.array_equal(shown(run, drawing, "a.png", "--bank", 5)[:128, :128], PALETTE[sheet[128:]])
