// The text of tile rules (`wall up !down = 3`), class lists (`air,solid,water=4`) and field lists (`x:u8,y`).
#pragma once

#include "formats/levels/entries.h"
#include "libconv/levels/cells/classes.h"
#include "libconv/levels/cells/neighbours.h"
#include "libconv/levels/objects/spawns.h"

bool rules_read(Entries *entries, const Level *level, TileRule **rules, size_t *count);
// Fills level->classes, which comes with `flags` and `bits` set; 0 bits means the fewest that do.
bool classes_read(Entries *entries, Level *level);
// Fields of a spawn table: `NAME[*SCALE][:TYPE][=DEFAULT]`.
bool fields_read(Entries *entries, SpawnRules *rules);
