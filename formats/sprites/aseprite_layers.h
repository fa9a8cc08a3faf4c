// The layers and cels of an .aseprite file, and how they flatten into a picture.
#pragma once

#include "libconv/picture/image.h"

typedef struct {
    const char *name;
    bool visible; // with the groups that it is in
    bool background;
    int opacity;
    const char *obstacle; // why it cannot be flattened, or NULL
    uint32_t tileset;
} Layer;

typedef struct {
    uint32_t id;
    Size tile;
    uint32_t count;
    Bytes packed;
    uint8_t *pixels; // once unpacked
} AseTileset;

typedef enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILEMAP } CelType;
enum { TILE_ID, TILE_FLIP_X, TILE_FLIP_Y, TILE_DIAGONAL, TILE_MASKS };

typedef struct {
    int layer, z_index, opacity;
    CelType type; // a linked cel becomes a copy of the one that it names
    Rect bounds;  // a tilemap's size is in tiles
    int tile_bytes;
    uint32_t masks[TILE_MASKS];
    Bytes data;
} Cel;

typedef struct {
    Job *job;
    const char *file;
    Size size;
    int pixel_size; // 1 indexed, 2 grey and alpha, 4 RGBA
    int clear_index;
    Layer *layers;
    size_t layer_count, layer_capacity;
    AseTileset *tilesets;
    size_t tileset_count, tileset_capacity;
} Stack;

// The bytes that drawing the cel unpacks and the pixels that it visits, in all.
int64_t cel_work(const Stack *stack, const Cel *cel);
// Draws one frame's cels, which it sorts. The picture is indexed if the file is and nothing is translucent.
bool stack_flatten(Stack *stack, const PixelFormat *palette, Cel *cels, size_t count, Image *picture);
