#include "tools/levels/options.h"

#include "formats/levels/rule_text.h"
#include "formats/path.h"
#include "libconv/core/limits.h"

#include <string.h>

#define AT(field) offsetof(CellOptions, field)

static const Option ROWS[] = {
    {"legend", OPTION_SOURCE, AT(legend), "FILE|LIST",
     .help = "names for characters, tile numbers or mask colours: 'o=pellet, P=@player'"},
    {"classes", OPTION_SOURCE, AT(classes), "FILE|LIST",
     .help = "the names that are collision classes, the default first: air,solid,water=4"},
    {"class-bits", OPTION_CHOICE, AT(class_bits), "1|2|4|8",
     .help = "bits for each cell's class; by default the fewest that do"},
    {"class-flags", OPTION_FLAG, AT(class_flags),
     .help = "make each class a bit, so that a cell can have several"},
    {"map-order", OPTION_CHOICE, AT(map_order), "rows|columns", "how tables of cells run",
     .fallback = "rows"},
    {"bit-order", OPTION_CHOICE, AT(bit_order), "msb|lsb", "where in a byte its first cell lies",
     .fallback = "msb"},
    {"row-padding", OPTION_CHOICE, AT(row_padding), "byte|none|word|long|pow2",
     "what each row of packed cells is filled up to", .fallback = "byte"},
    {"room", OPTION_SIZE, AT(room), "WxH", "cut into rooms of this many cells, and store equal ones once", 1,
     .most = LIMIT_MAP_SIDE},
    {"room-table", OPTION_CHOICE, AT(room_table), "pointers|split|index",
     .help = "what leads to each room; by default pointers, or an index for raw output"},
};

const OptionGroup CELL_OPTIONS = {"Cells, classes and rooms", ROWS, COUNT_OF(ROWS)};

TableLayout cell_layout(Run *run, const CellOptions *options, bool raw_parts) {
    const CommonOptions *common = &run->common;
    bool raw = raw_parts || common->parts.count || !common->output || common->format == FORMAT_BIN ||
               (common->format == UNSET && path_has_extension(common->output, ".bin"));
    RoomTable usual = raw ? ROOMS_INDEX : ROOMS_POINTERS;
    return (TableLayout){options->map_order == 1, options->bit_order == 1, (RowPadding)options->row_padding,
                         options->room,
                         options->room_table == UNSET ? usual : (RoomTable)options->room_table};
}

bool open_entries(Run *run, const char *option, const char *value, Entries *entries) {
    const char *path = run_source_path(run, value);
    Bytes bytes = {(const uint8_t *)value, strlen(value)};
    return (!path || run_read(run, path, &bytes)) && entries_open(run->job, path, option, bytes, entries);
}

bool read_names(Run *run, const CellOptions *options, KeyType keys, Level *level, Classes *classes,
                Legend *legend) {
    Entries entries;
    *classes = (Classes){.flags = options->class_flags,
                         .bits = options->class_bits == UNSET ? 0 : 1 << options->class_bits};
    if (!options->classes && (classes->flags || classes->bits))
        return job_usage_error(run->job, "--class-bits and --class-flags need --classes");
    if (options->classes && (!open_entries(run, "classes", options->classes, &entries) ||
                             !classes_read(&entries, level, classes)))
        return false;
    if (options->legend && !open_entries(run, "legend", options->legend, &entries))
        return false;
    return legend_read(options->legend ? &entries : NULL, keys, level, legend);
}

bool check_classes_defined(const Level *level, const Classes *classes) {
    size_t errors = level->job->error_count;
    for (int i = !classes->flags; i < classes->count; i++) {
        const Class *class = &classes->items[i];
        if (class->numbered || level->names[class->name].defined)
            continue;
        job_error(level->job, at_file(level->file), "nothing gives any cell the class '%s'", class->text);
        job_hint(level->job, "check its spelling, or write %s=%d in --classes if this level has none",
                 class->text, class->value);
    }
    return level->job->error_count == errors;
}
