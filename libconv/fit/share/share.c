// One row at a time is laid out afresh to suit the others, and kept unless that stores more tiles.
#include "libconv/fit/share/share.h"

#include "libconv/fit/share/align.h"

#include <string.h>

typedef struct {
    const Problem *problem;
    Store store;
    Layout layout;
    size_t tiles, fewest_possible, row_price;
    Sharing *best;
    Random random;
} Sharer;

static unsigned all_rows(const Sharer *sharer) {
    return (1U << sharer->layout.packing.count) - 1;
}

static size_t count_tiles(Sharer *sharer) {
    return sharer->store.shapes->lone_tiles + store_assign(&sharer->store, all_rows(sharer));
}

// Only a real gain replaces the best, so rows stay in order where nothing is gained.
static void keep_if_best(Sharer *sharer) {
    Sharing *best = sharer->best;
    size_t price = sharer->row_price * (size_t)(sharer->layout.packing.count - best->layout.packing.count);
    if (sharer->tiles + price >= best->tiles)
        return;
    best->layout = sharer->layout;
    best->tiles = sharer->tiles;
    memcpy(best->unit_rows, sharer->store.rows, sharer->store.shapes->unit_count);
}

// The inks of the sets that no other row shows.
static InkSet inks_owed(Sharer *sharer, int row) {
    const Problem *problem = sharer->problem;
    const Packing *packing = &sharer->layout.packing;
    InkSet owed = problem->frame.rows[row].fixed;
    for (size_t i = 0; i < problem->count; i++)
        if (ink_set_within(problem->sets[i], packing->rows[row]) &&
            packing_holders(packing, problem->sets[i]) == 1U << row)
            owed = ink_set_union(owed, problem->sets[i]);
    sharer->store.spent += 2 * (Work)problem->count + 256;
    return owed;
}

static void lay_out_again(Sharer *sharer, int row, Random *noise) {
    Layout *layout = &sharer->layout;
    Store *store = &sharer->store;
    if (!sharer->problem->frame.rows[row].room || sharer->tiles <= sharer->fewest_possible)
        return;
    InkSet old_inks = layout->packing.rows[row];
    uint8_t old_slots[MAX_INKS];
    memcpy(old_slots, layout->slot_of[row], sizeof old_slots);
    store_assign(store, all_rows(sharer) & ~(1U << row));
    align_row(store, &sharer->problem->frame, inks_owed(sharer, row), noise, layout, row);
    store_set_row(store, layout, row);
    size_t tiles = count_tiles(sharer);
    if (tiles <= sharer->tiles) {
        sharer->tiles = tiles;
        keep_if_best(sharer);
        return;
    }
    layout->packing.rows[row] = old_inks;
    memcpy(layout->slot_of[row], old_slots, sizeof old_slots);
    store_set_row(store, layout, row);
}

// Every row gets one turn whatever the budget. The last goes first, so that row 0 tends to stay in order.
static void improve(Sharer *sharer, Work budget) {
    int rows = sharer->layout.packing.count;
    Work end = sharer->store.spent + budget;
    // Small art has few layouts, and soon stops gaining.
    Work patience = 2 + budget / (1 << 15);
    for (Work sweep = 0, idle = 0; idle < patience && (!sweep || sharer->store.spent < end); sweep++) {
        size_t before = sharer->tiles;
        for (int row = rows; row-- && (!sweep || sharer->store.spent < end);)
            lay_out_again(sharer, row, idle ? &sharer->random : NULL);
        idle = sharer->tiles < before ? 0 : idle + 1;
    }
}

static void add_row(Sharer *sharer) {
    int row = sharer->layout.packing.count++;
    Draft draft = draft_new(&sharer->problem->frame, row);
    draft_finish(&draft, draft.placed, &sharer->layout, row);
    store_set_row(&sharer->store, &sharer->layout, row);
}

void share_tiles(Job *job, const Problem *problem, const Shapes *shapes, size_t goal, size_t row_price,
                 Work budget, Sharing *sharing) {
    // A new row may gain nothing until the next one has joined it.
    enum { IDLE_ROWS = 2 };
    Sharer sharer = {.problem = problem,
                     .store = store_new(job, shapes),
                     .layout = sharing->layout,
                     .fewest_possible = shapes_fewest_tiles(shapes),
                     .row_price = row_price,
                     .best = sharing};
    for (int row = 0; row < sharer.layout.packing.count; row++)
        store_set_row(&sharer.store, &sharer.layout, row);
    sharing->tiles = sharer.tiles = count_tiles(&sharer);
    sharing->unit_rows = job_copy(job, sharer.store.rows, shapes->unit_count);
    improve(&sharer, budget);
    while (sharing->tiles > goal && sharer.layout.packing.count < problem->frame.count &&
           sharer.layout.packing.count < sharing->layout.packing.count + IDLE_ROWS) {
        add_row(&sharer);
        improve(&sharer, budget);
    }
    store_free(&sharer.store);
}
