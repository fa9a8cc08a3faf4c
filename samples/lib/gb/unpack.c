#include "unpack.h"

static const uint8_t *next;
static uint8_t is_neslib, tag, value;
static uint8_t left, is_run; // of the current block

void unpack_start(const uint8_t *stream, uint8_t codec) {
    next = stream;
    is_neslib = codec == CODEC_NESLIB;
    if (is_neslib)
        tag = *next++;
    left = 0;
}

static void start_neslib_block(void) {
    is_run = *next == tag;
    left = is_run ? next[1] : 1;
    if (is_run)
        next += 2;
}

static void start_packbits_block(void) {
    uint8_t control;
    do
        control = *next++;
    while (control == 0x80);
    is_run = control & 0x80;
    left = is_run ? (uint8_t)(1 - control) : (uint8_t)(control + 1);
    if (is_run)
        value = *next++;
}

void unpack_next(uint8_t *to, uint16_t count) {
    for (; count; count--, left--) {
        if (!left && is_neslib)
            start_neslib_block();
        else if (!left)
            start_packbits_block();
        if (!is_run)
            value = *next++;
        *to++ = value;
    }
}
