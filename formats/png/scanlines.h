// A PNG's image data, inflated in one go by libdeflate. On pixel art, that is several times as fast as
// libpng, which has zlib inflate a row at a time.
#pragma once

#include "libconv/core/job.h"

typedef struct {
    uint8_t *data;     // a row of zeros and then the picture's rows, each after a byte that names its filter
    size_t row_size;   // without that byte
    size_t pixel_size; // in whole bytes: 1, 3 or 4
    size_t count, next;
} Scanlines;

// Sets `data` from `chunks`, the file from its first IDAT chunk on. It stays NULL if the rows would take too
// much memory, or if anything is wrong with them, which is for libpng to describe.
void scanlines_inflate(Job *job, Bytes chunks, Scanlines *lines);
// The next row, with its filter undone.
const uint8_t *scanlines_next(Scanlines *lines);
