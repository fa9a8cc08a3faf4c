#include "libconv/sprites/hardware.h"

#define SMALL_SHAPES .shapes = {{8, 8}, {8, 16}}, .shape_count = 2
#define GAME_BOY SMALL_SHAPES, .sprite_count = 40, .line_limit = 10, .layout = LAYOUT_OAM, .oam_order = "yxta"
#define GAME_BOY_FIELDS .tile = {0, 8}, .hflip = {13, 1}, .vflip = {14, 1}

// Of each mode, only what differs from the backgrounds'.
static const SpriteHardware CONSOLES[] = {
    [TARGET_NES] = {.mode = {.slot_zero = SLOT_ZERO_BACKDROP,
                             .map = {.tile = {0, 8}, .palette = {8, 2}, .hflip = {14, 1}, .vflip = {15, 1}}},
                    SMALL_SHAPES,
                    .sprite_count = 64,
                    .line_limit = 8,
                    .tall_bank = {0, 1},
                    .layout = LAYOUT_NESLIB,
                    .oam_order = "ytax"},
    [TARGET_GBA] = {.mode =
                        {.slot_zero = SLOT_ZERO_TRANSPARENT,
                         .map = {.tile = {0, 10}, .palette = {12, 4}, .hflip = {28, 1}, .vflip = {29, 1}}},
                    .shapes = {{8, 8},
                               {8, 16},
                               {16, 8},
                               {8, 32},
                               {16, 16},
                               {32, 8},
                               {16, 32},
                               {32, 16},
                               {32, 32},
                               {32, 64},
                               {64, 32},
                               {64, 64}},
                    .shape_count = 12,
                    .mixes_shapes = true,
                    .sprite_count = 128,
                    .line_limit = 1210,
                    .line_counts_cycles = true,
                    .layout = LAYOUT_WORDS},
    [TARGET_GB] = {.mode = {.slot_zero = SLOT_ZERO_TRANSPARENT, .map = {GAME_BOY_FIELDS, .palette = {12, 1}}},
                   GAME_BOY},
    [TARGET_GBC] = {.mode = {.slot_zero = SLOT_ZERO_TRANSPARENT,
                             .map = {GAME_BOY_FIELDS, .palette = {8, 3}, .bank = {11, 1}}},
                    GAME_BOY},
};

SpriteHardware sprite_hardware(Target target, int bpp) {
    SpriteHardware hardware = CONSOLES[target];
    Mode mode = bpp == 8 ? MODE_GBA_8BPP : *mode_of_target(target);
    mode.slot_zero = hardware.mode.slot_zero;
    mode.map = hardware.mode.map;
    if (bpp == 8)
        mode.map.palette.bits = 0;
    mode.palette_count = (int)field_count(mode.map.palette);
    hardware.mode = mode;
    return hardware;
}

bool hardware_restrict(SpriteHardware *hardware, Size shape) {
    const Size *found = hardware_shape_holding(hardware, shape);
    if (!found || found->width != shape.width || found->height != shape.height)
        return false;
    hardware->shapes[0] = shape;
    hardware->shape_count = 1;
    if (hardware->tall_bank.bits && shape.height > TILE_SIDE)
        hardware->mode.map.bank = hardware->tall_bank;
    return true;
}

const Size *hardware_shape_holding(const SpriteHardware *hardware, Size size) {
    for (const Size *shape = hardware->shapes; shape < hardware->shapes + hardware->shape_count; shape++)
        if (shape->width >= size.width && shape->height >= size.height)
            return shape;
    return NULL;
}
