#include "world.h"

#include "props.h"
#include "unpack.h"

EWRAM Cell world[ISLAND_MAP_HEIGHT][ISLAND_MAP_WIDTH];

static void unpack_room(int room) {
    // The BIOS wants whole words.
    _Alignas(4) uint16_t ground[ISLAND_MAP_UNPACKED_SIZE / 2 + 1], props[PROPS_MAP_UNPACKED_SIZE / 2 + 1];
    unpack(ground, island_map_rooms[room], ISLAND_MAP_CODEC);
    unpack(props, props_map_rooms[room], PROPS_MAP_CODEC);

    Point corner = room_corner(room);
    for (int y = 0, i = 0; y < ISLAND_ROOM_HEIGHT; y++)
        for (int x = 0; x < ISLAND_ROOM_WIDTH; x++, i++)
            world[corner.y / CELL + y][corner.x / CELL + x] =
                (Cell){ground[i], props[i], island_metatile_classes[ground[i]]};
}

void world_reset(void) {
    for (int room = 0; room < ISLAND_ROOM_COUNT; room++)
        unpack_room(room);
}

int world_class(Point at) {
    if (at.x < 0 || at.x >= ISLAND_WIDTH * PIXEL || at.y < 0 || at.y >= ISLAND_HEIGHT * PIXEL)
        return ISLAND_CLASS_SOLID;
    return world[at.y / CELL][at.x / CELL].class;
}

void world_clear(Point at) {
    Cell *cell = &world[at.y / CELL][at.x / CELL];
    bool was_door = cell->class == ISLAND_CLASS_DOOR;
    cell->prop = NO_PROP;
    cell->class = ISLAND_CLASS_OPEN;
    for (int angle = 0; was_door && angle < 360; angle += 90) {
        Point next = point_towards(at, angle, CELL);
        if (world_class(next) == ISLAND_CLASS_DOOR)
            world_clear(next);
    }
}

static bool is_open(int x, int y) {
    return world_class((Point){x, y}) == ISLAND_CLASS_OPEN;
}

bool world_has_room(Point at) {
    int left = at.x - FEET_WIDTH / 2, right = left + FEET_WIDTH - PIXEL;
    int top = at.y - FEET_HEIGHT / 2, bottom = top + FEET_HEIGHT - PIXEL;
    return is_open(left, top) && is_open(right, top) && is_open(left, bottom) && is_open(right, bottom);
}

static bool try_step(Point *feet, Point to) {
    if (!world_has_room(to))
        return false;
    *feet = to;
    return true;
}

// A pixel at a time, so that the feet end right against a wall at any speed.
bool world_walk(Point *feet, int angle, int distance) {
    bool free = true;
    for (; distance > 0; distance -= PIXEL) {
        Point to = point_towards(*feet, angle, distance < PIXEL ? distance : PIXEL);
        free &= try_step(feet, (Point){to.x, feet->y});
        free &= try_step(feet, (Point){feet->x, to.y});
    }
    return free;
}

int room_at(Point at) {
    return at.y / ROOM_HEIGHT * ISLAND_ROOMS_ACROSS + at.x / ROOM_WIDTH;
}

Point room_corner(int room) {
    return (Point){room % ISLAND_ROOMS_ACROSS * ROOM_WIDTH, room / ISLAND_ROOMS_ACROSS * ROOM_HEIGHT};
}

// The texts stand one after another, and are numbered from 1.
const char *room_title(int room) {
    int object = island_rooms_room_starts[room];
    if (object == island_rooms_room_starts[room + 1] || !island_rooms_title[object])
        return "";
    const char *text = (const char *)island_rooms_title_strings;
    for (int number = 1; number < island_rooms_title[object]; text++)
        number += *text == '\0';
    return text;
}
