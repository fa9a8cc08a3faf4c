// Sets of inks, as bits.
#pragma once

#include "libconv/picture/art.h"

enum { INK_WORDS = MAX_INKS / 64 };

typedef struct {
    uint64_t words[INK_WORDS];
} InkSet;

static inline bool ink_set_has(const InkSet *set, int ink) {
    return set->words[(unsigned)ink / 64] >> ((unsigned)ink % 64) & 1;
}

static inline void ink_set_add(InkSet *set, int ink) {
    set->words[(unsigned)ink / 64] |= UINT64_C(1) << ((unsigned)ink % 64);
}

static inline void ink_set_remove(InkSet *set, int ink) {
    set->words[(unsigned)ink / 64] &= ~(UINT64_C(1) << ((unsigned)ink % 64));
}

static inline void ink_set_toggle(InkSet *set, int ink) {
    set->words[ink / 64] ^= UINT64_C(1) << (ink % 64);
}

static inline InkSet ink_set_union(InkSet a, InkSet b) {
    for (int i = 0; i < INK_WORDS; i++)
        a.words[i] |= b.words[i];
    return a;
}

static inline InkSet ink_set_common(InkSet a, InkSet b) {
    for (int i = 0; i < INK_WORDS; i++)
        a.words[i] &= b.words[i];
    return a;
}

static inline InkSet ink_set_minus(InkSet a, InkSet b) {
    for (int i = 0; i < INK_WORDS; i++)
        a.words[i] &= ~b.words[i];
    return a;
}

static inline bool ink_set_is_empty(InkSet set) {
    return !(set.words[0] | set.words[1] | set.words[2] | set.words[3]);
}

static inline bool ink_set_within(InkSet part, InkSet whole) {
    return ink_set_is_empty(ink_set_minus(part, whole));
}

static inline bool ink_set_equal(InkSet a, InkSet b) {
    return ink_set_within(a, b) && ink_set_within(b, a);
}

// Counts all words together: a portable build has no instruction for it, and the library call is slow.
static inline int ink_set_count(InkSet set) {
    uint64_t bytes = 0;
    for (int i = 0; i < INK_WORDS; i++) {
        uint64_t pairs = set.words[i] - (set.words[i] >> 1 & 0x5555555555555555U);
        uint64_t nibbles = (pairs & 0x3333333333333333U) + (pairs >> 2 & 0x3333333333333333U);
        bytes += (nibbles + (nibbles >> 4)) & 0x0f0f0f0f0f0f0f0fU;
    }
    return (int)(((bytes + (bytes >> 8)) & 0x00ff00ff00ff00ffU) * 0x0001000100010001U >> 48);
}

// How many inks of `set` are not in `held`.
static inline int ink_set_lacking(InkSet set, InkSet held) {
    return ink_set_count(ink_set_minus(set, held));
}

// Lists the inks from dark to light, and returns how many.
static inline int ink_set_list(InkSet set, uint8_t *inks) {
    int count = 0;
    for (int i = 0; i < INK_WORDS; i++)
        for (uint64_t word = set.words[i]; word; word &= word - 1)
            inks[count++] = (uint8_t)(i * 64 + __builtin_ctzll(word));
    return count;
}
