"""The start-up code in samples/lib, and the emulator driver that the other tests trust."""

import numpy as np
import pytest

from libretro import Cgb, Dmg, Gba, Nes
from roms import gb_rom, gba_rom, nes_rom

NES_CODE = """
    lda #$3F
    sta PPUADDR
    lda #0
    sta PPUADDR
    lda #$21
    sta PPUDATA
    lda #0
    sta PPUADDR
    sta PPUADDR
    lda #1
    sta SND_CHN
    lda #$BF
    sta SQ1_VOL
    sta SQ1_LO
    lda #0
    sta SQ1_HI
    lda #CTRL_NMI
    sta PPUCTRL
"""
NES_NMI = """
    inc $10
    ldx #1
    stx JOY1
    dex
    stx JOY1
@button:
    lda JOY1
    lsr a
    rol $11
    inx
    cpx #8
    bne @button
"""


@pytest.mark.parametrize("chr_data", [b"tiles", None])
def test_both_nes_assemblers_make_the_same_rom(chr_data):
    roms = [nes_rom(NES_CODE, chr_data=chr_data, assembler=name).read_bytes() for name in ("ca65", "asm6")]
    assert roms[0] == roms[1]
    assert len(roms[0]) == 16 + 0x8000 + (0x2000 if chr_data else 0)


def test_nes_picture_sound_buttons_and_states():
    rom = nes_rom(NES_CODE, nmi=NES_NMI)
    with Nes(rom) as nes, Nes(rom, pal=True) as pal:
        assert (round(nes.fps), round(pal.fps)) == (60, 50)
        assert (nes.run(10, "a left").screen() == 0x21).all()
        assert np.ptp(nes.audio()) > 1000
        assert nes.read(0x11, 2) == b"\x82\0"
        state, frames = nes.save_state(), nes.peek(0x10)
        assert nes.run(5).peek(0x10) == frames + 5
        nes.load_state(state)
        assert nes.run(1).peek(0x10) == frames + 1


def test_gba_variables_buttons_and_header():
    rom = gba_rom("""
        volatile int color = 0x1234, zero;
        EWRAM volatile unsigned keys;
        IWRAM_CODE static int third(int value) { return value / (3 + zero); }
        int main(void) {
            REG_DISPCNT = 0;
            BG_PALETTE[0] = third(color * 3);
            for (;;)
                keys = keys_held();
        }""")
    header = rom.read_bytes()[:0xC0]
    assert (header[3], header[0xB2], (0x19 + sum(header[0xA0:0xBE])) % 256) == (0xEA, 0x96, 0)
    with Gba(rom) as gba:
        assert (gba.run(5, "b l").screen() == 0x1234).all()
        assert gba.peek(0x02000000, 4) == 0x202


def test_game_boy_variables_buttons_and_models():
    rom = gb_rom("""
        uint8_t shade = 2, zero;
        void main(void) {
            screen_off();
            memset(VRAM_TILES, 0, 0x2000);
            REG_BGP = shade + zero;
            REG_BCPS = PALETTE_AUTO_STEP;
            REG_BCPD = 0x34;
            REG_BCPD = 0x12;
            REG_LCDC = LCD_ON | LCD_BACKGROUND;
            *(uint8_t *)0xC000 = console;
            for (;;)
                *(volatile uint8_t *)0xC001 = keys_held();
        }""", cgb=True)
    for model, color, identity in (Dmg, 2, 0x01), (Cgb, 0x1234, 0x11):
        with model(rom) as game_boy:
            assert (game_boy.run(20, "start up").screen() == color).all()
            assert list(game_boy.read(0xC000, 2)) == [identity, 0x84]
