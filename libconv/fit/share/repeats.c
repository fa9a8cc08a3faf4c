#include "libconv/fit/share/share.h"

// The existing tiles as one palette shows them.
typedef struct {
    TileSet shown;     // pixels are inks
    uint32_t *sources; // for each, its place among the existing tiles
} View;

static bool has_repeats(const Frame *frame, int row) {
    InkSet seen = {{0}};
    for (int i = row * frame->size; i < (row + 1) * frame->size; i++) {
        if (frame->slots[i] < 0)
            continue;
        if (ink_set_has(&seen, frame->slots[i]))
            return true;
        ink_set_add(&seen, frame->slots[i]);
    }
    return false;
}

static View view_existing(Job *job, const FitRules *rules, const int16_t *slots) {
    View view = {tileset_new(job, rules->flips), job_alloc(job, rules->existing->count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < rules->existing->count; i++) {
        Tile tile = rules->existing->tiles[i];
        bool whole = true;
        for (int pixel = 0; pixel < TILE_PIXELS; pixel++) {
            whole &= slots[tile.pixels[pixel]] >= 0;
            tile.pixels[pixel] = (uint8_t)slots[tile.pixels[pixel]];
        }
        if (whole) {
            view.sources[view.shown.count] = i;
            tileset_append(&view.shown, &tile);
        }
    }
    return view;
}

// How many more of the area's tiles exist in the view than in the fit.
static int gain_of(const Art *art, const FitRules *rules, const View *view, const Fit *fit,
                   const Area *area) {
    int gain = 0;
    MapCell cell;
    for (uint32_t t = 0; t < area->count; t++)
        gain += tileset_find(&view->shown, area_tile(art, area, t), &cell) -
                tileset_find(rules->existing, &fit->tiles[area->first + t], &cell);
    return gain;
}

static Tile tile_through(const FitRules *rules, const View *view, const Draft *draft, const Tile *inks) {
    MapCell cell;
    if (tileset_find(&view->shown, inks, &cell))
        return tile_flipped(&rules->existing->tiles[view->sources[cell.tile]], cell.flips);
    Tile tile;
    tile_translate(inks, draft->slot_of, &tile);
    return tile;
}

void reuse_through_repeats(Job *job, const Art *art, const FitRules *rules, const Frame *frame,
                           const AreaInks *inks, Fit *fit) {
    for (int row = 0; row < frame->least; row++) {
        if (!has_repeats(frame, row))
            continue;
        Draft draft = draft_new(frame, row);
        // Slot 0 is seen as clear, if there is any, so that clear never moves to another slot.
        draft.slots[0] = (int16_t)(art->inks.has_clear ? 0 : draft.slots[0]);
        View view = view_existing(job, rules, draft.slots);
        for (size_t i = 0; i < art->area_count; i++) {
            const Area *area = &art->areas[i];
            if (!ink_set_within(area_inks_of(inks, i), draft.placed) ||
                gain_of(art, rules, &view, fit, area) <= 0)
                continue;
            fit->area_palettes[i] = (uint8_t)row;
            for (uint32_t t = 0; t < area->count; t++)
                fit->tiles[area->first + t] = tile_through(rules, &view, &draft, area_tile(art, area, t));
        }
    }
}
