// The Game Boy's registers and memory, for sdcc, as far as the samples use them.
#ifndef GB_H
#define GB_H

#include <stdint.h>
#include <string.h>

#define SCREEN_WIDTH 160
#define SCREEN_HEIGHT 144

#define REG(offset) (*(volatile uint8_t *)(0xFF00 + (offset)))

#define REG_P1 REG(0x00)
#define KEY_RIGHT 0x01
#define KEY_LEFT 0x02
#define KEY_UP 0x04
#define KEY_DOWN 0x08
#define KEY_A 0x10
#define KEY_B 0x20
#define KEY_SELECT 0x40
#define KEY_START 0x80

#define REG_LCDC REG(0x40)
#define LCD_BACKGROUND 0x01
#define LCD_SPRITES 0x02
#define LCD_SPRITES_8X16 0x04
#define LCD_MAP_9C00 0x08
#define LCD_TILES_8000 0x10 // without it, background tile numbers are signed and count from 0x9000
#define LCD_WINDOW 0x20
#define LCD_WINDOW_9C00 0x40
#define LCD_ON 0x80

#define REG_IF REG(0x0F)
#define REG_STAT REG(0x41)
#define REG_SCY REG(0x42)
#define REG_SCX REG(0x43)
#define REG_LY REG(0x44)
#define REG_DMA REG(0x46)
#define REG_BGP REG(0x47)
#define REG_OBP0 REG(0x48)
#define REG_OBP1 REG(0x49)
#define REG_WY REG(0x4A)
#define REG_WX REG(0x4B)
#define REG_IE REG(0xFF)

// Game Boy Color only.
#define REG_VBK REG(0x4F)
#define REG_BCPS REG(0x68)
#define REG_BCPD REG(0x69)
#define REG_OCPS REG(0x6A)
#define REG_OCPD REG(0x6B)
#define PALETTE_AUTO_STEP 0x80

// Free to write while the screen is off, and in the vertical blank.
#define VRAM_TILES ((uint8_t *)0x8000)
#define VRAM_MAP ((uint8_t *)0x9800) // 32x32 cells
#define OAM ((uint8_t *)0xFE00)      // y + 16, x + 8, tile, flags
#define OAM_SPRITES 40

extern uint8_t console;
#define CONSOLE_CGB 0x11

// Returns as the next vertical blank begins. The screen must be on.
static inline void wait_vblank(void) {
    while (REG_LY == SCREEN_HEIGHT)
        continue;
    while (REG_LY != SCREEN_HEIGHT)
        continue;
}

// Turning the screen off outside the vertical blank can harm it.
static inline void screen_off(void) {
    if (REG_LCDC & LCD_ON)
        wait_vblank();
    REG_LCDC = 0;
}

// Four of the buttons, after enough reads for the lines to settle.
static inline uint8_t read_keys(uint8_t group) {
    uint8_t lines = 0;
    REG_P1 = group;
    for (uint8_t i = 0; i < 4; i++)
        lines = REG_P1;
    return ~lines & 0x0F;
}

static inline uint8_t keys_held(void) {
    uint8_t directions = read_keys(0x20);
    return directions | (uint8_t)(read_keys(0x10) << 4);
}

#endif
