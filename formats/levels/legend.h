// A legend says which names each character, tile number or colour gives a cell: `o = pellet power`.
#pragma once

#include "formats/levels/entries.h"
#include "libconv/levels/level.h"

typedef enum { KEYS_CHARACTERS, KEYS_NUMBERS, KEYS_COLORS } KeyType;

enum { NO_KIND = -1 };

typedef struct {
    uint32_t first, last; // keys
    int kind;
} LegendEntry;

typedef struct {
    LegendEntry *entries; // in the order of their keys
    size_t count, capacity;
    int other; // the kind for any other key, or NO_KIND
} Legend;

// Adds to a legend, which starts as `{.other = NO_KIND}`, and adds the names and kinds to the level.
bool legend_read(Entries *entries, KeyType type, Level *level, Legend *legend);
// The kind of a key that is listed, or NO_KIND.
int legend_find(const Legend *legend, uint32_t key);
// The same, or else the kind for other keys.
int legend_kind(const Legend *legend, uint32_t key);
// Takes one character from the front of UTF-8 text, with any emoji variation selector. Returns its code
// point.
uint32_t take_character(Span *text);

static inline bool legend_is_empty(const Legend *legend) {
    return !legend->count && legend->other == NO_KIND;
}
