// What a bank gives besides a cart: arrays, raw parts, pictures and a Tiled map.
#include "tools/tic/tic.h"

static void describe_bank(Tic *tic) {
    Asset *asset = tic->asset;
    int placed = 0;
    for (int number = 0; number < bank_tile_count(&tic->mode); number++)
        placed += tic->placed[number];
    asset_array(asset, "tiles", TYPE_U8, (Bytes){tic->bank.sheet, sizeof tic->bank.sheet})->row_length =
        BANK_TILE_BYTES;
    asset_array(asset, "map", TYPE_U8, (Bytes){tic->bank.map[0], sizeof tic->bank.map});
    asset_array(asset, "flags", TYPE_U8, (Bytes){tic->bank.flags, sizeof tic->bank.flags});
    asset_array(asset, "palette", TYPE_U8, (Bytes){tic->palette, sizeof tic->palette})->row_length = 3;
    asset_constant(asset, "bpp", tic->mode.bpp);
    asset_constant(asset, "tile_count", placed);
    asset_constant(asset, "map_width", tic->map_part.width);
    asset_constant(asset, "map_height", tic->map_part.height);
    asset_budget(asset, "tiles", placed, bank_tile_count(&tic->mode));
    asset_budget(asset, "map_rows", tic->map_part.y + tic->map_part.height, CART_MAP_HEIGHT);
}

static const Image *render(Job *job, const Scene *scene, TileMap map) {
    Image image = scene_render(job, scene, &map);
    return job_copy(job, &image, sizeof image);
}

static void draw_pictures(Tic *tic) {
    Run *run = tic->run;
    Job *job = run->job;
    const TicOptions *options = tic->options;
    Scene scene = bank_scene(job, &tic->bank, &tic->mode, tic->palette);
    const Image *sheet = render(job, &scene, bank_sheet_map(job, &tic->mode));
    run_output_png(run, options->out_sheet, sheet);
    if (options->colors.preview || run->wants_preview)
        run->preview =
            tic->map_part.height ? render(job, &scene, bank_map(job, &tic->bank, tic->map_part)) : sheet;
    run_output_png(run, options->colors.preview, run->preview);
}

bool tic_extract(Tic *tic) {
    Run *run = tic->run;
    const TicOptions *options = tic->options;
    describe_bank(tic);
    if (options->out_sheet || options->colors.preview || run->wants_preview)
        draw_pictures(tic);
    return run_emit_part(run, tic->asset, "tiles", options->colors.out_tiles) &&
           run_emit_part(run, tic->asset, "map", options->out_map) &&
           run_emit_part(run, tic->asset, "palette", options->colors.out_palette);
}
