"""Indices, transparency, backdrops and master palettes."""

import itertools
import random
from pathlib import Path

import numpy as np
import pytest

from pictures import (BLACK, BLUE, CLEAR, GREEN, RAW, RAW_ATTRIBUTES, RAW_MAP, RED, WHITE, chunk, draw_cgb,
                      draw_gba, draw_nes, join_tiles, read, stripes, write_png)
from support import bgr555, decode_tiles, load_rgba, save_indexed, save_rgb

RAMP = [(i * 8 % 256, i // 32 * 32, 128) for i in range(256)]


def slots(layout):
    return decode_tiles(Path("t.bin").read_bytes(), layout)


def raw_outputs():
    return [path.read_bytes() for path in sorted(Path().glob("*.bin"))]


@pytest.mark.parametrize("seed", range(4))
def test_disjoint_sets_need_two_palettes_in_any_order(run, seed):
    pairs = [itertools.combinations(RAMP[first:first + 4], 2) for first in (0, 4)]
    tiles = [stripes(pair) for both in zip(*pairs) for pair in both]
    if seed:
        random.Random(seed).shuffle(tiles)
    source = join_tiles(tiles, 12)
    run("png2gb", save_rgb("a.png", source), "--mode", "cgb", *RAW_ATTRIBUTES)
    assert len(read("p.bin")) == 16 and (draw_cgb(96) == bgr555(source)).all()


def test_rows_that_share_colors_are_kept(run):
    palette = [WHITE, RED, GREEN, BLACK, WHITE, BLUE, RAMP[9], BLACK]
    save_indexed("a.png", join_tiles([stripes([0, 1, 2, 3]), stripes([4, 7])], 2), palette)
    run("png2gb", "a.png", "--mode", "cgb", *RAW_ATTRIBUTES)
    assert list(read("p.bin", "<u2")) == list(bgr555(palette)) and list(read("a.bin")) == [0, 1]


@pytest.mark.parametrize("entries", [4, 256])
def test_an_unused_index_leaves_its_gap(run, entries):
    run("png2chr", save_indexed("a.png", stripes([0, 1, 3]), RAMP[::-1][:entries]), *RAW)
    assert (slots("nes")[0] == stripes([0, 1, 3])).all()


def test_index_gives_row_and_slot(run):
    indices = join_tiles([stripes(range(row * 16 + 1, row * 16 + 16 - row)) for row in range(8)], 8)
    run("png2gba", save_indexed("a.png", indices, RAMP[:16] * 8), *RAW_MAP)
    assert list(read("m.bin", "<u2") >> 12) == list(range(8))
    assert (join_tiles(slots("4bpp"), 8) == indices % 16).all()


def test_keep_refuses_mixed_rows_and_mod_takes_them(run):
    save_indexed("a.png", np.hstack([stripes([1]), stripes([1, 6])]), RAMP[:8])
    assert "a.png:8,0: error: this 8x8 area uses indices 1 and 6" in \
        run("png2chr", "a.png", "--indices", "keep", *RAW, status=1).stderr
    run("png2chr", "a.png", "--indices", "mod", *RAW)
    assert (slots("nes")[1] == stripes([1, 2])).all()
    save_rgb("b.png", stripes([RED]))
    assert "needs an indexed picture" in run("png2chr", "b.png", "--indices", "keep", *RAW, status=1).stderr


def test_auto_packs_when_a_slot_zero_would_show_another_color(run):
    source = save_indexed("a.png", np.hstack([stripes([0, 1]), stripes([16, 17])]), RAMP[:32])
    run("png2gba", source, *RAW_MAP)
    assert (draw_gba(16) == np.hstack([np.where(stripes([0, 1]) == 0, CLEAR, bgr555(RAMP[1])),
                                       bgr555(stripes(RAMP[16:18]))])).all()
    assert read("p.bin", "<u2")[0] == bgr555(RAMP[0])
    run("png2chr", save_indexed("b.png", spread16([0, 1], [4, 5]), [BLACK, RED, RED, RED, WHITE, BLUE]),
        *RAW_ATTRIBUTES)
    assert len(np.unique(draw_nes(32))) == 4


def spread16(*areas):
    return np.hstack([np.tile(stripes(area), (2, 2, 1)[:stripes(area).ndim]) for area in areas])


@pytest.mark.parametrize("command", ["png2chr", "png2gba", "png2gb"])
def test_every_way_to_save_a_picture_packs_to_the_same_bytes(run, command):
    bits = np.random.default_rng(1).integers(0, 2, (16, 24, 1))
    ones = np.ones_like(bits)
    forms = [(bits * (2**depth - 1), 0, depth, b"") for depth in (1, 2, 4, 8, 16)]
    forms += [(1 - bits, 3, depth, chunk(b"PLTE", bytes(WHITE + BLACK))) for depth in (1, 2, 4, 8)]
    for kind, channels in ((2, [bits] * 3), (4, [bits, ones]), (6, [bits] * 3 + [ones])):
        forms += [(np.dstack(channels) * (2**depth - 1), kind, depth, b"") for depth in (8, 16)]
    results = []
    for (samples, kind, depth, extra), interlaced in itertools.product(forms, (False, True)):
        run(command, write_png("a.png", samples, kind, depth, interlaced, extra), "--indices", "pack", *RAW_MAP)
        results.append(raw_outputs())
    assert all(result == results[0] for result in results)


@pytest.mark.parametrize("extra", [chunk(b"gAMA", b"\0\0\x27\x10"), chunk(b"iCCP", b"x\0\0broken"),
                                   chunk(b"tEXt", b"no separator")[:-1] + b"\0", chunk(b"pHYs", b"short")])
def test_ancillary_chunks_change_nothing(run, extra):
    source = stripes([RAMP[3], RAMP[70]])
    assert run("png2gba", write_png("a.png", source, 2, 8, extra=extra), *RAW_MAP).stderr == ""
    assert (draw_gba(8) == bgr555(source)).all()


@pytest.mark.parametrize("command, layout", [("png2chr", "nes"), ("png2gba", "4bpp"), ("png2gb", "gb")])
def test_only_clear_is_slot_zero_whatever_lies_under_it(run, command, layout):
    source = stripes([(9, 9, 9, 0), (255, 0, 0, 0), (*WHITE, 255), (128, 128, 128, 255), (*BLACK, 255)])
    run(command, save_rgb("a.png", source), *RAW)
    assert ((slots(layout)[0] == 0) == (source[..., 3] == 0)).all() and len(np.unique(slots(layout))) == 4


def test_nes_map_lets_clear_share_the_backdrop_when_it_must(run):
    source = spread16([(0, 0, 0, 0)] + [(*color, 255) for color in (WHITE, RED, GREEN, BLUE)])
    run("png2chr", save_rgb("a.png", source), *RAW_ATTRIBUTES)
    assert len(np.unique(draw_nes(16))) == 4


def test_transparent_entry_keeps_its_color(run):
    save_indexed("a.png", np.hstack([stripes([0]), stripes([0, 1])]), [(255, 0, 255), BLUE], transparency=0)
    run("png2gba", "a.png", *RAW_MAP)
    assert len(read("m.bin", "<u2")) == 2 and list(read("p.bin", "<u2")[:2]) == [0x7C1F, 0x7C00]


def test_a_key_holds_over_index_zero(run):
    run("png2gba", save_indexed("a.png", stripes([0, 1]), [RED, GREEN]), "--transparent", "#00FF00", *RAW_MAP)
    assert (draw_gba(8) == np.where(stripes([0, 1]) == 1, CLEAR, 31)).all()


def test_partial_alpha(run):
    source = stripes([(*RED, 255), (*BLUE, 100), (*GREEN, 200), (*RED, 255)])
    error = run("png2gba", save_rgb("a.png", source), *RAW_MAP, status=1).stderr
    assert "a.png:0,2: error:" in error and "--alpha-threshold" in error
    run("png2gba", "a.png", "--alpha-threshold", 128, *RAW_MAP)
    assert (draw_gba(8) == np.where(source[..., 3] < 128, CLEAR, bgr555(source))).all()


def test_gba_slot_zero_is_opaque_only_on_request(run):
    save_rgb("a.png", stripes(RAMP[:16]))
    assert "16 colours" in run("png2gba", "a.png", *RAW, status=1).stderr
    run("png2gba", "a.png", "--backdrop", "auto", *RAW)
    assert (read("p.bin", "<u2")[slots("4bpp")[0]] == bgr555(stripes(RAMP[:16]))).all()
    run("png2gba", "a.png", "--backdrop", "%02x%02x%02x" % RAMP[5], *RAW)
    assert read("p.bin", "<u2")[0] == bgr555(RAMP[5])


def test_colors_equal_at_15_bits_merge(run):
    run("png2gba", save_rgb("a.png", stripes([(i % 8, i // 8, 80) for i in range(32)])), *RAW)
    assert len(np.unique(slots("4bpp"))) == 1


@pytest.mark.parametrize("entries", [3, 256])
def test_a_4bpp_palette_is_32_bytes(run, entries):
    palette = [RED, GREEN, BLUE] + [BLACK] * (entries - 3)
    run("png2gba", save_indexed("a.png", stripes([0, 1, 2]), palette), *RAW)
    assert list(read("p.bin", "<u2")) == [31, 31 << 5, 31 << 10] + [0] * 13
    run("png2gba", "a.png", "--bpp", 8, *RAW)
    assert len(read("p.bin", "<u2")) == 3


def test_three_light_greys_are_three_shades(run):
    run("png2gb", save_rgb("a.png", stripes([WHITE, (0xC3,) * 3, (0x7F,) * 3])), *RAW)
    assert (slots("gb")[0] == stripes([0, 1, 2])).all()


def test_dmg_keep_gives_the_register_value(run):
    save_indexed("a.png", stripes([0, 1, 2, 3]), [BLACK, WHITE, (90,) * 3, (170,) * 3])
    run("png2gb", "a.png", "--indices", "keep", *RAW)
    assert list(read("p.bin")) == [3 | 0 << 2 | 2 << 4 | 1 << 6]


def test_one_bit_tiles(run):
    run("png2gb", save_rgb("a.png", np.hstack([stripes([BLACK]), stripes([WHITE, BLACK])])), "--bpp", 1, *RAW)
    assert list(read("t.bin")) == [255] * 8 + [0] * 4 + [255] * 4


@pytest.mark.parametrize("backdrop", ["$00", "00", "0x00"])
def test_nes_backdrop_by_number(run, backdrop):
    run("png2chr", save_rgb("a.png", spread16([BLACK, WHITE])), "--backdrop", backdrop, *RAW_ATTRIBUTES)
    assert read("p.bin")[0] == 0 and set(np.unique(draw_nes(16))) == {0x0F, 0x30}


@pytest.mark.parametrize("colors", [[(0xD8, 0x28, 0x00), (0x5C, 0x94, 0xFC), (0x00, 0xA8, 0x00)],
                                    [(0xB5, 0x31, 0x20), (0x92, 0x90, 0xFF), (0x0C, 0x93, 0x00)],
                                    [(0xF8, 0x38, 0x00), (0x68, 0x88, 0xFC), (0x00, 0xA8, 0x00)]],
                         ids=["fceux", "mesen", "classic"])
def test_art_in_an_emulators_palette_gets_its_numbers(run, colors):
    run("png2chr", save_rgb("a.png", spread16(colors)), *RAW_ATTRIBUTES, "--preview", "p.png")
    assert (draw_nes(16) == spread16([0x16, 0x22, 0x1A])).all()
    assert (load_rgba("p.png")[..., :3] == spread16(colors)).all()


def test_near_colors_stay_distinct_and_0d_is_never_used(run):
    run("png2chr", save_rgb("a.png", spread16([BLACK, (1, 1, 1), (2, 2, 2), (3, 3, 3)])), *RAW_ATTRIBUTES)
    shown = set(np.unique(draw_nes(16)))
    assert len(shown) == 4 and 0x0F in shown and 0x0D not in shown


@pytest.mark.parametrize("emphases", [1, 8])
def test_master_palette_file(run, emphases):
    Path("m.pal").write_bytes(bytes(channel for color in RAMP[:64] for channel in color) * emphases)
    save_rgb("a.png", spread16([RAMP[1], RAMP[0x27]]))
    run("png2chr", "a.png", "--master-palette", "m.pal", *RAW_ATTRIBUTES)
    assert (draw_nes(16) == spread16([1, 0x27])).all()
    assert "--master-palette" in run("png2chr", "a.png", "--palette", "m.pal", *RAW, status=1).stderr


def test_every_crowded_area_is_reported_with_its_place(run):
    five = [BLACK, WHITE, RED, GREEN, BLUE]
    save_rgb("title.png", spread16([BLACK], five, [RED], five[::-1]))
    error = run("png2chr", "title.png", *RAW_ATTRIBUTES, status=1).stderr
    assert "title.png:16,0: error: this 16x16 area has 5 colours; the NES allows 4" in error
    assert "title.png:48,0: error" in error and "hint:" in error and raw_outputs() == []


def test_a_color_typo_is_shown(run):
    error = run("png2gba", "a.png", "--transparent", "FFOOFF", *RAW, status=2).stderr
    assert "'FFOOFF'" in error and "character 3 is the letter O" in error


@pytest.mark.parametrize("palette", [[(level,) * 3 for level in (255, 200, 150, 100)],
                                     [(0x9B, 0xBC, 0x0F), (0x8B, 0xAC, 0x0F), (0x30, 0x62, 0x30), (0x0F, 0x38, 0x0F)]])
@pytest.mark.parametrize("used", [[0, 1, 3], [0], [1, 2]])
def test_dmg_shades_follow_the_whole_palette(run, palette, used):
    run("png2gb", save_indexed("a.png", stripes(used), palette), *RAW)
    assert (slots("gb")[0] == stripes(used)).all()
    run("png2gb", save_indexed("a.png", 3 - stripes(used), palette[::-1]), *RAW)
    assert (slots("gb")[0] == stripes(used)).all()


def test_rows_that_repeat_the_clear_color_are_kept(run):
    indices = np.hstack([stripes([0, 1]), stripes([16, 18])])
    run("png2gba", save_indexed("a.png", indices, RAMP[:16] + RAMP[:1] + RAMP[17:32]), *RAW_MAP)
    assert list(read("m.bin", "<u2")) == [0, 0x1001] and (join_tiles(slots("4bpp"), 2) == indices % 16).all()


def test_nes_keeps_the_color_of_a_transparent_entry(run):
    run("png2chr", save_indexed("a.png", stripes([0, 1]), [WHITE, BLACK], transparency=0), *RAW)
    assert list(read("p.bin")[:2]) == [0x30, 0x0F]


def test_the_usual_screen_greens_keep_their_shades(run):
    run("png2gb", save_rgb("a.png", stripes([(0x9B, 0xBC, 0x0F), (0x0F, 0x38, 0x0F)])), *RAW)
    assert (slots("gb")[0] == stripes([0, 3])).all()
