// A grid of tile numbers, as Tiled and spreadsheets export one: from 0, with -1 or nothing for an empty cell.
#pragma once

#include "formats/levels/legend.h"
#include "formats/levels/tiled/tiled.h"

// Whether the name says that this is such a grid.
bool csv_detect(const char *file);
// As a map of one layer, with 1x1 tiles and no tile set. `lines` gets the line of each row.
bool csv_read(Job *job, const char *file, Bytes bytes, TiledMap *map, const int **lines);
// Gives the level its cells, by the legend. Without one, any tile is a wall if some cells are -1;
// otherwise 0 is open and 1 is a wall.
bool csv_read_level(Bytes bytes, const Legend *legend, Level *level);
