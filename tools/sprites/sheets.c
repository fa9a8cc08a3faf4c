#include "tools/sprites/sheets.h"

#include "formats/sprites/sheet_file.h"
#include "libconv/core/limits.h"

#define AT(field) offsetof(SheetOptions, field)

static const Option ROWS[] = {
    {"frame", OPTION_SIZE, AT(frame), "WxH", "the size of a frame in a PNG; by default the whole picture", 1,
     .most = LIMIT_PICTURE_SIDE},
    {"margin", OPTION_NUMBER, AT(margin), "N", "pixels around the grid of frames", 0, LIMIT_PICTURE_SIDE,
     .fallback = "0"},
    {"spacing", OPTION_NUMBER, AT(spacing), "N", "pixels between frames", 0, LIMIT_PICTURE_SIDE,
     .fallback = "0"},
    {"pivot", OPTION_POINT, AT(pivot), "X,Y", "the point that places a frame, from its top left",
     -LIMIT_OFFSET, LIMIT_OFFSET, .fallback = "0,0"},
    {"slices", OPTION_CHOICE, AT(slices), "boxes|frames|ignore", "what Aseprite's slices stand for",
     .fallback = "boxes"},
};

const OptionGroup SHEET_OPTIONS = {"Frames", ROWS, COUNT_OF(ROWS)};

bool read_sheet(Run *run, const SheetOptions *options, const char *path, Sheet *sheet) {
    SheetRules rules = {{options->frame, options->margin, options->spacing},
                        options->pivot,
                        (SliceUse)options->slices,
                        run_loader(run)};
    Bytes bytes;
    return run_read(run, path, &bytes) && sheet_read(sheet, &rules, input_title(path), bytes);
}
