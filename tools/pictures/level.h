// What the picture commands do for levels.
#pragma once

#include "tools/cli/run.h"

struct Picture;

typedef struct {
    Size metatile;
} LevelOptions;

// What one input holds besides its pixels.
typedef struct {
    const char *path;
} Level;

extern const OptionGroup LEVEL_OPTIONS;

// Whether the options ask for metatiles, which take the place of a plain map.
bool level_wanted(const LevelOptions *options);
// Reads one input into picture->mosaics[input] and picture->levels[input]. `unit` is as for read_mosaic.
bool level_read(struct Picture *picture, size_t input, Size unit);
// Adds to picture->asset, after the tiles, the palette and any plain maps.
bool level_describe(struct Picture *picture);
