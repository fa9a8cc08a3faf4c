// Everything in the room that moves or can be picked up, but for the hero.
#pragma once

#include "geometry.h"
#include "sprites.h"

enum { MAX_THINGS = 24 };

typedef struct {
    int type; // an ISLAND_TYPE_, or 0 in a free slot
    Point at;
    int angle;
    int health;  // only foes have any
    int age;     // in frames
    int stunned; // frames left
    int object;  // its number in the map's `things` layer, or -1
    int frame;
    Animator animator;
} Thing;

extern Thing things[MAX_THINGS];

// Brings back all that an earlier game took, and puts the hero where the map says.
void things_reset(void);
// Replaces the things with what is left of that room's.
void things_enter(int room);
// Does nothing if the room is full.
void thing_add(int type, Point at, int angle);
// Removes a thing for the rest of the game.
void thing_remove(Thing *thing);
void things_update(void);
// Draws those whose feet are below the hero's, and so in front of it, or else the others.
void things_draw(bool in_front);
