// A console's graphics mode as a row of data. Flip support and index ranges derive from its bit fields.
#pragma once

#include "libconv/core/bytes.h"

typedef enum { TARGET_NES, TARGET_GBA, TARGET_GB, TARGET_GBC, TARGET_TIC } Target;

typedef enum {
    COLORS_MASTER, // a number into the NES master palette
    COLORS_SHADES, // 0 (white) to 3 (black)
    COLORS_BGR555,
    COLORS_RGB888,
} ColorModel;

typedef enum {
    SLOT_ZERO_BACKDROP,    // one colour, shared by all palettes
    SLOT_ZERO_TRANSPARENT, // lower layers show through
    SLOT_ZERO_FREE,        // a slot like any other
} SlotZero;

// Bits of a hardware word. With no bits, the console lacks the feature.
typedef struct {
    int shift, bits;
} Field;

typedef struct {
    int size;   // bytes an entry
    bool split; // the second byte lies in an attribute map of its own
    Field tile, bank, palette, hflip, vflip;
} MapFormat;

typedef struct {
    const char *name;  // as `retroconv topng` and tests call it
    const char *title; // "the NES", for messages
    Target target;
    ColorModel colors;
    SlotZero slot_zero;
    int bpp;
    int plane_group; // bit planes that alternate row by row; 0 for packed pixels, leftmost in the low bits
    int palette_count;
    int area_size; // pixels, each way, that share a palette in a map; above 8, they use attribute bytes
    Size screen;   // in pixels
    Size sprite;   // the largest
    int alignment; // of data that the console copies or unpacks
    MapFormat map;
} Mode;

extern const Mode MODE_NES, MODE_GBA_4BPP, MODE_GBA_8BPP, MODE_GBA_AFFINE, MODE_DMG, MODE_CGB, MODE_TIC;

// The usual background mode of a target.
const Mode *mode_of_target(Target target);

static inline uint32_t field_count(Field field) {
    return 1U << field.bits;
}

static inline uint32_t field_put(Field field, uint32_t value) {
    return (value & (field_count(field) - 1)) << field.shift;
}

static inline uint32_t field_get(Field field, uint32_t word) {
    return (word >> field.shift) & (field_count(field) - 1);
}

static inline int mode_palette_size(const Mode *mode) {
    return 1 << mode->bpp;
}

static inline int mode_tile_bytes(const Mode *mode) {
    return mode->bpp * 8;
}

static inline int mode_tile_limit(const Mode *mode) {
    return 1 << (mode->map.tile.bits + mode->map.bank.bits);
}

static inline bool mode_flips(const Mode *mode) {
    return mode->map.hflip.bits > 0;
}
