// GBA modes 3 and 5: 15-bit pixels, with no palette and no tiles.
#pragma once

#include "tools/pictures/picture.h"

// Converts the run's one operand into `*asset`, which is not yet emitted. Sets run->preview if one is asked
// for.
bool direct_bitmap_convert(Run *run, const PictureOptions *options, Asset **asset);
