"""Rooms of metatiles, put together by small programs as a game would, against the level's own picture."""

import numpy as np
import pytest

from libretro import Gba, Nes
from roms import gba_rom, nes_rom
from scenes import NES_COLORS, NES_MASTER, assert_same_but_for_names, nes_numbers, save_nes_scene
from support import bgr555, corpus_files, load_rgba, save_rgb
from tiled_maps import DIAGONAL, FLIP_H, assemble, layer, rasterize, save_map, save_tiles, tile_set

# Draws room ROOM, 16 metatiles wide, from parallel arrays. $00 points at a row of it; $0300 gathers attributes.
NES_CODE = """
    ldx #$3F
    stx PPUADDR
    ldx #0
    stx PPUADDR
:   lda art_palette,x
    sta PPUDATA
    inx
    cpx #16
    bne :-
    lda art_map_rooms_lo + ROOM
    sta $00
    lda art_map_rooms_hi + ROOM
    sta $01
    lda #$20
    sta PPUADDR
    lda #0
    sta PPUADDR
.macro half_row row, left, right
    ldy #row * 16
:   lda ($00),y
    tax
    lda left,x
    sta PPUDATA
    lda right,x
    sta PPUDATA
    iny
    cpy #row * 16 + 16
    bne :-
.endmacro
.repeat ART_ROOM_HEIGHT, row
    half_row row, art_metatiles_0, art_metatiles_1
    half_row row, art_metatiles_2, art_metatiles_3
    .repeat 16, column
        ldy #row * 16 + column
        lda ($00),y
        tax
        lda art_metatile_palettes,x
        .repeat (row & 1) * 4 + (column & 1) * 2
            asl a
        .endrepeat
        ora $0300 + row / 2 * 8 + column / 2
        sta $0300 + row / 2 * 8 + column / 2
    .endrepeat
.endrepeat
    lda #$23
    sta PPUADDR
    lda #$C0
    sta PPUADDR
    ldx #0
:   lda $0300,x
    sta PPUDATA
    inx
    cpx #64
    bne :-
    lda #CTRL_NMI
    sta PPUCTRL
"""
NES_NMI = """
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #$0A
    sta PPUMASK
"""
GBA_SOURCE = """
#include "art.h"
int main(void) {
    volatile uint16_t *io = (uint16_t *)0x04000000, *palette = (uint16_t *)0x05000000;
    volatile uint32_t *tiles = (uint32_t *)0x06000000;
    volatile uint16_t *screen = (uint16_t *)0x0600F800;
    for (int i = 0; i < ART_PALETTE_SIZE / 2; i++)
        palette[i] = art_palette[i];
    for (int i = 0; i < ART_TILES_SIZE / 4; i++)
        tiles[i] = art_tiles[i];
    io[4] = 31 << 8;
    io[0] = 0x0100;
    for (;;) {
        const uint16_t *room = art_map_rooms[~io[0x98] & 3]; // A and B choose the room
        for (int y = 0; y < ART_ROOM_HEIGHT * 2; y++)
            for (int x = 0; x < ART_ROOM_WIDTH * 2; x++)
                screen[y * 32 + x] = art_metatiles[room[y / 2 * ART_ROOM_WIDTH + x / 2] * 4 + y % 2 * 2 + x % 2];
    }
}
"""


def nes_screen(run, path, room, *words):
    run("png2chr", path, *words, "--metatile", "16x16", "--metatile-table", "arrays", "--room", "16x12", "--room-table",
        "split", "--name", "art", "-o", "art.asm", "--out-tiles", "art.chr")
    with open("art.chr", "rb") as tiles:
        rom = nes_rom(f'ROOM = {room}\njmp start\n.include "art.asm"\nstart:\n{NES_CODE}', chr_data=tiles.read(),
                      nmi=NES_NMI)
    with Nes(rom) as nes:
        return nes.run(15).screen()[:192]


def test_nes_room(run):
    _, *master = save_nes_scene((16, 16), 4)
    random = np.random.default_rng(5)
    blocks = NES_MASTER[np.array(NES_COLORS)[np.arange(24)[:, None, None] % 4, random.integers(0, 4, (24, 16, 16))]]
    save_rgb("art.png", assemble(blocks, random.integers(0, 24, (24, 32))))
    assert np.array_equal(nes_screen(run, "art.png", 2, *master), nes_numbers("art.png")[192:, :256])


@pytest.mark.parametrize("path", corpus_files("nes-screens/nes-kit-world.png"))
def test_real_nes_room(run, path):
    assert_same_but_for_names(nes_screen(run, path, 11), load_rgba(path)[192:384, 768:1024])


def test_gba_rooms_from_tiled(run):
    save_tiles(side=16)
    random = np.random.default_rng(6)
    gids = random.integers(1, 9, (20, 30)) | random.choice([0, FLIP_H, DIAGONAL], (20, 30))
    gids[10:, 15:] = gids[:10, :15]
    save_map("art.tmx", (30, 20), tile_set(side=16), layer(gids, encoding="zlib"), side=16)
    run("png2gba", "art.tmx", "--metatile", "16x16", "--room", "15x10", "-o", "art.c")
    expected = bgr555(rasterize("art.tmx"))
    with Gba(gba_rom(GBA_SOURCE, "art.c")) as gba:
        for room, buttons in enumerate(["", "a", "b", "a b"]):
            assert np.array_equal(gba.run(15, buttons).screen(),
                                  expected[room // 2 * 160:, room % 2 * 240:][:160, :240])
