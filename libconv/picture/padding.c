#include "libconv/picture/padding.h"

#include <string.h>

static const uint8_t INDEX_ZERO = 0;

// The part of a rectangle that the artist drew. Its width or height may be 0 or less.
static Rect drawn_part(const Mosaic *mosaic, Rect rect) {
    return (Rect){rect.x, rect.y, MIN(rect.width, mosaic->drawn.width - rect.x),
                  MIN(rect.height, mosaic->drawn.height - rect.y)};
}

// A pixel that costs no palette slot anywhere, or NULL.
static const uint8_t *free_pixel(const ColorRules *rules, const Mosaic *mosaic) {
    const Transparency *rule = &rules->inks.transparency;
    const PixelFormat *format = &mosaic->format;
    if (format->size == 1 && (rules->indices == INDICES_KEEP || rules->indices == INDICES_MOD ||
                              (rule->index_zero && transparency_of_index(rule, format, 0) == PIXEL_CLEAR)))
        return &INDEX_ZERO;
    for (int y = 0; y < mosaic->drawn.height; y++)
        for (int x = 0; x < mosaic->drawn.width; x++)
            if (transparency_of(rule, pixel_color(format, mosaic_bytes_at(mosaic, x, y))) == PIXEL_CLEAR)
                return mosaic_bytes_at(mosaic, x, y);
    return NULL;
}

static const uint8_t *area_pixel(const Mosaic *mosaic, Rect area) {
    const uint8_t *corner = mosaic_bytes_at(mosaic, 0, 0);
    Rgba background = pixel_color(&mosaic->format, corner);
    Rect drawn = drawn_part(mosaic, area);
    for (int y = 0; y < drawn.height; y++)
        for (int x = 0; x < drawn.width; x++)
            if (pixel_color(&mosaic->format, mosaic_bytes_at(mosaic, area.x + x, area.y + y)) == background)
                return corner;
    return drawn.width > 0 && drawn.height > 0 ? mosaic_bytes_at(mosaic, area.x, area.y) : corner;
}

void mosaic_repaint_padding(Job *job, const ColorRules *rules, Size area, Mosaic *mosaic) {
    if (!mosaic->drawn.width ||
        (mosaic->drawn.width >= mosaic->size.width && mosaic->drawn.height >= mosaic->size.height))
        return;
    const uint8_t *anywhere = free_pixel(rules, mosaic);
    size_t size = (size_t)mosaic->format.size;
    Interner blocks = {.job = job, .key_size = mosaic->blocks.key_size};
    uint32_t *cells = job_alloc(job, grid_cell_count(&mosaic->grid), sizeof *cells), *cell = cells;
    for (int top = 0; top < mosaic->grid.rows * TILE_SIDE; top += TILE_SIDE) {
        for (int left = 0; left < mosaic->grid.columns * TILE_SIDE; left += TILE_SIDE) {
            uint8_t block[TILE_PIXELS * 4];
            memcpy(block, mosaic_bytes_at(mosaic, left, top), blocks.key_size);
            Rect drawn = drawn_part(mosaic, (Rect){left, top, TILE_SIDE, TILE_SIDE});
            if (drawn.width < TILE_SIDE || drawn.height < TILE_SIDE) {
                Rect around = {left - left % area.width, top - top % area.height, area.width, area.height};
                const uint8_t *padding = anywhere ? anywhere : area_pixel(mosaic, around);
                for (int i = 0; i < TILE_PIXELS; i++)
                    if (i % TILE_SIDE >= drawn.width || i / TILE_SIDE >= drawn.height)
                        memcpy(block + (size_t)i * size, padding, size);
            }
            *cell++ = intern(&blocks, block);
        }
    }
    intern_free(&mosaic->blocks);
    mosaic->blocks = blocks;
    mosaic->grid.cells = cells;
}
