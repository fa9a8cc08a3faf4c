// Brings a scene that has a few tiles too many within a limit, by changing few pixels.
#pragma once

#include "libconv/picture/convert.h"

// Shows rare tiles with the tiles most like them; colours and transparency stay as they are. Returns false,
// with the scene unchanged and no error, if that would change more than `most_pixels`.
bool merge_tiles(Job *job, const SceneRules *rules, size_t limit, int64_t most_pixels, Scene *scene);
