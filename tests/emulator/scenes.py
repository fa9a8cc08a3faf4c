"""Generated pictures that fit a console, and the ways to compare a screen with a picture."""

from pathlib import Path

import numpy as np

from support import bgr555, load_rgba, save_indexed, save_rgb

# A master palette whose red channel gives away the NES colour number.
NES_MASTER = np.array([(4 * number, 255 - 4 * number, 0) for number in range(64)], np.uint8)
NES_COLORS = [[0x21, 0x01, 0x12, 0x30], [0x21, 0x06, 0x16, 0x27],
              [0x21, 0x09, 0x1A, 0x2B], [0x21, 0x04, 0x14, 0x34]]
GREYS = np.array([[(level,) * 3 for level in (255, 170, 85, 0)]])


def random_palettes(count, size):
    """Distinct 15-bit colours, but for slot 0, which is one colour throughout."""
    codes = np.random.default_rng(count).choice(1 << 15, (count, size), replace=False)
    codes[:, 0] = codes[0, 0]
    return np.stack([(codes >> shift & 31) << 3 for shift in (0, 5, 10)], -1)


def save_scene(palettes, size, tiles, area=8, flips=False):
    """Saves art.png, an indexed picture of that many random tiles, with a random palette for each area."""
    random = np.random.default_rng(tiles)
    (width, height), slots = size, palettes.shape[1]
    numbers = random.permutation(width * height // 64).reshape(height // 8, width // 8) % tiles
    cells = random.integers(0, slots, (tiles, 8, 8))[numbers]
    for axis in (2, 3) if flips else ():
        cells = np.where(random.integers(0, 2, (*numbers.shape, 1, 1)), np.flip(cells, axis), cells)
    rows = random.integers(0, len(palettes), (height // area + 1, width // area + 1))
    rows = rows.repeat(area, 0).repeat(area, 1)[:height, :width]
    indices = rows * slots + cells.swapaxes(1, 2).reshape(height, width)
    # Palettes this large are the GBA's, where slot 0 is clear.
    clear = {"transparency": bytes([0] + [255] * (slots - 1)) * len(palettes)} if slots > 4 else {}
    return save_indexed("art.png", indices, palettes.reshape(-1, 3).tolist(), **clear)


def save_noise(colors, size):
    """Saves art.png, with that many colours and no tile like another."""
    choices = np.random.default_rng(colors).integers(0, colors, size[::-1])
    return save_rgb("art.png", random_palettes(1, colors)[0][choices])


def save_nes_scene(size, tiles):
    """Returns the picture, and the options that give its colours their numbers."""
    Path("master.pal").write_bytes(NES_MASTER.tobytes())
    return save_scene(NES_MASTER[NES_COLORS], size, tiles, area=16), "--master-palette", "master.pal"


def nes_numbers(path):
    return load_rgba(path)[..., 0] // 4


def codes(path):
    return bgr555(load_rgba(path))


def assert_same_but_for_names(screen, picture):
    """Each colour of the picture is one colour on the screen, and no two are the same one."""
    colors = np.ascontiguousarray(picture).view(np.uint32)[..., 0].astype(np.int64)
    assert screen.shape == colors.shape
    assert len(np.unique(colors << 16 | screen)) == len(np.unique(colors)) == len(np.unique(screen))


def assert_shades(screen, picture):
    """As above, and what is lighter in the picture is lighter on the screen."""
    assert_same_but_for_names(screen, picture)
    luma = picture[..., :3] @ [299, 587, 114]
    lumas = [luma[screen == shade][0] for shade in np.unique(screen)]
    assert lumas == sorted(lumas, reverse=True)


def assert_colors(screen, picture):
    """The opaque pixels have their own 15-bit colours."""
    opaque = picture[..., 3] > 0
    assert opaque.any() and np.array_equal(screen[opaque], bgr555(picture)[opaque])


def windows(size, screen):
    """The top left corners of screens that together cover a picture."""
    xs, ys = ([*range(0, whole - part, part), max(whole - part, 0)] for whole, part in zip(size, screen))
    return [(x, y) for y in ys for x in xs]


def panorama(size, screen, look):
    """A whole picture, put together from the screens that look(x, y) returns."""
    whole = np.zeros((max(size[1], screen[1]), max(size[0], screen[0])), np.int32)
    for x, y in windows(size, screen):
        whole[y:y + screen[1], x:x + screen[0]] = look(x, y)
    return whole[:size[1], :size[0]]


def size_of(picture):
    return picture.shape[1], picture.shape[0]
