#include "libconv/picture/convert.h"

#include "libconv/picture/keep.h"
#include "libconv/picture/overflow.h"

// Gives each tile of the fit its cell when a map first shows it, so tiles are numbered in reading order.
typedef struct {
    const Art *art;
    const Fit *fit;
    bool unique;
    TileSet set;
    MapCell *cells; // for each of Art.area_tiles
    bool *known;
} Placer;

static void place_tile(Placer *placer, uint32_t area, uint32_t place) {
    MapCell cell = {.tile = place & MAP_CELL_TILE_MASK};
    if (placer->unique)
        cell = tileset_add(&placer->set, &placer->fit->tiles[place]);
    cell.palette = placer->fit->area_palettes[area] & 15U;
    placer->cells[place] = cell;
    placer->known[place] = true;
}

static TileMap place_tiles(Job *job, Placer *placer, size_t picture) {
    const Art *art = placer->art;
    const Grid *grid = &art->grids[picture], *areas = &art->area_grids[picture];
    TileMap map = {grid->file, grid->origin, grid->columns, grid->rows, NULL};
    MapCell *out = map.cells = job_resize(job, NULL, map_cell_count(&map), sizeof(MapCell));
    uint32_t span = (uint32_t)art->area_span.width, columns = (uint32_t)map.columns;
    for (int row = 0; row < map.rows; row++) {
        uint32_t down = (uint32_t)(row % art->area_span.height);
        const uint32_t *area = &areas->cells[(size_t)(row / art->area_span.height) * (size_t)areas->columns];
        for (uint32_t left = 0; left < columns; left += span, area++) {
            uint32_t width = MIN(span, columns - left), place = art->areas[*area].first + down * width;
            do {
                if (!placer->known[place])
                    place_tile(placer, *area, place);
                *out++ = placer->cells[place++];
            } while (--width);
        }
    }
    return map;
}

Scene scene_from_fit(Job *job, const SceneRules *rules, const Art *art, const Fit *fit) {
    Placer placer = {art,
                     fit,
                     rules->unique,
                     tileset_new(job, rules->flips),
                     job_resize(job, NULL, art->area_tile_count, sizeof(MapCell)),
                     job_alloc(job, art->area_tile_count, sizeof(bool))};
    placer.set.shapes.expected = art->tile_count;
    for (size_t i = 0; rules->existing && i < rules->existing->count; i++)
        tileset_append(&placer.set, &rules->existing->tiles[i]);
    Scene scene = {.mode = art->mode, .palettes = fit->palettes, .map_count = art->grid_count};
    scene.maps = job_alloc(job, art->grid_count, sizeof(TileMap));
    for (size_t i = 0; i < art->grid_count; i++)
        scene.maps[i] = place_tiles(job, &placer, i);
    scene.tiles = rules->unique ? placer.set.tiles : fit->tiles;
    scene.tile_count = rules->unique ? placer.set.count : art->area_tile_count;
    intern_free(&placer.set.shapes);
    job_free(job, placer.cells);
    return scene;
}

FitRules scene_fit_rules(Job *job, const SceneRules *rules, const Art *art) {
    FitRules fit = fit_rules_for(job, &rules->colors, art);
    fit.share_tiles = rules->unique;
    fit.flips = rules->flips;
    fit.max_tiles = rules->frozen ? rules->existing->count : rules->max_tiles;
    fit.existing = rules->existing;
    return fit;
}

static bool tiles_allowed(const SceneRules *rules, const Scene *scene) {
    size_t limit = rules->frozen ? rules->existing->count : rules->max_tiles;
    return !rules->unique || !limit || scene->tile_count <= limit;
}

bool scene_check_tiles(Job *job, const SceneRules *rules, const Scene *scene) {
    if (tiles_allowed(rules, scene))
        return true;
    if (!rules->frozen)
        return report_too_many_tiles(job, scene, rules->max_tiles, rules->flips);
    for (size_t tile = rules->existing->count; tile < scene->tile_count; tile++)
        job_error(job, job->error_count < JOB_SHOWN_ERRORS ? scene_tile_place(scene, tile) : at_file(NULL),
                  "this tile is not in the given tile set");
    return job_hint(job, "redraw it with a tile from the set, or leave out --no-new-tiles to add it");
}

static bool keep_scene(Job *job, const SceneRules *rules, const Mosaic *mosaics, size_t count, Scene *scene) {
    Art art;
    IndexUse use;
    Fit fit;
    if (!art_from_indices(job, &rules->colors, mosaics, count, &art, &use))
        return false;
    art_find_areas(job, &art, rules->area);
    if (!keep_fit(job, &rules->colors, &art, &use, &fit))
        return false;
    *scene = scene_from_fit(job, rules, &art, &fit);
    scene->zero_is_clear = keep_has_clear(&rules->colors, &use);
    return true;
}

Scene scene_from_packing(Job *job, const SceneRules *rules, const Art *art, const FitRules *fit_rules,
                         Fit *fit) {
    fill_slot_zero(&rules->colors, art, &fit->palettes);
    Scene scene = scene_from_fit(job, rules, art, fit);
    scene.zero_is_clear = art->inks.has_clear && fit_rules->zero == FIT_ZERO_CLEAR;
    return scene;
}

static bool pack_scene(Job *job, const SceneRules *rules, Scene *scene, SceneFailure *failure) {
    const Art *art = &failure->art;
    Fit fit;
    failure->rules = scene_fit_rules(job, rules, art);
    failure->stage = FAILED_PALETTES;
    if (!fit_palettes(job, art, &failure->rules, &fit, &failure->misfit))
        return false;
    *scene = scene_from_packing(job, rules, art, &failure->rules, &fit);
    failure->stage = FAILED_TILES;
    if (scene_check_tiles(job, rules, scene))
        return true;
    // With one palette the count is a fact. With more, it is the best that the search reached.
    return failure->rules.max_palettes > 1 &&
           job_hint(job, "these are the fewest tiles found; a higher --effort searches longer");
}

static bool keep_or_pack(Job *job, const SceneRules *rules, const Mosaic *mosaics, size_t count, Scene *scene,
                         SceneFailure *failure) {
    const ColorRules *colors = &rules->colors;
    *failure = (SceneFailure){.stage = FAILED_COLORS};
    if (colors->indices == INDICES_KEEP || colors->indices == INDICES_MOD) {
        if (!keep_scene(job, rules, mosaics, count, scene))
            return false;
        failure->stage = FAILED_TILES;
        return scene_check_tiles(job, rules, scene);
    }
    // Shades are always put in order. Packing may also save the tiles that kept indices would not.
    if (colors->indices == INDICES_AUTO && colors->mode->colors != COLORS_SHADES &&
        keep_scene(job, rules, mosaics, count, scene) && tiles_allowed(rules, scene))
        return true;
    if (!art_from_mosaics(job, colors->mode, &colors->inks, mosaics, count, &failure->art))
        return false;
    art_find_areas(job, &failure->art, rules->area);
    if (pack_scene(job, rules, scene, failure))
        return true;
    if (colors->inks.given && mosaics[0].format.indexed && failure->stage == FAILED_PALETTES)
        job_hint(job, "to put the given colours on the picture's own indices, add --indices keep");
    // Nothing lies behind these consoles' backgrounds, so clear pixels can share slot 0 with a colour.
    if (!rules->unique || !failure->art.inks.has_clear || colors->mode->slot_zero == SLOT_ZERO_TRANSPARENT ||
        colors->backdrop.kind != BACKDROP_DEFAULT || failure->stage != FAILED_PALETTES)
        return false;
    SceneRules sharing = *rules;
    sharing.colors.backdrop.kind = BACKDROP_AUTO;
    job_forget_errors(job);
    return pack_scene(job, &sharing, scene, failure);
}

bool scene_convert(Job *job, const SceneRules *rules, const Mosaic *mosaics, size_t count, Scene *scene,
                   SceneFailure *failure) {
    SceneRules own = *rules;
    const Master *shades = artists_shades(job, &rules->colors, mosaics, count);
    own.colors.inks.master = shades ? shades : own.colors.inks.master;
    bool converted = keep_or_pack(job, &own, mosaics, count, scene, failure);
    if (shades)
        scene->palettes.master = NULL; // the console shows greys
    return converted;
}
