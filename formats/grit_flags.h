// The flags of a .grit file that GBA projects use.
#pragma once

#include "libconv/codecs/codec.h"

// Flags that take a number.
typedef enum {
    GRIT_BPP,
    GRIT_UNIT, // bits in an element of the graphics array
    GRIT_MAP_OFFSET,
    GRIT_MAP_PALETTE,
    GRIT_PALETTE_COUNT,
    GRIT_PALETTE_START,
    GRIT_PALETTE_END,
    GRIT_CLEAR_INDEX,
    GRIT_META_WIDTH,
    GRIT_META_HEIGHT,
    GRIT_LEFT,
    GRIT_TOP,
    GRIT_WIDTH,
    GRIT_HEIGHT,
    GRIT_RIGHT,
    GRIT_BOTTOM,
    GRIT_KEY, // an Rgb
    GRIT_NUMBER_COUNT,
} GritNumber;

typedef enum { GRIT_GRAPHICS, GRIT_MAP, GRIT_PALETTE, GRIT_PART_COUNT } GritPart;

enum { GRIT_ABSENT = -1 };

typedef struct {
    int numbers[GRIT_NUMBER_COUNT]; // GRIT_ABSENT where the file does not say
    bool wanted[GRIT_PART_COUNT];
    Codec codecs[GRIT_PART_COUNT];
    bool bitmap, header;
    bool all_opaque;                               // -gT!
    bool share_tiles, share_flips, share_palettes; // -mR
    char layout;                                   // f, s or a
    char file_type;                                // s, c or b
    const char *symbol;                            // or NULL
} GritFlags;

// As in grit, the first of two equal flags counts. Every other flag is an error that names it.
bool grit_flags_read(Job *job, const char *file, Bytes bytes, GritFlags *flags);
