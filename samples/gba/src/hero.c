#include "hero.h"

#include "cast.h"
#include "gba.h"
#include "screen.h"
#include "shots.h"
#include "sound.h"
#include "sprites.h"
#include "status.h"
#include "trig.h"
#include "view.h"
#include "world.h"

enum { WALK_SPEED = PIXEL * 5 / 4, KNOCK_SPEED = PIXEL * 2 };
enum { HURT_FRAMES = 90, KNOCK_FRAMES = 8, THROW_FRAMES = 14 };
enum { HOP_FRAMES = (CELL + FEET_HEIGHT) / PIXEL, HOP_HEIGHT = 10 };
enum { ARM = 7 * PIXEL, CORNER = 5 * PIXEL };

Hero hero;
static bool is_walking;
static int knock_angle;
static const uint16_t *animation;
static Animator animator;

void hero_reset(Point at) {
    hero = (Hero){.at = at, .angle = DOWN, .flames = MAX_FLAMES};
}

// A ledge is a wall to everyone, but both feet can hop down it.
static void try_ledge(void) {
    Point left = {hero.at.x - FEET_WIDTH / 2, hero.at.y + FEET_HEIGHT / 2};
    Point right = {left.x + FEET_WIDTH - PIXEL, left.y};
    Point landing = {hero.at.x, hero.at.y + HOP_FRAMES * PIXEL};
    if (keys & KEY_DOWN && world_class(left) == ISLAND_CLASS_LEDGE &&
        world_class(right) == ISLAND_CLASS_LEDGE && world_has_room(landing)) {
        hero.hop = HOP_FRAMES;
        sound_play(SOUND_HOP);
    }
}

static void try_door(void) {
    Point hand = point_towards(hero.at, hero.angle, ARM);
    if (world_class(hand) != ISLAND_CLASS_DOOR)
        return;
    if (hero.keys == 0) {
        status_say("It needs a key");
        return;
    }
    hero.keys--;
    world_clear(hand);
    status_say("The gate opens");
    sound_play(SOUND_PRIZE);
}

// Steers round a corner that the player has only just caught.
static void try_corner(void) {
    Point ahead = point_towards(hero.at, hero.angle, PIXEL);
    for (int turn = 90; hero.angle % 90 == 0 && turn < 360; turn += 180) {
        int side = (hero.angle + turn) % 360;
        if (world_has_room(point_towards(ahead, side, CORNER)))
            world_walk(&hero.at, side, PIXEL);
    }
}

static void walk(void) {
    Point pad = {!!(keys & KEY_RIGHT) - !!(keys & KEY_LEFT), !!(keys & KEY_DOWN) - !!(keys & KEY_UP)};
    is_walking = pad.x || pad.y;
    if (!is_walking)
        return;
    hero.angle = angle_between((Point){0, 0}, pad);
    if (world_walk(&hero.at, hero.angle, WALK_SPEED))
        return;
    try_corner();
    try_ledge();
    try_door();
}

void hero_update(void) {
    hero.hurt -= hero.hurt > 0;
    hero.throwing -= hero.throwing > 0;
    if (hero.hop) {
        hero.hop--;
        hero.at.y += PIXEL;
    } else if (hero.hurt > HURT_FRAMES - KNOCK_FRAMES) {
        world_walk(&hero.at, knock_angle, KNOCK_SPEED);
    } else {
        walk();
        if (keys & (KEY_A | KEY_B) && !hero.throwing) {
            hero.throwing = THROW_FRAMES;
            throw_ember(hero.at, hero.angle);
        }
    }
}

void hero_hurt(Point from) {
    if (hero.hurt || hero.hop)
        return;
    hero.flames--;
    hero.hurt = HURT_FRAMES;
    knock_angle = angle_between(from, hero.at);
    sound_play(SOUND_HURT);
}

static const uint16_t *choose_animation(void) {
    static const uint16_t *const POSES[3][3] = {
        {cast_anim_hero_stand_down, cast_anim_hero_walk_down, cast_anim_hero_throw_down},
        {cast_anim_hero_stand_up, cast_anim_hero_walk_up, cast_anim_hero_throw_up},
        {cast_anim_hero_stand_side, cast_anim_hero_walk_side, cast_anim_hero_throw_side},
    };
    if (hero.flames == 0)
        return cast_anim_hero_melt;
    int facing = hero.angle == DOWN ? 0 : hero.angle == UP ? 1 : 2;
    return POSES[facing][hero.throwing > THROW_FRAMES / 2 ? 2 : is_walking];
}

void hero_draw(void) {
    const uint16_t *wanted = choose_animation();
    if (animation != wanted) {
        animation = wanted;
        animation_start(&animator, animation);
    }
    int frame = animation_tick(&animator);
    Point body = point_towards(hero.at, UP, HOP_HEIGHT * SIN[hero.hop * 180 / HOP_FRAMES]);
    if (hero.hurt % 8 < 4 || hero.flames == 0)
        view_draw(frame, body, COS[hero.angle] < 0 ? SPRITE_HFLIP : 0);
    if (hero.hop)
        view_draw(CAST_FRAME_ICONS_SHADOW, hero.at, 0);
}
