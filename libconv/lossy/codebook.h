// Shows a canvas with a limited number of tiles, for the least squared error in RGB.
#pragma once

#include "libconv/lossy/dither.h"

// `fit` is the canvas as it would be with no limit, and becomes one with at most `limit` different tiles,
// counting those of rules->existing. Free slots follow the tiles. Fails if transparency cannot be kept.
bool codebook_fit(Job *job, const SceneRules *rules, const Canvas *canvas, size_t limit, Dither dither,
                  Paints *paints, Fit *fit);
