"""Writes Tiled maps from arrays, and reads them back, by the format's manual and with none of retroconv's code."""

import base64
import gzip
import json
import os
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import numpy as np

from support import load_rgba, save_rgb, tool

FLIP_H, FLIP_V, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ENCODINGS = ["csv", "base64", "zlib", "gzip", "zstd"]


def zstd(data, *words):
    return subprocess.run([tool("zstd"), "-c", *words], input=data, capture_output=True, check=True).stdout


def encode(gids, encoding):
    gids = np.asarray(gids, "<u4")
    if encoding == "csv":
        return ",\n".join(",".join(map(str, row)) for row in gids.tolist())
    pack = {"base64": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd}[encoding]
    return base64.b64encode(pack(gids.tobytes())).decode()


def data_tag(encoding):
    compression = "" if encoding in ("csv", "base64") else f' compression="{encoding}"'
    return f'<data encoding="{"csv" if encoding == "csv" else "base64"}"{compression}>'


def layer(gids, name="Tiles", encoding="csv", more="", inside=""):
    height, width = np.shape(gids)
    return (f'<layer name="{name}" width="{width}" height="{height}" {more}>{inside}'
            f'{data_tag(encoding)}\n{encode(gids, encoding)}\n</data></layer>\n')


def chunked_layer(chunks, name="Tiles", encoding="csv"):
    """`chunks` maps (x, y) to gids."""
    body = "".join(f'<chunk x="{x}" y="{y}" width="{len(gids[0])}" height="{len(gids)}">'
                   f'{encode(gids, encoding)}</chunk>\n' for (x, y), gids in chunks.items())
    return f'<layer name="{name}" width="1" height="1">{data_tag(encoding)}{body}</data></layer>\n'


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    return "<properties>" + "".join(
        f'<property name="{name}" type="{types[type(value)]}" '
        f'value="{str(value).lower() if isinstance(value, bool) else value}"/>'
        for name, value in values.items()) + "</properties>"


def tile_set(inside="", side=8, image="tiles.png", first=1, more=""):
    return (f'<tileset firstgid="{first}" name="set" tilewidth="{side}" tileheight="{side}" {more}>'
            f'<image source="{image}"/>{inside}</tileset>\n')


def save_map(path, size, *parts, side=8, more=""):
    Path(path).write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="{size[0]}" '
                          f'height="{size[1]}" tilewidth="{side}" tileheight="{side}" {more}>\n'
                          + "".join(parts) + "</map>\n")
    return path


def save_json_map(path, gids, encoding="csv", side=8):
    height, width = np.shape(gids)
    data = ({"data": np.ravel(gids).tolist()} if encoding == "csv" else
            {"data": encode(gids, encoding), "encoding": "base64", "compression": encoding.replace("base64", "")})
    Path(path).write_text(json.dumps({
        "orientation": "orthogonal", "width": width, "height": height, "tilewidth": side, "tileheight": side,
        "tilesets": [{"firstgid": 1, "name": "set", "image": "tiles.png", "tilewidth": side, "tileheight": side}],
        "layers": [{"type": "tilelayer", "name": "Tiles", "width": width, "height": height, **data}]}))
    return path


def save_tiles(path="tiles.png", count=8, side=8, clear=False):
    """A row of tiles of noise in four colours, which every console can show. Returns them as RGBA."""
    colors = np.array([(0, 0, 0, 0 if clear else 255), (248, 0, 0, 255), (0, 248, 0, 255), (248, 248, 248, 255)])
    tiles = colors[np.random.default_rng(count).integers(0, 4, (count, side, side))].astype(np.uint8)
    save_rgb(path, np.hstack(tiles))
    return tiles


def assemble(tiles, numbers):
    """The picture of a grid of tile numbers."""
    blocks = np.asarray(tiles)[np.asarray(numbers)].swapaxes(1, 2)
    return blocks.reshape(blocks.shape[0] * blocks.shape[1], -1, *blocks.shape[4:])


def decode(data, encoding, compression):
    if encoding != "base64":
        return np.array(data.split(",") if isinstance(data, str) else data, np.uint32)
    unpack = {"": bytes, "zlib": zlib.decompress, "gzip": gzip.decompress, "zstd": lambda raw: zstd(raw, "-d")}
    return np.frombuffer(unpack[compression or ""](base64.b64decode(data)), "<u4")


def read_layers(path):
    """Each tile layer's gids by its name, over the map's extent."""
    if Path(path).suffix == ".json":
        root = json.loads(Path(path).read_text())
        found = {item["name"]: [(piece, piece["data"], item) for piece in item.get("chunks", [item])]
                 for item in root["layers"] if item["type"] == "tilelayer"}
    else:
        root = ElementTree.parse(path).getroot()
        found = {item.get("name"): [(piece, piece.text, item.find("data")) for piece in item.iter("chunk")]
                 or [(item, item.find("data").text, item.find("data"))] for item in root.iter("layer")}
    cells = {name: {} for name in found}
    for name, pieces in found.items():
        for piece, data, form in pieces:
            gids = decode(data, form.get("encoding"), form.get("compression")).reshape(-1, int(piece.get("width")))
            cells[name].update({(y + int(piece.get("y", 0)), x + int(piece.get("x", 0))): gids[y, x]
                                for y, x in np.argwhere(gids).tolist()})
    places = np.array([place for layer_cells in cells.values() for place in layer_cells])
    if not int(root.get("infinite", 0)):
        places = np.array([(0, 0), (int(root.get("height")) - 1, int(root.get("width")) - 1)])
    corner = places.min(0)
    layers = {name: np.zeros(places.max(0) - corner + 1, np.uint32) for name in cells}
    for name, layer_cells in cells.items():
        for place, gid in layer_cells.items():
            layers[name][tuple(place - corner)] = gid
    return layers


def run_tiled(program, *words):
    home = str(Path("tiled-home").resolve())
    subprocess.run([tool(program), *map(str, words)], check=True, capture_output=True, timeout=120,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": home, "XDG_CONFIG_HOME": home})


def rasterize(path, *words):
    """What Tiled draws."""
    run_tiled("tmxrasterizer", "--no-smoothing", *words, path, "rasterized.png")
    return load_rgba("rasterized.png")
