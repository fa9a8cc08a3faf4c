// A converted sheet as an asset.
#pragma once

#include "libconv/core/asset.h"
#include "libconv/sprites/descriptor.h"

// Adds the descriptors, animations, hit boxes and their constants, also for each mirror within `flips`.
bool describe_sprites(Asset *asset, const Encoding *encoding, const SpriteSet *set, int flips);
// Adds the budgets, and the report's "frames" and "animations".
void report_sprites(Asset *asset, const Encoding *encoding, const SpriteSet *set, bool in_full);
