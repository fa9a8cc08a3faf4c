// Every way in which a variant could match a stored tile votes for the slots that it needs. The match with
// the most support is granted, those that it rules out are dropped, and the rest vote again.
#include "libconv/fit/share/align.h"

#include <string.h>

enum { TILES_TRIED = 64, MATCH_LIMIT = 1 << 15, FULL_VOTE = 1 << 10 };

typedef struct {
    const InkSet *unit_inks; // all of which the row must show
    const uint8_t *inks;
    const uint8_t *theirs, *their_slots; // inks[i] belongs in their_slots[theirs[i]]
    uint32_t weight;
    uint8_t count, unplaced;
} Match;

typedef struct {
    Store *store;
    const Layout *layout;
    const Row *rule;
    Draft draft;
    InkSet owed;
    Match *matches;
    size_t count, capacity;
} Aligner;

static int slot_wanted(const Match *match, int i) {
    return match->their_slots[match->theirs[i]];
}

// How many of its inks the match has yet to place, or -1 if it is ruled out.
static int count_unplaced(const Aligner *aligner, const Match *match) {
    const Draft *draft = &aligner->draft;
    int unplaced = 0;
    for (int i = 0; i < match->count; i++) {
        int ink = match->inks[i], slot = slot_wanted(match, i);
        bool placed = ink_set_has(&draft->placed, ink);
        if (placed ? draft->slot_of[ink] != slot : draft->slots[slot] != SLOT_OPEN)
            return -1;
        unplaced += !placed;
    }
    return unplaced;
}

static bool has_room_for(const Aligner *aligner, const InkSet *inks) {
    return ink_set_within(*inks, aligner->owed) ||
           row_spare(aligner->rule, ink_set_union(aligner->owed, *inks)) >= 0;
}

// `own` is the tile that the variant has in another row, or NULL.
static void add_matches(Aligner *aligner, const Unit *unit, const Variant *variant, const StoredTile *own) {
    Store *store = aligner->store;
    const Shapes *shapes = store->shapes;
    size_t first = aligner->count;
    aligner->matches = job_grow(store->job, aligner->matches, &aligner->capacity,
                                first + (size_t)TILES_TRIED * variant->reading_count, sizeof(Match));
    uint32_t next = store->first_of_shape[variant->shape];
    for (int tried = 0; next != NO_TILE && tried < TILES_TRIED; tried++, next = store->tiles[next].next) {
        const StoredTile *tile = &store->tiles[next];
        if (own && (tile == own || (tile->row != NO_ROW && tile->users < own->users)))
            continue;
        Match match = {
            .unit_inks = unit->inks,
            .theirs = variant_reading(shapes, &shapes->variants[tile->variant], 0),
            .their_slots = tile->row == NO_ROW ? store->same : aligner->layout->slot_of[tile->row],
            // A tile with many users is the likeliest to stay.
            .weight = FULL_VOTE * (tile->row == NO_ROW ? 32 : 4 + MIN(tile->users, 8)),
            .count = variant->ink_count,
        };
        for (int r = 0; r < variant->reading_count; r++) {
            match.inks = variant_reading(shapes, variant, r);
            if (count_unplaced(aligner, &match) >= 0)
                aligner->matches[aligner->count++] = match;
        }
        store->spent += 4 * (Work)variant->reading_count;
    }
    // One vote is split among a variant's matches. It counts for less if the variant shares a tile already,
    // or if it needs spare slots.
    size_t split = (aligner->count - first) * (own ? MIN(own->users * own->users, 64) : 1) *
                   (size_t)(1 + ink_set_lacking(*unit->inks, aligner->owed));
    for (size_t i = first; i < aligner->count; i++)
        aligner->matches[i].weight /= (uint32_t)split;
}

static void list_matches(Aligner *aligner) {
    Store *store = aligner->store;
    const Shapes *shapes = store->shapes;
    bool *listed = job_alloc(store->job, shapes->variant_count, sizeof *listed);
    // Units that have no other row go first.
    for (int housed = 0; housed <= 1; housed++) {
        for (size_t u = 0; u < shapes->unit_count && aligner->count < MATCH_LIMIT; u++) {
            const Unit *unit = &shapes->units[u];
            if ((store->rows[u] != NO_ROW) != housed || !has_room_for(aligner, unit->inks))
                continue;
            for (uint32_t m = unit->first; m < unit->first + unit->count; m++) {
                const StoredTile *own = housed ? &store->tiles[store->tile_of[store->rows[u]][m]] : NULL;
                if (listed[shapes->members[m]] || (own && own->row == NO_ROW))
                    continue;
                listed[shapes->members[m]] = true;
                add_matches(aligner, unit, &shapes->variants[shapes->members[m]], own);
            }
        }
    }
    store->spent += 4 * (Work)shapes->unit_count;
    job_free(store->job, listed);
}

// Drops the matches that are granted or ruled out, and adds up the votes of the others.
static void count_votes(Aligner *aligner, uint32_t *votes) {
    size_t kept = 0;
    for (size_t i = 0; i < aligner->count; i++) {
        Match match = aligner->matches[i];
        int unplaced = count_unplaced(aligner, &match);
        if (unplaced < 0 || !has_room_for(aligner, match.unit_inks) ||
            (!unplaced && ink_set_within(*match.unit_inks, aligner->owed)))
            continue;
        match.unplaced = (uint8_t)unplaced;
        aligner->matches[kept++] = match;
        // A match that is partly in place belongs with those that were granted.
        uint32_t vote = match.weight * match.count / (uint32_t)MAX(unplaced, 1) / 64 + 1;
        for (int j = 0; j < match.count; j++)
            votes[match.inks[j] * aligner->draft.size + slot_wanted(&match, j)] += vote;
    }
    aligner->store->spent += 8 * (Work)(aligner->count + 2 * kept);
    aligner->count = kept;
}

static const Match *best_match(const Aligner *aligner, const uint32_t *votes) {
    const Match *best = NULL;
    uint64_t best_score = 0;
    for (const Match *match = aligner->matches; match < aligner->matches + aligner->count; match++) {
        uint64_t support = 0;
        for (int j = 0; j < match->count; j++)
            if (!ink_set_has(&aligner->draft.placed, match->inks[j]))
                support += votes[match->inks[j] * aligner->draft.size + slot_wanted(match, j)];
        uint64_t score = 1 + (match->unplaced ? support / match->unplaced : match->weight / 64);
        best = score > best_score ? match : best;
        best_score = MAX(best_score, score);
    }
    return best;
}

void align_row(Store *store, const Frame *frame, InkSet owed, Random *noise, Layout *layout, int row) {
    Aligner aligner = {store, layout, &frame->rows[row], draft_new(frame, row), .owed = owed};
    list_matches(&aligner);
    for (size_t i = 0; noise && i < aligner.count; i++)
        aligner.matches[i].weight >>= random_below(noise, 6);
    size_t vote_count = (size_t)frame->ink_count * (size_t)frame->size;
    uint32_t *votes = job_resize(store->job, NULL, vote_count, sizeof *votes);
    while (aligner.count) {
        count_votes(&aligner, memset(votes, 0, vote_count * sizeof *votes));
        const Match *match = best_match(&aligner, votes);
        if (!match)
            break;
        aligner.owed = ink_set_union(aligner.owed, *match->unit_inks);
        for (int i = 0; i < match->count; i++)
            draft_place(&aligner.draft, match->inks[i], slot_wanted(match, i));
    }
    draft_finish(&aligner.draft, aligner.owed, layout, row);
    job_free(store->job, votes);
    job_free(store->job, aligner.matches);
}
