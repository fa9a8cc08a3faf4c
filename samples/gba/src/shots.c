#include "shots.h"

#include "foes.h"
#include "hero.h"
#include "sound.h"
#include "view.h"
#include "world.h"

enum { EMBER_SPEED = PIXEL * 3, EMBER_FRAMES = 30, SPIT_SPEED = PIXEL * 3 / 2, SPIT_FRAMES = 150 };
enum { EMBER_REACH = 9, SPIT_REACH = 6 };
enum { EMBER_RANGE = EMBER_SPEED * EMBER_FRAMES / PIXEL, AIM_DEGREES = 30, BREAK_SCORE = 10 };

static int degrees_apart(int a, int b) {
    int turn = (a - b + 360) % 360;
    return turn < 180 ? turn : 360 - turn;
}

void throw_ember(Point from, int angle) {
    int best = angle, least = AIM_DEGREES;
    for (const Thing *foe = things; foe < things + MAX_THINGS; foe++) {
        if (!foe->health || !is_near(from, foe->at, EMBER_RANGE))
            continue;
        int aim = angle_between(from, foe->at), error = degrees_apart(aim, angle);
        if (error < least) {
            best = aim;
            least = error;
        }
    }
    thing_add(ISLAND_TYPE_EMBER, from, best);
    sound_play(SOUND_THROW);
}

// Shots pass over water and ledges. Returns the class of the cell that this one has reached.
static int fly(Thing *shot, int speed, int frames) {
    shot->at = point_towards(shot->at, shot->angle, speed);
    int class = view_contains(shot->at) ? world_class(shot->at) : ISLAND_CLASS_SOLID;
    if (shot->age > frames ||
        (class != ISLAND_CLASS_OPEN && class != ISLAND_CLASS_WATER && class != ISLAND_CLASS_LEDGE))
        thing_remove(shot);
    return class;
}

void update_ember(Thing *ember) {
    if (fly(ember, EMBER_SPEED, EMBER_FRAMES) == ISLAND_CLASS_BREAKABLE) {
        Point middle = {ember->at.x / CELL * CELL + CELL / 2, ember->at.y / CELL * CELL + CELL / 2};
        world_clear(middle);
        thing_add(ISLAND_TYPE_PUFF, middle, 0);
        hero.score += BREAK_SCORE;
        sound_play(SOUND_BURST);
        return;
    }
    for (Thing *foe = things; foe < things + MAX_THINGS; foe++) {
        if (foe->health && is_near(ember->at, foe->at, EMBER_REACH)) {
            thing_remove(ember);
            foe_hit(foe);
            return;
        }
    }
}

void update_spit(Thing *spit) {
    fly(spit, SPIT_SPEED, SPIT_FRAMES);
    if (is_near(spit->at, hero.at, SPIT_REACH)) {
        hero_hurt(spit->at);
        thing_remove(spit);
    }
}
