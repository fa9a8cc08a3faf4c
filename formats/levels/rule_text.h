// The text of tile rules (`wall up !down = 3`) and of class lists (`air,solid,water=4`).
#pragma once

#include "formats/levels/entries.h"
#include "libconv/levels/classes.h"
#include "libconv/levels/neighbours.h"

bool rules_read(Entries *entries, const Level *level, TileRule **rules, size_t *count);
// Adds the names to the level. `classes` comes with `flags` and `bits` set; 0 bits means the fewest that do.
bool classes_read(Entries *entries, Level *level, Classes *classes);
