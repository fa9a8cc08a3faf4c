#include "status.h"

#include "cast.h"
#include "gba.h"
#include "hero.h"
#include "screen.h"
#include "sprites.h"

enum { MESSAGE_FRAMES = 90 };

static const char *message;
static int message_frames;

void status_say(const char *text) {
    message = text;
    message_frames = MESSAGE_FRAMES;
}

void status_draw(const char *title) {
    for (int i = 0; i < MAX_FLAMES; i++) {
        int icon = i < hero.flames ? CAST_FRAME_ICONS_FLAME : CAST_FRAME_ICONS_SMOKE;
        sprite_draw(cast_frames[icon], 8 + 10 * i, 7, 0);
    }
    if (hero.keys)
        sprite_draw(cast_frames[CAST_FRAME_ICONS_KEY], 52, 7, 0);
    message_frames -= message_frames > 0;
    draw_text(message_frames ? message : title, SCREEN_WIDTH / 2, 3);
    draw_score(hero.score, 210, 3);
}
