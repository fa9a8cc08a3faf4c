#include "libconv/picture/mosaic.h"

#include <string.h>

// Inlined for each pixel size, so that the copies are single moves.
static ALWAYS_INLINE void cut_band(Mosaic *mosaic, const uint8_t *band, uint32_t *cells, size_t pixel_size) {
    size_t width = TILE_SIDE * pixel_size, columns = (size_t)mosaic->grid.columns;
    uint8_t block[TILE_PIXELS * 4];
    for (size_t column = 0; column < columns; column++) {
        for (size_t y = 0; y < TILE_SIDE; y++)
            memcpy(block + y * width, band + (y * columns + column) * width, width);
        cells[column] = intern(&mosaic->blocks, block);
    }
}

static void fill_pixels(uint8_t *from, const uint8_t *to, const uint8_t *pixel, size_t pixel_size) {
    for (; from < to; from += pixel_size)
        memcpy(from, pixel, pixel_size);
}

bool mosaic_read(Job *job, const RowSource *source, Size size, Mosaic *mosaic) {
    size_t pixel_size = (size_t)source->format.size, stride = (size_t)size.width * pixel_size;
    *mosaic = (Mosaic){
        .grid = {.file = source->file, .columns = size.width / TILE_SIDE, .rows = size.height / TILE_SIDE},
        .size = {source->width, source->height},
        .drawn = {source->width, source->height},
        .format = source->format,
        .blocks = {.job = job, .key_size = TILE_PIXELS * pixel_size},
    };
    mosaic->blocks.expected = grid_cell_count(&mosaic->grid) / 2;
    uint32_t *cells = mosaic->grid.cells =
        job_resize(job, NULL, grid_cell_count(&mosaic->grid), sizeof *cells);
    uint8_t *band = job_resize(job, NULL, TILE_SIDE, stride), padding[4] = {0};
    for (int y = 0; y < size.height; y++) {
        uint8_t *row = band + (size_t)(y % TILE_SIDE) * stride;
        size_t filled = y < source->height ? (size_t)source->width * pixel_size : 0;
        if (filled && !source->read(source->state, row))
            return false;
        if (y == 0 && !source->format.indexed && pixel_size != 4)
            memcpy(padding, row, pixel_size);
        fill_pixels(row + filled, row + stride, padding, pixel_size);
        if (y % TILE_SIDE < TILE_SIDE - 1)
            continue;
        if (pixel_size == 1)
            cut_band(mosaic, band, cells, 1);
        else if (pixel_size == 3)
            cut_band(mosaic, band, cells, 3);
        else
            cut_band(mosaic, band, cells, 4);
        cells += mosaic->grid.columns;
    }
    job_free(job, band);
    return true;
}

Grid grid_of_tiles(Job *job, const Mosaic *mosaic, const Tile *block_tiles, Interner *tiles) {
    uint32_t *tile_of = job_resize(job, NULL, mosaic->blocks.count, sizeof *tile_of);
    bool same_numbers = true;
    tiles->expected = mosaic->blocks.count;
    for (size_t block = 0; block < mosaic->blocks.count; block++) {
        tile_of[block] = intern(tiles, &block_tiles[block]);
        same_numbers &= tile_of[block] == block;
    }
    Grid grid = mosaic->grid;
    if (!same_numbers) {
        grid.cells = job_resize(job, NULL, grid_cell_count(&grid), sizeof *grid.cells);
        for (size_t i = 0; i < grid_cell_count(&grid); i++)
            grid.cells[i] = tile_of[mosaic->grid.cells[i]];
    }
    job_free(job, tile_of);
    return grid;
}

Place grid_place(const Grid *grid, size_t cell, int pixel) {
    int column = (int)(cell % (size_t)grid->columns), row = (int)(cell / (size_t)grid->columns);
    return at_pixel(grid->file, grid->origin.x + column * TILE_SIDE + pixel % TILE_SIDE,
                    grid->origin.y + row * TILE_SIDE + pixel / TILE_SIDE);
}

Place grid_first_place(const Grid *grid, uint32_t block, int pixel) {
    size_t cell = 0;
    while (grid->cells[cell] != block)
        cell++;
    return grid_place(grid, cell, pixel);
}
