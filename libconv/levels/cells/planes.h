// A level's wall mask, further planes and named points, as arrays and constants.
#pragma once

#include "libconv/levels/cells/table.h"

// Adds `mask`, the table of `bits` that picks a cell from its byte, and STRIDE.
void planes_add_mask(Asset *asset, const Level *level, const TableLayout *layout);
// Adds each name's count, and its plane or its coordinates. Fails unless each point is in exactly one cell.
bool planes_add_names(Asset *asset, const Level *level, const TableLayout *layout);
