// Catches sheets whose background colour would be taken for art.
#include "libconv/sprites/sprites.h"

typedef struct {
    int corners, zeros; // and how many of those are a clear index 0
    Rgba commonest;     // if any colour has most of the corners
    Place place;
    bool has_alpha;
} Corners;

static Corners look_at_corners(const Frame *frames, size_t count, bool index_zero) {
    Corners seen = {0};
    int lead = 0;
    for (size_t i = 0; i < count * 4; i++) {
        const Image *picture = &frames[i / 4].picture;
        Rect part = frames[i / 4].part;
        Point at = {part.x + (i & 1 ? part.width - 1 : 0), part.y + (i & 2 ? part.height - 1 : 0)};
        if (!part.width)
            continue;
        bool alpha = format_has_alpha(&picture->format);
        seen.corners++;
        seen.has_alpha |= alpha;
        seen.zeros +=
            index_zero && !alpha && picture->format.indexed && *image_pixel(picture, at.x, at.y) == 0;
        if (lead == 0) {
            seen.commonest = image_color(picture, at.x, at.y);
            seen.place = at_pixel(picture->file, at.x, at.y);
        }
        lead += image_color(picture, at.x, at.y) == seen.commonest ? 1 : -1;
    }
    return seen;
}

// Editors save an alpha channel whether or not it is used. Solid art is told from art on a solid background
// by its edges, most of which have that one colour.
static bool is_on_solid_background(const Frame *frames, size_t count, Rgba background) {
    int64_t edge = 0, plain_edge = 0, others = 0;
    for (const Frame *frame = frames; frame < frames + count; frame++) {
        Rect part = frame->part;
        for (int y = 0; y < part.height; y++) {
            for (int x = 0; x < part.width; x++) {
                Rgba color = image_color(&frame->picture, part.x + x, part.y + y);
                if (alpha_of(color) < 255)
                    return false;
                bool on_edge = x == 0 || y == 0 || x == part.width - 1 || y == part.height - 1;
                edge += on_edge;
                plain_edge += on_edge && color == background;
                others += color != background;
            }
        }
    }
    return others && 3 * plain_edge >= 2 * edge;
}

bool sheet_check_corners(const Sheet *sheet, const ColorRules *colors) {
    const Transparency *rule = &colors->inks.transparency;
    if (rule->has_key || colors->indices == INDICES_KEEP || colors->indices == INDICES_MOD)
        return true;
    bool good = true;
    for (size_t i = 0; i < sheet->source_count; i++) {
        const Frame *frames = sheet->frames + sheet->sources[i].first_frame;
        size_t count = source_frame_count(sheet, i);
        Corners seen = look_at_corners(frames, count, rule->index_zero);
        if (seen.has_alpha ? rule->alpha_threshold || !is_on_solid_background(frames, count, seen.commonest)
                           : 2 * seen.zeros >= seen.corners)
            continue;
        Rgb color = seen.commonest & RGB_MASK;
        job_error(sheet->job, seen.place,
                  "nothing says which pixels are transparent; the frames' corners are #%06x", color);
        good = job_hint(sheet->job, "add --transparent %06x, or %s", color,
                        seen.has_alpha ? "--alpha-threshold 128 if the frames are meant to be solid"
                        : seen.zeros   ? "--indices keep if index 0 is the clear one"
                                       : "save the sheet with transparency");
    }
    return good;
}
