// The three creatures that would put a candle out.
#pragma once

#include "things.h"

void update_drip(Thing *drip);
void update_moth(Thing *moth);
void update_toad(Thing *toad);
// Takes one from a foe's health. The last one scores.
void foe_hit(Thing *foe);
