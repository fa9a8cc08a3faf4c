// What to pad a picture with, so that art that fits still fits.
#pragma once

#include "libconv/picture/rules.h"

// Repaints what lies beyond mosaic->drawn. Padding is index 0 where indices are kept, and clear if the
// picture has clear. Otherwise it is the colour of the picture's top left pixel or, in an `area` that lacks
// that colour, of the area's.
void mosaic_repaint_padding(Job *job, const ColorRules *rules, Size area, Mosaic *mosaic);
