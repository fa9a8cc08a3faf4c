// What fewer tiles are worth: how long to search, and when to spend a palette or change the backdrop.
#include "libconv/fit/share/share.h"

// An added palette must save more tiles than this, unless they are over the limit.
enum { TILES_WORTH_A_PALETTE = 2 };
// Missing an existing tile is worse than missing a share, so the search for those is longer.
enum { EXISTING_TILES_EFFORT = 16 };

static size_t existing_count(const FitRules *rules) {
    return rules->existing ? rules->existing->count : 0;
}

static size_t tiles_allowed(const FitRules *rules) {
    return rules->max_tiles ? rules->max_tiles - MIN(existing_count(rules), rules->max_tiles) : SIZE_MAX;
}

// Whether the tiles are over the limit by an amount that sharing could make up: at best, a stored tile stands
// for one in each palette.
static bool limit_is_in_reach(const Fitting *fitting, const Shapes *shapes, size_t tiles) {
    size_t allowed = tiles_allowed(fitting->rules);
    return tiles > allowed && shapes_fewest_tiles(shapes) <= allowed &&
           (shapes->existing_count || tiles / (size_t)fitting->rules->max_palettes <= allowed);
}

static Work longer(const Fitting *fitting, int times) {
    Budgets budgets = fitting->budgets;
    return MAX(budgets.optional, MIN(budgets.optional * times, budgets.needed / 8));
}

static Sharing share_plan(const Fitting *fitting, const Shapes *shapes, const Plan *plan) {
    Problem problem = {plan->frame, fitting->problem.sets, fitting->problem.count};
    size_t allowed = tiles_allowed(fitting->rules), fewest = shapes_fewest_tiles(shapes);
    Sharing sharing;
    layout_sorted(&plan->frame, &plan->packing, &sharing.layout);
    share_tiles(fitting->job, &problem, shapes, shapes->existing_count ? fewest : SIZE_MAX,
                TILES_WORTH_A_PALETTE, longer(fitting, shapes->existing_count ? EXISTING_TILES_EFFORT : 1),
                &sharing);
    // Over the limit, any palette is worth its tiles, and so are ever longer searches.
    for (int round = 1; round <= 3 && limit_is_in_reach(fitting, shapes, sharing.tiles); round++) {
        job_free(fitting->job, sharing.unit_rows);
        share_tiles(fitting->job, &problem, shapes, allowed, 0, longer(fitting, 1 << 2 * round), &sharing);
    }
    return sharing;
}

Sharing share_best_plan(const Fitting *fitting, const Shapes *shapes, Plan *plan) {
    enum { BACKDROP_TRIES = 8, GOOD_PART = 8 };
    size_t fewest = shapes_fewest_tiles(shapes);
    Sharing best = share_plan(fitting, shapes, plan);
    Budgets quick = {fitting->budgets.optional, fitting->budgets.optional};
    for (int i = 0; i < MIN(fitting->backdrops.count, BACKDROP_TRIES); i++) {
        bool pressing = shapes->existing_count || limit_is_in_reach(fitting, shapes, best.tiles);
        size_t to_beat = best.tiles - (pressing ? 0 : best.tiles / GOOD_PART);
        if (to_beat <= fewest || !(pressing || frame_is_small(&plan->frame)))
            break;
        Backdrops one = {1, {fitting->backdrops.inks[i]}};
        Plan other;
        if (one.inks[0] == NO_INK || one.inks[0] == plan->frame.backdrop ||
            pack_fewest(fitting->job, &fitting->problem, &one, quick, &other) != OUTCOME_FITS ||
            (!pressing && other.packing.count > plan->packing.count))
            continue;
        Sharing sharing = share_plan(fitting, shapes, &other);
        if (sharing.tiles < to_beat) {
            best = sharing;
            *plan = other;
        }
    }
    return best;
}

bool sharing_matters(const Fitting *fitting, const Plan *plan) {
    const FitRules *rules = fitting->rules;
    return rules->share_tiles &&
           (plan->packing.count > 1 || existing_count(rules) ||
            (plan->frame.count > 1 && fitting->art->area_tile_count > tiles_allowed(rules)));
}
