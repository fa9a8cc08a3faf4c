// Collision classes: some of a level's names, each with a number or a flag bit.
#pragma once

#include "libconv/levels/cells/table.h"

// Gives each kind its value. Fails where a cell has two classes that are not flags, and for a class that
// nothing defines, which is most likely a typo.
bool classes_settle(Level *level);
// Of a cell's names, the classes that count: without flags, any other class outranks solid.
NameSet classes_among(const Classes *classes, NameSet names);
// Adds CLASS_NAME for each class.
void classes_add_constants(Asset *asset, const Classes *classes);
// Adds the table `classes`, with CLASSES_BITS and CLASSES_STRIDE.
void classes_add_table(Asset *asset, const Level *level, const TableLayout *layout);
