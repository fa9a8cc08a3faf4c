"""Reads TIC-80 carts by the rules of TIC-80's own loaders, with none of retroconv's code."""

import re
from pathlib import Path

import numpy as np

COMMENTS = {".lua": "--", ".moon": "--", ".yue": "--", ".wasmp": "--", ".js": "//", ".nut": "//",
            ".wren": "//", ".py": "#", ".rb": "#", ".janet": "#", ".fnl": ";;", ".scm": ";;"}
# Chunk type, rows and bytes a row.
PARTS = {"TILES": (1, 256, 32), "SPRITES": (2, 256, 32), "MAP": (4, 136, 240), "FLAGS": (6, 2, 256),
         "PALETTE": (12, 2, 48), "WAVES": (10, 16, 16), "SFX": (9, 64, 66), "PATTERNS": (15, 60, 192),
         "TRACKS": (14, 8, 51), "SCREEN": (18, 136, 120), "LANG": (20, 1, 1)}
ART = ("TILES", "SPRITES", "MAP", "FLAGS", "PALETTE")
CODE, DEFAULTS, WASM = 5, 17, 19
SWEETIE = bytes.fromhex("1a1c2c5d275db13e53ef7d57ffcd75a7f07038b76425717929366f3b5dc941a6f673eff7"
                        "f4f4f494b0c2566c86333c57")


def chunk(kind, data, bank=0):
    return bytes([bank << 5 | kind]) + (len(data) % 65536).to_bytes(3, "little") + data


def chunks(data):
    """(type, bank, data) for each chunk of a .tic file."""
    at = 0
    while at < len(data):
        kind, size = data[at] & 31, int.from_bytes(data[at + 1:at + 3], "little")
        size = size or (65536 if kind in (CODE, WASM) else 0)
        assert at + 4 + size <= len(data)
        yield kind, data[at] >> 5, data[at + 4:at + 4 + size]
        at += 4 + size


class Cart:
    """cart["MAP"] is a whole part of one bank, as bytes; cart.code is the program."""

    def __init__(self, path, bank=0):
        self.parts = {name: bytearray(rows * size) for name, (_, rows, size) in PARTS.items()}
        data, suffix = Path(path).read_bytes(), Path(path).suffix.lower()
        if suffix in COMMENTS:
            self._read_text(data.replace(b"\r", b"").decode("latin-1"), COMMENTS[suffix], bank)
        else:
            self._read_binary(data, bank)

    def _read_binary(self, data, wanted):
        names = {kind: name for name, (kind, _, _) in PARTS.items()}
        code = {}
        for kind, bank, body in chunks(data):
            if kind == CODE:
                code[bank] = body
            elif kind == DEFAULTS and bank == wanted:
                self.parts["PALETTE"][:48] = SWEETIE
            elif kind in names and bank == wanted:
                assert body, "TIC-80 would fill this chunk with the bytes after it"
                self.parts[names[kind]][:len(body)] = body
        self.code = b"".join(code[bank] for bank in sorted(code, reverse=True))

    def _read_text(self, text, comment, bank):
        self.code = text.split(f"\n{comment} <")[0].encode("latin-1")
        for name, (_, _, size) in PARTS.items():
            tag = f"{name}{bank or ''}"
            section = re.search(f"{comment} <{tag}>\n(.*?)\n{comment} </{tag}>", text, re.S)
            for line in section[1].split("\n") if section else []:
                row, digits = re.fullmatch(f"{comment} ([0-9]{{3}}):([0-9a-fA-F]{{{2 * size}}})", line).groups()
                values = bytes.fromhex(digits) if name in ("PALETTE", "LANG") else bytes.fromhex(digits[::-1])[::-1]
                self.parts[name][int(row) * size:(int(row) + 1) * size] = values

    def __getitem__(self, name):
        return bytes(self.parts[name])

    def art(self):
        return {name: self[name] for name in ART}

    def palette(self, vbank=0):
        return np.frombuffer(self["PALETTE"], np.uint8).reshape(2, 16, 3)[vbank]

    def map(self):
        return np.frombuffer(self["MAP"], np.uint8).reshape(136, 240)

    def sheet(self, bpp=4):
        """Tiles above sprites, as [y, x] of slots: 256 high and 512 / bpp wide."""
        rows = np.frombuffer(self["TILES"] + self["SPRITES"], np.uint8).reshape(32, 16, 8, 4).swapaxes(1, 2)
        return np.stack([rows >> shift & (1 << bpp) - 1 for shift in range(0, 8, bpp)], -1).reshape(256, -1)

    def sprite(self, number, width=1, height=1, bpp=4):
        """The slots that spr() draws."""
        sheet = self.sheet(bpp)
        row, column = divmod(number, sheet.shape[1] // 8)
        return sheet[8 * row:8 * (row + height), 8 * column:8 * (column + width)]

    def draw_map(self, x, y, width, height, bpp=4):
        """The slots that map() draws."""
        page = self.sheet(bpp)[:128, :128].reshape(16, 8, 16, 8).swapaxes(1, 2).reshape(256, 8, 8)
        return page[self.map()[y:y + height, x:x + width]].swapaxes(1, 2).reshape(8 * height, 8 * width)
