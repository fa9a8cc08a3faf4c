"""Seeded pictures that fit a console by construction."""

from collections import namedtuple

import numpy as np

from pictures import join_tiles

# Each palette has `size` colours out of `pool`, and black too if there is a backdrop. An area of `side`
# pixels takes from 2 to `most` colours of one palette.
Kind = namedtuple("Kind", "title words palettes size backdrop pool most side columns rows")

GBA = ["png2gba", "--backdrop", "000000"]
KINDS = {
    "nes": Kind("NES, 4 of 3 and a backdrop", ["png2chr"], 4, 3, True, 8, 4, 16, 8, 8),
    "cgb": Kind("Game Boy Color, 8 of 4", ["png2gb", "--mode", "cgb"], 8, 4, False, 12, 3, 8, 20, 18),
    "gba8": Kind("GBA, 8 of 15", [*GBA, "--max-palettes", 8], 8, 15, True, 75, 9, 8, 30, 20),
    "gba16": Kind("GBA, 16 of 15", GBA, 16, 15, True, 150, 9, 8, 30, 20),
}


def distinct_colors(random, count):
    """Colours that differ at 15 bits, none of them black."""
    codes = random.choice(32767, count, replace=False) + 1
    return ((codes[:, None] >> np.array([0, 5, 10]) & 31) * 8).astype(np.uint8)


def hidden_palettes(kind, random):
    pool = distinct_colors(random, kind.pool)
    backdrop = np.zeros((int(kind.backdrop), 3), np.uint8)
    return [np.vstack([backdrop, random.permutation(pool)[:kind.size]]) for _ in range(kind.palettes)]


def noise(kind, random, side):
    """A square of random slots."""
    slots = random.permutation(kind.size + kind.backdrop)[:random.integers(2, kind.most + 1)]
    return random.choice(slots, (side, side))


def planted(kind, seed, shapes=0):
    """RGB pixels. With `shapes`, every tile is one of that many, whatever its palette."""
    random = np.random.default_rng(seed)
    palettes = hidden_palettes(kind, random)
    stock, span = np.array([noise(kind, random, 8) for _ in range(shapes)]), kind.side // 8

    def area():
        slots = (join_tiles(random.choice(stock, span * span), span) if shapes
                 else noise(kind, random, kind.side))
        return palettes[random.integers(kind.palettes)][slots]

    return np.vstack([np.hstack([area() for _ in range(kind.columns)]) for _ in range(kind.rows)])


def with_strays(pixels, count, seed):
    """A copy in which that many pixels have another of the picture's colours."""
    random, pixels = np.random.default_rng(seed), pixels.copy()
    flat = pixels.reshape(-1, 3)
    flat[random.choice(len(flat), count, replace=False)] = random.choice(np.unique(flat, axis=0), count)
    return pixels


# The fewest GBA palettes known for real art, saved as RGB with the backdrop named.
BEST_KNOWN = {"gba-bg4/bg4-stage2.png": (9, "00ff00"), "gba-bg8/bg8-stage1.png": (14, "00ff00"),
              "gba-bg8/bg8-mode7-land.png": (7, "080808"), "gba-bg8/bg8-village1.png": (7, "00ff00"),
              "gba-bg8/bg8-space5.png": (8, "81215c")}
