// A map's tile layers as the one picture that Tiled shows.
#pragma once

#include "formats/levels/tiled/tiled.h"
#include "libconv/levels/stamps.h"

typedef struct {
    Loader loader;      // for the tile sets' images
    const bool *layers; // which to draw; NULL for those that tiled_is_shown picks
    int key;            // a further transparent colour, or -1
    bool indexed;       // keep the images' indices, with 0 where all is clear; otherwise the result is RGBA
} DrawRules;

// Whether it is a layer of tiles or an image, and it and the groups around it are visible.
bool tiled_is_shown(const TiledLayer *layer);
// Refuses what a tile map cannot show: partial opacity, tints, offsets of part of a cell, tiles that
// overhang.
bool tiled_draw(const TiledMap *map, const DrawRules *rules, Stamps *stamps);
