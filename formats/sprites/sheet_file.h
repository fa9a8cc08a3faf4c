// Every kind of sprite input: a PNG on a grid, our JSON description, Aseprite's JSON and Aseprite's own
// files.
#pragma once

#include "formats/loader.h"
#include "libconv/sprites/sheet.h"

typedef struct {
    Size frame; // zero for the whole picture
    int margin, spacing;
} FrameGrid;

// What Aseprite's slices stand for.
typedef enum { SLICES_BOXES, SLICES_FRAMES, SLICES_IGNORE } SliceUse;

// What applies where a file does not say.
typedef struct {
    FrameGrid grid;
    Point pivot;
    SliceUse slices;
    Loader loader;
} SheetRules;

// Adds what the file holds to `sheet`. Its kind is told by its content.
bool sheet_read(Sheet *sheet, const SheetRules *rules, const char *file, Bytes bytes);
