#include "libconv/lossy/merge.h"

#include "libconv/lossy/canvas.h"

#include <string.h>

// Every pair of tiles is compared, so a scene with more is left to the codebook.
enum { MOST_TILES = 4096, UNLIKE = 1 << 20 };

typedef struct {
    int64_t uses, load; // cells that have it, and that would show it after the merges so far
    uint32_t palettes;  // a bit for each that it is, or would be, shown in
    uint32_t usable;    // a bit for each that has a colour in all its slots
    Tile zeros;         // 1 where it must be clear
    bool dropped;
    MapCell nearest; // among the tiles that are not dropped
    int distance;    // in pixels, or UNLIKE
} Entry;

typedef struct {
    const Scene *scene;
    Entry *entries;
    unsigned mirrors;
} Merger;

static void describe_tiles(const Merger *merger, bool keeps_zeros) {
    const Scene *scene = merger->scene;
    for (size_t tile = 0; tile < scene->tile_count; tile++) {
        Entry *entry = &merger->entries[tile];
        entry->usable = UINT32_MAX;
        for (int i = 0; i < TILE_PIXELS; i++) {
            int slot = scene->tiles[tile].pixels[i];
            entry->zeros.pixels[i] = keeps_zeros && !slot;
            for (int palette = 0; palette < scene->palettes.count; palette++)
                if (!entry->zeros.pixels[i] &&
                    palettes_slot(&scene->palettes, palette, slot).state != SLOT_LOCKED)
                    entry->usable &= ~(1U << palette);
        }
    }
    for (const TileMap *map = scene->maps; map < scene->maps + scene->map_count; map++) {
        for (const MapCell *cell = map->cells; cell < map->cells + map_cell_count(map); cell++) {
            Entry *entry = &merger->entries[cell->tile];
            entry->load = ++entry->uses;
            entry->palettes |= 1U << cell->palette;
        }
    }
}

static bool can_stand_in(const Entry *other, const Entry *entry) {
    return other != entry && !other->dropped && !(entry->palettes & ~other->usable);
}

static void find_nearest(const Merger *merger, size_t tile) {
    Entry *entry = &merger->entries[tile];
    entry->distance = UNLIKE;
    for (unsigned flips = 0; flips < merger->mirrors; flips++) {
        Tile pixels = tile_flipped(&merger->scene->tiles[tile], (int)flips),
             zeros = tile_flipped(&entry->zeros, (int)flips);
        for (size_t other = 0; other < merger->scene->tile_count; other++) {
            int distance = tile_difference(&pixels, &merger->scene->tiles[other]);
            if (distance < entry->distance && can_stand_in(&merger->entries[other], entry) &&
                memcmp(&zeros, &merger->entries[other].zeros, sizeof zeros) == 0) {
                entry->distance = distance;
                entry->nearest = (MapCell){.tile = other & MAP_CELL_TILE_MASK, .flips = flips & 3};
            }
        }
    }
}

// Drops the tile that costs fewest pixels, or returns false if none can go.
static bool drop_cheapest(const Merger *merger, size_t first) {
    Entry *entries = merger->entries, *end = entries + merger->scene->tile_count;
    for (;;) {
        Entry *cheapest = NULL;
        for (Entry *entry = entries + first; entry < end; entry++)
            if (!entry->dropped && entry->distance < UNLIKE &&
                (!cheapest || entry->load * entry->distance < cheapest->load * cheapest->distance))
                cheapest = entry;
        if (!cheapest)
            return false;
        Entry *heir = &entries[cheapest->nearest.tile];
        if (can_stand_in(heir, cheapest)) {
            cheapest->dropped = true;
            heir->load += cheapest->load;
            heir->palettes |= cheapest->palettes;
            return true;
        }
        find_nearest(merger, (size_t)(cheapest - entries));
    }
}

static void apply_merges(Job *job, const Entry *entries, Scene *scene) {
    uint32_t *places = job_alloc(job, scene->tile_count, sizeof *places), kept = 0;
    for (size_t tile = 0; tile < scene->tile_count; tile++) {
        places[tile] = kept;
        scene->tiles[kept] = scene->tiles[tile];
        kept += !entries[tile].dropped;
    }
    scene->tile_count = kept;
    for (const TileMap *map = scene->maps; map < scene->maps + scene->map_count; map++) {
        for (MapCell *cell = map->cells; cell < map->cells + map_cell_count(map); cell++) {
            const Entry *entry = &entries[cell->tile];
            cell->flips ^= entry->dropped ? entry->nearest.flips & 3U : 0U;
            cell->tile = places[entry->dropped ? entry->nearest.tile : cell->tile] & MAP_CELL_TILE_MASK;
        }
    }
}

bool merge_tiles(Job *job, const SceneRules *rules, size_t limit, int64_t most_pixels, Scene *scene) {
    if (scene->tile_count > MOST_TILES)
        return false;
    size_t fixed = rules->existing ? rules->existing->count : 0;
    Merger merger = {scene, job_alloc(job, scene->tile_count, sizeof(Entry)), rules->flips ? 4 : 1};
    describe_tiles(&merger, zero_shows_through(scene));
    for (size_t tile = fixed; tile < scene->tile_count; tile++)
        find_nearest(&merger, tile);
    for (size_t count = scene->tile_count; count > limit; count--)
        if (!drop_cheapest(&merger, fixed))
            return false;
    int64_t pixels = 0;
    for (size_t tile = fixed; tile < scene->tile_count; tile++) {
        if (!merger.entries[tile].dropped)
            continue;
        find_nearest(&merger, tile);
        pixels += merger.entries[tile].uses * merger.entries[tile].distance;
    }
    if (pixels <= most_pixels)
        apply_merges(job, merger.entries, scene);
    return pixels <= most_pixels;
}
