#include "tools/sprites/describe.h"

#include "formats/json.h"

static const char *const MIRROR_ENDINGS[] = {"", "_hflip", "_vflip", "_hvflip"};

// With several inputs, a name starts with that of the one that it came from.
static const char *full_name(const Sheet *sheet, size_t number, bool is_frame) {
    const char *name = is_frame ? sheet->frames[number].name : sheet->animations[number].name;
    const SheetSource *source = sheet->sources + sheet->source_count - 1;
    while ((is_frame ? source->first_frame : source->first_animation) > number)
        source--;
    return sheet->source_count > 1 ? job_format(sheet->job, "%s_%s", source->name, name) : name;
}

// Returns its place among the asset's arrays.
static size_t add_table(Asset *asset, const char *part, ElementType type, Bytes bytes, int row_length) {
    AssetArray *array = asset_array(asset, part, type, bytes);
    array->size_symbol = NULL;
    array->row_length = row_length;
    return asset->array_count - 1;
}

static void add_pointers(Asset *asset, const Encoding *encoding, const char *name, const size_t *arrays,
                         size_t count) {
    asset_pointers(asset, name, arrays, count)->split = encoding->rules->hardware.mode.target == TARGET_NES;
}

static ElementType table_type(const Encoding *encoding) {
    return encoding_unit(encoding) == 1 ? TYPE_U8 : TYPE_U16;
}

static void describe_frames(Asset *asset, const Encoding *encoding, const SpriteSet *set, int flips) {
    Job *job = asset->job;
    const Sheet *sheet = encoding->sheet;
    const char *ending = MIRROR_ENDINGS[flips];
    size_t *arrays = job_alloc(job, sheet->frame_count, sizeof *arrays);
    Bytes bytes;
    for (size_t i = 0; i < sheet->frame_count; i++)
        if (encode_frame(encoding, set, i, flips, &bytes))
            arrays[i] = add_table(asset, job_format(job, "frame_%zu%s", i, ending), table_type(encoding),
                                  bytes, encoding->layout == LAYOUT_WORDS ? 0 : 4);
    add_pointers(asset, encoding, job_format(job, "frames%s", ending), arrays, sheet->frame_count);
    for (int box = 0; box < sheet->box_count; box++)
        if (encode_boxes(encoding, box, flips, &bytes))
            add_table(asset, job_format(job, "box_%s%s", sheet->box_names[box], ending),
                      encoding_unit(encoding) == 1 ? TYPE_S8 : TYPE_S16, bytes, 4);
}

static void describe_animations(Asset *asset, const Encoding *encoding) {
    Job *job = asset->job;
    const Sheet *sheet = encoding->sheet;
    size_t *arrays = job_alloc(job, sheet->animation_count, sizeof *arrays);
    asset_constant(asset, "anim_count", (int64_t)sheet->animation_count);
    for (size_t i = 0; i < sheet->animation_count; i++) {
        const char *name = job_format(job, "anim_%s", full_name(sheet, i, false));
        Bytes bytes;
        int64_t ticks;
        if (!encode_animation(encoding, &sheet->animations[i], &bytes, &ticks))
            continue;
        arrays[i] = add_table(asset, name, table_type(encoding), bytes, 0);
        asset_constant(asset, name, (int64_t)i);
        asset_constant(asset, job_format(job, "%s_length", name),
                       (int64_t)bytes.size / encoding_unit(encoding) / 2 - 1);
        asset_constant(asset, job_format(job, "%s_ticks", name), ticks);
    }
    if (sheet->animation_count)
        add_pointers(asset, encoding, "anims", arrays, sheet->animation_count);
}

// The most of each count in any frame.
static Metasprite maxima(const Sheet *sheet, const SpriteSet *set) {
    Metasprite most = {0};
    for (const Metasprite *meta = set->frames; meta < set->frames + sheet->frame_count; meta++) {
        most.count = MAX(most.count, meta->count);
        most.busiest = MAX(most.busiest, meta->busiest);
        most.tile_count = MAX(most.tile_count, meta->tile_count);
    }
    return most;
}

static void describe_stream(Asset *asset, const Sheet *sheet, const SpriteSet *set) {
    Buffer ranges = {.job = asset->job};
    for (size_t i = 0; i < sheet->frame_count; i++) {
        buffer_number(&ranges, (uint32_t)set->frames[i].first_tile, 2);
        buffer_number(&ranges, (uint32_t)set->frames[i].tile_count, 2);
    }
    add_table(asset, "frame_tiles", TYPE_U16, buffer_bytes(&ranges), 2);
    asset_constant(asset, "max_frame_tiles", maxima(sheet, set).tile_count);
    if (set->tile_count > UINT16_MAX) {
        job_error(asset->job, at_file(sheet->frames[0].picture.file),
                  "the frames take %d tiles, but their table counts up to %d", set->tile_count, UINT16_MAX);
        job_hint(asset->job, "convert fewer frames at a time");
    }
}

static void name_frames(Asset *asset, const Sheet *sheet) {
    Job *job = asset->job;
    Size largest = {0};
    for (size_t i = 0; i < sheet->frame_count; i++) {
        const Frame *frame = &sheet->frames[i];
        largest = (Size){MAX(largest.width, frame->size.width), MAX(largest.height, frame->size.height)};
        if (frame->name)
            asset_constant(asset, job_format(job, "frame_%s", full_name(sheet, i, true)), (int64_t)i);
    }
    asset_constant(asset, "frame_count", (int64_t)sheet->frame_count);
    asset_constant(asset, "frame_width", largest.width);
    asset_constant(asset, "frame_height", largest.height);
    for (size_t i = 0; sheet->source_count > 1 && i < sheet->source_count; i++) {
        const SheetSource *source = &sheet->sources[i];
        asset_constant(asset, job_format(job, "%s_first_frame", source->name), (int64_t)source->first_frame);
        asset_constant(asset, job_format(job, "%s_frame_count", source->name),
                       (int64_t)source_frame_count(sheet, i));
    }
}

bool describe_sprites(Asset *asset, const Encoding *encoding, const SpriteSet *set, int flips) {
    const SpriteHardware *hardware = &encoding->rules->hardware;
    size_t errors = asset->job->error_count;
    name_frames(asset, encoding->sheet);
    asset_constant(asset, "max_sprites", maxima(encoding->sheet, set).count);
    if (!hardware->mixes_shapes)
        asset_constant(asset, "sprite_height", hardware->shapes[0].height);
    if (encoding->rules->stream)
        describe_stream(asset, encoding->sheet, set);
    for (int mirror = 0; mirror <= flips && asset->job->error_count == errors; mirror++)
        if ((mirror & flips) == mirror)
            describe_frames(asset, encoding, set, mirror);
    describe_animations(asset, encoding);
    return asset->job->error_count == errors;
}

static const char *json_truth(bool value) {
    return value ? "true" : "false";
}

static void report_frame(Buffer *out, const Encoding *encoding, const Frame *frame, const Metasprite *meta) {
    buffer_text(out, "\n    {");
    if (frame->name) {
        buffer_text(out, "\"name\": ");
        json_quote(out, frame->name);
        buffer_text(out, ", ");
    }
    int tiles = 0;
    for (int i = 0; i < meta->count; i++)
        tiles += shape_tiles(meta->sprites[i].shape);
    buffer_printf(out, "\"width\": %d, \"height\": %d, \"pivot\": [%d, %d], ", frame->size.width,
                  frame->size.height, frame->pivot.x, frame->pivot.y);
    buffer_printf(out, "\"sprites\": %d, \"busiest_line\": %d, \"tiles\": %d, \"pieces\": [", meta->count,
                  meta->busiest, tiles);
    for (const Sprite *sprite = meta->sprites; sprite < meta->sprites + meta->count; sprite++) {
        buffer_printf(out,
                      "%s\n      {\"x\": %d, \"y\": %d, \"width\": %d, \"height\": %d, \"tile\": %d, "
                      "\"palette\": %d, \"hflip\": %s, \"vflip\": %s",
                      sprite == meta->sprites ? "" : ",", sprite->at.x, sprite->at.y, sprite->shape.width,
                      sprite->shape.height, sprite->tile, sprite->palette, json_truth(sprite->flips & FLIP_H),
                      json_truth(sprite->flips & FLIP_V));
        if (encoding->rules->affine)
            buffer_printf(out, ", \"double_size\": %s", json_truth(sprite->double_size));
        buffer_byte(out, '}');
    }
    buffer_text(out, "]}");
}

static void report_animation(Buffer *out, const Encoding *encoding, size_t number) {
    const Animation *animation = &encoding->sheet->animations[number];
    buffer_text(out, "\n    {\"name\": ");
    json_quote(out, full_name(encoding->sheet, number, false));
    buffer_printf(out, ", \"loop\": %s, \"steps\": [", json_truth(animation->loops));
    for (size_t i = 0; i < animation->count; i++)
        buffer_printf(out, "%s[%zu, %d]", i ? ", " : "", animation->steps[i].frame,
                      step_ticks(animation->steps[i], encoding->hertz));
    buffer_text(out, "]}");
}

void report_sprites(Asset *asset, const Encoding *encoding, const SpriteSet *set, bool in_full) {
    const SpriteRules *rules = encoding->rules;
    const Sheet *sheet = encoding->sheet;
    Metasprite most = maxima(sheet, set);
    asset_budget(asset, "tiles", rules->stream ? most.tile_count : set->tile_count, rules->max_tiles);
    asset_budget(asset, "sprites", most.count, rules->max_sprites);
    asset_budget(asset, rules->hardware.line_counts_cycles ? "line_cycles" : "line_sprites", most.busiest,
                 rules->hardware.line_limit);
    if (!in_full)
        return;
    Buffer *out = &asset->report;
    if (rules->sheet_columns)
        buffer_printf(out, ",\n  \"tiles_per_row\": %d", rules->sheet_columns);
    buffer_text(out, ",\n  \"frames\": [");
    for (size_t i = 0; i < sheet->frame_count; i++) {
        buffer_text(out, i ? "," : "");
        report_frame(out, encoding, &sheet->frames[i], &set->frames[i]);
    }
    buffer_text(out, "\n  ],\n  \"animations\": [");
    for (size_t i = 0; i < sheet->animation_count; i++) {
        buffer_text(out, i ? "," : "");
        report_animation(out, encoding, i);
    }
    buffer_text(out, "\n  ]");
}
