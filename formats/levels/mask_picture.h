// A level painted as a picture, with a colour for each kind of cell.
#pragma once

#include "formats/levels/legend.h"
#include "libconv/picture/image.h"

// Gives the level its cells, each `cell` pixels of one kind. Clear and white are open and black is a wall,
// unless the legend lists them. With classes and no legend, index N of an indexed picture is the Nth class.
bool mask_read(const RowSource *source, const Legend *legend, Size cell, Level *level);
