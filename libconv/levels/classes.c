#include "libconv/levels/classes.h"

static int value_of(const Classes *classes, NameSet names) {
    int value = classes->flags || (names & classes->names) ? 0 : classes->items[0].value;
    for (int i = 0; i < classes->count; i++)
        if (names & name_bit(classes->items[i].name))
            value |= classes->items[i].value;
    return value;
}

bool classes_of_kinds(const Level *level, const Classes *classes, uint16_t **values) {
    Job *job = level->job;
    size_t errors = job->error_count;
    bool *unclear = job_alloc(job, level->kinds.count, sizeof *unclear);
    *values = job_alloc(job, level->kinds.count, sizeof **values);
    for (size_t kind = 0; kind < level->kinds.count; kind++) {
        NameSet names = kind_names(level, kind) & classes->names;
        (*values)[kind] = (uint16_t)value_of(classes, names);
        for (int i = 0; i < classes->count && !classes->flags; i++)
            if (names & name_bit(classes->items[i].name))
                unclear[kind] |= classes->items[i].value != (*values)[kind];
    }
    for (size_t cell = 0; cell < cells_count(&level->cells); cell++) {
        if (!unclear[level->cells.values[cell]])
            continue;
        unclear[level->cells.values[cell]] = false;
        job_error(job, level_place(level, cell), "this cell has more than one class: %s",
                  level_list_names(level, cell_names(level, cell) & classes->names));
        job_hint(job, "give it one, or add --class-flags to make each class a bit");
    }
    return job->error_count == errors;
}

void classes_add_constants(Asset *asset, const Classes *classes) {
    for (int i = 0; i < classes->count; i++)
        asset_constant(asset, job_format(asset->job, "class_%s", classes->items[i].text),
                       classes->items[i].value);
}

void classes_add_table(Asset *asset, const Table *table, const TableLayout *layout) {
    asset_constant(asset, "classes_bits", table->bits);
    table_add_stride(asset, "classes_stride", table, layout);
    table_add(asset, "classes", table, layout);
}
