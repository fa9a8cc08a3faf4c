#include "libconv/console/mode.h"

const Mode MODE_NES = {
    .name = "nes",
    .title = "the NES",
    .target = TARGET_NES,
    .colors = COLORS_MASTER,
    .slot_zero = SLOT_ZERO_BACKDROP,
    .bpp = 2,
    .plane_group = 1,
    .palette_count = 4,
    .area_size = 16,
    .screen = {256, 240},
    .sprite = {8, 16},
    .alignment = 1,
    .map = {.size = 1, .tile = {0, 8}},
};

#define GBA_COMMON                                                                                           \
    .target = TARGET_GBA, .colors = COLORS_BGR555, .slot_zero = SLOT_ZERO_TRANSPARENT, .area_size = 8,       \
    .screen = {240, 160}, .sprite = {64, 64}, .alignment = 4

const Mode MODE_GBA_4BPP = {
    GBA_COMMON,
    .name = "gba4",
    .title = "the GBA at 4bpp",
    .bpp = 4,
    .palette_count = 16,
    .map = {.size = 2, .tile = {0, 10}, .hflip = {10, 1}, .vflip = {11, 1}, .palette = {12, 4}},
};

const Mode MODE_GBA_8BPP = {
    GBA_COMMON, .name = "gba8",     .title = "the GBA at 8bpp",
    .bpp = 8,   .palette_count = 1, .map = {.size = 2, .tile = {0, 10}, .hflip = {10, 1}, .vflip = {11, 1}},
};

const Mode MODE_GBA_AFFINE = {
    GBA_COMMON, .name = "gba-affine", .title = "a GBA affine background",
    .bpp = 8,   .palette_count = 1,   .map = {.size = 1, .tile = {0, 8}},
};

#define GAME_BOY_COMMON                                                                                      \
    .slot_zero = SLOT_ZERO_FREE, .bpp = 2, .plane_group = 2, .area_size = 8, .screen = {160, 144},           \
    .sprite = {8, 16}, .alignment = 1

const Mode MODE_DMG = {
    GAME_BOY_COMMON,
    .name = "dmg",
    .title = "the Game Boy",
    .target = TARGET_GB,
    .colors = COLORS_SHADES,
    .palette_count = 1,
    .map = {.size = 1, .tile = {0, 8}},
};

const Mode MODE_CGB = {
    GAME_BOY_COMMON,
    .name = "cgb",
    .title = "the Game Boy Color",
    .target = TARGET_GBC,
    .colors = COLORS_BGR555,
    .palette_count = 8,
    .map = {.size = 2,
            .split = true,
            .tile = {0, 8},
            .palette = {8, 3},
            .bank = {11, 1},
            .hflip = {13, 1},
            .vflip = {14, 1}},
};

const Mode MODE_TIC = {
    .name = "tic",
    .title = "TIC-80",
    .target = TARGET_TIC,
    .colors = COLORS_RGB888,
    .slot_zero = SLOT_ZERO_FREE,
    .bpp = 4,
    .palette_count = 1,
    .area_size = 8,
    .screen = {240, 136},
    .sprite = {8, 8},
    .alignment = 1,
    .map = {.size = 1, .tile = {0, 8}},
};

const Mode *mode_of_target(Target target) {
    static const Mode *const modes[] = {[TARGET_NES] = &MODE_NES,
                                        [TARGET_GBA] = &MODE_GBA_4BPP,
                                        [TARGET_GB] = &MODE_DMG,
                                        [TARGET_GBC] = &MODE_CGB,
                                        [TARGET_TIC] = &MODE_TIC};
    return modes[target];
}
