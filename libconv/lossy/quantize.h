// Fits any picture, for the least squared error in RGB.
#pragma once

#include "libconv/lossy/dither.h"

// Chooses palettes and, if there are more than `limit` (0 for none), tiles. `inks` is NULL unless the art's
// colours are few enough to tell apart.
bool quantize_pictures(Job *job, const SceneRules *rules, const Mosaic *mosaics, size_t count,
                       const Inks *inks, size_t limit, Dither dither, Scene *scene);
// Brings a scene down to `limit` tiles, and keeps its palettes.
bool quantize_tiles(Job *job, const SceneRules *rules, size_t limit, Scene *scene);
