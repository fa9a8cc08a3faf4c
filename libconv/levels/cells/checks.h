// Checks that a maze can be played.
#pragma once

#include "libconv/levels/cells/neighbours.h"

typedef struct {
    int start;     // a name, or NO_NAME
    NameSet goals; // open cells with any of these must be reachable from a cell named `start`
    bool closed;   // an open cell on the edge must be a tunnel, unless it cannot be reached from the start
} MazeChecks;

// Records an error for each part of the maze that is cut off and each gap.
bool maze_check(const Level *level, const Edges *edges, const MazeChecks *checks);
