// The map and the flags, from pictures and from text.
#include "formats/levels/maze_text.h"
#include "formats/levels/rule_text.h"
#include "tools/tic/tic.h"

#include <string.h>

uint8_t *tic_claim_map(Tic *tic, const char *file, int columns, int rows) {
    Job *job = tic->run->job;
    Rect *part = &tic->map_part;
    int top = part->y + part->height;
    if (columns > CART_MAP_WIDTH - part->x || rows > CART_MAP_HEIGHT - top) {
        job_error(job, at_file(file), "%dx%d cells at %d,%d do not fit TIC-80's map of %dx%d", columns, rows,
                  part->x, top, CART_MAP_WIDTH, CART_MAP_HEIGHT);
        job_hint(job, "place it with --map-at, or put a part of it in another --bank");
        return NULL;
    }
    part->width = MAX(part->width, columns);
    part->height += rows;
    return &tic->bank.map[0][0] + (size_t)top * CART_MAP_WIDTH + part->x;
}

int tic_map_tile(Tic *tic, const Tile *tile, int flags, Place place) {
    for (int number = 0; number < PAGE_TILES; number++)
        if (tic->placed[number] && (flags == ANY_FLAGS || tic->bank.flags[number] == flags) &&
            memcmp(&tic->placed_tiles[number], tile, sizeof *tile) == 0)
            return number;
    if (tic->next_tile >= PAGE_TILES) {
        job_error(tic->run->job, place,
                  "this cell needs a tile of its own, and all %d that a map can show are taken", PAGE_TILES);
        job_hint(tic->run->job, "crop the empty rows off the sheets, or put sprites in with --tile-base %d",
                 bank_tile_count(&tic->mode) / 2);
        return NO_TILE;
    }
    tic_place_tile(tic, tic->next_tile, tile);
    if (flags != ANY_FLAGS)
        tic->bank.flags[tic->next_tile] = (uint8_t)flags;
    return tic->next_tile++;
}

bool tic_map_from_picture(Tic *tic, size_t picture) {
    const TileMap *map = &tic->scene.maps[picture];
    uint8_t *cells = tic_claim_map(tic, map->file, map->columns, map->rows);
    int *numbers =
        job_alloc(tic->run->job, tic->scene.tile_count, sizeof *numbers); // each plus 1, once known
    for (int row = 0; cells && row < map->rows; row++) {
        for (int column = 0; column < map->columns; column++) {
            uint32_t tile = map_cell(map, column, row)->tile;
            Place place =
                at_pixel(map->file, map->origin.x + column * TILE_SIDE, map->origin.y + row * TILE_SIDE);
            if (!numbers[tile])
                numbers[tile] = 1 + tic_map_tile(tic, &tic->scene.tiles[tile], ANY_FLAGS, place);
            if (!numbers[tile])
                return false;
            cells[row * CART_MAP_WIDTH + column] = (uint8_t)(numbers[tile] - 1);
        }
    }
    return cells != NULL;
}

bool tic_read_names(Tic *tic, KeyType keys, Level *level, Classes *classes, Legend *legend) {
    CellOptions options = {.legend = tic->options->legend,
                           .classes = tic->options->classes ? tic->options->classes : "solid=1",
                           .class_bits = UNSET,
                           .class_flags = true};
    return read_names(tic->run, &options, keys, level, classes, legend);
}

static bool choose_tiles(Tic *tic, const Level *level, Cells *tiles) {
    Job *job = tic->run->job;
    const char *text = tic->options->rules;
    Entries entries;
    TileRule *rules;
    size_t count;
    if (!text && level->name_count > 1) {
        job_usage_error(job, "%s has more than walls, so it needs --rules to choose its tiles", level->file);
        return job_hint(job, "for example --rules 'wall=1, %s=2, any=0'", level->names[1].text);
    }
    return open_entries(tic->run, "rules", text ? text : "wall=1, any=0", &entries) &&
           rules_read(&entries, level, &rules, &count) &&
           tiles_by_rules(level, &(Edges){0}, rules, count, tiles);
}

// TIC-80 keeps flags by tile, so all cells that show one tile must agree.
static bool flag_tiles(Tic *tic, const Level *level, const Cells *tiles, const uint16_t *flags_of_kind) {
    Job *job = tic->run->job;
    size_t errors = job->error_count;
    bool refused[PAGE_TILES] = {0};
    for (size_t cell = 0; cell < cells_count(tiles); cell++) {
        int tile = tiles->values[cell];
        uint8_t flags = (uint8_t)flags_of_kind[level->cells.values[cell]];
        if (tile >= PAGE_TILES)
            return job_error(job, level_place(level, cell),
                             "this cell gets tile %d, and a map can show 0 to %d", tile, PAGE_TILES - 1);
        if (!tic->flagged_at[tile].file) {
            tic->flagged_at[tile] = level_place(level, cell);
            tic->bank.flags[tile] = flags;
        } else if (tic->bank.flags[tile] != flags && !refused[tile]) {
            refused[tile] = true;
            job_error(job, level_place(level, cell), "this cell needs the flags 0x%02x on tile %d", flags,
                      tile);
            job_note(job, tic->flagged_at[tile], "and this one needs 0x%02x", tic->bank.flags[tile]);
            job_hint(job, "TIC-80 keeps flags by tile: give each a tile of its own in --rules");
        }
    }
    return job->error_count == errors;
}

bool tic_map_from_text(Tic *tic, const char *file, Bytes bytes) {
    Level level = level_new(tic->run->job, file);
    Classes classes;
    Legend legend;
    Cells tiles;
    uint16_t *flags;
    if (!tic_read_names(tic, KEYS_CHARACTERS, &level, &classes, &legend) ||
        !maze_read(bytes, &legend, 0, &level) || !check_classes_defined(&level, &classes))
        return false;
    uint8_t *cells = tic_claim_map(tic, file, level.cells.width, level.cells.height);
    if (!cells || !choose_tiles(tic, &level, &tiles) || !classes_of_kinds(&level, &classes, &flags) ||
        !flag_tiles(tic, &level, &tiles, flags))
        return false;
    for (int row = 0; row < tiles.height; row++)
        for (int column = 0; column < tiles.width; column++)
            cells[row * CART_MAP_WIDTH + column] = (uint8_t)tiles.values[row * tiles.width + column];
    return true;
}
