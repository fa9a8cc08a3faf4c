#include "sound.h"

#include "gba.h"

#define REG_TONE_SWEEP REG16(0x060)
#define REG_TONE_ENVELOPE REG16(0x062)
#define REG_TONE_PITCH REG16(0x064)
#define REG_NOISE_ENVELOPE REG16(0x078)
#define REG_NOISE_PITCH REG16(0x07C)
#define REG_SOUND_MIX REG16(0x080)
#define REG_SOUND_VOLUME REG16(0x082)
#define REG_SOUND_POWER REG16(0x084)

#define RESTART 0x8000
#define SQUARE_WAVE 0x0080
#define ENVELOPE(volume, length) ((volume) << 12 | (length) << 8)
#define HERTZ(n) (2048 - 131072 / (n))
#define RISE(slowness, shift) ((slowness) << 4 | (shift))
#define FALL(slowness, shift) (RISE(slowness, shift) | 8)

static const struct {
    uint16_t envelope, pitch, sweep; // without a sweep it is noise
} SOUNDS[] = {
    [SOUND_THROW] = {ENVELOPE(5, 1), 0x23, 0},
    [SOUND_BURST] = {ENVELOPE(11, 1), 0x54, 0},
    [SOUND_HOP] = {ENVELOPE(9, 1), HERTZ(220), RISE(2, 5)},
    [SOUND_STAR] = {ENVELOPE(10, 1), HERTZ(880), RISE(3, 7)},
    [SOUND_PRIZE] = {ENVELOPE(12, 4), HERTZ(262), RISE(7, 5)},
    [SOUND_HURT] = {ENVELOPE(13, 1), HERTZ(440), FALL(2, 4)},
    [SOUND_LOSS] = {ENVELOPE(13, 6), HERTZ(523), FALL(7, 6)},
};

void sound_init(void) {
    REG_SOUND_POWER = 0x0080;
    REG_SOUND_MIX = 0x9977; // the first tone and the noise, on both sides
    REG_SOUND_VOLUME = 2;   // full
}

void sound_play(Sound sound) {
    if (SOUNDS[sound].sweep) {
        REG_TONE_SWEEP = SOUNDS[sound].sweep;
        REG_TONE_ENVELOPE = SOUNDS[sound].envelope | SQUARE_WAVE;
        REG_TONE_PITCH = SOUNDS[sound].pitch | RESTART;
    } else {
        REG_NOISE_ENVELOPE = SOUNDS[sound].envelope;
        REG_NOISE_PITCH = SOUNDS[sound].pitch | RESTART;
    }
}
