// Draws oamgen's Game Boy frames (--layout oam, the default). For sdcc, with no library.
#pragma once

#include <stdint.h>

// Flags for sprite_draw, XORed into every piece. Bits 0 to 2 change the colour palette.
#define SPRITE_OBP1 0x10
#define SPRITE_HFLIP 0x20
#define SPRITE_VFLIP 0x40
#define SPRITE_BEHIND 0x80

// Starts a picture in `oam`, the 160 bytes that the game copies to OAM. `height` is 8 or 16.
void sprites_begin(uint8_t *oam, uint8_t height);
// Draws a frame with its pivot at x, y. Pieces off the screen, or that find OAM full, are left out.
void sprite_draw(const uint8_t *frame, int16_t x, int16_t y, uint8_t flags);
// Hides the slots that were not used.
void sprites_end(void);
