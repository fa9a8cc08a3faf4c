// The lines of numbers in an array, which every text writer shares.
#pragma once

#include "libconv/core/asset.h"

typedef struct {
    const char *line_start, *line_end;
    const char *prefix; // of each number
    int base;           // 2, 10 or 16; only 10 shows signs
} RowStyle;

// Writes whole lines of comma-separated elements. The last line lacks its `line_end`.
void write_rows(Buffer *out, const AssetArray *array, const RowStyle *style);
