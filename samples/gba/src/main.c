// Wicklight: a candle crosses an island to relight its lighthouse.
#include "gba.h"
#include "pictures.h"
#include "play.h"
#include "screen.h"
#include "sound.h"

#define REG_WAITCNT REG16(0x204)
#define FAST_CARTRIDGE 0x4317 // the wait states that retail games use, with prefetch

int main(void) {
    REG_WAITCNT = FAST_CARTRIDGE;
    screen_init();
    sound_init();
    for (;;) {
        show_title();
        if (play())
            show_ending();
    }
}
