// What lies around each cell, and the tiles that rules choose from it.
#pragma once

#include "libconv/levels/level.h"

enum { DIRECTION_COUNT = 8, SIDE_COUNT = 4, SIDES = 15 };

// The four sides clockwise from the top, then the corner after each. A direction's bit is 1 << its place.
typedef struct {
    const char *name, *compass;
    int dx, dy;
} Direction;

extern const Direction DIRECTIONS[DIRECTION_COUNT];

typedef struct {
    bool wrap_x, wrap_y;
    bool open_outside; // beyond an edge that does not wrap, there is nothing; otherwise more of the same
} Edges;

// Steps from `cell`. Returns false if that leaves the level.
bool step_from(const Cells *cells, const Edges *edges, int direction, Point *cell);
// For each cell, a bit for each of the first `ways` (4 or 8) neighbours that has any of the names.
Cells neighbour_masks(const Level *level, const Edges *edges, NameSet names, int ways);
// For each open cell, a bit for each way out. A diagonal needs both cells beside it open.
Cells exit_masks(const Level *level, const Edges *edges, int ways);

typedef struct {
    NameSet all, none;     // what the cell must have, and must lack
    uint8_t with, without; // directions where there must be a wall, and must be none
    bool same;             // look for cells with a name in `all`, not for walls
    bool add_mask;         // add the bits of the four sides to the tile
    uint16_t tile;
} TileRule;

// The tile of the first rule that suits each cell. Fails for a cell that none suits.
bool tiles_by_rules(const Level *level, const Edges *edges, const TileRule *rules, size_t count,
                    Cells *tiles);
