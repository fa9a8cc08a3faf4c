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

// Tries other shapes on their own merits, and keeps them if that adds no tile to the library.
static void reshape(Attempt *attempt, size_t number, const Searcher *searcher, TileGoal goal) {
    Cover *cover = &attempt->plan.covers[number], other = cover_copy(searcher->job, *cover);
    int64_t before = attempt->library.tiles;
    count_cover(attempt, number, false);
    goal.library = NULL;
    search_fewer_tiles(searcher, goal, cover);
    count_cover(attempt, number, true);
    if (attempt->library.tiles < before)
        return;
    count_cover(attempt, number, false);
    *cover = other;
    count_cover(attempt, number, true);
}

// `more` pieces may be spent. Below 0, the busiest line may not grow either.
static void save_tiles_in(Attempt *attempt, size_t number, int more) {
    const Cast *cast = attempt->cast;
    const SpriteHardware *hardware = &cast->rules->hardware;
    const Figure *figure = &cast->figures[number];
    Cover *cover = &attempt->plan.covers[number];
    int loads[MAX_LOAD_LINES];
    TileGoal goal = {MIN(attempt->fewest[number] + MAX(more, 0), cast->rules->max_sprites),
                     hardware->line_limit, &attempt->library};
    if (more < 0 && hardware->shape_count == 1)
        goal.line_limit = MIN(goal.line_limit, cover_loads(hardware, figure, *cover, loads));
    // A single piece is the same as another only if their figures are.
    if (!cover->count || (cover->count == 1 && goal.max_pieces == 1 && more <= 0))
        return;
    Terrain terrain = terrain_new(cast->job, figure, &attempt->plan.tints);
    Searcher searcher = {cast->job, hardware, &terrain, attempt->effort};
    if (more > 0 && hardware->shape_count > 1)
        reshape(attempt, number, &searcher, goal);
    search_fewer_tiles(&searcher, goal, cover);
    terrain_free(cast->job, &terrain);
}

static void lay_out(Attempt *attempt) {
    attempt->tiles = plan_lay_out(attempt->cast, &attempt->plan, &attempt->library, &attempt->set);
}

static void count_all(Attempt *attempt, bool adds) {
    for (size_t i = 0; i < attempt->cast->count; i++)
        count_cover(attempt, i, adds);
}

// Has each figure in turn take tiles from the others, while there are more than `enough`. That never adds a
// tile. `afresh`, it sees only those before it, so that all come round to the same ones.
static void share_tiles(Attempt *attempt, int more, int enough, bool afresh) {
    bool alone = attempt->cast->rules->stream;
    if (afresh || alone)
        count_all(attempt, false);
    for (size_t i = 0; i < attempt->cast->count; i++) {
        if (afresh || alone)
            count_cover(attempt, i, true);
        if (attempt->library.tiles > enough)
            save_tiles_in(attempt, i, more);
        if (alone)
            count_cover(attempt, i, false);
    }
    if (alone)
        count_all(attempt, true);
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

// Judged by the different cells of the smallest grid, whatever their palettes.
static bool is_hopeless(const Cast *cast) {
    SpriteHardware hardware = cast->rules->hardware;
    int64_t most = (int64_t)cast->rules->max_tiles * HOPELESS;
    if (cast->rules->stream || cast->sheet->pixel_count / TILE_PIXELS <= most)
        return false;
    const Tints *outline = outline_tints(cast->job);
    Library library = library_new(cast->job, true);
    hardware.shape_count = 1;
    for (size_t i = 0; i < cast->count && library.tiles <= most; i++) {
        Cover cover = cover_on_frame_grid(cast->job, &hardware, &cast->figures[i], outline);
        for (int j = 0; j < cover.count; j++)
            library_add(&library, &cast->figures[i], outline, &cover.pieces[j]);
    }
    return library.tiles > most;
}

static bool fits(const Attempt *attempt) {
    return attempt->tiles <= attempt->cast->rules->max_tiles;
}

// Whether `a` is the better, by the order of aims in docs/sprites.md.
static bool is_better(const Attempt *a, const Attempt *b) {
    const SpriteRules *rules = a->cast->rules;
    int64_t pieces = 0, lines = 0, tiles = a->set.tile_count - b->set.tile_count;
    for (size_t i = 0; i < a->cast->sheet->frame_count; i++) {
        pieces += a->set.frames[i].count - b->set.frames[i].count;
        lines += rules->hardware.shape_count == 1 ? a->set.frames[i].busiest - b->set.frames[i].busiest : 0;
    }
    if (fits(a) != fits(b))
        return fits(a);
    if (rules->fewest_tiles || !fits(a))
        return tiles ? tiles < 0 : pieces < 0;
    return pieces ? pieces < 0 : lines ? lines < 0 : tiles < 0;
}

// Spends pieces on tiles: all that are allowed, or only as many as it takes to fit.
static void spend_pieces(Attempt *attempt) {
    const SpriteRules *rules = attempt->cast->rules;
    for (int more = 0; !rules->fewest_tiles && !fits(attempt) && more < 2 * rules->max_sprites;
         more = MAX(2 * more, more + 1)) {
        int gaps = rules->stream ? 0 : attempt->tiles - (int)attempt->library.tiles;
        share_tiles(attempt, more, rules->max_tiles - gaps, false);
    }
    if (rules->fewest_tiles)
        share_tiles(attempt, ANY_MORE, 0, false);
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

// The grid is tried too, so that the result is never worse than it.
static bool search_best(const Cast *cast, Attempt *best) {
    const SpriteRules *rules = cast->rules;
    bool hopeless = is_hopeless(cast);
    Attempt grid;
    if (!start(cast, CUT_FREE, hopeless ? 0 : rules->colors.effort, best) ||
        !start(cast, CUT_GRID, best->effort, &grid))
        return false;
    bool valid = plan_check(cast, &best->plan, false);
    if (valid && !hopeless) {
        share_tiles(best, rules->fewest_tiles ? ANY_MORE : -1, 0, true);
        spend_pieces(best);
    }
    if (!plan_check(cast, &grid.plan, false))
        return true;
    if (!hopeless && (rules->fewest_tiles || !valid || !fits(best)))
        spend_pieces(&grid);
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
