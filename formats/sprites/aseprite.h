// Aseprite's documents, whether they come from its own files or from a sheet that it exported.
#pragma once

#include "formats/json.h"
#include "formats/sprites/sheet_file.h"

typedef struct {
    const char *name;
    int from, to;
    Playback direction;
    int repeats; // 0 for ever
} Tag;

// Holds from its frame until the next key.
typedef struct {
    int frame;
    Rect bounds; // with no width, the slice is hidden
    bool has_pivot;
    Point pivot; // within the bounds
} SliceKey;

typedef struct {
    const char *name;
    SliceKey *keys;
    size_t key_count;
} Slice;

typedef struct {
    const char *file;
    Frame *frames;
    int *milliseconds; // for each frame
    int frame_count;
    Tag *tags;
    size_t tag_count;
    Slice *slices;
    size_t slice_count;
} Document;

// Adds the frames, with tags as animations and slices as the rules say.
bool document_add(Sheet *sheet, const SheetRules *rules, const Document *document);

bool aseprite_has_signature(Bytes bytes);
bool aseprite_read_file(Sheet *sheet, const SheetRules *rules, const char *file, Bytes bytes);
bool aseprite_read_json(Sheet *sheet, const SheetRules *rules, const Json *json);
