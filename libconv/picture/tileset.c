#include "libconv/picture/tileset.h"

#include <string.h>

TileSet tileset_new(Job *job, bool flips) {
    return (TileSet){.flips = flips, .shapes = {.job = job, .key_size = sizeof(Tile)}};
}

void tileset_free(TileSet *set) {
    job_free(set->shapes.job, set->tiles);
    job_free(set->shapes.job, set->shown);
    intern_free(&set->shapes);
}

// The least of a tile's mirrors names them all. Returns the flips that give it.
static unsigned shape_of(const TileSet *set, const Tile *tile, Tile *shape) {
    unsigned best = 0;
    *shape = *tile;
    for (int flips = 1; set->flips && flips <= (FLIP_H | FLIP_V); flips++) {
        Tile mirror = tile_flipped(tile, flips);
        if (memcmp(&mirror, shape, sizeof mirror) < 0) {
            *shape = mirror;
            best = (unsigned)flips;
        }
    }
    return best;
}

static MapCell cell_showing(const TileSet *set, uint32_t shape, unsigned flips) {
    MapCell cell = set->shown[shape];
    cell.flips = (cell.flips ^ flips) & 3;
    return cell;
}

static MapCell insert(TileSet *set, const Tile *tile, bool always) {
    Job *job = set->shapes.job;
    Tile least;
    unsigned flips = shape_of(set, tile, &least);
    size_t known = set->shapes.count;
    uint32_t shape = intern(&set->shapes, &least);
    if (shape == known) {
        set->shown = job_grow(job, set->shown, &set->shown_capacity, known + 1, sizeof(MapCell));
        set->shown[shape] = (MapCell){.tile = set->count & MAP_CELL_TILE_MASK, .flips = flips & 3};
    }
    if (shape == known || always) {
        set->tiles = job_grow(job, set->tiles, &set->capacity, set->count + 1, sizeof(Tile));
        set->tiles[set->count++] = *tile;
    }
    return cell_showing(set, shape, flips);
}

MapCell tileset_add(TileSet *set, const Tile *tile) {
    return insert(set, tile, false);
}

void tileset_append(TileSet *set, const Tile *tile) {
    insert(set, tile, true);
}

bool tileset_find(const TileSet *set, const Tile *tile, MapCell *cell) {
    Tile least;
    unsigned flips = shape_of(set, tile, &least);
    uint32_t shape = intern_find(&set->shapes, &least);
    if (shape == INTERN_ABSENT)
        return false;
    *cell = cell_showing(set, shape, flips);
    return true;
}
