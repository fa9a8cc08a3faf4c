// How `rom` and `topng` choose a console's mode, in the words of the converters' own options.
#pragma once

#include "tools/cli/run.h"

enum { BITMAP_PALETTED = 4 };

typedef struct {
    int target, mode, bpp, bitmap;
} ConsoleOptions;

extern const OptionGroup CONSOLE_OPTIONS;

// What the options leave open is taken from the extension of `path`, and then the converters' defaults.
// A bitmap has the GBA's 8bpp mode. Returns NULL after a usage error.
const Mode *console_mode(Job *job, const ConsoleOptions *options, const char *path);
// The screen of a GBA bitmap mode.
Size bitmap_screen(int bitmap);
