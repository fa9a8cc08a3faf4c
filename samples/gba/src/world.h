// The island's cells, and what they stop.
#pragma once

#include "geometry.h"
#include "island.h"

enum { CELL = ISLAND_METATILE_WIDTH * PIXEL };
enum { ROOM_WIDTH = ISLAND_ROOM_WIDTH * CELL, ROOM_HEIGHT = ISLAND_ROOM_HEIGHT * CELL };
enum { FEET_WIDTH = 10 * PIXEL, FEET_HEIGHT = 8 * PIXEL }; // the box around a walker's place
enum { NO_PROP = 0xFFFF };

typedef struct {
    uint16_t ground, prop; // metatile numbers
    uint8_t class;
} Cell;

extern Cell world[ISLAND_MAP_HEIGHT][ISLAND_MAP_WIDTH];

// Unpacks every room, as the map has it.
void world_reset(void);
// An ISLAND_CLASS_. Beyond the map it is solid.
int world_class(Point at);
// Takes away the prop at a point, and so opens its cell. The rest of a door goes too.
void world_clear(Point at);
// Whether feet can stand there.
bool world_has_room(Point at);
// Moves feet as far as the cells allow, sliding along walls. Returns whether they went all the way.
bool world_walk(Point *feet, int angle, int distance);

int room_at(Point at);
Point room_corner(int room);
// The title that the map's `rooms` layer gives it, if any.
const char *room_title(int room);
