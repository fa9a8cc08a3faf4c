// png2gba --grit: grit's flags are translated into our options, and our arrays are given grit's names.
#pragma once

#include "formats/grit_flags.h"
#include "tools/pictures/picture.h"

// What grit would have made, before it is named and compressed. An array that it would not make is empty.
typedef struct {
    Bytes graphics, map, metatiles, palette;
    Asset *asset; // holds the report so far
} GritArrays;

// Converts the run's one operand. `options` holds what the command line adds, such as --effort.
bool grit_convert(Run *run, const GritFlags *flags, const PictureOptions *options, GritArrays *arrays);

bool grit_run(Run *run, const char *flag_file, const PictureOptions *options);
