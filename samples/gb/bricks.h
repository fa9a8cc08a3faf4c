// The walls and bricks that the ball can hit, tile by tile, and the score for breaking them.
#ifndef BRICKS_H
#define BRICKS_H

#include <stdbool.h>
#include <stdint.h>

extern uint8_t bricks_left;

// Builds and draws a level, counted from 0, on the court.
void bricks_load(uint8_t level);
// Whether the tile at this pixel stops the ball. A brick there takes a hit.
bool bricks_hit(uint8_t x, uint8_t y);
void score_reset(void);

#endif
