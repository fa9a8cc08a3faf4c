#include "formats/png/scanlines.h"

#include "libconv/core/buffer.h"

#include <libdeflate.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

// Enough for 4096x4096 indexed pixels. Larger pictures stream.
enum { MOST_BYTES = 20 << 20 };
// A chunk is its length, its type, its data and a CRC.
enum { FIELD_SIZE = 4, CHUNK_FRAME = 3 * FIELD_SIZE };

// Joins the data of the leading IDAT chunks. Returns false if one is damaged.
static bool join_chunks(Bytes chunks, Buffer *stream) {
    while (chunks.size >= CHUNK_FRAME && memcmp(chunks.data + FIELD_SIZE, "IDAT", FIELD_SIZE) == 0) {
        size_t length = png_get_uint_32(chunks.data);
        const uint8_t *type = chunks.data + FIELD_SIZE, *data = type + FIELD_SIZE;
        if (length > chunks.size - CHUNK_FRAME ||
            libdeflate_crc32(0, type, FIELD_SIZE + length) != png_get_uint_32(data + length))
            return false;
        buffer_append(stream, data, length);
        chunks = (Bytes){chunks.data + length + CHUNK_FRAME, chunks.size - length - CHUNK_FRAME};
    }
    return stream->size > 0;
}

static bool inflate_exactly(Job *job, Bytes stream, uint8_t *out, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        job_out_of_memory(job);
    bool done =
        libdeflate_zlib_decompress(inflater, stream.data, stream.size, out, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

void scanlines_inflate(Job *job, Bytes chunks, Scanlines *lines) {
    size_t stride = lines->row_size + 1;
    if (lines->count > MOST_BYTES / stride)
        return;
    uint8_t *data = memset(job_resize(job, NULL, lines->count + 1, stride), 0, stride);
    Buffer stream = {.job = job};
    bool sound = join_chunks(chunks, &stream) &&
                 inflate_exactly(job, buffer_bytes(&stream), data + stride, lines->count * stride);
    job_free(job, stream.data);
    for (size_t y = 1; sound && y <= lines->count; y++)
        sound = data[y * stride] < PNG_FILTER_VALUE_LAST;
    if (sound)
        lines->data = data;
    else
        job_free(job, data);
}

static inline int paeth(int left, int above, int corner) {
    int from_left = abs(above - corner), from_above = abs(left - corner);
    int from_corner = abs(left + above - 2 * corner);
    int other = from_above <= from_corner ? above : corner;
    return from_left <= MIN(from_above, from_corner) ? left : other;
}

static ALWAYS_INLINE void undo_paeth(uint8_t *row, const uint8_t *above, size_t size, size_t step) {
    enum { RUN = 12 }; // whole pixels of any size
    static const uint8_t zeros[RUN];
    int left[4] = {0}, corner[4] = {0};
    for (size_t i = 0; i < size;) {
        // After a pixel that equals the one above it, zeros go on copying that row. Pixel art is mostly this.
        if (i && memcmp(row + i - step, above + i - step, step) == 0) {
            for (; i + RUN <= size && memcmp(row + i, zeros, RUN) == 0; i += RUN)
                memcpy(row + i, above + i, RUN);
            for (size_t c = 0; c < step; c++)
                left[c] = corner[c] = above[i - step + c];
        }
        for (size_t end = MIN(i + RUN, size); i < end; i += step) {
            for (size_t c = 0; c < step; c++) {
                left[c] = row[i + c] = (uint8_t)(row[i + c] + paeth(left[c], above[i + c], corner[c]));
                corner[c] = above[i + c];
            }
        }
    }
}

// Inlined for each pixel size, so that the pixel to the left stays in registers.
static ALWAYS_INLINE void undo_filter(int filter, uint8_t *restrict row, const uint8_t *restrict above,
                                      size_t size, size_t step) {
    uint8_t left[4] = {0};
    if (filter == PNG_FILTER_VALUE_SUB) {
        for (size_t i = 0; i < size; i += step)
            for (size_t c = 0; c < step; c++)
                left[c] = row[i + c] += left[c];
    } else if (filter == PNG_FILTER_VALUE_UP) {
        for (size_t i = 0; i < size; i++)
            row[i] += above[i];
    } else if (filter == PNG_FILTER_VALUE_AVG) {
        for (size_t i = 0; i < size; i += step)
            for (size_t c = 0; c < step; c++)
                left[c] = row[i + c] += (uint8_t)((left[c] + above[i + c]) / 2);
    } else if (filter == PNG_FILTER_VALUE_PAETH) {
        undo_paeth(row, above, size, step);
    }
}

const uint8_t *scanlines_next(Scanlines *lines) {
    size_t size = lines->row_size;
    uint8_t *above = lines->data + lines->next++ * (size + 1) + 1, *row = above + size + 1;
    if (lines->pixel_size == 1)
        undo_filter(row[-1], row, above, size, 1);
    else if (lines->pixel_size == 3)
        undo_filter(row[-1], row, above, size, 3);
    else
        undo_filter(row[-1], row, above, size, 4);
    return row;
}
