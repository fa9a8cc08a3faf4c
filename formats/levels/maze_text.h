// Mazes typed as text, a character for each cell.
#pragma once

#include "formats/levels/legend.h"

// Gives the level its cells. `width` is 0 to take it from the longest row.
bool maze_read(Bytes bytes, const Legend *legend, int width, Level *level);
