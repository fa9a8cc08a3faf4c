// A console's sprite hardware as a row of data.
#pragma once

#include "libconv/console/tile.h"

enum { MAX_SHAPES = 12, MAX_SHAPE_SIDE = 64 };

// How a frame's pieces are listed.
typedef enum { LAYOUT_NESLIB, LAYOUT_OAM, LAYOUT_GBDK, LAYOUT_WORDS } DescriptorLayout;

// neslib walks a frame, and the byte that ends it, with an 8-bit index.
enum { NESLIB_SPRITES = 63 };

typedef struct {
    // `map` has the fields of the bytes tile and attributes, or of the GBA's attributes 2 and 1.
    Mode mode;
    Size shapes[MAX_SHAPES]; // smallest first
    int shape_count;
    bool mixes_shapes; // or else all sprites on the screen have one of them
    int sprite_count;  // in OAM
    int line_limit;    // sprites on one scanline, or cycles
    bool line_counts_cycles;
    Field tall_bank; // replaces `map.bank` for 8x16 sprites, where it has bits
    DescriptorLayout layout;
    const char *oam_order; // of the bytes x, y, tile and attributes, by their initials
} SpriteHardware;

// The GBA's mode depends on `bpp`, 4 or 8.
SpriteHardware sprite_hardware(Target target, int bpp);
// Leaves only this shape. Returns false if the console lacks it.
bool hardware_restrict(SpriteHardware *hardware, Size shape);
// The smallest shape that holds `size`, or NULL.
const Size *hardware_shape_holding(const SpriteHardware *hardware, Size size);

static inline int shape_tiles(Size shape) {
    return shape.width * shape.height / TILE_PIXELS;
}

// The shape field of a GBA sprite: square, wide or tall.
static inline uint32_t gba_shape_field(Size shape) {
    return shape.width == shape.height ? 0 : shape.width > shape.height ? 1 : 2;
}

// Its size field. Squares have 1, 4, 16 and 64 tiles, and the others 2, 4, 8 and 32.
static inline uint32_t gba_size_field(Size shape) {
    uint32_t doublings = (uint32_t)__builtin_ctz((unsigned)shape_tiles(shape));
    return gba_shape_field(shape) ? MIN(doublings - 1, 3) : doublings / 2;
}

// What a sprite takes of each scanline that it is on.
static inline int hardware_line_cost(const SpriteHardware *hardware, Size shape) {
    return hardware->line_counts_cycles ? shape.width : 1;
}

// How many tile numbers one tile takes.
static inline int hardware_tile_step(const SpriteHardware *hardware) {
    return hardware->mode.bpp == 8 ? 2 : 1;
}
