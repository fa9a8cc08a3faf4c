#include "foes.h"

#include "cast.h"
#include "hero.h"
#include "sound.h"
#include "trig.h"
#include "view.h"
#include "world.h"

enum { REACH = 9, DRIP_SIGHT = 80, FOE_SCORE = 100, STUN_FRAMES = 12 };
enum { DRIP_REST = 20, TOAD_GULP = 105 }; // ticks into their animations, in foes.json

static void touch_hero(const Thing *foe) {
    if (is_near(foe->at, hero.at, REACH))
        hero_hurt(foe->at);
}

// It hops about, and at the hero once it is near.
void update_drip(Thing *drip) {
    int tick = drip->age % CAST_ANIM_FOES_DRIP_TICKS;
    if (tick == DRIP_REST)
        drip->angle = is_near(drip->at, hero.at, DRIP_SIGHT) ? angle_between(drip->at, hero.at)
                                                             : (drip->angle + 135) % 360;
    if (tick >= DRIP_REST && view_contains(point_towards(drip->at, drip->angle, FEET_WIDTH)))
        world_walk(&drip->at, drip->angle, PIXEL * 3 / 4);
    touch_hero(drip);
}

// It weaves towards the flame, over everything.
void update_moth(Thing *moth) {
    int swerve = SIN[(moth->age * 4 + moth->object * 100) % 360] * 80 / 256;
    int angle = (angle_between(moth->at, hero.at) + swerve + 360) % 360;
    moth->at = point_towards(moth->at, angle, PIXEL * 3 / 4);
    touch_hero(moth);
}

// It sits, and spits as its mouth opens.
void update_toad(Thing *toad) {
    if (toad->age % CAST_ANIM_FOES_TOAD_TICKS == TOAD_GULP) {
        thing_add(ISLAND_TYPE_SPIT, toad->at, angle_between(toad->at, hero.at));
        sound_play(SOUND_HOP);
    }
    touch_hero(toad);
}

void foe_hit(Thing *foe) {
    sound_play(SOUND_BURST);
    if (--foe->health > 0) {
        foe->stunned = STUN_FRAMES;
        return;
    }
    hero.score += FOE_SCORE;
    thing_remove(foe);
    thing_add(ISLAND_TYPE_PUFF, foe->at, 0);
}
