// From the tree of a map to its tile sets, layers and objects.
#include "formats/levels/tiled/tiled.h"
#include "formats/levels/tiled/tree.h"
#include "formats/path.h"
#include "libconv/console/tile.h"
#include "libconv/core/limits.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_FILES = 1024, MOST_SETS = 1024, MOST_LAYERS = 4096, MOST_PROPERTIES = 256, LARGEST_TILE = 4096 };

// A tile set or a template in a file of its own.
typedef struct {
    const char *path;
    const Node *root;
    bool has_set; // the next is read when first needed
    TiledSet set;
} External;

typedef struct {
    Job *job;
    const Loader *loader;
    TiledMap *map;
    External *externals[MOST_FILES];
    size_t external_count;
} Reader;

static size_t count_children(const Node *node, const char *tag) {
    size_t count = 0;
    for (const Node *child = node->first; child; child = child->next)
        count += node_is(child, tag);
    return count;
}

static const Node *first_child(const Node *node, const char *tag) {
    const Node *child = node->first;
    while (child && !node_is(child, tag))
        child = child->next;
    return child;
}

// Tiled 1.9 alone says "class" for tiles and objects.
static const char *type_of(const Node *node) {
    return node_text(node, "class", node_text(node, "type", ""));
}

static const char *path_in(Job *job, const Node *node, const char *key) {
    const char *name = node_text(node, key, "");
    return *name ? path_beside(job, node->json->text.file, name) : NULL;
}

// #RRGGBB or #AARRGGBB, with or without the #.
static bool read_color(const char *text, uint32_t *color) {
    text += *text == '#';
    return (strlen(text) == 6 || strlen(text) == 8) && parse_hex((Span){text, strlen(text)}, color);
}

// The members of a custom class are named after it: door_key.
static bool add_properties(Job *job, const Node *owner, const char *prefix, Buffer *list) {
    for (const Node *node = owner->first; node; node = node->next) {
        if (!node_is(node, "property"))
            continue;
        const char *type = node_text(node, "type", "string"), *name = node_text(node, "name", "");
        Property property = {.name = prefix ? job_format(job, "%.200s_%.200s", prefix, name) : name,
                             .text = node_text(node, "value", NULL)};
        if (!property.text)
            property.text = node->content.size
                                ? job_string(job, (const char *)node->content.data, node->content.size)
                                : "";
        if (strcmp(type, "class") == 0) {
            if (!add_properties(job, node, property.name, list))
                return false;
            continue;
        }
        if (list->size == MOST_PROPERTIES * sizeof property)
            return job_error(job, node_place(node), "the limit for one thing is %d properties",
                             MOST_PROPERTIES);
        uint32_t color = 0;
        property.is_number = strcmp(type, "string") != 0 && strcmp(type, "file") != 0;
        if (strcmp(type, "color") == 0)
            property.number = read_color(property.text, &color) ? color & 0xffffff : 0;
        else if (property.is_number && !node_real(node, "value", &property.number))
            return false;
        buffer_append(list, &property, sizeof property);
    }
    return true;
}

static bool read_properties(Job *job, const Node *owner, Properties *properties) {
    Buffer list = {.job = job};
    bool read = add_properties(job, owner, NULL, &list);
    *properties = (Properties){(const Property *)(const void *)list.data, list.size / sizeof(Property), NULL};
    return read;
}

// Returns NULL after recording an error.
static External *open_external(Reader *reader, const Node *from, const char *key, const char *tag) {
    Job *job = reader->job;
    const char *path = path_in(job, from, key);
    for (size_t i = 0; i < reader->external_count; i++)
        if (strcmp(reader->externals[i]->path, path) == 0 && node_is(reader->externals[i]->root, tag))
            return reader->externals[i];
    Bytes bytes;
    Node *root;
    if (reader->external_count == MOST_FILES) {
        job_error(job, node_place(from), "the limit for a map is %d tile set and template files", MOST_FILES);
    } else if (!reader->loader->load(reader->loader->context, path, &bytes) ||
               !tree_parse(job, path, bytes, &root)) {
        job_note(job, node_place(from), "this names it as a %s", tag);
    } else if (!node_is(root, tag)) {
        job_error(job, node_place(from), "%s is a %s, not a %s", path, root->tag, tag);
    } else {
        External external = {.path = path, .root = root};
        return reader->externals[reader->external_count++] = job_copy(job, &external, sizeof external);
    }
    return NULL;
}

static bool read_tile(Job *job, const Node *node, TiledTile *tile) {
    const Node *frame = first_child(node, "frame");
    *tile = (TiledTile){.type = type_of(node), .image = path_in(job, node, "image")};
    if (!node_integer(node, "id", 0, GID_NUMBER, &tile->id))
        return false;
    tile->first_frame = tile->id;
    return (!frame || node_integer(frame, "tileid", 0, GID_NUMBER, &tile->first_frame)) &&
           node_integer(node, "x", 0, LIMIT_PICTURE_SIDE, &tile->part.x) &&
           node_integer(node, "y", 0, LIMIT_PICTURE_SIDE, &tile->part.y) &&
           node_integer(node, "width", 0, LIMIT_PICTURE_SIDE, &tile->part.width) &&
           node_integer(node, "height", 0, LIMIT_PICTURE_SIDE, &tile->part.height) &&
           read_properties(job, node, &tile->properties);
}

static int compare_tiles(const void *a, const void *b) {
    return ((const TiledTile *)a)->id - ((const TiledTile *)b)->id;
}

static bool read_set_body(Job *job, const Node *node, TiledSet *set) {
    uint32_t key;
    *set = (TiledSet){.name = node_text(node, "name", ""),
                      .image = path_in(job, node, "image"),
                      .key = read_color(node_text(node, "transparentcolor", ""), &key) ? (int)(key & 0xffffff)
                                                                                       : -1,
                      .fits_grid = strcmp(node_text(node, "tilerendersize", ""), "grid") == 0,
                      .alignment = node_text(node, "objectalignment", "unspecified"),
                      .tiles = job_alloc(job, count_children(node, "tile"), sizeof(TiledTile))};
    for (const Node *child = node->first; child; child = child->next)
        if (node_is(child, "tile") && !read_tile(job, child, &set->tiles[set->described++]))
            return false;
    qsort(set->tiles, set->described, sizeof(TiledTile), compare_tiles);
    return node_integer(node, "tilewidth", 0, LIMIT_PICTURE_SIDE, &set->tile.width) &&
           node_integer(node, "tileheight", 0, LIMIT_PICTURE_SIDE, &set->tile.height) &&
           node_integer(node, "margin", 0, LIMIT_PICTURE_SIDE, &set->margin) &&
           node_integer(node, "spacing", 0, LIMIT_PICTURE_SIDE, &set->spacing) &&
           node_integer(node, "columns", 0, INT_MAX, &set->columns) &&
           node_integer(node, "tilecount", 0, INT_MAX, &set->tile_count) &&
           node_integer(node, "tileoffsetx", -LIMIT_PICTURE_SIDE, LIMIT_PICTURE_SIDE, &set->offset.x) &&
           node_integer(node, "tileoffsety", -LIMIT_PICTURE_SIDE, LIMIT_PICTURE_SIDE, &set->offset.y);
}

static bool read_set(Reader *reader, const Node *node, TiledSet *set) {
    int first_gid = 1;
    if (*node_text(node, "source", "")) {
        External *external = open_external(reader, node, "source", "tileset");
        if (!external || (!external->has_set && !read_set_body(reader->job, external->root, &external->set)))
            return false;
        external->has_set = true;
        *set = external->set;
    } else if (!read_set_body(reader->job, node, set)) {
        return false;
    }
    bool read = node_integer(node, "firstgid", 1, GID_NUMBER, &first_gid);
    set->first_gid = (uint32_t)first_gid;
    return read;
}

static int compare_sets(const void *a, const void *b) {
    return (int)((const TiledSet *)a)->first_gid - (int)((const TiledSet *)b)->first_gid;
}

static bool read_sets(Reader *reader, const Node *root) {
    TiledMap *map = reader->map;
    size_t count = count_children(root, "tileset");
    if (count > MOST_SETS)
        return job_error(reader->job, at_file(map->file), "the limit for a map is %d tile sets", MOST_SETS);
    map->sets = job_alloc(reader->job, count, sizeof(TiledSet));
    for (const Node *node = root->first; node; node = node->next)
        if (node_is(node, "tileset") && !read_set(reader, node, &map->sets[map->set_count++]))
            return false;
    qsort(map->sets, count, sizeof(TiledSet), compare_sets);
    return true;
}

// An object while its template and then its own values are laid over it.
typedef struct {
    Object object;
    double gid;
    const TiledSet *set; // of that gid
} Draft;

static bool overlay_object(Job *job, const Node *node, Draft *draft) {
    Object *object = &draft->object;
    const Properties *below =
        object->properties.count ? job_copy(job, &object->properties, sizeof(Properties)) : NULL;
    object->name = node_text(node, "name", object->name);
    object->type = *type_of(node) ? type_of(node) : object->type;
    if (!read_properties(job, node, &object->properties))
        return false;
    object->properties.inherited = below;
    return node_real(node, "x", &object->x) && node_real(node, "y", &object->y) &&
           node_real(node, "width", &object->width) && node_real(node, "height", &object->height) &&
           node_real(node, "rotation", &object->rotation) && node_real(node, "gid", &draft->gid) &&
           node_integer(node, "id", 0, INT_MAX, &object->id);
}

static bool apply_template(Reader *reader, const Node *node, Draft *draft) {
    External *template = open_external(reader, node, "template", "template");
    if (!template)
        return false;
    const Node *object = first_child(template->root, "object"), *set = first_child(template->root, "tileset");
    if (!object)
        return job_error(reader->job, at_file(template->path), "this template has no object");
    if (set && !template->has_set && !read_set(reader, set, &template->set))
        return false;
    template->has_set = true;
    draft->set = set ? &template->set : NULL;
    return overlay_object(reader->job, object, draft);
}

// A tile object takes its tile's class and properties, and is placed by a point that its set chooses.
static void apply_tile(Job *job, const TiledSet *set, uint32_t gid, Object *object, double *left,
                       double *top) {
    const TiledTile *tile = tiled_tile(set, object->tile = tiled_id(set, gid));
    object->flips = (gid & GID_FLIP_H ? FLIP_H : 0) | (gid & GID_FLIP_V ? FLIP_V : 0);
    object->width = object->width ? object->width : set->tile.width;
    object->height = object->height ? object->height : set->tile.height;
    const char *anchor = strcmp(set->alignment, "unspecified") == 0 ? "bottomleft" : set->alignment;
    *left = -object->width * (strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 1 : 0.5);
    *top = -object->height * (strstr(anchor, "top") ? 0 : strstr(anchor, "bottom") ? 1 : 0.5);
    if (!tile)
        return;
    object->type = *object->type ? object->type : tile->type;
    Properties *last = &object->properties;
    if (last->inherited)
        object->properties.inherited = last = job_copy(job, last->inherited, sizeof *last);
    last->inherited = &tile->properties;
}

// Moves the object from its anchor to the top left of its box, which turns about the anchor by quarter turns.
static void place_box(Object *object, double left, double top) {
    bool square = fmod(object->rotation, 90) == 0;
    for (int turns = square ? (int)(object->rotation / 90) & 3 : 0; turns > 0; turns--) {
        double old_left = left, old_width = object->width;
        left = -(top + object->height);
        top = old_left;
        object->width = object->height;
        object->height = old_width;
    }
    object->x += left;
    object->y += top;
}

static bool read_object(Reader *reader, const Node *node, const TiledLayer *layer, Object *object) {
    const TiledMap *map = reader->map;
    Draft draft = {.object = {.name = "", .type = "", .tile = -1}};
    if ((*node_text(node, "template", "") && !apply_template(reader, node, &draft)) ||
        !overlay_object(reader->job, node, &draft))
        return false;
    uint32_t gid = (uint32_t)(int64_t)draft.gid;
    const TiledSet *set = node_text(node, "gid", NULL) ? tiled_set(map, gid) : draft.set;
    double left = 0, top = 0;
    *object = draft.object;
    if ((gid & GID_NUMBER) && (!set || tiled_id(set, gid) < 0))
        return job_error(reader->job, node_place(node), "this object's tile is in no tile set");
    if (gid & GID_NUMBER)
        apply_tile(reader->job, set, gid, object, &left, &top);
    place_box(object, left, top);
    object->x += layer->offset_x - (double)map->extent.x * map->tile.width;
    object->y += layer->offset_y - (double)map->extent.y * map->tile.height;
    return true;
}

static bool read_objects(Reader *reader, TiledLayer *layer) {
    layer->objects = job_alloc(reader->job, count_children(layer->node, "object"), sizeof(Object));
    for (const Node *node = layer->node->first; node; node = node->next)
        if (node_is(node, "object") &&
            !read_object(reader, node, layer, &layer->objects[layer->object_count++]))
            return false;
    return true;
}

// A TiledLayerKind, or -1.
static int layer_kind(const Node *node) {
    static const char *const TAGS[] = {"layer", "objectgroup", "imagelayer", "group"};
    for (size_t i = 0; i < COUNT_OF(TAGS); i++)
        if (node_is(node, TAGS[i]))
            return (int)i;
    return -1;
}

static size_t count_layers(const Node *parent) {
    size_t count = 0;
    for (const Node *node = parent->first; node; node = node->next)
        count += layer_kind(node) < 0 ? 0 : 1 + count_layers(node);
    return count;
}

static bool read_layer(Job *job, const Node *node, const TiledLayer *group, TiledLayer *layer) {
    const char *tint = node_text(node, "tintcolor", "#ffffff");
    double visible = 1;
    *layer = (TiledLayer){.kind = (TiledLayerKind)layer_kind(node),
                          .name = node_text(node, "name", ""),
                          .type = node_text(node, "class", ""),
                          .group = group,
                          .opacity = 1,
                          .node = node};
    if (!node_real(node, "visible", &visible) || !node_real(node, "opacity", &layer->opacity) ||
        !node_real(node, "offsetx", &layer->offset_x) || !node_real(node, "offsety", &layer->offset_y))
        return false;
    layer->visible = visible != 0 && (layer->kind != LAYER_IMAGE || *node_text(node, "image", ""));
    layer->tinted = (strcasecmp(tint, "#ffffff") != 0 && strcasecmp(tint, "#ffffffff") != 0) ||
                    strcmp(node_text(node, "mode", "normal"), "normal") != 0;
    if (group) {
        layer->opacity *= group->opacity;
        layer->offset_x += group->offset_x;
        layer->offset_y += group->offset_y;
        layer->tinted |= group->tinted;
    }
    return read_properties(job, node, &layer->properties);
}

static bool read_layers(TiledMap *map, const Node *parent, const TiledLayer *group) {
    for (const Node *node = parent->first; node; node = node->next) {
        if (layer_kind(node) < 0)
            continue;
        TiledLayer *layer = &map->layers[map->layer_count++];
        if (!read_layer(map->job, node, group, layer) ||
            (layer->kind == LAYER_GROUP && !read_layers(map, node, layer)))
            return false;
    }
    return true;
}

static bool read_header(const Node *root, TiledMap *map) {
    Job *job = map->job;
    const char *orientation = node_text(root, "orientation", "orthogonal");
    int infinite = 0;
    if (!node_is(root, "map"))
        return job_error(job, at_file(map->file), "this is a Tiled %s, not a map", root->tag);
    if (strcmp(orientation, "orthogonal") != 0) {
        job_error(job, node_place(root), "this map is %s%.40s; only orthogonal maps can be read",
                  strcmp(orientation, "staggered") == 0 ? "isometric and " : "", orientation);
        return job_hint(job,
                        "a console's map is a square grid: draw the level on one, or export it as an image");
    }
    if (!node_integer(root, "tilewidth", 1, LARGEST_TILE, &map->tile.width) ||
        !node_integer(root, "tileheight", 1, LARGEST_TILE, &map->tile.height) ||
        !node_integer(root, "width", 0, INT_MAX, &map->extent.width) ||
        !node_integer(root, "height", 0, INT_MAX, &map->extent.height) ||
        !node_integer(root, "infinite", 0, 1, &infinite))
        return false;
    map->infinite = infinite;
    if (!map->tile.width || !map->tile.height)
        return job_error(job, node_place(root), "the map lacks its tilewidth or tileheight");
    return count_layers(root) <= MOST_LAYERS ||
           job_error(job, at_file(map->file), "the limit for a map is %d layers", MOST_LAYERS);
}

bool tiled_detect(const char *file, Bytes bytes) {
    return path_has_extension(file, ".tmx") || path_has_extension(file, ".tmj") || tree_detect(bytes);
}

bool tiled_read(Job *job, const char *file, Bytes bytes, const Loader *loader, TiledMap *map) {
    Reader reader = {.job = job, .loader = loader, .map = map};
    Node *root;
    *map = (TiledMap){.job = job, .file = file};
    if (!tree_parse(job, file, bytes, &root) || !read_header(root, map))
        return false;
    map->layers = job_alloc(job, count_layers(root), sizeof(TiledLayer));
    if (!read_layers(map, root, NULL) || !tiled_measure(map) || !read_sets(&reader, root))
        return false;
    for (TiledLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (layer->kind == LAYER_OBJECTS && !read_objects(&reader, layer))
            return false;
    return true;
}
