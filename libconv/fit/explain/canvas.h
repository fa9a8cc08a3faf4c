// Boxes and lettering on an image of 4 bytes a pixel. What falls outside it is cut off.
#pragma once

#include "libconv/picture/image.h"

// The room that a character takes, spacing included.
enum { CHARACTER_WIDTH = 12, CHARACTER_HEIGHT = 18 };

// A border of `width` pixels just outside `rect`.
void canvas_border(const Image *image, Rect rect, int width, Rgb color);
// Letters are drawn as capitals, and characters that the font lacks as spaces.
void canvas_text(const Image *image, Point at, Rgb color, const char *text);
