#include "tools/tic/frames.h"

#include "formats/path.h"
#include "formats/tic80/sprite_table.h"
#include "libconv/sprites/sprites.h"

// The frame with its trimmed edges put back. Indices are kept where index 0 can stand for those.
static const Image *whole_frame(Job *job, const Frame *frame) {
    const Image *picture = &frame->picture;
    bool indexed = picture->format.indexed && alpha_of(picture->format.palette[0]) == 0;
    bool trimmed = frame->part.width < frame->size.width || frame->part.height < frame->size.height;
    bool as_it_is = indexed || (picture->format.indexed && !trimmed);
    Image *image = job_alloc(job, 1, sizeof *image);
    *image = image_new(job, frame->size.width, frame->size.height, as_it_is ? 1 : 4);
    image->file = picture->file;
    if (as_it_is)
        image->format = picture->format;
    for (int y = 0; y < frame->part.height; y++) {
        for (int x = 0; x < frame->part.width; x++) {
            Point from = {frame->part.x + x, frame->part.y + y},
                  to = {frame->offset.x + x, frame->offset.y + y};
            if (as_it_is)
                *image_pixel(image, to.x, to.y) = *image_pixel(picture, from.x, from.y);
            else
                image_set(image, to.x, to.y, image_color(picture, from.x, from.y));
        }
    }
    return image;
}

bool tic_read_frames(Tic *tic, TicFrames *frames) {
    Run *run = tic->run;
    const TicOptions *options = tic->options;
    *frames = (TicFrames){.sheet.job = run->job, .first_picture = tic->mosaic_count};
    for (size_t i = 0; i < options->animations.count; i++)
        if (!read_sheet(run, &options->frames, options->animations.items[i], &frames->sheet))
            return false;
    for (size_t i = 0; i < frames->sheet.frame_count; i++) {
        const Frame *frame = &frames->sheet.frames[i];
        if (MAX(frame->size.width, frame->size.height) > PAGE_SIDE * TILE_SIDE) {
            job_error(run->job, frame_place(frame, 0, 0),
                      "%s is %dx%d, and one spr() draws at most a page of 128x128",
                      frame_title(&frames->sheet, i), frame->size.width, frame->size.height);
            return job_hint(run->job, "give the size of one frame with --frame");
        }
        if (!tic_add_picture(tic, &(ReadOptions){.pad = true},
                             image_rows(run->job, whole_frame(run->job, frame))))
            return false;
        tic->mosaics[tic->mosaic_count - 1].grid.origin =
            (Point){frame->part.x - frame->offset.x, frame->part.y - frame->offset.y};
    }
    return sheet_check_corners(&frames->sheet, &tic->colors);
}

static int block_tile(const TileMap *block, int first, size_t cell) {
    return first + (int)cell / block->columns * PAGE_SIDE + (int)cell % block->columns;
}

static bool block_is_free(const Tic *tic, const TileMap *block, int first) {
    if (first % PAGE_SIDE + block->columns > PAGE_SIDE ||
        first % PAGE_TILES / PAGE_SIDE + block->rows > PAGE_SIDE)
        return false;
    for (size_t i = 0; i < map_cell_count(block); i++)
        if (tic->placed[block_tile(block, first, i)])
            return false;
    return true;
}

// Returns what spr() calls the first place where the block fits, or NO_TILE.
static int place_block(Tic *tic, const TileMap *block, int base) {
    for (int first = base; first < bank_tile_count(&tic->mode); first++) {
        if (!block_is_free(tic, block, first))
            continue;
        for (size_t i = 0; i < map_cell_count(block); i++)
            tic_place_tile(tic, block_tile(block, first, i), &tic->scene.tiles[block->cells[i].tile]);
        return bank_sprite_id(&tic->mode, first);
    }
    return NO_TILE;
}

bool tic_place_frames(Tic *tic, TicFrames *frames) {
    Job *job = tic->run->job;
    int base =
        tic->options->sprite_base == UNSET ? bank_tile_count(&tic->mode) / 2 : tic->options->sprite_base;
    frames->ids = job_alloc(job, frames->sheet.frame_count, sizeof *frames->ids);
    for (size_t i = 0; i < frames->sheet.frame_count; i++) {
        const TileMap *blocks = &tic->scene.maps[frames->first_picture];
        size_t first = 0;
        while (!tic_same_pictures(tic, frames->first_picture + first, frames->first_picture + i))
            first++;
        frames->ids[i] = first < i ? frames->ids[first] : place_block(tic, &blocks[i], base);
        if (frames->ids[i] == NO_TILE) {
            job_error(job, at_file(blocks[i].file),
                      "frame %zu needs %dx%d free tiles, and the sheet has none from %d", i,
                      blocks[i].columns, blocks[i].rows, base);
            return job_hint(job, "lower --sprite-base, trim the frames or use another --bank");
        }
    }
    return true;
}

bool tic_frame_table(const Tic *tic, const TicFrames *frames, const char *path, Bytes *table) {
    Run *run = tic->run;
    bool python = path_has_extension(path, ".py");
    if (!python && !path_has_extension(path, ".lua")) {
        job_usage_error(run->job, "animations are written as Lua or Python, and '%s' is neither", path);
        return job_hint(run->job, "give --out-animations FILE.lua or FILE.py");
    }
    const char *name = run_new_asset(run, tic->options->animations.items[0], TARGET_TIC)->name;
    SpriteTable contents = {job_format(run->job, "%s_sprites", name), &frames->sheet, frames->ids};
    *table = sprite_table_write(&contents, python ? TABLE_PYTHON : TABLE_LUA);
    return true;
}
