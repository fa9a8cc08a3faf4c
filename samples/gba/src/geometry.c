#include "geometry.h"

#include "atan.h"
#include "trig.h"

static int magnitude(int value) {
    return value < 0 ? -value : value;
}

Point point_towards(Point from, int angle, int distance) {
    return (Point){from.x + COS[angle] * distance / 256, from.y + SIN[angle] * distance / 256};
}

// The table covers an eighth of a turn. The other seven are its mirror images.
int angle_between(Point from, Point to) {
    int across = magnitude(to.x - from.x), down = magnitude(to.y - from.y);
    if (across == 0 && down == 0)
        return RIGHT;
    int angle =
        across >= down ? atan_table[down * ATAN_STEPS / across] : 90 - atan_table[across * ATAN_STEPS / down];
    if (to.x < from.x)
        angle = 180 - angle;
    return to.y < from.y && angle > 0 ? 360 - angle : angle;
}

bool is_near(Point a, Point b, int pixels) {
    return magnitude(a.x - b.x) < pixels * PIXEL && magnitude(a.y - b.y) < pixels * PIXEL;
}
