"""png2chr, png2gba and png2gb, loaded by small programs as a game would, against the source PNGs."""

import struct

import numpy as np
import pytest

from libretro import Cgb, Dmg, Gba, Nes
from roms import gb_rom, gba_rom, nes_rom
from scenes import (GREYS, assert_colors, assert_same_but_for_names, assert_shades, codes, nes_numbers,
                    panorama, random_palettes, save_nes_scene, save_noise, save_scene, size_of)
from support import corpus_files, load_rgba, save_rgb

# The test steers each program by writing a scroll position into its RAM.
NES_LOADER = """
.macro upload address, source, size
    lda #>(address)
    sta PPUADDR
    lda #<(address)
    sta PPUADDR
    lda #<source
    sta $00
    lda #>source
    sta $01
    ldy #0
:   lda ($00),y
    sta PPUDATA
    inc $00
    bne :+
    inc $01
:   lda $00
    cmp #<(source + size)
    bne :--
    lda $01
    cmp #>(source + size)
    bne :--
.endmacro
    upload ART_TILE_BASE * 16, art_tiles, ART_TILES_SIZE
    upload $3F00 + ART_PALETTE_BASE * 4, art_palette, ART_PALETTE_COUNT * 4
    upload $3F00, art_palette, 1
"""
NES_START = """
    lda #CTRL_NMI
    sta PPUCTRL
"""
NES_NMI = """
    lda $10
    ora #CTRL_NMI
    sta PPUCTRL
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda #MASK_BACKGROUND
    sta PPUMASK
"""


def show_on_nes(run, path, *options):
    width, height = size = size_of(load_rgba(path))
    if size == (256, 240):
        layout, uploads = ["--map"], ["$2000, art_map, 960", "$23C0, art_attributes, 64"]
    else:
        second = "$2400" if width > 256 else "$2800"
        layout = ["--layout", "nametables"]
        uploads = ["$2000, art_nametable, 1024", f"{second}, (art_nametable + 1024), 1024"]
    run("png2chr", path, *layout, "--name", "art", "-o", "art.s", *options)
    code = NES_LOADER + "".join(f"    upload {upload}\n" for upload in uploads) + NES_START
    with Nes(nes_rom(code, '.include "art.s"', chr_data=None, nmi=NES_NMI, vertical=width > 256)) as nes:
        nes.run(20)

        def look(x, y):
            nes.write(0x10, [x // 256 + y // 240 * 2])
            return nes.run(3).screen()
        return panorama(size, (256, 240), look)


@pytest.mark.parametrize("size", [(256, 240), (512, 240), (256, 480)])
def test_nes_screens(run, size):
    assert np.array_equal(show_on_nes(run, *save_nes_scene(size, 256)), nes_numbers("art.png"))


@pytest.mark.parametrize("options", ["--tile-base 100", "--indices pack"])
def test_nes_options(run, options):
    screen = show_on_nes(run, *save_nes_scene((256, 240), 40), *options.split())
    assert np.array_equal(screen, nes_numbers("art.png"))


@pytest.mark.parametrize("path", corpus_files("nes-screens/nes-ed-*.png", "nes-screens/nes-kit-room*.png",
                                              "nes-screens/nes-gus-bg.png"))
def test_real_nes_screens(run, path):
    assert_same_but_for_names(show_on_nes(run, path), load_rgba(path))


def test_real_nes_level_with_a_palette_base(run, corpus):
    save_rgb("level.png", load_rgba(corpus / "nes-screens/nes-doug-level1.png")[:, 256:768])
    assert_same_but_for_names(show_on_nes(run, "level.png"), load_rgba("level.png"))
    title = corpus / "nes-screens/nes-zap-title.png"
    assert_same_but_for_names(show_on_nes(run, title, "--palette-base", 2), load_rgba(title))


GBA_BACKGROUND = """
#include "art.h"
EWRAM volatile uint16_t scroll[2];
int main(void) {
    copy16(VRAM + ART_TILE_BASE * ART_BPP * 4, art_tiles, ART_TILES_SIZE);
    copy16(BG_PALETTE + ART_PALETTE_BASE * 16, art_palette, ART_PALETTE_SIZE);
    BG_PALETTE[0] = art_palette[0];
#if ART_MAP_LAYOUT == 0
    for (int y = 0; y < ART_MAP_HEIGHT; y++)
        copy16(SCREENBLOCK(24) + 32 * y, art_map + ART_MAP_WIDTH * y, 2 * ART_MAP_WIDTH);
#define ART_BG_SIZE 0
#else
    copy16(SCREENBLOCK(24), art_map, ART_MAP_SIZE);
#endif
    REG_BGCNT(2) = BG_SCREENBLOCK(24) | BG_SIZE(ART_BG_SIZE) | (ART_BPP == 8 ? BG_8BPP : 0);
    REG_DISPCNT = DISPLAY_MODE(ART_MAP_LAYOUT == 2) | DISPLAY_BG(2);
    for (;;) {
        wait_vblank();
        REG_BGHOFS(2) = scroll[0];
        REG_BGVOFS(2) = scroll[1];
        REG_BG2X = scroll[0] << 8;
        REG_BG2Y = scroll[1] << 8;
    }
}"""


def show_on_gba(run, path, *options):
    run("png2gba", path, "--map", "--name", "art", "-o", "art.c", *options)
    with Gba(gba_rom(GBA_BACKGROUND, "art.c")) as gba:
        gba.run(10)

        def look(x, y):
            gba.write(0x02000000, struct.pack("<HH", x, y))
            return gba.run(3).screen()
        return panorama(size_of(load_rgba(path)), (240, 160), look)


@pytest.mark.parametrize("size, palettes, tiles, options", [
    ((240, 160), (16, 16), 300, ""),
    ((256, 256), (16, 16), 1024, ""),
    ((512, 256), (16, 16), 700, ""),
    ((256, 512), (16, 16), 700, ""),
    ((512, 512), (16, 16), 700, ""),
    ((256, 256), (3, 16), 90, "--tile-base 700 --palette-base 13"),
    ((512, 512), (1, 256), 700, "--bpp 8"),
    ((256, 256), (1, 256), 200, "--bpp 8 --tile-base 300"),
])
def test_gba_backgrounds(run, size, palettes, tiles, options):
    save_scene(random_palettes(*palettes), size, tiles, flips=True)
    assert np.array_equal(show_on_gba(run, "art.png", *options.split()), codes("art.png"))


def test_gba_packed_palettes(run):
    save_scene(random_palettes(5, 16), (256, 256), 60, flips=True)
    assert_colors(show_on_gba(run, "art.png", "--indices", "pack"), load_rgba("art.png"))


@pytest.mark.parametrize("side", [128, 256, 512, 1024])
def test_gba_affine_backgrounds(run, side):
    save_scene(random_palettes(1, 256), (side, side), 256)
    assert np.array_equal(show_on_gba(run, "art.png", "--layout", "affine"), codes("art.png"))


@pytest.mark.parametrize("name, options", [
    ("gba-bg4/bg4-donna", ""), ("gba-bg4/bg4-stage2", ""), ("gba-bg4/bg4-stars", ""),
    ("gba-bg8/bg8-village1", "--bpp 8"), ("gba-bg8/bg8-stage1", "--bpp 8"),
    ("gba-bg8/bg8-mode7-land", "--layout affine"),
])
def test_real_gba_backgrounds(run, corpus, name, options):
    path = corpus / f"{name}.png"
    assert_colors(show_on_gba(run, path, *options.split()), load_rgba(path))


@pytest.mark.parametrize("mode, size", [(3, (240, 160)), (4, (240, 160)), (5, (160, 128))])
def test_gba_bitmaps(run, mode, size):
    save_noise(255 if mode == 4 else 9000, size)
    run("png2gba", "art.png", "--bitmap", mode, "-o", "art.h")
    palette = "copy16(BG_PALETTE, art_palette, ART_PALETTE_SIZE);" if mode == 4 else ""
    rom = gba_rom(f"""
        #include "art.h"
        int main(void) {{
            copy16(VRAM, art_bitmap, ART_BITMAP_SIZE);
            {palette}
            REG_DISPCNT = DISPLAY_MODE({mode}) | DISPLAY_BG(2);
            return 0;
        }}""")
    with Gba(rom) as gba:
        assert np.array_equal(gba.run(30).screen()[:size[1], :size[0]], codes("art.png"))


# Each block of the sheet is a sprite, put where it lies in the picture.
GBA_SPRITES = """
#include "art.h"
int main(void) {
    int units = ART_BPP / 4, stride = 32 / units, across = stride * 8 / BLOCK_WIDTH, sprite = 0;
    copy16(SPRITE_TILES + ART_TILE_BASE * ART_BPP * 4, art_tiles, ART_TILES_SIZE);
    copy16(OBJ_PALETTE + ART_PALETTE_BASE * 16, art_palette, ART_PALETTE_SIZE);
    BG_PALETTE[0] = art_palette[0];
    for (int y = 0; y < ART_HEIGHT; y += BLOCK_HEIGHT) {
        for (int x = 0; x < ART_WIDTH; x += BLOCK_WIDTH, sprite++) {
            int tile_2d = (sprite / across * BLOCK_HEIGHT * stride + sprite % across * BLOCK_WIDTH) / 8;
            int tile = MAPPING_1D ? sprite * ART_BLOCK_TILES : tile_2d;
#if ART_PALETTE_COUNT > 1
            int palette = art_tile_palettes[tile];
#else
            int palette = ART_PALETTE_BASE;
#endif
            OAM[4 * sprite] = y | (ART_BPP == 8) << 13 | ART_SPRITE_SHAPE << 14;
            OAM[4 * sprite + 1] = x | ART_SPRITE_SIZE << 14;
            OAM[4 * sprite + 2] = (ART_TILE_BASE + tile) * units | palette << 12;
        }
    }
    for (; sprite < OAM_SPRITES; sprite++)
        OAM[4 * sprite] = ATTR0_HIDDEN;
    REG_DISPCNT = DISPLAY_SPRITES | (MAPPING_1D ? DISPLAY_SPRITES_1D : 0);
    return 0;
}"""


def show_gba_sprites(run, path, block, mapping, *options):
    run("png2gba", path, "--block", "%dx%d" % block, "--mapping", mapping, "--name", "art", "-o", "art.c",
        *options)
    settings = (f"#define BLOCK_WIDTH {block[0]}\n#define BLOCK_HEIGHT {block[1]}\n"
                f"#define MAPPING_1D {int(mapping == '1d')}\n")
    width, height = size_of(load_rgba(path))
    with Gba(gba_rom(settings + GBA_SPRITES, "art.c")) as gba:
        return gba.run(10).screen()[:height, :width]


@pytest.mark.parametrize("mapping", ["1d", "2d"])
@pytest.mark.parametrize("block, palettes, options", [
    ((16, 32), (1, 16), ""),
    ((32, 32), (4, 16), "--tile-base 512 --palette-base 7"),
    ((64, 32), (1, 256), "--bpp 8"),
])
def test_gba_sprite_sheets(run, mapping, block, palettes, options):
    save_scene(random_palettes(*palettes), (192, 96), 288, area=32)
    screen = show_gba_sprites(run, "art.png", block, mapping, *options.split())
    assert np.array_equal(screen, codes("art.png"))


@pytest.mark.parametrize("mapping", ["1d", "2d"])
def test_real_gba_sprites(run, corpus, mapping):
    path = corpus / "gba-sprites/obj-s2-robot.png"
    assert np.array_equal(show_gba_sprites(run, path, (32, 64), mapping), codes(path))


GB_BACKGROUND = """
#include "art.h"
static void load_map(const uint8_t *from) {
    for (uint8_t y = 0; y < ART_MAP_HEIGHT; y++)
        memcpy(VRAM_MAP + 32 * y, from + ART_MAP_WIDTH * y, ART_MAP_WIDTH);
}
void main(void) {
    screen_off();
#ifdef ART_PALETTE_VALUE
    memcpy((void *)ART_TILE_ADDRESS, art_tiles, ART_TILES_SIZE);
    REG_BGP = 0xE4;
#else
    memcpy((void *)ART_TILE_ADDRESS, art_tiles, ART_BANK0_TILE_COUNT * 16);
    REG_VBK = 1;
    memcpy((void *)ART_TILE_ADDRESS, art_tiles + ART_BANK0_TILE_COUNT * 16,
           ART_TILES_SIZE - ART_BANK0_TILE_COUNT * 16);
    load_map(art_attributes);
    REG_VBK = 0;
    REG_BCPS = PALETTE_AUTO_STEP | ART_PALETTE_BASE * 8;
    for (uint8_t i = 0; i < ART_PALETTE_SIZE; i++)
        REG_BCPD = ((const uint8_t *)art_palette)[i];
#endif
    load_map(art_map);
    REG_LCDC = LCD_ON | LCD_BACKGROUND | ADDRESSING;
    for (;;) {
        wait_vblank();
        REG_SCX = *(volatile uint8_t *)0xC000;
        REG_SCY = *(volatile uint8_t *)0xC001;
    }
}"""


def show_on_game_boy(run, path, *options):
    color = "cgb" in options
    run("png2gb", path, "--map", "--name", "art", "-o", "art.c", *options)
    settings = f"#define ADDRESSING {0 if 'signed' in options else 'LCD_TILES_8000'}\n"
    with (Cgb if color else Dmg)(gb_rom(settings + GB_BACKGROUND, "art.c", cgb=color)) as game_boy:
        game_boy.run(40)

        def look(x, y):
            game_boy.write(0xC000, [x, y])
            return game_boy.run(3).screen()
        return panorama(size_of(load_rgba(path)), (160, 144), look)


@pytest.mark.parametrize("tiles, options", [
    (256, ""), (156, "--tile-base 100"), (256, "--addressing signed"),
    (184, "--addressing signed --tile-base 200"), (100, "--addressing signed --tile-base 28"),
])
def test_dmg_backgrounds(run, tiles, options):
    save_scene(GREYS[:, [2, 0, 3, 1]], (256, 256), tiles)
    shades = 3 - load_rgba("art.png")[..., 0] // 85
    assert np.array_equal(show_on_game_boy(run, "art.png", *options.split()), shades)


@pytest.mark.parametrize("palettes, tiles, options", [
    (8, 512, ""), (3, 300, "--tile-base 100 --palette-base 5"),
    (8, 350, "--addressing signed --tile-base 200"), (8, 60, "--indices pack"),
])
def test_cgb_backgrounds(run, palettes, tiles, options):
    save_scene(random_palettes(palettes, 4), (256, 256), tiles, flips=True)
    screen = show_on_game_boy(run, "art.png", "--mode", "cgb", *options.split())
    assert np.array_equal(screen, codes("art.png"))


@pytest.mark.parametrize("path", corpus_files("gb/gb-cave.png", "gb/gb-house.png", "gb/gb-underground.png"))
def test_real_dmg_backgrounds(run, path):
    assert_shades(show_on_game_boy(run, path), load_rgba(path))


@pytest.mark.parametrize("path", corpus_files("gb/gbc-helptiles.png", "gb/gb-donna.png"))
def test_real_cgb_backgrounds(run, path):
    assert_colors(show_on_game_boy(run, path, "--mode", "cgb"), load_rgba(path))
