// Orthogonal maps of the Tiled editor, from TMX or JSON, with their tile sets and templates.
#pragma once

#include "formats/loader.h"
#include "libconv/levels/objects/object.h"

// A gid is a tile's number among all the map's tile sets, from 1, and these flags. 0 is an empty cell.
#define GID_FLIP_H 0x80000000U
#define GID_FLIP_V 0x40000000U
#define GID_DIAGONAL 0x20000000U // swap x and y, before the flips
#define GID_NUMBER 0x0fffffffU

// A tile about which its set says something.
typedef struct {
    int id;
    const char *type; // its class, or ""
    Properties properties;
    const char *image; // in a collection of images; otherwise NULL
    Rect part;         // of that image; all of it if the width is 0
    int first_frame;   // its own id unless it is animated
} TiledTile;

typedef struct {
    const char *name;
    uint32_t first_gid;
    const char *image; // a path to load; NULL for a collection of images
    int key;           // the image's transparent colour, or -1
    Size tile;
    int margin, spacing;
    int columns, tile_count; // as the file says; 0 if it does not
    Point offset;
    bool fits_grid;        // tiles are scaled to the map's cells
    const char *alignment; // of its objects
    TiledTile *tiles;      // by id
    size_t described;
} TiledSet;

typedef enum { LAYER_TILES, LAYER_OBJECTS, LAYER_IMAGE, LAYER_GROUP } TiledLayerKind;

typedef struct TiledLayer {
    TiledLayerKind kind;
    const char *name, *type;
    Properties properties;
    const struct TiledLayer *group; // or NULL
    bool visible;                   // by its own flag
    // These take in the groups around it.
    double opacity, offset_x, offset_y;
    bool tinted; // or blended
    Object *objects;
    size_t object_count;
    const struct Node *node; // holds the cells, still encoded
    const uint32_t *gids;    // in place of `node`, for a map that was CSV
} TiledLayer;

typedef struct {
    Job *job;
    const char *file;
    Size tile;
    Rect extent; // in cells; for an infinite map, the box around all non-empty ones
    bool infinite;
    TiledSet *sets; // by first gid
    size_t set_count;
    TiledLayer *layers; // from the bottom; a group comes before its members
    size_t layer_count;
} TiledMap;

// Whether the name or the first bytes say that this is a Tiled map.
bool tiled_detect(const char *file, Bytes bytes);
// Loads external tile sets and templates, but no images.
bool tiled_read(Job *job, const char *file, Bytes bytes, const Loader *loader, TiledMap *map);

// Decodes a tile layer: a gid for each cell of the extent, row by row, for the caller to job_free. An offset
// of whole cells moves them; any other is left out.
bool tiled_gids(const TiledMap *map, const TiledLayer *layer, uint32_t **gids);
// Whether a layer's offset is whole cells, and how many.
bool tiled_shift(const TiledMap *map, const TiledLayer *layer, Point *shift);
// A cell of the extent, with the coordinates that Tiled shows for it.
Place tiled_place(const TiledMap *map, size_t cell);

// The set that a gid belongs to, or NULL.
const TiledSet *tiled_set(const TiledMap *map, uint32_t gid);
// What the set says about one of its tiles, or NULL.
const TiledTile *tiled_tile(const TiledSet *set, int id);
// Whether it is called `name`, as same_name compares them, or "group/name".
bool tiled_is_called(const TiledLayer *layer, const char *name);
// The names of the layers of one kind, for messages.
const char *tiled_list_layers(const TiledMap *map, TiledLayerKind kind);
// Sets `chosen[i]` for each layer of this kind that is called `name` or "group/name", or lies in such a
// group. Fails, listing the layers, if there is none.
bool tiled_choose(const TiledMap *map, TiledLayerKind kind, const char *name, bool *chosen);

// A gid's tile within its set.
static inline int tiled_id(const TiledSet *set, uint32_t gid) {
    return (int)((gid & GID_NUMBER) - set->first_gid);
}

static inline size_t tiled_cell_count(const TiledMap *map) {
    return (size_t)map->extent.width * (size_t)map->extent.height;
}
