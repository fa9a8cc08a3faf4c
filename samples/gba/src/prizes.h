// The things that wait for the hero to walk into them.
#pragma once

#include "things.h"

void update_star(Thing *star);
void update_oil(Thing *oil);
void update_key(Thing *key);
void update_goal(Thing *goal);
