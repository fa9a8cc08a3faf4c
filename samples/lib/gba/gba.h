// The Game Boy Advance's registers and memory, as far as the samples use them.
#ifndef GBA_H
#define GBA_H

#include <stddef.h>
#include <stdint.h>

#define SCREEN_WIDTH 240
#define SCREEN_HEIGHT 160

#define IWRAM_CODE __attribute__((section(".iwram"), long_call, target("arm"), noinline))
#define EWRAM __attribute__((section(".ewram"))) // not initialised

#define REG16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define REG32(offset) (*(volatile uint32_t *)(0x04000000 + (offset)))

#define REG_DISPCNT REG16(0x000)
#define DISPLAY_MODE(n) (n)
#define DISPLAY_SPRITES_1D 0x0040
#define DISPLAY_BLANK 0x0080
#define DISPLAY_BG(n) (0x0100 << (n))
#define DISPLAY_SPRITES 0x1000

#define REG_DISPSTAT REG16(0x004)
#define REG_VCOUNT REG16(0x006)

#define REG_BGCNT(n) REG16(0x008 + 2 * (n))
#define BG_PRIORITY(n) (n)
#define BG_CHARBLOCK(n) ((n) << 2)
#define BG_8BPP 0x0080
#define BG_SCREENBLOCK(n) ((n) << 8)
#define BG_WRAP 0x2000
#define BG_SIZE(n) ((n) << 14)

#define REG_BGHOFS(n) REG16(0x010 + 4 * (n))
#define REG_BGVOFS(n) REG16(0x012 + 4 * (n))
#define REG_BG2PA REG16(0x020)
#define REG_BG2PB REG16(0x022)
#define REG_BG2PC REG16(0x024)
#define REG_BG2PD REG16(0x026)
#define REG_BG2X REG32(0x028)
#define REG_BG2Y REG32(0x02C)

#define REG_KEYINPUT REG16(0x130)
#define KEY_A 0x001
#define KEY_B 0x002
#define KEY_SELECT 0x004
#define KEY_START 0x008
#define KEY_RIGHT 0x010
#define KEY_LEFT 0x020
#define KEY_UP 0x040
#define KEY_DOWN 0x080
#define KEY_R 0x100
#define KEY_L 0x200

#define BG_PALETTE ((volatile uint16_t *)0x05000000)
#define OBJ_PALETTE ((volatile uint16_t *)0x05000200)
#define VRAM ((volatile uint16_t *)0x06000000)
#define CHARBLOCK(n) (VRAM + 0x2000 * (n))
#define SCREENBLOCK(n) (VRAM + 0x400 * (n))
#define SPRITE_TILES CHARBLOCK(4)
#define OAM ((volatile uint16_t *)0x07000000) // four halfwords a sprite
#define OAM_SPRITES 128
#define ATTR0_HIDDEN 0x0200

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

// Copies `size` bytes as halfwords, because video memory does not take single bytes.
static inline void copy16(volatile uint16_t *to, const void *from, size_t size) {
    typedef uint16_t __attribute__((may_alias)) Halfword;
    for (size_t i = 0; i < size / 2; i++)
        to[i] = ((const Halfword *)from)[i];
}

static inline unsigned keys_held(void) {
    return ~REG_KEYINPUT & 0x3FFU;
}

// Returns as the next vertical blank begins.
static inline void wait_vblank(void) {
    while (REG_VCOUNT >= SCREEN_HEIGHT)
        continue;
    while (REG_VCOUNT < SCREEN_HEIGHT)
        continue;
}

#endif
