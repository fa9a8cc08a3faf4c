#include "libconv/fit/fit.h"

#include <string.h>

typedef struct {
    uint64_t words[4];
} InkSet;

static bool has(const InkSet *set, int ink) {
    return set->words[ink / 64] >> (ink % 64) & 1;
}

static void add(InkSet *set, int ink) {
    set->words[ink / 64] |= UINT64_C(1) << (ink % 64);
}

static int missing(const InkSet *set, const InkSet *from) {
    int count = 0;
    for (int i = 0; i < 4; i++)
        count += __builtin_popcountll(set->words[i] & ~from->words[i]);
    return count;
}

typedef struct {
    InkSet inks;
    int room;
    uint8_t slot_of[MAX_INKS];
} Row;

static void start_rows(const Art *art, const FitRules *rules, int backdrop, Palettes *palettes, Row *rows) {
    int size = mode_palette_size(art->mode);
    *palettes = rules->given ? *rules->given : (Palettes){.size = size};
    palettes->master = art->inks.master;
    for (int p = 0; p < rules->max_palettes; p++) {
        Row *row = &rows[p];
        Slot *slots = &palettes->slots[p * size];
        *row = (Row){0};
        if (art->inks.has_clear)
            add(&row->inks, 0);
        if (backdrop != NO_INK) {
            add(&row->inks, backdrop);
            if (slots[0].state != SLOT_LOCKED)
                slots[0] = (Slot){SLOT_LOCKED, art->inks.native[backdrop]};
        }
        for (int s = rules->zero != FIT_ZERO_FREE; s < size; s++) {
            int ink = slots[s].state == SLOT_LOCKED ? ink_of_native(art, slots[s].color) : NO_INK;
            row->room += slots[s].state == SLOT_FREE;
            if (ink != NO_INK && !has(&row->inks, ink)) {
                add(&row->inks, ink);
                row->slot_of[ink] = (uint8_t)s;
            }
        }
    }
}

static bool place_areas(const Art *art, const FitRules *rules, const InkSet *sets, const uint32_t *order,
                        Row *rows, Fit *fit, uint32_t *stuck) {
    for (uint32_t i = 0; i < art->area_count; i++) {
        const InkSet *set = &sets[order[i]];
        int best = -1, least = MAX_INKS + 1;
        for (int p = 0; p < rules->max_palettes; p++) {
            int cost = missing(set, &rows[p].inks);
            if (cost <= rows[p].room && cost < least) {
                best = p;
                least = cost;
            }
        }
        *stuck = i;
        if (best < 0)
            return false;
        fit->area_palettes[order[i]] = (uint8_t)best;
        fit->palettes.count = MAX(fit->palettes.count, best + 1);
        rows[best].room -= least;
        for (int w = 0; w < 4; w++)
            rows[best].inks.words[w] |= set->words[w];
    }
    return true;
}

static void fill_slots(const Art *art, const FitRules *rules, const Row *start, Row *rows, Fit *fit) {
    for (int p = 0; p < fit->palettes.count && p < rules->max_palettes; p++) {
        Slot *slots = &fit->palettes.slots[p * fit->palettes.size];
        for (int ink = 0, s = rules->zero != FIT_ZERO_FREE; ink < art->inks.count; ink++) {
            if (!has(&rows[p].inks, ink) || has(&start[p].inks, ink))
                continue;
            while (slots[s].state != SLOT_FREE)
                s++;
            slots[s] = (Slot){SLOT_LOCKED, art->inks.native[ink]};
            rows[p].slot_of[ink] = (uint8_t)s;
        }
    }
    for (size_t a = 0; a < art->area_count; a++)
        for (size_t t = art->areas[a].first; t < art->areas[a].first + art->areas[a].count; t++)
            for (int i = 0; i < TILE_PIXELS; i++)
                fit->tiles[t].pixels[i] =
                    rows[fit->area_palettes[a]].slot_of[art->tiles[art->area_tiles[t]].pixels[i]];
}

bool fit_palettes(Job *job, const Art *art, const FitRules *rules, Fit *fit, Misfit *misfit) {
    *misfit = (Misfit){0};
    InkSet *sets = job_alloc(job, art->area_count, sizeof *sets);
    uint32_t *order = job_alloc(job, art->area_count + 1, sizeof *order);
    for (uint32_t a = 0; a < art->area_count; a++) {
        order[a] = a;
        for (size_t t = art->areas[a].first; t < art->areas[a].first + art->areas[a].count; t++)
            for (int i = 0; i < TILE_PIXELS; i++)
                add(&sets[a], art->tiles[art->area_tiles[t]].pixels[i]);
    }
    fit->area_palettes = job_alloc(job, art->area_count, 1);
    fit->tiles = job_alloc(job, art->area_tile_count, sizeof(Tile));
    uint32_t stuck = 0;
    for (int attempt = 0; attempt < 2000; attempt++) {
        int backdrop = rules->zero == FIT_ZERO_INK ? rules->backdrop : NO_INK;
        if (rules->zero == FIT_ZERO_CHOOSE)
            backdrop = rules->given && rules->given->slots[0].state == SLOT_LOCKED
                           ? ink_of_native(art, rules->given->slots[0].color)
                           : attempt % art->inks.count;
        Row start[MAX_PALETTES] = {0}, rows[MAX_PALETTES];
        start_rows(art, rules, backdrop, &fit->palettes, start);
        memcpy(rows, start, sizeof rows);
        if (place_areas(art, rules, sets, order, rows, fit, &stuck)) {
            fit->palettes.count = MAX(fit->palettes.count, 1);
            fill_slots(art, rules, start, rows, fit);
            return true;
        }
        uint32_t area = order[stuck];
        memmove(order + 1, order, stuck * sizeof *order);
        order[0] = area;
    }
    return job_error(job, art->areas[order[0]].place, "no way was found to fit the art in %d palettes",
                     rules->max_palettes);
}

void fit_repainted(Job *job, Art *art, const FitRules *rules, const Misfit *misfit, Fit *fit) {
    (void)misfit;
    Misfit none;
    fit_palettes(job, art, rules, fit, &none);
}

Image misfit_explain(Job *job, const Art *art, const Misfit *misfit) {
    (void)misfit;
    Image image = image_new(job, art->grids[0].columns * TILE_SIDE, art->grids[0].rows * TILE_SIDE, 4);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            image_set(&image, x, y, OPAQUE | art->inks.rgb[art_ink_at(art, 0, x, y)]);
    return image;
}
