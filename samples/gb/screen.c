#include "screen.h"

#include "actors.h"
#include "art.h"
#include "gb.h"
#include "sprites.h"
#include "unpack.h"

enum { TILE_BYTES = 16, MAP_STRIDE = 32, STAT_BUSY = 2, USED_SPRITES = 4 };

// Sprite slot 0 is clear, so slots 1 to 3 take the three lightest shades.
enum { BACKGROUND_SHADES = 0xE4, SPRITE_SHADES = 0x90 };

Cell picture[ROWS][COLUMNS];
uint8_t held, pressed;

static Cell font[ART_FONT_MAP_UNPACKED_SIZE]; // from the space on, in the order of ASCII
uint8_t oam[4 * OAM_SPRITES];

static void load_palettes(volatile uint8_t *index, const uint16_t *colors, uint8_t size) {
    index[0] = PALETTE_AUTO_STEP;
    for (uint8_t i = 0; i < size; i++)
        index[1] = ((const uint8_t *)colors)[i];
}

void unpack_cells(Cell *cells, uint16_t count, const uint8_t *map, const uint8_t *attributes) {
    unpack_start(map, CODEC_PACKBITS);
    for (uint16_t i = 0; i < count; i++)
        unpack_next(&cells[i].tile, 1);
    unpack_start(attributes, CODEC_PACKBITS);
    for (uint16_t i = 0; i < count; i++)
        unpack_next(&cells[i].attributes, 1);
}

void screen_start(void) {
    screen_off();
    memset(OAM, 0, sizeof oam);
    memcpy(VRAM_TILES, actors_tiles, ACTORS_TILES_SIZE);
    unpack_start(art_tiles, ART_TILES_CODEC);
    unpack_next(VRAM_TILES + ART_TILE_BASE * TILE_BYTES, ART_TILES_UNPACKED_SIZE);
    unpack_cells(font, ART_FONT_MAP_UNPACKED_SIZE, art_font_map, art_font_attributes);
    REG_BGP = BACKGROUND_SHADES;
    REG_OBP0 = SPRITE_SHADES;
    if (console == CONSOLE_CGB) {
        load_palettes(&REG_BCPS, art_palette, ART_PALETTE_SIZE);
        load_palettes(&REG_OCPS, actors_palette, ACTORS_PALETTE_SIZE);
    }
    REG(0x26) = 0x80; // sound on,
    REG(0x24) = 0x77; // at full volume,
    REG(0x25) = 0x22; // with the second square wave on both sides
}

void screen_load(const uint8_t *map, const uint8_t *attributes) {
    unpack_cells(picture[0], ROWS * COLUMNS, map, attributes);
    screen_off();
    memset(OAM, 0, sizeof oam);
    sprites_begin(oam, ACTORS_SPRITE_HEIGHT);
    for (uint8_t row = 0; row < ROWS; row++)
        rub_out(0, row, COLUMNS);
}

void screen_on(void) {
    REG_LCDC = LCD_ON | LCD_TILES_8000 | LCD_SPRITES | LCD_BACKGROUND;
}

// Video memory is free between lines, and for long enough after that for one write.
static void put_byte(volatile uint8_t *address, uint8_t value) {
    while (REG_STAT & STAT_BUSY)
        continue;
    *address = value;
}

void put_cell(uint8_t column, uint8_t row, const Cell *cell) {
    uint8_t *address = VRAM_MAP + row * MAP_STRIDE + column;
    put_byte(address, cell->tile);
    if (console == CONSOLE_CGB) {
        REG_VBK = 1;
        put_byte(address, cell->attributes);
        REG_VBK = 0;
    }
}

void put_text(uint8_t column, uint8_t row, const char *text) {
    while (*text)
        put_cell(column++, row, &font[*text++ - ' ']);
}

void rub_out(uint8_t column, uint8_t row, uint8_t count) {
    for (const Cell *cell = &picture[row][column]; count; count--)
        put_cell(column++, row, cell++);
}

void next_frame(void) {
    sprites_end();
    wait_vblank();
    memcpy(OAM, oam, 4 * USED_SPRITES);
    sprites_begin(oam, ACTORS_SPRITE_HEIGHT);
    uint8_t keys = keys_held();
    pressed = keys & ~held;
    held = keys;
}

void beep(uint16_t pitch) {
    REG(0x16) = 0x80; // a square wave
    REG(0x17) = 0xA1; // that fades quickly
    REG(0x18) = (uint8_t)pitch;
    REG(0x19) = 0x80 | (uint8_t)(pitch >> 8);
}
