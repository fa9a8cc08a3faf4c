// The lines of numbers in an array, which every text writer shares.
#pragma once

#include "libconv/core/asset.h"

typedef struct {
    const char *line_start, *line_end;
    const char *prefix; // of each number
    int base;           // 2, 10 or 16; only 10 shows signs
    bool short_int;     // for a C compiler whose int has 16 bits
} RowStyle;

// Where int has 16 bits these are long, and cc65 warns unless they say so.
static inline bool needs_long_suffix(int64_t value) {
    return MAX(value, -value) > INT16_MAX && MAX(value, -value) <= UINT16_MAX;
}

// Writes whole lines of comma-separated elements. The last line lacks its `line_end`.
void write_rows(Buffer *out, const AssetArray *array, const RowStyle *style);
