#include "libconv/picture/scene.h"

static PixelFormat shown_format(const Scene *scene) {
    const Palettes *palettes = &scene->palettes;
    PixelFormat format = {.size = 1, .indexed = true, .palette_count = palettes->count * palettes->size};
    for (int i = 0; i < format.palette_count; i++) {
        bool zero = i % palettes->size == 0;
        bool shows_backdrop = zero && scene->mode->slot_zero != SLOT_ZERO_FREE;
        format.palette[i] = palettes_rgb(scene->mode, palettes, shows_backdrop ? 0 : i);
        if (!(zero && scene->zero_is_clear))
            format.palette[i] |= OPAQUE;
    }
    return format;
}

Image scene_render(Job *job, const Scene *scene, const TileMap *map) {
    Image image = image_new(job, map->columns * TILE_SIDE, map->rows * TILE_SIDE, 1);
    image.file = map->file;
    image.format = shown_format(scene);
    for (int row = 0; row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            MapCell cell = *map_cell(map, column, row);
            Tile tile = tile_flipped(&scene->tiles[cell.tile], cell.flips);
            int first = cell.palette * scene->palettes.size;
            for (int y = 0; y < TILE_SIDE; y++) {
                uint8_t *out = image_pixel(&image, column * TILE_SIDE, row * TILE_SIDE + y);
                for (int x = 0; x < TILE_SIDE; x++)
                    out[x] = (uint8_t)(first + tile.pixels[y * TILE_SIDE + x]);
            }
        }
    }
    return image;
}
