// The options that mapbits and the picture commands share, and what they ask for.
#pragma once

#include "formats/levels/legend.h"
#include "libconv/levels/classes.h"
#include "tools/cli/run.h"

typedef struct {
    const char *legend, *classes;
    int class_bits;
    bool class_flags;
    int map_order, bit_order, row_padding;
    Size room;
    int room_table;
} CellOptions;

extern const OptionGroup CELL_OPTIONS;

// `raw_parts` says that the command has been asked for a table as a raw file.
TableLayout cell_layout(Run *run, const CellOptions *options, bool raw_parts);
// Opens the value of an OPTION_SOURCE, which is a file or the entries themselves.
bool open_entries(Run *run, const char *option, const char *value, Entries *entries);
// Reads --classes and --legend into a level that has no names yet.
bool read_names(Run *run, const CellOptions *options, KeyType keys, Level *level, Classes *classes,
                Legend *legend);
// Once the level is read: fails for a class that nothing defines, which is most likely a typo.
bool check_classes_defined(const Level *level, const Classes *classes);
