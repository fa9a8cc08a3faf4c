// Any kind of level file, read by the shared options.
#pragma once

#include "formats/levels/tiled/tiled.h"
#include "tools/levels/options.h"

// Reads the bytes as a Tiled map if they are one. Otherwise it leaves `map` zeroed.
bool input_read_map(Run *run, const char *path, Bytes bytes, TiledMap *map);
// Makes a level of that map or, if it is zeroed, of the bytes as a mask picture, CSV or maze text.
bool input_read_level(Run *run, const CellOptions *options, const char *path, Bytes bytes,
                      const TiledMap *map, Level *level);
// For each layer, whether one of the names chooses it. Returns NULL after recording an error.
bool *input_choose_layers(const TiledMap *map, TiledLayerKind kind, const StringList *names);
