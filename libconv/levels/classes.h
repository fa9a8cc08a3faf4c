// Collision classes: some of a level's names, each with a number or a flag bit.
#pragma once

#include "libconv/levels/table.h"

typedef struct {
    const char *text; // as the user spelt it
    int name;         // in the level
    int value;
    bool numbered; // the user gave the value
} Class;

typedef struct {
    Class items[MAX_NAMES];
    int count;     // 0 for none
    NameSet names; // of all of them
    bool flags;    // a cell's classes are ORed; otherwise it has one, by default the first
    int bits;      // for each cell
} Classes;

// The value of each of the level's kinds. Fails where a cell has two classes that are not flags.
bool classes_of_kinds(const Level *level, const Classes *classes, uint16_t **values);
// Adds CLASS_NAME for each class.
void classes_add_constants(Asset *asset, const Classes *classes);
// Adds the table `classes`, with CLASSES_BITS and CLASSES_STRIDE.
void classes_add_table(Asset *asset, const Table *table, const TableLayout *layout);
