"""Metatiles, rooms and classes in the picture commands, drawn back from the tables alone."""

from pathlib import Path

import numpy as np
import pytest

from pictures import CLEAR, draw_cgb, draw_gba, gba_source, join_tiles, numbered_sheet, one_to_one, packed_rgb, spread
from support import Asset, bgr555, corpus_files, decode_tiles, load_rgba, save_indexed, save_rgb
from tiled_maps import assemble, layer, save_map, save_tiles, tile_set

COLORS = np.array([[(0, 0, 0), (248, 56, 0), (248, 184, 0), (248, 248, 248)],
                   [(0, 0, 0), (0, 88, 248), (0, 184, 0), (184, 0, 184)]])


@pytest.fixture
def convert(run):
    def make(command, path, *words, status=0):
        result = run(*command.split(), path, "-o", "out.json", *words, status=status)
        return result.stderr if status else Asset("out.json")

    return make


def save_level(numbers, size=(16, 16), palettes=2):
    """level.png, of blocks of noise that alternate between palettes."""
    count = np.max(numbers) + 1
    slots = np.random.default_rng(count).integers(0, 4, (count, size[1], size[0]))
    return save_rgb("level.png", assemble(COLORS[np.arange(count)[:, None, None] % palettes, slots], numbers))


def whole_map(asset):
    width, height = asset["MAP_WIDTH"], asset["MAP_HEIGHT"]
    if f"{asset.name}_map_rooms" not in asset.json["arrays"]:
        return np.reshape(asset["map"], (height, width))
    rooms = np.reshape(asset["map"], (-1, asset["ROOM_HEIGHT"], asset["ROOM_WIDTH"]))
    return assemble(rooms, np.reshape(asset["map_rooms"], (asset["ROOMS_DOWN"], -1)))


def expand(asset, part, unit=(8, 8)):
    shape = (asset["METATILE_COUNT"], asset["METATILE_HEIGHT"] // unit[1], asset["METATILE_WIDTH"] // unit[0])
    return assemble(np.reshape(asset[part], shape), whole_map(asset))


def draw_nes(asset):
    numbers = expand(asset, "metatiles")
    slots = join_tiles(decode_tiles(asset.bytes("tiles"), "nes")[numbers.ravel()], numbers.shape[1])
    size = asset["METATILE_WIDTH"], asset["METATILE_HEIGHT"]
    if size[0] % 32 or size[1] % 32:
        unit = [8 if side % 16 else 16 for side in size]
        rows = expand(asset, "metatile_palettes", unit).repeat(unit[0], 1).repeat(unit[1], 0)
    else:
        y, x = np.indices(slots.shape)
        rows = spread(expand(asset, "metatile_attributes", (32, 32)), 32) >> (y // 16 % 2 * 4 + x // 16 % 2 * 2) & 3
    return np.array(asset["palette"])[np.where(slots == 0, 0, rows * 4 + slots)]


def draw_colors(asset):
    """For the GBA and the Game Boy Color, by way of the raw files of a plain map."""
    entries, gba = expand(asset, "metatiles"), f"{asset.name}_metatile_attributes" not in asset.json["arrays"]
    Path("t.bin").write_bytes(asset.bytes("tiles"))
    Path("p.bin").write_bytes(asset.bytes("palette"))
    entries.astype("<u2" if gba else np.uint8).tofile("m.bin")
    if gba:
        return draw_gba(entries.shape[1] * 8, asset["BPP"])
    expand(asset, "metatile_attributes").astype(np.uint8).tofile("a.bin")
    return draw_cgb(entries.shape[1] * 8)


@pytest.mark.parametrize("size", [(8, 8), (16, 16), (8, 16), (24, 8), (32, 16), (32, 32), (64, 32), (64, 64)])
def test_every_size_on_every_console(convert, size):
    rgba = load_rgba(save_level(np.random.default_rng(3).integers(0, 4, (12, 12))))
    words = ["level.png", "--metatile", "%dx%d" % size]
    blocks = rgba.reshape(-1, size[1], 192 // size[0], size[0], 4).swapaxes(1, 2).reshape(-1, size[0] * size[1] * 4)
    for command in "png2gba", "png2gb --mode cgb":
        asset = convert(command, *words)
        assert np.array_equal(draw_colors(asset), bgr555(rgba))
        assert asset["METATILE_COUNT"] == len(np.unique(blocks, axis=0))
    assert one_to_one(draw_nes(convert("png2chr", *words)), packed_rgb(rgba))


@pytest.mark.parametrize("size", ["8x8", "16x16", "32x16"])
def test_game_boy_shades(convert, size):
    rgba = load_rgba(save_level(np.random.default_rng(3).integers(0, 4, (12, 12)), palettes=1))
    asset = convert("png2gb", "level.png", "--metatile", size)
    numbers = expand(asset, "metatiles")
    shades = join_tiles(decode_tiles(asset.bytes("tiles"), "gb")[numbers.ravel()], numbers.shape[1])
    assert np.array_equal(COLORS[0][3 - shades], rgba[..., :3])


@pytest.mark.parametrize("path", corpus_files("nes-screens/nes-kit-world.png", "nes-screens/nes-doug-level*.png"))
def test_real_levels(convert, path):
    words = ["--metatile", "16x16", "--room", "16x12" if "world" in path.name else "16x15", "--room-table", "index"]
    assert one_to_one(draw_nes(convert("png2chr", path, *words)), packed_rgb(load_rgba(path)))
    assert np.array_equal(draw_colors(convert("png2gba", path, *words)), gba_source(path))


@pytest.mark.parametrize("path", corpus_files("tiled/ex-city*.tmx", "tiled/doug*.tmx", "tiled/t-forest.tmx",
                                              "tiled/t-orthogonal-outside.tmx"))
def test_real_maps(convert, run, path):
    run("png2gba", path, "--bitmap", "3", "--backdrop", "f800f8", "-o", "drawn.bin")
    pixels = draw_colors(convert("png2gba", path, "--bpp", "8", "--metatile", "16x16"))
    assert np.array_equal(np.where(pixels == CLEAR, 0x7c1f, pixels).ravel(), np.fromfile("drawn.bin", "<u2"))


def test_a_map_converts_like_its_picture(convert):
    numbers = np.random.default_rng(4).integers(0, 8, (6, 8))
    save_rgb("a.png", assemble(save_tiles(side=16), numbers))
    save_map("a.tmx", (8, 6), tile_set(side=16), layer(numbers + 1), side=16)
    for command in "png2chr", "png2gba", "png2gb":
        for words in ["--map"], ["--metatile", "32x16"], ["--metatile", "16x16", "--crop", "16,32,64x64"]:
            assert convert(command, "a.tmx", *words).json == convert(command, "a.png", *words).json


def test_table_layouts(convert):
    words = ["png2chr", save_level([[0, 1, 2], [2, 2, 0]]), "--metatile", "16x16", "--classes", "air,solid",
             "--class-map", "level.txt"]
    Path("level.txt").write_text(".#.\n...\n")
    parts = convert(*words)
    tiles = np.reshape(parts["metatiles"], (3, 4))
    arrays = convert(*words, "--metatile-table", "arrays", "--map-order", "columns")
    assert [arrays[f"metatiles_{i}"] for i in range(4)] == tiles.T.tolist()
    assert (parts["map"], arrays["map"], arrays["metatile_classes"]) == ([0, 1, 2, 2, 2, 0], [0, 2, 1, 2, 2, 0],
                                                                         [0, 1, 0])
    structs = convert(*words, "--metatile-table", "structs", "--map-bits", "2")
    assert structs["metatiles"] == np.c_[tiles, parts["metatile_palettes"], [0, 1, 0]].ravel().tolist()
    assert (structs["METATILE_FIELDS"], structs["METATILE_CLASSES_FIELD"], structs["map"]) == (6, 5, [0x18, 0xa0])


def test_alike_cells_that_collide_differently(convert):
    words = ["png2gba", save_level([[0, 0, 0, 0]]), "--metatile", "16x16", "--classes", "air,solid,water",
             "--legend", "#0000ff=water", "--class-map", "mask.png"]
    mask = np.array([[(255, 255, 255), (0, 0, 0), (0, 0, 255), (0, 0, 0)]])
    for scale in 1, 16:
        save_rgb("mask.png", mask.repeat(scale, 0).repeat(scale, 1))
        asset = convert(*words, "--class-preview", "classes.png")
        assert (asset["map"], asset["metatile_classes"], asset["TILE_COUNT"]) == ([0, 1, 2, 1], [0, 1, 2], 4)
    preview = bgr555(load_rgba("classes.png"))[:16, :64] == bgr555(load_rgba("level.png"))
    assert preview[:, :16].all() and preview[:, 16:].mean() < 0.1
    cells = convert(*words, "--class-table", "cells")
    assert (cells["map"], cells["classes"], cells["CLASS_WATER"]) == ([0] * 4, [0b00011001], 2)
    assert convert(*words, "--metatile", "32x16", "--class-cell", "16x16")["metatile_classes"] == [0, 1, 2, 1]
    assert convert(*words, "--crop", "32,0,32x16")["metatile_classes"] == [2, 1]
    assert "do not line up" in convert(*words, "--crop", "8,0,32x16", status=1)
    save_rgb("mask.png", mask[:, :3])
    assert "do not divide" in convert(*words, status=1)


def test_rooms_and_their_pointers(run):
    words = ["png2gba", save_level([[0, 1, 2, 2, 0, 1]] * 2), "--metatile", "16x16", "--room", "2x2"]
    run(*words, "-o", "t.bin", "--out-map", "m.bin", "--out-part", "map_rooms=r.bin")
    assert np.fromfile("m.bin", "<u2").tolist() == [0, 1, 0, 1, 2, 2, 2, 2] and Path("r.bin").read_bytes() == b"\0\1\0"
    run(*words, "-o", "level.c")
    assert "    level_map_0,\n    level_map_1,\n    level_map_0,\n" in Path("level.c").read_text()
    run(*words, "-o", "level.json", "--compress", "lz77")
    run("decompress", "--codec", "lz77", "-", "-o", "room.bin", stdin=Asset("level.json").bytes("map_1"))
    assert np.fromfile("room.bin", "<u2").tolist() == [2] * 4
    assert "not pixels" in run(*words, "--room", "32x32", "-o", "level.c", status=1).stderr


@pytest.mark.parametrize("side, axis, before", [("top", 0, 8), ("bottom", 0, 0), ("left", 1, 8), ("right", 1, 0)])
def test_status_bars_are_left_out(convert, side, axis, before):
    rgba = load_rgba(save_level(np.arange(16).reshape(4, 4) % 5))
    words = ["--metatile", "16x16", "--room", "2x2", "--name", "level"]
    expected = convert("png2chr", "level.png", *words).json
    widths = [(before, 8 - before) if other == axis else (0, 0) for other in range(3)]
    screens = np.concatenate([np.pad(room, widths, constant_values=99) for room in np.split(rgba, 2, axis)], axis)
    words += ["--status-bar", f"{side}:8"]
    assert convert("png2chr", save_rgb("screens.png", screens), *words).json == expected
    screens[60, 61, 3] = 128
    assert "screens.png:61,60: error" in convert("png2chr", save_rgb("screens.png", screens), *words, status=1)
    assert "not whole screens" in convert("png2chr", "level.png", *words, status=1)


def test_objects_and_classes_follow_the_status_bar(convert):
    save_tiles()
    objects = '<objectgroup name="things"><object x="3" y="2"/><object x="9" y="35"/></objectgroup>'
    path = save_map("a.tmx", (2, 6), tile_set(), layer([[1, 1]] * 6), layer(np.eye(6, 2, -3), "solid"), objects)
    asset = convert("png2gba", path, "--metatile", "8x8", "--room", "2x2", "--status-bar", "top:8", "--objects",
                    "things",
                    "--classes", "air,solid", "--class-table", "cells", "--room-table", "index")
    assert (asset["things_x"], asset["things_y"], asset["things_room_starts"]) == ([9], [3], [0, 0, 1])
    assert asset["classes"] == [0, 0, 0x40, 0]


def test_inputs_share_their_metatiles(run):
    Path(save_level([[0, 1]])).rename("one.png")
    Path(save_level([[1, 1, 0]])).rename("two.png")
    run("png2gb", "--mode", "cgb", "one.png", "two.png", "--metatile", "16x16", "-o", "game.json", "--out-map",
        "{stem}.map")
    asset = Asset("game.json")
    assert (asset["METATILE_COUNT"], asset["one_map"], asset["TWO_MAP_WIDTH"]) == (2, [0, 1], 3)
    assert Path("two.map").read_bytes() == b"\1\1\0"


def test_too_many_metatiles(convert):
    tiles = numbered_sheet(17, 1).reshape(17, 8, 8)
    save_indexed("level.png", assemble(tiles, [list(divmod(i, 17)) for i in range(257)]), [(0, 0, 0), (255, 255, 255)])
    errors = convert("png2chr", "level.png", "--metatile", "16x8", status=1)
    assert "level.png:0,2048: error: the level has 257 different metatiles" in errors and "--map-bits" in errors
    assert convert("png2chr", "level.png", "--metatile", "16x8", "--map-bits", "16")["map"] == list(range(257))


@pytest.mark.parametrize("words", ["--metatile 12x16", "--room 2x2", "--metatile 16x16 --layout nametables",
                                   "--classes air,solid", "--legend x=wall", "--objects things", "--layer Tiles",
                                   "--status-bar 32", "--tile-image level.png"])
def test_options_that_do_not_apply(convert, words):
    assert "error:" in convert("png2chr", save_level([[0]]), *words.split(), status=2)
