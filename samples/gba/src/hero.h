// Wick, the player's candle.
#pragma once

#include "geometry.h"

enum { MAX_FLAMES = 4 };

typedef struct {
    Point at; // the middle of the feet
    int angle;
    int flames, keys, score;
    int hop, hurt, throwing; // frames left of each
    bool has_won;
} Hero;

extern Hero hero;

// Starts a new game at that place.
void hero_reset(Point at);
// Follows the buttons for one frame.
void hero_update(void);
// Puts out a flame and knocks the hero away, unless it is in the air or was just hurt.
void hero_hurt(Point from);
void hero_draw(void);
