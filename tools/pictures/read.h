// Getting one input of a picture command into a mosaic.
#pragma once

#include "libconv/picture/mosaic.h"
#include "tools/cli/run.h"

typedef struct {
    Rect crop;
    bool pad;
    Size pad_to;
} ReadOptions;

extern const OptionGroup READ_OPTIONS;

// Applies --crop, and says where the result lay in the file.
bool read_crop(Job *job, const ReadOptions *options, RowSource *source, Point *origin);
// Crops, and pads to a multiple of `unit` by repeating the last column and row.
bool read_padded(Job *job, const ReadOptions *options, Size unit, RowSource *source);
// Crops, pads and cuts. Without padding the size must be a multiple of `unit`, or anything if `unit` is 1x1.
bool read_mosaic(Job *job, const ReadOptions *options, RowSource source, Size unit, Mosaic *mosaic);
