#include "view.h"

#include "bar.h"
#include "cast.h"
#include "gba.h"
#include "props.h"
#include "screen.h"
#include "sprites.h"
#include "unpack.h"
#include "world.h"

// From front to back. A layer's number is also its priority and its charblock.
enum { BAR_LAYER, PROPS_LAYER, GROUND_LAYER };
#define LAYER_SCREENBLOCK(layer) (29 + (layer))

// A background is 16 cells each way and wraps, so cells scroll in over those that have left.
enum { RING = 16 };

Point camera;
static const Cell *shown[RING][RING];
static uint16_t shown_props[RING][RING];

static void load_layer(int layer, const void *tiles, int codec) {
    unpack(CHARBLOCK(layer), tiles, codec);
    REG_BGCNT(layer) = BG_PRIORITY(layer) | BG_CHARBLOCK(layer) | BG_SCREENBLOCK(LAYER_SCREENBLOCK(layer));
}

static void load_bar(void) {
    load_layer(BAR_LAYER, bar_tiles, BAR_TILES_CODEC);
    copy16(BG_PALETTE + 16 * BAR_PALETTE_BASE, bar_palette, BAR_PALETTE_SIZE);

    // Below the bar lies one more tile, which is clear.
    volatile uint16_t *map = SCREENBLOCK(LAYER_SCREENBLOCK(BAR_LAYER));
    for (int i = 0; i < 16; i++)
        CHARBLOCK(BAR_LAYER)[16 * BAR_TILE_COUNT + i] = 0;
    for (int i = 0; i < 32 * 32; i++)
        map[i] = BAR_TILE_COUNT;
    for (int row = 0; row < BAR_MAP_HEIGHT; row++)
        copy16(map + 32 * row, bar_map + BAR_MAP_WIDTH * row, 2 * BAR_MAP_WIDTH);
}

void view_open(void) {
    load_bar();
    load_layer(PROPS_LAYER, props_tiles, PROPS_TILES_CODEC);
    copy16(BG_PALETTE + 16 * PROPS_PALETTE_BASE, props_palette, PROPS_PALETTE_SIZE);
    load_layer(GROUND_LAYER, island_tiles, ISLAND_TILES_CODEC);
    copy16(BG_PALETTE, island_palette, ISLAND_PALETTE_SIZE);
    unpack(SPRITE_TILES, cast_tiles, CAST_TILES_CODEC);
    copy16(OBJ_PALETTE, cast_palette, CAST_PALETTE_SIZE);

    memset(shown, 0, sizeof shown);
    view_show();
    fade_in(DISPLAY_MODE(0) | DISPLAY_BG(BAR_LAYER) | DISPLAY_BG(PROPS_LAYER) | DISPLAY_BG(GROUND_LAYER));
}

static void put_metatile(int layer, unsigned x, unsigned y, const uint16_t *entries) {
    volatile uint16_t *map = SCREENBLOCK(LAYER_SCREENBLOCK(layer)) + 64 * y + 2 * x;
    map[0] = entries[0];
    map[1] = entries[1];
    map[32] = entries[2];
    map[33] = entries[3];
}

static void show_cell(unsigned column, unsigned row) {
    static const uint16_t NOTHING[4]; // --blank-tile 0
    const Cell *cell = &world[row][column];
    unsigned x = column % RING, y = row % RING;
    if (shown[y][x] == cell && shown_props[y][x] == cell->prop)
        return;
    shown[y][x] = cell;
    shown_props[y][x] = cell->prop;
    put_metatile(GROUND_LAYER, x, y, island_metatiles + 4 * cell->ground);
    put_metatile(PROPS_LAYER, x, y, cell->prop == NO_PROP ? NOTHING : props_metatiles + 4 * cell->prop);
}

void view_show(void) {
    for (int layer = PROPS_LAYER; layer <= GROUND_LAYER; layer++) {
        REG_BGHOFS(layer) = camera.x / PIXEL;
        REG_BGVOFS(layer) = camera.y / PIXEL - BAR_HEIGHT;
    }
    for (int row = camera.y / CELL; row * CELL < camera.y + ROOM_HEIGHT; row++)
        for (int column = camera.x / CELL; column * CELL < camera.x + ROOM_WIDTH; column++)
            show_cell(column, row);
}

bool view_contains(Point at) {
    return at.x >= camera.x && at.x < camera.x + ROOM_WIDTH && at.y >= camera.y &&
           at.y < camera.y + ROOM_HEIGHT;
}

void view_draw(int frame, Point at, uint32_t flags) {
    int x = at.x / PIXEL - camera.x / PIXEL, y = at.y / PIXEL - camera.y / PIXEL + BAR_HEIGHT;
    sprite_draw(cast_frames[frame], x, y, flags | SPRITE_PRIORITY(PROPS_LAYER));
}
