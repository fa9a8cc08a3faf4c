// Sound effects. The hardware shapes each one alone, so there is nothing to do in each frame.
#pragma once

typedef enum { SOUND_THROW, SOUND_BURST, SOUND_HOP, SOUND_STAR, SOUND_PRIZE, SOUND_HURT, SOUND_LOSS } Sound;

void sound_init(void);
void sound_play(Sound sound);
