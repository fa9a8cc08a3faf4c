#include "tools/pictures/direct_bitmap.h"

// Nothing shows through a direct bitmap, so clear pixels take the backdrop's colour.
static bool flatten(Job *job, const ColorRules *rules, const Mosaic *mosaic, Image *image) {
    Transparency rule = rules->inks.transparency;
    Rgb backdrop = rules->backdrop.kind == BACKDROP_RGB ? rules->backdrop.color : 0;
    *image = image_new(job, mosaic->size.width, mosaic->size.height, 4);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            Rgba color = pixel_color(&mosaic->format, mosaic_bytes_at(mosaic, x, y));
            PixelKind kind = transparency_of(&rule, color);
            if (kind == PIXEL_PARTIAL)
                return report_partial_alpha(
                    job, at_pixel(mosaic->grid.file, mosaic->grid.origin.x + x, mosaic->grid.origin.y + y),
                    color);
            image_set(image, x, y, OPAQUE | (kind == PIXEL_CLEAR ? backdrop : color));
        }
    }
    return true;
}

bool direct_bitmap_convert(Run *run, const PictureOptions *options, Asset **asset) {
    Job *job = run->job;
    Picture picture;
    Image *image = job_alloc(job, 1, sizeof *image);
    if (options->level.cells.classes || options->level.objects.layers.count)
        return job_usage_error(job, "a 15-bit bitmap has no classes or objects; mapbits gives them");
    if (options->colors.palette)
        return job_usage_error(job, "--palette does not go with a 15-bit bitmap; --bitmap 4 has a palette");
    if (!picture_read(&picture, run, options, (Preset){.mode = &MODE_GBA_8BPP, .bitmap = true}) ||
        !flatten(job, &picture.rules.colors, picture.mosaics, image) ||
        !lossy_bitmap(run, &options->lossy, image, picture.asset))
        return false;
    bool shown = options->colors.preview || run->wants_preview;
    size_t size = (size_t)image->width * (size_t)image->height * 2;
    uint8_t *bytes = job_resize(job, NULL, size, 1), *out = bytes;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, out += 2) {
            Native native = bgr555_of(image_color(image, x, y));
            store_le(out, native, 2);
            if (shown)
                image_set(image, x, y, OPAQUE | native_to_rgb(COLORS_BGR555, NULL, native));
        }
    }
    *asset = picture.asset;
    asset_array(*asset, "bitmap", TYPE_U16, (Bytes){bytes, size});
    asset_constant(*asset, "width", image->width);
    asset_constant(*asset, "height", image->height);
    run->preview = image;
    return true;
}
