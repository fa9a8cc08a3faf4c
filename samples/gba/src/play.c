#include "play.h"

#include "gba.h"
#include "hero.h"
#include "screen.h"
#include "sound.h"
#include "status.h"
#include "things.h"
#include "view.h"
#include "world.h"

enum { SCROLL_FRAMES = 24, SCROLL_WALK_SPEED = PIXEL * 3 / 4 };

static int room;
static const char *title;

static void show_frame(const char *banner) {
    sprites_begin();
    status_draw(title);
    draw_text(banner, SCREEN_WIDTH / 2, 48);
    things_draw(true);
    hero_draw();
    things_draw(false);
    next_frame();
    view_show();
}

static void wait_for_start(const char *banner) {
    dim_scenery(true);
    do
        show_frame(banner);
    while (!(keys_pressed & KEY_START));
}

static void enter_room(void) {
    room = room_at(hero.at);
    title = room_title(room);
    things_enter(room);
}

// Everything waits while the camera slides, but for the hero, who walks in from the edge.
static void scroll_to_room(void) {
    Point from = camera, to = room_corner(room);
    for (int frame = 1; frame <= SCROLL_FRAMES; frame++) {
        camera.x = from.x + (to.x - from.x) * frame / SCROLL_FRAMES;
        camera.y = from.y + (to.y - from.y) * frame / SCROLL_FRAMES;
        world_walk(&hero.at, angle_between(from, to), SCROLL_WALK_SPEED);
        show_frame("");
    }
}

bool play(void) {
    world_reset();
    things_reset();
    enter_room();
    camera = room_corner(room);
    status_say("A throws embers");
    view_open();

    while (hero.flames > 0 && !hero.has_won) {
        hero_update();
        things_update();
        show_frame("");
        if (keys_pressed & KEY_START) {
            wait_for_start("Paused");
            dim_scenery(false);
        }
        if (!hero.hop && room_at(hero.at) != room) {
            enter_room();
            scroll_to_room();
        }
    }
    if (!hero.has_won) {
        sound_play(SOUND_LOSS);
        wait_for_start("Snuffed out! Press Start");
    }
    fade_out();
    return hero.has_won;
}
