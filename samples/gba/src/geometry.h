// Places and directions. Angles are degrees, clockwise from the right.
#pragma once

#include <stdbool.h>

enum { PIXEL = 256 }; // places and speeds are in fractions of a pixel
enum { RIGHT = 0, DOWN = 90, LEFT = 180, UP = 270 };

typedef struct {
    int x, y;
} Point;

// The point that lies `distance` away in that direction. The angle is from 0 to 359.
Point point_towards(Point from, int angle, int distance);
// The direction from one point to another, from 0 to 359.
int angle_between(Point from, Point to);
// Whether two points are less than that many pixels apart, both across and down.
bool is_near(Point a, Point b, int pixels);
