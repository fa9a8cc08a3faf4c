"""Levels past a limit are refused at once, in little memory."""

import base64
import zlib
from pathlib import Path

import pytest

from support import capped
from tiled_maps import chunked_layer, layer, save_map, save_tiles, tile_set

EMPTY_LAYER = '<layer name="solid"><data encoding="csv">0</data></layer>'


def refusal(run, *words):
    return run(*words, "-o", "out.bin", status=1, preexec_fn=capped).stderr


@pytest.mark.parametrize("name, row, rows", [
    ("a.txt", "#" * 4097, 4096), ("a.txt", "#" * 65537, 1), ("a.txt", "#", 65537), ("a.csv", "1," * 4097, 4096),
], ids=["cells", "wide", "tall", "csv"])
def test_too_many_cells(run, name, row, rows):
    Path(name).write_text(f"{row}\n" * rows)
    assert "the limit is 65536 a side and 16777216 in all" in refusal(run, "mapbits", name)


def test_the_largest_maze(run):
    Path("a.txt").write_text(("#." * 2048 + "\n") * 4096)
    run("mapbits", "a.txt", "-o", "a.bin")
    assert Path("a.bin").read_bytes() == b"\xaa" * (1 << 21)


@pytest.mark.parametrize("size, body, more, message", [
    ((4097, 4096), EMPTY_LAYER, "", "16777216 in all"),
    ((4096, 4096), EMPTY_LAYER * 5, "", "layers together is 67108864 cells"),
    ((1, 1), chunked_layer({(0, 0): [[1]], (9000, 9000): [[1]]}), 'infinite="1"', "9001x9001"),
    ((1, 1), "<group>" * 1000 + "</group>" * 1000, "", "limit for nesting"),
    ((1, 1), "<group/>" * 5000, "", "4096 layers"),
    ((1, 1), '<objectgroup>' + '<object id="1" x="1" y="1"/>' * 300000 + "</objectgroup>", "", "262144"),
], ids=["cells", "layer cells", "far chunks", "nesting", "layers", "objects"])
def test_maps(run, size, body, more, message):
    assert message in refusal(run, "mapbits", save_map("a.tmx", size, body, more=more))


def test_json_nesting(run):
    Path("a.json").write_text('{"layers": [' * 1000 + "]}" * 1000)
    assert "limit for nesting" in refusal(run, "mapbits", "a.json")


def test_xml_entities(run):
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    Path("a.tmx").write_text(f'<?xml version="1.0"?>\n<!DOCTYPE map [<!ENTITY e0 "x">{entities}]><map name="&e9;"/>')
    assert "no XML entities" in refusal(run, "mapbits", "a.tmx")


def test_data_that_unpacks_to_far_too_much(run):
    packer = zlib.compressobj(1)
    data = base64.b64encode(b"".join(packer.compress(bytes(1 << 20)) for _ in range(300)) + packer.flush()).decode()
    body = f'<layer name="solid"><data encoding="base64" compression="zlib">{data}</data></layer>'
    assert "is not 16x16 cells" in refusal(run, "mapbits", save_map("a.tmx", (16, 16), body))


def test_too_large_to_draw(run):
    save_tiles()
    path = save_map("a.tmx", (200, 200), tile_set(), layer([[1] * 200] * 200), side=256)
    assert "limit for drawing a map" in refusal(run, "png2gba", path, "--map")
