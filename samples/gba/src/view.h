// Shows the part of the world that the camera sees, below the status bar.
#pragma once

#include "geometry.h"

#include <stdint.h>

extern Point camera; // the view's top left corner

// Loads the graphics for play, and fades in.
void view_open(void);
// Brings the backgrounds up to date with the camera and the cells. Call it as the vertical blank begins.
void view_show(void);
bool view_contains(Point at);
// Draws one of the cast's frames at a place in the world. `flags` are for sprite_draw.
void view_draw(int frame, Point at, uint32_t flags);
