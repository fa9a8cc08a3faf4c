// Art that has more colours than the console shows at once, but the extra ones in few pixels.
#pragma once

#include "libconv/picture/convert.h"

// Copies of the mosaics in which the rarest colours are painted over with the nearest of the others. NULL if
// the colours are few enough already, or if more than `most_pixels` would change.
Mosaic *without_stray_colors(Job *job, const ColorRules *rules, const Mosaic *mosaics, size_t count,
                             int64_t most_pixels);
