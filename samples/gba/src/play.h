// One game, from the landing to the lighthouse.
#pragma once

#include <stdbool.h>

// Returns, with the screen black, whether the player won.
bool play(void);
