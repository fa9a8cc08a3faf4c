// Looking things up in a map that has been read.
#include "formats/levels/tiled/tiled.h"
#include "libconv/core/buffer.h"
#include "libconv/levels/level.h"

#include <stdlib.h>
#include <string.h>

Place tiled_place(const TiledMap *map, size_t cell) {
    return at_pixel(map->file, map->extent.x + (int)(cell % (size_t)map->extent.width),
                    map->extent.y + (int)(cell / (size_t)map->extent.width));
}

const TiledSet *tiled_set(const TiledMap *map, uint32_t gid) {
    for (size_t i = map->set_count; i-- > 0;)
        if (map->sets[i].first_gid <= (gid & GID_NUMBER))
            return &map->sets[i];
    return NULL;
}

static int compare_with_id(const void *id, const void *tile) {
    return *(const int *)id - ((const TiledTile *)tile)->id;
}

const TiledTile *tiled_tile(const TiledSet *set, int id) {
    return set->described ? bsearch(&id, set->tiles, set->described, sizeof(TiledTile), compare_with_id)
                          : NULL;
}

// Whether the first `length` characters of `path` end in the layer's name, and what precedes it is its
// groups.
static bool has_path(const TiledLayer *layer, const char *path, size_t length) {
    size_t own = strlen(layer->name);
    if (own > length || memcmp(path + length - own, layer->name, own) != 0)
        return false;
    return own == length ||
           (layer->group && path[length - own - 1] == '/' && has_path(layer->group, path, length - own - 1));
}

bool tiled_is_called(const TiledLayer *layer, const char *name) {
    return has_path(layer, name, strlen(name)) || same_name(layer->name, name);
}

static bool choose(const TiledMap *map, TiledLayerKind kind, const char *name, bool loosely, bool *chosen) {
    bool found = false;
    for (size_t i = 0; i < map->layer_count; i++)
        for (const TiledLayer *layer = &map->layers[i]; layer && map->layers[i].kind == kind;
             layer = layer->group)
            if (loosely ? same_name(layer->name, name) : has_path(layer, name, strlen(name)))
                found = chosen[i] = true;
    return found;
}

const char *tiled_list_layers(const TiledMap *map, TiledLayerKind kind) {
    enum { LONGEST_LIST = 400 };
    Buffer names = {.job = map->job};
    for (size_t i = 0; i < map->layer_count && names.size < LONGEST_LIST; i++)
        if (map->layers[i].kind == kind)
            buffer_printf(&names, "%s'%.60s'", names.size ? ", " : "", map->layers[i].name);
    return names.size ? buffer_string(&names) : "none";
}

bool tiled_choose(const TiledMap *map, TiledLayerKind kind, const char *name, bool *chosen) {
    if (choose(map, kind, name, false, chosen) || choose(map, kind, name, true, chosen))
        return true;
    const char *what = kind == LAYER_TILES ? "tile" : "object";
    job_error(map->job, at_file(map->file), "no %s layer is called '%s'", what, name);
    return job_hint(map->job, "the map's %s layers: %s", what, tiled_list_layers(map, kind));
}
