#include "tools/viewing/rom_image.h"

#include "libconv/layout/map_bytes.h"
#include "tools/cli/embedded.h"
#include "tools/viewing/console.h"

#include <string.h>

enum { GBA_DISPCNT = 0x04000000, GBA_BG0CNT = 0x04000008, GBA_PALETTE = 0x05000000, GBA_VRAM = 0x06000000 };
enum { GB_TILES = 0x8000, GB_MAP = 0x9800, GB_LCDC = 0xff40, GB_BGP = 0xff47, GB_VBK = 0xff4f };
enum { GB_BCPS = 0xff68, GB_BCPD = 0xff69, PPU_NAMETABLES = 0x2000, PPU_PALETTE = 0x3f00 };

typedef struct {
    Buffer bytes;
    int field_size;
} Rom;

// What goes into video memory.
typedef struct {
    Numbering numbering;
    TileMap map; // of whole pages
    Bytes tiles, palette;
} Video;

typedef struct {
    const char *viewer;
    int field_size;
    Size page;      // cells of one nametable, screenblock or map
    int most_pages; // each way
    bool (*finish)(Rom *rom, const Video *video);
} Console;

static void upload(Rom *rom, size_t address, const uint8_t *data, size_t size) {
    if (!size)
        return;
    buffer_number(&rom->bytes, (uint32_t)size, rom->field_size);
    buffer_number(&rom->bytes, (uint32_t)address, rom->field_size);
    buffer_append(&rom->bytes, data, size);
}

static void set_register(Rom *rom, size_t address, int value) {
    upload(rom, address, (uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, (size_t)rom->field_size / 2);
}

// Ends the script, and fills the ROM with zeros to a multiple of `unit`.
static void end_script(Rom *rom, size_t unit) {
    buffer_number(&rom->bytes, 0, rom->field_size);
    buffer_fill(&rom->bytes, 0, (unit - rom->bytes.size % unit) % unit);
}

// NROM with CHR RAM. A picture that is both wide and tall needs a cartridge with four nametables.
static bool finish_nes(Rom *rom, const Video *video) {
    enum { NAMETABLE_SIZE = 1024, PRG_SIZE = 0x4000, NMI = 0xc000, RESET = 0xc003, FOUR_SCREENS = 8 };
    Job *job = rom->bytes.job;
    bool wide = video->map.columns > NAMETABLE_COLUMNS, tall = video->map.rows > NAMETABLE_ROWS;
    Bytes nametables = map_encode_nametables(job, &video->numbering, &video->map, (MapCell){0});
    upload(rom, 0, video->tiles.data, video->tiles.size);
    for (size_t at = 0; at < nametables.size; at += NAMETABLE_SIZE)
        upload(rom, PPU_NAMETABLES + (wide ? at : 2 * at), nametables.data + at, NAMETABLE_SIZE);
    upload(rom, PPU_PALETTE, video->palette.data, video->palette.size);
    end_script(rom, PRG_SIZE);
    uint8_t *vectors = rom->bytes.data + PRG_SIZE - 6;
    for (int i = 0; i < 3; i++)
        store_le(vectors + 2 * i, i == 1 ? RESET : NMI, 2);

    uint8_t header[16] = {'N', 'E', 'S', 0x1a, 1, 0, wide && tall ? FOUR_SCREENS : wide};
    Buffer file = {.job = job};
    buffer_append(&file, header, sizeof header);
    buffer_append(&file, rom->bytes.data, PRG_SIZE);
    rom->bytes = file;
    return true;
}

// Tiles from the start of background memory, and the map at its end.
static bool finish_gba(Rom *rom, const Video *video) {
    enum { BACKGROUND_BYTES = 0x10000, SCREENBLOCK_BYTES = 0x800, BG0_ON = 0x100 };
    Job *job = rom->bytes.job;
    const Mode *mode = video->numbering.mode;
    const TileMap *map = &video->map;
    Bytes entries =
        map_encode(job, &video->numbering, map, (Size){SCREENBLOCK_SIDE, SCREENBLOCK_SIDE}).entries;
    size_t room = BACKGROUND_BYTES - entries.size, tile_size = (size_t)mode_tile_bytes(mode);
    if (video->tiles.size > room) {
        job_error(job, at_file(map->file), "there are %zu tiles, and video memory holds %zu beside the map",
                  video->tiles.size / tile_size, room / tile_size);
        return job_hint(job, "add --lossy --max-tiles %zu", room / tile_size - 1);
    }
    upload(rom, GBA_VRAM, video->tiles.data, video->tiles.size);
    upload(rom, GBA_VRAM + room, entries.data, entries.size);
    upload(rom, GBA_PALETTE, video->palette.data, video->palette.size);
    set_register(rom, GBA_BG0CNT,
                 (mode->bpp == 8) << 7 | (int)(room / SCREENBLOCK_BYTES) << 8 |
                     (map->columns > SCREENBLOCK_SIDE) << 14 | (map->rows > SCREENBLOCK_SIDE) << 15);
    set_register(rom, GBA_DISPCNT, BG0_ON);
    end_script(rom, 4);
    return true;
}

static void write_gb_header(uint8_t *rom, size_t size, bool color) {
    enum { TITLE = 0x134, CGB_FLAG = 0x143, HEADER_SUM = 0x14d, ROM_SUM = 0x14e, CGB_ONLY = 0xc0 };
    rom[CGB_FLAG] = color ? CGB_ONLY : 0;
    for (int i = TITLE; i < HEADER_SUM; i++)
        rom[HEADER_SUM] = (uint8_t)(rom[HEADER_SUM] - rom[i] - 1);
    unsigned sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += rom[i];
    rom[ROM_SUM] = (uint8_t)(sum >> 8);
    rom[ROM_SUM + 1] = (uint8_t)sum;
}

static bool finish_gb(Rom *rom, const Video *video) {
    enum { BANK_BYTES = 4096, ROM_SIZE = 0x8000, AUTO_STEP = 0x80, SCREEN_ON = 0x91 };
    MapBytes map = map_encode(rom->bytes.job, &video->numbering, &video->map, (Size){0});
    bool color = map.attributes.size > 0;
    size_t first_bank = MIN(video->tiles.size, BANK_BYTES);
    upload(rom, GB_TILES, video->tiles.data, first_bank);
    upload(rom, GB_MAP, map.entries.data, map.entries.size);
    if (color) {
        set_register(rom, GB_VBK, 1);
        upload(rom, GB_TILES, video->tiles.data + first_bank, video->tiles.size - first_bank);
        upload(rom, GB_MAP, map.attributes.data, map.attributes.size);
        set_register(rom, GB_BCPS, AUTO_STEP);
    }
    for (size_t i = 0; i < video->palette.size; i++)
        set_register(rom, color ? GB_BCPD : GB_BGP, video->palette.data[i]);
    set_register(rom, GB_LCDC, SCREEN_ON);
    end_script(rom, ROM_SIZE);
    write_gb_header(rom->bytes.data, ROM_SIZE, color);
    return true;
}

static const Console CONSOLES[] = {
    [TARGET_NES] = {"nes", 2, {NAMETABLE_COLUMNS, NAMETABLE_ROWS}, 2, finish_nes},
    [TARGET_GBA] = {"gba", 4, {SCREENBLOCK_SIDE, SCREENBLOCK_SIDE}, 2, finish_gba},
    [TARGET_GB] = {"gb", 2, {32, 32}, 1, finish_gb},
    [TARGET_GBC] = {"gb", 2, {32, 32}, 1, finish_gb},
};

static Rom start_rom(Job *job, const Console *console, Size size, Size screen) {
    Rom rom = {{.job = job}, console->field_size};
    const char *path = job_format(job, "tools/viewing/viewers/%s.bin", console->viewer);
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (strcmp(file->path, path) == 0)
            buffer_append(&rom.bytes, file->bytes.data, file->bytes.size);
    buffer_number(&rom.bytes, (uint32_t)MAX(size.width - screen.width, 0), rom.field_size);
    buffer_number(&rom.bytes, (uint32_t)MAX(size.height - screen.height, 0), rom.field_size);
    return rom;
}

static bool check_size(Job *job, const char *file, Size size, Size most) {
    if (size.width <= most.width && size.height <= most.height)
        return true;
    job_error(job, at_file(file), "the picture is %dx%d, and this mode's video memory holds %dx%d",
              size.width, size.height, most.width, most.height);
    return job_hint(job, "choose a part, such as --crop 0,0,%dx%d", MIN(size.width, most.width),
                    MIN(size.height, most.height));
}

// The map on whole pages. The rest is blank, or the picture again if it leaves no room for a blank tile.
static TileMap fill_pages(Job *job, Scene *scene, Size page) {
    const TileMap *from = scene->maps;
    TileMap map = {.file = from->file,
                   .columns = round_up(from->columns, page.width),
                   .rows = round_up(from->rows, page.height)};
    map.cells = job_alloc(job, map_cell_count(&map), sizeof(MapCell));
    Size screen = scene->mode->screen;
    bool blank = (from->columns * TILE_SIDE < screen.width || from->rows * TILE_SIDE < screen.height) &&
                 scene->tile_count < (size_t)mode_tile_limit(scene->mode);
    MapCell filler = {.tile = blank ? scene_blank_tile(job, scene) & MAP_CELL_TILE_MASK : 0};
    for (int y = 0; y < map.rows; y++)
        for (int x = 0; x < map.columns; x++)
            *map_cell(&map, x, y) = blank && (x >= from->columns || y >= from->rows)
                                        ? filler
                                        : *map_cell(from, x % from->columns, y % from->rows);
    return map;
}

bool rom_of_scene(Job *job, Scene *scene, Size size, Bytes *bytes) {
    const Mode *mode = scene->mode;
    const Console *console = &CONSOLES[mode->target];
    int scale = console->most_pages * TILE_SIDE;
    if (!check_size(job, scene->maps->file, size,
                    (Size){console->page.width * scale, console->page.height * scale}))
        return false;
    Video video = {.map = fill_pages(job, scene, console->page),
                   .palette = palettes_encode(job, mode, &scene->palettes)};
    video.numbering = (Numbering){.mode = mode, .blank_number = -1, .stored = scene->tile_count};
    // The Game Boy has no 1bpp mode: a game adds the second plane as it loads.
    Mode shown = *mode;
    shown.bpp = MAX(shown.bpp, 2);
    video.tiles = tiles_encode(job, &shown, scene->tiles, scene->tile_count);
    Rom rom = start_rom(job, console, size, mode->screen);
    bool done = console->finish(&rom, &video);
    *bytes = buffer_bytes(&rom.bytes);
    return done;
}

bool rom_of_bitmap(Job *job, const char *file, int bitmap, Size size, Bytes pixels, Bytes palette,
                   Bytes *bytes) {
    enum { BG2_ON = 0x400 };
    Size screen = bitmap_screen(bitmap);
    if (!check_size(job, file, size, screen))
        return false;
    size_t row = pixels.size / (size_t)size.height, stride = row / (size_t)size.width * (size_t)screen.width;
    uint8_t *frame = job_alloc(job, (size_t)screen.height, stride);
    for (size_t y = 0; y < (size_t)size.height; y++)
        memcpy(frame + y * stride, pixels.data + y * row, row);
    Rom rom = start_rom(job, &CONSOLES[TARGET_GBA], size, screen);
    upload(&rom, GBA_VRAM, frame, (size_t)screen.height * stride);
    upload(&rom, GBA_PALETTE, palette.data, palette.size);
    set_register(&rom, GBA_DISPCNT, BG2_ON | bitmap);
    end_script(&rom, 4);
    *bytes = buffer_bytes(&rom.bytes);
    return true;
}
