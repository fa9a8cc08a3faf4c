#include "tools/pictures/level.h"

#include "formats/png_file.h"
#include "tools/pictures/picture.h"

const OptionGroup LEVEL_OPTIONS = {"Levels", NULL, 0};

bool level_wanted(const LevelOptions *options) {
    return options->metatile.width != 0;
}

bool level_read(Picture *picture, size_t input, Size unit) {
    Run *run = picture->run;
    const char *path = picture->levels[input].path = run->operands.items[input];
    Bytes bytes;
    RowSource source;
    return run_read(run, path, &bytes) && png_open(run->job, input_title(path), bytes, &source) &&
           read_mosaic(run->job, &picture->options->read, source, unit, &picture->mosaics[input]);
}

bool level_describe(Picture *picture) {
    return !level_wanted(&picture->options->level);
}
