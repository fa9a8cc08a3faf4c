// Makes plans, has their figures share tiles, and keeps the best that fits.
#include "libconv/sprites/layout.h"
#include "libconv/sprites/search.h"

// No search brings art back from this many times the tile limit.
enum { HOPELESS = 4, ANY_MORE = 1 << 10 };

typedef struct {
    const Cast *cast;
    Plan plan;
    Library library;
    int *fewest; // pieces of each figure's first cover
    int effort;
    SpriteSet set;
    int tiles; // that count against the limit
} Attempt;

static void count_cover(Attempt *attempt, size_t figure, bool adds) {
    Cover cover = attempt->plan.covers[figure];
    for (Piece *piece = cover.pieces; piece < cover.pieces + cover.count; piece++) {
        if (adds)
            library_add(&attempt->library, &attempt->cast->figures[figure], &attempt->plan.tints, piece);
        else
            library_use(&attempt->library, piece, -1);
    }
}

// `more` pieces may be spent. Below 0, the busiest line may not grow either.
static void save_tiles_in(Attempt *attempt, size_t number, int more, Library *library) {
    const Cast *cast = attempt->cast;
    const SpriteHardware *hardware = &cast->rules->hardware;
    const Figure *figure = &cast->figures[number];
    Cover *cover = &attempt->plan.covers[number];
    int loads[MAX_LOAD_LINES];
    TileGoal goal = {MIN(attempt->fewest[number] + MAX(more, 0), cast->rules->max_sprites),
                     hardware->line_limit, library};
    if (more < 0 && hardware->shape_count == 1)
        goal.line_limit = MIN(goal.line_limit, cover_loads(hardware, figure, *cover, loads));
    // A single piece is the same as another only if their figures are.
    if (!cover->count || goal.max_pieces == 1)
        return;
    Terrain terrain = terrain_new(cast->job, figure, &attempt->plan.tints);
    search_fewer_tiles(&(Searcher){cast->job, hardware, &terrain, attempt->effort}, goal, cover);
    terrain_free(cast->job, &terrain);
}

static void lay_out(Attempt *attempt) {
    attempt->tiles = plan_lay_out(attempt->cast, &attempt->plan, &attempt->library, &attempt->set);
}

static void count_all(Attempt *attempt, bool adds) {
    for (size_t i = 0; i < attempt->cast->count; i++)
        count_cover(attempt, i, adds);
}

// Each figure in turn takes what tiles it can from those before it. Among shapes, it first finds tighter
// ones.
static void share_forward(Attempt *attempt, int more) {
    const Cast *cast = attempt->cast;
    count_all(attempt, false);
    for (size_t i = 0; i < cast->count; i++) {
        if (more > 0 && cast->rules->hardware.shape_count > 1)
            save_tiles_in(attempt, i, more, NULL);
        count_cover(attempt, i, true);
        save_tiles_in(attempt, i, more, &attempt->library);
        if (cast->rules->stream)
            count_cover(attempt, i, false);
    }
    if (cast->rules->stream)
        count_all(attempt, true);
    lay_out(attempt);
}

// Each figure takes from all the others, which never adds a tile. It stops once there are few `enough`.
static void share_all(Attempt *attempt, int more, int enough) {
    if (attempt->cast->rules->stream)
        return;
    for (size_t i = 0; i < attempt->cast->count && attempt->library.tiles > enough; i++)
        save_tiles_in(attempt, i, more, &attempt->library);
    lay_out(attempt);
}

static bool start(const Cast *cast, Cut cut, int effort, Attempt *attempt) {
    *attempt = (Attempt){cast, .library = library_new(cast->job, cut != CUT_AFFINE), .effort = effort,
                         .fewest = job_alloc(cast->job, cast->count, sizeof(int))};
    if (!plan_make(cast, cut, effort, &attempt->plan))
        return false;
    for (size_t i = 0; i < cast->count; i++)
        attempt->fewest[i] = attempt->plan.covers[i].count;
    count_all(attempt, true);
    lay_out(attempt);
    return true;
}

// The distinct 8x8 tiles of the figures, whatever their palettes.
static int64_t estimate_tiles(const Cast *cast) {
    const Tints *outline = outline_tints(cast->job);
    SpriteHardware hardware = cast->rules->hardware;
    Library library = library_new(cast->job, true);
    hardware.shape_count = 1;
    for (size_t i = 0; i < cast->count && library.tiles <= (int64_t)cast->rules->max_tiles * HOPELESS; i++) {
        Cover cover = cover_on_frame_grid(cast->job, &hardware, &cast->figures[i], outline);
        for (int j = 0; j < cover.count; j++)
            library_add(&library, &cast->figures[i], outline, &cover.pieces[j]);
    }
    return library.tiles;
}

static bool fits(const Attempt *attempt) {
    return attempt->tiles <= attempt->cast->rules->max_tiles;
}

static int64_t count_pieces(const Attempt *attempt) {
    int64_t pieces = 0;
    for (size_t i = 0; i < attempt->cast->sheet->frame_count; i++)
        pieces += attempt->set.frames[i].count;
    return pieces;
}

static bool is_better(const Attempt *a, const Attempt *b) {
    int64_t pieces = count_pieces(a) - count_pieces(b), tiles = a->set.tile_count - b->set.tile_count;
    if (fits(a) != fits(b))
        return fits(a);
    if (a->cast->rules->fewest_tiles || !fits(a))
        return tiles ? tiles < 0 : pieces < 0;
    return pieces ? pieces < 0 : tiles < 0;
}

// Spends pieces on tiles: all that are allowed, or only as many as it takes to fit.
static void spend_pieces(Attempt *attempt, bool afresh) {
    const SpriteRules *rules = attempt->cast->rules;
    if (rules->fewest_tiles) {
        if (afresh)
            share_forward(attempt, ANY_MORE);
        share_all(attempt, ANY_MORE, 0);
        return;
    }
    for (int more = 0; !fits(attempt) && more < 2 * rules->max_sprites; more = MAX(2 * more, more + 1)) {
        if (rules->stream || (afresh && more && rules->hardware.shape_count > 1))
            share_forward(attempt, more);
        if (!fits(attempt))
            share_all(attempt, more, rules->sheet_columns ? 0 : rules->max_tiles);
    }
}

static bool report_tiles(const Attempt *attempt) {
    const Cast *cast = attempt->cast;
    const SpriteRules *rules = cast->rules;
    job_error(cast->job, at_file(cast->sheet->frames[0].picture.file), "%s %d tiles%s; there is room for %d",
              rules->stream ? "the largest frame takes" : "the frames take", attempt->tiles,
              rules->grid ? " on the grid" : "", rules->max_tiles);
    return job_hint(cast->job, "%s%sconvert fewer frames at a time",
                    rules->grid ? "leave out --grid, or " : "",
                    rules->stream ? "" : "add --stream to load one frame's tiles at a time, or ");
}

// The grid can win on tiles, and where the art was drawn for it.
static bool search_best(const Cast *cast, Attempt *best) {
    const SpriteRules *rules = cast->rules;
    bool hopeless = !rules->stream && estimate_tiles(cast) > (int64_t)rules->max_tiles * HOPELESS;
    Attempt grid;
    if (!start(cast, CUT_FREE, hopeless ? 0 : rules->colors.effort, best))
        return false;
    bool valid = plan_check(cast, &best->plan, false);
    if (valid && !hopeless) {
        if (!rules->fewest_tiles)
            share_forward(best, -1);
        spend_pieces(best, true);
    }
    if (valid && fits(best) && !rules->fewest_tiles)
        return true;
    if (!start(cast, CUT_GRID, best->effort, &grid))
        return false;
    if (!plan_check(cast, &grid.plan, false))
        return true;
    if (!hopeless)
        spend_pieces(&grid, false);
    if (!valid || is_better(&grid, best))
        *best = grid;
    return true;
}

bool sprites_convert(const SpriteRules *rules, const Sheet *sheet, SpriteSet *set) {
    Cast cast;
    Attempt best;
    if (!cast_read(rules, sheet, &cast) || (!rules->affine && !cast_check(&cast)))
        return false;
    bool made = rules->affine || rules->grid
                    ? start(&cast, rules->affine ? CUT_AFFINE : CUT_GRID, rules->colors.effort, &best)
                    : search_best(&cast, &best);
    if (!made || !plan_check(&cast, &best.plan, true))
        return false;
    *set = best.set;
    return fits(&best) || report_tiles(&best);
}
