// The hero's embers and the toads' spit.
#pragma once

#include "things.h"

// Throws in that direction, or at the foe that is most nearly in it.
void throw_ember(Point from, int angle);
void update_ember(Thing *ember);
void update_spit(Thing *spit);
