// Distinct tiles, where a mirror can stand in for a tile. Start with tileset_new.
#pragma once

#include "libconv/console/tile.h"
#include "libconv/core/intern.h"

// One cell of a map: which tile, shown how.
typedef struct {
    uint32_t tile : 26;
    uint32_t flips : 2;
    uint32_t palette : 4;
} MapCell;

enum { MAP_CELL_TILE_MASK = (1 << 26) - 1 };

typedef struct {
    Tile *tiles;
    size_t count, capacity;
    bool flips;
    Interner shapes; // one of each set of mirrors
    MapCell *shown;  // by shape: the first tile that has it, and the flips between the two
    size_t shown_capacity;
} TileSet;

TileSet tileset_new(Job *job, bool flips);
void tileset_free(TileSet *set);
// Finds the tile or a mirror of it, or else adds it. The cell's palette is 0.
MapCell tileset_add(TileSet *set, const Tile *tile);
// Adds a tile even if it is there already, so that a given set keeps its numbers.
void tileset_append(TileSet *set, const Tile *tile);
bool tileset_find(const TileSet *set, const Tile *tile, MapCell *cell);
