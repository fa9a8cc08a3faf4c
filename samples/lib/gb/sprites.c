#include "sprites.h"

enum { SLOTS = 40, FRAME_END = 0x80, SCREEN_WIDTH = 160, SCREEN_HEIGHT = 144, BIAS_X = 8, BIAS_Y = 16 };

static uint8_t *slot;
static uint8_t room, sprite_height;

void sprites_begin(uint8_t *oam, uint8_t height) {
    slot = oam;
    room = SLOTS;
    sprite_height = height;
}

void sprite_draw(const uint8_t *frame, int16_t x, int16_t y, uint8_t flags) {
    x += flags & SPRITE_HFLIP ? BIAS_X - 8 : BIAS_X;
    y += flags & SPRITE_VFLIP ? BIAS_Y - sprite_height : BIAS_Y;
    for (; room && *frame != FRAME_END; frame += 4) {
        uint16_t top = flags & SPRITE_VFLIP ? y - (int8_t)frame[0] : y + (int8_t)frame[0];
        uint16_t left = flags & SPRITE_HFLIP ? x - (int8_t)frame[1] : x + (int8_t)frame[1];
        if (top >= SCREEN_HEIGHT + BIAS_Y || left >= SCREEN_WIDTH + BIAS_X)
            continue;
        *slot++ = (uint8_t)top;
        *slot++ = (uint8_t)left;
        *slot++ = frame[2];
        *slot++ = frame[3] ^ flags;
        room--;
    }
}

void sprites_end(void) {
    for (; room; room--, slot += 4)
        *slot = 0;
}
