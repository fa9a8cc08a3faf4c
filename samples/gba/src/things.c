#include "things.h"

#include "cast.h"
#include "foes.h"
#include "gba.h"
#include "hero.h"
#include "prizes.h"
#include "shots.h"
#include "view.h"
#include "world.h"

static void update_puff(Thing *puff) {
    if (puff->animator.over)
        thing_remove(puff);
}

static const struct {
    const uint16_t *animation;
    void (*update)(Thing *);
    int health;
} KINDS[] = {
    [ISLAND_TYPE_DRIP] = {cast_anim_foes_drip, update_drip, 2},
    [ISLAND_TYPE_MOTH] = {cast_anim_foes_moth, update_moth, 1},
    [ISLAND_TYPE_TOAD] = {cast_anim_foes_toad, update_toad, 3},
    [ISLAND_TYPE_STAR] = {cast_anim_items_star, update_star, 0},
    [ISLAND_TYPE_OIL] = {cast_anim_items_oil, update_oil, 0},
    [ISLAND_TYPE_KEY] = {cast_anim_items_key, update_key, 0},
    [ISLAND_TYPE_GOAL] = {cast_anim_items_goal, update_goal, 0},
    [ISLAND_TYPE_EMBER] = {cast_anim_items_ember, update_ember, 0},
    [ISLAND_TYPE_SPIT] = {cast_anim_items_spit, update_spit, 0},
    [ISLAND_TYPE_PUFF] = {cast_anim_items_puff, update_puff, 0},
};

Thing things[MAX_THINGS];
static bool is_gone[ISLAND_THINGS_COUNT];

static void add(int type, Point at, int angle, int object) {
    for (Thing *thing = things; thing < things + MAX_THINGS; thing++) {
        if (thing->type)
            continue;
        *thing = (Thing){.type = type, .at = at, .angle = angle, .object = object};
        thing->health = KINDS[type].health;
        animation_start(&thing->animator, KINDS[type].animation);
        thing->frame = animation_tick(&thing->animator);
        return;
    }
}

void thing_add(int type, Point at, int angle) {
    add(type, at, angle, -1);
}

void thing_remove(Thing *thing) {
    if (thing->object >= 0)
        is_gone[thing->object] = true;
    thing->type = thing->health = 0;
}

static Point object_place(int room, int object) {
    Point corner = room_corner(room);
    return (Point){corner.x + island_things_x[object] * PIXEL, corner.y + island_things_y[object] * PIXEL};
}

void things_reset(void) {
    memset(is_gone, 0, sizeof is_gone);
    for (int room = 0; room < ISLAND_ROOM_COUNT; room++)
        for (int i = island_things_room_starts[room]; i < island_things_room_starts[room + 1]; i++)
            if (island_things_type[i] == ISLAND_TYPE_HERO)
                hero_reset(object_place(room, i));
}

void things_enter(int room) {
    for (Thing *thing = things; thing < things + MAX_THINGS; thing++)
        thing->type = thing->health = 0;
    for (int i = island_things_room_starts[room]; i < island_things_room_starts[room + 1]; i++)
        if (!is_gone[i] && KINDS[island_things_type[i]].update)
            add(island_things_type[i], object_place(room, i), DOWN, i);
}

void things_update(void) {
    for (Thing *thing = things; thing < things + MAX_THINGS; thing++) {
        if (thing->stunned) {
            thing->stunned--;
        } else if (thing->type) {
            thing->age++;
            thing->frame = animation_tick(&thing->animator);
            KINDS[thing->type].update(thing);
        }
    }
}

void things_draw(bool in_front) {
    for (const Thing *thing = things; thing < things + MAX_THINGS; thing++)
        if (thing->type && thing->stunned % 4 < 2 && (thing->at.y > hero.at.y) == in_front)
            view_draw(thing->frame, thing->at, 0);
}
