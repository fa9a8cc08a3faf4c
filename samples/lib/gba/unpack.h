// Unpacks --compress output with the BIOS: unpack(CHARBLOCK(0), level_tiles, LEVEL_TILES_CODEC).
#ifndef UNPACK_H
#define UNPACK_H

#include "gba.h"

enum {
    CODEC_STORED = 0x03,
    CODEC_LZ77 = 0x10,
    CODEC_LZ77_WRAM = 0x11,
    CODEC_HUFF4 = 0x24,
    CODEC_HUFF8 = 0x28,
    CODEC_RLE = 0x30,
    CODEC_DIFF8 = 0x81,
    CODEC_DIFF16 = 0x82,
};

#ifdef __thumb__
#define BIOS_NUMBER(call) (call)
#else
#define BIOS_NUMBER(call) ((call) << 16)
#endif

#define BIOS_UNPACK(call, to, from)                                                                          \
    do {                                                                                                     \
        register const void *r0 __asm__("r0") = (from);                                                      \
        register volatile void *r1 __asm__("r1") = (to);                                                     \
        __asm__ volatile("swi %2" : "+r"(r0), "+r"(r1) : "i"(BIOS_NUMBER(call)) : "r2", "r3", "memory");     \
    } while (0)

// `to` may be video memory, except for CODEC_LZ77_WRAM. It is aligned to 4, with room for the
// unpacked size rounded up to 4.
static inline void unpack(volatile void *to, const void *from, int codec) {
    const uint8_t *header = from;
    switch (codec) {
    case CODEC_LZ77:
        BIOS_UNPACK(0x12, to, from);
        break;
    case CODEC_LZ77_WRAM:
        BIOS_UNPACK(0x11, to, from);
        break;
    case CODEC_HUFF4:
    case CODEC_HUFF8:
        BIOS_UNPACK(0x13, to, from);
        break;
    case CODEC_RLE:
        BIOS_UNPACK(0x15, to, from);
        break;
    case CODEC_DIFF8:
        BIOS_UNPACK(0x17, to, from);
        break;
    case CODEC_DIFF16:
        BIOS_UNPACK(0x18, to, from);
        break;
    case CODEC_STORED:
        copy16(to, header + 4, (size_t)(header[1] | header[2] << 8 | header[3] << 16));
        break;
    }
}

#endif
