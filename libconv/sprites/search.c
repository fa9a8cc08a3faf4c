#include "libconv/sprites/search.h"

#include "libconv/core/random.h"
#include "libconv/sprites/beam.h"

#include <stdlib.h>
#include <string.h>

// A cover with more pieces than this is too far from any console's limit to work on.
enum { MAX_PIECES = 256 };
// How many partial covers a beam keeps, and how many pieces a trial takes out. Several shapes branch widely.
enum {
    WIDTH = 10,
    MIXED_WIDTH = 6,
    MIXED_RESTART_WIDTH = 24,
    FEW_PIECES = 4,
    MANY_PIECES = 20,
    RESTARTS = 2
};
// Search budgets, in lines of pixels visited for each piece.
enum { PIECE_STEPS = 3000, LINE_STEPS = 1000, TIE_STEPS = 400, SHARING_STEPS = 1500, SHAPE_STEPS = 3000 };

typedef struct {
    Searcher searcher;
    int line_limit;
    int max_pieces;
    bool fewest_tiles;
    int enough; // stop at a cover of this many pieces with no excess
    Library *library;
    Cover spares;
    Random random;
    int64_t steps;
} Search;

// Compared in this order. `tiles` and `busiest` are 0 while pieces alone are being saved.
typedef struct {
    int64_t excess, tiles, pieces, busiest;
} Quality;

// One try: the first `kept` of `pieces` stay, and the rest make way for `fresh` ones.
typedef struct {
    Piece pieces[MAX_PIECES], fresh[MAX_PIECES];
    int count, kept;
    int room[MAX_LOAD_LINES];
} Trial;

static int load_lines(const Figure *figure) {
    return figure->size.height + 2 * LOAD_MARGIN;
}

int cover_excess(const SpriteHardware *hardware, const Figure *figure, Cover cover, int line_limit) {
    int loads[MAX_LOAD_LINES], excess = 0;
    cover_loads(hardware, figure, cover, loads);
    for (int line = 0; line < load_lines(figure); line++)
        excess += MAX(loads[line] - line_limit, 0);
    return excess;
}

static Quality quality_of(const Search *search, Cover cover, int64_t tiles) {
    const SpriteHardware *hardware = search->searcher.hardware;
    const Figure *figure = search->searcher.terrain->figure;
    int loads[MAX_LOAD_LINES], busiest = cover_loads(hardware, figure, cover, loads);
    int excess = busiest > search->line_limit ? cover_excess(hardware, figure, cover, search->line_limit) : 0;
    return search->fewest_tiles ? (Quality){excess, tiles, cover.count, busiest}
                                : (Quality){excess, 0, cover.count, 0};
}

static int64_t compare_qualities(Quality a, Quality b) {
    if (a.excess != b.excess)
        return a.excess - b.excess;
    if (a.tiles != b.tiles)
        return a.tiles - b.tiles;
    return a.pieces != b.pieces ? a.pieces - b.pieces : a.busiest - b.busiest;
}

static int pick(Search *search, int least, int most) {
    return least + (int)random_below(&search->random, (uint32_t)(most - least + 1));
}

// Moves the `count` pieces nearest to a point to the end. `stretch` weighs height against width, in eighths.
static void take_nearest(Trial *trial, Point center, int stretch, int count) {
    int64_t distances[MAX_PIECES];
    for (int i = 0; i < trial->count; i++) {
        const Piece *piece = &trial->pieces[i];
        int64_t x = (piece->x + piece->shape.width / 2 - center.x) * 8;
        int64_t y = (piece->y + piece->shape.height / 2 - center.y) * stretch;
        distances[i] = x * x + y * y;
    }
    for (trial->kept = trial->count; trial->kept > MAX(trial->count - count, 0);) {
        int nearest = 0, last = --trial->kept;
        for (int i = 1; i <= last; i++)
            nearest = distances[i] < distances[nearest] ? i : nearest;
        Piece piece = trial->pieces[nearest];
        trial->pieces[nearest] = trial->pieces[last];
        trial->pieces[last] = piece;
        distances[nearest] = distances[last];
    }
}

// Chooses the pieces to take out, and works out the room that they leave. No line may grow past the limit,
// and one of those that are past it must shrink.
static void open_trial(Search *search, Trial *trial) {
    static const int stretches[] = {2, 5, 8, 8, 13, 32};
    const SpriteHardware *hardware = search->searcher.hardware;
    const Figure *figure = search->searcher.terrain->figure;
    int loads[MAX_LOAD_LINES], crowded = 0, chosen = 0;
    cover_loads(hardware, figure, (Cover){trial->pieces, trial->count}, loads);
    for (int line = 0; line < load_lines(figure); line++) {
        trial->room[line] = MAX(loads[line], search->line_limit);
        if (loads[line] > search->line_limit && pick(search, 0, crowded++) == 0)
            chosen = line;
    }
    const Piece *seed = &trial->pieces[pick(search, 0, trial->count - 1)];
    Point center = {seed->x + pick(search, 0, seed->shape.width), 0};
    center.y = crowded ? chosen - LOAD_MARGIN : seed->y + pick(search, 0, seed->shape.height);
    int stretch = crowded ? 32 : stretches[pick(search, 0, COUNT_OF(stretches) - 1)];
    take_nearest(trial, center, stretch,
                 hardware->shape_count > 1 ? pick(search, 1, FEW_PIECES)
                                           : pick(search, FEW_PIECES, MANY_PIECES));
    trial->room[chosen] -= crowded > 0;
    cover_loads(hardware, figure, (Cover){trial->pieces, trial->kept}, loads);
    for (int line = 0; line < load_lines(figure); line++)
        trial->room[line] -= loads[line];
}

// The spares that are still in use and show something bare.
static Cover usable_spares(const Search *search, const uint64_t *bare) {
    const Axis *rows = &search->searcher.terrain->axes[ROWS];
    Cover usable = {job_resize(search->searcher.job, NULL, (size_t)search->spares.count, sizeof(Piece)), 0};
    for (int i = 0; i < search->spares.count; i++) {
        const Piece *spare = &search->spares.pieces[i];
        uint64_t shown = 0;
        int end =
            search->library->blocks[spare->block].uses ? MIN(spare->y + spare->shape.height, rows->lines) : 0;
        for (int y = MAX(spare->y, 0); y < end && !shown; y++)
            shown =
                line_bits(bare + line_start(rows, y), rows->words, spare->x) & spare->stencil[y - spare->y];
        if (shown)
            usable.pieces[usable.count++] = *spare;
    }
    return usable;
}

// Covers what the kept pieces leave bare. Returns the number of fresh pieces, or -1.
static int cover_bare(Search *search, Trial *trial, int max_pieces, int max_tiles, int width) {
    static const int tile_weights[] = {2, 6, 12, 16, 24};
    Job *job = search->searcher.job;
    const Terrain *terrain = search->searcher.terrain;
    uint64_t *bare = job_copy(job, terrain->opaque, terrain->board_words * sizeof *bare);
    for (int i = 0; i < trial->kept; i++)
        terrain_erase(terrain, bare, &trial->pieces[i]);
    Cover spares = search->library ? usable_spares(search, bare) : (Cover){0};
    BeamTask task = {terrain,
                     search->searcher.hardware,
                     bare,
                     trial->room,
                     spares.pieces,
                     spares.count,
                     max_pieces,
                     max_tiles,
                     search->fewest_tiles,
                     .width = width};
    task.tile_weight = search->fewest_tiles ? tile_weights[pick(search, 0, COUNT_OF(tile_weights) - 1)] : 0;
    task.upward = pick(search, 0, 1);
    task.seed = random_next(&search->random);
    search->steps -= 8 * trial->count + 2 * search->spares.count + load_lines(terrain->figure);
    int count = beam_cover(job, &task, trial->fresh, &search->steps);
    job_free(job, spares.pieces);
    job_free(job, bare);
    return count;
}

// The tiles that the pieces from `first` on hold alone, which a library is told to drop.
static int drop_pieces(const Search *search, Trial *trial, int first) {
    if (!search->library)
        return cover_tiles((Cover){trial->pieces + first, trial->count - first});
    int64_t before = search->library->tiles;
    for (int i = first; i < trial->count; i++)
        library_use(search->library, &trial->pieces[i], -1);
    return (int)(before - search->library->tiles);
}

// Replaces the pieces that the trial took out, if that is no worse.
static void run_trial(Search *search, Trial *trial, int width) {
    const Terrain *terrain = search->searcher.terrain;
    int freed = drop_pieces(search, trial, trial->kept), tiles = 0;
    Quality old = quality_of(search, (Cover){trial->pieces, trial->count}, freed);
    int most = search->fewest_tiles || old.excess ? MAX(search->max_pieces, trial->count) : trial->count;
    int count = cover_bare(search, trial, most - trial->kept,
                           search->fewest_tiles && !old.excess ? freed : INT32_MAX, width);
    if (count >= 0) {
        memmove(trial->fresh + trial->kept, trial->fresh, (size_t)count * sizeof(Piece));
        memcpy(trial->fresh, trial->pieces, (size_t)trial->kept * sizeof(Piece));
        Cover cover = {trial->fresh, trial->kept + count};
        for (int i = trial->kept; i < cover.count; i++)
            tiles += cover.pieces[i].stencil ? 0 : shape_tiles(cover.pieces[i].shape);
        if (compare_qualities(quality_of(search, cover, tiles), old) <= 0) {
            trial->count = cover.count;
            memcpy(trial->pieces, cover.pieces, (size_t)cover.count * sizeof(Piece));
        }
    }
    for (int i = trial->kept; search->library && i < trial->count; i++)
        library_add(search->library, terrain->figure, terrain->tints, &trial->pieces[i]);
}

static bool is_done(const Search *search, Trial *trial) {
    return search->steps <= 0 || (trial->count <= search->enough &&
                                  !quality_of(search, (Cover){trial->pieces, trial->count}, 0).excess);
}

// Starts with searches of the whole figure, which keep `width` partial covers.
static void improve(Search *search, Cover *cover, int width) {
    if (cover->count == 0 || cover->count > MAX_PIECES)
        return;
    Job *job = search->searcher.job;
    Trial *trial = job_resize(job, NULL, 1, sizeof *trial);
    trial->count = cover->count;
    memcpy(trial->pieces, cover->pieces, (size_t)cover->count * sizeof(Piece));
    for (int i = 0; !is_done(search, trial); i++) {
        if (i < RESTARTS) {
            trial->kept = 0;
            for (int line = 0; line < load_lines(search->searcher.terrain->figure); line++)
                trial->room[line] = search->line_limit;
        } else {
            open_trial(search, trial);
        }
        run_trial(search, trial,
                  i < RESTARTS                                 ? width
                  : search->searcher.hardware->shape_count > 1 ? MIXED_WIDTH
                                                               : WIDTH);
    }
    job_free(job, cover->pieces);
    *cover = cover_copy(job, (Cover){trial->pieces, trial->count});
    job_free(job, trial);
}

// Small figures have few choices, and need fewer steps for each piece.
static int64_t budget(const Searcher *searcher, int pieces, int steps_each) {
    int64_t steps = (int64_t)steps_each * pieces * MIN(pieces, 40) / 10;
    return searcher->effort ? steps << (searcher->effort - 1) : steps / 8 + 1;
}

static Search new_search(const Searcher *searcher, int max_pieces) {
    return (Search){*searcher, searcher->hardware->line_limit, MIN(max_pieces, MAX_PIECES), .random = {1}};
}

static Size largest_shape(const SpriteHardware *hardware) {
    return hardware->shapes[hardware->shape_count - 1];
}

static void keep_better(const Search *search, Cover *best, Cover other) {
    bool better = compare_qualities(quality_of(search, other, 0), quality_of(search, *best, 0)) < 0;
    job_free(search->searcher.job, better ? best->pieces : other.pieces);
    *best = better ? other : *best;
}

// The best of two grids and a narrow search. The frame's own grid wins ties, as it tends to share tiles.
static Cover first_cover(Search *search) {
    const Searcher *searcher = &search->searcher;
    const Figure *figure = searcher->terrain->figure;
    const Tints *tints = searcher->terrain->tints;
    Job *job = searcher->job;
    Cover best = cover_on_frame_grid(job, searcher->hardware, figure, tints);
    keep_better(search, &best,
                cover_on_grid(job, searcher->hardware, figure, tints, (Point){0, 0},
                              (Point){figure->size.width, figure->size.height}));
    search->enough = terrain_least_pieces(searcher->terrain, largest_shape(searcher->hardware));
    if (best.count <= search->enough || search->enough > MAX_PIECES)
        return best;
    Trial *trial = job_resize(job, NULL, 1, sizeof *trial);
    trial->kept = 0;
    for (int line = 0; line < load_lines(figure); line++)
        trial->room[line] = INT16_MAX;
    int count = cover_bare(search, trial, MAX_PIECES, INT32_MAX, 3);
    if (count >= 0)
        keep_better(search, &best, cover_copy(job, (Cover){trial->fresh, count}));
    job_free(job, trial);
    return best;
}

// Only the largest shape matters to the number of pieces.
static Searcher with_largest_shape(const Searcher *searcher, SpriteHardware *hardware) {
    Searcher narrowed = *searcher;
    *hardware = *searcher->hardware;
    hardware_restrict(hardware, largest_shape(hardware));
    narrowed.hardware = hardware;
    return narrowed;
}

Cover search_quickly(const Searcher *searcher) {
    SpriteHardware hardware;
    Searcher narrowed = with_largest_shape(searcher, &hardware);
    Search search = new_search(&narrowed, MAX_PIECES);
    return first_cover(&search);
}

// Lowers the busiest line for as long as that takes no further piece.
static void lighten(const Searcher *searcher, Cover *cover) {
    const Terrain *terrain = searcher->terrain;
    int loads[MAX_LOAD_LINES], least = 0;
    for (int y = 0; y < terrain->figure->size.height; y++) {
        int spans = terrain_spans(terrain, terrain->opaque, ROWS, y, searcher->hardware->shapes[0]);
        least = MAX(least, spans * hardware_line_cost(searcher->hardware, searcher->hardware->shapes[0]));
    }
    for (int busiest = cover_loads(searcher->hardware, terrain->figure, *cover, loads); busiest > least;) {
        Search search = new_search(searcher, cover->count);
        search.line_limit = busiest - 1;
        search.enough = cover->count;
        search.steps = budget(searcher, cover->count, LINE_STEPS);
        Cover lighter = cover_copy(searcher->job, *cover);
        improve(&search, &lighter, WIDTH);
        busiest = cover_loads(searcher->hardware, terrain->figure, lighter, loads);
        keep_better(&search, cover, lighter);
        if (busiest > search.line_limit)
            return;
    }
}

Cover search_fewest_pieces(const Searcher *searcher) {
    SpriteHardware hardware;
    Searcher narrowed = with_largest_shape(searcher, &hardware);
    Search search = new_search(&narrowed, MAX_PIECES);
    Cover best = first_cover(&search), cover = cover_copy(searcher->job, best);
    search.steps = budget(searcher, best.count, PIECE_STEPS);
    improve(&search, &cover, 2 * MIN(best.count, 40));
    keep_better(&search, &best, cover);
    if (searcher->hardware->shape_count > 1)
        search_fewer_tiles(searcher, (TileGoal){best.count, hardware.line_limit, NULL}, &best);
    else
        lighten(searcher, &best);
    return best;
}

void search_fewer_tiles(const Searcher *searcher, TileGoal goal, Cover *cover) {
    Search search = new_search(searcher, goal.max_pieces);
    search.line_limit = goal.line_limit;
    search.fewest_tiles = true;
    search.library = goal.library;
    if (goal.library)
        search.spares = library_spares(goal.library, searcher->terrain);
    int size = MIN(cover_tiles(*cover) / shape_tiles(searcher->hardware->shapes[0]), 4 * goal.max_pieces);
    int steps_each = !goal.library ? SHAPE_STEPS : goal.max_pieces > cover->count ? SHARING_STEPS : TIE_STEPS;
    search.steps = goal.max_pieces == 1 ? 1 : budget(searcher, size, steps_each);
    improve(&search, cover, searcher->hardware->shape_count > 1 ? MIXED_RESTART_WIDTH : WIDTH);
    job_free(searcher->job, search.spares.pieces);
}
