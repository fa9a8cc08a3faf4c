"""Tiled maps in and out, judged by an independent reader and by Tiled itself."""

import base64
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import numpy as np
import pytest

from support import Asset, bgr555, corpus_files, load_rgba, save_indexed, save_rgb
from tiled_maps import (DIAGONAL, ENCODINGS, FLIP_H, FLIP_V, assemble, chunked_layer, layer, properties, rasterize,
                        read_layers, run_tiled, save_json_map, save_map, save_tiles, tile_set)

GIDS = np.random.default_rng(1).integers(0, 5, (6, 11))
CLASS_SET = tile_set(f'<tile id="1" type="water"/><tile id="2">{properties(Solid=True, ladder=False)}</tile>'
                     f'<tile id="3">{properties(collision="ladder")}</tile>'
                     f'<tile id="4">{properties(collision=2)}</tile><tile id="5" class="watr"/>')
CLASSES = ["--classes", "air,solid,water,ladder", "--class-bits", "8"]


@pytest.fixture
def mapbits(run):
    def convert(path, *words, status=0):
        result = run("mapbits", path, "-o", "out.json", *words, status=status)
        return result.stderr if status else Asset("out.json")

    return convert


@pytest.fixture
def drawn(run):
    """The picture that the GBA shows for a map, or the errors."""
    def draw(path, *words, status=0):
        result = run("png2gba", path, "--bpp", "8", "--preview", "drawn.png", *words, status=status)
        return result.stderr if status else shown(load_rgba("drawn.png"))

    return draw


def shown(rgba):
    return np.where(rgba[..., 3] == 0, -1, bgr555(rgba))


def mask_of(gids):
    return np.packbits(np.asarray(gids) != 0, axis=1).ravel().tolist()


def as_json(path):
    run_tiled("tiled", "--export-map", "json", path, "exported.json")
    return "exported.json"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings(mapbits, drawn, encoding):
    tiles = save_tiles()
    picture = shown(assemble(np.concatenate([tiles[:1] * 0, tiles]), GIDS))
    for path in save_map("a.tmx", (11, 6), tile_set(), layer(GIDS, encoding=encoding)), save_json_map("a.json", GIDS,
                                                                                                      encoding):
        assert mapbits(path, "--solid-layer", "Tiles")["mask"] == mask_of(GIDS)
        assert np.array_equal(drawn(path), picture)


def test_old_and_resaved_files(mapbits, run):
    cells = '<tile gid="1"/><tile/><tile gid="2"/>'
    text = Path(save_map("a.tmx", (3, 1), tile_set(), f'<layer name="Wände"><data>{cells}</data></layer>')).read_text()
    text = text.replace("?>\n", '?>\n<!DOCTYPE map SYSTEM "map.dtd">\n').replace("\n", " \r\n")
    Path("A.TMX").write_bytes(("\ufeff\r\n" + text).encode())
    assert mapbits("A.TMX", "--solid-layer", "wände")["mask"] == [0xa0]
    words = ["mapbits", "-", "--solid-layer", "Wände", "-o", "-", "--format", "bin"]
    assert run(*words, stdin=text.encode()).stdout == b"\xa0"


@pytest.mark.parametrize("path", corpus_files("tiled/*.tmx", "tiled/*-map*.json", "tiled/ex-city.json"))
def test_real_cells(mapbits, path):
    if "hexagonal" in path.name:
        assert "this map is hexagonal" in mapbits(path, status=1)
        return
    layers = read_layers(path)
    for name, gids in layers.items():
        asset = mapbits(path, "--solid-layer", name)
        assert (asset["HEIGHT"], asset["WIDTH"]) == gids.shape and asset["mask"] == mask_of(gids)


def test_the_finite_cities_agree(run, corpus):
    outputs = set()
    for name in "-external-tsx.tmx", "-gzip.tmx", "-zlib.tmx", "-zstd.tmx", ".json":
        result = run("png2gba", corpus / f"tiled/ex-city{name}", "--bpp", "8", "--metatile", "16x16", "--classes",
                     "air,solid", "--name", "city", "--format", "json", "-o", "-")
        outputs.add(result.stdout)
    assert len(outputs) == 1


@pytest.mark.parametrize("path", corpus_files("tiled/ex-city*.tmx", "tiled/ex-city.json", "tiled/doug*.tmx",
                                              "tiled/t-desert.tmx", "tiled/t-orthogonal-outside.tmx"))
def test_real_maps_are_drawn_as_tiled_draws_them(run, path):
    expected = rasterize(path, "--hide-layer", "Objects")
    if "infinite" in path.name:
        rows, columns = (np.flatnonzero(expected[..., 3].any(axis)) // 16 * 16 for axis in (1, 0))
        expected = expected[rows[0]:rows[-1] + 16, columns[0]:columns[-1] + 16]
    run("png2gba", path, "--bitmap", "3", "--backdrop", "f800f8", "-o", "drawn.bin")
    assert np.array_equal(np.fromfile("drawn.bin", "<u2"), np.where(expected[..., 3], bgr555(expected), 0x7c1f).ravel())


def test_flips_turns_and_layers(drawn):
    save_tiles(clear=True)
    turns = [[1 | h | v | d for h in (0, FLIP_H) for v in (0, FLIP_V) for d in (0, DIAGONAL)]]
    hidden = layer([[4] * 8], "Notes", more='visible="0"')
    path = save_map("a.tmx", (8, 1), tile_set(), layer([[2] * 7 + [0]]), f'<group name="Top">{layer(turns)}</group>',
                    f'<group name="Off" visible="0">{layer([[3] * 8])}</group>', hidden)
    assert np.array_equal(drawn(path), shown(rasterize(path)))
    assert np.array_equal(drawn(as_json(path)), drawn(path))
    ground = save_map("b.tmx", (8, 1), tile_set(), layer([[2] * 7 + [0]]))
    assert np.array_equal(drawn(path, "--hide-layer", "Top"), drawn(ground))
    assert np.array_equal(drawn(path, "--layer", "Off/Tiles"), np.tile(shown(load_rgba("tiles.png")[:, 16:24]), 8))


def test_a_named_group_keeps_its_hidden_layers_hidden(drawn):
    tiles = save_tiles()
    members = layer([[1]]) + layer([[2]], "Draft", more='visible="0"')
    path = save_map("a.tmx", (1, 1), tile_set(), f'<group name="Cave" visible="0">{members}</group>')
    assert np.array_equal(drawn(path, "--layer", "cave"), shown(tiles[0]))
    assert np.array_equal(drawn(path, "--layer", "Cave", "--layer", "Draft"), shown(tiles[1]))


def test_a_flipped_gid(run):
    save_tiles()
    path = save_map("a.tmx", (6, 1), tile_set(), layer([[1, 2, 3, 4, 5, 0x80000005]]))
    run("png2gba", path, "--map", "-o", "gba.json")
    assert Asset("gba.json")["map"] == [0, 1, 2, 3, 4, 0x404]
    run("png2chr", path, "--map", "-o", "nes.json")
    assert Asset("nes.json")["map"] == [0, 1, 2, 3, 4, 5]


def test_tile_sets_of_every_kind(drawn, run):
    Path("sets/art").mkdir(parents=True)
    tiles = save_tiles(count=6)
    spaced = np.pad(tiles, ((0, 0), (0, 3), (0, 3), (0, 0)), constant_values=255)
    save_rgb("sets/art/é spaced.png", np.pad(assemble(spaced, [[0, 1, 2], [3, 4, 5]]), ((2, 0), (2, 0), (0, 0))))
    save_rgb("sets/small.png", tiles[0, :4, :6])
    Path("sets/spaced.tsx").write_text('<tileset name="a" tilewidth="8" tileheight="8" margin="2" spacing="3">'
                                       '<image source="art/é spaced.png" trans="f80000"/></tileset>')
    Path("sets/loose.tsj").write_text('{"type": "tileset", "name": "b", "tilewidth": 6, "tileheight": 4, "columns": 0,'
                                      '"tileoffset": {"x": 1, "y": -2}, "tiles": [{"id": 3, "image": "small.png"}]}')
    path = save_map("a.tmx", (4, 2), tile_set(), '<tileset firstgid="20" source="sets/spaced.tsx"/>',
                    '<tileset firstgid="40" source="sets/loose.tsj"/>', layer([[1, 2, 3, 0], [0, 0, 5, 6]]),
                    layer([[20, 22, 43 | DIAGONAL, 43], [23, 25, 24, 43 | FLIP_H]]))
    assert np.array_equal(drawn(path), shown(rasterize(path)))
    run("png2gba", path, "-o", "a.bin", "--depfile", "a.d")
    for name in "a.tmx", "tiles.png", "sets/spaced.tsx", "sets/loose.tsj", "sets/art/é\\ spaced.png", "sets/small.png":
        assert f"\n{name}:" in Path("a.d").read_text()


def test_partly_clear_pixels_blend(drawn):
    pixels = np.random.default_rng(2).integers(0, 256, (8, 16, 4))
    pixels[:, :8, 3] = 255
    save_rgb("tiles.png", pixels)
    path = save_map("a.tmx", (1, 1), tile_set(), layer([[1]]), layer([[2]]))
    assert np.array_equal(drawn(path), shown(rasterize(path)))
    assert "alpha" in drawn(save_map("b.tmx", (1, 1), tile_set(), layer([[2]])), status=1)


def test_indices_can_be_kept(run):
    save_indexed("tiles.png", np.repeat([[35] * 8 + [0] * 4 + [37] * 4], 8, 0), [(i * 4, 0, 0) for i in range(48)],
                 transparency=0)
    path = save_map("a.tmx", (2, 1), tile_set(), layer([[1, 0]]), layer([[2, 0]]))
    run("png2gba", path, "--map", "--indices", "keep", "-o", "a.json")
    asset = Asset("a.json")
    assert asset["map"] == [0x2000, 1] and asset.bytes("tiles") == b"\x33\x33\x55\x55" * 8 + bytes(32)


def test_infinite_maps_and_offsets(mapbits, drawn):
    save_tiles()
    path = save_map("a.tmx", (9, 9), tile_set(), chunked_layer({(-4, -2): [[0, 0], [0, 1]], (0, 0): [[0, 0], [0, 0]]}),
                    chunked_layer({(0, 0): [[0, 0], [2, 0]]}, "Other", "zlib"),
                    '<objectgroup name="things"><object x="-20" y="3"/></objectgroup>', more='infinite="1"')
    for form in path, as_json(path):
        asset = mapbits(form, "--solid-layer", "Other", "--objects", "things")
        assert (asset["WIDTH"], asset["mask"], asset["things_x"], asset["things_y"]) == (4, [0, 0, 0x10], [4], [11])
    moved = save_map("b.tmx", (2, 2), tile_set(),
                     '<group offsetx="8">' + layer([[1, 0], [0, 0]], more='offsety="8"') + "</group>")
    assert mapbits(moved, "--solid-layer", "Tiles")["mask"] == [0, 0x40]
    assert np.array_equal(drawn(moved), shown(rasterize(moved))[:16, :16])
    assert "outside the map" in drawn(save_map("c.tmx", (1, 1), tile_set(), layer([[1]], more='offsetx="8"')), status=1)


@pytest.mark.parametrize("parts, message", [
    ([tile_set(), layer([[1]], more='opacity="0.5"')], "layer 'Tiles' has partial opacity"),
    ([tile_set(), f'<group opacity="0.9">{layer([[1]])}</group>'], "partial opacity"),
    ([tile_set(), layer([[1]], more='offsetx="0.5"')], "offset of a fraction of a cell"),
    ([tile_set(), layer([[1]], more='tintcolor="#ff0000"')], "tint"),
    ([tile_set(side=16), layer([[1]])], "overhangs its 8x8 cell"),
    ([tile_set('<tileoffset x="1" y="0"/>'), layer([[1]])], "overhangs"),
    ([tile_set(), layer([[1]]), '<imagelayer name="Sky"><image source="tiles.png"/></imagelayer>'], "image layer"),
    ([tile_set(), layer([[99]])], "a.tmx:0,0: error: no tile set has a picture"),
    ([tile_set(image="gone.png"), layer([[1]])], "gone.png: error: cannot read")])
def test_what_cannot_be_drawn_still_has_cells(mapbits, drawn, parts, message):
    save_tiles(side=16)
    path = save_map("a.tmx", (1, 1), *parts)
    assert message in drawn(path, status=1)
    assert mapbits(path, "--solid-layer", "Tiles")["mask"] == [0x80]


@pytest.mark.parametrize("old, new, message", [
    ("orthogonal", "isometric", "this map is isometric"), ("orthogonal", "staggered", "isometric and staggered"),
    ("orthogonal", "hexagonal", "this map is hexagonal"), ("1,2", "1", "a.tmx:4: error: the csv data of layer 'Tiles'"),
    ("1,2", "1,2,3", "not 2x1 cells"), ("1,2", "1,4294967296", "damaged"), ('"csv"', '"hex"', "no encoding"),
    ("</map>", "", "not valid XML"), ('name="Tiles"', 'name="Floor"', "the map's tile layers: 'Floor'"),
    ('tilewidth="8"', 'tilewidth="wide"', "tilewidth must be a number"),
    ('name="set"', 'source="gone.tsx"', "gone.tsx: error: cannot read"), ('name="set"', 'source="a.tmx"', "is a map")])
def test_bad_maps(mapbits, old, new, message):
    path = Path(save_map("a.tmx", (2, 1), tile_set(), layer([[1, 2]])))
    path.write_text(path.read_text().replace(old, new))
    assert message in mapbits(path, "--solid-layer", "Tiles", status=1)


@pytest.mark.parametrize("cells", [1, 3, 10 ** 6])
def test_packed_data_must_be_the_layer_s_size(mapbits, cells):
    data = base64.b64encode(zlib.compress(bytes(4 * cells))).decode()
    path = save_map("a.tmx", (2, 1),
                    f'<layer name="solid"><data encoding="base64" compression="zlib">{data}</data></layer>')
    assert "is not 2x1 cells" in mapbits(path, status=1)


def test_classes_from_tiles(mapbits):
    save_tiles()
    path = save_map("a.tmx", (6, 1), CLASS_SET, layer([[0, 1, 2 | FLIP_H, 3, 4, 5]]))
    for form in path, as_json(path):
        asset = mapbits(form, *CLASSES)
        assert (asset["classes"], asset["mask"]) == ([0, 0, 2, 1, 3, 2], [0x10])
    assert mapbits(path, "--planes", "water")["water"] == [0x20]
    assert mapbits(path, *CLASSES, "--legend", "0=ladder")["classes"][1] == 3
    assert "'lava'" in mapbits(path, "--planes", "lava", status=1)
    typo = save_map("b.tmx", (2, 1), CLASS_SET, layer([[2, 6]]))
    assert "b.tmx:1,0: error: this cell's tile has the class 'watr'" in mapbits(typo, *CLASSES, status=1)


def test_classes_from_layers(mapbits):
    path = save_map("a.tmx", (4, 1), CLASS_SET, layer([[1, 1, 1, 0]], "Water "),
                    layer([[0, 1, 4, 0]], "Rocks", more='visible="0"', inside=properties(solid=True)),
                    f'<group name="G" class="ladder">{layer([[0, 0, 0, 1]], "Vines")}</group>')
    assert mapbits(path, *CLASSES)["classes"] == [2, 1, 3, 3]
    assert mapbits(path, "--classes", "solid,water,ladder", "--class-flags", "--class-bits", "8")["classes"] == [2, 3,
                                                                                                                 7, 4]
    assert mapbits(path, *CLASSES, "--class-layer", "Water")["classes"] == [2, 2, 2, 0]
    assert mapbits(path, *CLASSES, "--class-layer", "G", "--solid-layer", "Rocks")["classes"] == [0, 1, 1, 3]
    assert mapbits(path)["mask"] == [0x60]
    assert mapbits(path, "--solid-layer", "G", "--solid-layer", "Water")["mask"] == [0xf0]
    assert mapbits(path, "--solid-layer", "Vines")["mask"] == [0x10]
    assert "--solid-layer NAME, with one of 'Tiles'" in mapbits(save_map("b.tmx", (1, 1), layer([[1]])), status=1)


def save_objects(*objects):
    save_tiles()
    return save_map("a.tmx", (8, 4), tile_set(f'<tile id="2" type="coin">{properties(worth=5)}</tile>'),
                    layer(np.ones((4, 8))), '<objectgroup name="things">', *objects, "</objectgroup>")


def test_objects_and_templates(mapbits):
    Path("set.tsx").write_text('<tileset name="s" tilewidth="8" tileheight="8" objectalignment="center">'
                               '<image source="tiles.png"/></tileset>')
    Path("bat.tx").write_text('<template><tileset firstgid="1" source="set.tsx"/><object type="bat" gid="2" '
                              f'width="8" height="8">{properties(speed=3, angry=True)}</object></template>')
    path = save_objects(f'<object id="1" gid="{3 | FLIP_H}" x="40" y="16" width="8" height="8"/>',
                        f'<object id="2" template="bat.tx" x="12" y="12">{properties(speed=-2)}</object>',
                        f'<object id="3" name="door" x="1.6" y="2.4">{properties(to="Red Room")}<point/></object>',
                        '<object id="4" x="30" y="10" width="10" height="4" rotation="90"><properties>'
                        '<property name="to">two\nlines</property></properties></object>')
    for form in path, as_json(path):
        asset = mapbits(form, "--objects", "things", "--depfile", "a.d")
        assert [asset[f"things_{field}"] for field in "x y width type flips worth speed angry to".split()] == [
            [40, 8, 2, 26], [8, 8, 2, 10], [8, 8, 0, 4], [2, 1, 3, 0], [1, 0, 0, 0], [5, 0, 0, 0], [0, -2, 0, 0],
            [0, 1, 0, 0], [0, 0, 1, 2]]
        assert (asset["TYPE_COIN"], asset["THINGS_COUNT"], asset["THINGS_TO_RED_ROOM"]) == (2, 4, 1)
        assert asset.bytes("things_to_strings") == b"Red Room\0two\nlines\0"
        assert "bat.tx" in Path("a.d").read_text()


def test_object_fields_rooms_and_order(mapbits):
    path = save_objects(f'<object id="1" type="bat" x="50" y="1">{properties(speed=1.5, far=700)}</object>',
                        '<object id="2" type="coin" x="40" y="2"/><object id="3" type="bat" x="3" y="20"/>')
    words = [path, "--objects", "things", "--object-fields"]
    asset = mapbits(*words, "x, row, type, speed*16:s8=16, far:lo, far:hi", "--room", "4x2", "--object-order", "x",
                    "--object-types", "player,coin,bat", "--object-table", "structs")
    assert asset["things"] == [8, 0, 2, 16, 0, 0, 18, 0, 3, 24, 188, 2, 3, 0, 3, 16, 0, 0]
    assert (asset["things_room_starts"], asset["THINGS_FIELDS"], asset["THINGS_SPEED_FIELD"]) == ([0, 0, 2, 3, 3], 6, 3)
    assert "object 1 has 700 for 'far', outside 0 to 255" in mapbits(*words, "far:u8", status=1)
    assert "1.5 for 'speed', which is not whole" in mapbits(*words[:-1], status=1)
    assert "has the property 'sped'" in mapbits(*words, "sped", status=1)
    assert "object 2 has the type 'coin'" in mapbits(*words, "type", "--object-types", "bat", status=1)


def test_text_properties(mapbits):
    texts = ["Hi!", "Hi?", "Kit's house", ""]
    path = save_objects(*(f"<object>{properties(say=text)}</object>" for text in texts))
    asset = mapbits(path, "--objects", "things")
    starts, strings = asset["things_say_string_starts"], asset.bytes("things_say_strings")
    assert [strings[starts[number]:].split(b"\0")[0].decode() for number in asset["things_say"]] == texts
    assert asset["THINGS_SAY_KIT_S_HOUSE"] == 3 and "A_THINGS_SAY_HI" not in asset.json["constants"]


def test_paths(mapbits):
    path = save_objects('<object id="1" x="9" y="9"><polyline points="0,0 -7.6,300"/></object><object id="2"/>',
                        '<object id="3"><polygon points="1,2 3,4 5,6"/></object>')
    for form in path, as_json(path):
        asset = mapbits(form, "--objects", "things")
        assert (asset["things_path_x"], asset["things_path_y"]) == ([0, -8, 1, 3, 5], [0, 300, 2, 4, 6])
        assert asset["things_path_starts"] == [0, 2, 2, 5]


def test_checks_start_from_an_object(mapbits):
    path = save_map("a.tmx", (3, 1), layer([[0, 1, 0]], "solid"), layer([[0, 0, 1]], "coin"),
                    '<objectgroup><object name="hero" x="2" y="2"/></objectgroup>')
    errors = mapbits(path, "--planes", "coin", "--start", "hero", status=1)
    assert "a.tmx:2,0: error: 1 cell with coin cannot be reached from hero" in errors


def test_csv_as_tiled_exports_it(drawn, mapbits):
    save_tiles()
    gids = [[1, 0, 3 | FLIP_H], [8 | DIAGONAL, 2 | FLIP_V, 0]]
    path = save_map("a.tmx", (3, 2), tile_set(), layer(gids))
    run_tiled("tiled", "--export-map", "csv", path, "a.csv")
    assert np.array_equal(drawn("a.csv", "--tile-image", "tiles.png"), drawn(path))
    assert mapbits("a.csv")["mask"] == mask_of(gids)


@pytest.mark.parametrize("flips, count", [([], 4), (["--flips"], 2)])
def test_a_mock_up_opens_in_tiled(run, flips, count):
    Path("maps").mkdir()
    Path("R&D art").mkdir()
    one, two = save_tiles(count=2, side=16, clear=True)[:, :, :8]
    picture = assemble([one, two, one[::-1], two[::-1, ::-1], one * 0], [[0, 1, 2], [3, 4, 0]])
    save_rgb("mock.png", picture)
    run("totiled", "mock.png", "--tile", "8x16", *flips, "-o", "maps/a.tmx", "--out-tileset", "./R&D art/t.png")
    assert np.array_equal(rasterize("maps/a.tmx"), picture)
    assert ElementTree.parse("maps/a.tmx").find("tileset/image").get("source") == "../R&D art/t.png"
    assert load_rgba("R&D art/t.png").shape == (16, 8 * count, 4) and read_layers("maps/a.tmx")["Tiles"][1, 1] == 0


@pytest.mark.parametrize("path", corpus_files("nes-screens/nes-kit-world.png", "nes-screens/nes-doug-level1.png"))
def test_real_levels_open_in_tiled(run, path):
    run("totiled", path, "-o", "a.tmx", "--out-tileset", "t.png")
    assert np.array_equal(rasterize("a.tmx"), load_rgba(path))
