#include "prizes.h"

#include "hero.h"
#include "sound.h"
#include "status.h"

enum { REACH = 11, STAR_SCORE = 50, KEY_SCORE = 500, FLAME_SCORE = 1000 };

static bool take(Thing *prize, Sound sound) {
    if (!is_near(prize->at, hero.at, REACH))
        return false;
    thing_remove(prize);
    sound_play(sound);
    return true;
}

void update_star(Thing *star) {
    if (take(star, SOUND_STAR))
        hero.score += STAR_SCORE;
}

// It stays for later if the hero has no need of it.
void update_oil(Thing *oil) {
    if (hero.flames < MAX_FLAMES && take(oil, SOUND_PRIZE)) {
        hero.flames = MAX_FLAMES;
        status_say("Burning bright!");
    }
}

void update_key(Thing *key) {
    if (take(key, SOUND_PRIZE)) {
        hero.keys++;
        hero.score += KEY_SCORE;
        status_say("The gate's key!");
    }
}

void update_goal(Thing *goal) {
    if (take(goal, SOUND_PRIZE)) {
        hero.score += hero.flames * FLAME_SCORE;
        hero.has_won = true;
    }
}
